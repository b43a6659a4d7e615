// Sets up the pools that a scenario asks for, with their thread factories.
#include "engine/interpreter/interpreter.h"

static const Executor *const executors[] = {
    [EXECUTOR_THREAD_POOL] = &thread_pool_executor,
    [EXECUTOR_FORK_JOIN] = &fork_join_executor,
    [EXECUTOR_VIRTUAL] = &virtual_executor,
    [EXECUTOR_THREAD_PER_TASK] = &thread_per_task_executor,
};

static void run_worker_thread(void *worker)
{
    const PoolInstance *pool = current_pool();
    const Duration *startup = &pool->spec->startup;
    if (startup->mean > 0) {
        ENTER(RUN_WORKER);
        pause_for(SITE_WORKER_STARTUP, WAIT_STARTUP,
                  draw_duration(startup, DRAW_STARTUP, 0, rt_self()->id));
    }
    pool->worker_body(worker);
    thread_ends();
}

static Site first_site_of_worker(const PoolSpec *spec)
{
    if (spec->startup.mean)
        return SITE_WORKER_STARTUP;
    if (spec->executor == EXECUTOR_THREAD_PER_TASK)
        return SITE_PER_TASK_RUN;
    return spec->executor == EXECUTOR_THREAD_POOL ? SITE_WORKER_BEGIN : SITE_FJ_SCAN;
}

static Thread *new_worker_thread(void *context, ThreadBody *body, void *worker)
{
    PoolInstance *pool = context;
    if (pool->threads_created >= pool->spec->factory_limit)
        return NULL;
    pool->threads_created++;
    pool->worker_body = body;
    ThreadId id = thread_id(THREAD_WORKER, (uint32_t)++current_interpreter()->workers_created);
    Thread *thread = thread_new(id, first_site_of_worker(pool->spec), run_worker_thread, worker);
    thread->locals = locals_inherit();
    return thread;
}

static Thread *new_daemon_thread(void *context, ThreadBody *body, void *worker)
{
    Thread *thread = new_worker_thread(context, body, worker);
    if (thread)
        thread->daemon = true;
    return thread;
}

static void prepare_tables(Interpreter *interpreter, RunOptions options)
{
    const Scenario *scenario = interpreter->scenario;
    interpreter->named_count = (int)scenario->task_keys->len;
    interpreter->named = rt_alloc(scenario->task_keys->len * sizeof *interpreter->named);
    for (int i = 0; i < interpreter->named_count; i++)
        interpreter->named[i].key = g_array_index(scenario->task_keys, uint32_t, i);
    interpreter->kept_limit = options.kept_tasks;
    interpreter->kept = rt_alloc((size_t)options.kept_tasks * sizeof(Job *));
    if (options.interactive)
        interpreter->recent = rt_alloc(RECENT_PAGES * sizeof *interpreter->recent);

    interpreter->resources =
        rt_alloc((size_t)scenario->resource_count * sizeof *interpreter->resources);
    for (int i = 0; i < scenario->resource_count; i++)
        interpreter->resources[i].permits = scenario->resources[i].permits;
    interpreter->processors.permits = scenario->cpus;
    for (int key = 0; key < scenario->local_count; key++)
        interpreter->inheritable |= (uint32_t)scenario->locals[key].is_inheritable << key;

    for (guint i = 0; i < scenario->scripts->len; i++)
        interpreter->hooks_running += ((const Script *)scenario->scripts->pdata[i])->is_exit_hook;
}

static void open_pool(PoolInstance *pool, const PoolSpec *spec)
{
    *pool = (PoolInstance){
        .spec = spec,
        .executor = pool_is_scheduled(spec) ? &scheduled_executor : executors[spec->executor],
        .factory = {.new_thread = new_worker_thread, .context = pool},
        .daemon_factory = {.new_thread = new_daemon_thread, .context = pool},
    };
    pool->executor->open(pool);
}

Interpreter *interpreter_new(const Scenario *scenario, RunOptions options, Problem *problem)
{
    Interpreter *interpreter = rt_alloc(sizeof *interpreter);
    interpreter->scenario = scenario;
    interpreter->problem = problem;
    runtime_set_context(rt_self()->runtime, interpreter);
    prepare_tables(interpreter, options);
    // A minute of routine runs would multiply the explorer's states, and show nothing new.
    interpreter->grace = options.snapshots ? 0 : MINUTE;
    rt_set_horizon(scenario->horizon);
    interpreter->watches_jvm = scenario_watches_jvm(scenario);
    interpreter->pools = rt_alloc((size_t)scenario->pool_count * sizeof(PoolInstance));
    for (int i = 0; i < scenario->pool_count; i++)
        open_pool(&interpreter->pools[i], &scenario->pools[i]);
    if (!script_start(scenario->scripts->pdata[0]))
        interpreter->ending = ENDING_OUT_OF_THREADS;
    return interpreter;
}
