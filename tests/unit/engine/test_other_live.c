// The other two executors on real threads.
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

static void count_start(void *starts, const Event *event)
{
    if (event->step.site == SITE_TASK_START)
        ((uint8_t *)starts)[event->task]++;
}

static void assert_each_runs_once(const char *text, TaskId tasks)
{
    g_autoptr(Scenario) scenario = must_parse(text);
    g_autoptr(Run) run = run_new(scenario, (RunOptions){.live = true});
    g_autofree uint8_t *starts = g_malloc0(tasks + 1);
    run_to_end(run, (Observer){.on_event = count_start, .context = starts});
    for (TaskId task = 1; task <= tasks; task++)
        if (starts[task] != 1)
            fail_msg("#%u ran %d times", task, starts[task]);
    RunSummary summary = run_summary(run);
    assert_int_equal(summary.pool.completed_task_count, tasks);
    assert_int_equal(summary.pool.state, STATE_TERMINATED);
}

TEST(a_million_forked_tasks_each_run_once)
{
    enum { LEVELS = 19, TASKS = (2 << LEVELS) - 1 };
    assert_each_runs_once("pool forkjoin parallelism=4\nexecute split(19)\nshutdown", TASKS);
}

TEST(virtual_threads_move_between_real_carriers)
{
    enum { ROOTS = 500, TASKS = 1 + ROOTS * 4 };
    assert_each_runs_once("pool virtual\ncpus 4\nresource db 3\nsubmit fork(500 x sleep 0ms, "
                          "fork(3 x use db 0ms, pinned(sleep 0ms), cpu 0ms))\nget 1\nshutdown",
                          TASKS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_forked_tasks_each_run_once),
        cmocka_unit_test(virtual_threads_move_between_real_carriers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
