#include "engine/base/source.h"
#include "engine/import/importers.h"
#include "engine/scenario/format.h"

#include <string.h>

// The work that is made up for a pool.
enum {
    MOST_TRIAL_WORKERS = 500,
    MOST_TRIAL_TASKS = 20000,
    TRIAL_TASKS = 24,
    TRIAL_ROUNDS = 3,
    ELASTIC_TASKS = 20,
};

#define LONGEST_KEEP_ALIVE (MINUTE * 60 * 24 * 365)

Problem *import_note(Import *import, NoteKind kind, char *code)
{
    g_array_set_size(import->notes, import->notes->len + 1);
    Note *note = &g_array_index(import->notes, Note, import->notes->len - 1);
    note->kind = kind;
    note->code = code;
    return &note->says;
}

PoolSpec import_plain_pool(int size)
{
    return (PoolSpec){.core = size,
                      .max = size,
                      .keep_alive = duration_fixed(MINUTE),
                      .queue = QUEUE_LINKED,
                      .capacity = UNBOUNDED,
                      .factory_limit = UNBOUNDED};
}

void import_spring_queue(PoolSpec *pool, int64_t capacity)
{
    pool->queue = capacity > 0 ? QUEUE_LINKED : QUEUE_SYNC;
    pool->capacity = (int)CLAMP(capacity, 0, UNBOUNDED);
}

void import_name(Import *import, PoolSpec *pool, const char *prefix)
{
    g_autoptr(GString) name = g_string_new(NULL);
    int length = 0;
    for (const char *at = prefix; *at && length < NAME_LIMIT; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_letter = g_unichar_isalpha(character);
        if (!is_letter && length == 0)
            continue;
        bool is_allowed = is_letter || g_ascii_isdigit(*at) || *at == '_';
        g_string_append_unichar(name, is_allowed ? character : '-');
        length++;
    }
    g_strlcpy(pool->name, name->str, sizeof pool->name);
    if (!g_str_equal(name->str, prefix))
        NOTE(import, NOTE_ASSUMED,
             N_("a scenario cannot spell the threads' prefix \"%s\"; \"%s\" stands in"), prefix,
             length ? name->str : "w");
}

bool import_can_pick(const Import *import, int count, Problem *problem)
{
    return import->pick <= count ||
           PROBLEM(problem, ((Place){0}), N_("there is no number %s to pick; this text holds %s"),
                   number_text(import->pick).text, number_text(count).text);
}

void import_keep_alive(Import *import, PoolSpec *pool, int64_t count, Nanos unit)
{
    bool too_long = count > LONGEST_KEEP_ALIVE / unit;
    pool->keep_alive = duration_fixed(too_long ? LONGEST_KEEP_ALIVE : MAX(count, -1) * unit);
    if (too_long)
        NOTE(import, NOTE_ASSUMED, N_("the keep-alive is longer than a year; a year stands in"));
}

static bool java_accepts(const PoolSpec *pool, Place place, Problem *problem)
{
    if (pool->core < 0 || pool->max < 1 || pool->max < pool->core)
        return PROBLEM(problem, place,
                       N_("Java throws IllegalArgumentException for core %s and max %s: core must "
                          "be from 0 to max, and max at least 1"),
                       number_text(pool->core).text, number_text(pool->max).text);
    if (pool->keep_alive.mean < (pool->core_times_out ? 1 : 0))
        return PROBLEM(problem, place,
                       N_("Java throws IllegalArgumentException for this keep-alive: it cannot be "
                          "negative, nor 0 if core threads time out"));
    if (pool->queue != QUEUE_SYNC && pool->capacity < 1)
        return PROBLEM(problem, place,
                       N_("Java throws IllegalArgumentException for a queue of capacity %s; a "
                          "SynchronousQueue is the one that holds nothing"),
                       number_text(pool->capacity).text);
    return true;
}

static void add_work(Import *import, int tasks, int workers, const char *comment)
{
    NOTE(import, NOTE_ASSUMED, N_("the work: tasks that wait for 1 s, all offered at once"));
    NOTE_CODE(import, NOTE_LINE, g_strdup_printf("execute %d x sleep 1s", tasks), comment);
    import_note(import, NOTE_LINE, g_strdup("stats"));
    import_note(import, NOTE_LINE, g_strdup("shutdown"));
    import_note(import, NOTE_LINE, g_strdup_printf("await %ds", tasks / workers + 2));
}

static void add_plain_work(Import *import, int tasks, int workers)
{
    add_work(import, tasks, workers, NULL);
}

void import_virtual(Import *import)
{
    import_note(import, NOTE_LINE, pool_spec_text(&(PoolSpec){.executor = EXECUTOR_VIRTUAL}));
    add_plain_work(import, TRIAL_TASKS, TRIAL_TASKS);
}

void import_fork_join(Import *import, int parallelism, bool is_async)
{
    PoolSpec pool = {.executor = EXECUTOR_FORK_JOIN, .core = parallelism, .async = is_async};
    import_note(import, NOTE_LINE, pool_spec_text(&pool));
    add_plain_work(import, TRIAL_TASKS, parallelism);
}

bool import_pool(Import *import, const PoolSpec *pool, bool prestarts, Place place,
                 Problem *problem)
{
    if (!java_accepts(pool, place, problem))
        return false;
    int workers = CLAMP(pool->core, 1, MOST_TRIAL_WORKERS);
    if (pool->capacity == UNBOUNDED && !pool->grows_first && pool->max > MAX(pool->core, 1))
        NOTE(import, import->queue_is_assumed ? NOTE_ASSUMED : NOTE_FACT,
             N_("the queue has no limit, so it never fills and max is never reached"));
    import_note(import, NOTE_LINE, pool_spec_text(pool));
    if (prestarts && pool->core <= MOST_TRIAL_WORKERS)
        import_note(import, NOTE_LINE, g_strdup("prestartAll"));
    if (pool->max <= MOST_TRIAL_WORKERS && pool->capacity < MOST_TRIAL_TASKS)
        add_work(import, pool->max + pool->capacity + 1, pool->max,
                 N_("one more than the threads and the queue hold"));
    else if (pool->queue == QUEUE_SYNC)
        add_plain_work(import, workers + ELASTIC_TASKS, workers + ELASTIC_TASKS);
    else
        add_plain_work(import, workers * TRIAL_ROUNDS, workers);
    return true;
}

static void clear_note(void *note)
{
    g_free(((Note *)note)->code);
}

Import *import_read(const char *bytes, size_t size, int pick, Problem *problem)
{
    g_autofree char *decoded = source_decode(bytes, size, problem);
    if (!decoded)
        return NULL;
    g_autofree char *text = source_narrow(decoded);
    g_autoptr(Import) import = g_new0(Import, 1);
    import->pick = pick;
    import->notes = g_array_new(FALSE, TRUE, sizeof(Note));
    g_array_set_clear_func(import->notes, clear_note);
    if (import_log(import, text, problem) ||
        (!problem->message && import_code(import, text, problem)) ||
        (!problem->message && import_properties(import, decoded, problem)))
        return g_steal_pointer(&import);
    g_autofree char *folded = g_ascii_strdown(text, -1);
    const char *rejection = strstr(folded, "rejectedexecutionexception");
    if (rejection)
        PROBLEM(problem, source_place(folded, rejection),
                N_("this rejection lacks the pool's figures; include the part that reads "
                   "\"[Running, pool size = …, completed tasks = …]\""));
    PROBLEM(problem, ((Place){1, 1}),
            N_("found no pool here; give a new ThreadPoolExecutor(…) or Executors.new… call, "
               "spring.task.execution properties, or a log with a RejectedExecutionException"));
    return NULL;
}

void import_free(Import *import)
{
    g_array_unref(import->notes);
    g_free(import);
}

bool import_is_needless(const char *text)
{
    return g_regex_match_simple("^[ \\t]*pool[ \\t]+[a-z]+[ \\t]*($|\\r|[=(0-9a-z])", text,
                                G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}
