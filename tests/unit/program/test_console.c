#include "tests/support/test.h"
#include "tests/unit/program/panes.h"
#include "tui/text/i18n.h"

TEST(a_rejection_folds_as_rows_get_fewer)
{
    g_autoptr(Session) session = played_to_end("pool core=2 max=4 keepalive=5s queue=array(2)\n"
                                               "execute 7 x sleep 1s\n"
                                               "wait 8s\n"
                                               "shutdown\n"
                                               "await 5s\n");
    assert_string_equal(console_text(NULL, session, 56, 0),
                        "java.util.concurrent.RejectedExecutionException: Task\n"
                        "Main$$Lambda/0x00007f8c3c001228@9025cc1 rejected from\n"
                        "java.util.concurrent.ThreadPoolExecutor@1b6d3586\n"
                        "[Running, pool size = 4, active threads = 4, queued\n"
                        "tasks = 2, completed tasks = 0]\n"
                        "  at ThreadPoolExecutor$AbortPolicy.rejectedExecution\n"
                        "     (ThreadPoolExecutor.java:2081)\n"
                        "  at ThreadPoolExecutor.reject\n"
                        "     (ThreadPoolExecutor.java:841)\n"
                        "  at ThreadPoolExecutor.execute\n"
                        "     (ThreadPoolExecutor.java:1376)\n"
                        "  at Main.main(Main.java:4)\n"
                        "(caught: main goes on)\n"
                        "true  ← pool.awaitTermination(5, SECONDS)\n");
    assert_string_equal(console_text(NULL, session, 56, 9),
                        "java.util.concurrent.RejectedExecutionException: Task\n"
                        "Main$$Lambda/0x00007f8c3c001228@9025cc1 rejected from\n"
                        "java.util.concurrent.ThreadPoolExecutor@1b6d3586\n"
                        "[Running, pool size = 4, active threads = 4, queued\n"
                        "tasks = 2, completed tasks = 0]\n"
                        "  … 3 frames in the JDK\n"
                        "  at Main.main(Main.java:4)\n"
                        "(caught: main goes on)\n"
                        "true  ← pool.awaitTermination(5, SECONDS)\n");
    assert_string_equal(console_text(NULL, session, 56, 6),
                        "RejectedExecutionException: Task … rejected from\n"
                        "ThreadPoolExecutor[Running, pool size = 4, active\n"
                        "threads = 4, queued tasks = 2, completed tasks = 0]\n"
                        "  at Main.main(Main.java:4)\n"
                        "(caught: main goes on)\n"
                        "true  ← pool.awaitTermination(5, SECONDS)\n");
    assert_string_equal(console_text(NULL, session, 56, 3),
                        "RejectedExecutionException: Task … rejected …\n"
                        "true  ← pool.awaitTermination(5, SECONDS)\n"
                        "\n");
    assert_string_equal(console_text(NULL, session, 38, 3), "RejectedExecutionException: …\n"
                                                            "true\n"
                                                            "\n");
    i18n_set_language(LANGUAGE_ZH);
    assert_string_equal(console_text(NULL, session, 56, 9),
                        "java.util.concurrent.RejectedExecutionException: Task\n"
                        "Main$$Lambda/0x00007f8c3c001228@9025cc1 rejected from\n"
                        "java.util.concurrent.ThreadPoolExecutor@1b6d3586\n"
                        "[Running, pool size = 4, active threads = 4, queued\n"
                        "tasks = 2, completed tasks = 0]\n"
                        "  … 省略 3 个 JDK 栈帧\n"
                        "  at Main.main(Main.java:4)\n"
                        "（异常已捕获，main 继续执行）\n"
                        "true  ← pool.awaitTermination(5, SECONDS)\n");
    i18n_set_language(LANGUAGE_EN);
}

TEST(a_submitted_task_throws_in_silence)
{
    g_autoptr(Session) session = played_to_end("pool fixed(1)\n"
                                               "submit throw\n");
    assert_string_equal(console_text(NULL, session, 56, 0), "");
}

TEST(get_tells_the_cause)
{
    g_autoptr(Session) session = played_to_end("pool fixed(1)\n"
                                               "submit sleep 1s, throw\n"
                                               "get 1\n");
    assert_string_equal(program_text(NULL, session, 60, 0),
                        "  1 pool = Executors.newFixedThreadPool(1);\n"
                        "  2 Future<?> f1 = pool.submit(() -> {         #1  failed\n"
                        "  3     work(1_000);\n"
                        "  4     throw new RuntimeException(\"boom\");\n"
                        "  5 });\n"
                        "  6 f1.get();\n");
    // clang-format off
    assert_string_equal(console_text(NULL, session, 100, 0),
        "java.util.concurrent.ExecutionException: java.lang.RuntimeException: boom\n"
        "  at java.base/java.util.concurrent.FutureTask.report(FutureTask.java:122)\n"
        "  at java.base/java.util.concurrent.FutureTask.get(FutureTask.java:191)\n"
        "  at Main.main(Main.java:6)\n"
        "Caused by: java.lang.RuntimeException: boom\n"
        "  at Main.lambda$main$0(Main.java:4)\n"
        "  at java.base/java.util.concurrent.FutureTask.run(FutureTask.java:317)\n"
        "  at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1144)\n"
        "  at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:642)\n"
        "  at java.base/java.lang.Thread.run(Thread.java:1583)\n"
        "(caught: main goes on)\n");
    // clang-format on
}

TEST(a_worker_dies_under_its_factorys_name)
{
    g_autoptr(Session) session = played_to_end("pool core=1 name=订单-\n"
                                               "execute throw\n"
                                               "set name=late-\n"
                                               "wait 1s\n"
                                               "execute throw\n"
                                               "wait 1s\n"
                                               "execute throw\n");
    assert_string_equal(console_text(NULL, session, 72, 6),
                        "Exception in thread \"订单-1\" RuntimeException: boom\n"
                        "Exception in thread \"订单-2\" RuntimeException: boom\n"
                        "  at Main.lambda$main$1(Main.java:13)\n"
                        "Exception in thread \"late-1\" java.lang.RuntimeException: boom\n"
                        "  at Main.lambda$main$2(Main.java:17)\n"
                        "  … 3 frames in the JDK\n");
}

TEST(a_parent_passes_on_what_befell_its_child)
{
    g_autoptr(Session) session = played_to_end("pool core=1 queue=sync\n"
                                               "execute join(sleep 1s)\n");
    assert_string_equal(
        console_text(NULL, session, 76, 5),
        "Exception in thread \"pool-1-thread-1\" RejectedExecutionException: Task …\n"
        "rejected from ThreadPoolExecutor[Running, pool size = 1, active threads = 1,\n"
        "queued tasks = 0, completed tasks = 0]\n"
        "  at Main.lambda$main$1(Main.java:5)\n"
        "\n");
}

TEST(the_caller_catches_a_task_that_it_runs)
{
    g_autoptr(Session) session = played_to_end("pool core=1 queue=sync policy=caller-runs\n"
                                               "execute sleep 1s\n"
                                               "thread t\n"
                                               "execute throw\n"
                                               "end\n");
    assert_string_equal(console_text(NULL, session, 84, 0),
                        "java.lang.RuntimeException: boom\n"
                        "  at Main.lambda$main$1(Main.java:7)\n"
                        "  at ThreadPoolExecutor$CallerRunsPolicy.rejectedExecution\n"
                        "     (ThreadPoolExecutor.java:2053)\n"
                        "  at ThreadPoolExecutor.reject(ThreadPoolExecutor.java:841)\n"
                        "  at ThreadPoolExecutor.execute(ThreadPoolExecutor.java:1376)\n"
                        "  at Main.lambda$main$2(Main.java:6)\n"
                        "  at Thread.run(Thread.java:1583)\n"
                        "(caught: t goes on)\n");
}

TEST(results_and_hooks_are_printed)
{
    g_autoptr(Session) session = played_to_end("pool core=1 hooks=log daemon=on\n"
                                               "submit throw\n"
                                               "stats\n"
                                               "set core=2\n"
                                               "shutdownNow\n");
    assert_string_equal(console_text(NULL, session, 76, 0),
                        "before  ← #1\n"
                        "after: null  ← #1\n"
                        "Main$1@1b6d3586[Running, pool size = 1, active threads = 0, queued\n"
                        "tasks = 0, completed tasks = 1]\n"
                        "java.lang.IllegalArgumentException\n"
                        "  at ThreadPoolExecutor.setCorePoolSize(ThreadPoolExecutor.java:1561)\n"
                        "  at Main.main(Main.java:15)\n"
                        "(caught: main goes on)\n"
                        "0  ← pool.shutdownNow()\n"
                        "terminated\n"
                        "(the JVM has exited)\n");
}

TEST(running_out_of_threads_ends_the_program)
{
    g_autoptr(Session) session = played_to_end("pool cached\n"
                                               "memory threads=2\n"
                                               "execute 2 x sleep 1s\n");
    assert_string_equal(
        console_text(NULL, session, 76, 0),
        "Exception in thread \"main\" java.lang.OutOfMemoryError: unable to create\n"
        "native thread: possibly out of memory or process/resource limits reached\n"
        "  at Thread.start0(Native Method)\n"
        "  at Thread.start(Thread.java:1553)\n"
        "  at System$2.start(System.java:2577)\n"
        "  at SharedThreadContainer.start(SharedThreadContainer.java:152)\n"
        "  at ThreadPoolExecutor.addWorker(ThreadPoolExecutor.java:953)\n"
        "  at ThreadPoolExecutor.execute(ThreadPoolExecutor.java:1375)\n"
        "  at Main.main(Main.java:3)\n");
}

TEST(the_other_executors_have_frames_of_their_own)
{
    g_autoptr(Session) session = played_to_end("pool virtual\n"
                                               "execute throw\n"
                                               "shutdown\n"
                                               "execute\n");
    assert_string_equal(
        console_text(NULL, session, 76, 0),
        "Exception in thread \"\" java.lang.RuntimeException: boom\n"
        "  at Main.lambda$main$0(Main.java:3)\n"
        "  at ThreadPerTaskExecutor$TaskRunner.run(ThreadPerTaskExecutor.java:314)\n"
        "  at VirtualThread.run(VirtualThread.java:329)\n"
        "java.util.concurrent.RejectedExecutionException\n"
        "  at ThreadPerTaskExecutor.ensureNotShutdown(ThreadPerTaskExecutor.java:107)\n"
        "  at ThreadPerTaskExecutor.start(ThreadPerTaskExecutor.java:270)\n"
        "  at ThreadPerTaskExecutor.execute(ThreadPerTaskExecutor.java:278)\n"
        "  at Main.main(Main.java:6)\n"
        "(caught: main goes on)\n");
}

TEST(a_named_method_has_its_frame_and_its_message)
{
    g_autoptr(Session) session =
        played_to_end("pool fixed(1)\nexecute sleep 1s, throw \"no such address\" as sendMail\n");
    const char *text = console_text(NULL, session, 90, 0);
    assert_contains(text, "java.lang.RuntimeException: no such address\n"
                          "  at Main.sendMail(Main.java)\n"
                          "  at Main.lambda$main$0(Main.java:4)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rejection_folds_as_rows_get_fewer),
        cmocka_unit_test(a_submitted_task_throws_in_silence),
        cmocka_unit_test(get_tells_the_cause),
        cmocka_unit_test(a_worker_dies_under_its_factorys_name),
        cmocka_unit_test(a_parent_passes_on_what_befell_its_child),
        cmocka_unit_test(the_caller_catches_a_task_that_it_runs),
        cmocka_unit_test(results_and_hooks_are_printed),
        cmocka_unit_test(running_out_of_threads_ends_the_program),
        cmocka_unit_test(the_other_executors_have_frames_of_their_own),
        cmocka_unit_test(a_named_method_has_its_frame_and_its_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
