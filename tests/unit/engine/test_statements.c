// The statements that the reference runner does not cover.
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

static Nanos start_of(const Played *played, TaskId task)
{
    return ledger_row(played->ledger, task)->start;
}

TEST(a_burst_fills_the_queue_while_a_worker_is_idle)
{
    PLAY("pool core=1 queue=array(1)\nprestart\nburst 2 x\nexecute 2 x\n");
    assert_string_equal(played_outcomes(&played), "completed rejected completed completed");
}

TEST(a_slow_start_delays_only_first_tasks)
{
    PLAY("pool single startup=300ms\nexecute 2 x sleep 1s\n");
    assert_int_equal(start_of(&played, 1), 300 * MILLISECOND);
    assert_int_equal(start_of(&played, 2), 1300 * MILLISECOND);
}

TEST(a_factory_that_returns_null_strands_tasks)
{
    PLAY("pool fixed(2) factory=fails(1)\nexecute throw\nexecute\n");
    assert_string_equal(played_outcomes(&played), "failed queued");
    assert_int_equal(played.summary.threads_created, 1);
}

TEST(after_execute_sees_nothing_of_a_submitted_failure)
{
    PLAY("pool single hooks=log\nsubmit throw\nexecute throw\nshutdown\n");
    const Event *calls = &g_array_index(played.ledger->hooks, Event, 0);
    assert_int_equal(played.ledger->hooks->len, 5);
    assert_int_equal(calls[1].hook.thrown, THROWN_NOTHING);
    assert_int_equal(calls[3].hook.thrown, THROWN_BY_TASK);
    assert_int_equal(calls[4].hook.which, HOOK_TERMINATED);
}

TEST(an_idle_worker_keeps_the_hooks_from_running)
{
    PLAY("pool single\non-exit\nshutdown\nend\nexecute sleep 1s\n");
    assert_int_equal(played.summary.pool.state, STATE_RUNNING);
    assert_false(played.summary.jvm_exits);
}

TEST(a_signal_runs_the_hooks)
{
    PLAY("pool single\non-exit\nshutdown\nawait 5s\nend\nexecute 2 x sleep 1s\nexit\n");
    assert_string_equal(played_outcomes(&played), "completed completed");
    assert_int_equal(played.summary.ending, ENDING_JVM_EXIT);
    assert_true(played.summary.script_finished);
}

TEST(daemon_workers_die_with_the_jvm)
{
    PLAY("pool single daemon=on\nexecute 3 x sleep 1s\nwait 1500ms\n");
    assert_string_equal(played_outcomes(&played), "completed running queued");
    assert_int_equal(played.summary.time, 1500 * MILLISECOND);
}

TEST(daemon_workers_finish_if_the_program_is_open_ended)
{
    PLAY("pool core=1 daemon=on\nset daemon=on\nexecute 3 x sleep 1s\nwait 1500ms\nopen-ended\n");
    assert_string_equal(played_outcomes(&played), "completed completed completed");
    assert_int_equal(played.summary.time, 3 * SECOND);
}

TEST(retry_keeps_the_order_and_hands_back_the_rest)
{
    PLAY("pool core=1 queue=sync policy=retry(400ms)\nexecute 4 x sleep 1s\nwait 2500ms\nshutdown\n"
         "execute\n");
    assert_string_equal(played_outcomes(&played), "completed completed completed drained rejected");
    assert_int_equal(start_of(&played, 2), 1200 * MILLISECOND);
    assert_int_equal(start_of(&played, 3), 2400 * MILLISECOND);
    assert_int_equal(played.summary.time, 3400 * MILLISECOND);
}

TEST(a_retry_that_can_never_succeed_is_stopped)
{
    PLAY("pool core=1 queue=sync policy=retry(1s)\nexecute join()\n");
    assert_contains(played.problem.message, "can never end");
}

TEST(a_grow_first_pool_queues_only_at_max)
{
    PLAY("pool core=1 max=3 queue=eager(1)\nexecute 5 x sleep 1s\nwait 5s\nexecute\n");
    assert_string_equal(played_outcomes(&played),
                        "completed completed completed completed rejected completed");
    assert_int_equal(start_of(&played, 3), 0);
    assert_int_equal(start_of(&played, 4), SECOND);
    assert_int_equal(played.summary.threads_created, 3);
}

TEST(processors_are_taken_in_order)
{
    PLAY("pool fixed(3)\ncpus 2\nexecute 3 x cpu 1s\n");
    assert_int_equal(ledger_row(played.ledger, 3)->end, 2 * SECOND);
}

TEST(two_pools_meet_the_same_work)
{
    PLAY("pool cached\nload rate=50/s for 2s: sleep lognormal(100ms, 1)\n");
    g_auto(Played) other = play_text(
        "pool fixed(99)\nload rate=50/s for 2s: sleep lognormal(100ms, 1)\n", (RunOptions){0});
    assert_in_range(played.summary.tasks_created, 70, 130);
    assert_int_equal(played.summary.tasks_created, other.summary.tasks_created);
    for (TaskId task = 1; task <= played.summary.tasks_created; task++)
        assert_int_equal(ledger_row(played.ledger, task)->end, ledger_row(other.ledger, task)->end);
}

TEST(random_durations_have_the_stated_mean)
{
    enum { DRAWS = 100000 };
    static const Duration durations[] = {
        {.kind = DURATION_EXP, .mean = SECOND},
        {.kind = DURATION_UNIFORM, .mean = SECOND, .spread = SECOND},
        {.kind = DURATION_LOGNORMAL, .mean = SECOND, .sigma = 0.8},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(durations); i++) {
        Nanos total = 0;
        for (uint64_t task = 1; task <= DRAWS; task++)
            total += duration_draw(&durations[i], 1, task);
        assert_in_range(total / DRAWS, 990 * MILLISECOND, 1010 * MILLISECOND);
    }
}

TEST(autotune_grows_under_load_and_shrinks_after_it)
{
    PLAY("pool core=2\nautotune core=2..64 every=1s\nload every=10ms for 30s: sleep 100ms\n");
    assert_in_range(played.summary.pool.largest_pool_size, 10, 64);
    assert_int_equal(played.summary.pool.pool_size, 2);
    assert_int_equal(played.ledger->fate_counts[FATE_COMPLETED], 3000);
}

TEST(memory_ends_the_run_as_a_result)
{
    PLAY("pool single\nmemory heap=10KB task=1KB\nexecute 50 x sleep 1s\n");
    assert_int_equal(played.summary.ending, ENDING_OUT_OF_HEAP);
    assert_int_equal(played.summary.tasks_created, 11);
    assert_null(played.problem.message);
}

TEST(mistakes_that_only_a_run_shows_have_their_line)
{
    PLAY("pool single\nexecute\n\ncancel 1\n");
    assert_contains(played.problem.message, "has no future");
    assert_int_equal(played.problem.line, 4);
    g_auto(Played) endless =
        play_text("pool single\nexecute 99 x sleep 3000000min\n", (RunOptions){0});
    assert_contains(endless.problem.message, "200 years");
}

TEST(a_new_factory_makes_only_the_later_workers)
{
    static const struct {
        const char *text;
        bool jvm_exits;
    } cases[] = {
        {"pool core=2\nset name=io- daemon=on\nexecute 2 x sleep 1s\n", true},
        {"pool core=2\nexecute\nset daemon=on\nexecute\n", false},
        {"pool core=2 daemon=on\nexecute\nset daemon=off\nexecute\n", false},
        {"pool core=2 daemon=on\nexecute 2 x\nset daemon=off\nexecute\n", true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        PLAY(cases[i].text);
        assert_int_equal(played.summary.jvm_exits, cases[i].jvm_exits);
    }
}

TEST(a_task_may_be_named_as_the_screen_writes_it)
{
    PLAY("pool single\nsubmit 3 x sleep 1s #1 runs\ncancel #2 #3 stays\nget #1 5s\n");
    assert_string_equal(played_outcomes(&played), "completed cancelled completed");
}

static void note_purged(void *list, const Event *event)
{
    if (event->step.site == SITE_PURGE_DROP)
        g_string_append_printf(list, "#%u ", event->task);
}

static char *purged_by(const char *text)
{
    g_autoptr(Scenario) scenario = must_parse(text);
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    GString *list = g_string_new(NULL);
    run_to_end(run, (Observer){.on_event = note_purged, .context = list});
    return g_strchomp(g_string_free(list, FALSE));
}

TEST(purge_goes_in_the_order_of_the_queue)
{
    g_autofree char *purged = purged_by("pool single\nsubmit 9 x sleep 1s\ncancel 8\ncancel 2\n"
                                        "cancel 6\ncancel 4\ncancel 5\nremove 5\nwait 1500ms\n"
                                        "purge\npurge\n");
    assert_string_equal(purged, "#4 #6 #8");
}

TEST(purge_finds_a_task_that_was_cancelled_before_it_was_queued)
{
    g_autofree char *purged =
        purged_by("pool core=1 queue=array(1) policy=retry(1200ms)\nsubmit 3 x sleep 1s\n"
                  "cancel 3\npurge\nwait 1500ms\npurge\n");
    assert_string_equal(purged, "#3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_burst_fills_the_queue_while_a_worker_is_idle),
        cmocka_unit_test(a_slow_start_delays_only_first_tasks),
        cmocka_unit_test(a_factory_that_returns_null_strands_tasks),
        cmocka_unit_test(after_execute_sees_nothing_of_a_submitted_failure),
        cmocka_unit_test(an_idle_worker_keeps_the_hooks_from_running),
        cmocka_unit_test(a_signal_runs_the_hooks),
        cmocka_unit_test(daemon_workers_die_with_the_jvm),
        cmocka_unit_test(daemon_workers_finish_if_the_program_is_open_ended),
        cmocka_unit_test(retry_keeps_the_order_and_hands_back_the_rest),
        cmocka_unit_test(a_retry_that_can_never_succeed_is_stopped),
        cmocka_unit_test(a_grow_first_pool_queues_only_at_max),
        cmocka_unit_test(processors_are_taken_in_order),
        cmocka_unit_test(two_pools_meet_the_same_work),
        cmocka_unit_test(random_durations_have_the_stated_mean),
        cmocka_unit_test(autotune_grows_under_load_and_shrinks_after_it),
        cmocka_unit_test(memory_ends_the_run_as_a_result),
        cmocka_unit_test(mistakes_that_only_a_run_shows_have_their_line),
        cmocka_unit_test(a_new_factory_makes_only_the_later_workers),
        cmocka_unit_test(a_task_may_be_named_as_the_screen_writes_it),
        cmocka_unit_test(purge_goes_in_the_order_of_the_queue),
        cmocka_unit_test(purge_finds_a_task_that_was_cancelled_before_it_was_queued),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
