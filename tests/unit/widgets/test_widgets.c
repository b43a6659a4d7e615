#include "engine/base/random.h"
#include "tests/screen/screens.h"
#include "tests/support/demo_screen.h"
#include "tests/support/test.h"
#include "tui/widgets/page.h"

#define assert_after(keys, text) (offscreen_press(keys), assert_contains(offscreen_text(), text))

TEST(the_footer_shows_the_five_keys_that_matter_most)
{
    demo_screen_open();
    assert_after("", " → count   Space play   g pick a number   q quit   ? more\n");
    assert_after("n Space", " ←→ count   Space pause   g pick");
    offscreen_resize(120, 36);
    assert_after("o", " → count   Space play   g pick a number   q back   ? more\n");
    assert_after("?", "q leaves a screen · Ctrl-C quits · m opens the menu · L 中文");
}

static int count_of(void *count)
{
    return *(int *)count;
}

static char *write_count(void *count)
{
    return g_strdup_printf("findings: %d", count_of(count));
}

TEST(an_open_page_follows_what_it_tells_of)
{
    static int count;
    demo_screen_open();
    page_open_with(
        &(PageSetup){.title = "Live", .write = write_count, .edition = count_of, .self = &count});
    for (count = 0; count < 3; count++) {
        g_autofree char *expected = write_count(&count);
        assert_contains(offscreen_text(), expected);
    }
}

TEST(a_disabled_action_does_nothing)
{
    demo_screen_open();
    assert_after("Left Right", "count 1;");
}

TEST(a_letter_in_the_wrong_case_still_works)
{
    demo_screen_open();
    assert_after("N N l", "count 2;");
    assert_contains(offscreen_text(), "? 更多");
}

TEST(the_menu_needs_only_arrows_and_enter)
{
    demo_screen_open();
    assert_after("Down", "▶ Count up");
    assert_lacks(offscreen_text(), "Count down");
    assert_after("Enter", "count 1;");
    assert_after("Down Right", "▶ Type a statement");
    assert_after("Left Down Up", "▶ Quit poolscope");
    offscreen_press("Enter");
    assert_int_equal(ui_depth(), 0);
}

TEST(a_letter_chooses_its_menu_entry)
{
    demo_screen_open();
    assert_after("m g", "type to filter");
    assert_int_equal(ui_depth(), 2);
}

TEST(the_help_lists_every_key_and_follows_the_language)
{
    demo_screen_open();
    assert_after("?", "This screen counts.");
    assert_contains(offscreen_text(), "← p              Count down");
    assert_after("End", "q Ctrl-C         Quit poolscope");
    assert_after("L", "q Ctrl-C         退出 poolscope");
    offscreen_press("Enter");
    assert_int_equal(ui_depth(), 1);
}

TEST(escape_closes_windows_but_never_a_screen)
{
    demo_screen_open();
    offscreen_press("o ? Esc*5 F5 b .");
    assert_int_equal(ui_depth(), 2);
    offscreen_press("q");
    assert_int_equal(ui_depth(), 1);
}

TEST(a_screen_can_ask_before_it_closes)
{
    demo_screen_open();
    assert_after("u q", "The count is not saved.");
    offscreen_press("Enter q Esc");
    assert_int_equal(ui_depth(), 1);
    offscreen_press("q y");
    assert_int_equal(ui_depth(), 0);
}

TEST(a_screen_moves_behind_a_window_but_not_behind_a_screen)
{
    demo_screen_open();
    offscreen_press("Space :");
    offscreen_pass(0.5);
    assert_after("Esc", " ██████████░░░░░░░░░░ ");
    offscreen_press("o");
    assert_int_equal(ui_frame_ms(), 0);
}

TEST(the_prompt_edits_a_line)
{
    demo_screen_open();
    offscreen_type(":q线程 ：ab");
    assert_after("Left Backspace Home Del", "› 线程 ：b ");
    assert_after("End C-w", "› 线程   ");
    assert_int_equal(offscreen_canvas()->cursor_x, 9);
    assert_after("Enter", "cannot do [线程 ]");
    offscreen_press("C-u");
    offscreen_type("\033[200~set 7\r\033[201~");
    assert_contains(offscreen_text(), "count 0;");
    assert_after("Enter", "count 7;");
}

TEST(the_prompt_completes_and_remembers)
{
    demo_screen_open();
    assert_after(": s Tab", "10  100  20");
    offscreen_press_until("Tab", "› set 20");
    assert_after("Enter", "count 20;");
    assert_after(": r Up", "› set 20");
    assert_after("Down Tab", "› reset");
}

TEST(typing_goes_on_from_a_completion_of_the_empty_line)
{
    demo_screen_open();
    assert_after(": Tab 7", "› set 107");
}

TEST(a_paste_too_long_for_the_line_is_refused_whole)
{
    demo_screen_open();
    g_autofree char *filler = g_strnfill(2000, 'x');
    offscreen_press(": a");
    ui_input(&(Input){.kind = INPUT_PASTE, .text = filler});
    assert_contains(offscreen_text(), "does not fit");
    assert_after("b", "› ab ");
}

TEST(the_picker_scrolls_and_filters)
{
    demo_screen_open();
    assert_after("g End", "▶ number 999");
    assert_after("x", "Nothing found");
    assert_after("Enter Backspace 7 7 Down", "▶ number 177");
    assert_after("Enter", "count 177;");
}

TEST(random_keys_and_sizes_break_nothing)
{
    static const char *const keys[] = {
        "Enter", "Esc",  "Tab", "Space", "Backspace", "Del", "Up", "Down", "Left",
        "Right", "Home", "End", "PgUp",  "PgDn",      "m",   "?",  "L",    "q",
        "g",     ":",    "s",   "1",     "u",         "y",   "池", "C-w",  "C-k",
    };
    Random random = random_seeded(1);
    for (int i = 0; i < 10000; i++) {
        if (ui_depth() == 0)
            demo_screen_open();
        if (random_below(&random, 20) == 0)
            offscreen_resize(i % 5 ? 80 + (int)random_below(&random, 50) : i % 7, 23 + i % 17);
        offscreen_press(keys[random_below(&random, G_N_ELEMENTS(keys))]);
        g_autofree char *click = g_strdup_printf("\033[<0;%u;%uM", random_below(&random, 140),
                                                 random_below(&random, 200));
        offscreen_type(click);
        offscreen_pass(0.04);
    }
    assert_true(g_utf8_validate(offscreen_text(), -1, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_footer_shows_the_five_keys_that_matter_most),
        SCREEN_TEST(an_open_page_follows_what_it_tells_of),
        SCREEN_TEST(a_disabled_action_does_nothing),
        SCREEN_TEST(a_letter_in_the_wrong_case_still_works),
        SCREEN_TEST(the_menu_needs_only_arrows_and_enter),
        SCREEN_TEST(a_letter_chooses_its_menu_entry),
        SCREEN_TEST(the_help_lists_every_key_and_follows_the_language),
        SCREEN_TEST(escape_closes_windows_but_never_a_screen),
        SCREEN_TEST(a_screen_can_ask_before_it_closes),
        SCREEN_TEST(a_screen_moves_behind_a_window_but_not_behind_a_screen),
        SCREEN_TEST(the_prompt_edits_a_line),
        SCREEN_TEST(the_prompt_completes_and_remembers),
        SCREEN_TEST(typing_goes_on_from_a_completion_of_the_empty_line),
        SCREEN_TEST(a_paste_too_long_for_the_line_is_refused_whole),
        SCREEN_TEST(the_picker_scrolls_and_filters),
        SCREEN_TEST(random_keys_and_sizes_break_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
