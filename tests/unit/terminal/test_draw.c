#include "tests/support/test.h"
#include "tui/terminal/ansi.h"
#include "tui/terminal/draw.h"
#include "tui/widgets/prose.h"

#include <math.h>

static void assert_shows(const Canvas *canvas, const char *expected)
{
    g_autofree char *text = canvas_text(canvas);
    assert_string_equal(text, expected);
}

TEST(text_that_does_not_fit_ends_in_an_ellipsis)
{
    g_autoptr(Canvas) canvas = canvas_new(8, 4);
    Area area = area_part(canvas_area(canvas), 1, 0, 6, 4);
    assert_int_equal(draw_text(area, 0, 0, ROLE_TEXT, "worker"), 6);
    draw_text(area, 0, 1, ROLE_TEXT, "workers");
    draw_text(area, 0, 2, ROLE_TEXT, "核心线程数");
    draw_text(area, -2, 3, ROLE_TEXT, "abc\033d");
    draw_text(area, 0, 4, ROLE_TEXT, "below");
    assert_shows(canvas, " worker\n worke…\n 核心…\n c�d\n");
}

TEST(half_a_wide_character_is_never_left)
{
    g_autoptr(Canvas) canvas = canvas_new(6, 1);
    draw_text(canvas_area(canvas), 0, 0, ROLE_TEXT, "线程池");
    draw_text(canvas_area(canvas), 1, 0, ROLE_TEXT, "ab");
    assert_shows(canvas, " ab 池\n");
}

TEST(boxes_and_bars)
{
    g_autoptr(Canvas) canvas = canvas_new(12, 4);
    Area inside = draw_box(canvas_area(canvas), ROLE_BORDER, "队列 2/2");
    draw_bar(inside, 0, 0, 10, ROLE_GOOD, 0.45);
    draw_bar(inside, 0, 1, 4, ROLE_GOOD, NAN);
    draw_right(inside, 1, ROLE_TEXT, "%d", 42);
    assert_shows(canvas, "╭ 队列 2/2 ╮\n"
                         "│████▌░░░░░│\n"
                         "│░░░░    42│\n"
                         "╰──────────╯\n");
}

TEST(taking_more_than_there_is_leaves_an_empty_area)
{
    g_autoptr(Canvas) canvas = canvas_new(4, 2);
    Area area = canvas_area(canvas);
    assert_int_equal(area_take_bottom(&area, 9).height, 2);
    assert_int_equal(area_take_left(&area, -3).width, 0);
    assert_int_equal(draw_box(area, ROLE_BORDER, "title").height, 0);
    draw_fill(area_inset(canvas_area(canvas), 5, 5), ROLE_TEXT, "#");
    assert_shows(canvas, "\n\n");
}

TEST(prose_wraps_lists_and_keeps_code)
{
    g_autoptr(Canvas) canvas = canvas_new(16, 7);
    int rows = draw_prose(canvas_area(canvas), ROLE_TEXT,
                          "# Full\n- one **two** `a**b` three\n\n2 ** 3 \\`x`\n```\n**c**\n```");
    assert_int_equal(rows, 6);
    assert_shows(canvas, "Full\n• one two a**b\n  three\n\n2 ** 3 `x`\n  **c**\n\n");
    assert_int_equal(canvas_row(canvas, 1)[2].style, ROLE_TEXT);
    assert_int_equal(canvas_row(canvas, 1)[6].style, STYLE_BOLD);
    assert_int_equal(canvas_row(canvas, 1)[10].style, ROLE_CODE);
}

TEST(escaped_text_is_shown_as_it_is)
{
    g_autoptr(Canvas) canvas = canvas_new(20, 1);
    g_autofree char *markup = prose_escape("- **a** `b` \\* #");
    draw_prose(canvas_area(canvas), ROLE_TEXT, markup);
    assert_shows(canvas, "- **a** `b` \\* #\n");
}

TEST(a_recorded_frame_holds_only_what_changed)
{
    g_autoptr(Canvas) before = canvas_new(10, 2);
    g_autoptr(Canvas) after = canvas_new(10, 2);
    draw_text(canvas_area(after), 2, 1, STYLE_BOLD, "池a");
    g_autoptr(GString) out = g_string_new(NULL);
    ansi_append_frame(out, after, before);
    assert_string_equal(out->str, "\033[2;3H\033[0;1m池a\033[0m");
}

TEST(no_theme_asks_for_a_colour_that_the_terminal_lacks)
{
    static const int terminals[] = {0, 8, 256};
    for (Theme theme = THEME_COUNT; theme-- > 0;) {
        theme_choose(theme);
        for (size_t i = 0; i < G_N_ELEMENTS(terminals); i++) {
            for (Style role = 0; role < ROLE_COUNT; role++) {
                Look plain = theme_look(role, terminals[i]);
                Look selected = theme_look(role | STYLE_SELECTED, terminals[i]);
                assert_true(MAX(plain.foreground, selected.foreground) < terminals[i]);
                assert_true(MAX(plain.background, selected.background) < terminals[i]);
                assert_true(selected.reverse || selected.background != COLOUR_DEFAULT);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_that_does_not_fit_ends_in_an_ellipsis),
        cmocka_unit_test(half_a_wide_character_is_never_left),
        cmocka_unit_test(boxes_and_bars),
        cmocka_unit_test(taking_more_than_there_is_leaves_an_empty_area),
        cmocka_unit_test(prose_wraps_lists_and_keeps_code),
        cmocka_unit_test(escaped_text_is_shown_as_it_is),
        cmocka_unit_test(a_recorded_frame_holds_only_what_changed),
        cmocka_unit_test(no_theme_asks_for_a_colour_that_the_terminal_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
