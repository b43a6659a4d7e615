#include "engine/export/snippet.h"
#include "engine/scenario/scenario.h"
#include "tests/support/process.h"
#include "tests/unit/java/imported.h"

TEST(a_constructor_in_real_code)
{
    assert_imports_as(
        "import java.util.concurrent.*;\n"
        "/** Was: new ThreadPoolExecutor(1, 1, 0, SECONDS, queue). */\n"
        "class Config {\n"
        "  static final int CORE = 2 * 3, SLOTS = 1 << 4;\n"
        "  String hint = \"Executors.newCachedThreadPool()\"; char quote = '\"';\n"
        "  @Bean public ThreadPoolExecutor threadPoolExecutor() {\n"
        "    BlockingQueue<Runnable> work = new ArrayBlockingQueue<Runnable>(SLOTS, true);\n"
        "    var io = new java.util.concurrent.ThreadPoolExecutor(\n"
        "        CORE, // core, not max\n"
        "        Math.max(CORE + 4, 8), /* idle, */ 2L,\n"
        "        java.util.concurrent.TimeUnit.MINUTES, work,\n"
        "        new ThreadFactoryBuilder().setNameFormat(\"io-%d\").setDaemon(true).build(),\n"
        "        new ThreadPoolExecutor.CallerRunsPolicy());\n"
        "    io.allowCoreThreadTimeOut(true);\n"
        "    other.setRejectedExecutionHandler(new DiscardPolicy());\n"
        "    return io;\n"
        "  }\n"
        "}\n",
        "pool core=6 max=10 keepalive=2min queue=array(16) policy=caller-runs coretimeout=on "
        "name=io- daemon=on");
}

TEST(numbers_units_and_queues)
{
    assert_imports_as("new ThreadPoolExecutor(0, Integer.MAX_VALUE, 60L, TimeUnit.SECONDS,\n"
                      "    new SynchronousQueue<Runnable>());",
                      "pool core=0 max=unbounded keepalive=60s queue=sync policy=abort");
    assert_imports_as("new ThreadPoolExecutor(0x10, (int) 1_000L / 10, 500, MICROSECONDS,"
                      " new LinkedBlockingDeque<>(010), new DiscardOldestPolicy())",
                      "pool core=16 max=100 keepalive=0.5ms queue=linked(8) policy=discard-oldest");
    assert_imports_as("class Mine extends ThreadPoolExecutor { Mine() { super(1, 2,"
                      " TimeUnit.HOURS.toMillis(1), MILLISECONDS, new TaskQueue(5)); } }",
                      "pool core=1 max=2 keepalive=60min queue=eager(5) policy=abort");
    assert_import_says("new ThreadPoolExecutor(1, 2, Long.MAX_VALUE, DAYS, new TaskQueue())",
                       "longer than a year");
}

TEST(the_factories_and_springs_bean)
{
    assert_imports_as("ExecutorService pool = Executors.newFixedThreadPool(10);\n",
                      "pool core=10 max=10 keepalive=0s queue=linked policy=abort");
    assert_imports_as("Executors\n  .newCachedThreadPool(new NamedThreadFactory(\"rpc\"))",
                      "pool core=0 max=unbounded keepalive=60s queue=sync policy=abort name=rpc");
    assert_imports_as("Executors.newWorkStealingPool(3)", "pool forkjoin parallelism=3 async=on");
    assert_imports_as("new ForkJoinPool(3)", "pool forkjoin parallelism=3");
    assert_imports_as("new ForkJoinPool(3, factory, null, true)",
                      "pool forkjoin parallelism=3 async=on");
    assert_imports_as("Executors.newVirtualThreadPerTaskExecutor()", "pool virtual");
    assert_imports_as("try (var one = newSingleThreadExecutor()) {}",
                      "pool core=1 max=1 keepalive=0s queue=linked policy=abort");
    assert_imports_as("ThreadPoolTaskExecutor executor = new ThreadPoolTaskExecutor();\n"
                      "executor.setCorePoolSize(5); executor.setMaxPoolSize(9);\n"
                      "executor.setQueueCapacity(0); executor.setKeepAliveSeconds(30);\n",
                      "pool core=5 max=9 keepalive=30s queue=sync policy=abort");
}

TEST(what_cannot_be_known_is_named)
{
    const char *code = "int n = 2; n++;\n"
                       "new ThreadPoolExecutor(n, config.getMax(), idle, unit, jobs, (r, e) -> {})";
    assert_import_says(code, "Assumed: - corePoolSize is n, which this text does not settle; 4");
    assert_import_says(code, "maximumPoolSize is config.getMax(),");
    assert_import_says(code, "keepAliveTime is idle,");
    assert_import_says(code, "unit is unit,");
    assert_import_says(code, "the queue is jobs,");
    assert_import_says(code, "handler is (r, e) ->");
    assert_import_says("int a = b + b, b = a + a; newFixedThreadPool(a)", "nThreads is a,");
    assert_import_says("new ThreadPoolExecutor(1, 1, 0, DAYS, q, new RejectedExecutionHandler() {"
                       " void rejectedExecution() { Thread.sleep(1); } })",
                       "handler is new RejectedExecutionHandler()");
    assert_import_says("newFixedThreadPool(1 / 0)", "nThreads is 1 / 0,");
    assert_import_says("int N = 3; newFixedThreadPool(Sizes.N)", "pool core=3 ");
    assert_import_says("int n = 3; newFixedThreadPool(other.n)", "nThreads is other.n,");
    const char *by_machine = "newFixedThreadPool(Runtime.getRuntime().availableProcessors() * 2)";
    assert_import_says(by_machine, "availableProcessors() depends on the machine; 8 stands in");
    assert_import_says(by_machine, "pool core=16 ");
}

TEST(mistakes_are_refused_with_their_place)
{
    assert_import_refused("\n new ThreadPoolExecutor(8, 4, 0, SECONDS, new SynchronousQueue<>())",
                          "2:6: Java throws IllegalArgumentException for core 8 and max 4");
    assert_import_refused("new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(0))",
                          "for a queue of capacity 0");
    assert_import_refused("new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECOND, q)",
                          "1:42: TimeUnit has no SECOND; did you mean SECONDS?");
    assert_import_refused("new ThreadPoolExecutor(1, 1,", "1:23: this bracket is never closed");
    assert_import_refused("new ThreadPoolExecutor(1, 1)", "this call has 2");
    assert_import_refused("Executors.newFixedThreadPool(4294967297)", "does not fit in a Java int");
    assert_import_refused("Executors.newFixedThredPool(4)", "did you mean newFixedThreadPool?");
    assert_import_refused("Executors.newScheduledThreadPool(4)", "that newScheduledThreadPool");
    assert_import_refused("// 线\xB3\xCC", "1:5: this is not UTF-8");
    assert_import_refused("", "1:1: found no pool");
}

TEST(our_own_java_reads_back)
{
    const char *line = "pool core=3 max=7 keepalive=1.5s queue=array(9) policy=discard "
                       "coretimeout=on name=db- daemon=on";
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse_text(line, &problem);
    assert_non_null(scenario);
    g_autofree char *code = java_constructor(&scenario->pools[0], JDK_21);
    assert_imports_as(code, line);
}

TEST(the_command_prints_a_scenario_that_runs_and_no_escape)
{
    g_auto(Finished) import = process_run(
        &(Invocation){.arguments = WORDS("import", "-", "--lang", "zh"),
                      .input = "new ThreadPoolExecutor(1, 2, size(\"\033[2J\\\nexit\"), SECONDS,"
                               " new ArrayBlockingQueue<>(1))"});
    assert_int_equal(import.status, 0);
    assert_contains(import.out, "假设");
    assert_lacks(import.out, "\033");
    assert_lacks(import.out, "\nexit");
    g_auto(Finished) run =
        process_run(&(Invocation){.arguments = WORDS("run", "-", "--json"), .input = import.out});
    assert_contains(run.out, "{\"id\":4,\"outcome\":\"rejected\"");
}

TEST(each_of_several_pools_is_named_and_can_be_picked)
{
    const char *code =
        "io = Executors.newFixedThreadPool(9); cpu = Executors.newFixedThreadPool(2);";
    assert_import_says(code, "builds 2 pools, and this is number 1.");
    assert_import_says(code, "--pick 2 reads: cpu = Executors.newFixedThreadPool(2)");
    const char *path = home_write("Pools.java", code);
    g_auto(Finished) second = RUN("import", path, "--pick", "2");
    assert_contains(second.out, "\npool core=2 max=2 ");
    g_auto(Finished) third = RUN("import", path, "--pick", "3");
    assert_contains(third.err, "there is no number 3 to pick; this text holds 2");
}

TEST(a_prefix_is_kept_as_nearly_as_it_can_be_spelt)
{
    const char *code = "newCachedThreadPool(new NamedThreadFactory(\"[订单 io.%d\"))";
    assert_import_says(code, "name=订单-io-\n");
    assert_import_says(code, "cannot spell the threads' prefix \"[订单 io.\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constructor_in_real_code),
        cmocka_unit_test(numbers_units_and_queues),
        cmocka_unit_test(the_factories_and_springs_bean),
        cmocka_unit_test(what_cannot_be_known_is_named),
        cmocka_unit_test(mistakes_are_refused_with_their_place),
        cmocka_unit_test(our_own_java_reads_back),
        cmocka_unit_test(the_command_prints_a_scenario_that_runs_and_no_escape),
        cmocka_unit_test(each_of_several_pools_is_named_and_can_be_picked),
        cmocka_unit_test(a_prefix_is_kept_as_nearly_as_it_can_be_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
