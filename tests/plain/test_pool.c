// The plain build, through its public interface. Threads are ordered by gates, never by sleeping.
#include "engine/pool/pool.h"
#include "tests/support/test.h"

#include <pthread.h>

typedef struct {
    Task task;
    atomic_int runs;
    Thrown throws;
} Counted;

static Thrown count_run(Task *task)
{
    Counted *counted = CONTAINER_OF(task, Counted, task);
    counted->runs++;
    return counted->throws;
}

#define COUNTED(...)                       \
    {                                      \
        .task.run = count_run, __VA_ARGS__ \
    }

// A task that holds its worker until its gate, a future, is opened or it is interrupted.
typedef struct {
    Task task;
    Counted entered, gate;
    Future entered_future, gate_future;
    Thrown woke_by;
} Blocker;

static Thrown block(Task *task)
{
    Blocker *blocker = CONTAINER_OF(task, Blocker, task);
    future_run(&blocker->entered.task);
    blocker->woke_by = future_get(&blocker->gate.task, FOREVER);
    return THROWN_NOTHING;
}

static void occupy_worker(Pool *pool, Blocker *blocker, Future *future)
{
    *blocker = (Blocker){.task = {.run = block, .future = future},
                         .entered.task = {.run = count_run, .future = &blocker->entered_future},
                         .gate.task = {.run = count_run, .future = &blocker->gate_future}};
    assert_int_equal(pool_execute(pool, &blocker->task), THROWN_NOTHING);
    assert_int_equal(future_get(&blocker->entered.task, FOREVER), THROWN_NOTHING);
}

static Pool *pool_of_one(QueueKind kind, const Policy *policy)
{
    return pool_new(&(PoolConfig){.core_size = 1,
                                  .max_size = 1,
                                  .queue = {.kind = kind, .capacity = kind != QUEUE_SYNC},
                                  .policy = policy});
}

TEST(refuses_what_java_refuses)
{
    assert_null(pool_new(&(PoolConfig){.core_size = -1, .max_size = 1}));
    assert_null(pool_new(&(PoolConfig){.max_size = 0}));
    assert_null(pool_new(&(PoolConfig){.core_size = 2, .max_size = 1}));
    assert_null(pool_new(&(PoolConfig){.max_size = 1, .keep_alive = -1}));
    assert_null(pool_new(&(PoolConfig){.max_size = 1, .queue.kind = QUEUE_ARRAY}));
    Pool *pool =
        pool_new(&(PoolConfig){.core_size = 1, .max_size = 2, .keep_alive = 5, .unit = MINUTE});
    assert_int_equal(pool_config(pool).keep_alive, 5 * MINUTE);
    assert_int_equal(pool_execute(pool, NULL), THROWN_NULL_POINTER);
    assert_int_equal(pool_set_core_size(pool, 3), THROWN_ILLEGAL_ARGUMENT);
    assert_int_equal(pool_set_policy(pool, NULL), THROWN_NULL_POINTER);
    assert_int_equal(pool_set_factory(pool, NULL), THROWN_NULL_POINTER);
    pool_free(pool);
}

static Thrown count_rejection(const Policy *policy, Pool *pool, Task *task)
{
    (void)pool;
    (void)task;
    ++*(int *)policy->context;
    return THROWN_NOTHING;
}

TEST(each_policy_treats_the_overflow_in_its_own_way)
{
    int refusals = 0;
    const Policy own = {.handle = count_rejection, .kind = POLICY_CUSTOM, .context = &refusals};
    static const struct {
        Thrown thrown;
        int queued_runs, extra_runs;
    } expected[] = {
        [POLICY_ABORT] = {THROWN_REJECTED, 1, 0},  [POLICY_CALLER_RUNS] = {THROWN_NOTHING, 1, 1},
        [POLICY_DISCARD] = {THROWN_NOTHING, 1, 0}, [POLICY_DISCARD_OLDEST] = {THROWN_NOTHING, 0, 1},
        [POLICY_CUSTOM] = {THROWN_NOTHING, 1, 0},
    };
    for (int kind = POLICY_ABORT; kind <= POLICY_CUSTOM; kind++) {
        Pool *pool = pool_of_one(QUEUE_ARRAY,
                                 kind == POLICY_CUSTOM ? &own : policy_standard((PolicyKind)kind));
        Blocker blocker;
        Counted queued = COUNTED(), extra = COUNTED();
        occupy_worker(pool, &blocker, NULL);
        assert_int_equal(pool_execute(pool, &queued.task), THROWN_NOTHING);
        assert_int_equal(pool_execute(pool, &extra.task), expected[kind].thrown);
        future_run(&blocker.gate.task);
        pool_free(pool);
        assert_int_equal(queued.runs, expected[kind].queued_runs);
        assert_int_equal(extra.runs, expected[kind].extra_runs);
    }
    assert_int_equal(refusals, 1);
}

TEST(shutdown_spares_a_running_task_and_shutdown_now_does_not)
{
    Pool *pool = pool_of_one(QUEUE_LINKED, NULL);
    Blocker blocker;
    Counted queued = COUNTED();
    occupy_worker(pool, &blocker, NULL);
    pool_execute(pool, &queued.task);
    pool_shutdown(pool);
    assert_int_equal(pool_await_termination(pool, MILLISECOND), THROWN_TIMEOUT);
    PoolStats stats = pool_stats(pool);
    assert_int_equal(stats.state, STATE_SHUTDOWN);
    assert_int_equal(stats.active_count, 1);
    assert_int_equal(stats.task_count, 2);

    Fifo drained = {0};
    assert_int_equal(pool_shutdown_now(pool, &drained), 1);
    assert_ptr_equal(fifo_pop(&drained), &queued.task);
    fifo_clear(&drained);
    pool_free(pool);
    assert_int_equal(blocker.woke_by, THROWN_INTERRUPTED);
    assert_int_equal(queued.runs, 0);
}

TEST(futures_hold_exceptions_and_cancel_interrupts)
{
    Pool *pool = pool_of_one(QUEUE_LINKED, NULL);
    Counted failing = COUNTED(.throws = THROWN_BY_TASK);
    Future failed = {0}, cancelled = {0};
    pool_submit(pool, &failing.task, &failed);
    assert_int_equal(future_get(&failing.task, FOREVER), THROWN_EXECUTION);

    Blocker blocker;
    occupy_worker(pool, &blocker, &cancelled);
    assert_int_equal(future_get(&blocker.task, MILLISECOND), THROWN_TIMEOUT);
    assert_true(future_cancel(&blocker.task, true));
    assert_false(future_cancel(&blocker.task, true));
    assert_int_equal(future_get(&blocker.task, FOREVER), THROWN_CANCELLATION);
    pool_free(pool);
    assert_int_equal(blocker.woke_by, THROWN_INTERRUPTED);
}

typedef struct {
    atomic_int threads, before, after_clean, after_thrown, uncaught, terminated;
} Calls;

static Thread *count_thread(void *calls, ThreadBody *body, void *argument)
{
    ((Calls *)calls)->threads++;
    return rt_thread_new(body, argument);
}

static Thrown before(void *calls, Task *task)
{
    (void)task;
    ((Calls *)calls)->before++;
    return THROWN_NOTHING;
}

static Thrown after_that_throws(void *context, Task *task, Thrown thrown)
{
    (void)task;
    Calls *calls = context;
    ++*(thrown ? &calls->after_thrown : &calls->after_clean);
    return THROWN_BY_TASK;
}

static void uncaught(void *calls, Thrown thrown)
{
    ((Calls *)calls)->uncaught += thrown == THROWN_BY_TASK;
}

static void terminated(void *calls)
{
    ((Calls *)calls)->terminated++;
}

TEST(a_hook_that_throws_is_told_of_it_and_costs_the_worker)
{
    Calls calls = {0};
    ThreadFactory factory = {.new_thread = count_thread, .context = &calls};
    Pool *pool = pool_new(&(PoolConfig){.core_size = 1,
                                        .max_size = 1,
                                        .factory = &factory,
                                        .hooks = {.before_execute = before,
                                                  .after_execute = after_that_throws,
                                                  .uncaught = uncaught,
                                                  .terminated = terminated,
                                                  .context = &calls}});
    Counted first = COUNTED(), second = COUNTED();
    Future future = {0};
    pool_execute(pool, &first.task);
    pool_submit(pool, &second.task, &future);
    future_get(&second.task, FOREVER);
    pool_free(pool);
    assert_int_equal(calls.before, 2);
    assert_int_equal(calls.after_clean, 2);
    assert_int_equal(calls.after_thrown, 2);
    assert_int_equal(calls.uncaught, 2);
    assert_int_equal(calls.terminated, 1);
    assert_true(calls.threads >= 2);
}

enum { CALLERS = 8 };

typedef struct {
    Pool *pool;
    Task *gate; // opened when all the callers have been started
    Counted *tasks;
    int count;
    int shuts_down_at; // -1 for never
} Caller;

static void *call(void *argument)
{
    const Caller *caller = argument;
    future_get(caller->gate, FOREVER);
    for (int i = 0; i < caller->count; i++) {
        if (i == caller->shuts_down_at)
            pool_shutdown(caller->pool);
        caller->tasks[i].task.run = count_run;
        if (pool_execute(caller->pool, &caller->tasks[i].task) == THROWN_REJECTED)
            caller->tasks[i].runs++;
    }
    return NULL;
}

// Each task is run, rejected or, after the JDK's roll-back race, handed back: exactly one of them.
static void race_a_shutdown(PoolConfig config, int each)
{
    Pool *pool = pool_new(&config);
    Counted *tasks = g_new0(Counted, (size_t)CALLERS * each);
    Counted gate = COUNTED(.task.future = &(Future){0});
    Caller callers[CALLERS];
    pthread_t threads[CALLERS];
    for (int i = 0; i < CALLERS; i++) {
        callers[i] = (Caller){.pool = pool,
                              .gate = &gate.task,
                              .tasks = &tasks[i * each],
                              .count = each,
                              .shuts_down_at = i == CALLERS / 2 ? each / 4 * 3 : -1};
        assert_int_equal(pthread_create(&threads[i], NULL, call, &callers[i]), 0);
    }
    future_run(&gate.task);
    for (int i = 0; i < CALLERS; i++)
        pthread_join(threads[i], NULL);
    Fifo stranded = {0};
    if (pool_stats(pool).pool_size == 0)
        pool_shutdown_now(pool, &stranded);
    for (Task *task; (task = fifo_pop(&stranded));)
        count_run(task);
    fifo_clear(&stranded);
    pool_free(pool);
    for (int i = 0; i < CALLERS * each; i++)
        assert_int_equal(tasks[i].runs, 1);
    g_free(tasks);
}

TEST(eight_callers_race_a_shutdown_over_a_million_tasks)
{
    race_a_shutdown((PoolConfig){.core_size = 4, .max_size = 4}, 1000000 / CALLERS);
}

TEST(workers_come_and_go_under_load_on_every_queue)
{
    static const QueueConfig queues[] = {{.kind = QUEUE_ARRAY, .capacity = 16},
                                         {.kind = QUEUE_LINKED, .capacity = 3},
                                         {.kind = QUEUE_SYNC}};
    for (int round = 0; round < 30; round++)
        race_a_shutdown((PoolConfig){.core_size = round % 2,
                                     .max_size = 3,
                                     .keep_alive = round % 5 * 20,
                                     .unit = MICROSECOND,
                                     .queue = queues[round % 3],
                                     .policy = policy_standard(POLICY_ABORT)},
                        500);
}

TEST(remove_and_purge_leave_the_rest_in_their_order)
{
    enum { QUEUED = 9 };
    Pool *pool = pool_new(&(PoolConfig){.core_size = 1, .max_size = 1});
    Blocker blocker;
    occupy_worker(pool, &blocker, NULL);
    Task tasks[QUEUED];
    Future futures[QUEUED] = {{0}};
    for (int i = 0; i < QUEUED; i++) {
        tasks[i] = (Task){.run = count_run, .id = (TaskId)i};
        pool_submit(pool, &tasks[i], &futures[i]);
    }
    assert_true(pool_remove(pool, &tasks[4]));
    assert_false(pool_remove(pool, &tasks[4]));
    for (int i = QUEUED - 1; i >= 0; i -= 4)
        future_cancel(&tasks[i], false);
    assert_int_equal(pool_stats(pool).queued, QUEUED - 1);
    pool_purge(pool);

    Fifo drained = {0};
    pool_shutdown_now(pool, &drained);
    g_autoptr(GString) order = g_string_new(NULL);
    for (const Task *task; (task = fifo_pop(&drained));)
        g_string_append_printf(order, "%u", task->id);
    fifo_clear(&drained);
    pool_free(pool);
    assert_string_equal(order->str, "123567");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_what_java_refuses),
        cmocka_unit_test(each_policy_treats_the_overflow_in_its_own_way),
        cmocka_unit_test(shutdown_spares_a_running_task_and_shutdown_now_does_not),
        cmocka_unit_test(futures_hold_exceptions_and_cancel_interrupts),
        cmocka_unit_test(a_hook_that_throws_is_told_of_it_and_costs_the_worker),
        cmocka_unit_test(eight_callers_race_a_shutdown_over_a_million_tasks),
        cmocka_unit_test(workers_come_and_go_under_load_on_every_queue),
        cmocka_unit_test(remove_and_purge_leave_the_rest_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
