#include "engine/export/snippet.h"
#include "engine/import/import.h"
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
    assert_import_says("new ThreadPoolExecutor(1, 2, 30L * 24 * 3600 * 1000, MILLISECONDS, new "
                       "SynchronousQueue<>())",
                       "keepalive=43200min");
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
    assert_import_says(code, "corePoolSize is n, which this text does not settle");
    assert_import_unknown(code, "core, max, keepalive, queue");
    assert_import_says(code, "maximumPoolSize is config.getMax(),");
    assert_import_says(code, "unit is unit,");
    assert_import_says(code, "workQueue is jobs,");
    assert_import_says(code, "the task is discarded");
    assert_import_says("int a = b + b, b = a + a; newFixedThreadPool(a)", "nThreads is a,");
    assert_import_says("new ThreadPoolExecutor(1, 1, 0, DAYS, q, new RejectedExecutionHandler() {"
                       " void rejectedExecution() { Thread.sleep(1); } })",
                       "handler is new RejectedExecutionHandler()");
    assert_import_says("newFixedThreadPool(1 / 0)", "nThreads is 1 / 0,");
    assert_import_says("class Sizes { static final int N = 3; } newFixedThreadPool(Sizes.N)",
                       "pool core=3 ");
    assert_import_says("int N = 3; newFixedThreadPool(Sizes.N)", "nThreads is Sizes.N,");
    assert_import_says("int n = 3; newFixedThreadPool(other.n)", "nThreads is other.n,");
    const char *by_machine = "newFixedThreadPool(Runtime.getRuntime().availableProcessors() * 2)";
    assert_import_says(by_machine, "and so on the machine; 8 processors stand in");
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
    assert_import_refused("Executors.newThreadPerTaskExecutor(f)", "whose rules are not known");
    assert_import_refused("// 线\xB3\xCC", "if there is one, save the file as UTF-8");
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
    g_autofree char *older = java_constructor(&scenario->pools[0], JDK_8);
    assert_imports_as(older, line);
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
    assert_import_says(code, "Found 2 pools. This is number 1.");
    assert_import_says(code, "--pick 2 reads cpu = Executors.newFixedThreadPool(2)");
    const char *path = home_write("Pools.java", code);
    g_auto(Finished) second = RUN("import", path, "--pick", "2");
    assert_contains(second.out, "\npool core=2 max=2 ");
    g_auto(Finished) third = RUN("import", path, "--pick", "3");
    assert_contains(third.err, "there is no number 3 to pick; this text holds 2");
}

TEST(a_prefix_is_kept_as_nearly_as_it_can_be_spelt)
{
    const char *code =
        "newCachedThreadPool(new ThreadFactoryBuilder().setNameFormat(\"[订单 io.%d\").build())";
    assert_import_says(code, "name=订单-io-\n");
    assert_import_says(code, "cannot spell the threads' prefix \"[订单 io.\"");
}

TEST(a_name_is_read_only_if_nothing_else_can_change_it)
{
    static const char *const settled[] = {
        "class A { private int n = 3; void f() { newFixedThreadPool(n); } }",
        "class A { final int n; A() { n = 3; } void f() { newFixedThreadPool(this.n); } }",
        "class A { void g() { int n = 9; } void f() { int a = 1, n = 3; newFixedThreadPool(n); } }",
        "class A { void f() { newFixedThreadPool(N); } static final int N = 3; }",
        "val n: Int = 3\nval pool = Executors.newFixedThreadPool(n)\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settled); i++) {
        assert_import_says(settled[i], "pool core=3 ");
        assert_import_unknown(settled[i], "");
    }
    static const char *const open[] = {
        "int n = 3; --n; newFixedThreadPool(n);",
        "int n = 3; n <<= 1; newFixedThreadPool(n);",
        "newFixedThreadPool(65536 * 65536 / 1073741824);",
        "newFixedThreadPool((int) 4294967300L);",
        "double n = 5; newFixedThreadPool((int) (n / 2 * 2));",
        "if (small) n = 3; newFixedThreadPool(n);",
        "static final int n = 3; sizes.forEach(n -> newFixedThreadPool(n));",
        "static final int n = 3; for (int n : sizes) { newFixedThreadPool(n); }",
        "class A { int n = 3; void f(A b) { b.n = 9; newFixedThreadPool(n); } }",
        "class A { int n; void g() { n = 3; } void f() { newFixedThreadPool(n); } }",
        "class A { void g() { int n = 3; } void f() { newFixedThreadPool(n); } }",
        "class B { static final int n = 3; } class A { void f() { newFixedThreadPool(n); } }",
        "class A { public static int n = 3; void f() { newFixedThreadPool(n); } }",
        "@Data class A { private int n = 3; void f() { newFixedThreadPool(n); } }",
        "class A { @Inject int n = 3; void f() { newFixedThreadPool(n); } }",
        "class A { @Value(\"${a.n}\") int n; Executor e = newFixedThreadPool(n); }\na.n=3\n",
        "fun make(n: Int = 3) = Executors.newFixedThreadPool(n)",
        "newFixedThreadPool(limits.max(3, 4))",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(open); i++)
        assert_import_unknown(open[i], "core, max");
}

static void assert_spring_unknown(const char *uses, const char *options)
{
    g_autofree char *code = g_strdup_printf(
        "class A { Executor make() { var e = new ThreadPoolTaskExecutor(); %s } }", uses);
    assert_import_unknown(code, options);
}

TEST(a_use_that_is_not_understood_makes_options_unknown)
{
    const char *all = "core, max, keepalive, queue, policy, coretimeout, name, daemon";
    assert_spring_unknown("e.setCorePoolSize(2); e.initialize(); log.info(\"{}\", e); return e;",
                          "");
    assert_spring_unknown("e.setTaskDecorator(r -> { return r; }); e.setCorePoolSize(2);", "");
    assert_spring_unknown("if (big) { e.setMaxPoolSize(9); }", "max");
    assert_spring_unknown("if (big)\n e.setMaxPoolSize(9);", "max");
    assert_spring_unknown("if (small) return e; e.setQueueCapacity(9);", "queue");
    assert_spring_unknown("size.ifPresent(e::setCorePoolSize);", "core");
    assert_spring_unknown("var same = e; if (big) same.setCorePoolSize(9);", "core");
    assert_spring_unknown("e.execute(job); e.setCorePoolSize(9);", "core");
    assert_spring_unknown("e.getThreadPoolExecutor().setMaximumPoolSize(9);", "max");
    assert_spring_unknown("return e; } void grow() { make().setCorePoolSize(9);", "core");
    assert_spring_unknown(
        "return e; } void b() { var f = new ThreadPoolTaskExecutor(); f.setCorePoolSize(9);", "");
    assert_spring_unknown("Tuning.apply(e);", all);
    assert_import_unknown("@Bean @ConfigurationProperties(\"mail\") Executor e() { return new "
                          "ThreadPoolTaskExecutor(); }",
                          all);
    assert_spring_unknown("e.setVirtualThreads(true);", all);
    assert_import_unknown(
        "var p = (ThreadPoolExecutor) newFixedThreadPool(2); p.setMaximumPoolSize(9);", "max");
    assert_import_unknown("ExecutorService p = newFixedThreadPool(2); server.use(p);", "");
    assert_import_unknown(
        "ExecutorService p = newCachedThreadPool(); ((ThreadPoolExecutor) p).setCorePoolSize(1);",
        "core");
    assert_import_unknown(
        "new ThreadPoolTaskExecutor() { BlockingQueue createQueue(int n) { return q; } }", "queue");
    assert_import_unknown("newCachedThreadPool(threadFactoryBuilder.build())", "name, daemon");
    assert_import_unknown("newCachedThreadPool(r -> { var t = new Thread(r, \"a\"); if (b) "
                          "t.setDaemon(true); return t; })",
                          "daemon");
    assert_import_unknown("new ThreadPoolExecutor(1, 1, 0, SECONDS, linkedBlockingQueue(), extra)",
                          "queue, policy, name, daemon");
}

TEST(initialisers_and_subclasses_are_read)
{
    assert_import_says(
        "class A { static final ThreadPoolExecutor P = new ThreadPoolExecutor(1, 1, 5, SECONDS,"
        " new SynchronousQueue<>()); static { P.allowCoreThreadTimeOut(true); } }",
        "pool core=1 max=1 keepalive=5s queue=sync policy=abort coretimeout=on\n");
    assert_import_says(
        "class Mail extends ThreadPoolTaskExecutor { Mail(int n) { this.setCorePoolSize(n); } }"
        " var mail = new Mail(6); mail.setQueueCapacity(3);",
        "pool core=6 max=unbounded keepalive=60s queue=linked(3) ");
    assert_import_says(
        "fun pool() = ThreadPoolTaskExecutor().apply {\n corePoolSize = 2\n maxPoolSize = 4\n}",
        "pool core=2 max=4 ");
    assert_import_says("@Bean Executor e() { var e = new ThreadPoolTaskExecutor(); e.initialize();"
                       " e.setQueueCapacity(7); return e; }",
                       "queue=linked(7)");
    assert_import_says("e = new ThreadPoolTaskExecutor(); e.setCorePoolSize(2);"
                       " e = new ThreadPoolTaskExecutor(); e.setCorePoolSize(3);",
                       "pool core=2 ");
}

TEST(nothing_is_concluded_from_a_stand_in)
{
    g_autofree char *queue = imported("new ThreadPoolExecutor(1, 9, 0, SECONDS, jobs)");
    assert_lacks(queue, "queue=linked ");
    g_autofree char *max =
        imported("new ThreadPoolExecutor(1, size, 0, SECONDS, new LinkedBlockingQueue<>())");
    assert_lacks(max, "the queue has no limit");
    g_autofree char *priority =
        imported("new ThreadPoolExecutor(1, 9, 0, SECONDS, new PriorityBlockingQueue<>())");
    assert_lacks(priority, "the queue has no limit");
    assert_import_says(
        "new ThreadPoolExecutor(Runtime.getRuntime().availableProcessors(), 2, 0, SECONDS, jobs)",
        "pool core=2 max=2 ");
}

TEST(scheduled_pools)
{
    assert_imports_as("Executors.newScheduledThreadPool(4)", "pool scheduled(4)");
    assert_imports_as("Executors.newSingleThreadScheduledExecutor()", "pool scheduled(1)");
    assert_imports_as(
        "var p = new ScheduledThreadPoolExecutor(2, new DiscardPolicy());\n"
        "p.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);\n"
        "p.setContinueExistingPeriodicTasksAfterShutdownPolicy(true);\n"
        "p.setRemoveOnCancelPolicy(true);\n",
        "pool scheduled(2) policy=discard keep-delayed=off keep-periodic=on remove-on-cancel=on");
    assert_imports_as(
        "var s = new ThreadPoolTaskScheduler(); s.setPoolSize(5); s.setErrorHandler(h);",
        "pool scheduled(5)");
    assert_import_says(
        "var p = newScheduledThreadPool(1); p.scheduleWithFixedDelay(job, 1, 2, MINUTES);",
        "scheduleWithFixedDelay 2min after 60s: sleep 12s");
    assert_import_unknown(
        "var p = new ScheduledThreadPoolExecutor(n); if (b) p.setRemoveOnCancelPolicy(true);",
        "core, remove-on-cancel");
}

TEST(a_task_whose_times_are_not_read_is_named)
{
    const char *code = "var s = newScheduledThreadPool(1); s.scheduleAtFixedRate(a, 0, period, "
                       "SECONDS); s.scheduleAtFixedRate(b, 0, 5, SECONDS);";
    assert_import_says(code,
                       "could not read the times of scheduleAtFixedRate(a, 0, period, SECONDS)");
    assert_import_says(code, "\nscheduleAtFixedRate 5s ");
    assert_import_says("var s = new ThreadPoolTaskScheduler(); s.schedule(a, cron);",
                       "could not read the times of schedule(a, cron)");
}

#define KOTLIN_POOL "val p = ThreadPoolExecutor(2, 4, 60L, SECONDS, LinkedBlockingQueue(10)"
#define KOTLIN_FACTORY "{ r -> Thread(r, \"io\").apply { isDaemon = true } }"

TEST(kotlins_lambdas_are_arguments)
{
    static const char *const named[] = {
        KOTLIN_POOL ") " KOTLIN_FACTORY,
        KOTLIN_POOL ", ThreadFactory " KOTLIN_FACTORY ")",
        "val p = Executors.newFixedThreadPool(4) " KOTLIN_FACTORY,
        "val p = Executors.newCachedThreadPool " KOTLIN_FACTORY,
        KOTLIN_POOL ")\np.setThreadFactory " KOTLIN_FACTORY,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        assert_import_says(named[i], " name=io daemon=on\n");
        assert_import_unknown(named[i], "");
    }
    assert_import_unknown(KOTLIN_POOL ") { r, _ -> r.run() }", "policy");
    assert_import_says(KOTLIN_POOL ") { _, _ -> log.warn(\"full\") }", "policy=discard");
    assert_import_unknown(KOTLIN_POOL ")\np.setRejectedExecutionHandler { r, _ -> r.run() }",
                          "policy");
    assert_import_unknown(KOTLIN_POOL ") { Thread(it, \"a\").apply { if (b) isDaemon = true } }",
                          "daemon");
    assert_import_unknown(KOTLIN_POOL ") " KOTLIN_FACTORY "\np.corePoolSize = 3", "core");
    assert_import_unknown("val p = ThreadPoolTaskExecutor().apply { setRejectedExecutionHandler { "
                          "r, _ -> r.run() } }",
                          "policy");
    assert_import_unknown("class M : Marker, ThreadPoolExecutor(1, 1, 0, SECONDS, "
                          "SynchronousQueue()) { override fun execute(r: Runnable) { } }",
                          "queue, policy");
}

static void assert_pool_count(const char *code, guint count)
{
    g_autoptr(Import) import = import_read(code, strlen(code), &(Problem){0});
    assert_non_null(import);
    assert_int_equal(import->pools->len, count);
}

TEST(each_call_of_a_helper_is_a_pool)
{
    const char *code =
        "class P { static ThreadPoolExecutor make(String name, int n, int q) {\n"
        "  return new ThreadPoolExecutor(n, n * 2, 30, SECONDS, new ArrayBlockingQueue<>(q),\n"
        "    new ThreadFactoryBuilder().setNameFormat(name + \"-%d\").build()); }\n"
        "  Executor io = make(\"io\", 16, 1000), mail = make(\"mail\", 2, 50); }\n";
    assert_imports_as(code,
                      "pool core=16 max=32 keepalive=30s queue=array(1000) policy=abort name=io-");
    assert_import_unknown(code, "");
    g_auto(Finished) second = RUN("import", home_write("P.java", code), "--pick", "2");
    assert_contains(second.out,
                    "\npool core=2 max=4 keepalive=30s queue=array(50) policy=abort name=mail-\n");
    assert_import_says(
        "fun make(f: (Int) -> Unit, n: Int) = newFixedThreadPool(n)\nval a = make(g, 3)",
        "pool core=3 ");
    assert_import_unknown(
        "fun make(a: Int, n: Int) = newFixedThreadPool(n)\nval p = make(n = 1, a = 2)",
        "core, max");
    assert_import_unknown(
        "class P { ThreadPoolTaskExecutor make(int n) { var e = new ThreadPoolTaskExecutor();"
        " e.setCorePoolSize(n); return e; } void f() { make(2).setMaxPoolSize(9); } }",
        "max");
    assert_pool_count(
        "class P { Executor get() { if (p == null) p = newCachedThreadPool(); return p; }"
        " void f() { get(); get(); } }",
        1);
    assert_pool_count(
        "class P { @Bean Executor e() { return newCachedThreadPool(); } void f() { e(); e(); } }",
        1);
    assert_pool_count("class P { Executor m(int n) { return "
                      "Ttl.getTtlExecutor(newFixedThreadPool(n)); } Executor a = m(1), b = m(2); }",
                      2);
    assert_pool_count("class P { Executor m(int n) { return all.computeIfAbsent(n, k -> "
                      "newFixedThreadPool(n)); } Executor a = m(1), b = m(1); }",
                      1);
    g_autofree char *unnamed = imported(
        "newCachedThreadPool(new ThreadFactoryBuilder().setNameFormat(name + \"-%d\").build())");
    assert_lacks(unnamed, "cannot spell");
}

TEST(each_builder_is_counted_and_listed)
{
    const char *code = "class B { Executor a(ThreadPoolTaskExecutorBuilder b) { return "
                       "b.corePoolSize(5).build(); }\n"
                       " Executor h = ExecutorBuilder.create().setCorePoolSize(5).build(); }";
    assert_pool_count(code, 2);
    g_auto(Finished) run = RUN("import", home_write("B.java", code), "--json");
    assert_int_equal(run.status, 2);
    assert_contains(run.out, "\"not_read\":\"ThreadPoolTaskExecutorBuilder is a builder");
    assert_contains(run.out, "\"not_read\":\"ExecutorBuilder is a builder");
    assert_pool_count(
        "var b = new TaskExecutorBuilder(); x = b.build(); y = b.maxPoolSize(2).build();", 2);
    assert_pool_count("val p = ThreadPoolTaskExecutorBuilder().corePoolSize(2).build()", 1);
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
        cmocka_unit_test(a_name_is_read_only_if_nothing_else_can_change_it),
        cmocka_unit_test(a_use_that_is_not_understood_makes_options_unknown),
        cmocka_unit_test(initialisers_and_subclasses_are_read),
        cmocka_unit_test(nothing_is_concluded_from_a_stand_in),
        cmocka_unit_test(scheduled_pools),
        cmocka_unit_test(a_task_whose_times_are_not_read_is_named),
        cmocka_unit_test(kotlins_lambdas_are_arguments),
        cmocka_unit_test(each_call_of_a_helper_is_a_pool),
        cmocka_unit_test(each_builder_is_counted_and_listed),
        cmocka_unit_test(a_prefix_is_kept_as_nearly_as_it_can_be_spelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
