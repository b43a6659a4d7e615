#include "engine/base/sanitizers.h"
#include "tests/screen/screens.h"
#include "tests/support/process.h"
#include "tests/support/pty.h"
#include "tests/support/stage_screen.h"
#include "tests/unit/lab/measured.h"
#include "tui/screens/dashboard/dashboard.h"
#include "tui/screens/dashboard/lane.h"
#include "tui/screens/play/play.h"
#include "tui/screens/sandbox/kept_runs.h"

static const char overloaded[] = "pool fixed(2)\nload every=100ms for 20s: sleep 400ms\n";

static void play(const char *text)
{
    play_screen_open(must_parse(text), (PlayOptions){.path = "a.pool"});
}

static void press(const char *keys)
{
    g_auto(GStrv) each = g_strsplit(keys, " ", 0);
    for (char **key = each; *key; key++) {
        offscreen_press(*key);
        offscreen_finish_work();
    }
}

static void page_to_second(const char *key, int second)
{
    g_autofree char *clock = g_strdup_printf("· %d.000 s", second);
    offscreen_press_until(key, clock);
}

// Fills in the form, which must be open, and applies it.
static void apply_size(const char *threads)
{
    for (const char *const *field = WORDS("corePoolSize", "maximumPoolSize"); *field; field++) {
        offscreen_select(*field);
        offscreen_type(threads);
    }
    press("Enter");
}

static void apply_another_queue(void)
{
    offscreen_select("workQueue");
    offscreen_press_until("Right", "‹ SynchronousQueue ›");
    press("Enter");
}

static void assert_shows(const char *pattern)
{
    const char *text = offscreen_text();
    if (!g_regex_match_simple(pattern, text, 0, 0))
        fail_msg("nothing matches %s in\n%s", pattern, text);
}

TEST(a_load_opens_on_the_dashboard_and_one_key_leaves_it)
{
    play(overloaded);
    assert_shows("Press Space to play");
    press("q");
    assert_int_equal(ui_depth(), 0);
}

TEST(the_end_shows_figures_getters_and_the_diagnosis)
{
    play(overloaded);
    press("End");
    assert_shows("throughput +4.99/s");
    assert_shows("getCompletedTaskCount +200");
    assert_shows("getLargestPoolSize +2");
    assert_shows("⚠ The queue keeps growing");
    press("i");
    assert_shows("(?s)Set core and max to 5.*latency p99 +\\S+ s +400 ms[^\n]*\n[^\n]*mean wait");
    press("End");
    assert_shows("pool.setCorePoolSize\\(5\\)");
}

TEST(going_back_shows_the_figures_of_that_moment)
{
    play(overloaded);
    page_to_second("PgDn", 4);
    assert_shows("getTaskCount +40");
    page_to_second("PgDn", 10);
    page_to_second("PgUp", 4);
    assert_shows("getTaskCount +40");
    press("Enter");
    assert_shows("#40");
    press("d");
    assert_shows("getTaskCount +40");
}

TEST(a_change_while_it_plays_is_marked_and_takes_effect)
{
    play(overloaded);
    press("Space");
    offscreen_pass(2);
    press("o");
    assert_int_equal(ui_frame_ms(), 0);
    apply_size("8");
    press("End");
    assert_shows("▲max=8 core=8");
    assert_shows("core=8 max=8");
    assert_shows("No trouble found");
}

TEST(a_fork_tries_a_setting_on_the_same_arrivals)
{
    offscreen_resize(120, 36);
    play(overloaded);
    page_to_second("PgDn", 4);
    press("f");
    apply_size("8");
    press("End");
    assert_shows("a.pool +▶what if 1");
    assert_shows("core=2 max=2 linked abort +core=8 max=8");
    assert_shows("most threads +2 +most threads +8");
    assert_shows("The queue keeps growing.*No trouble found");
    press("Enter");
    assert_shows("what if 1.*step");
    press("d F");
    assert_shows("getLargestPoolSize +2");
}

TEST(a_fork_of_a_changed_run_has_its_changes)
{
    offscreen_resize(120, 36);
    play(overloaded);
    press("PgDn o");
    apply_size("3");
    press("PgDn f Esc End");
    assert_shows("throughput +(\\S+) +throughput +\\1");
    assert_shows("most threads +3 +most threads +3");
}

// The run is long enough that the fork takes many frames to catch up.
TEST(a_forks_form_shows_the_settings_at_the_moment_of_the_fork)
{
    play("pool core=16 max=16 queue=array(100)\nload rate=1000/s for 60s: sleep 10ms");
    page_to_second("PgDn", 48);
    press("o Left Enter f");
    assert_shows("corePoolSize +‹ 15 ›");
    assert_shows("Pick a row with");
    press("Enter End");
    assert_shows("15/16 array.* 15/16 array");
}

TEST(every_figure_can_be_asked_about)
{
    play(overloaded);
    press("End w");
    offscreen_type("getTask");
    press("Enter");
    assert_shows("Completed plus active plus queued");
    press("Esc");
    assert_lacks(offscreen_text(), "What it means");
    Spot figure = stage_screen_find("getTaskCount");
    ui_click(offscreen_canvas(), figure.x, figure.y);
    assert_shows("What it means");
}

TEST(a_lesson_shows_the_charts_and_makes_claims_on_the_figures)
{
    g_autofree char *text = g_strdup_printf(
        "# Overload\n\n```pool\n%s```\n\n## Later\n\n```stop\nat: 15s\nshow: charts\n"
        "check: throughput > 4.9 and throughput < 5 and wait p99 > 6s and rejected share = 0\n"
        "check: finds queue-grows and not finds lost-futures and findings = 2\n```\n\nSee.\n",
        overloaded);
    const char *path = home_write("overload.md", text);
    g_auto(Finished) check = RUN("check", path);
    assert_string_equal(check.err, "");
    assert_int_equal(check.status, 0);
    g_autoptr(Pty) pty = PTY("lesson", path, "--stop", "1");
    pty_wait_for(pty, "queued 74");
}

TEST(a_lesson_chooses_its_charts)
{
    g_autofree char *text = g_strdup_printf(
        "# Overload\n\n```pool\n%s```\n\n## Later\n\n```stop\nat: 15s\nshow: rejections-chart\n"
        "```\n\nSee.\n",
        overloaded);
    // An unbounded queue has no such chart, unless it is asked for.
    g_autoptr(Pty) pty = PTY("lesson", home_write("overload.md", text), "--stop", "1");
    pty_wait_for(pty, "Rejections");
}

TEST(a_new_queue_starts_the_run_again)
{
    play(overloaded);
    press("PgDn");
    assert_lacks(offscreen_text(), "Press Space to play");
    press("o");
    apply_another_queue();
    assert_shows("Press Space to play");
}

TEST(scenarios_of_any_executor_share_one_clock)
{
    const char *load = "\nload every=10ms for 10s: sleep 100ms";
    static const char *const pools[] = {"pool fixed(4)", "pool virtual",
                                        "pool forkjoin parallelism=5"};
    Scenario *scenarios[G_N_ELEMENTS(pools)];
    for (size_t i = 0; i < G_N_ELEMENTS(pools); i++) {
        g_autofree char *text = g_strconcat(pools[i], load, NULL);
        scenarios[i] = must_parse(text);
    }
    dashboard_compare(scenarios, pools, G_N_ELEMENTS(pools));
    page_to_second("PgDn", 5);
    assert_shows("throughput +39.\\d/s +throughput +98.\\d/s +throughput +49.\\d/s");
}

TEST(every_size_and_language_draws_each_chart)
{
    static const int sizes[][2] = {{80, 24}, {120, 36}, {250, 70}};
    play("pool core=2 queue=array(2)\ncpus 1\nresource db 1\nload rate=9/s for 9s: cpu 90ms, use "
         "db 200ms");
    press("End");
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        offscreen_resize(sizes[i][0], sizes[i][1]);
        i18n_set_language(LANGUAGE_EN);
        assert_shows("(?s)Threads.*Queue.*Throughput.*Resources.*Processors.*Latency.*Rejections");
        i18n_set_language(LANGUAGE_ZH);
        assert_shows("(?s)线程.*队列.*吞吐量.*资源.*CPU.*延迟.*拒绝");
    }
}

TEST(a_moment_that_the_session_has_let_go_is_run_again)
{
    Lane lane = lane_new(must_parse("pool fixed(4)\nload every=1ms for 140s: sleep 2ms"), "long");
    assert_true(lane_approach(&lane, FOREVER, FOREVER));
    assert_true(session_first(lane_session(&lane)) > 0);
    assert_near(figures_of(lane_whole(&lane)).of[FIGURE_FINISHED], 140000, 0);
    assert_true(lane_approach(&lane, SECOND, FOREVER));
    assert_int_equal(stage_view(lane.stage)->tasks_created, 1000);
    lane_clear(&lane);
}

static void assert_leaving_keeps(const char *change)
{
    press("q");
    ui_quit();
    g_autoptr(GPtrArray) kept = kept_runs_list();
    assert_int_equal(kept->len, 1);
    g_autofree char *text = contents_of(kept->pdata[0]);
    assert_contains(text, change);
}

TEST(a_changed_fork_is_kept_on_leaving)
{
    play(overloaded);
    press("PgDn f");
    apply_size("7");
    assert_leaving_keeps("set core=7");

    home_clear();
    play(overloaded);
    press("PgDn f");
    apply_another_queue();
    assert_leaving_keeps("queue=sync");
}

TEST(an_idle_keep_alive_does_not_squeeze_the_charts)
{
    play("pool cached\nload every=100ms for 10s: sleep 300ms");
    press("End");
    assert_shows("at rest · 70");
    assert_shows("┴4s─.* idle →");
    press("z");
    assert_shows("┴60s");
    offscreen_press_until("z", " idle →");
    press("PgUp");
    assert_shows("paused · 9");
}

TEST(long_names_keep_what_tells_them_apart)
{
    static const char *const names[] = {"pools/orders-service-in-production-as-before.pool",
                                        "pools/orders-service-in-production-as-after.pool"};
    dashboard_compare((Scenario *[]){must_parse(overloaded), must_parse(overloaded)}, names, 2);
    assert_shows("….*before.pool +….*after.pool");
}

TEST(a_remedy_is_shown_in_brief_and_in_full)
{
    offscreen_resize(120, 36);
    play("pool virtual\nload rate=200/s for 5s: pinned(sleep 100ms)");
    press("End");
    assert_shows("→ Use a ReentrantLock in place of synchronized");
    press("i");
    assert_shows("(?s)JDK\\s.*25.*before +after.*lock.lock");
}

TEST(one_key_opens_the_remedy_beside_the_run)
{
    static const char *const ways[] = {"End r", "End i r"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        play(overloaded);
        press(ways[i]);
        assert_shows("a.pool +▶remedy");
        assert_shows("The queue keeps growing.*No trouble found");
        ui_quit();
    }
}

TEST(a_remedy_allows_for_what_the_learner_has_done)
{
    play(overloaded);
    press("PgDn :");
    offscreen_type("load every=100ms for 18s: sleep 400ms");
    press("Enter End i");
    assert_shows("Set core and max to 10");
}

TEST(a_mistyped_statement_is_no_part_of_a_remedy)
{
    play(overloaded);
    press(":");
    offscreen_type("load every");
    press("Enter Esc End i");
    assert_shows("Set core and max to 5");
}

TEST(keys_work_while_the_experiments_run)
{
    play("pool fixed(2)\nload every=1ms for 900s: sleep 4ms");
    offscreen_press("Space");
    while (ui_frame_ms() > 0 && !strstr(offscreen_text(), "what to do"))
        ui_tick(0.1);
    assert_shows("what to do");
    offscreen_press("Space i");
    assert_shows("Trying changes");
    offscreen_finish_work();
    assert_shows("Set core and max to 5");
}

TEST(where_nothing_helps_the_limit_is_named)
{
    play("pool cached\ncpus 4\nload rate=500/s for 9s: cpu 10ms");
    press("End r");
    assert_lacks(offscreen_text(), "remedy");
    press("i");
    assert_shows("(?s)No setting.*The\\s.*limit.*processors");
}

TEST(a_small_comparison_keeps_latency_and_rejections)
{
    const char *text = "pool core=4 queue=array(2)\ncpus 1\nresource db 1\n"
                       "load rate=9/s for 9s: cpu 90ms, use db 200ms";
    dashboard_compare((Scenario *[]){must_parse(text), must_parse(text)}, WORDS("a", "b"), 2);
    press("End");
    assert_shows("(?s)Threads.*Queue.*Throughput.*Latency.*Rejections");
}

TEST(four_runs_of_thousands_of_threads_can_be_compared)
{
#if WITH_ASAN || WITH_TSAN
    skip(); // it would take gigabytes
#endif
    Scenario *scenarios[DASHBOARD_LANES];
    for (int i = 0; i < DASHBOARD_LANES; i++)
        scenarios[i] = must_parse("pool cached\nexecute 8300 x sleep 1s");
    dashboard_compare(scenarios, WORDS("a", "b", "c", "d"), DASHBOARD_LANES);
    press("End");
    assert_shows("(8,300/s.*){4}");
}

TEST(narrow_columns_keep_their_key_both_figures_and_the_policy)
{
    const char *bounded = "pool core=16 queue=array(200) policy=caller-runs\n"
                          "load every=1ms for 2s: sleep 100ms";
    const char *heap =
        "pool fixed(1)\nmemory heap=100KB task=1KB\nload every=10ms for 9s: sleep 1s";
    dashboard_compare((Scenario *[]){must_parse(heap), must_parse(bounded), must_parse(bounded)},
                      WORDS("a", "b", "c"), 3);
    press("End");
    assert_shows("▆active ░pool size .*▆lost ░refused");
    assert_shows("Rejections( ▆\\S+ ░\\S+ .*){3}");
    assert_shows("16/16 q=200 caller-runs");
}

TEST(the_diagnosis_counts_the_queue_and_tells_of_the_heap)
{
    g_auto(Finished) run = RUN("run", "lab-overload-fixed");
    assert_contains(run.out, "4,080");
    assert_lacks(run.out, "4,081");
    assert_true(g_regex_match_simple("Then\\s+the\\s+heap\\s+was\\s+full", run.out, 0, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_load_opens_on_the_dashboard_and_one_key_leaves_it),
        SCREEN_TEST(the_end_shows_figures_getters_and_the_diagnosis),
        SCREEN_TEST(going_back_shows_the_figures_of_that_moment),
        SCREEN_TEST(a_change_while_it_plays_is_marked_and_takes_effect),
        SCREEN_TEST(a_fork_tries_a_setting_on_the_same_arrivals),
        SCREEN_TEST(a_fork_of_a_changed_run_has_its_changes),
        SCREEN_TEST(a_forks_form_shows_the_settings_at_the_moment_of_the_fork),
        SCREEN_TEST(every_figure_can_be_asked_about),
        SCREEN_TEST(a_lesson_shows_the_charts_and_makes_claims_on_the_figures),
        SCREEN_TEST(a_lesson_chooses_its_charts),
        SCREEN_TEST(a_new_queue_starts_the_run_again),
        SCREEN_TEST(scenarios_of_any_executor_share_one_clock),
        SCREEN_TEST(every_size_and_language_draws_each_chart),
        SCREEN_TEST(a_moment_that_the_session_has_let_go_is_run_again),
        SCREEN_TEST(a_changed_fork_is_kept_on_leaving),
        SCREEN_TEST(an_idle_keep_alive_does_not_squeeze_the_charts),
        SCREEN_TEST(long_names_keep_what_tells_them_apart),
        SCREEN_TEST(a_remedy_is_shown_in_brief_and_in_full),
        SCREEN_TEST(one_key_opens_the_remedy_beside_the_run),
        SCREEN_TEST(a_remedy_allows_for_what_the_learner_has_done),
        SCREEN_TEST(a_mistyped_statement_is_no_part_of_a_remedy),
        SCREEN_TEST(keys_work_while_the_experiments_run),
        SCREEN_TEST(where_nothing_helps_the_limit_is_named),
        SCREEN_TEST(a_small_comparison_keeps_latency_and_rejections),
        SCREEN_TEST(four_runs_of_thousands_of_threads_can_be_compared),
        SCREEN_TEST(narrow_columns_keep_their_key_both_figures_and_the_policy),
        SCREEN_TEST(the_diagnosis_counts_the_queue_and_tells_of_the_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
