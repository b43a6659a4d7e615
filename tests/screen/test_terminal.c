// How the kit treats a real terminal and its keyboard.
#include "tests/support/demo_screen.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/cli/command.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>

static Pty *start(const char *const *settings)
{
    Pty *pty = pty_start(&(PtyOptions){.program = KIT_DEMO, .environment = settings});
    pty_wait_for(pty, "? ");
    return pty;
}

static Pty *start_in_shell(const char *script)
{
    return pty_start(
        &(PtyOptions){.program = "/bin/sh", .arguments = WORDS("-mc", script, KIT_DEMO)});
}

static void assert_restored(const Pty *pty)
{
    PtyModes modes = pty_modes(pty);
    assert_false(modes.alternate_screen);
    assert_false(modes.cursor_hidden);
    assert_false(modes.mouse);
    assert_false(modes.paste_brackets);
    assert_false(modes.raw);
}

TEST(quitting_restores_the_terminal)
{
    for (const char *const *keys = WORDS("q", "C-c", ": C-c"); *keys; keys++) {
        g_autoptr(Pty) pty = start(NULL);
        PtyModes modes = pty_modes(pty);
        assert_true(modes.alternate_screen && modes.raw && modes.paste_brackets);
        pty_press(pty, *keys);
        assert_int_equal(pty_wait_for_exit(pty), STATUS_DONE);
        assert_restored(pty);
    }
}

TEST(signals_and_crashes_restore_the_terminal)
{
    static const int signals[] = {SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGILL};
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(Pty) pty = start(NULL);
        kill(pty_pid(pty), signals[i]);
        assert_int_equal(pty_wait_for_exit(pty), STATUS_BY_SIGNAL + signals[i]);
        assert_restored(pty);
    }
}

TEST(a_signal_that_the_shell_ignores_leaves_no_program_without_its_terminal)
{
    g_autoptr(Pty) pty = start_in_shell("ulimit -c 0; trap '' QUIT; exec $0");
    pty_wait_for(pty, "q quit");
    kill(pty_pid(pty), SIGQUIT);
    assert_int_equal(pty_wait_for_exit(pty), STATUS_BY_SIGNAL + SIGQUIT);
    assert_restored(pty);
}

TEST(a_screen_keeps_its_work_on_ctrl_c)
{
    g_autoptr(Pty) pty = start(NULL);
    pty_press(pty, "u n");
    pty_wait_for(pty, "count 1;");
    pty_press(pty, "C-c");
    pty_wait_for(pty, "kept count 1");
}

TEST(closing_the_terminal_ends_the_program)
{
    g_autoptr(Pty) pty = start(NULL);
    pty_hang_up(pty);
    int status = pty_wait_for_exit(pty);
    assert_true(status == STATUS_DONE || status == STATUS_BY_SIGNAL + SIGHUP);
}

TEST(ctrl_z_gives_the_terminal_back_until_fg)
{
    g_autoptr(Pty) pty = start_in_shell("$0 --mouse; echo stopped here; read line; fg");
    pty_wait_for(pty, "q quit");
    pty_press(pty, "C-z");
    pty_wait_for(pty, "stopped here");
    assert_restored(pty);
    pty_resize(pty, 90, 30);
    pty_press(pty, "Enter");
    pty_wait_for(pty, "size 90x30");
    pty_press(pty, "n");
    pty_wait_for(pty, "count 1;");
    assert_true(pty_modes(pty).mouse && pty_modes(pty).cursor_hidden);
    pty_press(pty, "q");
    assert_int_equal(pty_wait_for_exit(pty), STATUS_DONE);
}

TEST(ctrl_l_repairs_a_spoiled_screen)
{
    g_autoptr(Pty) pty = start_in_shell("mkfifo ~/go; (read line < ~/go; echo spoiled) & $0");
    pty_wait_for(pty, "q quit");
    FILE *go = fopen(home_file("go"), "w");
    assert_non_null(go);
    fclose(go);
    pty_wait_for(pty, "spoiled");
    pty_press(pty, "C-l");
    pty_wait_until_gone(pty, "spoiled");
    pty_wait_for(pty, "q quit");
    pty_press(pty, "q");
    assert_int_equal(pty_wait_for_exit(pty), STATUS_DONE);
}

TEST(any_size_works_at_any_moment)
{
    g_autoptr(Pty) pty = start(WORDS("COLUMNS=100", "LINES=50"));
    pty_wait_for(pty, "size 80x24");
    pty_press(pty, "Space m");
    pty_wait_for(pty, "Esc close"); // a resize can overtake keys, and a tiny screen takes none
    pty_resize(pty, 40, 10);
    pty_wait_for(pty, "too small: 40×10");
    pty_resize(pty, 120, 36);
    pty_wait_for(pty, "size 120x36");
    assert_int_equal(pty_find(pty, "Esc close").y, 35);
    pty_resize(pty, 79, 24);
    pty_wait_for(pty, "too small");
    pty_press(pty, "q");
    assert_int_equal(pty_wait_for_exit(pty), STATUS_DONE);
}

TEST(time_wakes_a_screen)
{
    g_autoptr(Pty) pty = start(NULL);
    pty_press(pty, "Space");
    pty_wait_for(pty, "has moved");
}

static bool is_poll(const char *call_number)
{
    long number = strtol(call_number, NULL, 10);
#if defined SYS_poll && defined SYS_ppoll
    return number == SYS_poll || number == SYS_ppoll;
#elif defined SYS_ppoll
    return number == SYS_ppoll;
#else
    return number > 0;
#endif
}

// Linux tells what call a process sleeps in: its number, its arguments, and two addresses.
TEST(a_still_screen_sleeps_with_no_timeout)
{
    g_autoptr(Pty) pty = start(NULL);
    g_autofree char *path = g_strdup_printf("/proc/%d/syscall", pty_pid(pty));
    for (;;) {
        g_autofree char *call = NULL;
        if (!g_file_get_contents(path, &call, NULL, NULL))
            skip();
        g_auto(GStrv) words = g_strsplit(call, " ", 0);
        if (is_poll(words[0])) {
            // poll() is given -1 and ppoll() NULL.
            assert_true(g_str_has_suffix(words[3], "ffffffff") || g_str_equal(words[3], "0x0"));
            return;
        }
    }
}

TEST(colours_suit_the_terminal)
{
    g_autoptr(Pty) dark = start(NULL);
    g_autoptr(Pty) light = start(WORDS("COLORFGBG=0;15"));
    g_autoptr(Pty) eight = start(WORDS("TERM=screen"));
    g_autoptr(Pty) none = start(WORDS("NO_COLOR=1"));
    assert_int_equal(pty_find(dark, "add ten").foreground, 41);
    assert_int_equal(pty_find(light, "add ten").foreground, 28);
    assert_int_equal(pty_find(eight, "add ten").foreground, 2);
    assert_int_equal(pty_find(none, "add ten").foreground, -1);
    assert_true(pty_find(none, "changed").reverse);
    assert_int_equal(pty_find(dark, "shaded").background, 240);
    assert_int_equal(pty_find(dark, "banded").background, 237);

    g_autoptr(Pty) xterm = start(WORDS("TERM=xterm-256color"));
    assert_lacks(pty_output(xterm), "\033]104"); // would reset the user's palette

    assert_contains(pty_output(dark), "\033]11;?");
    pty_type(dark, "\033]11;rgb:ffff/ffff/ffff\an");
    pty_wait_for(dark, "count 1;");
    assert_int_equal(pty_find(dark, "add ten").foreground, 28);
}

static int colour_of_a_key(const char *const *arguments, const char *setting)
{
    g_autoptr(Pty) pty =
        pty_start(&(PtyOptions){.arguments = arguments, .environment = WORDS(setting)});
    pty_wait_for(pty, "? more");
    return pty_find(pty, "? more").foreground;
}

TEST(a_chosen_theme_wins_over_no_color_and_presenter_mode)
{
    enum { NONE = -1, DARK = 39, LIGHT = 26 };
    assert_int_equal(colour_of_a_key(WORDS("lesson", "3"), "NO_COLOR=1"), NONE);
    assert_int_equal(colour_of_a_key(WORDS("lesson", "3", "--present"), "NO_COLOR=1"), NONE);
    assert_int_equal(colour_of_a_key(WORDS("lesson", "3", "--theme", "auto"), "NO_COLOR=1"), DARK);
    assert_int_equal(colour_of_a_key(WORDS("lesson", "3", "--theme", "light"), "NO_COLOR=1"),
                     LIGHT);
    assert_int_equal(colour_of_a_key(WORDS("lesson", "3", "--present"), NULL), DARK);
    assert_int_equal(colour_of_a_key(WORDS("lesson", "3", "--present", "--theme", "light"), NULL),
                     LIGHT);

    g_autoptr(Pty) pty = start(WORDS("NO_COLOR=1"));
    pty_press(pty, "m");
    pty_select(pty, "Change the colours");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "for a dark background");
    assert_int_equal(pty_find(pty, "add ten").foreground, 41);
}

TEST(the_mouse_is_off_until_asked_for)
{
    g_autoptr(Pty) pty = start(NULL);
    assert_false(pty_modes(pty).mouse);
    pty_press(pty, "m");
    pty_select(pty, "Turn the mouse");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "Mouse on");
    assert_true(pty_modes(pty).mouse);
    pty_click(pty, "add ten");
    pty_wait_for(pty, "count 10;");
    pty_wait_for(pty, "q quit   m menu");
    pty_click(pty, "m menu");
    pty_click(pty, "Count down");
    pty_wait_for(pty, "count 9;");
}

TEST(a_chinese_keyboard_works_or_gets_a_hint)
{
    g_autoptr(Pty) pty = start(NULL);
    pty_type(pty, "１１你");
    pty_wait_for(pty, "count 2;");
    pty_wait_for(pty, "Switch your input method");
    pty_type(pty, "？");
    pty_wait_for(pty, "This screen counts");
    pty_press(pty, "Esc");
    pty_wait_until_gone(pty, "This screen counts");
}

TEST(pasted_text_fires_no_action)
{
    g_autoptr(Pty) pty = start(NULL);
    pty_paste(pty, "nnnq\r");
    pty_wait_for(pty, "Pasted text was ignored");
    pty_press(pty, "n");
    pty_wait_for(pty, "count 1;");
}

TEST(no_terminal_gets_a_clear_message)
{
    g_auto(Finished) run = process_run(&(Invocation){.program = KIT_DEMO});
    assert_int_equal(run.status, STATUS_BAD_INPUT);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "needs a terminal");
}

TEST(an_unusable_terminal_gets_a_clear_message)
{
    for (const char *const *term = WORDS("TERM=no-such", "TERM=dumb", "TERM"); *term; term++) {
        g_autoptr(Pty) pty =
            pty_start(&(PtyOptions){.program = KIT_DEMO, .environment = WORDS(*term)});
        assert_int_equal(pty_wait_for_exit(pty), STATUS_BAD_INPUT);
        assert_contains(pty_output(pty), "TERM=xterm-256color");
        assert_restored(pty);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quitting_restores_the_terminal),
        cmocka_unit_test(signals_and_crashes_restore_the_terminal),
        cmocka_unit_test(a_signal_that_the_shell_ignores_leaves_no_program_without_its_terminal),
        cmocka_unit_test(a_screen_keeps_its_work_on_ctrl_c),
        cmocka_unit_test(closing_the_terminal_ends_the_program),
        cmocka_unit_test(ctrl_z_gives_the_terminal_back_until_fg),
        cmocka_unit_test(ctrl_l_repairs_a_spoiled_screen),
        cmocka_unit_test(any_size_works_at_any_moment),
        cmocka_unit_test(time_wakes_a_screen),
        cmocka_unit_test(a_still_screen_sleeps_with_no_timeout),
        cmocka_unit_test(colours_suit_the_terminal),
        cmocka_unit_test(a_chosen_theme_wins_over_no_color_and_presenter_mode),
        cmocka_unit_test(the_mouse_is_off_until_asked_for),
        cmocka_unit_test(a_chinese_keyboard_works_or_gets_a_hint),
        cmocka_unit_test(pasted_text_fires_no_action),
        cmocka_unit_test(no_terminal_gets_a_clear_message),
        cmocka_unit_test(an_unusable_terminal_gets_a_clear_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
