// The observed executors on real threads.
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/engine/learner.h"

#define PLAY_LIVE(text) g_auto(Played) played = play_text(text, (RunOptions){.live = true})

// Scripts give way to each other, so they cannot race. The callers are therefore the workers of a
// second pool. Its first worker is held while the calls queue up, and then the others all start.
TEST(eight_callers_race_a_shutdown)
{
    enum { CALLERS = 8, BEFORE = 750000, AFTER = 250000, CALLS = BEFORE + AFTER };
    g_autofree char *text = g_strdup_printf("pool core=4 max=8 queue=array(1000)\n"
                                            "pool core=1 max=99 as callers\n"
                                            "resource none 0\n"
                                            "callers.execute use none 1s\n"
                                            "callers.submit %d x pool.execute()\n"
                                            "callers.submit pool.shutdown\n"
                                            "callers.submit %d x pool.execute()\n"
                                            "callers.set core=%d\n",
                                            BEFORE, AFTER, 1 + CALLERS);
    PLAY_LIVE(text);
    assert_int_equal(played.ledger->reruns->len, 0);
    int fates[FATE_COUNT] = {0}, caller_changes = 0;
    ThreadId last_caller = 0;
    for (TaskId task = 1; task <= played.summary.tasks_created; task++) {
        const TaskRow *row = ledger_row(played.ledger, task);
        if (row->pool == 0) {
            fates[row->fate]++;
        } else {
            caller_changes += row->thread != last_caller;
            last_caller = row->thread;
        }
    }
    assert_true(caller_changes > 2 * CALLERS);
    // Only the JDK's roll-back race can leave any in the queue.
    const PoolStats *pool = &played.summary.pool;
    assert_int_equal(fates[FATE_NONE], pool->queued);
    assert_int_equal(pool->state, pool->queued ? STATE_SHUTDOWN : STATE_TERMINATED);
    assert_int_equal(fates[FATE_COMPLETED], pool->completed_task_count);
    assert_int_equal(fates[FATE_COMPLETED] + fates[FATE_REJECTED] + pool->queued, CALLS);
    assert_int_equal(played.ledger->fate_counts[FATE_REJECTED], fates[FATE_REJECTED]);
}

static void assert_each_runs_once(const char *text, TaskId tasks)
{
    PLAY_LIVE(text);
    for (TaskId task = 1; task <= tasks; task++)
        assert_int_equal(ledger_row(played.ledger, task)->ran_on, RAN_ON_POOL);
    assert_int_equal(played.ledger->reruns->len, 0);
    assert_int_equal(played.summary.pool.completed_task_count, tasks);
    assert_int_equal(played.summary.pool.state, STATE_TERMINATED);
}

TEST(a_million_forked_tasks_each_run_once)
{
    enum { LEVELS = 19, TASKS = (2 << LEVELS) - 1 };
    assert_each_runs_once("pool forkjoin parallelism=4\nexecute split(19)\nshutdown", TASKS);
}

TEST(virtual_threads_on_real_carriers_each_run_once)
{
    enum { ROOTS = 500, TASKS = 1 + ROOTS * 4 };
    assert_each_runs_once("pool virtual\ncpus 4\nresource db 3\nsubmit fork(500 x sleep 0ms, "
                          "fork(3 x use db 0ms, pinned(sleep 0ms), cpu 0ms))\nget 1\nshutdown",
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
        learner_act(live, "burst 2 x sleep 1s");
        session_seek(live, 20);
        learner_act(live, "execute");
        session_seek(live, 400);
        assert_true(session_is_live(live));

        g_autoptr(Session) model = learner_reopen(live);
        assert_takes_same_steps(model, live);
    }
}

TEST(the_513th_thread_fails_as_in_a_jvm)
{
    PLAY_LIVE("pool cached\nresource none 0\nexecute 600 x use none 1s\n");
    assert_int_equal(played.summary.ending, ENDING_OUT_OF_THREADS);
    assert_int_equal(played.summary.pool.pool_size, LIVE_THREAD_LIMIT);
}

// A random schedule lets one script come between the steps of another.
TEST(cancel_remove_and_purge_race_a_drain)
{
    enum { QUEUED = 12, SEEDS = 100 };
    int raced = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GString) text = g_string_new("pool single\nresource none 0\n");
        g_string_append_printf(text, "seed %d\nsubmit %d x use none 1s\n", seed, QUEUED);
        for (int task = 1; task <= QUEUED; task += 2)
            g_string_append_printf(text, "thread t\ncancel %d\nremove %d\npurge\nend\n", task,
                                   task + 1);
        g_string_append(text, "shutdownNow\nschedule\nrandom\nend\n");
        PLAY_LIVE(text->str);
        assert_int_equal(played.summary.pool.state, STATE_TERMINATED);
        for (TaskId task = 1; task <= QUEUED; task++)
            assert_int_not_equal(ledger_row(played.ledger, task)->fate, FATE_NONE);
        const int64_t *fates = played.ledger->fate_counts;
        raced += fates[FATE_CANCELLED] && fates[FATE_REMOVED] && fates[FATE_DRAINED];
    }
    assert_true(raced > SEEDS / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_callers_race_a_shutdown),
        cmocka_unit_test(a_million_forked_tasks_each_run_once),
        cmocka_unit_test(virtual_threads_on_real_carriers_each_run_once),
        cmocka_unit_test(random_scenarios_account_for_every_task),
        cmocka_unit_test(a_live_session_is_saved_as_one_that_the_model_replays),
        cmocka_unit_test(the_513th_thread_fails_as_in_a_jvm),
        cmocka_unit_test(cancel_remove_and_purge_race_a_drain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
