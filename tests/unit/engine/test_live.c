// The observed executor on real threads.
#include "engine/driver/saved_run.h"
#include "engine/session/session.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

enum { CALLERS = 8, TASKS = 1000000 };

typedef struct {
    uint8_t *starts, *fates;
    int64_t counts[FATE_COUNT];
} Tally;

static void count(void *context, const Event *event)
{
    Tally *tally = context;
    if (event->step.site == SITE_TASK_START)
        tally->starts[event->task]++;
    if (event->fate) {
        tally->fates[event->task]++;
        tally->counts[event->fate]++;
    }
}

TEST(eight_callers_race_a_shutdown_over_a_million_tasks)
{
    g_autoptr(GString) text = g_string_new("pool core=4 max=8 queue=array(1000)\n");
    for (int i = 0; i < CALLERS; i++)
        g_string_append_printf(text, "thread caller\nwait 50ms\nburst %d x\nend\n",
                               TASKS / CALLERS);
    g_string_append(text, "wait 300ms\nshutdown\n");
    g_autoptr(Scenario) scenario = must_parse(text->str);
    g_autofree uint8_t *starts = g_malloc0(TASKS + 1), *fates = g_malloc0(TASKS + 1);
    Tally tally = {.starts = starts, .fates = fates};
    g_autoptr(Run) run = run_new(scenario, (RunOptions){.live = true});
    run_to_end(run, (Observer){.on_event = count, .context = &tally});

    RunSummary summary = run_summary(run);
    assert_int_equal(summary.tasks_created, TASKS);
    int unaccounted = 0;
    for (int task = 1; task <= TASKS; task++) {
        assert_in_range(starts[task], 0, 1);
        unaccounted += !fates[task];
    }
    // Only the JDK's roll-back race can leave any in the queue.
    assert_int_equal(unaccounted, summary.pool.queued);
    assert_int_equal(summary.pool.state, unaccounted ? STATE_SHUTDOWN : STATE_TERMINATED);
    assert_int_equal(tally.counts[FATE_COMPLETED], summary.pool.completed_task_count);
    assert_int_equal(tally.counts[FATE_COMPLETED] + tally.counts[FATE_REJECTED] + unaccounted,
                     TASKS);
}

TEST(random_scenarios_account_for_every_task)
{
    Random random = random_seeded(7);
    for (int round = 0; round < 150; round++) {
        g_autofree char *text = random_scenario(&random);
        g_auto(Played) played = play_text(text, (RunOptions){.live = true, .speed = 5000});
        int64_t running = 0, waiting = 0;
        for (TaskId id = 1; id <= played.summary.tasks_created; id++) {
            const TaskRow *row = ledger_row(played.ledger, id);
            running += row->ran_on == RAN_ON_POOL && row->end == FOREVER;
            waiting += !row->ran_on && !row->fate;
        }
        if (played.summary.ending == ENDING_NONE) {
            assert_int_equal(running, played.summary.pool.active_count);
            assert_true(waiting <= played.summary.pool.queued);
        }
    }
}

TEST(a_live_session_is_saved_as_one_that_the_model_replays)
{
    Random random = random_seeded(11);
    for (int round = 0; round < 40; round++) {
        g_autofree char *text = random_scenario(&random);
        g_autoptr(Session) live = session_open(must_parse(text), true);
        session_seek(live, 30);
        session_act(live, "burst 2 x sleep 1s", &(Problem){0});
        session_seek(live, 20);
        session_act(live, "execute", &(Problem){0});
        session_seek(live, 400);
        assert_true(session_is_live(live));

        g_autofree char *saved = session_save(live);
        g_autoptr(Session) model = session_open(must_parse(saved), false);
        session_seek(model, session_last(live));
        assert_int_equal(session_last(model), session_last(live));
        for (StepNumber step = 1; step <= session_last(live); step++) {
            assert_int_equal(session_event(model, step)->step.site,
                             session_event(live, step)->step.site);
            assert_int_equal(session_event(model, step)->thread, session_event(live, step)->thread);
        }
    }
}

TEST(the_513th_thread_fails_as_in_a_jvm)
{
    g_auto(Played) played = play_text("pool cached\nresource none 0\nexecute 600 x use none 1s\n",
                                      (RunOptions){.live = true});
    assert_int_equal(played.summary.ending, ENDING_OUT_OF_THREADS);
    assert_int_equal(played.summary.pool.pool_size, LIVE_THREAD_LIMIT);
}

TEST(cancel_remove_and_purge_race_a_drain)
{
    enum { QUEUED = 300 };
    static const char *const verbs[] = {"cancel", "remove", "purge #"};
    g_autoptr(GString) text = g_string_new("pool single\nresource none 0\n");
    g_string_append_printf(text, "submit %d x use none 1s\n", QUEUED);
    for (int task = 1; task <= QUEUED; task++)
        g_string_append_printf(text, "thread t\nwait 20ms\n%s %d\n%send\n",
                               verbs[task % G_N_ELEMENTS(verbs)], task,
                               task == QUEUED / 2 ? "shutdownNow\n" : "");
    g_auto(Played) played = play_text(text->str, (RunOptions){.live = true});
    assert_int_equal(played.summary.pool.state, STATE_TERMINATED);
    for (TaskId task = 1; task <= QUEUED; task++)
        assert_int_not_equal(ledger_row(played.ledger, task)->fate, FATE_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_callers_race_a_shutdown_over_a_million_tasks),
        cmocka_unit_test(random_scenarios_account_for_every_task),
        cmocka_unit_test(a_live_session_is_saved_as_one_that_the_model_replays),
        cmocka_unit_test(the_513th_thread_fails_as_in_a_jvm),
        cmocka_unit_test(cancel_remove_and_purge_race_a_drain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
