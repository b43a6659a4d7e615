#include "tui/stage/program/to_string.h"

#include "engine/base/random.h"

#define CONCURRENT "java.util.concurrent."

typedef enum { OBJECT_LAMBDA, OBJECT_ADAPTER, OBJECT_FUTURE, OBJECT_STAGE, OBJECT_POOL } Object;

// An identity hash: made up, but the same for the same object.
static unsigned identity(unsigned number, Object kind)
{
    return (unsigned)hash_mix(kind, number) & G_MAXINT32;
}

char *pool_class(const Sheet *sheet, int pool)
{
    const PoolSpec *pools = sheet->view->header->pools;
    int subclasses = 0;
    for (int i = 0; i <= pool; i++)
        subclasses += pools[i].logs_hooks;
    if (pools[pool].logs_hooks)
        return g_strdup_printf("Main$%d", subclasses);
    return g_strconcat(CONCURRENT, java_pool_class(&pools[pool]), NULL);
}

// The first has the hash that a JVM's first object often gets.
static unsigned pool_identity(int pool)
{
    enum { FIRST_HASH = 0x1b6d3586 };
    return pool ? identity((unsigned)pool, OBJECT_POOL) : FIRST_HASH;
}

static char *thread_pool_to_string(const Sheet *sheet, int pool, const char *figures)
{
    g_autofree char *class = pool_class(sheet, pool);
    return g_strdup_printf("%s@%x%s", class, pool_identity(pool), figures);
}

char *thrown_to_string(Thrown thrown, const char *message)
{
    bool is_concurrent = thrown == THROWN_REJECTED || thrown == THROWN_TIMEOUT ||
                         thrown == THROWN_CANCELLATION || thrown == THROWN_EXECUTION;
    const char *package = is_concurrent              ? CONCURRENT
                          : thrown == THROWN_CHECKED ? "java.io."
                                                     : "java.lang.";
    return g_strconcat(package, thrown_name(thrown), message ? ": " : "", message, NULL);
}

static char *lambda_to_string(Jdk jdk, unsigned body)
{
    enum { FIRST_CLASS = 0x1000, CLASS_SIZE = 0x228, ADDRESS_MASK = 0xffffff };
    unsigned address = (FIRST_CLASS + body * CLASS_SIZE) & ADDRESS_MASK;
    unsigned hash = identity(body, OBJECT_LAMBDA);
    if (jdk == JDK_8)
        return g_strdup_printf("Main$$Lambda$%u/%u@%x", body, identity(address, OBJECT_LAMBDA),
                               hash);
    return g_strdup_printf("Main$$Lambda%s%s/0x00007f8c3c%06x@%x", jdk < JDK_21 ? "$" : "",
                           jdk < JDK_21 ? number_text(body).text : "", address, hash);
}

// Takes the task's text over. JDK 8 does not say what a future holds.
static char *future_to_string(Jdk jdk, const char *class, unsigned number, char *task,
                              bool is_callable)
{
    g_autofree char *inner = task;
    if (jdk == JDK_8)
        return g_strdup_printf(CONCURRENT "%s@%x", class, identity(number, OBJECT_FUTURE));
    g_autofree char *callable =
        is_callable ? g_strdup(inner)
                    : g_strdup_printf(CONCURRENT "Executors$RunnableAdapter@%x[Wrapped task = %s]",
                                      identity(number, OBJECT_ADAPTER), inner);
    return g_strdup_printf(CONCURRENT "%s@%x[Not completed, task = %s]", class,
                           identity(number, OBJECT_FUTURE), callable);
}

// What the pool was given, which is often a wrapper around the lambda.
static char *task_to_string(Sheet *sheet, const Failure *failure)
{
    const TraceHeader *header = sheet->view->header;
    Handed handed = sheet_handed(sheet, &failure->task);
    bool is_scheduled = pool_is_scheduled(&header->pools[failure->task.pool]);
    bool is_callable = handed == HANDED_AS_CALLABLE || handed == HANDED_AS_DELAYED_CALLABLE;
    bool is_invoked = handed == HANDED_TO_INVOKE_ALL || handed == HANDED_TO_TIMED_INVOKE_ALL;
    char *task = failure->task.stage
                     ? g_strdup_printf(CONCURRENT "CompletableFuture$%s@%x",
                                       handed == HANDED_TO_RUN_ASYNC ? "AsyncRun" : "UniRun",
                                       identity(failure->step, OBJECT_STAGE))
                     : lambda_to_string(header->jdk, (unsigned)failure->task.body);
    if (is_invoked || (!is_scheduled && (is_callable || handed == HANDED_AS_RUNNABLE)))
        task = future_to_string(header->jdk, "FutureTask", failure->step, task,
                                is_callable || is_invoked);
    if (is_scheduled)
        task = future_to_string(header->jdk, "ScheduledThreadPoolExecutor$ScheduledFutureTask",
                                ~failure->step, task, is_callable);
    return task;
}

static char *abort_message(Sheet *sheet, const Failure *failure)
{
    const PoolFigures *base = &sheet->history->base[failure->task.pool], *since = &failure->figures;
    Event stats = {.kind = FACT_STATS,
                   .ctl = ctl_of(since->state, 0),
                   .stats = {.pool_size = base->size + since->size,
                             .active = base->active + since->active,
                             .queued = base->queued + since->queued,
                             .completed = base->completed + since->completed}};
    g_autofree char *task = task_to_string(sheet, failure);
    g_autofree char *pool = thread_pool_to_string(
        sheet, failure->task.pool, failure->has_figures ? event_result_text(&stats).text : "[…]");
    return g_strconcat("Task ", task, " rejected from ", pool, NULL);
}

char *failure_to_string(Sheet *sheet, const Failure *failure)
{
    if (!failure)
        return thrown_to_string(THROWN_BY_TASK, java_failure_message(NULL));
    if (failure->thrown == THROWN_BY_TASK || failure->thrown == THROWN_CHECKED)
        return thrown_to_string(failure->thrown,
                                failure->is_from_hook
                                    ? HOOK_FAILURE
                                    : java_failure_message(sheet_throw(sheet, &failure->task)));
    bool is_abort = failure->thrown == THROWN_REJECTED && failure->policy == POLICY_ABORT &&
                    as_thread_pool(&sheet->view->pools[failure->task.pool]);
    g_autofree char *message = is_abort ? abort_message(sheet, failure) : NULL;
    return thrown_to_string(failure->thrown, message);
}

char *pool_to_string(const Sheet *sheet, const Event *stats)
{
    const PoolSpec *pool = &sheet->view->header->pools[stats->pool];
    RunState state = run_state_of(stats->ctl);
    if (pool->executor == EXECUTOR_THREAD_POOL)
        return thread_pool_to_string(sheet, stats->pool, event_result_text(stats).text);
    if (pool->executor != EXECUTOR_FORK_JOIN)
        return g_strdup_printf(CONCURRENT "%sThreadPerTaskExecutor@%x",
                               pool->is_common ? "CompletableFuture$" : "",
                               pool_identity(stats->pool));
    const char *level = state == STATE_RUNNING      ? "Running"
                        : state == STATE_SHUTDOWN   ? "Shutting down"
                        : state == STATE_TERMINATED ? "Terminated"
                                                    : "Terminating";
    // The trace lacks the rest of its figures.
    return g_strdup_printf(
        CONCURRENT "ForkJoinPool@%x[%s, parallelism = %d, size = %d, active = %d, …]",
        pool_identity(stats->pool), level, pool->core, stats->stats.pool_size, stats->stats.active);
}
