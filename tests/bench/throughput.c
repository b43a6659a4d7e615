// build/bench SHAPE WORKERS: empty tasks a second through the plain pool. Like its peers, it times
// from making the pool to its termination, and takes the median.
#include "engine/pool/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TASKS = 1000000, WARM_UPS = 3, RUNS = 5, MOST_WORKERS = 1000, DECIMAL = 10 };
enum { ARRAY_SLOTS = 1024, PRODUCERS = 4, FUTURES_AT_ONCE = 1000 };

typedef struct {
    const char *name;
    QueueConfig queue;
    void (*produce)(Pool *pool);
} Shape;

static Thrown do_nothing(Task *task)
{
    (void)task;
    return THROWN_NOTHING;
}

// A refused task is offered again, so that the workers run them all.
static void execute_some(Pool *pool, int count)
{
    static Task empty = {.run = do_nothing};
    for (int i = 0; i < count; i++)
        while (pool_execute(pool, &empty) != THROWN_NOTHING)
            sched_yield();
}

static void execute_all(Pool *pool)
{
    execute_some(pool, TASKS);
}

static void *execute_share(void *pool)
{
    execute_some(pool, TASKS / PRODUCERS);
    return NULL;
}

static void execute_from_threads(Pool *pool)
{
    pthread_t producers[PRODUCERS];
    for (int i = 0; i < PRODUCERS; i++)
        if (pthread_create(&producers[i], NULL, execute_share, pool) != 0)
            abort();
    for (int i = 0; i < PRODUCERS; i++)
        pthread_join(producers[i], NULL);
}

typedef struct {
    Task task;
    Future future;
} Submitted;

static void free_submitted(Task *task)
{
    free(task);
}

static void submit_and_get(Pool *pool)
{
    for (int done = 0; done < TASKS; done += FUTURES_AT_ONCE) {
        Submitted *batch[FUTURES_AT_ONCE];
        for (int i = 0; i < FUTURES_AT_ONCE; i++) {
            batch[i] = malloc(sizeof *batch[i]);
            if (!batch[i])
                abort();
            *batch[i] =
                (Submitted){.task = {.run = do_nothing, .dispose = free_submitted, .holders = 1}};
            pool_submit(pool, &batch[i]->task, &batch[i]->future);
        }
        for (int i = 0; i < FUTURES_AT_ONCE; i++) {
            future_get(&batch[i]->task, FOREVER);
            task_drop(&batch[i]->task);
        }
    }
}

static const Shape shapes[] = {
    {.name = "throughput", .produce = execute_all},
    {.name = "array",
     .queue = {.kind = QUEUE_ARRAY, .capacity = ARRAY_SLOTS},
     .produce = execute_all},
    {.name = "sync", .queue = {.kind = QUEUE_SYNC}, .produce = execute_all},
    {.name = "producers", .produce = execute_from_threads},
    {.name = "futures", .produce = submit_and_get},
};

static double tasks_a_second(const Shape *shape, int workers)
{
    Nanos start = nanos_now();
    Pool *pool =
        pool_new(&(PoolConfig){.core_size = workers, .max_size = workers, .queue = shape->queue});
    shape->produce(pool);
    pool_shutdown(pool);
    pool_await_termination(pool, FOREVER);
    Nanos took = nanos_now() - start;
    if (pool_stats(pool).completed_task_count != TASKS)
        abort();
    pool_free(pool);
    return TASKS * (double)SECOND / (double)took;
}

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static const Shape *find_shape(const char *name)
{
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        if (strcmp(shapes[i].name, name) == 0)
            return &shapes[i];
    return NULL;
}

int main(int argc, char **argv)
{
    const Shape *shape = argc == 3 ? find_shape(argv[1]) : NULL;
    long workers = shape ? strtol(argv[2], NULL, DECIMAL) : 0;
    if (workers < 1 || workers > MOST_WORKERS) {
        fputs("usage: bench throughput|array|sync|producers|futures WORKERS\n", stderr);
        return 2;
    }
    double rates[RUNS];
    for (int run = -WARM_UPS; run < RUNS; run++)
        rates[run < 0 ? 0 : run] = tasks_a_second(shape, (int)workers);
    qsort(rates, RUNS, sizeof *rates, ascending);
    printf("%ld workers (%.0f to %.0f), tasks a second: %.0f\n", workers, rates[0], rates[RUNS - 1],
           rates[RUNS / 2]);
    return 0;
}
