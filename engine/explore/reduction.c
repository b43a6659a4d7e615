#include "engine/explore/reduction.h"

#include "engine/scenario/verb.h"

typedef struct {
    unsigned traits; // those of all its statements
    bool draws_by_task;
    bool has_deadlines; // of scheduled tasks, or of invokeAll()
    // Each of these holds for at least one pool.
    bool has_low_floor, has_random_startup, has_failing_factory, grows_first;
} Usage;

static Usage usage_of(const Scenario *scenario)
{
    Usage usage = {0};
    for (uint32_t number = 1; number <= scenario->statements->len; number++) {
        const Statement *statement = scenario_statement(scenario, number);
        usage.traits |= verb_of(statement)->traits;
        usage.has_deadlines |= statement->kind == STATEMENT_INVOKE_ALL;
    }
    for (const PoolSpec *pool = scenario->pools; pool < scenario->pools + scenario->pool_count;
         pool++) {
        usage.has_deadlines |= pool_is_scheduled(pool);
        usage.has_low_floor |= pool->core == 0 || pool->core_times_out;
        usage.has_random_startup |= pool->startup.kind != DURATION_FIXED;
        usage.has_failing_factory |= pool->factory_limit != UNBOUNDED;
        usage.grows_first |= pool->grows_first;
    }
    for (int number = 1; number <= (int)scenario->bodies->len; number++) {
        const Body *body = scenario->bodies->pdata[number - 1];
        for (int i = 0; i < body->length; i++)
            usage.draws_by_task |= body->actions[i].duration.kind != DURATION_FIXED;
    }
    return usage;
}

// The flags of the steps that no other thread can notice, in this scenario.
static unsigned unnoticed_steps(const Reduction *reduction, const Scenario *scenario,
                                const Usage *usage)
{
    unsigned flags = STEP_LOCAL;
    if (!(usage->traits & VERB_CHANGES_SETTINGS))
        flags |= STEP_READS_SETTINGS | (usage->has_low_floor ? 0 : STEP_READS_FLOOR);
    if (!(usage->traits & VERB_STOPS_POOL) && !(scenario->guards_off & guard_bit(GUARD_CTL_CAS)))
        flags |= STEP_READS_STOP;
    if (!reduction->counts_threads)
        flags |= STEP_MAKES_THREAD;
    if (!scenario->autotune.most)
        flags |= STEP_SHRINKS_SET;
    if (!reduction->names_tasks)
        flags |= STEP_BY_NUMBER;
    return flags;
}

// The flags of the steps that others can notice, but that gain nothing by waiting for them.
static unsigned prompt_steps(const Usage *usage)
{
    unsigned flags = STEP_HOLDS_WORKER;
    // These can cancel a task, which interrupts it, and can end the run at any step.
    if (usage->traits & VERB_NAMES_TASK || usage->has_deadlines)
        return flags;
    if (!(usage->traits & VERB_STOPS_POOL))
        flags |= STEP_ON_WAKE_UP;
    if (!(usage->traits & VERB_SEES_TERMINATION))
        flags |= STEP_TERMINATES;
    return flags;
}

Reduction reduction_for(const Scenario *scenario, Pruning pruning, bool has_goal)
{
    Usage usage = usage_of(scenario);
    bool reads_tasks = usage.has_deadlines || scenario->has_stages || scenario->local_count;
    bool keeps_names = has_goal || pruning != PRUNE_FULLY;
    Reduction reduction = {
        .names_threads = keeps_names || usage.has_random_startup || scenario->has_stages,
        .names_tasks =
            keeps_names || reads_tasks || usage.traits & VERB_NAMES_TASK || usage.draws_by_task,
        .counts_threads = usage.has_failing_factory || usage.has_random_startup,
        .counts_completed = keeps_names || usage.traits & VERB_READS_COMPLETED,
        .reads_clock = usage.traits & VERB_READS_CLOCK || usage.has_deadlines,
        .reads_tasks = reads_tasks,
        .forgets_nothing = pruning == PRUNE_NOTHING,
        .skips_lock_waits = pruning == PRUNE_FULLY,
    };
    // Where the JVM can stop at any step, or code between steps counts, every step can be seen.
    bool all_is_visible = scenario_watches_jvm(scenario) || scenario->memory.task ||
                          usage.grows_first || scenario->load_count;
    if (pruning == PRUNE_FULLY && !all_is_visible) {
        reduction.local = unnoticed_steps(&reduction, scenario, &usage);
        reduction.joins_previous = reduction.local | STEP_UNLOCKS;
        reduction.joins_next = STEP_LOCKS | STEP_LEADS_ON;
        // A goal may be about any moment, and autotune looks at workers' locks without mainLock.
        if (!has_goal && !scenario->guards_off && !scenario->autotune.most) {
            reduction.joins_previous |= prompt_steps(&usage);
            reduction.joins_if_shut_down = STEP_TURNS_AWAY;
        }
    }
    return reduction;
}

Run *reduction_new_run(const Reduction *reduction, const Scenario *scenario)
{
    return run_new(scenario,
                   (RunOptions){.snapshots = true,
                                .kept_tasks = reduction->reads_tasks ? EXPLORE_TASK_LIMIT : 0});
}
