#include "engine/interpreter/interpreter.h"

struct Run {
    Runtime *runtime;
    Interpreter *interpreter;
    bool live;
    Random random;
    Problem problem;
};

// A learner may yet type any body, and a worker that joins may help with tasks of any depth.
// So may stages run inside one another.
static int most_nesting(const Scenario *scenario, RunOptions options)
{
    bool helps = scenario->has_stages;
    for (int i = 0; i < scenario->pool_count; i++)
        helps |= scenario->pools[i].executor == EXECUTOR_FORK_JOIN && scenario->nesting > 0;
    return options.interactive || helps ? NESTING_LIMIT : scenario->nesting;
}

Run *run_new(const Scenario *scenario, RunOptions options)
{
    Run *run = g_new0(Run, 1);
    run->live = options.live;
    run->random = random_seeded(scenario->seed);
    run->runtime = runtime_new((RuntimeOptions){.live = options.live,
                                                .speed = options.speed,
                                                .snapshots = options.snapshots,
                                                .thread_limit = scenario->memory.threads,
                                                .nesting = most_nesting(scenario, options)});
    runtime_visit(run->runtime);
    run->interpreter = interpreter_new(scenario, options, &run->problem);
    runtime_leave(run->runtime);
    return run;
}

void run_free(Run *run)
{
    runtime_free(run->runtime);
    g_free(run);
}

static bool act(Run *run, Move move, Event *event)
{
    runtime_visit(run->runtime);
    Thread *thread = script_thread_for_action(move.statement);
    bool started = runtime_inject(run->runtime, thread, move.at, event);
    if (started)
        run->interpreter->actions++;
    else
        rt_thread_free(thread);
    runtime_leave(run->runtime);
    return started;
}

static Move random_move(Random random, const Runtime *runtime)
{
    uint32_t ready = 0;
    for (const Thread *thread = NULL; (thread = runtime_next_ready(runtime, thread));)
        ready++;
    uint32_t pick = random_below(&random, ready + (runtime_timer_thread(runtime) != NULL));
    if (pick == ready)
        return (Move){.kind = MOVE_TIMER};
    const Thread *thread = runtime_next_ready(runtime, NULL);
    while (pick-- > 0)
        thread = runtime_next_ready(runtime, thread);
    Move move = {.kind = MOVE_THREAD, .thread = thread->id};
    if (site_is(thread->site, STEP_PLACES))
        move.place = (int)random_below(&random, thread_number(thread->id) + ready + 1);
    return move;
}

static inline bool make_move(Run *run, const Move *move, Event *event)
{
    if (move->kind == MOVE_ACT)
        return act(run, *move, event);
    if (move->kind == MOVE_TIMER)
        return runtime_fire_timer(run->runtime, event);
    if (move->kind == MOVE_DEFAULT)
        return runtime_step(run->runtime, NULL, move->place, event);
    Thread *thread = runtime_ready_thread(run->runtime, move->thread);
    return thread && runtime_step(run->runtime, thread, move->place, event);
}

bool run_move(Run *run, const Move *move, Event *event)
{
    if (move->kind != MOVE_RANDOM)
        return make_move(run, move, event);
    Move drawn = random_move(run->random, run->runtime);
    if (drawn.kind == MOVE_TIMER && !runtime_timer_thread(run->runtime))
        return false;
    run->random.state += 2; // past the draws that random_move() may have made
    return make_move(run, &drawn, event);
}

void run_to_end(Run *run, Observer observer)
{
    runtime_run(run->runtime, observer);
}

RunCheckpoint run_save(const Run *run, const RunCheckpoint *previous)
{
    return (RunCheckpoint){.runtime =
                               checkpoint_take(run->runtime, previous ? previous->runtime : NULL),
                           .random = run->random,
                           .problem = run->problem};
}

void run_restore(Run *run, const RunCheckpoint *checkpoint)
{
    checkpoint_restore(checkpoint->runtime, run->runtime);
    run->random = checkpoint->random;
    run->problem = checkpoint->problem;
}

Runtime *run_runtime(const Run *run)
{
    return run->runtime;
}

bool run_check_action(Run *run, const Statement *statement, Problem *problem)
{
    if (runtime_is_halted(run->runtime))
        return PROBLEM(problem, statement->place, N_("the JVM has stopped; go back a step first"));
    if (!statement_names_task(statement))
        return true;

    runtime_visit(run->runtime);
    Job *job = job_find(statement);
    bool may_name = script_may_name(statement, job, problem);
    job_release(job);
    runtime_leave(run->runtime);
    return may_name;
}

bool run_is_live(const Run *run)
{
    return run->live;
}

const Problem *run_problem(const Run *run)
{
    return run->interpreter->ending == ENDING_PROBLEM ? &run->problem : NULL;
}

static PoolStats run_pool_stats(const Run *run, PoolId id)
{
    const PoolInstance *pool = &run->interpreter->pools[id];
    return pool->executor->peek(pool);
}

RunSummary run_summary(const Run *run)
{
    const Interpreter *interpreter = run->interpreter;
    // The runtime halts by itself only at the horizon.
    Ending ending = interpreter->ending;
    if (!ending && runtime_is_halted(run->runtime))
        ending = ENDING_HORIZON;
    runtime_visit(run->runtime);
    bool jvm_exits = (ending && ending != ENDING_HORIZON) || rt_count_non_daemons() == 0;
    runtime_leave(run->runtime);

    RunSummary summary = {
        .pool = run_pool_stats(run, 0),
        .time = runtime_now(run->runtime),
        .script_finished = interpreter->scripts_running == 0,
        .jvm_exits = jvm_exits,
        .threads_created = interpreter->pools->threads_created,
        .tasks_created = interpreter->tasks_created,
        .ending = ending,
        .problem = run_problem(run),
    };
    for (int i = 0; i < interpreter->scenario->pool_count; i++)
        summary.pools[i] = run_pool_stats(run, (PoolId)i);
    return summary;
}
