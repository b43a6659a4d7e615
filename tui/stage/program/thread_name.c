#include "tui/stage/program/thread_name.h"

#include "tui/narration/names.h"

typedef uint32_t PoolSet; // a bit for each

static bool makes_worker(const Sheet *sheet, const Event *event)
{
    bool is_thread_pool = as_thread_pool(&sheet->view->pools[event->pool]);
    return event->kind == (is_thread_pool ? FACT_WORKER_MADE : FACT_WORKER_JOINED);
}

// Among the workers of these pools, from 1. The trace numbers those of all pools together.
static uint32_t ordinal_of(const Sheet *sheet, uint32_t worker, PoolSet pools)
{
    const View *view = sheet->view;
    int made = 0;
    for (int i = 0; i < view->header->pool_count; i++)
        made += pools >> i & 1 ? view->pools[i].threads_created : 0;
    int later = view_workers_created(view) - (int)worker;
    if (made == view_workers_created(view))
        return worker;
    for (StepNumber step = view->step; later > 0 && step > session_first(sheet->session); step--) {
        const Event *event = session_event(sheet->session, step);
        if (makes_worker(sheet, event)) {
            later--;
            made -= (int)(pools >> event->pool & 1);
        }
    }
    return (uint32_t)made;
}

static bool has_default_factory(const PoolSpec *pool)
{
    return pool->executor == EXECUTOR_THREAD_POOL && !*pool->name && !pool->daemon;
}

static bool is_fork_join(const PoolSpec *pool)
{
    return pool->executor == EXECUTOR_FORK_JOIN && !pool->is_common;
}

static int count_pools(const TraceHeader *header, int end, bool (*counts)(const PoolSpec *))
{
    int count = 0;
    for (int i = 0; i < end; i++)
        count += counts(&header->pools[i]);
    return count;
}

// Threads that are given no name share one counter.
static char *unnamed(const Sheet *sheet, uint32_t worker, PoolId own)
{
    const TraceHeader *header = sheet->view->header;
    PoolSet pools = 1U << own;
    for (int i = 0; i < header->pool_count; i++) {
        const PoolSpec *pool = &header->pools[i];
        if (pool->executor == EXECUTOR_THREAD_PER_TASK || (pool->daemon && !*pool->name))
            pools |= 1U << i;
    }
    return g_strdup_printf("Thread-%u", ordinal_of(sheet, worker, pools) - 1);
}

// Each factory counts its own threads, and each default factory takes the next pool number.
static char *name_from_factory(const Sheet *sheet, uint32_t worker, PoolId pool, StepNumber step)
{
    const TraceHeader *header = sheet->view->header;
    const char *prefix = header->pools[pool].name;
    bool daemon = header->pools[pool].daemon;
    int defaults = count_pools(header, header->pool_count, has_default_factory);
    int pool_number = count_pools(header, pool + 1, has_default_factory);
    uint32_t first_worker = 0;
    for (int i = 0; i < history_count(sheet->history->factories, step); i++) {
        const FactoryChange *change = &g_array_index(sheet->history->factories, FactoryChange, i);
        const StatementInfo *set = header_statement(header, change->statement);
        if (!set || !set->prefix)
            continue;
        defaults += !*set->prefix && !set->daemon;
        if (set->pool == pool && change->first_worker && change->first_worker <= worker) {
            prefix = set->prefix;
            daemon = set->daemon;
            first_worker = change->first_worker;
            pool_number = defaults;
        }
    }
    uint32_t earlier = first_worker ? ordinal_of(sheet, first_worker, 1U << pool) - 1 : 0;
    uint32_t number = ordinal_of(sheet, worker, 1U << pool) - earlier;
    if (*prefix)
        return g_strdup_printf("%s%u", prefix, number);
    if (!daemon)
        return g_strdup_printf("pool-%d-thread-%u", pool_number, number);
    return first_worker ? g_strdup_printf("Thread-%u", number - 1) : unnamed(sheet, worker, pool);
}

// Up to JDK 11 it comes from the worker's slot in a table, where workers are spread by a hash.
static uint32_t fork_join_number(Jdk jdk, uint32_t ordinal, int parallelism)
{
    const uint32_t golden_ratio = 0x9e3779b9;
    uint32_t slots = 1U << g_bit_storage((gulong)MAX(parallelism - 1, 1));
    if (jdk >= JDK_17 || ordinal > slots)
        return ordinal;
    uint32_t slot = ordinal * golden_ratio % slots;
    return jdk == JDK_8 ? slot : 2 * slot + 1;
}

static char *fork_join_name(const Sheet *sheet, uint32_t worker, PoolId pool)
{
    const TraceHeader *header = sheet->view->header;
    uint32_t number = fork_join_number(header->jdk, ordinal_of(sheet, worker, 1U << pool),
                                       header->pools[pool].core);
    if (header->pools[pool].is_common)
        return g_strdup_printf("ForkJoinPool.commonPool-worker-%u", number);
    // The JVM makes the carriers' pool only when the first virtual thread starts.
    bool is_own = is_fork_join(&header->pools[pool]);
    int made = count_pools(header, is_own ? pool + 1 : header->pool_count, is_fork_join);
    return g_strdup_printf("ForkJoinPool-%d-worker-%u", made + !is_own, number);
}

static char *platform_name(const Sheet *sheet, ThreadId thread, PoolId pool, StepNumber step)
{
    if (thread_role(thread) != THREAD_WORKER)
        return g_strdup(name_of_thread(sheet->view->header, thread).text);
    uint32_t worker = thread_number(thread);
    switch (sheet->view->header->pools[pool].executor) {
    case EXECUTOR_VIRTUAL:
    case EXECUTOR_FORK_JOIN:
        return fork_join_name(sheet, worker, pool);
    case EXECUTOR_THREAD_PER_TASK:
        return unnamed(sheet, worker, pool);
    default:
        return name_from_factory(sheet, worker, pool, step);
    }
}

char *thread_java_name(const Sheet *sheet, StepNumber step)
{
    const Event *event = session_event(sheet->session, step);
    const ThreadView *thread = view_thread(sheet->view, event->thread);
    PoolId pool = thread ? thread->pool : event->pool;
    if (thread_role(event->thread) == THREAD_WORKER && as_virtual(&sheet->view->pools[pool]))
        return g_strdup("");
    return platform_name(sheet, event->thread, pool, step);
}

char *thread_dumped_name(const Sheet *sheet, const ThreadView *thread)
{
    return platform_name(sheet, thread->id, thread->pool, sheet->view->step);
}
