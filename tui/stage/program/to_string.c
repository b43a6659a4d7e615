#include "tui/stage/program/to_string.h"

#include "engine/base/random.h"

#define CONCURRENT "java.util.concurrent."

// With hooks, it is an anonymous subclass.
static const char *thread_pool_identity(const Sheet *sheet)
{
    return sheet->view->header->pools[0].logs_hooks ? "Main$1@1b6d3586"
                                                    : CONCURRENT "ThreadPoolExecutor@1b6d3586";
}

char *thrown_to_string(Thrown thrown, const char *message)
{
    bool is_concurrent = thrown == THROWN_REJECTED || thrown == THROWN_TIMEOUT ||
                         thrown == THROWN_CANCELLATION || thrown == THROWN_EXECUTION;
    return g_strconcat(is_concurrent ? CONCURRENT : "java.lang.", thrown_name(thrown),
                       message ? ": " : "", message, NULL);
}

// An identity hash: made up, but the same for the same object.
static unsigned identity(unsigned object, unsigned kind)
{
    return (unsigned)hash_mix(kind, object) & G_MAXINT32;
}

static char *task_to_string(const Sheet *sheet, const Failure *failure)
{
    enum { LAMBDA, ADAPTER, FUTURE, FIRST_CLASS = 0x1000, CLASS_SIZE = 0x228 };
    unsigned body = (unsigned)failure->body;
    g_autofree char *lambda =
        g_strdup_printf("Main$$Lambda/0x00007f8c3c%06x@%x",
                        (FIRST_CLASS + body * CLASS_SIZE) & 0xffffff, identity(body, LAMBDA));
    if (!failure->has_future)
        return g_steal_pointer(&lambda);
    g_autofree char *callable =
        body && body_throws(header_body(sheet->view->header, failure->body))
            ? g_strdup(lambda)
            : g_strdup_printf(CONCURRENT "Executors$RunnableAdapter@%x[Wrapped task = %s]",
                              identity(failure->step, ADAPTER), lambda);
    return g_strdup_printf(CONCURRENT "FutureTask@%x[Not completed, task = %s]",
                           identity(failure->step, FUTURE), callable);
}

static char *abort_message(const Sheet *sheet, const Failure *failure)
{
    const PoolFigures *base = &sheet->history->base, *since = &failure->figures;
    Event stats = {.kind = FACT_STATS,
                   .ctl = ctl_of(since->state, 0),
                   .stats = {.pool_size = base->size + since->size,
                             .active = base->active + since->active,
                             .queued = base->queued + since->queued,
                             .completed = base->completed + since->completed}};
    g_autofree char *task = task_to_string(sheet, failure);
    return g_strconcat("Task ", task, " rejected from ", thread_pool_identity(sheet),
                       failure->has_figures ? event_result_text(&stats).text : "[…]", NULL);
}

char *failure_to_string(const Sheet *sheet, const Failure *failure)
{
    if (!failure || failure->thrown == THROWN_BY_TASK)
        return thrown_to_string(THROWN_BY_TASK, TASK_FAILURE);
    bool is_abort = failure->thrown == THROWN_REJECTED &&
                    as_thread_pool(view_first_pool(sheet->view)) &&
                    session_event(sheet->session, failure->step)->kind == FACT_GIVEN_UP;
    g_autofree char *message = is_abort ? abort_message(sheet, failure) : NULL;
    return thrown_to_string(failure->thrown, message);
}

char *pool_to_string(const Sheet *sheet, const Event *stats)
{
    const PoolSpec *pool = &sheet->view->header->pools[stats->pool];
    RunState state = run_state_of(stats->ctl);
    if (pool->executor == EXECUTOR_THREAD_POOL)
        return g_strconcat(thread_pool_identity(sheet), event_result_text(stats).text, NULL);
    if (pool->executor == EXECUTOR_VIRTUAL)
        return g_strdup(CONCURRENT "ThreadPerTaskExecutor@378fd1ac");
    const char *level = state == STATE_RUNNING      ? "Running"
                        : state == STATE_SHUTDOWN   ? "Shutting down"
                        : state == STATE_TERMINATED ? "Terminated"
                                                    : "Terminating";
    // The trace lacks the rest of its figures.
    return g_strdup_printf(CONCURRENT "ForkJoinPool@b1bc7ed[%s, parallelism = %d, size = %d, "
                                      "active = %d, …]",
                           level, pool->core, stats->stats.pool_size, stats->stats.active);
}

// Each factory counts its own threads, and each default factory takes the next pool number.
static char *worker_name(const Sheet *sheet, uint32_t worker, StepNumber step)
{
    const TraceHeader *header = sheet->view->header;
    const char *prefix = header->pools[0].name;
    bool daemon = header->pools[0].daemon;
    int defaults = !*prefix && !daemon, pool_number = defaults;
    uint32_t first = 1;
    for (int i = 0; i < history_count(sheet->history->factories, step); i++) {
        const FactoryChange *change = &g_array_index(sheet->history->factories, FactoryChange, i);
        const StatementInfo *set = header_statement(header, change->statement);
        if (!set || !set->prefix)
            continue;
        defaults += !*set->prefix && !set->daemon;
        if (change->first_worker && change->first_worker <= worker) {
            prefix = set->prefix;
            daemon = set->daemon;
            first = change->first_worker;
            pool_number = defaults;
        }
    }
    if (*prefix)
        return g_strdup_printf("%s%u", prefix, worker - first + 1);
    return daemon ? g_strdup_printf("Thread-%u", worker - first)
                  : g_strdup_printf("pool-%d-thread-%u", pool_number, worker - first + 1);
}

char *thread_java_name(const Sheet *sheet, ThreadId thread, StepNumber step)
{
    if (thread_role(thread) != THREAD_WORKER)
        return g_strdup(view_thread_name(sheet->view, thread).text);
    switch (sheet->view->header->pools[0].executor) {
    case EXECUTOR_VIRTUAL:
        return g_strdup("");
    case EXECUTOR_FORK_JOIN:
        return g_strdup_printf("ForkJoinPool-1-worker-%u", thread_number(thread));
    default:
        return worker_name(sheet, thread_number(thread), step);
    }
}
