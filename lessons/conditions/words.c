#include "lessons/conditions/words.h"

#include "engine/base/source.h"
#include "engine/base/spelling.h"
#include "engine/metrics/diagnosis.h"

#include <math.h>
#include <string.h>

static size_t word_length(const char *at)
{
    if (*at == '"')
        return 1 + strcspn(at + 1, "\"");
    if (strchr("()", *at))
        return 1;
    size_t comparison = strspn(at, "<>=!");
    return comparison ? comparison : strcspn(at, " ,()<>=!\"");
}

Words words_split(Excerpt line, const TraceHeader *header, Problem *problem)
{
    Words words = {
        .words = g_array_new(FALSE, FALSE, sizeof(LineWord)), .header = header, .problem = problem};
    g_autofree char *text = source_narrow(line.text);
    Place place = line.place;
    for (const char *at = text; *at;) {
        bool is_gap = strchr(" ,", *at);
        size_t length = is_gap ? 1 : word_length(at);
        bool quoted = *at == '"';
        if (!is_gap && !(length == strlen("the") && g_ascii_strncasecmp(at, "the", length) == 0)) {
            LineWord word = {
                .text = g_strndup(at + quoted, length - quoted), .place = place, .quoted = quoted};
            g_array_append_val(words.words, word);
        }
        length += quoted && at[length];
        place.column += (int)g_utf8_strlen(at, (gssize)length);
        at += length;
    }
    LineWord end = {.text = g_strdup(""), .place = place};
    g_array_append_val(words.words, end);
    return words;
}

void words_clear(Words *words)
{
    for (guint i = 0; i < words->words->len; i++)
        g_free(g_array_index(words->words, LineWord, i).text);
    g_array_unref(words->words);
}

const LineWord *words_peek(const Words *words, guint ahead)
{
    return &g_array_index(words->words, LineWord, MIN(words->at + ahead, words->words->len - 1));
}

bool words_are_done(const Words *words)
{
    return words->at + 1 >= words->words->len;
}

char *words_join(const Words *words, guint from, guint to)
{
    GString *text = g_string_new(NULL);
    for (guint i = from; i < to && i + 1 < words->words->len; i++) {
        const LineWord *word = &g_array_index(words->words, LineWord, i);
        g_string_append_printf(text, word->quoted ? "%s\"%s\"" : "%s%s", i > from ? " " : "",
                               word->text);
    }
    return g_string_free(text, FALSE);
}

guint words_match(const Words *words, const char *phrase)
{
    guint count = 0;
    while (*phrase) {
        size_t length = strcspn(phrase, " ");
        const LineWord *word = words_peek(words, count++);
        if (word->quoted || g_ascii_strncasecmp(word->text, phrase, length) || word->text[length])
            return 0;
        phrase += length + (phrase[length] == ' ');
    }
    return count;
}

bool words_accept(Words *words, const char *phrase)
{
    guint count = words_match(words, phrase);
    words->at += count;
    return count > 0;
}

bool words_unknown(Words *words, const char *const *phrases)
{
    enum { LONGEST_PHRASE = 4 };
    Place place = words_peek(words, 0)->place;
    if (words_are_done(words))
        return PROBLEM(words->problem, place, N_("the line ends too soon; go on with \"%s\", say"),
                       phrases[0]);
    guint nearest = 1;
    int distance = G_MAXINT;
    for (guint count = 1; count <= LONGEST_PHRASE; count++) {
        g_autofree char *typed = words_join(words, words->at, words->at + count);
        Spelling spelling = {.word = typed};
        for (const char *const *phrase = phrases; *phrase; phrase++)
            spelling_consider(&spelling, *phrase);
        if (spelling.best && spelling.distance < distance) {
            distance = spelling.distance;
            nearest = count;
        }
    }
    nearest += distance == G_MAXINT && words_match(words, "is");
    g_autofree char *typed = words_join(words, words->at, words->at + nearest);
    return problem_unknown_word(words->problem, place, typed, phrases);
}

static bool accept_state(Words *words, double *number)
{
    for (RunState state = STATE_RUNNING; state <= STATE_TERMINATED; state++) {
        if (words_accept(words, run_state_name(state))) {
            *number = state;
            return true;
        }
    }
    return false;
}

bool words_accept_number(Words *words, double *number, Unit *unit)
{
    static const struct {
        const char *suffix;
        double scale;
        Unit unit;
    } suffixes[] = {{"ms", MILLISECOND, UNIT_TIME},
                    {"s", SECOND, UNIT_TIME},
                    {"min", MINUTE, UNIT_TIME},
                    {"%", 0.01, UNIT_NUMBER}};
    if (*unit == UNIT_STATE)
        return accept_state(words, number);

    const char *text = words_peek(words, 0)->text;
    char *rest;
    *number = g_ascii_strtod(text, &rest);
    if (rest == text || !(fabs(*number) < (double)G_MAXUINT32 + 1))
        return false;
    // ctl is signed, and is written in hexadecimal as its bits.
    if (g_ascii_strncasecmp(text, "0x", 2) == 0)
        *number = (int32_t)(uint32_t)*number;
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        if (g_ascii_strcasecmp(*rest ? rest : words_peek(words, 1)->text, suffixes[i].suffix) ==
            0) {
            *unit = suffixes[i].unit;
            *number *= suffixes[i].scale;
            *number = *unit == UNIT_TIME ? round(*number) : *number;
            words->at += *rest ? 1 : 2;
            return true;
        }
    }
    *unit = UNIT_NUMBER;
    words->at += !*rest;
    return !*rest;
}

ThreadId words_accept_thread(Words *words)
{
    ThreadId thread = thread_named(&words->header->threads, words_peek(words, 0)->text);
    words->at += thread != 0;
    return thread;
}

static bool read_task(Words *words, TaskId *task)
{
    words_accept(words, "task");
    const LineWord *word = words_peek(words, 0);
    guint64 number = word->quoted ? task_called(g_quark_from_string(word->text)) : 0;
    if (!number && !g_ascii_string_to_unsigned(word->text + (*word->text == '#'), 10, 1, TASK_LIMIT,
                                               &number, NULL))
        return PROBLEM(words->problem, word->place, N_("a task's number belongs here"));
    *task = (TaskId)number;
    words->at++;
    return true;
}

// Sets `*index` to the place of the next word among `names`.
static bool read_one_of(Words *words, const char *const *names, uint32_t *index)
{
    for (*index = 0; names[*index]; ++*index)
        if (words_accept(words, names[*index]))
            return true;
    return words_unknown(words, names);
}

static bool read_site(Words *words, uint32_t *site)
{
    const char *names[SITE_COUNT + 1] = {0};
    for (int each = 0; each < SITE_COUNT; each++)
        names[each] = site_name(each);
    return read_one_of(words, names, site);
}

static bool read_resource(Words *words, uint32_t *resource)
{
    const char *names[RESOURCE_LIMIT + 2] = {"cpus"};
    for (int i = 0; i < words->header->resource_count; i++)
        names[i + 1] = words->header->resources[i].name;
    if (!read_one_of(words, names, resource))
        return false;
    *resource = *resource ? *resource - 1 : RESOURCE_CPUS;
    return true;
}

static bool read_local(Words *words, uint32_t *key)
{
    const char *names[LOCAL_LIMIT + 1] = {0};
    for (int i = 0; i < words->header->local_count; i++)
        names[i] = words->header->locals[i].name;
    return *names ? read_one_of(words, names, key)
                  : PROBLEM(words->problem, words_peek(words, 0)->place,
                            N_("the scenario has no ThreadLocal"));
}

static bool read_finding(Words *words, uint32_t *finding)
{
    const char *names[FINDING_KIND_COUNT + 1] = {0};
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        names[kind] = finding_name(kind);
    return read_one_of(words, names, finding);
}

static bool read_step(Words *words, Query *query)
{
    if (!read_site(words, &query->object))
        return false;
    query->result = 0;
    while (query->result < RESULT_COUNT && !words_accept(words, result_name(query->result)))
        query->result++;
    return !words_accept(words, "for") || read_task(words, &query->task);
}

bool words_read_object(Words *words, ObjectKind kind, Query *query)
{
    switch (kind) {
    case OBJECT_TASK:
        return read_task(words, &query->object);
    case OBJECT_THREAD:
        query->object = words_accept_thread(words);
        return query->object ||
               words_unknown(words, (const char *[]){"w1", "main", "pool", "caller", NULL});
    case OBJECT_RESOURCE:
        return read_resource(words, &query->object);
    case OBJECT_LOCAL:
        return read_local(words, &query->object);
    case OBJECT_FINDING:
        return read_finding(words, &query->object);
    case OBJECT_SITE:
        return read_site(words, &query->object);
    case OBJECT_STEP:
        return read_step(words, query);
    case OBJECT_NONE:
        break;
    }
    return true;
}
