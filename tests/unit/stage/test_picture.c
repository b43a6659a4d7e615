// What the panels show, and how they share the screen.
#include "lessons/builtin/examples.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"

#define assert_shown(text) assert_contains(offscreen_text(), text)
#define assert_not_shown(text) assert_lacks(offscreen_text(), text)

static bool is_lit(const char *text)
{
    return (stage_screen_find(text).style & STYLE_ROLE_MASK) == ROLE_CHANGED;
}

TEST(shows_the_numbers_that_led_to_a_rejection)
{
    stage_screen_go_to(stage_screen_open(seven_tasks), SITE_REJECT_ABORT, 1);
    assert_shown("main · execute(#7)");
    assert_shown("1 below core?  4>2  no");
    assert_shown("2 queue room?  2/2  no");
    assert_shown("3 below max?   4=4  no");
    assert_shown("rejected 1  #7 queue full, workers at max → AbortPolicy");
    assert_true(is_lit("✗ rejected 1"));
    assert_true(stage_screen_find("#4").x < stage_screen_find("#3").x);
}

TEST(lights_only_the_bits_that_changed_and_only_for_their_step)
{
    stage_screen_go_to(stage_screen_open(seven_tasks), SITE_ADD_CAS, 3);
    assert_shown("0xE0000003");
    Spot nibble = stage_screen_find("0011");
    const Cell *bits = canvas_row(offscreen_canvas(), nibble.y) + nibble.x;
    assert_int_equal(bits[3].style, ROLE_CHANGED);
    assert_int_not_equal(bits[2].style, ROLE_CHANGED);
    offscreen_press("Right");
    assert_false(is_lit("workerCount 3"));
    assert_shown("w3  lock -1");
}

TEST(asks_a_synchronous_queue_for_a_worker_and_not_for_room)
{
    Stage *stage = stage_screen_open("pool core=1 max=2 queue=sync\nexecute 2 x sleep 1s\n");
    stage_screen_go_to(stage, SITE_EXECUTE_OFFER, 1);
    assert_shown("2 worker waiting?");
    assert_not_shown("0/0  no");
}

TEST(shows_a_caller_that_waits_on_the_pool)
{
    Stage *stage = stage_screen_open("pool core=1\nsubmit sleep 1s\nget 1\nawait 5s\n");
    stage_screen_go_to(stage, SITE_TASK_END, 1);
    assert_shown("main waits for the result of #1");
    stage_run_to(stage, (Goal){0});
    assert_lacks(stage_screen_settled(), "main waits");
}

TEST(says_what_keeps_the_jvm_alive)
{
    Stage *stage = stage_screen_open("pool core=1\non-exit\nshutdown\nend\nexecute sleep 1s\n");
    stage_screen_go_to(stage, SITE_GET_TAKE, 1);
    assert_shown("JVM  kept alive by w1");
    stage = stage_screen_open("pool core=1 daemon=on\nexecute sleep 1s\nwait 500ms\n");
    stage_screen_go_to(stage, SITE_TASK_START, 1);
    assert_shown("JVM  kept alive by main");
    assert_not_shown("by main, w1");
    stage_screen_go_to(stage, SITE_JVM_HALT, 1);
    assert_shown("JVM  has exited");
}

TEST(keeps_the_row_of_a_worker_that_was_replaced)
{
    Stage *stage = stage_screen_open("pool core=1\nexecute throw\nexecute sleep 1s\n");
    stage_setup(stage)->panels = PANEL_BIT(PANEL_WORKERS) | PANEL_BIT(PANEL_SOURCE);
    stage_screen_go_to(stage, SITE_TASK_START, 2);
    assert_shown("its task threw");
}

TEST(puts_the_latest_task_beside_its_own_outcome)
{
    Stage *stage = stage_screen_open("pool core=1\nsubmit throw\nsubmit sleep 1s\n");
    stage_screen_go_to(stage, SITE_TASK_START, 2);
    assert_contains(stage_screen_settled(), "failed 1  #1  ✓ completed 0");
}

TEST(the_timeline_marks_what_it_no_longer_has)
{
    Stage *stage = stage_screen_open("pool core=1\nexecute 50 x sleep 1s\n");
    stage_setup(stage)->panels = PANEL_BIT(PANEL_TIMELINE);
    stage_screen_go_to(stage, SITE_TASK_START, 5);
    assert_not_shown("┄");
    stage_screen_go_to(stage, SITE_TASK_START, 50);
    assert_shown("┄");
}

TEST(marks_the_path_through_the_states)
{
    Stage *stage = stage_screen_open("pool core=1\nexecute sleep 1s\nshutdownNow\n");
    stage_screen_go_to(stage, SITE_TERMINATE_DONE, 1);
    assert_true(is_lit("[TERMINATED]"));
    assert_int_equal(stage_screen_find("SHUTDOWN").style, ROLE_DIM);
    assert_int_equal(stage_screen_find("STOP").style, ROLE_STOP);
}

TEST(bars_fill_and_keep_alive_counts_down_between_steps)
{
    Stage *stage = stage_screen_open("pool core=0 max=1 keepalive=5s\nexecute sleep 4s\n");
    stage_screen_go_to(stage, SITE_SCRIPT_END, 1);
    assert_not_shown("█");
    session_pass_time(stage_session(stage), 2 * SECOND);
    assert_shown("███████▌░░░░░░░");
    stage_screen_go_to(stage, SITE_GET_POLL, 2);
    assert_shown("5.0 s");
    session_pass_time(stage_session(stage), 7500 * MILLISECOND);
    assert_shown("1.5 s");
}

TEST(a_caller_is_seen_to_run_its_refused_task)
{
    Stage *stage = stage_screen_open("pool core=1 queue=sync policy=caller-runs\n"
                                     "execute 2 x sleep 2s\n");
    stage_screen_go_to(stage, SITE_TASK_SLEEP, 2);
    session_pass_time(stage_session(stage), SECOND);
    assert_shown("4 reject ██████");
    assert_shown("hand-off");
}

TEST(counts_the_tasks_stored_for_a_retry)
{
    const char *scenario = "pool core=1 queue=array(1) policy=retry(4s)\nexecute 4 x sleep 1s";
    stage_screen_go_to(stage_screen_open(scenario), SITE_REJECT_STORE, 2);
    assert_shown("stored 2");
}

TEST(crowds_become_a_grid_and_a_gauge)
{
    Stage *stage = stage_screen_open("pool fixed(200)\nexecute 100200 x sleep 1s\n");
    stage_screen_go_to(stage, SITE_EXECUTE_OFFER, 100000);
    assert_shown("200 busy");
    assert_shown("100,000");
    assert_true(stage_screen_find(" #201").y < stage_screen_find("→#100200").y);
    int cells = 0;
    for (const char *at = offscreen_text(); (at = strstr(at, "●")); at++)
        cells++;
    assert_int_equal(cells, 200 + 1); // and one in the legend
}

TEST(a_wide_screen_has_every_panel)
{
    stage_screen_go_to(stage_screen_open(seven_tasks), SITE_TASK_END, 2);
    offscreen_resize(120, 36);
    const char *titles[] = {"╭ ctl",      "╭ Life cycle", "execute(#7)", "╭ Queue", "╭ Workers",
                            "╭ Outcomes", "› run",        "╭ Timeline",  "╭ Steps"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        assert_shown(titles[i]);
}

TEST(a_small_screen_brings_up_the_others_by_key)
{
    stage_screen_go_to(stage_screen_open(seven_tasks), SITE_TASK_END, 2);
    assert_not_shown("Timeline");
    g_autoptr(GString) seen = g_string_new(NULL);
    for (PanelId id = 0; id < PANEL_COUNT; id++) {
        offscreen_press("v");
        g_string_append(seen, offscreen_text());
    }
    assert_true(g_regex_match_simple("Timeline.*╭ Steps.*› run", seen->str, G_REGEX_DOTALL, 0));
}

TEST(the_flow_and_the_favoured_panel_outlast_a_tall_pane)
{
    Stage *stage = stage_screen_open(seven_tasks);
    stage_screen_keep_rows(10);
    stage_screen_go_to(stage, SITE_REJECT_ABORT, 1);
    assert_shown("pane 10");
    assert_shown("w4  lock");
    assert_shown("0xE0000004");
    assert_not_shown("throw new");
    stage_setup(stage)->panels &= ~PANEL_BIT(PANEL_SOURCE);
    offscreen_press("v");
    assert_shown("throw new");
    assert_shown("w4  lock");
    assert_shown("pane 10");
}

TEST(only_the_named_panels_are_drawn)
{
    Stage *stage = stage_screen_open(seven_tasks);
    stage_setup(stage)->panels = panels_named("queue") | panels_named("Workers");
    assert_shown("Queue 0/2");
    assert_shown("Workers 0");
    assert_not_shown("ctl");
    assert_not_shown("execute");
    assert_int_equal(panels_named("queues"), 0);
}

TEST(the_header_names_a_branch_and_a_guard_that_is_off)
{
    Stage *stage = stage_screen_open("pool core=1\nguard ctl-cas off\n");
    stage_setup(stage)->label = "what if";
    assert_shown("what if   ✂ ctl-cas");
}

TEST(says_what_cut_the_run_off)
{
    stage_screen_open("pool core=1\nmemory heap=1MB task=1KB\nexecute 5000 x sleep 1s\n");
    offscreen_press("End");
    assert_contains(stage_screen_settled(), "OutOfMemoryError");
    stage_screen_open("pool core=1\nschedule\nw1 runs\nend\nexecute\n");
    assert_shown("The run stops at line 3");
}

TEST(a_presenter_sees_one_panel_that_follows_the_action)
{
    Stage *stage = stage_screen_open(seven_tasks);
    offscreen_press("P");
    assert_int_equal(theme_current(), THEME_CONTRAST);
    stage_screen_go_to(stage, SITE_ADD_CAS, 1);
    assert_shown("██████");
    assert_not_shown("Queue");
    stage_screen_go_to(stage, SITE_EXECUTE_OFFER, 1);
    assert_shown("Queue 1/2");
    assert_not_shown("Workers");
    offscreen_press("P");
    assert_int_equal(theme_current(), THEME_AUTO);
}

// Whatever is asked for, the host's pane is left whole.
TEST(any_panels_at_any_size_keep_out_of_the_pane)
{
    enum { FRAMES_EACH = 60, STEPS_TRIED = 1200, MOST_PANE_ROWS = 12 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    ExampleList list = example_list();
    for (int i = 0; i < list.count; i++) {
        Stage *stage = stage_screen_open(list.examples[i].file->text);
        int steps = (int)MIN(session_last(stage_session(stage)), STEPS_TRIED);
        for (int frame = 0; frame < FRAMES_EACH; frame++) {
            int rows = g_rand_int_range(random, 1, MOST_PANE_ROWS + 1);
            stage_screen_keep_rows(rows);
            offscreen_resize(g_rand_int_range(random, UI_MIN_WIDTH, 3 * UI_MIN_WIDTH),
                             g_rand_int_range(random, UI_MIN_HEIGHT, 3 * UI_MIN_HEIGHT));
            stage_setup(stage)->panels = g_rand_int(random) & panels_all();
            stage_set_presenting(frame % 4 == 0);
            stage_jump(stage, g_rand_int_range(random, 0, steps));
            offscreen_press(frame % 5 == 0 ? "L ] Right Tab" : "L Esc v");
            g_autofree char *last_row = g_strdup_printf("\npane %d\n", rows);
            assert_shown("\npane 1\n");
            assert_shown(last_row);
        }
    }
    stage_set_presenting(false);
    i18n_set_language(LANGUAGE_EN);
}

TEST(a_closed_pool_promises_no_threads_and_a_crowded_one_cuts_no_word)
{
    stage_screen_go_to(stage_screen_open("pool core=1\nshutdown"), SITE_TERMINATE_HOOK, 1);
    assert_shown("no threads");
    assert_lacks(offscreen_text(), "yet");
    stage_screen_go_to(stage_screen_open("pool core=8\nburst 8 x sleep 1s"), SITE_ADD_START, 8);
    assert_shown("w8   #8");
    assert_lacks(offscreen_text(), "runWo…");
}

TEST(a_countdown_is_in_the_language_of_the_screen)
{
    stage_screen_go_to(stage_screen_open("pool single\nexecute sleep 1500ms\n"), SITE_TASK_SLEEP,
                       1);
    assert_shown(" 1.5 s");
    offscreen_press("L");
    assert_not_shown(" 1.5 s");
    assert_shown(" 1.5 秒");
    offscreen_press("L");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shows_the_numbers_that_led_to_a_rejection),
        cmocka_unit_test(lights_only_the_bits_that_changed_and_only_for_their_step),
        cmocka_unit_test(asks_a_synchronous_queue_for_a_worker_and_not_for_room),
        cmocka_unit_test(shows_a_caller_that_waits_on_the_pool),
        cmocka_unit_test(says_what_keeps_the_jvm_alive),
        cmocka_unit_test(keeps_the_row_of_a_worker_that_was_replaced),
        cmocka_unit_test(puts_the_latest_task_beside_its_own_outcome),
        cmocka_unit_test(the_timeline_marks_what_it_no_longer_has),
        cmocka_unit_test(marks_the_path_through_the_states),
        cmocka_unit_test(bars_fill_and_keep_alive_counts_down_between_steps),
        cmocka_unit_test(a_caller_is_seen_to_run_its_refused_task),
        cmocka_unit_test(counts_the_tasks_stored_for_a_retry),
        cmocka_unit_test(crowds_become_a_grid_and_a_gauge),
        cmocka_unit_test(a_wide_screen_has_every_panel),
        cmocka_unit_test(a_small_screen_brings_up_the_others_by_key),
        cmocka_unit_test(the_flow_and_the_favoured_panel_outlast_a_tall_pane),
        cmocka_unit_test(only_the_named_panels_are_drawn),
        cmocka_unit_test(the_header_names_a_branch_and_a_guard_that_is_off),
        cmocka_unit_test(says_what_cut_the_run_off),
        cmocka_unit_test(a_presenter_sees_one_panel_that_follows_the_action),
        cmocka_unit_test(any_panels_at_any_size_keep_out_of_the_pane),
        cmocka_unit_test(a_closed_pool_promises_no_threads_and_a_crowded_one_cuts_no_word),
        cmocka_unit_test(a_countdown_is_in_the_language_of_the_screen),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    ui_quit();
    return failed;
}
