#include "engine/explore/reduction.h"

#include "engine/scenario/verb.h"

typedef struct {
    unsigned traits; // those of all its statements
    bool draws_by_task;
} Usage;

static Usage usage_of(const Scenario *scenario)
{
    Usage usage = {0};
    for (uint32_t number = 1; number <= scenario->statements->len; number++)
        usage.traits |= verb_of(scenario_statement(scenario, number))->traits;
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
    const PoolSpec *pool = &scenario->pools[0];
    unsigned flags = STEP_LOCAL | STEP_UNLOCKS;
    if (!(usage->traits & VERB_CHANGES_SETTINGS))
        flags |=
            STEP_READS_SETTINGS | (pool->core > 0 && !pool->core_times_out ? STEP_READS_FLOOR : 0);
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

Reduction reduction_for(const Scenario *scenario, Pruning pruning, bool has_goal)
{
    Usage usage = usage_of(scenario);
    const PoolSpec *pool = &scenario->pools[0];
    bool has_random_startup = pool->startup.kind != DURATION_FIXED;
    bool keeps_names = has_goal || pruning != PRUNE_FULLY;
    Reduction reduction = {
        .names_threads = keeps_names || has_random_startup,
        .names_tasks = keeps_names || usage.traits & VERB_NAMES_TASK || usage.draws_by_task,
        .counts_threads = pool->factory_limit != UNBOUNDED || has_random_startup,
        .counts_completed = keeps_names || usage.traits & VERB_READS_COMPLETED,
        .reads_clock = usage.traits & VERB_READS_CLOCK,
        .forgets_nothing = pruning == PRUNE_NOTHING,
        .skips_lock_waits = pruning == PRUNE_FULLY,
    };
    // Where the JVM can stop at any step, or code between steps counts, every step can be seen.
    bool all_is_visible = scenario_watches_jvm(scenario) || scenario->memory.task ||
                          pool->grows_first || reduction.reads_clock;
    if (pruning == PRUNE_FULLY && !all_is_visible) {
        reduction.joins_previous = unnoticed_steps(&reduction, scenario, &usage);
        reduction.joins_next = STEP_LOCKS | STEP_LEADS_ON;
    }
    return reduction;
}
