// A run is saved so that it replays exactly, and no way of leaving loses one.
#include "tests/screen/screens.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/screens/play/play.h"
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
    settled_after("e Tab e Right*3 Tab Right*2 Esc E");
    settled_after("Space");
    settled_after("Left*40 T x o Right Enter");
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
    assert_contains(settled_after("Enter"), "Workers 1");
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
    while (!strstr(offscreen_text(), "▶ Open a run that was kept"))
        offscreen_press("Down");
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
    home_clear();
    open_sandbox(false);
    settled_after("e Home r");
    ui_quit();
    assert_kept(1, "do execute sleep 2s");

    play_screen_open(play_builtin_scenario("pool fixed(2)\nversion 1\nschedule\n"
                                           "do execute sleep 100ms\nauto until w1 task.sleep\n"
                                           "at 50ms do shutdownNow\nend\n"),
                     (PlayOptions){0});
    assert_contains(settled_after("Right r End"), "interrupted 1");
}

TEST(a_run_too_long_for_real_threads_is_kept_before_it_starts_again)
{
    home_clear();
    play_screen_open(play_builtin_scenario("pool fixed(2)\nburst 1000 x sleep 1s"),
                     (PlayOptions){0});
    assert_contains(settled_after("x End r"), "step 0");
    assert_kept(1, "do execute throw");
}

TEST(a_run_that_cannot_be_kept_is_printed)
{
    home_clear();
    home_write(".local", "a file in the folder's place");
    g_autoptr(Pty) pty = PTY("play");
    pty_wait_for(pty, "first task");
    pty_press(pty, "s");
    pty_wait_for(pty, "could not be kept");
    pty_press(pty, "C-c");
    pty_wait_for_exit(pty);
    assert_contains(pty_output(pty), "could not be kept");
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
        SCREEN_TEST(a_sudden_end_keeps_the_run),
        SCREEN_TEST(a_run_is_on_disk_before_an_end_that_gives_no_warning),
        SCREEN_TEST(real_threads_take_over_without_dropping_a_move),
        SCREEN_TEST(a_run_too_long_for_real_threads_is_kept_before_it_starts_again),
        SCREEN_TEST(a_run_that_cannot_be_kept_is_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
