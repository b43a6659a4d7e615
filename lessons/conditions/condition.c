#include "lessons/conditions/condition.h"

#include "lessons/conditions/words.h"

#include <string.h>

void condition_free(Condition *condition)
{
    if (!condition)
        return;
    g_ptr_array_unref(condition->parts);
    g_free(condition->text);
    g_free(condition->statement);
    g_free(condition->result);
    g_free(condition);
}

static Condition *add_part(Condition *whole, Condition *part)
{
    if (!part) {
        condition_free(whole);
        return NULL;
    }
    g_ptr_array_add(whole->parts, part);
    whole->momentary |=
        part->momentary && (whole->kind == CONDITION_ALL_OF || whole->kind == CONDITION_ANY_OF);
    return whole;
}

static Condition *node_new(ConditionKind kind)
{
    Condition *node = g_new0(Condition, 1);
    node->kind = kind;
    node->unit = kind == CONDITION_COUNT ? UNIT_NUMBER : UNIT_TRUTH;
    node->parts = g_ptr_array_new_with_free_func((GDestroyNotify)condition_free);
    return node;
}

static Condition *wrap(ConditionKind kind, Condition *part)
{
    return add_part(node_new(kind), part);
}

// Gives the node the words from `start` to here as its text.
static Condition *named(Condition *node, const Words *words, guint start)
{
    if (node && !node->text) {
        node->text = words_join(words, start, words->at);
        node->place = g_array_index(words->words, LineWord, start).place;
    }
    return node;
}

static const Trait *accept_trait(Words *words, const Trait *traits)
{
    const Trait *longest = NULL;
    guint most = 0;
    for (const Trait *trait = traits; trait->phrase; trait++) {
        guint count = words_match(words, trait->phrase);
        longest = count > most ? trait : longest;
        most = MAX(most, count);
    }
    words->at += most;
    return longest;
}

static void unknown_trait(Words *words, const Trait *traits)
{
    static const char *const openers[] = {"task", "a task", "a worker", "count", "ever", "not"};
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    for (const Trait *trait = traits; trait->phrase; trait++)
        g_ptr_array_add(phrases, (void *)trait->phrase);
    if (traits == pool_traits) {
        for (size_t i = 0; i < G_N_ELEMENTS(openers); i++)
            g_ptr_array_add(phrases, (void *)openers[i]);
        for (int site = SITE_NONE + 1; site < SITE_COUNT; site++)
            g_ptr_array_add(phrases, (void *)site_name(site));
        for (guint i = 0; i < words->header->threads.names->len; i++)
            g_ptr_array_add(phrases, words->header->threads.names->pdata[i]);
        for (int i = 0; i < words->header->pool_count; i++)
            if (*words->header->pools[i].label)
                g_ptr_array_add(phrases, (void *)words->header->pools[i].label);
    }
    g_ptr_array_add(phrases, NULL);
    words_unknown(words, (const char *const *)phrases->pdata);
}

// "is not idle" is read as "not" and "is idle".
static bool accept_inner_not(Words *words)
{
    if (g_ascii_strcasecmp(words_peek(words, 1)->text, "not") != 0)
        return false;
    LineWord *word = &g_array_index(words->words, LineWord, words->at++);
    LineWord verb = word[0];
    word[0] = word[1];
    word[1] = verb;
    return true;
}

static Condition *read_object(Words *words, Condition *node, const Trait *trait)
{
    node->trait = trait;
    node->unit = trait->unit;
    node->momentary = trait->object == OBJECT_STEP;
    node->query.object = trait->constant;
    if (words_read_object(words, trait->object, &node->query))
        return node;
    condition_free(node);
    return NULL;
}

// A pool may be called "queue" or "time", so its name counts only before one of its figures.
static bool accept_pool(Words *words, uint32_t *pool)
{
    for (int i = 0; i < words->header->pool_count; i++) {
        const char *label = words->header->pools[i].label;
        Words ahead = *words;
        if (words_accept(&ahead, label) && accept_trait(&ahead, pool_traits)) {
            *pool = (uint32_t)i;
            return words_accept(words, label);
        }
    }
    return false;
}

// Returns the traits of the subject, which is the first pool if none is named.
static const Trait *read_subject(Words *words, Condition *node, bool *negated)
{
    static const struct {
        const char *phrase;
        Among among;
    } groups[] = {{"task", AMONG_TASKS}, {"worker", AMONG_WORKERS}, {"thread", AMONG_THREADS}};
    node->every = words_accept(words, "every");
    *negated = words_accept(words, "no");
    if (node->every || *negated || words_accept(words, "a") || words_accept(words, "any")) {
        for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
            if (words_accept(words, groups[i].phrase)) {
                node->among = groups[i].among;
                return node->among == AMONG_TASKS ? task_traits : thread_traits;
            }
        }
        // A scenario may call one of its threads "a".
        words->at--;
    }
    if (words_match(words, "task") || *words_peek(words, 0)->text == '#') {
        node->of_task = words_read_object(words, OBJECT_TASK, &node->query);
        node->query.subject = node->query.object;
        return task_traits;
    }
    node->query.subject = words_accept_thread(words);
    return node->query.subject ? thread_traits : pool_traits;
}

static Condition *read_trait(Words *words)
{
    g_autoptr(Condition) node = node_new(CONDITION_TRAIT);
    if (site_named(words_peek(words, 0)->text) != SITE_NONE) {
        node->among = AMONG_THREADS;
        return read_object(words, g_steal_pointer(&node), &thread_traits[THREAD_TRAIT_AT]);
    }
    bool negated = false;
    bool names_pool = accept_pool(words, &node->query.subject);
    const Trait *traits = names_pool ? pool_traits : read_subject(words, node, &negated);
    // "A task is not done" is "not every task is done".
    if (traits != pool_traits && accept_inner_not(words)) {
        negated = !negated;
        node->every = !node->every;
    }
    Place place = words_peek(words, 0)->place;
    const Trait *trait = accept_trait(words, traits);
    if (!trait)
        unknown_trait(words, traits);
    else if (names_pool && trait_counts_all_pools(trait))
        PROBLEM(words->problem, place, N_("\"%s\" covers all pools; leave out the pool's name"),
                trait->phrase);
    else if (trait->unit != UNIT_TRUTH && (node->among != AMONG_ONE || negated))
        PROBLEM(words->problem, place, N_("\"%s\" is a figure of one task or thread; name it"),
                trait->phrase);
    if (!trait || words->problem->message)
        return NULL;
    Condition *read = read_object(words, g_steal_pointer(&node), trait);
    return negated ? wrap(CONDITION_NOT, read) : read;
}

static Condition *read_any_of(Words *words, int depth);

static Condition *read_bracketed(Words *words, int depth)
{
    if (!words_accept(words, "(")) {
        words_unknown(words, (const char *[]){"(", NULL});
        return NULL;
    }
    g_autoptr(Condition) inner = read_any_of(words, depth + 1);
    if (inner && (words_accept(words, ")") ||
                  words_unknown(words, (const char *[]){")", "and", "or", NULL})))
        return g_steal_pointer(&inner);
    return NULL;
}

// `unit` is that of the figure that it will be compared with, if any.
static Condition *read_figure(Words *words, int depth, Unit unit)
{
    guint start = words->at;
    double number;
    if (words_accept_number(words, &number, &unit)) {
        Condition *node = node_new(CONDITION_NUMBER);
        node->number = number;
        node->unit = unit;
        return named(node, words, start);
    }
    if (unit == UNIT_STATE) {
        const char *states[RUN_STATE_COUNT + 1] = {0};
        for (int i = 0; i < RUN_STATE_COUNT; i++)
            states[i] = run_state_name(STATE_RUNNING + i);
        words_unknown(words, states);
        return NULL;
    }
    bool counts = words_accept(words, "count");
    return named(counts ? wrap(CONDITION_COUNT, read_bracketed(words, depth)) : read_trait(words),
                 words, start);
}

static unsigned read_orders(Words *words)
{
    static const struct {
        const char *sign;
        unsigned orders;
    } comparisons[] = {
        {"=", ORDER_EQUAL},
        {"is not", ORDER_LESS | ORDER_GREATER}, // before "is", which would take its first word
        {"is", ORDER_EQUAL},
        {"==", ORDER_EQUAL},
        {"!=", ORDER_LESS | ORDER_GREATER},
        {"<", ORDER_LESS},
        {"<=", ORDER_LESS | ORDER_EQUAL},
        {">", ORDER_GREATER},
        {">=", ORDER_GREATER | ORDER_EQUAL},
    };
    const char *signs[G_N_ELEMENTS(comparisons) + 1] = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons); i++) {
        signs[i] = comparisons[i].sign;
        if (words_accept(words, signs[i]))
            return comparisons[i].orders;
    }
    return words_unknown(words, signs);
}

static Condition *read_comparison(Words *words, int depth)
{
    Condition *left = read_figure(words, depth, UNIT_TRUTH);
    if (!left || left->unit == UNIT_TRUTH)
        return left;
    g_autoptr(Condition) node = wrap(CONDITION_COMPARE, left);
    node->orders = read_orders(words);
    Condition *right = node->orders ? read_figure(words, depth, left->unit) : NULL;
    if (!right)
        return NULL;
    add_part(node, right);
    if (left->unit == right->unit)
        return g_steal_pointer(&node);
    PROBLEM(words->problem, right->place,
            N_("\"%s\" cannot be compared with \"%s\"; a time needs its unit, such as 2s"),
            left->text, right->text);
    return NULL;
}

static Condition *read_result(Words *words)
{
    const char *statement = words_peek(words, 0)->text;
    words->at++;
    if (!words_accept(words, "gives") || words_are_done(words)) {
        words_unknown(words, (const char *[]){words_are_done(words) ? "true" : "gives", NULL});
        return NULL;
    }
    Condition *node = node_new(CONDITION_GIVES);
    node->statement = g_strdup(statement);
    node->result = g_strdup(words_peek(words, 0)->text);
    words->at++;
    return node;
}

static Condition *read_factor(Words *words, int depth)
{
    guint start = words->at;
    Condition *node = NULL;
    if (depth > NESTING_LIMIT)
        PROBLEM(words->problem, words_peek(words, 0)->place,
                N_("this is nested more than 32 deep"));
    else if (words_accept(words, "not"))
        node = wrap(CONDITION_NOT, read_factor(words, depth + 1));
    else if (words_accept(words, "ever"))
        node = wrap(CONDITION_EVER, read_factor(words, depth + 1));
    else if (words_match(words, "("))
        node = read_bracketed(words, depth);
    else if (words_peek(words, 0)->quoted)
        node = read_result(words);
    else
        node = read_comparison(words, depth);
    return named(node, words, start);
}

static Condition *read_chain(Words *words, int depth, ConditionKind kind)
{
    guint start = words->at;
    Condition *chain = node_new(kind);
    do {
        chain =
            add_part(chain, kind == CONDITION_ANY_OF ? read_chain(words, depth, CONDITION_ALL_OF)
                                                     : read_factor(words, depth));
    } while (chain && words_accept(words, kind == CONDITION_ANY_OF ? "or" : "and"));
    if (!chain || chain->parts->len > 1)
        return named(chain, words, start);
    Condition *only = g_ptr_array_steal_index(chain->parts, 0);
    condition_free(chain);
    return only;
}

static Condition *read_any_of(Words *words, int depth)
{
    return read_chain(words, depth, CONDITION_ANY_OF);
}

Condition *condition_parse(Excerpt line, const TraceHeader *header, Problem *problem)
{
    g_auto(Words) words = words_split(line, header, problem);
    g_autoptr(Condition) condition = read_any_of(&words, 0);
    if (condition &&
        (words_are_done(&words) || words_unknown(&words, (const char *[]){"and", "or", NULL})))
        return g_steal_pointer(&condition);
    return NULL;
}

static void leg_clear(void *leg)
{
    condition_free(((Leg *)leg)->condition);
}

static Leg read_leg(Words *words)
{
    guint start = words->at;
    double number;
    Unit unit = UNIT_TIME;
    bool is_clock = words_accept_number(words, &number, &unit) && unit == UNIT_TIME;
    words->at = start;
    Leg leg = {.condition = is_clock ? read_figure(words, 0, UNIT_TIME) : read_any_of(words, 0),
               .times = 1};

    const char *next = words_peek(words, 0)->text;
    guint64 times;
    if (g_ascii_tolower(*next) == 'x' &&
        g_ascii_string_to_unsigned(next + 1, 10, 1, G_MAXINT, &times, NULL)) {
        leg.times = (int)times;
        words->at++;
    }
    return leg;
}

Moment *moment_parse(Excerpt line, const TraceHeader *header, Problem *problem)
{
    g_auto(Words) words = words_split(line, header, problem);
    g_autoptr(Moment) moment = g_array_new(FALSE, FALSE, sizeof(Leg));
    g_array_set_clear_func(moment, leg_clear);
    do {
        Leg leg = read_leg(&words);
        if (!leg.condition)
            return NULL;
        g_array_append_val(moment, leg);
    } while (words_accept(&words, "then"));
    if (words_are_done(&words) ||
        words_unknown(&words, (const char *[]){"and", "or", "then", "x2", NULL}))
        return g_steal_pointer(&moment);
    return NULL;
}

void moment_free(Moment *moment)
{
    if (moment)
        g_array_unref(moment);
}
