// The home screen and the stage, on a real terminal.
#include "tests/support/pty.h"
#include "tests/support/test.h"

TEST(home_opens_on_a_pool_at_work_and_enter_begins_the_course)
{
    g_autoptr(Pty) pty = pty_start(&(PtyOptions){.arguments = (const char *const[]){NULL}});
    pty_wait_for(pty, "live, on real threads");
    pty_wait_for(pty, "below core?");
    pty_wait_for(pty, "█");
    pty_wait_for(pty, "Begin with lesson 1");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "stop 1 of");
    pty_press(pty, "q");
    pty_wait_for(pty, "live, on real threads");
    pty_press(pty, "q");
    assert_int_equal(pty_wait_for_exit(pty), 0);
}

TEST(home_opens_an_example_in_either_language)
{
    g_autoptr(Pty) pty = PTY("home");
    pty_press(pty, "Tab Left");
    pty_wait_for(pty, "▶ Sandbox");
    pty_select(pty, "Seven tasks");
    pty_press(pty, "L");
    pty_wait_for(pty, "poolscope play basics");
    pty_wait_for(pty, "七个任务，四条路");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "第 0 步");
    pty_wait_for(pty, "核心 2");
}

TEST(wide_characters_that_move_by_a_column_spoil_nothing)
{
    g_autoptr(Pty) pty = PTY("play", "basics", "--lang", "zh");
    pty_wait_for(pty, "第 0 步");
    pty_press(pty, "Right");
    pty_wait_for(pty, "main 调用 execute()，提交新任务 #1。");
}

TEST(an_example_steps_rewinds_and_plays_to_its_end)
{
    g_autoptr(Pty) pty = PTY("play", "basics");
    pty_wait_for(pty, "paused · step 0");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "RUNNING 1 worker");
    pty_press_until(pty, "Right", "#7 is rejected");
    pty_press(pty, "Home Right");
    pty_wait_for(pty, "paused · step 1 ");
    pty_press_until(pty, "+", "1000×");
    pty_press(pty, "Space");
    pty_wait_for(pty, "[TERMINATED]");
    pty_wait_for(pty, "at rest");
}

TEST(a_run_goes_the_same_way_on_real_threads)
{
    g_autoptr(Pty) pty = PTY("play", "basics", "--live");
    pty_wait_for(pty, "real threads · paused");
    pty_press(pty, "End");
    pty_wait_for(pty, "done 6");
    pty_wait_for(pty, "at rest");
    pty_press(pty, "r");
    pty_wait_for(pty, "simulated · at rest");
}

TEST(a_long_live_run_says_that_it_goes_on_simulated)
{
    const char *path = home_write("many.pool", "pool core=1\nburst 1500 x sleep 1s\nawait 1s\n"
                                               "shutdownNow\n");
    g_autoptr(Pty) pty = PTY("play", path, "--live");
    pty_press(pty, "End");
    pty_wait_for(pty, "real threads · at rest");
    pty_press(pty, "Left Tab Right");
    pty_wait_for(pty, "goes on simulated");
    pty_wait_for(pty, "simulated · you pick");
}

TEST(c_brings_up_the_source_where_it_was_hidden)
{
    g_autoptr(Pty) pty = PTY("play", "basics");
    pty_press_until(pty, "Right", "main asks for a new one");
    assert_lacks(pty_screen(pty), "engine/pool/executor.c");
    pty_press(pty, "c");
    pty_wait_for(pty, "engine/pool/executor.c");
}

TEST(racing_threads_get_lanes)
{
    g_autoptr(Pty) pty = PTY("play", "race");
    pty_press_until(pty, "Right", "main starts rival");
    pty_press_until(pty, "Tab", "main  ◀ picked");
    pty_press_until(pty, "Right", "next: count + 1");
    pty_press_until(pty, "Tab", "rival  ◀ picked");
    pty_press_until(pty, "Right", "rival wins the CAS");
    pty_press_until(pty, "Tab", "main  ◀ picked");
    pty_press(pty, "Right");
    pty_wait_for(pty, "you pick");
    pty_wait_for(pty, "what is true");
    pty_wait_for(pty, "main loses the CAS");
}

TEST(the_mouse_scrubs_and_selects)
{
    g_autoptr(Pty) pty = PTY("play", "basics", "--mouse");
    pty_press(pty, "End");
    pty_wait_for(pty, "at rest");
    pty_wait_for(pty, "━◆");
    pty_click(pty, "TIDYING");
    pty_wait_for(pty, "TIDYING ◀");
    pty_click(pty, "━━━━━━━━━━━━━━━━━━━━━━━━");
    pty_wait_for(pty, "step 0 ");
}

TEST(an_endless_run_lets_history_go_and_stops_at_a_key)
{
    const char *path = home_write("long.pool", "pool core=4\n"
                                               "load rate=1000/s for 300min: sleep 1ms\n");
    g_autoptr(Pty) pty = PTY("play", path);
    pty_press(pty, "Enter End");
    pty_wait_for(pty, "skipping ahead");
    pty_wait_for(pty, "history before step");
    pty_press(pty, "Space");
    pty_wait_for(pty, "paused");
}

TEST(a_larger_terminal_gets_more_panes_and_t_shows_the_text)
{
    g_autoptr(Pty) pty = PTY("play", "basics");
    pty_wait_for(pty, "Main.java");
    pty_resize(pty, 200, 55);
    pty_wait_for(pty, "Timeline");
    pty_press(pty, "t");
    pty_wait_for(pty, "pool core=2 max=4");
}

TEST(presenter_mode_has_the_same_scene_without_the_panes)
{
    g_autoptr(Pty) pty = PTY("play", "basics");
    pty_wait_for(pty, "Main.java");
    pty_press(pty, "P PgDn");
    pty_wait_for(pty, "below core?");
    pty_wait_for(pty, "RUNNING 1 worker");
    pty_wait_until_gone(pty, "Main.java");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(home_opens_on_a_pool_at_work_and_enter_begins_the_course),
        cmocka_unit_test(home_opens_an_example_in_either_language),
        cmocka_unit_test(wide_characters_that_move_by_a_column_spoil_nothing),
        cmocka_unit_test(an_example_steps_rewinds_and_plays_to_its_end),
        cmocka_unit_test(a_run_goes_the_same_way_on_real_threads),
        cmocka_unit_test(a_long_live_run_says_that_it_goes_on_simulated),
        cmocka_unit_test(c_brings_up_the_source_where_it_was_hidden),
        cmocka_unit_test(racing_threads_get_lanes),
        cmocka_unit_test(the_mouse_scrubs_and_selects),
        cmocka_unit_test(an_endless_run_lets_history_go_and_stops_at_a_key),
        cmocka_unit_test(a_larger_terminal_gets_more_panes_and_t_shows_the_text),
        cmocka_unit_test(presenter_mode_has_the_same_scene_without_the_panes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
