#include "engine/base/sanitizers.h"
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/unit/lab/measured.h"

#include <jansson.h>
#include <sys/resource.h>

static const char seven_tasks[] =
    "pool core=2 max=4 queue=array(2)\nexecute 7 x sleep 1s\nshutdown\n";
static const char small_load[] =
    "pool fixed(2)\nresource db 4\nload every=100ms for 20s: use db 300ms\n";

static long peak_kilobytes_after(const char *scenario)
{
    g_auto(Finished) run = RUN("run", home_write("many.pool", scenario), "--summary", "--json");
    assert_int_equal(run.status, 0);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

static long kilobytes_for_a_hundred_times(const char *before, int size, const char *after)
{
    g_autofree char *few = g_strdup_printf("%s%d%s", before, size, after);
    g_autofree char *many = g_strdup_printf("%s%d%s", before, 100 * size, after);
    long for_few = peak_kilobytes_after(few);
    return peak_kilobytes_after(many) - for_few;
}

// The figure is the highest of any child so far. So this test comes first, and its cases go from
// the least to the most memory: findings and the trials of a remedy each take a fixed amount.
TEST(a_summary_of_a_hundred_times_the_tasks_needs_no_more_memory)
{
#if WITH_ASAN || WITH_TSAN
    skip(); // a sanitizer holds on to freed memory
#endif
    long sound = kilobytes_for_a_hundred_times("pool fixed(16)\nload rate=250/s for ", 40,
                                               "s: sleep exp(50ms)");
    long failing = kilobytes_for_a_hundred_times("pool fixed(16)\nsubmit ", 10000, " x throw");
    long advised = kilobytes_for_a_hundred_times(
        "pool core=16 queue=array(8)\nload rate=320/s for ", 32, "s: sleep exp(50ms)");
    assert_true(MAX(MAX(sound, failing), advised) < 900); // under a byte a task
}

TEST(json_has_the_metrics_and_the_findings)
{
    g_auto(Finished) run = RUN("run", home_write("a.pool", seven_tasks), "--json");
    json_auto_t *report = json_loads(run.out, 0, NULL);
    int offered = 0;
    double share = 0, throughput = 0, p99 = 0;
    const char *kind = "", *java = "";
    assert_int_equal(json_unpack(report, "{s{si sF sF s{sF}} s[{ss ss}!]}", "metrics", "offered",
                                 &offered, "rejected_share", &share, "throughput_per_s",
                                 &throughput, "wait_ms", "p99", &p99, "findings", "kind", &kind,
                                 "java", &java),
                     0);
    assert_int_equal(offered, 7);
    assert_near(share, 1.0 / 7, 1e-9);
    assert_near(throughput, 3, 0);
    assert_near(p99, 1000, 0);
    assert_string_equal(kind, "at-max");
    assert_contains(java, "new ArrayBlockingQueue<>(3)");
}

TEST(the_remedy_in_json_runs_and_gives_the_figures_that_it_claims)
{
    const char *text = "pool core=3 max=40 queue=linked(5000)\nload rate=25/s for 90s: sleep 240ms";
    g_auto(Finished) run = RUN("run", home_write("a.pool", text), "--json", "--seed", "7");
    json_auto_t *report = json_loads(run.out, 0, NULL);
    const char *scenario = "", *effect = "";
    json_t *claimed = NULL;
    assert_int_equal(json_unpack(report, "{s[{ss s{ss so}}]}", "findings", "remedy_scenario",
                                 &scenario, "experiment", "effect", &effect, "after", &claimed),
                     0);
    assert_string_equal(effect, "cure");
    g_auto(Finished) again = RUN("run", home_write("b.pool", scenario), "--json");
    json_auto_t *mended = json_loads(again.out, 0, NULL);
    assert_true(json_equal(json_object_get(mended, "metrics"), claimed));
    assert_contains(again.out, "\"findings\":[]");
}

TEST(a_sweep_marks_a_deadlock_in_every_format)
{
    const char *path = home_write("a.pool", "pool fixed(2)\nexecute 2 x sleep 1s, join(sleep 1s)");
    g_auto(Finished) text = RUN("sweep", path, "threads=2..5");
    assert_contains(text.out, "✗ deadlock");
    g_auto(Finished) csv = RUN("sweep", path, "threads=2..5", "--csv");
    assert_contains(csv.out, ",deadlock\n3,");
    g_auto(Finished) json = RUN("sweep", path, "threads=2..5", "--json");
    assert_contains(json.out, "\"flaw\":\"deadlock\"");
}

TEST(csv_has_a_row_for_each_task_or_one_of_figures)
{
    g_auto(Finished) rows = RUN("run", home_write("a.pool", seven_tasks), "--csv");
    assert_contains(rows.out, "id,outcome,ran_on,thread,offered_ms,start_ms,end_ms,wait_ms\n1,"
                              "completed,pool,w1,0,0,1000,0\n");
    assert_contains(rows.out, "\n7,rejected,,,0,,,\n");
    g_auto(Finished) summary = RUN("run", home_write("a.pool", seven_tasks), "--csv", "--summary");
    assert_contains(summary.out, "duration_ms,findings\n7,6,0.1428571429,0,3,");
}

TEST(a_name_cannot_start_a_formula)
{
    home_write("=1+\"2\".pool", seven_tasks);
    g_auto(Finished) run = process_shell("poolscope compare =1* basics --csv");
    assert_contains(run.out, "\n\"'=1+\"\"2\"\".pool\",7,");
}

TEST(the_report_of_thousands_of_tasks_stays_short)
{
    g_auto(Finished) run = RUN("run", "lab-overload-fixed");
    g_auto(GStrv) lines = g_strsplit(run.out, "\n", 0);
    assert_true(g_strv_length(lines) < 80);
    assert_contains(run.out, "11,604 more");
    assert_contains(run.out, "The queue keeps growing");
    assert_contains(run.out, "new LinkedBlockingQueue<>(64)");
}

TEST(a_sweep_marks_the_knee_and_gives_the_formula)
{
    const char *path = home_write("a.pool", small_load);
    g_auto(Finished) text = RUN("sweep", path, "core=1..8");
    assert_contains(text.out, "The knee is at core=3");
    assert_contains(text.out, "× 300 ms = 3");
    g_auto(Finished) csv = RUN("sweep", path, "core=1..8", "--csv");
    assert_contains(csv.out, "\n2,0,200,200,");
    assert_contains(csv.out, "\n3,1,200,200,");
    g_auto(Finished) json = RUN("sweep", path, "core=1..8", "--json");
    assert_contains(json.out, "{\"parameter\":\"core\",\"knee\":3,");
}

TEST(a_sweep_takes_each_parameter_and_each_form_of_range)
{
    static const char *const cases[][2] = {
        {"max=1..5:2", "\n5,0,"},
        {"Queue = 0, 10,100", "\n0,0,200,134,0.33,"},
        {"keepalive=1s..1min step 29.5s", "\n30500,0,"},
        {"rate=2.5..5/s:2.5", "\n2.5,0,50,"},
        {"queue=sync,array(10),linked", "\nsync,0,200,134,0.33,"},
        {"queue=0,LinkedBlockingQueue", "\nlinked,0,200,200,"},
        {"startup=0s..2s:1s", "\n2000,0,"},
        {"factory=fails(1),fails(2)", "\nfails(1),0,200,200,0,0,3.333333333,"},
        {"daemon=off, on", "\non,0,"},
        {"cpus=1..2", "cpus,knee,"},
        {"db=1..2", "\n1,0,200,200,0,0,3.333333333,"},
        {"ｃｏｒｅ＝１．．２", "\n2,0,"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Finished) run = RUN("sweep", home_write("a.pool", small_load), cases[i][0], "--csv");
        assert_contains(run.out, cases[i][1]);
    }
}

TEST(a_wrong_range_is_refused_with_the_reason)
{
    static const char *const cases[][2] = {
        {"cor=1..5", "core"},
        {"core=5..1", "low to high"},
        {"max=0..4", "from 1 to"},
        {"core=1..900000:1", "10,000 runs"},
        {"core=1..9:0", "from 1 to"},
        {"rate=0..9", "above 0"},
        {"core=1..2,000", "comma"},
        {"core", "="},
        {"coretimeout=off,on", "keepalive of 0"},
        {"queue=sync,array", "needs its capacity"},
        {"async=on", "forkjoin"},
        {"rate=1..9000000", "20,000,000 tasks"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Finished) run = RUN("sweep", home_write("a.pool", small_load), cases[i][0]);
        assert_int_equal(run.status, 2);
        assert_contains(run.err, cases[i][1]);
    }
}

TEST(without_a_terminal_compare_prints_a_table_of_the_same_arrivals)
{
    const char *load = "load rate=50/s for 10s: sleep exp(100ms)\n";
    g_autofree char *small = g_strconcat("pool fixed(2)\n", load, NULL);
    g_autofree char *large = g_strconcat("pool fixed(20)\nseed 9\n", load, NULL);
    home_write("small", small);
    home_write("large", large);
    g_auto(Finished) run = RUN("compare", home_file("small"), home_file("large"));
    assert_matches(run.out, "offered +(\\d+) +\\1\n");
    assert_contains(run.out, "⚠ The queue keeps growing");
    assert_contains(run.out, "✓ No trouble found");
}

TEST(a_sweep_sets_policies_side_by_side)
{
    const char *path = home_write(
        "a.pool",
        "pool core=1 queue=sync\nload every=1s for 10s: sleep 1500ms\nwait 30s\nshutdown");
    g_auto(Finished) csv = RUN("sweep", path, "policy=retry(1s),AbortPolicy", "--csv");
    assert_contains(csv.out, "\nabort,0,10,5,0.5,");
    assert_contains(csv.out, "\nretry(1s),0,10,10,0,");
    g_auto(Finished) json = RUN("sweep", path, "policy=discard", "--json");
    assert_contains(json.out, "{\"value\":\"discard\",");
}

TEST(java_given_as_a_scenario_is_pointed_to_import)
{
    g_auto(Finished) run = RUN("run", home_write("A.java", "Executors.newFixedThreadPool(4);"));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "`poolscope import` can make one");
}

TEST(a_sweep_shows_what_core_time_out_costs_after_a_lull)
{
    const char *path = home_write("a.pool", "pool core=1 keepalive=1s startup=500ms\n"
                                            "load every=5s for 50s: sleep 1s");
    g_auto(Finished) run = RUN("sweep", path, "coretimeout=off,on");
    assert_matches(run.out, "off .* 50 ms .*\n +on .* 500 ms ");
}

TEST(a_row_tells_when_its_task_was_offered_and_how_long_it_waited)
{
    const char *path = home_write("a.pool", "pool core=1\nexecute sleep 1s\nwait 300ms\nexecute");
    g_auto(Finished) csv = RUN("run", path, "--csv");
    assert_contains(csv.out, "\n2,completed,pool,w1,300,1000,1000,700\n");
    g_auto(Finished) json = RUN("run", path, "--json");
    assert_contains(json.out, "\"offered_ms\":300,\"start_ms\":1000,");
}

TEST(a_comparison_keeps_within_80_columns)
{
    g_auto(Finished) run = RUN("compare", "lab-overload-fixed", "lab-overload-cached",
                               "lab-overload-bounded", "lab-retry", "lab-steady", "basics");
    assert_false(g_regex_match_simple(".{81}", run.out, 0, 0));
    assert_matches(run.out, "(?s)\\[5\\]\n.*\\[6\\]\n.*\\[6\\] basics\n");
}

static const char two_services[] = "pool fixed(2) as pay\npool fixed(1) as search\n"
                                   "pool scheduled(1) as clock\n"
                                   "pay.load every=1s for 6s: io 1s\n"
                                   "search.load every=500ms for 4s: sleep 100ms\n";

TEST(a_sweep_varies_and_measures_the_pool_that_it_names)
{
    static const char *const cases[][2] = {
        {"core=3", "\n3,0,6,6,"},
        {"search.core=3", "\n3,0,8,8,"},
        {"search.rate=4", "\n4,0,16,16,"},
        {"search.queue=sync,linked", "\nsync,0,8,"},
        {"serch.core=3", "did you mean \"search\""},
        {"clock.queue=0..2", "queue of its own"},
    };
    const char *path = home_write("a.pool", two_services);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Finished) run = RUN("sweep", path, cases[i][0], "--csv");
        assert_contains(run.status ? run.err : run.out, cases[i][1]);
    }
    g_auto(Finished) text = RUN("sweep", path, "search.threads=1..2");
    assert_contains(text.out, "the figures of the pool search.");
}

TEST(a_comparison_has_a_column_for_each_pool)
{
    home_write("split", two_services);
    home_write("one", seven_tasks);
    g_auto(Finished) run = RUN("compare", home_file("one"), home_file("split"));
    assert_matches(run.out, "(?s)\npool +pool +pay +search +clock\n"
                            ".*\noffered +7 +6 +8 +0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summary_of_a_hundred_times_the_tasks_needs_no_more_memory),
        cmocka_unit_test(json_has_the_metrics_and_the_findings),
        cmocka_unit_test(the_remedy_in_json_runs_and_gives_the_figures_that_it_claims),
        cmocka_unit_test(a_sweep_marks_a_deadlock_in_every_format),
        cmocka_unit_test(csv_has_a_row_for_each_task_or_one_of_figures),
        cmocka_unit_test(a_name_cannot_start_a_formula),
        cmocka_unit_test(the_report_of_thousands_of_tasks_stays_short),
        cmocka_unit_test(a_sweep_marks_the_knee_and_gives_the_formula),
        cmocka_unit_test(a_sweep_takes_each_parameter_and_each_form_of_range),
        cmocka_unit_test(a_wrong_range_is_refused_with_the_reason),
        cmocka_unit_test(without_a_terminal_compare_prints_a_table_of_the_same_arrivals),
        cmocka_unit_test(a_sweep_sets_policies_side_by_side),
        cmocka_unit_test(java_given_as_a_scenario_is_pointed_to_import),
        cmocka_unit_test(a_sweep_shows_what_core_time_out_costs_after_a_lull),
        cmocka_unit_test(a_row_tells_when_its_task_was_offered_and_how_long_it_waited),
        cmocka_unit_test(a_comparison_keeps_within_80_columns),
        cmocka_unit_test(a_sweep_varies_and_measures_the_pool_that_it_names),
        cmocka_unit_test(a_comparison_has_a_column_for_each_pool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
