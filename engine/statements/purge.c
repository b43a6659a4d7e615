#include "engine/statements/statement.h"

static void run(const Invocation *call)
{
    pool_purge(call->interpreter->pool);
}

const Verb purge_verb = {
    .word = "purge",
    .traits = VERB_NEEDS_THREAD_POOL,
    .run = run,
    .java = "pool.purge()",
};
