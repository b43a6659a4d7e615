// One pool as it is put together: its notes, its stand-ins, and the work that is made up for it.
#include "engine/import/importers.h"

enum {
    MOST_TRIAL_WORKERS = 500,
    MOST_TRIAL_TASKS = 20000,
    TRIAL_TASKS = 24,
    TRIAL_ROUNDS = 3,
    ELASTIC_TASKS = 20,
};

#define LONGEST_KEEP_ALIVE (MINUTE * 60 * 24 * 365)

// In the order of PoolOptions.
static const char *const OPTION_NAMES[] = {
    "core",         "max",           "keepalive",       "queue",       "policy",
    "coretimeout",  "name",          "daemon",          "parallelism", "async",
    "keep-delayed", "keep-periodic", "remove-on-cancel"};

static void clear_note(void *note)
{
    g_free(((Note *)note)->code);
}

ImportedPool *import_add(Import *import, ImportKind kind, const char *label)
{
    if (import->pools->len == IMPORT_POOL_LIMIT) {
        import->has_more = true;
        return NULL;
    }
    ImportedPool *pool = g_new(ImportedPool, 1);
    *pool = (ImportedPool){.kind = kind,
                           .label = g_strdup(label),
                           .spec = pool_spec_default(),
                           .notes = g_array_new(FALSE, TRUE, sizeof(Note))};
    pool->spec.core = pool->spec.max = 1;
    g_array_set_clear_func(pool->notes, clear_note);
    g_ptr_array_add(import->pools, pool);
    return pool;
}

Problem *import_note(ImportedPool *pool, NoteKind kind, char *code)
{
    g_array_set_size(pool->notes, pool->notes->len + 1);
    Note *note = &g_array_index(pool->notes, Note, pool->notes->len - 1);
    note->kind = kind;
    note->code = code;
    return &note->says;
}

Problem *import_doubt(ImportedPool *pool, PoolOptions options)
{
    static Problem ignored = {.message = ""}; // PROBLEM() leaves one that has a message alone
    bool is_new = options & ~pool->unknown;
    pool->unknown |= options;
    return is_new ? import_note(pool, NOTE_UNKNOWN, NULL) : &ignored;
}

void import_doubt_setting(ImportedPool *pool, PoolOptions options, const char *name,
                          const char *key, const char *fallback)
{
    DOUBT(pool, options,
          fallback ? N_("%s depends on the setting %s; without that setting it is %s")
                   : N_("%s depends on the setting %s, which this text does not settle"),
          name, key, fallback);
}

void import_spring_queue(PoolSpec *spec, int64_t capacity)
{
    spec->queue = capacity > 0 ? QUEUE_LINKED : QUEUE_SYNC;
    spec->capacity = (int)CLAMP(capacity, 0, UNBOUNDED);
}

void import_name(ImportedPool *pool, const char *prefix)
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
    g_strlcpy(pool->spec.name, name->str, sizeof pool->spec.name);
    if (!g_str_equal(name->str, prefix))
        DOUBT(pool, OPT_NAME, N_("a scenario cannot spell the threads' prefix \"%s\""), prefix);
}

void import_keep_alive(ImportedPool *pool, int64_t count, Nanos unit)
{
    bool too_long = count > LONGEST_KEEP_ALIVE / unit;
    pool->spec.keep_alive = duration_fixed(too_long ? LONGEST_KEEP_ALIVE : MAX(count, -1) * unit);
    if (too_long)
        DOUBT(pool, OPT_KEEP_ALIVE, N_("the keep-alive is longer than a year, a scenario's limit"));
}

char **import_option_names(PoolOptions options)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(OPTION_NAMES); i++) {
        if (options & 1 << i)
            g_strv_builder_add(names, OPTION_NAMES[i]);
    }
    return g_strv_builder_end(names);
}

void import_pool_line(ImportedPool *pool)
{
    import_note(pool, NOTE_LINE, pool_spec_text(&pool->spec));
    g_auto(GStrv) names = import_option_names(pool->unknown);
    g_autofree char *list = g_strjoinv(", ", names);
    if (pool->unknown)
        NOTE(pool, NOTE_STAND_INS,
             N_("Unknown: %s. The pool line has a stand-in for each, so your pool may behave "
                "differently."),
             list);
}

static bool knows(const ImportedPool *pool, PoolOptions options)
{
    return !(pool->unknown & options);
}

// A stand-in gives way to what was read, so that it is never the reason for a refusal.
static void fit_stand_ins(ImportedPool *pool)
{
    PoolSpec *spec = &pool->spec;
    if (!knows(pool, OPT_CORE))
        spec->core = MAX(knows(pool, OPT_MAX) ? MIN(spec->core, spec->max) : spec->core, 0);
    if (!knows(pool, OPT_MAX))
        spec->max = MAX(spec->max, MAX(spec->core, 1));
    if (!knows(pool, OPT_CORE_TIMEOUT) && spec->keep_alive.mean == 0)
        spec->core_times_out = false;
    if (!knows(pool, OPT_KEEP_ALIVE) && spec->keep_alive.mean < spec->core_times_out)
        spec->keep_alive = duration_fixed(MINUTE);
    if (!knows(pool, OPT_QUEUE) && spec->queue != QUEUE_SYNC)
        spec->capacity = MAX(spec->capacity, 1);
    if (!knows(pool, OPT_PARALLELISM))
        spec->core = spec->max = CLAMP(spec->core, 1, PARALLELISM_LIMIT);
}

static bool java_accepts(const PoolSpec *spec, Place place, Problem *problem)
{
    if (spec->executor == EXECUTOR_FORK_JOIN)
        return (spec->core >= 1 && spec->core <= PARALLELISM_LIMIT) ||
               PROBLEM(problem, place, N_("the parallelism must be from 1 to %s"),
                       number_text(PARALLELISM_LIMIT).text);
    if (spec->core < 0 || spec->max < 1 || spec->max < spec->core)
        return PROBLEM(problem, place,
                       N_("Java throws IllegalArgumentException for core %s and max %s: core must "
                          "be from 0 to max, and max at least 1"),
                       number_text(spec->core).text, number_text(spec->max).text);
    if (spec->keep_alive.mean < (spec->core_times_out ? 1 : 0))
        return PROBLEM(problem, place,
                       N_("Java throws IllegalArgumentException for this keep-alive: it cannot be "
                          "negative, nor 0 if core threads time out"));
    if (spec->queue != QUEUE_SYNC && spec->capacity < 1)
        return PROBLEM(problem, place,
                       N_("Java throws IllegalArgumentException for a queue of capacity %s; a "
                          "SynchronousQueue is the one that holds nothing"),
                       number_text(spec->capacity).text);
    return true;
}

static void note_traps(ImportedPool *pool)
{
    const PoolSpec *spec = &pool->spec;
    if (knows(pool, OPT_CORE | OPT_MAX | OPT_QUEUE) && spec->capacity == UNBOUNDED &&
        !spec->grows_first && spec->max > MAX(spec->core, 1))
        NOTE(pool, NOTE_FACT,
             N_("the queue has no limit, so it never fills and max is never reached"));
    if (knows(pool, OPT_QUEUE | OPT_POLICY) && spec->queue == QUEUE_SYNC &&
        spec->policy.kind == POLICY_DISCARD_OLDEST)
        NOTE(
            pool, NOTE_FACT,
            N_("DiscardOldestPolicy finds nothing to drop in a SynchronousQueue, so while the pool "
               "is full it retries until the caller gets a StackOverflowError"));
}

static void add_work(ImportedPool *pool, int tasks, int workers, const char *comment)
{
    NOTE(pool, NOTE_ASSUMED, N_("the work: tasks that wait for 1 s, all offered at once"));
    NOTE_CODE(pool, NOTE_LINE, g_strdup_printf("execute %d x sleep 1s", tasks), comment);
    import_note(pool, NOTE_LINE, g_strdup("stats"));
    import_note(pool, NOTE_LINE, g_strdup("shutdown"));
    import_note(pool, NOTE_LINE, g_strdup_printf("await %ds", tasks / MAX(workers, 1) + 2));
}

static void add_periodic_work(ImportedPool *pool)
{
    if (!pool->periodic.line[0])
        NOTE(pool, NOTE_ASSUMED, N_("the work: a task of 100 ms, once a second"));
    Nanos length = pool->periodic.line[0] ? pool->periodic.length : TRIAL_ROUNDS * SECOND;
    import_note(pool, NOTE_LINE,
                g_strdup(pool->periodic.line[0] ? pool->periodic.line
                                                : "scheduleAtFixedRate 1s: sleep 100ms"));
    import_note(pool, NOTE_LINE, g_strdup_printf("wait %s", nanos_text(length).text));
    import_note(pool, NOTE_LINE, g_strdup("stats"));
    import_note(pool, NOTE_LINE, g_strdup("shutdownNow"));
}

void import_finish(ImportedPool *pool, bool prestarts, Place place)
{
    const PoolSpec *spec = &pool->spec;
    fit_stand_ins(pool);
    if (pool->refusal.message || !java_accepts(spec, place, &pool->refusal))
        return;
    import_pool_line(pool);
    if (spec->executor == EXECUTOR_VIRTUAL && pool->unknown) {
        add_work(pool, 1, 1, N_("what more would do depends on what is unknown"));
        return;
    }
    if (spec->executor != EXECUTOR_THREAD_POOL) {
        add_work(pool, TRIAL_TASKS, spec->executor == EXECUTOR_VIRTUAL ? TRIAL_TASKS : spec->core,
                 NULL);
        return;
    }
    if (pool_is_scheduled(spec)) {
        add_periodic_work(pool);
        return;
    }
    note_traps(pool);
    int workers = CLAMP(spec->core, 1, MOST_TRIAL_WORKERS);
    if (prestarts && spec->core <= MOST_TRIAL_WORKERS)
        import_note(pool, NOTE_LINE, g_strdup("prestartAll"));
    // More work would make a run show trouble that only a stand-in has.
    if (pool->unknown & (OPT_CORE | OPT_MAX | OPT_QUEUE | OPT_POLICY))
        add_work(pool, workers, workers, N_("what more would do depends on what is unknown"));
    else if (spec->max <= MOST_TRIAL_WORKERS && spec->capacity < MOST_TRIAL_TASKS)
        add_work(pool, spec->max + spec->capacity + 1, spec->max,
                 N_("one more than the threads and the queue hold"));
    else if (spec->queue == QUEUE_SYNC)
        add_work(pool, workers + ELASTIC_TASKS, workers + ELASTIC_TASKS, NULL);
    else
        add_work(pool, workers * TRIAL_ROUNDS, workers, NULL);
}
