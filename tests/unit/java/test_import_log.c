#include "engine/import/incident.h"
#include "engine/interpreter/schedule_reader.h"
#include "engine/scenario/format.h"
#include "engine/view/ledger.h"
#include "tests/support/process.h"
#include "tests/support/scenarios.h"
#include "tests/unit/java/imported.h"

static char *log_of(Incident incident)
{
    g_autofree char *figures = incident_text(&incident);
    return g_strdup_printf(
        "12:00:01 INFO monitor ThreadPoolExecutor@1f[Running, pool size = 1, active threads = 0, "
        "queued tasks = 0, completed tasks = 0]\n"
        "12:00:02 ERROR [http-nio-8080-exec-3] order failed\n"
        "java.util.concurrent.RejectedExecutionException: Task java.util.concurrent.FutureTask@6d"
        "[Not completed, task = Order$$Lambda/0x07@3a] rejected from "
        "java.util.concurrent.ThreadPoolExecutor@7b%s\n"
        "\tat "
        "java.base/java.util.concurrent.ThreadPoolExecutor.reject(ThreadPoolExecutor.java:841)\n",
        figures);
}

static void assert_reaches(Incident incident)
{
    g_autofree char *log = log_of(incident);
    g_autofree char *text = imported(log);
    g_auto(Played) played = play_text(text, (RunOptions){0});
    if (played.problem.message)
        fail_msg("%s, in\n%s", played.problem.message, text);
    const Ledger *ledger = played.ledger;
    g_autofree char *logged = incident_text(&incident);
    const Event *last = &g_array_index(ledger->log, Event, ledger->log->len - 1);
    assert_string_equal(event_result_text(last).text, logged);
    assert_int_equal(ledger->fate_counts[FATE_REJECTED], 1);
}

static int64_t none_or_up_to(Random *random, uint32_t most)
{
    return random_below(random, 3) == 0 ? 0 : 1 + random_below(random, most);
}

TEST(random_logs_are_reached_exactly)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 600; round++) {
        Incident incident = {.state = random_below(&random, 2),
                             .size = random_below(&random, 12),
                             .queued = none_or_up_to(&random, 30),
                             .completed = none_or_up_to(&random, 40)};
        incident.active = incident.size - none_or_up_to(&random, 12) % (incident.size + 1);
        if (incident.state != LOGGED_RUNNING && incident.size + incident.queued == 0)
            incident.state = LOGGED_TERMINATED;
        assert_reaches(incident);
    }
}

TEST(large_pools_and_queues_are_reached_exactly)
{
    assert_reaches((Incident){.size = 2000, .active = 2000, .queued = 50000, .completed = 123456});
    assert_reaches((Incident){.size = 800, .active = 790, .queued = 10000, .completed = 5});
    assert_reaches((Incident){.size = 1000, .active = 3, .completed = 20000});
    assert_reaches((Incident){.state = LOGGED_SHUTTING_DOWN, .size = 500, .queued = 20000});
}

TEST(the_verdict_comes_first_with_its_remedy)
{
    g_autofree char *full = log_of((Incident){.size = 4, .active = 4, .queued = 9});
    assert_imports_as(full, "pool core=4 max=4 keepalive=60s queue=linked(9) policy=abort");
    g_autofree char *scenario = imported(full);
    assert_true(g_str_has_prefix(scenario, "# The pool was saturated"));
    assert_import_says(full, "The log says: - ThreadPoolExecutor@7b[Running, pool size = 4,");
    assert_import_says(full, "pool.setMaximumPoolSize(8); pool.setCorePoolSize(8);");

    g_autofree char *closed = log_of((Incident){.state = LOGGED_TERMINATED, .completed = 7});
    assert_import_says(closed, "shut down, so it rejects every task, and resizing will not help");
    g_autofree char *advice = imported(closed);
    assert_lacks(advice, "setMaximumPoolSize");

    g_autofree char *missed = log_of((Incident){.size = 1, .completed = 3});
    assert_import_says(missed, "With a SynchronousQueue, a missed hand-off");

    g_autofree char *both = g_strconcat(full, full, closed, NULL);
    assert_import_says(both, "Found 2 pools, or states of one. This is number 1.");
    assert_import_says(both, "import --pick 2 reads ThreadPoolExecutor@7b[Terminated");
}

TEST(other_frameworks_and_wrapped_lines)
{
    const char *pool = "pool core=2 max=2 keepalive=60s queue=linked(5) policy=abort";
    assert_imports_as("TaskRejectedException: Executor [java.util.concurrent.ThreadPoolExecutor@1"
                      "[Running, pool size = 2, active\n  threads = 2, queued tasks = 5, completed "
                      "tasks = 0]] did not accept task: Mailer@2\n",
                      pool);
    assert_imports_as("RejectedExecutionException: Thread pool is EXHAUSTED! Thread Name: Dubbo-1, "
                      "Pool Size: 2 (active: 2, core: 2, max: 2, largest: 2), Task: 17 (completed: "
                      "10), Executor status:(isShutdown:false, isTerminated:false, isTerminating:",
                      pool);
    assert_imports_as(
        "[Running, pool size = 2, active threads = 2, queued tasks = 5, completed tasks = 1]",
        pool);
}

TEST(figures_out_of_reach_are_named)
{
    g_autofree char *old = log_of((Incident){.size = 1, .active = 1, .completed = INT64_MAX});
    assert_import_says(old, "the completed tasks are left out");
    g_autofree char *huge = log_of((Incident){.size = 10000, .active = 10000});
    assert_import_refused(huge, "past the limits of 10,000 threads");
    g_autofree char *impossible = log_of((Incident){.size = 1, .active = 2});
    assert_import_refused(impossible, "more active threads (2) than threads (1)");
    assert_import_refused("\njava.util.concurrent.RejectedExecutionException: null\n",
                          "2:22: this rejection lacks the pool's figures");
}

TEST(a_remedy_is_in_the_frameworks_own_settings)
{
    g_autofree char *spring = imported(
        "TaskRejectedException: ExecutorService in active state did not accept task: Job@1\n"
        "Caused by: RejectedExecutionException: Task Job@1 rejected from org.springframework."
        "ThreadPoolTaskExecutor$1@2[Running, pool size = 2, active threads = 2, queued tasks = 5, "
        "completed tasks = 0]");
    assert_contains(spring, "executor.setMaxPoolSize(4);");
    assert_lacks(spring, "setMaximumPoolSize");
    for (const char *const *name = WORDS("dubbo-core-1.log", "stated-capacity-1.log"); *name;
         name++) {
        g_autofree char *file = import_case_path(*name);
        g_auto(Finished) run = RUN("import", file);
        assert_int_equal(run.status, 0);
        assert_lacks(run.out, "pool.set");
        assert_lacks(run.out, "CallerRunsPolicy");
    }
}

TEST(the_fullest_of_a_pools_rejections_is_read_and_no_monitors_line)
{
    g_autofree char *drained = log_of((Incident){.size = 4, .completed = 9});
    g_autofree char *full = log_of((Incident){.size = 4, .active = 4, .queued = 100});
    g_autofree char *log = g_strconcat(drained, full, drained, NULL);
    assert_import_says(log, "queue=linked(100)");
    assert_import_refused(
        "12:00 nothing rejected\n12:01 ThreadPoolExecutor@1f[Running, pool size = 1, "
        "active threads = 0, queued tasks = 0, completed tasks = 0]",
        "found no pool");
}

TEST(a_rejection_is_found_wherever_a_block_of_a_long_log_ends)
{
    // The first end of one of the reader's blocks that lies past the limit for other files.
    enum { BLOCK_END = 5 * (256 << 10), STEP = 53 };
    g_autofree char *rejection = log_of((Incident){.size = 3, .active = 3, .queued = 17});
    for (size_t cut = 0; cut < strlen(rejection); cut += STEP) {
        g_autofree char *filler = g_strnfill(BLOCK_END - cut, '\n');
        g_autofree char *log = g_strconcat(filler, rejection, NULL);
        g_auto(Finished) run = RUN("import", home_write("app.log", log));
        assert_contains(run.out, "\npool core=3 max=3 keepalive=60s queue=linked(17) ");
        assert_lacks(run.out, "Found 2");
    }
    g_auto(Finished) cut = process_shell("gzip < app.log | head -c 500 | poolscope import -");
    assert_contains(cut.err, "damaged or cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_logs_are_reached_exactly),
        cmocka_unit_test(large_pools_and_queues_are_reached_exactly),
        cmocka_unit_test(the_verdict_comes_first_with_its_remedy),
        cmocka_unit_test(other_frameworks_and_wrapped_lines),
        cmocka_unit_test(a_remedy_is_in_the_frameworks_own_settings),
        cmocka_unit_test(the_fullest_of_a_pools_rejections_is_read_and_no_monitors_line),
        cmocka_unit_test(a_rejection_is_found_wherever_a_block_of_a_long_log_ends),
        cmocka_unit_test(figures_out_of_reach_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
