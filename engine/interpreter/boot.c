// Sets up the executor that a scenario asks for, with its thread factory.
#include "engine/interpreter/interpreter.h"

static const Executor *const executors[] = {
    [EXECUTOR_THREAD_POOL] = &thread_pool_executor,
    [EXECUTOR_FORK_JOIN] = &fork_join_executor,
    [EXECUTOR_VIRTUAL] = &virtual_executor,
};

static void run_worker_thread(void *worker)
{
    const Interpreter *interpreter = current_interpreter();
    const Duration *startup = &interpreter->scenario->pool.startup;
    if (startup->mean > 0) {
        ENTER(METHOD_RUN_WORKER);
        pause_for(SITE_WORKER_STARTUP, WAIT_STARTUP,
                  draw_duration(startup, DRAW_STARTUP, 0, rt_self()->id));
    }
    interpreter->worker_body(worker);
    thread_ends();
}

static Site first_site_of_worker(const PoolSpec *spec)
{
    if (spec->executor != EXECUTOR_THREAD_POOL)
        return SITE_FJ_SCAN;
    return spec->startup.mean ? SITE_WORKER_STARTUP : SITE_WORKER_BEGIN;
}

static Thread *new_worker_thread(void *context, ThreadBody *body, void *worker)
{
    Interpreter *interpreter = context;
    const PoolSpec *spec = &interpreter->scenario->pool;
    if (interpreter->threads_created >= spec->factory_limit)
        return NULL;
    if (!interpreter->worker_body)
        interpreter->worker_body = body;
    return thread_new(thread_id(THREAD_WORKER, (uint32_t)++interpreter->threads_created),
                      first_site_of_worker(spec), run_worker_thread, worker);
}

static Thread *new_daemon_thread(void *context, ThreadBody *body, void *worker)
{
    Thread *thread = new_worker_thread(context, body, worker);
    if (thread)
        thread->daemon = true;
    return thread;
}

static void prepare_tables(Interpreter *interpreter, bool interactive)
{
    const Scenario *scenario = interpreter->scenario;
    interpreter->named_count = (int)scenario->named_tasks->len;
    interpreter->named = rt_alloc(scenario->named_tasks->len * sizeof *interpreter->named);
    for (int i = 0; i < interpreter->named_count; i++)
        interpreter->named[i].id = g_array_index(scenario->named_tasks, TaskId, i);
    if (interactive)
        interpreter->recent = rt_alloc(RECENT_PAGES * sizeof *interpreter->recent);

    interpreter->resources =
        rt_alloc((size_t)scenario->resource_count * sizeof *interpreter->resources);
    for (int i = 0; i < scenario->resource_count; i++)
        interpreter->resources[i].permits = scenario->resources[i].permits;
    interpreter->processors.permits = scenario->cpus;

    for (guint i = 0; i < scenario->scripts->len; i++)
        interpreter->hooks_running += ((const Script *)scenario->scripts->pdata[i])->is_exit_hook;
}

Interpreter *interpreter_new(const Scenario *scenario, bool interactive, Problem *problem)
{
    Interpreter *interpreter = rt_alloc(sizeof *interpreter);
    interpreter->scenario = scenario;
    interpreter->problem = problem;
    runtime_set_context(rt_self()->runtime, interpreter);
    prepare_tables(interpreter, interactive);
    interpreter->factory = (ThreadFactory){.new_thread = new_worker_thread, .context = interpreter};
    interpreter->daemon_factory =
        (ThreadFactory){.new_thread = new_daemon_thread, .context = interpreter};
    interpreter->executor = executors[scenario->pool.executor];
    interpreter->executor->open(interpreter);
    if (!script_start(scenario->scripts->pdata[0]))
        interpreter->ending = ENDING_OUT_OF_THREADS;
    return interpreter;
}
