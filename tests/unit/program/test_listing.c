#include "engine/driver/driver.h"
#include "tests/support/test.h"
#include "tests/unit/program/panes.h"
#include "tui/text/i18n.h"

static void type(Session *session, const char *statement)
{
    assert_true(session_act(session, statement, &(Problem){0}));
    session_seek(session, G_MAXUINT32);
}

TEST(a_loop_shows_its_latest_tasks_and_counts_the_rest)
{
    g_autoptr(Session) session = played_to("pool core=2 max=4 keepalive=5s queue=array(2)\n"
                                           "execute 7 x sleep 1s\n"
                                           "wait 8s\n"
                                           "shutdown\n"
                                           "await 5s\n",
                                           "task 3 is running");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = new ThreadPoolExecutor(2, 4, 5, SECONDS,\n"
                        "      new ArrayBlockingQueue<>(2));\n"
                        "  for (int i = 0; i < 7; i++)      +4  #5   #6  runs\n"
                        "      pool.execute(() -> work(1_000));      #7  rejected\n"
                        "▶ Thread.sleep(8_000);\n"
                        "  pool.shutdown();\n"
                        "  System.out.println(pool.awaitTermination(5, SECONDS));\n");
    i18n_set_language(LANGUAGE_ZH);
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = new ThreadPoolExecutor(2, 4, 5, SECONDS,\n"
                        "      new ArrayBlockingQueue<>(2));\n"
                        "  for (int i = 0; i < 7; i++)      +4  #5   #6  执行中\n"
                        "      pool.execute(() -> work(1_000));      #7  被拒绝\n"
                        "▶ Thread.sleep(8_000);\n"
                        "  pool.shutdown();\n"
                        "  System.out.println(pool.awaitTermination(5, SECONDS));\n");
    i18n_set_language(LANGUAGE_EN);
    assert_string_equal(program_text(NULL, session, 64, 0),
                        "  1 pool = new ThreadPoolExecutor(2, 4, 5, SECONDS,\n"
                        "  2     new ArrayBlockingQueue<>(2));\n"
                        "  3 for (int i = 0; i < 7; i++) +3  #4  waits  #5  runs\n"
                        "  4     pool.execute(() -> work(1_000));  #6  runs  #7  rejected\n"
                        "▶ 5 Thread.sleep(8_000);\n"
                        "  6 pool.shutdown();\n"
                        "  7 System.out.println(pool.awaitTermination(5, SECONDS));\n");
}

TEST(the_constructor_stays_in_sight_while_there_is_room)
{
    g_autoptr(Session) session = played_to("pool core=2 max=4 keepalive=5s queue=array(2)\n"
                                           "execute sleep 100ms\n"
                                           "wait 200ms\n"
                                           "execute sleep 3s\n"
                                           "execute sleep 3s\n"
                                           "execute sleep 1s\n"
                                           "execute sleep 1s\n"
                                           "execute sleep 3s\n"
                                           "execute sleep 3s\n"
                                           "execute sleep 1s\n"
                                           "shutdown\n",
                                           "task 7 exists");
    assert_string_equal(program_text(NULL, session, 56, 8),
                        "  pool = new ThreadPoolExecutor(2, 4, 5, SECONDS,\n"
                        "      new ArrayBlockingQueue<>(2));\n"
                        "  …\n"
                        "  pool.execute(() -> work(1_000));          #5  waits\n"
                        "  pool.execute(() -> work(3_000));          #6  runs\n"
                        "▶ pool.execute(() -> work(3_000));          #7  now\n"
                        "  pool.execute(() -> work(1_000));\n"
                        "  pool.shutdown();\n");
    assert_string_equal(program_text(NULL, session, 38, 3),
                        "  pool.execute(() -> work(3_000)); #6\n"
                        "▶ pool.execute(() -> work(3_000)); #7\n"
                        "  pool.execute(() -> work(1_000));\n");
}

TEST(racing_threads_are_named)
{
    g_autoptr(Session) session = played_to("pool core=1 queue=array(2) policy=caller-runs\n"
                                           "thread 对手\n"
                                           "execute sleep 2s\n"
                                           "end\n"
                                           "execute sleep 2s\n"
                                           "schedule\n"
                                           "main until add-worker.check\n"
                                           "对手 until add-worker.cas\n"
                                           "end\n",
                                           "task 2 exists");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = new ThreadPoolExecutor(1, 1, 60, SECONDS,\n"
                        "      new ArrayBlockingQueue<>(2),\n"
                        "      new ThreadPoolExecutor.CallerRunsPolicy());\n"
                        "  new Thread(() -> {\n"
                        "▶     pool.execute(() -> work(2_000)); ◀对手  #2  now\n"
                        "  }, \"对手\").start();\n"
                        "▶ pool.execute(() -> work(2_000)); ◀main    #1  now\n");
}

TEST(a_task_that_is_asked_for_has_a_variable)
{
    g_autoptr(Session) session = played_to_end("pool fixed(1)\n"
                                               "submit 3 x sleep 1s\n"
                                               "get 3 500ms\n"
                                               "cancel 3\n");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = Executors.newFixedThreadPool(1);\n"
                        "  for (int i = 0; i < 2; i++)\n"
                        "      pool.submit(() -> work(1_000));  #1   #2  done\n"
                        "  Future<?> f3 =\n"
                        "      pool.submit(() -> work(1_000));      #3  cancelled\n"
                        "  f3.get(500, MILLISECONDS);\n"
                        "  System.out.println(f3.cancel(true));\n");
}

TEST(children_stand_on_the_line_that_made_them)
{
    g_autoptr(Session) session = played_to_end("pool fixed(2)\n"
                                               "submit 2 x sleep 1s, join(sleep 1s)\n"
                                               "get 1\n");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = Executors.newFixedThreadPool(2);\n"
                        "  Future<?> f1 = pool.submit(() -> {        #1  blocked\n"
                        "      work(1_000);\n"
                        "      waitFor(\n"
                        "          pool.submit(() -> work(1_000)));  #3  waits\n"
                        "  });\n"
                        "  pool.submit(() -> {                       #2  blocked\n"
                        "      work(1_000);\n"
                        "      waitFor(\n"
                        "          pool.submit(() -> work(1_000)));  #4  waits\n"
                        "  });\n"
                        "▶ f1.get();\n");
}

TEST(a_split_is_one_line)
{
    g_autoptr(Session) session = played_to_end("pool forkjoin parallelism=2\n"
                                               "execute split(2, cpu 1s), join(throw)\n");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = new ForkJoinPool(2);\n"
                        "  pool.execute(() -> {                      #1  failed\n"
                        "      split(2, () -> compute(1_000)); +4  #6   #7  done\n"
                        "      ForkJoinTask.adapt(() -> {            #8  failed\n"
                        "          throw new RuntimeException(\"boom\");\n"
                        "      }).fork().join();\n"
                        "  });\n");
}

TEST(loads_hooks_and_semaphores)
{
    g_autoptr(Session) session = played_to_end("pool virtual\n"
                                               "cpus 2\n"
                                               "resource db 2\n"
                                               "load rate=3/s for 2s: use db exp(50ms)\n"
                                               "execute pinned(sleep 1s)\n"
                                               "wait 3s\n"
                                               "on-exit\n"
                                               "shutdown\n"
                                               "await 1s\n"
                                               "end\n");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = Executors.newVirtualThreadPerTaskExecutor();\n"
                        "  // java -XX:ActiveProcessorCount=2\n"
                        "  Semaphore dbPermits = new Semaphore(2, true);\n"
                        "  Thread hook = new Thread(() -> {\n"
                        "      try {\n"
                        "          pool.shutdown();\n"
                        "          System.out.println(\n"
                        "              pool.awaitTermination(1, SECONDS));\n"
                        "      } catch (Exception e) { e.printStackTrace(); }\n"
                        "  }, \"hook\");\n"
                        "  Runtime.getRuntime().addShutdownHook(hook);\n"
                        "  new Thread(() -> {\n"
                        "      for (long end = now() + 2_000; now() < end; ) {\n"
                        "          sleep(exp(1_000.0 / 3)); +2  #4   #5  done\n"
                        "          pool.execute(() ->  #6   #7   #8   #9  done\n"
                        "              use(dbPermits, exp(50)));\n"
                        "      }\n"
                        "  }, \"load\").start();\n"
                        "  pool.execute(() -> {                      #1  done\n"
                        "      synchronized (new Object()) {\n"
                        "          work(1_000);\n"
                        "      }\n"
                        "  });\n"
                        "  Thread.sleep(3_000);\n");
}

TEST(what_was_typed_comes_last)
{
    g_autoptr(Session) session = played_to_end("pool core=1 queue=array(1)\n"
                                               "submit sleep 1s\n");
    type(session, "get 1");
    type(session, "set max=2");
    type(session, "execute cpu 1s");
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = new ThreadPoolExecutor(1, 1, 60, SECONDS,\n"
                        "      new ArrayBlockingQueue<>(1));\n"
                        "  pool.submit(() -> work(1_000));           #1  done\n"
                        "  // you typed, each on a new thread:\n"
                        "  future(1).get();\n"
                        "  pool.setMaximumPoolSize(2);\n"
                        "  pool.execute(() -> compute(1_000));       #2  done\n");
    i18n_set_language(LANGUAGE_ZH);
    assert_string_equal(program_text(NULL, session, 56, 0),
                        "  pool = new ThreadPoolExecutor(1, 1, 60, SECONDS,\n"
                        "      new ArrayBlockingQueue<>(1));\n"
                        "  pool.submit(() -> work(1_000));           #1  已完成\n"
                        "  // 你输入的语句，各开一个线程执行：\n"
                        "  future(1).get();\n"
                        "  pool.setMaximumPoolSize(2);\n"
                        "  pool.execute(() -> compute(1_000));       #2  已完成\n");
    i18n_set_language(LANGUAGE_EN);
}

TEST(a_statement_has_a_short_label)
{
    g_autoptr(Session) session = not_yet_played("pool fixed(1)\n"
                                                "submit sleep 1s\n"
                                                "execute 3 x sleep 1s, throw\n"
                                                "get 1\n"
                                                "await 5s\n"
                                                "set policy=discard\n");
    static const char *const labels[] = {"",
                                         "",
                                         "pool.submit(() -> work(1_000))",
                                         "pool.execute(…)",
                                         "f1.get()",
                                         "pool.awaitTermination(5, SECONDS)",
                                         "pool.setRejectedExecutionHandler(…)",
                                         ""};
    g_autoptr(ProgramPane) pane = program_pane_new();
    for (uint32_t number = 0; number < G_N_ELEMENTS(labels); number++)
        assert_string_equal(program_statement_java(pane, session, number), labels[number]);
}

TEST(named_methods_say_what_they_do_where_there_is_room)
{
    g_autoptr(Session) session =
        not_yet_played("pool fixed(2)\nresource db 1\n"
                       "execute \"mail\" sleep 1s as sendConfirmation\n"
                       "execute use db 50ms as save(), cpu exp(2s) as render, "
                       "throw as check, io 1s as upload, throw \"a \\ b\"\n");
    assert_contains(program_text(NULL, session, 80, 0),
                    " 3 pool.execute(() -> sendConfirmation()); // 1 s\n"
                    "  4 pool.execute(() -> {\n"
                    "  5     save(); // db 50 ms\n"
                    "  6     render(); // CPU ~2 s\n"
                    "  7     check(); // throws\n"
                    "  8     upload(); // I/O 1 s\n"
                    "  9     throw new RuntimeException(\"a \\\\ b\");\n");
    assert_contains(program_text(NULL, session, 56, 0), "sendConfirmation());\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_shows_its_latest_tasks_and_counts_the_rest),
        cmocka_unit_test(the_constructor_stays_in_sight_while_there_is_room),
        cmocka_unit_test(racing_threads_are_named),
        cmocka_unit_test(a_task_that_is_asked_for_has_a_variable),
        cmocka_unit_test(children_stand_on_the_line_that_made_them),
        cmocka_unit_test(a_split_is_one_line),
        cmocka_unit_test(loads_hooks_and_semaphores),
        cmocka_unit_test(what_was_typed_comes_last),
        cmocka_unit_test(a_statement_has_a_short_label),
        cmocka_unit_test(named_methods_say_what_they_do_where_there_is_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
