// ForkJoinPool and virtual threads: the shipped comparisons, each rule, and random schedules.
#include "engine/driver/driver.h"
#include "engine/interpreter/virtual.h"
#include "engine/scenario/format.h"
#include "lessons/builtin/examples.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

static void assert_example(const char *name, int64_t completed, Nanos time)
{
    PLAY(example_find(name)->file->text);
    assert_int_equal(played.ledger->fate_counts[FATE_COMPLETED], completed);
    assert_int_equal(played.summary.time, time);
}

static const TaskRow *row(const Played *played, TaskId task)
{
    return ledger_row(played->ledger, task);
}

TEST(sleepers_need_no_carrier)
{
    assert_example("virtual", 10000, SECOND);
    assert_example("virtual-platform", 10000, 50 * SECOND);
}

TEST(a_million_virtual_threads_are_small)
{
    enum { MILLION = 1000000, BYTES_EACH = 208 };
    assert_example("virtual-million", MILLION, SECOND);
    size_t each = sizeof(VirtualThread) + sizeof(Future) + sizeof(HeapEntry) + sizeof(TaskRow);
    assert_true(each <= BYTES_EACH);
}

TEST(virtual_threads_do_not_lift_other_limits)
{
    assert_example("virtual-cpu", 40, 10 * SECOND);
    assert_example("virtual-cpu-fixed", 40, 10 * SECOND);
    assert_example("virtual-pinned", 40, 10 * SECOND);
    assert_example("virtual-database", 1000, 20 * SECOND);
}

TEST(nested_joins_finish_only_on_fork_join)
{
    assert_example("deadlock", 0, SECOND);
    assert_example("deadlock-forkjoin", 4, 2 * SECOND);
    assert_example("stealing-fixed", 0, 0);
    assert_example("stealing", 127, 1600 * MILLISECOND);
}

TEST(there_is_no_time_slicing)
{
    PLAY("pool virtual\ncpus 1\nexecute 4 x cpu 200ms\n");
    for (TaskId task = 1; task <= 4; task++)
        assert_int_equal(row(&played, task)->start, (task - 1) * 200 * MILLISECOND);
}

TEST(an_owner_takes_its_newest_task_unless_the_pool_is_async)
{
    // The last child fails, which leaves the others in the deque with nobody to join them.
    const char *work = "execute fork(3 x sleep 1s, throw)\n";
    for (int async = 0; async <= 1; async++) {
        g_autofree char *text =
            g_strdup_printf("pool forkjoin parallelism=1 async=%s\n%s", async ? "on" : "off", work);
        PLAY(text);
        assert_int_equal(row(&played, 4)->start, 0);
        assert_int_equal(row(&played, async ? 2 : 3)->start, SECOND);
    }
}

TEST(a_thief_takes_the_oldest_task)
{
    PLAY("pool forkjoin parallelism=2\nexecute fork(4 x cpu 1s)\n");
    assert_int_equal(row(&played, 2)->thread, thread_id(THREAD_WORKER, 2));
    assert_int_equal(row(&played, 2)->start, 0);
    assert_int_equal(row(&played, 5)->thread, thread_id(THREAD_WORKER, 1));
    assert_int_equal(row(&played, 5)->start, 0);
}

TEST(a_sleep_gets_no_spare_worker)
{
    PLAY("pool forkjoin parallelism=2\nexecute 4 x sleep 1s\n");
    assert_int_equal(played.summary.threads_created, 2);
    assert_int_equal(played.summary.time, 2 * SECOND);
}

TEST(shutdown_lets_running_tasks_fork)
{
    PLAY("pool forkjoin parallelism=2\nexecute sleep 1s, split(1, cpu 1s)\nshutdown\nexecute\n"
         "await 5s\n");
    assert_string_equal(played_outcomes(&played), "completed rejected completed completed");
    assert_string_equal(played_log(&played), "true");
    assert_int_equal(played.summary.time, 2 * SECOND);
}

TEST(fork_join_cancels_without_interrupting_and_hands_nothing_back)
{
    PLAY("pool forkjoin parallelism=1\nsubmit 4 x sleep 1s\ncancel 1\ncancel 2\nwait 1500ms\n"
         "shutdownNow\nget 1\nget 3\nget 4\nawait 1s\n");
    assert_string_equal(played_outcomes(&played), "completed cancelled interrupted cancelled");
    assert_string_equal(played_log(&played),
                        "true true 0 CancellationException ok CancellationException true");
}

TEST(an_interrupt_ends_every_kind_of_virtual_wait)
{
    const char *work = "pool virtual\nresource db 0\nsubmit sleep 9s\nsubmit use db 1s\n"
                       "submit pinned(sleep 9s)\nsubmit join(cpu 2s)\nwait 1s\n";
    const char *ways[] = {"shutdownNow\n", "cancel 1\ncancel 2\ncancel 3\ncancel 4\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *text = g_strconcat(work, ways[i], NULL);
        PLAY(text);
        assert_string_equal(played_outcomes(&played),
                            "interrupted interrupted interrupted interrupted completed");
        assert_int_equal(row(&played, 4)->end, SECOND);
        assert_int_equal(played.summary.time, 2 * SECOND);
    }
}

TEST(pinned_joins_can_use_up_the_carriers)
{
    PLAY("pool virtual\ncpus 1\nexecute pinned(join(sleep 1s))\n");
    assert_string_equal(played_outcomes(&played), "running queued");
}

TEST(fork_and_pinned_work_on_a_thread_pool)
{
    PLAY("pool fixed(3)\nexecute pinned(sleep 1s, fork(4 x sleep 1s))\n");
    assert_int_equal(played.summary.pool.completed_task_count, 5);
    assert_int_equal(played.summary.time, 3 * SECOND);
}

TEST(the_deepest_nesting_fits_a_worker_stack)
{
    g_autoptr(GString) text = g_string_new("pool forkjoin parallelism=1\nresource db 1\nexecute ");
    for (int depth = 0; depth < NESTING_LIMIT; depth++)
        g_string_append(text, "fork(");
    g_string_append(text, "use db lognormal(1s, 1)");
    for (int depth = 0; depth < NESTING_LIMIT; depth++)
        g_string_append_c(text, ')');
    PLAY(text->str);
    assert_int_equal(played.summary.pool.completed_task_count, NESTING_LIMIT + 1);
}

TEST(sizes_follow_the_processors)
{
    g_autoptr(Scenario) bare = must_parse("pool ForkJoinPool()");
    g_autoptr(Scenario) sized = must_parse("POOL forkjoin asyncMode = on\ncpus 3");
    g_autofree char *line = pool_spec_text(&sized->pools[0]);
    assert_int_equal(bare->pools[0].core, DEFAULT_PROCESSORS);
    assert_string_equal(line, "pool forkjoin parallelism=3 async=on");
}

static void assert_view_adds_up(const PoolView *pool)
{
    int queued = 0;
    for (int i = 0; i < pool_queue_count(pool); i++)
        queued += queue_view_size(pool_queue(pool, i));
    assert_int_equal(queued, pool->queued);
    const VirtualView *virtual = as_virtual(pool);
    if (virtual)
        assert_in_range(virtual->parked_count, 0, virtual->alive);
}

static void assert_each_task_has_one_fate(const char *text, RunState final_state)
{
    enum { MOST_TASKS = 256 };
    g_autoptr(Session) session = session_open(must_parse(text), false);
    int starts[MOST_TASKS] = {0}, fates[MOST_TASKS] = {0};
    while (session_forward(session)) {
        const View *view = session_view(session);
        starts[view->last.task] += view->last.step.site == SITE_TASK_START;
        fates[view->last.task] += view->last.fate != FATE_NONE;
        assert_view_adds_up(view_first_pool(view));
    }
    const View *view = session_view(session);
    assert_in_range(view->tasks_created, 1, MOST_TASKS - 1);
    for (TaskId task = 1; task <= view->tasks_created; task++)
        if (starts[task] > 1 || fates[task] != 1)
            fail_msg("#%u: %d starts, %d fates in\n%s", task, starts[task], fates[task], text);
    const PoolView *pool = view_first_pool(view);
    assert_int_equal(run_state_of(pool->ctl), final_state);
    assert_int_equal(pool->queued + pool->active, 0);
    assert_true(!as_virtual(pool) || as_virtual(pool)->alive == 0);
    assert_int_equal(view->resources[0].in_use, 0);
}

static void try_random_schedules(const char *pool)
{
    enum { SEEDS = 150 };
    const char *work =
        "resource db 1\nsubmit 2 x fork(2 x sleep 1ms, use db 1ms), pinned(sleep 1ms)\n"
        "submit split(3, cpu exp(1ms))\nthread a\nexecute 2 x fork(3 x throw)\nend\ncancel 1\n";
    const char *endings[] = {"", "shutdown", "wait 1ms\nshutdownNow"};
    for (int seed = 1; seed <= SEEDS; seed++) {
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            g_autofree char *text = g_strdup_printf("%s\nseed %d\n%s%s\nschedule\nrandom\nend\n",
                                                    pool, seed, work, endings[i]);
            assert_each_task_has_one_fate(text, *endings[i] ? STATE_TERMINATED : STATE_RUNNING);
        }
    }
}

TEST(fork_join_gives_each_task_one_fate)
{
    try_random_schedules("pool forkjoin parallelism=3");
    try_random_schedules("pool forkjoin parallelism=2 async=on\ncpus 1");
}

TEST(virtual_threads_give_each_task_one_fate)
{
    try_random_schedules("pool virtual\ncpus 3");
}

TEST(a_rewound_view_shows_the_same_tree_and_steals)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool forkjoin parallelism=4\nexecute split(8, cpu 1s)"), false);
    enum { HALF_OF_THE_TASKS = 1 << 8 };
    while (session_view(session)->tasks_created < HALF_OF_THE_TASKS)
        assert_true(session_forward(session));
    g_autoptr(View) first = view_copy(session_view(session));
    session_seek(session, G_MAXINT);
    session_seek(session, first->step);
    const ForkJoinView *before = as_fork_join(view_first_pool(first));
    const ForkJoinView *again = as_fork_join(view_first_pool(session_view(session)));
    assert_true(again->steals.steal_count >= 3);
    assert_int_equal(again->steals.steal_count, before->steals.steal_count);
    assert_int_equal(view_first_pool(session_view(session))->queued,
                     view_first_pool(first)->queued);
    assert_int_equal(again->tree_size, before->tree_size);
    assert_int_equal(tree_node(again, 2)->runner, thread_id(THREAD_WORKER, 2));
    assert_true(tree_node(again, 2)->stolen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleepers_need_no_carrier),
        cmocka_unit_test(a_million_virtual_threads_are_small),
        cmocka_unit_test(virtual_threads_do_not_lift_other_limits),
        cmocka_unit_test(nested_joins_finish_only_on_fork_join),
        cmocka_unit_test(there_is_no_time_slicing),
        cmocka_unit_test(an_owner_takes_its_newest_task_unless_the_pool_is_async),
        cmocka_unit_test(a_thief_takes_the_oldest_task),
        cmocka_unit_test(a_sleep_gets_no_spare_worker),
        cmocka_unit_test(shutdown_lets_running_tasks_fork),
        cmocka_unit_test(fork_join_cancels_without_interrupting_and_hands_nothing_back),
        cmocka_unit_test(an_interrupt_ends_every_kind_of_virtual_wait),
        cmocka_unit_test(pinned_joins_can_use_up_the_carriers),
        cmocka_unit_test(fork_and_pinned_work_on_a_thread_pool),
        cmocka_unit_test(the_deepest_nesting_fits_a_worker_stack),
        cmocka_unit_test(sizes_follow_the_processors),
        cmocka_unit_test(fork_join_gives_each_task_one_fate),
        cmocka_unit_test(virtual_threads_give_each_task_one_fate),
        cmocka_unit_test(a_rewound_view_shows_the_same_tree_and_steals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
