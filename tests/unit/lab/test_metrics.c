#include "engine/base/random.h"
#include "engine/driver/driver.h"
#include "engine/session/session.h"
#include "tests/unit/lab/measured.h"

#include <stdlib.h>

static const double EXACT = 1e-9;

static const char mixed_run[] =
    "pool core=2 max=6 keepalive=200ms queue=array(4) policy=discard-oldest\n"
    "cpus 2\nresource db 2\n"
    "load rate=60/s for 45s: cpu exp(10ms), use db exp(20ms)\n"
    "wait 1s\nsubmit 9 x join(sleep 5ms)\nset policy=caller-runs\n";

TEST(seven_tasks_give_the_figures_worked_out_by_hand)
{
    g_auto(Measured) run =
        measure("pool core=2 max=4 queue=array(2)\nwait 3s\nexecute 7 x sleep 1s");
    const double *figures = run.figures.of;
    assert_near(figures[FIGURE_OFFERED], 7, EXACT);
    assert_near(figures[FIGURE_REJECTED_SHARE], 1.0 / 7, EXACT);
    assert_near(figures[FIGURE_THROUGHPUT], 3, EXACT);
    assert_near(figures[FIGURE_WAIT_MEAN], 2000.0 / 6, EXACT);
    assert_near(figures[FIGURE_WAIT_P50], 0, EXACT);
    assert_near(figures[FIGURE_WAIT_P95], 1000, EXACT);
    assert_near(figures[FIGURE_LATENCY_P50], 1000, EXACT);
    assert_near(figures[FIGURE_LATENCY_P99], 2000, EXACT);
    assert_near(figures[FIGURE_ACTIVE_MEAN], 3, EXACT);
    assert_near(figures[FIGURE_QUEUE_MEAN], 1, EXACT);
    assert_near(figures[FIGURE_QUEUE_PEAK], 2, EXACT);
}

TEST(discards_are_lost_but_tasks_run_by_their_caller_are_not)
{
    const char *format = "pool core=1 queue=array(1) policy=%s\nexecute 3 x sleep 1s";
    g_auto(Measured) oldest = measure(format, "discard-oldest");
    g_auto(Measured) caller = measure(format, "caller-runs");
    assert_near(oldest.figures.of[FIGURE_REJECTED_SHARE], 1.0 / 3, EXACT);
    assert_near(caller.figures.of[FIGURE_REJECTED_SHARE], 0, EXACT);
    assert_near(caller.figures.of[FIGURE_CALLER_SHARE], 1.0 / 3, EXACT);
    assert_near(caller.figures.of[FIGURE_THROUGHPUT], 1.5, EXACT);
}

TEST(a_run_that_takes_no_time_has_figures_of_zero)
{
    g_auto(Measured) run = measure("pool core=1\ncpus 1\nexecute 3 x cpu 0s");
    assert_near(run.figures.of[FIGURE_THROUGHPUT], 0, EXACT);
    assert_near(run.figures.of[FIGURE_CPU_USE], 0, EXACT);
}

static int compare_nanos(const void *left, const void *right)
{
    return (*(const Nanos *)left > *(const Nanos *)right) -
           (*(const Nanos *)left < *(const Nanos *)right);
}

TEST(percentiles_are_within_one_per_cent_at_every_size)
{
    enum { COUNT = 1000 };
    for (int bits = 1; bits < 63; bits++) {
        g_autofree Histogram *histogram = g_new0(Histogram, 1);
        Nanos durations[COUNT];
        for (int i = 0; i < COUNT; i++) {
            durations[i] = (Nanos)(hash_mix((uint64_t)bits, (uint64_t)i) >> (64 - bits));
            histogram_add(histogram, durations[i]);
        }
        qsort(durations, COUNT, sizeof *durations, compare_nanos);
        for (int percent = 1; percent <= 100; percent += 7)
            assert_near((double)histogram_percentile(histogram, COUNT, percent),
                        (double)durations[percent * 10 - 1], 0.01);
    }
}

TEST(a_long_idle_tail_does_not_blur_the_busy_part)
{
    g_auto(Measured) run = measure("pool core=0 max=9 keepalive=600min queue=sync\n"
                                   "execute 2 x sleep 1s\nwait 2s\nexecute 5 x sleep 1s");
    const Series *series = &run.metrics->series;
    assert_near(series_mean(series, LEVEL_RUNNING, (Period){0, SECOND}), 2, EXACT);
    assert_near(series_mean(series, LEVEL_RUNNING, (Period){SECOND, 2 * SECOND}), 0, EXACT);
    assert_near(series_mean(series, LEVEL_POOL_SIZE, (Period){10 * MINUTE, 500 * MINUTE}), 5, 1e-6);
}

TEST(every_level_but_the_pool_size_comes_back_to_zero)
{
    for (int seed = 1; seed <= 5; seed++) {
        g_auto(Measured) run =
            measure("seed %d\n%sset policy=abort\nwait 9s\nshutdownNow", seed, mixed_run);
        for (Quantity level = LEVEL_RUNNING; level < LEVEL_COUNT; level++)
            assert_int_equal(series_level(&run.metrics->series, level), 0);
    }
}

static void assert_same_figures(const Metrics *found, const Metrics *wanted)
{
    Figures left = figures_of(found), right = figures_of(wanted);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        assert_near(left.of[figure], right.of[figure], EXACT);
}

static void assert_meter_is_right(const Session *session)
{
    g_autoptr(Metrics) afresh = metrics_new(session_header(session), 0);
    for (StepNumber step = 1; step <= session_view(session)->step; step++)
        metrics_apply(afresh, session_event(session, step));
    assert_same_figures(session_metrics(session)->pools[0], afresh);
}

TEST(a_session_gives_the_same_figures_as_the_announced_steps)
{
    g_auto(Measured) run = measure("%s", mixed_run);
    g_autoptr(Session) session = session_open(must_parse(mixed_run), false);
    session_seek(session, UINT32_MAX);
    assert_same_figures(session_metrics(session)->pools[0], run.metrics);
    assert_int_equal(diagnose(session_metrics(session)->pools[0], true).kinds, run.diagnosis.kinds);
}

TEST(the_meter_follows_rewinds_and_branches)
{
    g_autoptr(Session) session = session_open(must_parse(mixed_run), false);
    static const StepNumber steps[] = {500, 70000, 66000, 3000, 0, 68000, 9000};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        session_seek(session, steps[i]);
        assert_int_equal(session_view(session)->step, steps[i]);
        assert_meter_is_right(session);
    }
    session_seek(session, 4000);
    assert_true(session_act(session, "set max=3", &(Problem){0}));
    session_seek(session, 69000);
    assert_meter_is_right(session);
    assert_int_equal(session_metrics(session)->pools[0]->pool.max, 3);
}

TEST(the_figures_still_count_the_history_that_was_let_go)
{
    static const char text[] =
        "pool core=4\ncpus 4\nresource db 4\nload rate=1000/s for 150s: cpu exp(3ms)";
    g_autoptr(Session) session = session_open(must_parse(text), false);
    while (session_first(session) == 0)
        assert_true(session_forward(session));
    session_metrics(session); // so that there are checkpoints to lose
    session_seek(session, UINT32_MAX);
    g_auto(Measured) run = measure("%s", text);
    assert_same_figures(session_last_metrics(session)->pools[0], run.metrics);
    session_seek(session, 0);
    assert_near(session_metrics(session)->pools[0]->series.sums[TALLY_OFFERED],
                session_view(session)->tasks_created, 0);
    assert_true(session_act(session, "shutdown", &(Problem){0}));
    assert_near(session_last_metrics(session)->pools[0]->series.sums[TALLY_OFFERED],
                session_view(session)->tasks_created, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seven_tasks_give_the_figures_worked_out_by_hand),
        cmocka_unit_test(discards_are_lost_but_tasks_run_by_their_caller_are_not),
        cmocka_unit_test(a_run_that_takes_no_time_has_figures_of_zero),
        cmocka_unit_test(percentiles_are_within_one_per_cent_at_every_size),
        cmocka_unit_test(a_long_idle_tail_does_not_blur_the_busy_part),
        cmocka_unit_test(every_level_but_the_pool_size_comes_back_to_zero),
        cmocka_unit_test(a_session_gives_the_same_figures_as_the_announced_steps),
        cmocka_unit_test(the_meter_follows_rewinds_and_branches),
        cmocka_unit_test(the_figures_still_count_the_history_that_was_let_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
