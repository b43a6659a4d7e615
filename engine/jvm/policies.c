// The rejection policies that a scenario can name. A new one is a row here, with its handler, and
// for export its class in lessons/java/Scenario.java.in, under `//if` and its word.
#include "engine/jvm/jvm.h"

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

// Tomcat's rule: the queue pretends to be full while no worker looks free and more may be added.
bool grow_first_declines(void *context)
{
    const Jvm *jvm = context;
    int size = jvm->pool->workers.length;
    return size < jvm->pool->max_size && jvm->unfinished > size;
}

static Thrown handle(const Policy *policy, Pool *pool, Task *task)
{
    // A grow-first queue may have declined only for another caller to take the last worker's place.
    if (jvm_current()->scenario->pool.grows_first && !policy_finds_shutdown(policy, pool) &&
        queue_offer(&pool->queue, task, SITE_REJECT_FORCE))
        return THROWN_NOTHING;
    const Policy *standard = policy_standard(policy->kind);
    return (standard ? standard->handle : policy_types[policy->kind].handle)(policy, pool, task);
}

static void *list_policies(void *unused)
{
    (void)unused;
    static Policy policies[G_N_ELEMENTS(policy_types)];
    for (int kind = 0; kind < policy_type_count; kind++)
        policies[kind] = (Policy){.handle = handle, .kind = (PolicyKind)kind};
    return policies;
}

const Policy *policy_for(const PolicySpec *spec)
{
    static GOnce once = G_ONCE_INIT;
    const Policy *policies = g_once(&once, list_policies, NULL);
    if (policy_types[spec->kind].install)
        policy_types[spec->kind].install(spec);
    return &policies[spec->kind];
}
