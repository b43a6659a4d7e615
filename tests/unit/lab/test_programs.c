// The lab on several pools, scheduled tasks, stages and ThreadLocals.
#include "tests/unit/lab/measured.h"
#include "tui/narration/finding_words.h"

static void assert_evidence(const char *text, const char *part)
{
    g_auto(Measured) run = measure("%s", text);
    g_autofree char *evidence = finding_evidence(&run.diagnosis.findings[0]);
    assert_contains(evidence, part);
}

#define CLOCK "pool scheduled(1)\n"
#define TWO "pool single as a\npool single as b\n"
#define BOTH_END "wait 9s\na.shutdown\nb.shutdown\n"

TEST(a_periodic_task_that_threw_is_found_and_a_living_one_is_not)
{
    const char *dies =
        CLOCK "scheduleAtFixedRate 1s: \"report\" on-run(3, throw)\nwait 9s\nshutdown";
    assert_findings(dies, "periodic-task-died");
    assert_evidence(dies, "#1 \"report\" threw at 2");
    assert_findings(CLOCK "scheduleAtFixedRate 1s: sleep 900ms", "");
    assert_findings(CLOCK "scheduleAtFixedRate 1s:\nwait 9s\nshutdownNow", "");
    assert_findings(CLOCK "execute throw\nshutdown", "unseen-failures");
}

TEST(tasks_that_wait_for_their_time_are_no_backlog)
{
    g_autoptr(GString) text = g_string_new(CLOCK);
    for (int i = 0; i < 200; i++)
        g_string_append(text, "delay 10min: sleep 1ms\nwait 100ms\n");
    assert_findings(g_string_append(text, "shutdown\n")->str, "");
}

TEST(late_runs_get_more_threads_only_where_that_helps)
{
    g_auto(Measured) shared =
        measure(CLOCK "scheduleAtFixedRate 1s:\nscheduleAtFixedRate 10s: io 8s");
    assert_found(&shared, "starts-late");
    assert_int_equal(remedy_for(&shared)->effect, EFFECT_CURE);
    assert_contains(remedy_for(&shared)->scenario, "pool scheduled(2)\n");

    g_auto(Measured) overrun = measure(CLOCK "scheduleAtFixedRate 1s: sleep 3s");
    assert_found(&overrun, "starts-late");
    assert_false(remedy_helps(remedy_for(&overrun)));
}

TEST(a_cycle_of_waits_is_told_once_and_a_chain_is_none)
{
    const char *cycle = TWO "a.execute sleep 1s, b.join()\nb.execute sleep 1s, a.join()\n";
    assert_findings(cycle, "pools-wait-for-each-other");
    assert_evidence(cycle, "a → b → a");
    assert_findings(TWO "a.execute 3 x b.join(sleep 1s)\n" BOTH_END, "");
    assert_findings(TWO "a.execute b.join(join())\n", "waits-on-own-pool");
}

TEST(a_remedy_changes_the_pool_that_is_in_trouble)
{
    g_auto(Measured) run = measure(TWO "b.load rate=20/s for 60s: sleep 100ms\n");
    assert_int_equal(run.diagnosis.findings[0].pool, 1);
    assert_contains(remedy_for(&run)->scenario, "pool single as a\npool core=3");

    g_auto(Measured) behind = measure("pool fixed(8) as web\npool fixed(2) as db\n"
                                      "web.load rate=30/s for 60s: db.join(io exp(100ms))\n");
    assert_int_equal(behind.diagnosis.findings[0].pool, 0);
    assert_int_equal(remedy_for(&behind)->effect, EFFECT_CURE);
    assert_int_equal(remedy_for(&behind)->change.pool, 1);

    g_auto(Measured) open = measure(TWO "b.execute\n");
    assert_contains(remedy_for(&open)->scenario, "\nb.shutdown\n");
}

TEST(a_failure_counts_as_seen_where_a_later_stage_or_another_pool_reads_it)
{
    assert_findings(TWO "async sleep 1s, throw\nb.thenAsync 1:\nget 2\n" BOTH_END, "");
    assert_findings(TWO "async throw\nthen 1:\nget 2\n" BOTH_END, "");
    assert_findings(TWO "async sleep 1s, throw\nb.thenAsync 1:\n" BOTH_END, "unseen-failures");
    assert_findings(TWO "invokeAll sleep 1s, throw\n" BOTH_END, "unseen-failures");
    assert_findings(TWO "pool virtual as v\nv.execute b.join(throw)\n" BOTH_END, "");
}

TEST(one_rejection_in_a_long_batch_is_found)
{
    assert_findings("pool core=1 queue=array(200)\nexecute 202 x sleep 1s\nshutdown", "at-max");
}

TEST(a_leak_names_both_tasks)
{
    const char *leaks = "pool single\nexecute store user=ann\nexecute read user\nshutdown";
    assert_findings(leaks, "thread-local-leak");
    assert_evidence(leaks, "Task #2 read user=ann on w1. Task #1 had left");
    assert_findings("pool single\nexecute 2 x store user=ann, read user\nshutdown", "");
}

TEST(each_pool_counts_its_own_waiters)
{
    g_auto(Measured) run = measure("pool fixed(20) as api\npool fixed(50) as batch\ncpus 2\n"
                                   "api.load rate=50/s for 9s: cpu 5ms, io 20ms\n"
                                   "batch.load rate=30/s for 9s: cpu 100ms");
    const Finding *first = &run.diagnosis.findings[0];
    assert_int_equal(first->kind, FINDING_WAITS_FOR_PROCESSOR);
    assert_true(first->evidence.threads <= first->evidence.of_threads);
}

TEST(an_added_shutdown_cuts_no_periodic_task_short)
{
    g_auto(Measured) run = measure(CLOCK "scheduleAtFixedRate 1s: on-run(5, throw)");
    assert_found(&run, "periodic-task-died jvm-stays");
    remedy_for(&run);
    const Remedy *remedy = advice_remedy(run.advice, &run.diagnosis.findings[1]);
    assert_int_equal(remedy->effect, EFFECT_CURE);
    assert_near(remedy->after.figures.of[FIGURE_FINISHED], 5, 0);
}

TEST(a_cycle_under_load_is_told_alone_and_gets_a_modest_size)
{
    g_auto(Measured) run =
        measure("pool fixed(4) as a\npool fixed(4) as b\n"
                "load rate=50/s for 20s: io 20ms, b.join(io 20ms, a.join(io 10ms))");
    assert_found(&run, "pools-wait-for-each-other");
    assert_int_equal(remedy_for(&run)->effect, EFFECT_CURE);
    assert_in_range(remedy_for(&run)->change.spec.core, 5, 30);
}

TEST(threads_that_only_a_burst_needs_time_out)
{
    g_auto(Measured) run =
        measure("pool core=4 max=8 queue=array(20)\nload rate=10/s for 60s: io 100ms\n"
                "wait 20s\nburst 500 x io 100ms");
    assert_true(remedy_for(&run)->change.spec.core_times_out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_periodic_task_that_threw_is_found_and_a_living_one_is_not),
        cmocka_unit_test(tasks_that_wait_for_their_time_are_no_backlog),
        cmocka_unit_test(late_runs_get_more_threads_only_where_that_helps),
        cmocka_unit_test(a_cycle_of_waits_is_told_once_and_a_chain_is_none),
        cmocka_unit_test(a_remedy_changes_the_pool_that_is_in_trouble),
        cmocka_unit_test(a_failure_counts_as_seen_where_a_later_stage_or_another_pool_reads_it),
        cmocka_unit_test(one_rejection_in_a_long_batch_is_found),
        cmocka_unit_test(a_leak_names_both_tasks),
        cmocka_unit_test(each_pool_counts_its_own_waiters),
        cmocka_unit_test(an_added_shutdown_cuts_no_periodic_task_short),
        cmocka_unit_test(a_cycle_under_load_is_told_alone_and_gets_a_modest_size),
        cmocka_unit_test(threads_that_only_a_burst_needs_time_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
