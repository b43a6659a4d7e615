// The other two executors under random schedules: nothing is lost, and the view keeps up.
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
    g_autoptr(Session) session = session_new(scenario, false);
    int starts[MOST_TASKS] = {0}, fates[MOST_TASKS] = {0};
    while (session_forward(session)) {
        const View *view = session_view(session);
        starts[view->last.task] += view->last.site == SITE_TASK_START;
        fates[view->last.task] += view->last.fate != FATE_NONE;
        int queued = 0;
        for (int i = 0; i < stealing_deque_count(view->stealing); i++)
            queued += deque_view_size(stealing_deque(view->stealing, i));
        assert_int_equal(queued, view_backlog(view));
        assert_in_range(view->stealing->parked_count, 0, view->stealing->alive);
    }
    const View *view = session_view(session);
    for (TaskId task = 1; task <= view->tasks_created; task++)
        if (starts[task] > 1 || fates[task] != 1)
            fail_msg("#%u: %d starts, %d fates in\n%s", task, starts[task], fates[task], text);
    assert_int_equal(run_state_of(view->ctl), *ending ? STATE_TERMINATED : STATE_RUNNING);
    assert_int_equal(view_backlog(view) + view->stealing->alive + view_active_count(view), 0);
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
        session_new(must_parse("pool forkjoin parallelism=4\nexecute split(8, cpu 1s)"), false);
    enum { MIDDLE = 3000 };
    session_seek(session, MIDDLE);
    g_autoptr(View) first = view_copy(session_view(session));
    session_seek(session, G_MAXINT);
    session_seek(session, MIDDLE);
    const StealingView *again = session_view(session)->stealing;
    assert_true(again->steal_count >= 3);
    assert_int_equal(again->steal_count, first->stealing->steal_count);
    assert_int_equal(again->queued, first->stealing->queued);
    assert_int_equal(again->tree_size, first->stealing->tree_size);
    assert_int_equal(stealing_node(again, 2)->runner, thread_id(THREAD_WORKER, 2));
    assert_true(stealing_node(again, 2)->stolen);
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
