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
        const Body *body = scenario_body(scenario, number);
        for (int i = 0; i < body->length; i++)
            usage.draws_by_task |= body->actions[i].duration.kind != DURATION_FIXED;
    }
    return usage;
}

static void join_steps(Reduction *reduction, const Scenario *scenario, const Usage *usage)
{
    bool *joins = reduction->joins_previous;
    for (int site = 0; site < SITE_COUNT; site++) {
        joins[site] = site_is((Site)site, SITE_LOCAL) || site_is((Site)site, SITE_UNLOCKS);
        reduction->joins_next[site] = site_is((Site)site, SITE_LOCKS);
    }
    // An interrupt just before a task starts, or just after it ends, is seen at its other end.
    joins[SITE_TASK_START] = reduction->joins_next[SITE_TASK_END] = true;

    const PoolSpec *pool = &scenario->pool;
    bool is_tuned = scenario->autotune.most > 0;
    bool has_fixed_settings = !(usage->traits & VERB_CHANGES_SETTINGS);
    joins[SITE_GET_SPARE] = joins[SITE_REJECT_POLICY] = joins[SITE_SET_CHECK] = has_fixed_settings;
    joins[SITE_EXIT_FLOOR] = has_fixed_settings && pool->core > 0 && !pool->core_times_out;

    bool never_stops =
        !(usage->traits & VERB_STOPS_POOL) && !(scenario->guards_off & guard_bit(GUARD_CTL_CAS));
    joins[SITE_WORKER_STATE] = joins[SITE_WORKER_RECHECK] = never_stops;
    joins[SITE_ADD_NEW] = !reduction->counts_threads;
    joins[SITE_EXIT_REMOVE] = !is_tuned;

    // A task's number, and a cancel's race with its other fates, depend on the order of these.
    static const Site by_number[] = {SITE_SCRIPT_TASK,    SITE_SCRIPT_CALL,  SITE_REJECT_ABORT,
                                     SITE_REJECT_DISCARD, SITE_REJECT_ERROR, SITE_STOP_RETURN};
    for (size_t i = 0; i < G_N_ELEMENTS(by_number); i++)
        joins[by_number[i]] = !reduction->names_tasks;
}

Reduction reduction_for(const Scenario *scenario, Pruning pruning, bool has_goal)
{
    Usage usage = usage_of(scenario);
    const PoolSpec *pool = &scenario->pool;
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
    bool all_is_visible = scenario->watches_jvm || scenario->memory.task || pool->grows_first ||
                          reduction.reads_clock;
    if (pruning == PRUNE_FULLY && !all_is_visible)
        join_steps(&reduction, scenario, &usage);
    return reduction;
}
