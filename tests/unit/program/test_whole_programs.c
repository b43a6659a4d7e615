// The Java and the console of several pools, scheduled tasks, stages and locals, on each JDK. The
// names, messages and frames here are those that the JDKs print for these programs.
#include "engine/scenario/scenario.h"
#include "tests/support/home.h"
#include "tests/support/patterns.h"
#include "tests/support/test.h"
#include "tests/unit/program/panes.h"

enum { WIDE = 800 };

static const char *listing_of(const char *scenario)
{
    g_autoptr(Session) session = not_yet_played(scenario);
    return program_text(NULL, session, 57, 0);
}

static const char *console_on(int jdk, const char *scenario)
{
    g_autofree char *text = g_strdup_printf("jdk %d\n%s", jdk, scenario);
    g_autoptr(Session) session = played_to_end(text);
    return console_text(NULL, session, WIDE, 0);
}

static void assert_statement_refused(const char *pool, const char *statement)
{
    g_autofree char *text = g_strconcat(pool, "\n", statement, NULL);
    Problem problem = {0};
    assert_null(scenario_parse_text(text, &problem));
    assert_int_equal(problem.line, 2);
}

TEST(a_catch_skips_the_rest_of_a_run_and_keeps_the_series)
{
    const char *scenario = "pool scheduled(1)\nhorizon 2s\n"
                           "scheduleAtFixedRate 1s: on-run(2, throw as save), read user, catch\n";
    assert_matches(listing_of(scenario), "(?s)try \\{.*save\\(\\);.*\\} catch \\(Exception e\\)");
    assert_matches(console_on(21, scenario), "^(null .*\n){2}\\(the program would run on");
}

TEST(a_finally_clears_after_a_throw_and_after_an_interrupt)
{
    const char *scenario = "pool fixed(1)\nsubmit store user=ann, throw, finally clear user\n"
                           "execute read user\n"
                           "submit store user=bob, sleep 1s, finally clear user\n"
                           "cancel 3\nexecute read user\n";
    assert_matches(listing_of(scenario), "\\} finally \\{ user.remove\\(\\); \\}");
    assert_matches(console_on(21, scenario), "^null .*\n(true .*\nnull |null .*\ntrue )");
}

TEST(pools_and_tasks_are_variables_of_their_own_names)
{
    g_autoptr(Session) session =
        played_to_end("pool fixed(2) as orders\npool scheduled(1) as clock\n"
                      "orders.submit \"check out\" store user=ann, io 200ms\n"
                      "clock.scheduleAtFixedRate 1s after 500ms: on-run(9, throw checked)\n"
                      "get \"check out\"\nhorizon 2s\n");
    assert_string_equal(program_text(NULL, session, 58, 0),
                        "  1 orders = Executors.newFixedThreadPool(2);\n"
                        "  2 clock = Executors.newScheduledThreadPool(1);\n"
                        "  3 ThreadLocal<String> user = new ThreadLocal<>();\n"
                        "  4 var checkOut = orders.submit(() -> {      #1  done\n"
                        "  5     user.set(\"ann\");\n"
                        "  6     readSocket(200);\n"
                        "  7 });\n"
                        "  8 var runs = new AtomicInteger();\n"
                        "  9 clock.scheduleAtFixedRate(() -> {         #2  not due\n"
                        " 10     if (runs.incrementAndGet() == 9) {\n"
                        " 11         sneakyThrow(new IOException(\"boom\"));\n"
                        " 12     }\n"
                        " 13 }, 500, 1_000, MILLISECONDS);\n"
                        " 14 checkOut.get();\n");
    assert_string_equal(console_text(NULL, session, 58, 0), "(the program would run on)\n");
}

TEST(a_name_never_hides_a_word_of_javas_or_another_name)
{
    const char *listing = listing_of("pool fixed(1) as class\npool fixed(1) as System\n"
                                     "submit \"system\"\nsubmit \"f1\"\nsubmit \"2\"\n"
                                     "submit \"mail\"\nsubmit \"mail\"\nget \"mail\"\n");
    assert_contains(listing, "classPool = Executors");
    assert_contains(listing, "system = Executors");
    assert_matches(listing, "(?s)var systemTask =.*var f1Task =.*var task2 =.*var mail =");
    assert_contains(listing, "mail2.get();");
}

TEST(a_name_that_only_a_run_can_settle_is_looked_up)
{
    assert_contains(
        listing_of("pool fixed(2)\nsubmit \"a\"\nthread t\nsubmit \"a\"\nend\nget \"a\"\n"),
        "future(\"a\").get();");
}

TEST(the_syntax_is_that_of_the_jdk)
{
    assert_matches(listing_of("jdk 8\npool fixed(1) name=io-\nasync \"a\"\n"),
                   "(?s)named\\(\"io-\"\\).*CompletableFuture<Void> a =");
    assert_matches(listing_of("jdk 17\npool fixed(1) name=io-\nasync \"a\"\n"),
                   "(?s)named\\(\"io-\"\\).*var a =");
    assert_contains(listing_of("pool fixed(1) name=io-\n"), "Thread.ofPlatform()");
}

TEST(a_stage_is_pending_until_its_source_is_done)
{
    g_autoptr(Session) session =
        played_to_end("pool fixed(1)\nasync sleep 5s\nthen 1:\nhorizon 1s\n");
    assert_matches(program_text(NULL, session, 60, 0), "f1.thenRun.* #2  pending");
}

TEST(scheduled_tasks_and_stages_throw_in_silence)
{
    assert_string_equal(
        console_on(21, "pool scheduled(1) as s\npool core=1 queue=sync policy=caller-runs as p\n"
                       "execute throw\nscheduleAtFixedRate 1s: throw\np.async sleep 1s, throw\n"
                       "p.async throw\nthen 3: throw\nshutdown\nthenAsync 4:\n"),
        "");
}

TEST(each_pool_counts_its_own_threads_and_figures)
{
    const char *console =
        console_on(21, "pool fixed(1) name=a- as a\npool fixed(1) as b\npool scheduled(1) as c\n"
                       "pool fixed(2) as d\nexecute\nb.execute\nd.execute sleep 1s\n"
                       "d.execute throw\nc.execute\nc.shutdown\nc.delay 1s:\n");
    assert_contains(console, "Exception in thread \"pool-3-thread-2\"");
    assert_matches(console, "Task java.util.concurrent.ScheduledThreadPoolExecutor\\$Scheduled.* "
                            "rejected from java.util.concurrent.ScheduledThreadPoolExecutor@\\w+"
                            "\\[Terminated, pool size = 0, active threads = 0, queued tasks = 0, "
                            "completed tasks = 1]");
}

TEST(the_common_pools_threads_have_its_names)
{
    static const char two[] = "pool fixed(1)\ncpus 2\nexecute\ncommon.execute throw\n";
    assert_contains(console_on(21, two), "in thread \"Thread-0\"");
    assert_contains(console_on(25, two), "in thread \"ForkJoinPool.commonPool-worker-1\"");
    assert_contains(console_on(11, "pool fixed(1)\ncpus 4\ncommon.execute throw\n"),
                    "in thread \"ForkJoinPool.commonPool-worker-3\"");
}

TEST(jdk_8_has_messages_of_its_own)
{
    static const char rejection[] = "pool fixed(1)\nshutdown\nsubmit\n";
    assert_matches(console_on(8, rejection), "FutureTask@\\w+ rejected from");
    assert_matches(console_on(11, rejection), "FutureTask@\\w+\\[Not completed, task = ");
    static const char exhaustion[] = "pool cached\nmemory threads=2\nexecute 2 x sleep 1s\n";
    assert_contains(console_on(8, exhaustion), "unable to create new native thread\n");
    assert_contains(console_on(17, exhaustion), "unable to create native thread: possibly");
    assert_contains(console_on(25, "pool fixed(1)\nset core=2\n"),
                    "corePoolSize must be less than or equal to maximumPoolSize");
}

TEST(jdk_8_puts_an_error_around_a_checked_exception)
{
    static const char checked[] = "pool fixed(1)\nexecute throw checked\n";
    assert_string_equal(
        console_on(8, checked),
        "Exception in thread \"pool-1-thread-1\" java.lang.Error: java.io.IOException: boom\n"
        "  at java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1155)\n"
        "  at java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:624)\n"
        "  at java.lang.Thread.run(Thread.java:750)\n"
        "Caused by: java.io.IOException: boom\n"
        "  at Main.lambda$main$0(Main.java:3)\n"
        "  at java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1149)\n"
        "  ... 2 more\n");
    assert_contains(console_on(11, checked), "\"pool-1-thread-1\" java.io.IOException: boom\n");
}

TEST(lambdas_are_named_as_each_javac_names_them)
{
    static const char nested[] = "pool fixed(2)\nexecute execute(throw)\n";
    assert_contains(console_on(8, nested), "Main.lambda$null$0(Main.java:4)");
    assert_contains(console_on(21, nested), "Main.lambda$main$0(Main.java:4)");
    assert_contains(console_on(25, nested), "Main.lambda$main$1(Main.java:4)");
}

TEST(a_hook_that_throws_hears_of_it_from_jdk_11_on)
{
    static const char hook[] = "pool fixed(1) hooks=throw\nexecute\n";
    assert_lacks(console_on(8, hook), "after: java.lang.RuntimeException: hook");
    assert_contains(console_on(11, hook), "after: java.lang.RuntimeException: hook");
    assert_contains(console_on(11, hook), "at Main$1.afterExecute(Main.java:7)");
}

TEST(get_on_a_stage_tells_what_befell_its_source)
{
    assert_matches(console_on(21, "pool fixed(1)\nasync sleep 1s\nthen 1: throw\nthen 2:\nget 3\n"),
                   "Caused by: java.lang.RuntimeException: boom\n.*lambda\\$main\\$1.*\n"
                   ".*UniRun.tryFire.*\n.*postComplete.*\n.*AsyncRun.run");
    static const char cancelled[] = "pool fixed(1)\nasync sleep 1s\ncancel 1\nget 1\n";
    assert_matches(console_on(21, cancelled), "CancellationException\n.*CompletableFuture.cancel");
    assert_matches(console_on(25, cancelled), "CancellationException: get\n.*reportGet");
}

TEST(a_read_prints_the_value_as_it_is)
{
    g_autoptr(Session) session = played_to_end(
        "pool fixed(1)\nexecute store user=\"a@b[ from c\"\nexecute read user\nread user\n");
    assert_string_equal(console_text(NULL, session, 56, 2), "a@b[ from c  ← #2 user.get()\n"
                                                            "null  ← user.get()\n");
}

TEST(a_thread_for_each_task_has_no_pool_to_call)
{
    g_autoptr(Session) session =
        not_yet_played("pool thread-per-task\nexecute 2 x sleep 1s as sendMail\n");
    assert_string_equal(program_text(NULL, session, 80, 0),
                        "  1 for (int i = 0; i < 2; i++)\n"
                        "  2     new Thread(() -> sendMail()).start(); // 1 s\n");
    for (const char *const *statement =
             WORDS("submit", "shutdown", "await 1s", "stats", "set core=1", "async",
                   "execute join(sleep 1s)", "execute shutdown");
         *statement; statement++)
        assert_statement_refused("pool thread-per-task", *statement);
}

TEST(a_method_has_a_name_that_java_would_take)
{
    for (const char *const *statement = WORDS(
             "execute sleep 1s as", "execute sleep 1s as class", "execute sleep 1s as wait",
             "execute sleep 1s as send-mail", "execute sleep 1s as 2nd", "execute sleep 1s as a.b",
             "execute shutdown as stop", "execute throw \"\"", "execute throw \"open");
         *statement; statement++)
        assert_statement_refused("pool fixed(1)", *statement);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_catch_skips_the_rest_of_a_run_and_keeps_the_series),
        cmocka_unit_test(a_finally_clears_after_a_throw_and_after_an_interrupt),
        cmocka_unit_test(pools_and_tasks_are_variables_of_their_own_names),
        cmocka_unit_test(a_name_never_hides_a_word_of_javas_or_another_name),
        cmocka_unit_test(a_name_that_only_a_run_can_settle_is_looked_up),
        cmocka_unit_test(the_syntax_is_that_of_the_jdk),
        cmocka_unit_test(a_stage_is_pending_until_its_source_is_done),
        cmocka_unit_test(scheduled_tasks_and_stages_throw_in_silence),
        cmocka_unit_test(each_pool_counts_its_own_threads_and_figures),
        cmocka_unit_test(the_common_pools_threads_have_its_names),
        cmocka_unit_test(jdk_8_has_messages_of_its_own),
        cmocka_unit_test(jdk_8_puts_an_error_around_a_checked_exception),
        cmocka_unit_test(lambdas_are_named_as_each_javac_names_them),
        cmocka_unit_test(a_hook_that_throws_hears_of_it_from_jdk_11_on),
        cmocka_unit_test(get_on_a_stage_tells_what_befell_its_source),
        cmocka_unit_test(a_read_prints_the_value_as_it_is),
        cmocka_unit_test(a_thread_for_each_task_has_no_pool_to_call),
        cmocka_unit_test(a_method_has_a_name_that_java_would_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
