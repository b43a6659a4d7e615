// The rejection policies that a scenario can name. A new one takes two places:
//
// 1. A row here, with its handler. The handlers in engine/pool/policy.c are the models, and it can
//    end by handing the task to one of them, from policy_standard().
// 2. Its class in lessons/content/java/Scenario.java.in, under `//if` and its word. Like
// RetryPolicy, the
//    class tells the report of each task that it gives up, with meet().
#include "engine/interpreter/interpreter.h"

#include <pthread.h>

const PolicyType policy_types[] = {
    [POLICY_ABORT] = {.word = "abort",
                      .java_class = "AbortPolicy",
                      .meaning = N_("when full: throw")},
    [POLICY_CALLER_RUNS] = {.word = "caller-runs",
                            .java_class = "CallerRunsPolicy",
                            .meaning = N_("the caller runs it")},
    [POLICY_DISCARD] = {.word = "discard",
                        .java_class = "DiscardPolicy",
                        .meaning = N_("drops the new task")},
    [POLICY_DISCARD_OLDEST] = {.word = "discard-oldest",
                               .java_class = "DiscardOldestPolicy",
                               .meaning = N_("drops the queue's head")},
    {.word = "retry",
     .java_class = "RetryPolicy",
     .meaning = N_("ours: store and retry"),
     .takes_period = true,
     .install = retry_install,
     .handle = retry_store},
};

const int policy_type_count = G_N_ELEMENTS(policy_types);

static Thrown handle(const Policy *policy, Pool *pool, Task *task)
{
    // A grow-first queue may have declined only for another caller to take the last worker's place.
    if (current_interpreter()->scenario->pool.grows_first && !policy_finds_shutdown(policy, pool) &&
        queue_offer(&pool->queue, task, SITE_REJECT_FORCE))
        return THROWN_NOTHING;
    const Policy *standard = policy_standard(policy->kind);
    return (standard ? standard->handle : policy_types[policy->kind].handle)(policy, pool, task);
}

static Policy policies[G_N_ELEMENTS(policy_types)];

static void list_policies(void)
{
    for (int kind = 0; kind < policy_type_count; kind++)
        policies[kind] = (Policy){.handle = handle, .kind = (PolicyKind)kind};
}

const Policy *policy_for(const PolicySpec *spec)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_policies);
    if (policy_types[spec->kind].install)
        policy_types[spec->kind].install(spec);
    return &policies[spec->kind];
}
