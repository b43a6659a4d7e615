// What a kind of pool or a version of the JDK cannot do, and what follows from the version
// and from the number of processors.
#include "engine/scenario/parser.h"

bool refuse_for_executor(Problem *problem, Place place, const char *word, const PoolSpec *pool)
{
    return PROBLEM(problem, place,
                   N_("\"%s\" belongs to ThreadPoolExecutor, and has no meaning for pool %s"), word,
                   pool->executor == EXECUTOR_VIRTUAL ? "virtual"
                   : pool_is_bare_threads(pool)       ? "thread-per-task"
                                                      : "forkjoin");
}

static bool check_version(Jdk jdk, const char *what, Place place, Problem *problem)
{
    return jdk >= JDK_21 ||
           PROBLEM(problem, place, N_("\"%s\" needs JDK 21 or later, and this is JDK %s"), what,
                   number_text(jdk).text);
}

static bool check_call_version(const Statement *statement, Jdk jdk, Problem *problem)
{
    return statement->kind != STATEMENT_CLOSE ||
           check_version(jdk, verb_of(statement)->word, statement->place, problem);
}

static bool refuse_for_bare_threads(Problem *problem, Place place, const char *word)
{
    return PROBLEM(
        problem, place,
        N_("thread-per-task has no executor to take \"%s\"; it has only execute, burst and load"),
        word);
}

// `own` is the pool that runs the body, or OWN_POOL if only a run shows that.
static bool check_actions(const Scenario *scenario, const Body *body, int own, Place place,
                          Problem *problem)
{
    for (int i = 0; body && i < body->length; i++) {
        const Action *action = &body->actions[i];
        int pool = action->pool == OWN_POOL ? own : action->pool;
        bool needs_executor = action->kind == ACTION_JOIN || action->kind == ACTION_FORK ||
                              action->kind == ACTION_SHUTDOWN;
        if (needs_executor && pool != OWN_POOL && pool_is_bare_threads(&scenario->pools[pool]))
            return refuse_for_bare_threads(problem, place,
                                           keyword_name(action_words, (int)action->kind));
        if (!check_actions(scenario, action->child, pool, place, problem))
            return false;
    }
    return true;
}

bool check_body(const Scenario *scenario, const Statement *statement, Problem *problem)
{
    return check_actions(scenario, statement->body,
                         statement_has(statement, VERB_NO_POOL) ? OWN_POOL : statement->pool,
                         statement->place, problem);
}

static bool calls_executor(const Statement *statement)
{
    if (statement_has(statement, VERB_NEEDS_THREAD_POOL))
        return true;
    return verb_of(statement)->place == VERB_IN_SCRIPT && !statement_has(statement, VERB_NO_POOL) &&
           statement->kind != STATEMENT_EXECUTE && statement->kind != STATEMENT_BURST;
}

bool check_executor(const Scenario *scenario, const Statement *statement, Problem *problem)
{
    const PoolSpec *pool = &scenario->pools[statement->pool];
    const char *word = verb_of(statement)->word;
    // Among several pools, only the run shows which one a task is in. Guards are for them all.
    bool is_open = scenario->pool_count > 1 &&
                   (statement_has(statement, VERB_NO_POOL) || statement->kind == STATEMENT_GUARD);
    if (pool_is_bare_threads(pool) && !is_open && calls_executor(statement))
        return refuse_for_bare_threads(problem, statement->place, word);
    if (statement_has(statement, VERB_NEEDS_THREAD_POOL) && !is_open &&
        pool->executor != EXECUTOR_THREAD_POOL)
        return refuse_for_executor(problem, statement->place, word, pool);
    if (statement_has(statement, VERB_NEEDS_SCHEDULED_POOL) && !pool_is_scheduled(pool))
        return PROBLEM(problem, statement->place,
                       N_("\"%s\" needs a scheduled pool, such as: pool scheduled(1)"), word);
    if (statement->kind == STATEMENT_AWAIT && pool->is_common)
        return PROBLEM(problem, statement->place,
                       N_("the common pool never terminates; wait for its tasks with get"));
    if (statement->kind == STATEMENT_AUTOTUNE && statement->pool > 0)
        return PROBLEM(problem, statement->place,
                       N_("autotune works on the first pool; declare this one first"));
    return check_call_version(statement, scenario->jdk, problem) &&
           check_body(scenario, statement, problem);
}

static PoolSpec as_built_by(Jdk jdk, PoolSpec pool)
{
    if (pool.has_jdk_keep_alive)
        pool.keep_alive = jdk == JDK_8 ? duration_fixed(0) : pool_spec_scheduled(0).keep_alive;
    if (pool.is_common)
        pool.executor =
            pool.core > 1 || jdk >= JDK_25 ? EXECUTOR_FORK_JOIN : EXECUTOR_THREAD_PER_TASK;
    return pool;
}

void scenario_set_cpus(Scenario *scenario, int cpus)
{
    scenario->cpus = cpus;
    for (int i = 0; i < scenario->pool_count; i++) {
        if (!scenario->source.is_sized_by_cpus[i])
            continue;
        PoolSpec pool = scenario->pools[i];
        int size = (cpus ? cpus : DEFAULT_PROCESSORS) - pool.is_common;
        pool.core = pool.max = CLAMP(size, 1, PARALLELISM_LIMIT);
        scenario->pools[i] = as_built_by(scenario->jdk, pool);
    }
}

bool scenario_set_jdk(Scenario *scenario, Jdk jdk, Problem *problem)
{
    for (int i = 0; i < scenario->pool_count; i++) {
        PoolSpec pool = as_built_by(jdk, scenario->pools[i]);
        Place place = {scenario->source.pool_lines[i], 1};
        if (!check_time_out(&pool, place, problem) ||
            (pool.executor == EXECUTOR_VIRTUAL &&
             !check_version(jdk, "pool virtual", place, problem)))
            return false;
    }
    for (guint i = 0; i < scenario->statements->len; i++)
        if (!check_call_version(scenario->statements->pdata[i], jdk, problem))
            return false;
    scenario->jdk = jdk;
    for (int i = 0; i < scenario->pool_count; i++)
        scenario->pools[i] = as_built_by(jdk, scenario->pools[i]);
    return true;
}

void scenario_prefer_jdk(Scenario *scenario, Jdk jdk)
{
    for (int i = 0; i < JDK_VERSION_COUNT && !scenario->source.jdk; i++)
        if (jdk_versions[i] >= jdk && scenario_set_jdk(scenario, jdk_versions[i], &(Problem){0}))
            return;
}
