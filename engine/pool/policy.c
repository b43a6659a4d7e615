// Rejection, and the JDK's four policies. None of them cancels a dropped task's future.
#include "engine/pool/executor.h"

// Java recurses until its stack runs out; this many fruitless rounds stand for that.
enum { ROUNDS_TO_OVERFLOW = 16 };

Thrown reject_task(Pool *pool, Task *task)
{
    ENTER_FOR(REJECT, task);
    STEP(REJECT_POLICY, note_policy(pool));
    const Policy *policy = pool->policy;
    return policy->handle(policy, pool, task);
}

static Thrown abort_task(const Policy *policy, Pool *pool, Task *task)
{
    (void)policy;
    (void)pool;
    STEP(REJECT_ABORT);
    give_up_task(task, FATE_REJECTED, THROWN_REJECTED);
    return THROWN_REJECTED;
}

static Thrown discard(const Policy *policy, Pool *pool, Task *task)
{
    (void)policy;
    (void)pool;
    STEP(REJECT_DISCARD);
    give_up_task(task, FATE_DISCARDED, THROWN_NOTHING);
    return THROWN_NOTHING;
}

static Thrown caller_runs(const Policy *policy, Pool *pool, Task *task)
{
    STEP(REJECT_STATE, note_shutdown(pool, policy)); // caller-runs
    return is_running(pool->ctl) ? task_run(task) : discard(policy, pool, task);
}

static Thrown discard_oldest(const Policy *policy, Pool *pool, Task *task)
{
    ENTER_PART();
    // A queue that holds nothing has no oldest task, so the rounds can achieve nothing.
    bool futile = pool->queue.config.kind == QUEUE_SYNC;
    for (int rounds = 0; rounds < ROUNDS_TO_OVERFLOW; rounds += futile) {
        REMEMBER_ONLY(rounds);
        STEP(REJECT_STATE, note_shutdown(pool, policy)); // discard-oldest
        if (!is_running(pool->ctl))
            return discard(policy, pool, task);
        STEP(REJECT_OLDEST);
        queue_drop_head(&pool->queue, task);
        REMEMBER_ONLY(rounds);
        Thrown thrown = pool_try_execute(pool, task);
        if (thrown != THROWN_REJECTED)
            return thrown;
    }
    STEP(REJECT_ERROR);
    give_up_task(task, FATE_REJECTED, THROWN_STACK_OVERFLOW);
    return THROWN_STACK_OVERFLOW;
}

const Policy *policy_standard(PolicyKind kind)
{
    static const Policy policies[] = {
        [POLICY_ABORT] = {.handle = abort_task, .kind = POLICY_ABORT},
        [POLICY_CALLER_RUNS] = {.handle = caller_runs, .kind = POLICY_CALLER_RUNS},
        [POLICY_DISCARD] = {.handle = discard, .kind = POLICY_DISCARD},
        [POLICY_DISCARD_OLDEST] = {.handle = discard_oldest, .kind = POLICY_DISCARD_OLDEST},
    };
    return kind < POLICY_CUSTOM ? &policies[kind] : NULL;
}
