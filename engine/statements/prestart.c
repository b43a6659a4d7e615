#include "engine/statements/statement.h"

static void prestart(const Invocation *call)
{
    script_log_number(pool_prestart_core_thread(call->interpreter->pool));
}

const Verb prestart_verb = {
    .word = "prestart",
    .java_name = "prestartCoreThread",
    .traits = VERB_NEEDS_THREAD_POOL,
    .run = prestart,
    .result = result_as_truth,
    .java = "pool.prestartCoreThread()",
};

static void prestart_all(const Invocation *call)
{
    script_log_number(pool_prestart_all_core_threads(call->interpreter->pool));
}

const Verb prestart_all_verb = {
    .word = "prestartAll",
    .java_name = "prestartAllCoreThreads",
    .traits = VERB_NEEDS_THREAD_POOL,
    .run = prestart_all,
    .result = result_as_number,
    .java = "pool.prestartAllCoreThreads()",
};
