// The other two executors under random schedules: nothing is lost, and the view keeps up.
#include "engine/driver/driver.h"
#include "engine/session/session.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

enum { SEEDS = 150, MOST_TASKS = 256 };

static const char *const work =
    "resource db 1\nsubmit 2 x fork(2 x sleep 1ms, use db 1ms), pinned(sleep 1ms)\n"
    "submit split(3, cpu exp(1ms))\nthread a\nexecute 2 x fork(3 x throw)\nend\ncancel 1\n";

static void check_run(const char *pool, const char *ending, int seed)
{
    g_autofree char *text = g_strdup_printf("%s\nseed %d\n%s%s\n", pool, seed, work, ending);
    Scenario *scenario = must_parse(text);
    assert_true(scenario_set_schedule(scenario, "random", &(Problem){0}));
    g_autoptr(Session) session = session_open(scenario, false);
    int starts[MOST_TASKS] = {0}, fates[MOST_TASKS] = {0};
    while (session_forward(session)) {
        const View *view = session_view(session);
        starts[view->last.task] += view->last.step.site == SITE_TASK_START;
        fates[view->last.task] += view->last.fate != FATE_NONE;
        int queued = 0;
        for (int i = 0; i < pool_queue_count(view_first_pool(view)); i++)
            queued += queue_view_size(pool_queue(view_first_pool(view), i));
        assert_int_equal(queued, view_first_pool(view)->queued);
        const VirtualView *virtual = as_virtual(view_first_pool(view));
        if (virtual)
            assert_in_range(virtual->parked_count, 0, virtual->alive);
    }
    const View *view = session_view(session);
    for (TaskId task = 1; task <= view->tasks_created; task++)
        if (starts[task] > 1 || fates[task] != 1)
            fail_msg("#%u: %d starts, %d fates in\n%s", task, starts[task], fates[task], text);
    assert_int_equal(run_state_of(view_first_pool(view)->ctl),
                     *ending ? STATE_TERMINATED : STATE_RUNNING);
    const VirtualView *virtual = as_virtual(view_first_pool(view));
    assert_int_equal(view_first_pool(view)->queued + view_first_pool(view)->active, 0);
    assert_true(!virtual || virtual->alive == 0);
    assert_int_equal(view->resources[0].in_use, 0);
}

static void check_pool(const char *pool)
{
    const char *endings[] = {"", "shutdown", "wait 1ms\nshutdownNow"};
    for (int seed = 1; seed <= SEEDS; seed++)
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
            check_run(pool, endings[i], seed);
}

TEST(fork_join_gives_each_task_one_fate)
{
    check_pool("pool forkjoin parallelism=3");
    check_pool("pool forkjoin parallelism=2 async=on\ncpus 1");
}

TEST(virtual_threads_give_each_task_one_fate)
{
    check_pool("pool virtual\ncpus 3");
}

TEST(a_rewound_view_shows_the_same_tree_and_steals)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool forkjoin parallelism=4\nexecute split(8, cpu 1s)"), false);
    enum { MIDDLE = 3000 };
    session_seek(session, MIDDLE);
    g_autoptr(View) first = view_copy(session_view(session));
    session_seek(session, G_MAXINT);
    session_seek(session, MIDDLE);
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
        cmocka_unit_test(fork_join_gives_each_task_one_fate),
        cmocka_unit_test(virtual_threads_give_each_task_one_fate),
        cmocka_unit_test(a_rewound_view_shows_the_same_tree_and_steals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
