// Sets up the executor that a scenario asks for, with its thread factory.
#include "engine/jvm/jvm.h"

static const Executor *const executors[] = {
    [EXECUTOR_THREAD_POOL] = &thread_pool_executor,
    [EXECUTOR_FORK_JOIN] = &fork_join_executor,
    [EXECUTOR_VIRTUAL] = &virtual_executor,
};

static void run_worker_thread(void *worker)
{
    const Jvm *jvm = jvm_current();
    const Duration *startup = &jvm->scenario->pool.startup;
    if (startup->mean > 0) {
        ENTER(METHOD_RUN_WORKER);
        jvm_pause(SITE_WORKER_STARTUP, WAIT_STARTUP,
                  jvm_draw(startup, DRAW_STARTUP, 0, rt_self()->id));
    }
    jvm->worker_body(worker);
    jvm_thread_ends();
}

static Site first_site_of_worker(const PoolSpec *spec)
{
    if (spec->executor != EXECUTOR_THREAD_POOL)
        return SITE_FJ_SCAN;
    return spec->startup.mean ? SITE_WORKER_STARTUP : SITE_WORKER_BEGIN;
}

static Thread *new_worker_thread(void *context, ThreadBody *body, void *worker)
{
    Jvm *jvm = context;
    const PoolSpec *spec = &jvm->scenario->pool;
    if (jvm->threads_created >= spec->factory_limit)
        return NULL;
    if (!jvm->worker_body)
        jvm->worker_body = body;
    return jvm_thread_new(thread_id(THREAD_WORKER, (uint32_t)++jvm->threads_created),
                          first_site_of_worker(spec), run_worker_thread, worker);
}

static Thread *new_daemon_thread(void *context, ThreadBody *body, void *worker)
{
    Thread *thread = new_worker_thread(context, body, worker);
    if (thread)
        thread->daemon = true;
    return thread;
}

static void prepare_tables(Jvm *jvm, bool interactive)
{
    const Scenario *scenario = jvm->scenario;
    jvm->named_count = (int)scenario->named_tasks->len;
    jvm->named = rt_alloc(scenario->named_tasks->len * sizeof *jvm->named);
    for (int i = 0; i < jvm->named_count; i++)
        jvm->named[i].id = g_array_index(scenario->named_tasks, TaskId, i);
    if (interactive)
        jvm->recent = rt_alloc(RECENT_PAGES * sizeof *jvm->recent);

    jvm->resources = rt_alloc((size_t)scenario->resource_count * sizeof *jvm->resources);
    for (int i = 0; i < scenario->resource_count; i++)
        jvm->resources[i].permits = scenario->resources[i].permits;
    jvm->processors.permits = scenario->cpus;

    for (guint i = 0; i < scenario->scripts->len; i++)
        jvm->hooks_running += ((const Script *)scenario->scripts->pdata[i])->is_exit_hook;
}

Jvm *jvm_boot(const Scenario *scenario, bool interactive, Problem *problem)
{
    Jvm *jvm = rt_alloc(sizeof *jvm);
    jvm->scenario = scenario;
    jvm->problem = problem;
    runtime_set_context(rt_self()->runtime, jvm);
    prepare_tables(jvm, interactive);
    jvm->factory = (ThreadFactory){.new_thread = new_worker_thread, .context = jvm};
    jvm->daemon_factory = (ThreadFactory){.new_thread = new_daemon_thread, .context = jvm};
    jvm->executor = executors[scenario->pool.executor];
    jvm->executor->open(jvm);
    if (!script_start(scenario->scripts->pdata[0]))
        jvm->ending = ENDING_OUT_OF_THREADS;
    return jvm;
}
