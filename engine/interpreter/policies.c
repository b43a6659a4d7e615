// The rejection policies that a scenario can name. A new one takes three places:
//
// 1. Its row in engine/trace/pool_spec.c.
// 2. Its handler, here. Those in engine/pool/policy.c are the models, and it can end by handing the
//    task to one of them, from policy_standard().
// 3. Its class in lessons/content/java/Scenario.java.in, under `//if` and its word. Like
//    RetryPolicy, the class tells the report of each task that it gives up, with meet().
#include "engine/interpreter/interpreter.h"
#include "engine/pool/putters.h"

#include <pthread.h>

// A grow-first queue may have declined only for another caller to take the last worker's place.
static bool offer_again(const Policy *policy, Pool *pool, Task *task)
{
    STEP(REJECT_STATE); // grow-first
    if (!is_running(pool->ctl)) {
        REPORT(RESULT_YES, FACT_ASKED, .ctl = pool->ctl,
               .gate = {.which = GATE_SECOND_OFFER, .verdict = RESULT_CLOSED});
        return false;
    }
    note_shutdown(pool, policy);
    STEP(REJECT_FORCE);
    return queue_offer_again(&pool->queue, task);
}

// It asks nothing about the pool's state, so a task can land in a queue that nobody will empty.
static Thrown block(Pool *pool, Task *task)
{
    Queue *queue = &pool->queue;
    bool is_full = queue_size(queue) >= queue->config.capacity;
    if (is_full)
        refuse_nested_wait();
    // From JDK 17, put() tells a ForkJoinPool that its worker waits.
    bool is_managed = is_full && !rt_anyone_waits(&queue->takers) &&
                      current_interpreter()->scenario->jdk >= JDK_17;
    if (is_managed)
        forkjoin_begin_blocking();
    STEP(REJECT_PUT);
    Thrown thrown = queue_put(queue, task);
    if (is_managed)
        forkjoin_end_blocking();
    return thrown ? policy_standard(POLICY_ABORT)->handle(NULL, pool, task) : THROWN_NOTHING;
}

static Thrown handle(const Policy *policy, Pool *pool, Task *task)
{
    if (current_pool()->spec->grows_first && offer_again(policy, pool, task))
        return THROWN_NOTHING;
    if ((int)policy->kind == POLICY_RETRY)
        return retry_store(current_pool(), task);
    if ((int)policy->kind == POLICY_BLOCK)
        return block(pool, task);
    return policy_standard(policy->kind)->handle(policy, pool, task);
}

static Policy policies[POLICY_TYPE_COUNT];

static void list_policies(void)
{
    for (int kind = 0; kind < POLICY_TYPE_COUNT; kind++)
        policies[kind] = (Policy){.handle = handle, .kind = (PolicyKind)kind};
}

const Policy *policy_for(PoolInstance *pool, const PolicySpec *spec)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_policies);
    if ((int)spec->kind == POLICY_RETRY)
        pool->retry.every = &spec->period;
    return &policies[spec->kind];
}
