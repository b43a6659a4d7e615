#include "engine/sweep/parallel.h"

#include "engine/pool/pool.h"

#include <glib.h>

#define PROGRESS_PERIOD (200 * MILLISECOND)

typedef struct {
    Task task;
    const Loop *loop;
    int index;
    atomic_int *done;
} Round;

static Thrown run_round(Task *task)
{
    Round *round = CONTAINER_OF(task, Round, task);
    round->loop->run(round->loop->context, round->index);
    atomic_fetch_add(round->done, 1);
    return THROWN_NOTHING;
}

void parallel_for(const Loop *loop)
{
    int threads = (int)g_get_num_processors();
    Pool *pool = pool_new(&(PoolConfig){.core_size = threads, .max_size = threads});
    g_autofree Round *rounds = g_new(Round, (size_t)loop->count);
    atomic_int done = 0;
    for (int i = 0; i < loop->count; i++) {
        rounds[i] = (Round){.task = {.run = run_round}, .loop = loop, .index = i, .done = &done};
        if (pool_execute(pool, &rounds[i].task))
            run_round(&rounds[i].task);
    }
    pool_shutdown(pool);
    while (pool_await_termination(pool, PROGRESS_PERIOD) == THROWN_TIMEOUT)
        if (loop->progress)
            loop->progress(loop->context, done);
    pool_free(pool);
}
