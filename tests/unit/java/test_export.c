// What the exported text holds. `make test-jdk` compiles and runs it.
#include "engine/export/template.h"
#include "engine/scenario/verb.h"
#include "engine/trace/pool_spec.h"
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

static Finished run_export(const char *scenario)
{
    return process_run(
        &(Invocation){.arguments = WORDS("export", "-", "--java"), .input = scenario});
}

static char *exported(const char *scenario)
{
    g_auto(Finished) export = run_export(scenario);
    assert_string_equal(export.err, "");
    assert_int_equal(export.status, 0);
    return g_steal_pointer(&export.out);
}

static void assert_refused(const char *scenario, const char *complaint)
{
    g_auto(Finished) export = run_export(scenario);
    assert_int_equal(export.status, 2);
    assert_string_equal(export.out, "");
    assert_contains(export.err, complaint);
}

TEST(the_scenario_reads_as_ordinary_java)
{
    g_autofree char *java = exported("pool core=2 max=4 keepalive=5s queue=array(2)\n"
                                     "resource db 3\n"
                                     "submit 7 x use db 1s, join(throw)\n"
                                     "thread closer\n"
                                     "  set max=9\n"
                                     "end\n"
                                     "get 1 250ms\n");
    assert_contains(java, "2, 4, 5, TimeUnit.SECONDS, new ArrayBlockingQueue<>(2),");
    assert_contains(java, "Semaphore dbPermits = new Semaphore(3, true);");
    assert_contains(
        java, "        for (int i = 0; i < 7; i++) submit(pool, () -> { use(dbPermits, () -> "
              "Thread.sleep(1000)); join(pool, () -> fail(\"boom\")); });\n"
              "        thread(\"closer\", () -> {\n"
              "            log(5, \"set max=9\", attempt(() -> pool.setMaximumPoolSize(9)));\n"
              "            end();\n"
              "        });\n"
              "        log(7, \"get 1 250ms\", attempt(() -> task(1).future.get(250, "
              "TimeUnit.MILLISECONDS)));\n");
}

TEST(only_the_helpers_that_it_calls_are_there)
{
    static const char *const others[] = {"submit(", "RetryPolicy", "Draw",     "Semaphore",
                                         "//if",    "//end",       "//unless", "@Body"};
    g_autofree char *java = exported("pool core=1\nexecute sleep 1s\n");
    assert_contains(java, "static void execute(ExecutorService pool, Work body)");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_lacks(java, others[i]);
}

TEST(the_other_executors_are_javas_own)
{
    g_autofree char *forks = exported("pool forkjoin parallelism=3\nexecute split(2, throw)\n");
    assert_contains(forks, "new ForkJoinPool(\n            3, ");
    assert_contains(
        forks, "execute(pool, () -> fork(pool, 2, () -> fork(pool, 2, () -> fail(\"boom\"))));");
    assert_lacks(forks, "new ThreadPoolExecutor");
    g_autofree char *threads = exported("pool virtual\ncpus 2\nexecute pinned(sleep 1s)\n");
    assert_contains(threads, "parallelism\", \"2\"");
    assert_contains(threads, "execute(pool, () -> pinned(() -> Thread.sleep(1000)));");
    assert_refused("pool virtual\nstats\n", ":2:1: stats has no Java equivalent");
}

TEST(names_and_comments_stay_text)
{
    g_autofree char *java = exported("# \\u000a class Broken { \033[2J //insert script\n"
                                     "pool core=1 name=池\nresource a-b 1\nresource int 1\n");
    assert_true(g_str_has_prefix(java, "// /u000a class Broken {"));
    assert_lacks(java, "\033");
    assert_contains(java, "named(\"\\u6c60\")");
    assert_contains(java, "Semaphore permits1 =");
    assert_contains(java, "Semaphore intPermits =");
}

TEST(pools_tasks_and_values_keep_their_names_as_text)
{
    g_autofree char *java = exported("# 订单\npool fixed(1) as class\npool fixed(1) as 订单\n"
                                     "pool fixed(1) as a-b\npool fixed(1) as aB\n"
                                     "订单.submit \"\\u0022\" store new=\"\\n é\"\n"
                                     "get \"\\u0022\"\n");
    assert_true(g_str_is_ascii(java));
    assert_contains(java, "watch(\"class\", classPool);\n"
                          "        watch(\"\\u8ba2\\u5355\", pool);\n"
                          "        watch(\"a-b\", aBPool);\n"
                          "        watch(\"aB\", aBPool2);\n");
    assert_contains(java, "submit(pool, called(\"\\\\u0022\", "
                          "() -> newLocal.set(\"\\\\n \\u00e9\")));");
}

TEST(only_virtual_threads_and_close_need_more_than_jdk_8)
{
    g_autofree char *plain = exported("jdk 25\npool fixed(1) name=a- daemon=on\nasync io 0.5ms\n");
    assert_contains(plain, "on JDK 8 or later");
    assert_contains(plain, "daemon(named(\"a-\"))");
    g_autofree char *closing = exported("pool fixed(1)\nclose\n");
    assert_contains(closing, "on JDK 21 or later");
    assert_lacks(closing, "JDK 8");
}

TEST(the_program_stops_between_the_horizon_and_the_next_event)
{
    g_autofree char *stated =
        exported("pool scheduled(1)\nscheduleAtFixedRate 100ms:\nhorizon 1s\n");
    assert_contains(stated, "HORIZON_MS = 1000, LATENESS_MS = 50;");
    g_autofree char *unstated = exported("pool scheduled(1)\nscheduleAtFixedRate 10s:\n");
    assert_contains(unstated, "HORIZON_MS = 80000, LATENESS_MS = 200;");
    g_autofree char *unmet = exported("pool scheduled(1)\ndelay 1s:\nhorizon 5s\n");
    assert_lacks(unmet, "HORIZON_MS");
}

TEST(a_saved_run_keeps_its_pools_and_its_jdk)
{
    g_autofree char *java = exported("jdk 8\ncpus 2\npool fixed(1) as a\npool fixed(1) as b\n"
                                     "common.async\nwait 2s\nschedule\nat 1s do b.execute\nend\n");
    assert_contains(java, "execute(bPool, ");
    assert_contains(java, "commonPool = new ThreadPerTask();");
}

TEST(what_java_lacks_is_refused_by_name)
{
    assert_refused("pool core=1\nguard ctl-cas off\n", ":2:1: guard ctl-cas off has no Java");
    assert_refused("pool core=1\nmemory heap=1MB\n", ":2:1: memory has no Java");
    assert_refused("pool core=1\nschedule\nrandom\nend\n", ":2:1: schedule has no Java");
    assert_refused("pool core=1 startup=exp(1s)\n", "startup is exported only with a fixed");
    assert_refused("pool core=1\nexecute\nget 1\n", ":3:1: task 1 has no future");
    g_autoptr(GString) long_script = g_string_new("pool core=1\n");
    for (int i = 0; i < 1500; i++)
        g_string_append(long_script, "stats\n");
    assert_refused(long_script->str, "more than 1,500 statements");
}

TEST(template_conditions_nest)
{
    g_autoptr(GHashTable) needs = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(needs, (char *)"a");
    g_autoptr(GString) part = g_string_new("kept //if b\n");
    g_autofree char *text =
        template_fill("//if b\n//if a\n1\n//end\n2\n//end\n"
                      "//if b a\n3\n4 //unless a\n5 //if a\n//end\n//insert p\n",
                      needs, (TemplatePart[]){{"p", part}, {0}});
    assert_string_equal(text, "3\n5\nkept //if b\n");
}

TEST(a_saved_run_becomes_its_statements_at_their_times)
{
    g_autofree char *java =
        exported("pool core=1\nversion 1\nschedule\n"
                 "do submit sleep 3s\nat 1s do get 1\nat 2s do shutdown\nend\n");
    assert_matches(java, "submit\\(.*\n.*1000.*\n +thread\\(.*\n +log\\(5, \"get 1\".*\n.*\n.*\n"
                         ".*1000.*\n +pool.shutdown");
}

TEST(an_action_in_the_middle_of_a_script_gets_a_thread)
{
    g_autofree char *java =
        exported("pool core=1\nwait 2s\nexecute\nschedule\nat 1s do shutdown\nend\n");
    assert_matches(java, "thread\\(.*\n.*1000.*\n +pool.shutdown");
}

TEST(a_run_that_needs_its_order_is_told_to_keep_its_actions)
{
    assert_refused("pool core=1\nschedule\ndo execute\nyou runs\nend\n",
                   "statements of its do lines");
    assert_refused("pool core=1\nexecute 2 x\nschedule\ndo shutdown\nend\n",
                   ":3:1: this run depends on an order");
}

TEST(a_lesson_is_not_taken_for_a_missing_file)
{
    g_auto(Finished) java = RUN("export", "3", "--java");
    assert_int_equal(java.status, 2);
    assert_contains(java.err, "names a lesson, which only --cast can export");
    g_auto(Finished) cast = RUN("export", "99", "--cast");
    assert_int_equal(cast.status, 2);
    assert_contains(cast.err, "there is no lesson \"99\"");
}

TEST(each_policy_of_ours_has_a_class_that_reports_what_it_gives_up)
{
    for (int kind = POLICY_CUSTOM; kind < POLICY_TYPE_COUNT; kind++) {
        const PolicyType *type = &policy_types[kind];
        g_autofree char *text = g_strdup_printf("pool core=1 policy=%s%s\n", type->word,
                                                type->takes_period ? "(1s)" : "");
        g_autofree char *class = g_strdup_printf(
            "class %s\\b.*\n(        .*\n|\n)*?        .*\\.meet\\(", type->java_class);
        g_autofree char *java = exported(text);
        if (!g_regex_match_simple(class, java, 0, 0))
            fail_msg("the template needs a class %s that calls meet()", type->java_class);
    }
}

TEST(every_statement_of_a_script_runs_and_has_its_java)
{
    static const char text[] =
        "pool scheduled(1)\nexecute\nsubmit\nburst 2 x\nload every=1s for 2s:\n"
        "wait 1s\nstats\nset max=2\nget 2\ncancel 2\nremove 2\npurge\n"
        "delay 1s:\nscheduleAtFixedRate 1s:\nscheduleWithFixedDelay 1s:\n"
        "async \"a\"\nthen \"a\":\nthenAsync \"a\":\ninvokeAll 2 x\n"
        "store k=v\nread k\nclear k\nclose\n"
        "prestart\nprestartAll\nshutdown\nshutdownNow\nawait 1s\nexit\n";
    g_auto(Played) played = play_text(text, (RunOptions){0});
    assert_null(played.problem.message);
    bool is_used[STATEMENT_KIND_COUNT] = {false};
    for (guint i = 1; i <= played.scenario->statements->len; i++)
        is_used[scenario_statement(played.scenario, i)->kind] = true;
    for (int kind = 0; kind < STATEMENT_KIND_COUNT; kind++)
        if (verb_is_action(&verbs[kind]) && !is_used[kind])
            fail_msg("add %s to this test", verbs[kind].word);
    g_autofree char *java = exported(text);
    assert_contains(java, "pool.purge()");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_statement_of_a_script_runs_and_has_its_java),
        cmocka_unit_test(the_scenario_reads_as_ordinary_java),
        cmocka_unit_test(only_the_helpers_that_it_calls_are_there),
        cmocka_unit_test(the_other_executors_are_javas_own),
        cmocka_unit_test(names_and_comments_stay_text),
        cmocka_unit_test(pools_tasks_and_values_keep_their_names_as_text),
        cmocka_unit_test(only_virtual_threads_and_close_need_more_than_jdk_8),
        cmocka_unit_test(the_program_stops_between_the_horizon_and_the_next_event),
        cmocka_unit_test(a_saved_run_keeps_its_pools_and_its_jdk),
        cmocka_unit_test(what_java_lacks_is_refused_by_name),
        cmocka_unit_test(template_conditions_nest),
        cmocka_unit_test(a_saved_run_becomes_its_statements_at_their_times),
        cmocka_unit_test(an_action_in_the_middle_of_a_script_gets_a_thread),
        cmocka_unit_test(a_run_that_needs_its_order_is_told_to_keep_its_actions),
        cmocka_unit_test(a_lesson_is_not_taken_for_a_missing_file),
        cmocka_unit_test(each_policy_of_ours_has_a_class_that_reports_what_it_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
