// A run is saved so that it replays exactly, and no way of leaving loses one.
#include "engine/base/source.h"
#include "tests/screen/screens.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/narration/narrate.h"
#include "tui/screens/play/play.h"
#include "tui/screens/play/run_picker.h"
#include "tui/screens/sandbox/kept_runs.h"

#include <signal.h>

static const char *save_as(const char *name)
{
    offscreen_press("C-s C-u");
    offscreen_type(name);
    return settled_after("Enter");
}

static void assert_kept(guint count, const char *action)
{
    g_autoptr(GPtrArray) kept = kept_runs_list();
    assert_int_equal(kept->len, count);
    if (count > 0) {
        g_autofree char *text = contents_of(kept->pdata[0]);
        assert_contains(text, action);
    }
}

// The screen from the header's clock to the sentence, without the title and the runtime.
static char *picture(void)
{
    const char *text = strstr(offscreen_text(), "step ");
    return g_strndup(text, strstr(text, " e execute") - text);
}

static void replay_a_tangled_run(bool live)
{
    open_sandbox(live);
    offscreen_press("e Tab e");
    offscreen_press_until("Right", "next: count + 1");
    offscreen_press_until("Tab", "main  ◀ picked");
    offscreen_press_until("Right", "main has no step to take");
    settled_after("Esc E");
    assert_contains(settled_after("Space"), "done 6");
    offscreen_press_until("Left", "done 5");
    settled_after("T x o Right Enter");
    offscreen_press("e Space");
    offscreen_pass(3);
    settled_after("S End");
    g_autofree char *original = picture();
    assert_contains(save_as("~/tangle"), "Saved.");

    g_autofree char *text = contents_of(home_file("tangle.pool"));
    play_screen_open(play_builtin_scenario(text), (PlayOptions){0});
    settled_after("End");
    g_autofree char *replayed = picture();
    assert_string_equal(replayed, original);
    g_auto(Finished) run = RUN("run", home_file("tangle.pool"), "--json");
    assert_contains(run.out, "\"state\":\"TERMINATED\"");
}

TEST(a_saved_run_replays_exactly)
{
    replay_a_tangled_run(false);
}

TEST(a_run_on_real_threads_replays_exactly)
{
    replay_a_tangled_run(true);
}

TEST(asks_before_it_overwrites)
{
    const char *path = home_write("mine.pool", "precious");
    open_sandbox(false);
    assert_contains(save_as(path), "Replace the file?");
    settled_after("Enter");
    g_autofree char *untouched = contents_of(path);
    assert_string_equal(untouched, "precious");
    save_as(path);
    assert_contains(settled_after("y"), "Saved.");
    g_autofree char *replaced = contents_of(path);
    assert_contains(replaced, "pool core=2");
}

TEST(a_failed_save_is_reported_and_loses_nothing)
{
    open_sandbox(false);
    settled_after("x q s C-u");
    offscreen_type("~/no/such");
    assert_contains(settled_after("Enter"), "Not saved: there is no such folder");
    assert_contains(offscreen_text(), "› ~/no/such");
    assert_contains(settled_after("Esc"), "failed 1");
    ui_quit();
    assert_kept(1, "do execute throw");
}

TEST(q_asks_only_about_unsaved_actions)
{
    open_sandbox(false);
    assert_contains(settled_after("e q"), "Leave this run?");
    assert_contains(settled_after("Enter"), " 1 worker");
    save_as("~/saved");
    offscreen_press("q");
    assert_int_equal(ui_depth(), 0);

    open_sandbox(false);
    offscreen_press("e q y");
    assert_int_equal(ui_depth(), 0);

    open_sandbox(false);
    offscreen_press("e q s C-u ~ / b Enter");
    assert_int_equal(ui_depth(), 0);
    assert_true(g_file_test(home_file("b.pool"), G_FILE_TEST_EXISTS));
    assert_kept(0, NULL);
}

TEST(a_run_kept_by_a_restart_opens_from_the_menu)
{
    open_sandbox(false);
    settled_after("e R x R");
    assert_kept(2, "do execute throw");
    settled_after("m");
    offscreen_select("Open a run that was kept");
    assert_contains(settled_after("Enter Enter End"), "failed 1");
}

static Pty *busy_sandbox(void)
{
    home_clear();
    Pty *pty = PTY("play");
    pty_wait_for(pty, "first task");
    pty_press(pty, "s");
    pty_wait_until_gone(pty, "step 0");
    return pty;
}

TEST(a_move_in_the_past_keeps_the_actions_that_it_drops)
{
    static const char *const moves[] = {"Tab Right", "S"};
    for (size_t i = 0; i < G_N_ELEMENTS(moves); i++) {
        home_clear();
        open_sandbox(false);
        settled_after("e e End x s End Home");
        offscreen_press_until("Right", "You step in");
        g_autoptr(GPtrArray) before = kept_runs_list();
        assert_int_equal(before->len, 0);
        offscreen_press(moves[i]);
        assert_contains(offscreen_text(), "Your run is kept in");
        assert_kept(1, "do execute throw");
        settled_after("Esc q y");
        assert_int_equal(ui_depth(), 0);
        assert_kept(1, "do shutdown\n");
    }
}

TEST(a_move_in_the_past_keeps_nothing_that_is_safe_or_was_not_typed)
{
    open_sandbox(false);
    settled_after("e End");
    offscreen_press_until("Left", "done 0");
    settled_after("x End");
    offscreen_press_until("Left", "w2 died");
    settled_after("Left Tab Right Esc");
    assert_kept(0, NULL);
    save_as("~/saved");
    settled_after("Home e End x End");
    assert_kept(0, NULL);
    settled_after("Home");
    offscreen_press_until("Right", "You step in");
    settled_after("Tab Right Esc");
    assert_kept(1, "do execute throw");
    settled_after("Home s");
    assert_kept(1, "do execute throw");
}

TEST(the_list_of_kept_runs_shows_each_pool_and_its_actions)
{
    g_autoptr(GString) large = g_string_new("pool fixed(7)\nversion 1\nschedule\n  do stats\n");
    while (large->len <= SOURCE_SIZE_LIMIT)
        g_string_append(large, "  timer\n");
    home_write(".local/state/poolscope/runs/1-large.pool", large->str);
    home_write(".local/state/poolscope/runs/2-broken.pool", "poodle\nschedule\n");
    open_sandbox(false);
    settled_after("e End x R");
    run_picker_open();
    const char *text = offscreen_text();
    assert_contains(text, " 2 actions       core=2 max=4 array(2) abort");
    assert_contains(text, "1-large              1+ actions      core=7 max=7 linked abort");
    assert_contains(text, "2-broken    ");
}

TEST(saving_offers_the_name_last_saved_to)
{
    open_sandbox(false);
    assert_contains(settled_after("e C-s"), "› run.pool");
    settled_after("Esc");
    save_as("~/mine");
    assert_contains(settled_after("x C-s"), "/mine.pool");
    settled_after("Enter y");
    g_autofree char *text = contents_of(home_file("mine.pool"));
    assert_contains(text, "do execute throw");
}

TEST(a_declaration_keeps_the_comment_of_the_line_that_it_replaces)
{
    play_screen_open(play_builtin_scenario("pool core=1 # as in production\ncpus 2 # old\n"),
                     (PlayOptions){0});
    enter_statement("pool core=3");
    settled_after("y");
    enter_statement("cpus 4 # new");
    settled_after("y");
    save_as("~/mine");
    g_autofree char *text = contents_of(home_file("mine.pool"));
    assert_contains(text, "pool core=3  # as in production\ncpus 4 # new\n");
}

TEST(starting_a_saved_run_again_says_that_its_moves_are_dropped)
{
    open_sandbox(false);
    assert_contains(settled_after("G"), "The run goes back to its first step.");
    play_screen_open(play_builtin_scenario("pool single\nversion 1\nschedule\ndo execute\nend\n"),
                     (PlayOptions){0});
    assert_contains(settled_after("G"), "This run's moves are dropped.");
}

TEST(a_script_s_id_is_followed_by_the_task_on_screen_where_they_differ)
{
    const char *text = "pool fixed(2)\nsubmit\nget 1\ncancel 1\nversion 2\nschedule\n"
                       "do submit\nyou runs\ndo get 1\nend\n";
    g_auto(Finished) run = RUN("run", home_write("shifted.pool", text));
    assert_contains(run.out, "get 1 (#2)     → ok");
    assert_contains(run.out, "cancel 1 (#2)  → false");
    assert_contains(run.out, "get 1          → ok");

    g_autoptr(Session) session = session_open(play_builtin_scenario(text), false);
    g_autoptr(GString) captions = g_string_new(NULL);
    while (session_forward(session)) {
        g_autofree char *caption = narrate(session_view(session));
        g_string_append(captions, caption);
    }
    assert_contains(captions->str, "main comes to the line “get 1 (#2)”.");
    assert_contains(captions->str, "“get 1 (#2)” gives ok.");
    assert_contains(captions->str, "“get 1” gives ok.");
}

TEST(a_sudden_end_keeps_the_run)
{
    g_autoptr(Pty) interrupted = busy_sandbox();
    pty_press(interrupted, "C-c");
    pty_wait_for_exit(interrupted);
    assert_contains(pty_output(interrupted), "Your run is kept in /");
    assert_kept(1, "do shutdown");

    g_autoptr(Pty) terminated = busy_sandbox();
    kill(pty_pid(terminated), SIGTERM);
    pty_wait_for_exit(terminated);
    assert_contains(pty_output(terminated), "Your run is kept in /");
    assert_kept(1, "do shutdown");

    g_autoptr(Pty) closed = busy_sandbox();
    pty_hang_up(closed);
    pty_wait_for_exit(closed);
    assert_kept(1, "do shutdown");
}

TEST(a_run_is_on_disk_before_an_end_that_gives_no_warning)
{
    static const int signals[] = {SIGKILL, SIGQUIT};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Pty) pty = busy_sandbox();
        kill(pty_pid(pty), signals[i]);
        pty_wait_for_exit(pty);
        assert_kept(1, "do shutdown");
    }
}

TEST(real_threads_take_over_without_dropping_a_move)
{
    open_sandbox(false);
    settled_after("e Home r");
    ui_quit();
    assert_kept(1, "do execute sleep 2s");

    play_screen_open(play_builtin_scenario("pool fixed(2)\nversion 1\nschedule\n"
                                           "do execute sleep 100ms\nauto until w1 task.sleep\n"
                                           "at 50ms do shutdownNow\nend\n"),
                     (PlayOptions){0});
    assert_contains(settled_after("Right r End"), "interrupted");
}

TEST(a_run_too_long_for_real_threads_is_kept_before_it_starts_again)
{
    play_screen_open(play_builtin_scenario("pool fixed(2)\nburst 1000 x sleep 1s"),
                     (PlayOptions){0});
    settled_after("x End");
    assert_contains(settled_after("r Esc"), "step 0");
    assert_kept(1, "do execute throw");
}

TEST(a_run_that_cannot_be_kept_is_printed)
{
    home_write(".local", "a file in the folder's place");
    g_autoptr(Pty) pty = PTY("play");
    pty_wait_for(pty, "first task");
    pty_press(pty, "s");
    pty_wait_for(pty, "could not be kept");
    pty_press(pty, "C-c");
    pty_wait_for_exit(pty);
    assert_contains(pty_output(pty), "Copy it from here");
    assert_contains(pty_output(pty), "do shutdown");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_saved_run_replays_exactly),
        SCREEN_TEST(a_run_on_real_threads_replays_exactly),
        SCREEN_TEST(asks_before_it_overwrites),
        SCREEN_TEST(a_failed_save_is_reported_and_loses_nothing),
        SCREEN_TEST(q_asks_only_about_unsaved_actions),
        SCREEN_TEST(a_run_kept_by_a_restart_opens_from_the_menu),
        SCREEN_TEST(a_move_in_the_past_keeps_the_actions_that_it_drops),
        SCREEN_TEST(a_move_in_the_past_keeps_nothing_that_is_safe_or_was_not_typed),
        SCREEN_TEST(the_list_of_kept_runs_shows_each_pool_and_its_actions),
        SCREEN_TEST(saving_offers_the_name_last_saved_to),
        SCREEN_TEST(a_declaration_keeps_the_comment_of_the_line_that_it_replaces),
        SCREEN_TEST(starting_a_saved_run_again_says_that_its_moves_are_dropped),
        SCREEN_TEST(a_script_s_id_is_followed_by_the_task_on_screen_where_they_differ),
        SCREEN_TEST(a_sudden_end_keeps_the_run),
        SCREEN_TEST(a_run_is_on_disk_before_an_end_that_gives_no_warning),
        SCREEN_TEST(real_threads_take_over_without_dropping_a_move),
        SCREEN_TEST(a_run_too_long_for_real_threads_is_kept_before_it_starts_again),
        SCREEN_TEST(a_run_that_cannot_be_kept_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
