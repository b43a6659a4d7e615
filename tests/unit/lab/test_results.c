// What is known about pools must come out of the simulation, from the shipped examples.
#include "engine/sweep/sweep.h"
#include "tests/support/scenarios.h"
#include "tests/unit/lab/measured.h"

static Sweep *sweep_over(const Scenario *scenario, const char *range)
{
    Sweep *sweep = sweep_parse(scenario, range, &(Problem){0});
    assert_non_null(sweep);
    assert_null(sweep_run(sweep, NULL));
    return sweep;
}

TEST(a_sweep_of_cpus_resizes_the_pools_that_depend_on_them)
{
    static const struct {
        const char *text;
        double on_two, on_four; // seconds for twelve tasks of one second
    } cases[] = {
        {"pool forkjoin\nexecute 12 x sleep 1s", 6, 3},
        {"pool forkjoin parallelism=1\nexecute 12 x sleep 1s", 12, 12},
        {"common.async 12 x sleep 1s", 1, 4}, // on two processors, each task gets a thread
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scenario) scenario = must_parse(cases[i].text);
        g_autoptr(Sweep) sweep = sweep_over(scenario, "cpus=2,4");
        assert_near(sweep_point(sweep, 0)->figures.of[FIGURE_DURATION], 1000 * cases[i].on_two,
                    0.001);
        assert_near(sweep_point(sweep, 1)->figures.of[FIGURE_DURATION], 1000 * cases[i].on_four,
                    0.001);
    }
}

TEST(a_sweep_of_bare_threads_takes_their_startup_but_no_size)
{
    g_autoptr(Scenario) scenario = must_parse("pool thread-per-task\nexecute sleep 1s");
    g_autoptr(Sweep) sweep = sweep_over(scenario, "startup=5ms");
    assert_near(sweep_point(sweep, 0)->figures.of[FIGURE_WAIT_MEAN], 5, 0.001);
    Problem problem = {0};
    assert_null(sweep_parse(scenario, "core=1..2", &problem));
    assert_string_equal(problem.args[1], "thread-per-task");
}

TEST(with_50_connections_150_of_200_threads_only_wait)
{
    g_auto(Measured) many = measure("%s", example_text("lab-connections"));
    Period middle = {MINUTE, 4 * MINUTE};
    assert_near(series_mean(&many.metrics->series, LEVEL_AWAITING_RESOURCE, middle), 150, 0.001);
    assert_found(&many, "waits-for-resource");

    g_auto(Measured) few = measure_remedy(&many);
    assert_int_equal(few.scenario->pools[0].max, 50);
    assert_near(many.figures.of[FIGURE_THROUGHPUT], 10, 0.02);
    assert_near(few.figures.of[FIGURE_THROUGHPUT], many.figures.of[FIGURE_THROUGHPUT], 0.001);
    assert_near(few.figures.of[FIGURE_REJECTED_SHARE], 0, 0);
}

TEST(on_8_processors_64_threads_use_80_per_cent_and_the_knee_is_at_80)
{
    g_autoptr(Scenario) scenario = must_parse(example_text("lab-sizing"));
    g_autoptr(Sweep) sweep = sweep_over(scenario, "threads=64, 78..81, 160");
    assert_near(sweep_point(sweep, 0)->figures.of[FIGURE_CPU_USE], 0.8, 0.005);
    assert_non_null(sweep_knee(sweep));
    assert_near(sweep_knee(sweep)->value, 80, 0);
    assert_near(sweep_point(sweep, 5)->figures.of[FIGURE_THROUGHPUT], 800, 0.005);
    assert_near(sweep_sizing(sweep).to_fill_processors, 80, 1e-6);
    for (int i = 1; i < sweep_count(sweep); i++)
        assert_near(sweep_point(sweep, i)->figures.of[FIGURE_OFFERED],
                    sweep_point(sweep, 0)->figures.of[FIGURE_OFFERED], 0);
}

TEST(a_run_with_a_flaw_is_never_the_knee)
{
    static const struct {
        const char *scenario, *range;
        Flaw first;
        int knee;
    } cases[] = {
        {"pool fixed(4)\nload rate=20/s for 300s: sleep 100ms, join(sleep 100ms)", "threads=2..16",
         FLAW_DEADLOCK, 12},
        {"pool core=4 queue=array(9)\ncpus 4\nload rate=99/s for 9s: cpu 100ms", "threads=1..9",
         FLAW_LOSES_TASKS, 0},
        {"pool fixed(1)\nmemory heap=50KB task=1KB\nload every=10ms for 9s: sleep 50ms",
         "threads=1..9", FLAW_OUT_OF_MEMORY, 5},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Scenario) scenario = must_parse(cases[i].scenario);
        g_autoptr(Sweep) sweep = sweep_over(scenario, cases[i].range);
        const SweepPoint *knee = sweep_knee(sweep);
        assert_int_equal(sweep_point(sweep, 0)->flaw, cases[i].first);
        assert_int_equal(knee ? (int)knee->value : 0, cases[i].knee);
    }
}

TEST(only_the_bounded_pool_survives_overload)
{
    g_auto(Measured) fixed = measure("%s", example_text("lab-overload-fixed"));
    g_auto(Measured) cached = measure("%s", example_text("lab-overload-cached"));
    g_auto(Measured) bounded = measure("%s", example_text("lab-overload-bounded"));
    assert_int_equal(fixed.metrics->ending, ENDING_OUT_OF_HEAP);
    assert_int_equal(cached.metrics->ending, ENDING_OUT_OF_THREADS);
    assert_int_equal(bounded.metrics->ending, ENDING_NONE);
    assert_near(bounded.figures.of[FIGURE_OFFERED], 200 * 60,
                0.03); // not the 300 a second asked for
    assert_near(bounded.figures.of[FIGURE_FINISHED], bounded.figures.of[FIGURE_OFFERED], 0);
}

TEST(retry_loses_no_task)
{
    g_auto(Measured) run = measure("%s", example_text("lab-retry"));
    assert_true(run.metrics->series.sums[TALLY_REFUSED] > 100);
    assert_near(run.figures.of[FIGURE_FINISHED], run.figures.of[FIGURE_OFFERED], 0);
}

TEST(autotune_grows_the_pool_for_a_rush_and_shrinks_it_after)
{
    g_auto(Measured) run = measure("%s", example_text("lab-autotune"));
    const Series *series = &run.metrics->series;
    assert_true(series_mean(series, LEVEL_POOL_SIZE, (Period){25 * SECOND, 35 * SECOND}) > 22);
    assert_true(series_mean(series, LEVEL_POOL_SIZE, (Period){55 * SECOND, 60 * SECOND}) < 8);
}

// M/M/c/K: the chance of each number of tasks in the system follows from the one before.
static void assert_closed_form(const SweepPoint *point)
{
    enum { WORKERS = 16, PLACES = 24 };
    const double service = 0.05;
    double weight = 1, total = 1, queued = 0;
    for (int tasks = 1; tasks <= PLACES; tasks++) {
        weight *= point->value * service / MIN(tasks, WORKERS);
        total += weight;
        queued += weight * MAX(tasks - WORKERS, 0);
    }
    double rejected = weight / total;
    assert_true(point->figures.of[FIGURE_OFFERED] > 990000);
    assert_near(point->figures.of[FIGURE_REJECTED_SHARE], rejected, 0.03);
    assert_near(point->figures.of[FIGURE_WAIT_MEAN],
                1000 * queued / total / (point->value * (1 - rejected)), 0.03);
}

TEST(a_million_arrivals_agree_with_queueing_theory)
{
    g_autoptr(Scenario) scenario = must_parse(example_text("lab-queueing"));
    g_autoptr(Sweep) sweep = sweep_over(scenario, "rate=320,400");
    assert_closed_form(sweep_point(sweep, 0));
    assert_closed_form(sweep_point(sweep, 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_of_cpus_resizes_the_pools_that_depend_on_them),
        cmocka_unit_test(a_sweep_of_bare_threads_takes_their_startup_but_no_size),
        cmocka_unit_test(with_50_connections_150_of_200_threads_only_wait),
        cmocka_unit_test(on_8_processors_64_threads_use_80_per_cent_and_the_knee_is_at_80),
        cmocka_unit_test(a_run_with_a_flaw_is_never_the_knee),
        cmocka_unit_test(only_the_bounded_pool_survives_overload),
        cmocka_unit_test(retry_loses_no_task),
        cmocka_unit_test(autotune_grows_the_pool_for_a_rush_and_shrinks_it_after),
        cmocka_unit_test(a_million_arrivals_agree_with_queueing_theory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
