#include "engine/base/source.h"
#include "engine/scenario/format.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

TEST(a_file_as_people_type_it_runs_like_the_clean_one)
{
    static const char *const forms[] = {
        "pool core=1 max=2 keepalive=5s queue=array(1) policy=caller-runs\n"
        "execute 4 x sleep 1s, cpu 500ms\nshutdown\n",
        "\xEF\xBB\xBFpool core=1 max=2 keepalive=5s queue=array(1) policy=caller-runs\r\n"
        "execute 4 x sleep 1s, cpu 500ms\r\nshutdown",
        "\n\tPOOL  Core = 1\tMAX= 2 KeepAlive =5 S queue = Array ( 1 ) policy=CALLER-RUNS # hi\n\n"
        "Execute 4X SLEEP 1 s ,cpu 0.5s\rShutDown  \n\n",
        "pool corePoolSize=1, maximumPoolSize=2, keepAliveTime=5000ms, "
        "workQueue=ArrayBlockingQueue<>(1), handler=ThreadPoolExecutor.CallerRunsPolicy()\n"
        "execute 4 x sleep 1_000ms, cpu 500ms;\nshutdown();\n",
        "pool　core＝１　max＝２　keepalive＝５秒　queue＝array（１）　policy＝caller－runs　＃ "
        "注释\n"
        "execute　４　×　sleep　１s，cpu　０。５s\nshutdown\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        PLAY(forms[i]);
        g_autofree char *pool = pool_spec_text(&played.scenario->pools[0]);
        assert_string_equal(pool,
                            "pool core=1 max=2 keepalive=5s queue=array(1) policy=caller-runs");
        assert_int_equal(ledger_row(played.ledger, 4)->ran_on, RAN_ON_CALLER);
        assert_int_equal(played.summary.time, 3 * SECOND);
        assert_int_equal(played.summary.pool.state, STATE_TERMINATED);
    }
}

TEST(a_semicolon_ends_any_statement)
{
    g_autoptr(Scenario) scenario =
        must_parse("pool core=1;\nmemory heap=1MB;\nautotune core=1..2;\n"
                   "load every=1s for 2s;\nset name=io daemon=on;\n");
    assert_int_equal(scenario->memory.heap, 1 << 20);
    assert_int_equal(scenario->autotune.most, 2);
    assert_true(scenario_set_schedule(
        scenario, "do set name=db; do load every=1s for 1s; do shutdown", &(Problem){0}));
    assert_int_equal(scenario->schedule->len, 3);
    assert_string_equal(schedule_entry(scenario->schedule, 0)->statement->prefix, "db");
}

static void assert_refused(const char *text, int line, int column, const char *part)
{
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse_text(text, &problem);
    assert_null(scenario);
    g_autofree char *whole =
        g_strjoin("|", problem.message, problem.args[0], problem.args[1], NULL);
    assert_contains(whole, part);
    if (problem.line != line || problem.column != column)
        fail_msg("%s is at %d:%d", whole, problem.line, problem.column);
}

TEST(a_mistake_gets_its_place_and_its_cause)
{
    assert_refused("", 1, 1, "has no pool");
    assert_refused("pool core=1\nexecte sleep 1s", 2, 1, "|execte|execute");
    assert_refused("pool core=1 polcy=abort", 1, 13, "|polcy|policy");
    assert_refused("pool single\nthread 甲\nend\nschedule\n甲 runs; timer; 乙 runs\nend", 5, 16,
                   "|乙");
    assert_refused("pool core=3 max=2", 1, 13, "max below core");
    assert_refused("pool core=0", 1, 6, "max of 0");
    assert_refused("pool core=1 core=2", 1, 13, "given twice");
    assert_refused("pool core=1 queue=array", 1, 24, "needs its capacity");
    assert_refused("pool core=1 queue=array(0)", 1, 25, "whole number");
    assert_refused("pool core=1 keepalive=0s coretimeout=on", 1, 26, "keepalive of 0");
    assert_refused("pool core=1\nwait 5", 2, 7, "needs its unit");
    assert_refused("pool core=1\nwait 1,5s", 2, 7, "comma");
    assert_refused("pool core=1\nexecute 3 sleep 1s", 2, 11, "\"x\"");
    assert_refused("pool core=1\nexecute sleep 1s cpu 1s", 2, 18, "\",\"");
    assert_refused("pool core=1\nexecute join(sleep 1s", 2, 22, "\")\"");
    assert_refused("pool core=1\nresource 数据库 1\nexecute use 数据厍 1s", 3, 13, "|数据库");
    assert_refused("pool core=1\nthread a\nthread b\nend\nend", 3, 1, "cannot be nested");
    assert_refused("pool core=1\nthread a\nstats", 2, 1, "never closed");
    assert_refused("pool core=1\nend", 2, 1, "closes nothing");
    assert_refused("pool core=1\nguard ctl-cs off", 2, 7, "|ctl-cas");
    assert_refused("pool core=1\nschedule\nw1 until get-task.cs\nend", 3, 10, "|get-task.cas");
    assert_refused("pool core=1\nversion 3", 2, 9, "later poolscope");
    assert_refused("pool core=1\n# \xD6\xD0\xCE\xC4", 2, 3, "not UTF-8");
}

TEST(limits_are_refused_and_numbers_never_wrap)
{
    assert_refused("pool core=4294967297", 1, 11, "whole number");
    assert_refused("pool core=1\nexecute 99999999999999999999 x", 2, 9, "whole number");
    assert_refused("pool core=1\nexecute 10000001 x join()", 2, 1, "20,000,000");
    assert_refused("pool core=1\nload rate=1000000/s for 1min", 2, 1, "20,000,000");
    assert_refused("pool core=1\nwait 99999999999999min", 2, 6, "10 years");
    assert_refused("pool core=1\nload every=0ms for 1s", 2, 12, "never pass");
    assert_refused("pool core=1 policy=retry(0s)", 1, 26, "never pass");
    assert_refused("pool forkjoin\nexecute split(25, cpu 1s)", 2, 1, "20,000,000");
    assert_refused("pool forkjoin\nexecute join(split(32,))", 2, 22, "nested deeper");

    g_autoptr(GString) deep = g_string_new("pool core=1\nexecute ");
    for (int depth = 0; depth <= NESTING_LIMIT; depth++)
        g_string_append(deep, "join(");
    assert_refused(deep->str, 2, 8 + 5 * (NESTING_LIMIT + 1), "nested deeper");
    g_autofree char *huge = g_strnfill(SOURCE_SIZE_LIMIT + 1, '\n');
    assert_refused(huge, 1, 1, "MiB|1|");
}

TEST(threads_get_names_that_a_schedule_cannot_mistake)
{
    g_autoptr(Scenario) scenario = must_parse(
        "pool core=1\nthread a\nend\nthread A\nend\nthread w1\nend\nthread timer\nend\n");
    static const char *const names[] = {"main", "a", "A-2", "w1-2", "timer-2"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_string_equal(thread_name(&scenario->threads, thread_id(THREAD_SCRIPT, i)).text,
                            names[i]);
        assert_int_equal(thread_named(&scenario->threads, names[i]), thread_id(THREAD_SCRIPT, i));
    }
}

TEST(durations_are_written_exactly)
{
    assert_string_equal(nanos_text(0).text, "0s");
    assert_string_equal(nanos_text(1).text, "0.000001ms");
    assert_string_equal(nanos_text(250 * MILLISECOND).text, "250ms");
    assert_string_equal(nanos_text(1500 * MILLISECOND).text, "1.5s");
    assert_string_equal(nanos_text(MINUTE).text, "60s");
    assert_string_equal(nanos_text(10 * MINUTE).text, "10min");
    assert_string_equal(nanos_in_unit(INT64_MAX, 1).text, "9223372036854775807");
}

TEST(a_mistake_in_a_whole_program_gets_its_place_and_its_cause)
{
    assert_refused("pool single\npool single", 2, 1, "needs a name");
    assert_refused("pool single as a\npool single as A", 2, 16, "given twice");
    assert_refused("pool single as common", 1, 16, "JVM's own");
    assert_refused("pool single as orders\norder.execute", 2, 1, "|order|orders");
    assert_refused("pool single as a\nexecute mail.join()", 2, 9, "no pool");
    assert_refused("pool single\nb.execute\npool single as b", 2, 1, "further down");
    assert_refused("pool single\ndelay 1s: throw", 2, 1, "needs a scheduled pool");
    assert_refused("pool single keep-periodic=on", 1, 13, "needs a scheduled pool");
    assert_refused("pool scheduled(1) queue=sync", 1, 19, "queue of its own");
    assert_refused("pool scheduled(1)\nscheduleAtFixedRate 0s:", 2, 21, "period of 0");
    assert_refused("pool single\nexecute \"mail sleep 1s", 2, 9, "never closed");
    assert_refused("pool single\nexecute mail sleep 1s", 2, 9, "double quotes");
    assert_refused("pool single\nexecute 'mail' sleep 1s", 2, 9, "double quotes");
    assert_refused("pool single\nexecute set user=ann", 2, 9, "store user=ann");
    assert_refused("pool single as a\nexecute a.submit(cpu 1s)", 2, 11, "join(…)");
    assert_refused("pool single\nasync\nthen sleep 1s", 3, 6, "that this follows");
    assert_refused("pool single\nsupplyAsync\nthenApply sleep 1s", 3, 11, "that this follows");
    assert_refused("pool scheduled(1)\nscheduleAtFixedRate 0s 1s:", 2, 21, "period comes first");
    assert_refused("pool scheduled(1)\nscheduleAtFixedRate \"a\" 1s", 2, 21, "period comes first");
    assert_refused("pool single\npool single as b\nset b.max=2", 3, 5, "name comes first");
    assert_refused("pool single\nclose\njdk 17", 2, 1, "|close|17");
    assert_refused("jdk 8\npool virtual", 2, 1, "needs JDK 21");
    assert_refused("jdk 8\npool scheduled(1) coretimeout=on", 2, 1, "keepalive of 0");
    assert_refused("jdk 9\npool single", 1, 5, "8, 11, 17, 21 or 25");
    assert_refused("common.await 1s", 1, 1, "never terminates");

    g_autoptr(GString) many = g_string_new(NULL);
    for (int i = 0; i <= DECLARED_POOL_LIMIT; i++)
        g_string_append_printf(many, "pool single as p%d\n", i);
    assert_refused(many->str, DECLARED_POOL_LIMIT + 1, 1, "at most 16 pools");
}

TEST(what_has_no_meaning_on_another_executor_is_refused)
{
    assert_refused("execute\n  prestart\npool virtual", 2, 3, "no meaning");
    assert_refused("pool forkjoin\nset core=2", 2, 1, "no meaning");
    assert_refused("pool forkjoin queue=sync", 1, 15, "no meaning");
    assert_refused("pool virtual parallelism=2", 1, 14, "takes no options");

    g_autoptr(Scenario) scenario = must_parse("pool virtual");
    Problem problem = {0};
    assert_null(scenario_parse_action(scenario, "purge", &problem));
    assert_string_equal(problem.args[0], "purge");
}

TEST(a_whole_program_as_people_type_it_runs_like_the_clean_one)
{
    static const char *const forms[] = {
        "jdk 8\npool single\npool scheduled(1) as clock\n"
        "clock.delay 2s: \"a #1; b\" store k=v, pool.join(io 1s)\nget \"a #1; b\"\n",
        "JDK 1.8\r\npool single\r\nPool newSingleThreadScheduledExecutor() AS Clock # \"x\r\n"
        "CLOCK.schedule 2 s ：“a #1; b” Store K = \"v\"，Pool.Join(IO 1s); # hi\r\nget “a #1; b”",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        PLAY(forms[i]);
        assert_int_equal(played.scenario->jdk, JDK_8);
        assert_string_equal(played_outcomes(&played), "completed completed");
        assert_int_equal(played.summary.time, 3 * SECOND);
        assert_int_equal(played.ledger->log->len, 1);
    }
}

TEST(an_edited_pool_and_jdk_are_written_back)
{
    g_autoptr(Scenario) scenario =
        must_parse("pool single\npool scheduled(1) as b # timer\nb.delay 1s:\n");
    scenario->pools[1].core = 3;
    assert_true(scenario_set_jdk(scenario, JDK_8, &(Problem){0}));
    g_autofree char *text = scenario_text(scenario);
    assert_string_equal(text, "pool single\npool scheduled(3) as b  # timer\nb.delay 1s:\njdk 8\n");
}

TEST(editing_a_copy_leaves_the_original_alone)
{
    g_autoptr(Scenario) original = must_parse("pool single\nexecute");
    g_autoptr(Scenario) copy = scenario_copy(original);
    copy->pools[copy->pool_count++] = copy->pools[0];
    Statement *statement = copy->statements->pdata[0];
    statement->pool = 1;
    assert_int_equal(original->pool_count, 1);
    assert_int_equal(scenario_statement(original, statement->number)->pool, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_as_people_type_it_runs_like_the_clean_one),
        cmocka_unit_test(a_semicolon_ends_any_statement),
        cmocka_unit_test(a_mistake_gets_its_place_and_its_cause),
        cmocka_unit_test(limits_are_refused_and_numbers_never_wrap),
        cmocka_unit_test(threads_get_names_that_a_schedule_cannot_mistake),
        cmocka_unit_test(durations_are_written_exactly),
        cmocka_unit_test(a_mistake_in_a_whole_program_gets_its_place_and_its_cause),
        cmocka_unit_test(what_has_no_meaning_on_another_executor_is_refused),
        cmocka_unit_test(a_whole_program_as_people_type_it_runs_like_the_clean_one),
        cmocka_unit_test(an_edited_pool_and_jdk_are_written_back),
        cmocka_unit_test(editing_a_copy_leaves_the_original_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
