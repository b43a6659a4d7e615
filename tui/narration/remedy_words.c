#include "tui/narration/remedy_words.h"

#include "engine/export/snippet.h"
#include "tui/narration/figure_words.h"
#include "tui/narration/finding_words.h"
#include "tui/text/i18n.h"

#define COUNT(value) count_text((int64_t)(value)).text

static const char UNPINNED[] = "lock.lock();\n"
                               "try { blockingCall(); } finally { lock.unlock(); }\n";
static const char LIMITED_INTAKE[] = "inFlight.acquire();\n"
                                     "pool.execute(() -> {\n"
                                     "    try { task.run(); } finally { inFlight.release(); }\n"
                                     "});\n";

static G_GNUC_PRINTF(2, 3) void add_sentence(GString *text, const char *format, ...)
{
    if (text->len && text->str[text->len - 1] != '\n' && i18n_language() == LANGUAGE_EN)
        g_string_append_c(text, ' ');
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

static void add_size(GString *text, const PoolSpec *from, const PoolSpec *to)
{
    if (to->executor == EXECUTOR_FORK_JOIN)
        add_sentence(text, _("Raise the parallelism to %s."), COUNT(to->core));
    else if (to->core == to->max)
        add_sentence(text, _("Set core and max to %s."), COUNT(to->core));
    else if (to->max == from->max)
        add_sentence(text, _("Set core to %s."), COUNT(to->core));
    else
        add_sentence(text, _("Set max to %s."), COUNT(to->max));
}

static void add_change(GString *text, const Remedy *remedy)
{
    const PoolSpec *to = &remedy->change.spec;
    if (remedy->changes_other_pool)
        add_sentence(text, _("Its workers wait for the pool %s, so change that one."),
                     pool_label(to));
    else if (remedy->before.findings & finding_bit(FINDING_WAIT_CYCLE))
        add_sentence(text, _("Break the cycle at the pool %s."), pool_label(to));
    switch (remedy->change.kind) {
    case CHANGE_MORE_THREADS:
    case CHANGE_FEWER_THREADS:
        add_size(text, &remedy->declared, to);
        break;
    case CHANGE_LONGER_QUEUE:
        if (to->core == remedy->declared.core)
            add_sentence(text, _("Give the queue room for %s."), COUNT(to->capacity));
        else
            add_sentence(text, _("Set core to %s, and give the queue room for %s."),
                         COUNT(to->core), COUNT(to->capacity));
        break;
    case CHANGE_CALLER_RUNS:
        add_sentence(text, _("Set core and max to %s, with a queue of %s and CallerRunsPolicy."),
                     COUNT(to->core), COUNT(to->capacity));
        break;
    case CHANGE_FACTORY:
        add_sentence(text, "%s", _("Use a thread factory that always returns a thread."));
        break;
    case CHANGE_TO_FORK_JOIN:
        add_sentence(text, _("Use a ForkJoinPool with a parallelism of %s."), COUNT(to->core));
        break;
    case CHANGE_TO_VIRTUAL:
        add_sentence(text, "%s", _("Give these tasks virtual threads."));
        break;
    case CHANGE_UNPIN:
        add_sentence(text, "%s", _("Use a ReentrantLock in place of synchronized."));
        break;
    case CHANGE_LATER_SHUTDOWN:
        add_sentence(text, "%s", finding_advice(FINDING_AFTER_SHUTDOWN).text);
        break;
    case CHANGE_ADD_SHUTDOWN:
        add_sentence(text, "%s", finding_advice(FINDING_JVM_STAYS).text);
        break;
    }
}

static void add_details(GString *text, const Remedy *remedy)
{
    static const char *const notes[CHANGE_KIND_COUNT] = {
        [CHANGE_FEWER_THREADS] =
            N_("Tasks then do their waiting in the queue, where they hold no thread."),
        [CHANGE_CALLER_RUNS] = N_("The producer then runs some tasks itself, which slows it down. "
                                  "After shutdown, this policy drops tasks silently."),
        [CHANGE_TO_FORK_JOIN] =
            N_("A worker that joins a task can run it itself. Such a pool's queues "
               "have no bound and its workers are daemons, so wait for them "
               "before the program ends."),
        [CHANGE_TO_VIRTUAL] = N_("They mostly wait, and a ForkJoinPool adds no worker for that."),
        [CHANGE_UNPIN] = N_("On JDK 21, a task that waits inside synchronized holds its carrier. "
                            "On JDK 25 it does not, so upgrading works too."),
    };
    const Change *change = &remedy->change;
    if (notes[change->kind])
        add_sentence(text, "%s", _(notes[change->kind]));
    if (remedy->drops_setters)
        add_sentence(text, "%s", _("Do so from the start, and drop the later setter calls."));
    if (remedy->limits_tuner)
        add_sentence(text, "%s", _("Do not let the tuner go below that."));
    if (change->spec.core_times_out != remedy->declared.core_times_out)
        add_sentence(text, "%s", _("Let idle core threads time out."));
    if (change->kind != CHANGE_FACTORY &&
        change->spec.factory_limit != remedy->declared.factory_limit)
        add_sentence(text, "%s", _("Use a thread factory that always returns a thread."));
}

static void add_limit(GString *text, const Limit *limit)
{
    ShortText share = amount_text(MEASURE_SHARE, limit->utilisation);
    if (limit->kind == LIMIT_THREADS)
        add_sentence(text,
                     _("The limit is the number of threads that the JVM can start, %s. Raise it, "
                       "shorten the tasks, or send fewer."),
                     COUNT(limit->count));
    else if (limit->kind == LIMIT_HEAP)
        add_sentence(
            text,
            _("The limit is the heap, which has room for %s of these tasks. Enlarge it, or "
              "send fewer at once."),
            COUNT(limit->count));
    else if (limit->kind == LIMIT_RESOURCE && limit->only_at_peaks)
        add_sentence(text, _("At the peaks, the limit is the resource \"%s\"."), limit->name);
    else if (limit->kind == LIMIT_RESOURCE)
        add_sentence(text,
                     _("The limit is the resource \"%s\", which was %s in use. Enlarge it, hold it "
                       "for less time, or send fewer tasks."),
                     limit->name, share.text);
    else if (limit->only_at_peaks)
        add_sentence(text, "%s", _("At the peaks, the limit is the processors."));
    else
        add_sentence(text,
                     _("The limit is the processors, which were %s busy. Add some, make the tasks "
                       "cheaper, or send fewer."),
                     share.text);
}

// The queue has no setter, and nor has the executor that newSingleThreadExecutor() returns.
static char *java_for_pool(const Remedy *remedy, Jdk jdk)
{
    const PoolSpec *from = &remedy->declared, *to = &remedy->change.spec;
    if (to->executor == EXECUTOR_VIRTUAL)
        return g_strdup("ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor();\n");
    if (to->executor == EXECUTOR_FORK_JOIN && to->async)
        return g_strdup_printf("ExecutorService pool = new ForkJoinPool(%d,\n"
                               "    ForkJoinPool.defaultForkJoinWorkerThreadFactory,\n"
                               "    null, true);\n",
                               to->core);
    if (to->executor == EXECUTOR_FORK_JOIN)
        return g_strdup_printf("ExecutorService pool = new ForkJoinPool(%d);\n", to->core);
    bool needs_new_pool = to->capacity != from->capacity || from->preset == PRESET_SINGLE ||
                          to->factory_limit != from->factory_limit || remedy->drops_setters;
    return needs_new_pool ? java_constructor(to, jdk) : java_setters(from, to, jdk);
}

static char *java_for_change(const Finding *finding, const Remedy *remedy)
{
    if (remedy->concern != CONCERN_CAPACITY)
        return g_strdup(finding_advice(finding->kind).java);
    return remedy->change.kind == CHANGE_UNPIN
               ? g_strdup(UNPINNED)
               : java_for_pool(remedy, finding->evidence.header->jdk);
}

static void add_row(RemedyWords *words, const char *label, ShortText before, ShortText after)
{
    if (!g_str_equal(before.text, after.text))
        words->rows[words->row_count++] = (RemedyRow){label, before, after};
}

static ShortText short_text(const char *text)
{
    ShortText copy;
    g_strlcpy(copy.text, text, sizeof copy.text);
    return copy;
}

static void add_rows(RemedyWords *words, const Remedy *remedy)
{
    static const Figure figures[] = {FIGURE_LATENCY_P99, FIGURE_BLOCKED_MEAN, FIGURE_WAIT_MEAN,
                                     FIGURE_THROUGHPUT,  FIGURE_FINISHED,     FIGURE_LARGEST_POOL,
                                     FIGURE_QUEUE_PEAK};
    G_STATIC_ASSERT(G_N_ELEMENTS(figures) + 2 <= REMEDY_ROWS);
    const Performance *before = &remedy->before, *after = &remedy->after;
    add_row(words, "", short_text(C_("remedy", "before")), short_text(C_("remedy", "after")));
    add_row(words, _("lost or unfinished"), count_text(before->lost), count_text(after->lost));
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        // Otherwise it only shows that more tasks got as far as the resource.
        if (figures[i] == FIGURE_BLOCKED_MEAN &&
            !(before->findings & finding_bit(FINDING_WAITS_FOR_RESOURCE)))
            continue;
        bool is_time = figure_measure(figures[i]) == MEASURE_MILLISECONDS;
        bool has_no_time = is_time && before->figures.of[FIGURE_FINISHED] == 0;
        add_row(words, figure_label(figures[i]),
                has_no_time ? short_text("-") : figure_text(&before->figures, figures[i]),
                figure_text(&after->figures, figures[i]));
    }
    if (words->row_count == 1)
        words->row_count = 0;
}

static bool had(const Remedy *remedy, FindingKind kind)
{
    return remedy->concern == CONCERN_CAPACITY && remedy->before.findings & finding_bit(kind);
}

static void add_help(GString *text, const Remedy *remedy)
{
    add_change(text, remedy);
    add_details(text, remedy);
    add_sentence(text, "%s",
                 remedy->effect == EFFECT_CURE
                     ? _("Tried on the same arrivals, that cures it.")
                     : _("Tried on the same arrivals, that helps but is no cure."));
    if (remedy_meets_limit(remedy))
        add_limit(text, &remedy->limit);
    FindingKind deadlock =
        had(remedy, FINDING_WAIT_CYCLE) ? FINDING_WAIT_CYCLE : FINDING_WAITS_ON_OWN_POOL;
    if (had(remedy, deadlock) && remedy->change.kind != CHANGE_TO_FORK_JOIN) {
        add_sentence(text, "%s", _("More tasks at once could still deadlock it."));
        add_sentence(text, "%s", finding_advice(deadlock).text);
    }
}

static void add_no_help(GString *text, const Remedy *remedy)
{
    if (remedy->trials)
        add_sentence(text, "%s",
                     _("No setting that was tried helps without making something else worse."));
    if (remedy_meets_limit(remedy))
        add_limit(text, &remedy->limit);
}

static void add_trade_off(GString *text, const Remedy *remedy)
{
    g_string_append_c(text, '\n');
    add_sentence(text, "%s",
                 remedy->cost == COST_LONGER_WAITS
                     ? _("If longer waits are acceptable, there is a trade-off.")
                     : _("If doing fewer tasks is acceptable, there is a trade-off."));
    add_change(text, remedy);
    add_details(text, remedy);
}

static GeneralAdvice untried_advice(const Finding *finding, const Remedy *remedy)
{
    if (finding_concern(finding->kind) != CONCERN_CAPACITY)
        return advice_for_finding(finding);
    if (!remedy && finding->evidence.header->program)
        return finding_advice(finding->kind).text
                   ? finding_advice(finding->kind)
                   : (GeneralAdvice){.text =
                                         _("To try other settings on the same tasks, press W while "
                                           "watching this run.")};
    if (!remedy)
        return (GeneralAdvice){.text = _("No change was tried: simulated to its end in the default "
                                         "order, the run does not have this trouble.")};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (had(remedy, kind) && finding_advice(kind).text)
            return finding_advice(kind);
    if (remedy->declared.executor == EXECUTOR_THREAD_POOL)
        return (GeneralAdvice){0};
    return (GeneralAdvice){.text = _("This executor takes every task, however many. Limit those "
                                     "in flight with a semaphore, which slows the producer."),
                           .java = LIMITED_INTAKE};
}

// General advice is written for a variable called pool.
static void name_pool(char **java, const PoolSpec *pool)
{
    g_autoptr(GRegex) variable = g_regex_new("\\bpool(?=\\.| =)", 0, 0, NULL);
    g_autofree char *name = java_pool_variable(pool);
    g_autofree char *general = *java;
    *java = g_regex_replace_literal(variable, general, -1, 0, name, 0, NULL);
}

RemedyWords remedy_words(const Finding *finding, const Remedy *remedy)
{
    RemedyWords words = {0};
    GString *text = g_string_new(NULL);
    bool is_about_capacity = remedy && remedy->concern == CONCERN_CAPACITY;
    bool has_trade_off = is_about_capacity && remedy->effect == EFFECT_TRADE_OFF;
    if (remedy_helps(remedy))
        add_help(text, remedy);
    else if (is_about_capacity)
        add_no_help(text, remedy);
    if (has_trade_off)
        add_trade_off(text, remedy);
    if (remedy_helps(remedy) || has_trade_off) {
        add_rows(&words, remedy);
        words.java = java_for_change(finding, remedy);
    } else {
        GeneralAdvice advice = untried_advice(finding, remedy);
        if (advice.text)
            add_sentence(text, "%s", advice.text);
        words.java = g_strdup(advice.java ? advice.java : "");
    }
    if (!remedy || !remedy->changes_other_pool)
        name_pool(&words.java, &finding->evidence.header->pools[finding->pool]);
    words.text = g_string_free(text, FALSE);
    return words;
}

void remedy_words_clear(RemedyWords *words)
{
    g_free(words->text);
    g_free(words->java);
}

char *remedy_brief(const Finding *finding, const Remedy *remedy)
{
    g_auto(RemedyWords) words = remedy_words(finding, remedy);
    g_autoptr(GString) text = g_string_new(NULL);
    if (remedy_helps(remedy))
        add_change(text, remedy);
    else if (remedy && remedy_meets_limit(remedy))
        add_limit(text, &remedy->limit);
    else
        return g_strdup(words.text);
    if (remedy_helps(remedy) && words.row_count)
        g_string_append_printf(text, "  (%s %s → %s)", words.rows[1].label,
                               words.rows[1].before.text, words.rows[1].after.text);
    return g_strdup(text->str);
}
