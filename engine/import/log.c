// Finds a rejection among the lines of a log.
#include "engine/base/source.h"
#include "engine/import/incident.h"
#include "engine/runtime/scheduler.h"

#include <string.h>

enum { MOST_KINDS = 100 };

// A space in these stands for any gap, since logs get wrapped and escaped on their way here.
#define JDK_FIGURES                                                                            \
    "(?<state>Running|Shutting down|Terminated) , pool size = (?<size>\\d+) , active threads " \
    "= (?<active>\\d+) , queued tasks = (?<queued>\\d+) , completed tasks = (?<completed>\\d+)"

// The first that occurs is used, so a rejection goes before a monitor's line.
static const char *const PATTERNS[] = {
    "(?:rejected from|Executor \\[) [\\w.$@]{0,300}+ \\[ " JDK_FIGURES,
    // Dubbo's handler has a message of its own.
    "Pool Size : (?<size>\\d+) \\( active : (?<active>\\d+) ,[^)]{0,200}+\\) , Task : "
    "(?<tasks>\\d+) \\( completed : (?<completed>\\d+) \\) , Executor status : \\( isShutdown : "
    "(?<shutdown>true|false) , isTerminated : (?<terminated>true|false)",
    JDK_FIGURES,
};

static GRegex *compile(const char *pattern)
{
    g_autoptr(GString) spaced = g_string_new(pattern);
    g_string_replace(spaced, " = ", " (?:=|\\\\u003d) ", 0);
    g_string_replace(spaced, " ", "\\s*+", 0);
    return g_regex_new(spaced->str, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

static int64_t figure(const GMatchInfo *match, const char *name)
{
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits ? g_ascii_strtoll(digits, NULL, 10) : 0;
}

static bool starts_with(const GMatchInfo *match, const char *name, char letter)
{
    g_autofree char *word = g_match_info_fetch_named(match, name);
    return word && g_ascii_tolower(word[0]) == letter;
}

static Incident incident_of(const GMatchInfo *match)
{
    Incident incident = {.size = figure(match, "size"),
                         .active = figure(match, "active"),
                         .queued = figure(match, "queued"),
                         .completed = figure(match, "completed")};
    int64_t unfinished = figure(match, "tasks") - incident.completed;
    if (unfinished > incident.active)
        incident.queued = unfinished - incident.active;
    if (starts_with(match, "state", 't') || starts_with(match, "terminated", 't'))
        incident.state = LOGGED_TERMINATED;
    else if (starts_with(match, "state", 's') || starts_with(match, "shutdown", 't'))
        incident.state = LOGGED_SHUTTING_DOWN;
    return incident;
}

static bool can_replay(const Incident *incident, Place place, Problem *problem)
{
    if (incident->active > incident->size)
        return PROBLEM(problem, place,
                       N_("no pool has more active threads (%s) than threads (%s); check the line"),
                       number_text(incident->active).text, number_text(incident->size).text);
    if (incident->size >= MODEL_THREAD_LIMIT || incident->queued >= TASK_LIMIT - incident->size)
        return PROBLEM(problem, place,
                       N_("this pool is past the limits of 10,000 threads and 20,000,000 tasks"));
    return true;
}

// Figures alone are a rejection if the log speaks of one, or if they are all that was pasted.
static bool tells_of_rejection(const char *text)
{
    return g_regex_match_simple(
        "reject|not accept|exhausted|拒绝|^\\W*(running|shutting|terminated)", text,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// One overload logs thousands of rejections, which differ only in what moves from one to the next.
static bool are_alike(const Incident *a, const Incident *b)
{
    bool a_was_full = a->queued > 0 || a->active == a->size;
    bool b_was_full = b->queued > 0 || b->active == b->size;
    if (a->state != LOGGED_RUNNING || b->state != LOGGED_RUNNING)
        return a->state != LOGGED_RUNNING && b->state != LOGGED_RUNNING;
    return a->size == b->size && a_was_full == b_was_full;
}

// The first rejection of each kind.
typedef struct {
    Incident incidents[MOST_KINDS];
    int offsets[MOST_KINDS];
    int count;
} Kinds;

static Kinds kinds_of_rejection(GMatchInfo *match)
{
    Kinds kinds = {0};
    for (; g_match_info_matches(match) && kinds.count < MOST_KINDS;
         g_match_info_next(match, NULL)) {
        Incident incident = incident_of(match);
        int kind = 0;
        while (kind < kinds.count && !are_alike(&kinds.incidents[kind], &incident))
            kind++;
        if (kind < kinds.count)
            continue;
        kinds.incidents[kinds.count++] = incident;
        g_match_info_fetch_pos(match, 0, &kinds.offsets[kind], NULL);
    }
    return kinds;
}

static bool read_rejections(Import *import, const char *text, GMatchInfo *match, Problem *problem)
{
    Kinds kinds = kinds_of_rejection(match);
    int picked = import->pick - 1;
    if (!import_can_pick(import, kinds.count, problem) ||
        !can_replay(&kinds.incidents[picked], source_place(text, text + kinds.offsets[picked]),
                    problem))
        return false;
    import->kind = IMPORT_LOG;
    g_autofree char *figures = incident_text(&kinds.incidents[picked]);
    NOTE(import, NOTE_FACT, "%s", figures);
    for (int kind = 0; kind < MIN(kinds.count, MOST_OTHERS_NAMED); kind++) {
        g_autofree char *other = incident_text(&kinds.incidents[kind]);
        if (kind != picked)
            NOTE(import, NOTE_FACT, N_("another rejection, which import --pick %s reads: %s"),
                 number_text(kind + 1).text, other);
    }
    incident_replay(import, kinds.incidents[picked]);
    if (kinds.count > 1)
        NOTE(import, NOTE_VERDICT, N_("The log has %s kinds of rejection, and this is number %s."),
             number_text(kinds.count).text, number_text(import->pick).text);
    return true;
}

bool import_log(Import *import, const char *text, Problem *problem)
{
    if (!tells_of_rejection(text))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(PATTERNS); i++) {
        g_autoptr(GRegex) regex = compile(PATTERNS[i]);
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(regex, text, 0, &match))
            return read_rejections(import, text, match, problem);
    }
    return false;
}
