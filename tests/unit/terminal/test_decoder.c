#include "tests/support/test.h"
#include "tui/terminal/decoder.h"
#include "tui/terminal/theme.h"

static GString *seen;

static void note(const Input *input)
{
    if (input->kind == INPUT_PASTE)
        g_string_append_printf(seen, "paste(%s) ", input->text);
    else if (input->kind == INPUT_CLICK)
        g_string_append_printf(seen, "click(%d,%d) ", input->x, input->y);
    else
        g_string_append_printf(seen, "%s ", key_name(input->key).text);
}

// Byte by byte, as over a slow line.
static void assert_decodes(const char *bytes, const char *expected)
{
    g_autoptr(GString) names = g_string_new(NULL);
    seen = names;
    Decoder *decoder = decoder_new(note);
    for (; *bytes; bytes++)
        decoder_feed(decoder, bytes, 1);
    decoder_flush(decoder);
    assert_int_equal(decoder_timeout_ms(decoder), 0);
    decoder_free(decoder);
    assert_string_equal(g_strchomp(names->str), expected);
}

TEST(each_terminals_way_of_sending_a_key)
{
    assert_decodes("\033[C\033OC\033[1;5C", "→ → →");
    assert_decodes("\033[H\033OH\033[1~\033[7~", "Home Home Home Home");
    assert_decodes("\r\n\b\x7F\t\033[Z\001",
                   "Enter Enter Backspace Backspace Tab Shift-Tab Ctrl-A");
}

TEST(what_presentation_clickers_send)
{
    assert_decodes("\033[6~\033[5~\033[15~\033[15;2~b.\033", "PgDn PgUp F5 F5 b . Esc");
}

TEST(escape_before_another_key_is_still_escape)
{
    assert_decodes("\033\033[Aq\033q\033\r", "Esc ↑ q Esc q Esc Enter");
}

TEST(unknown_sequences_and_bytes_fire_nothing)
{
    assert_decodes("\033[?62;1c\033[99~\033[[A\033[I\033]52;c;cQ==\a\xFF\xE7\xBA"
                   "x",
                   "x");
}

TEST(full_width_keys_are_their_ascii_forms)
{
    assert_decodes("：？１Ｌ　。池", ": ? 1 L Space . 池");
}

TEST(a_paste_is_one_input)
{
    assert_decodes("\033[200~qS\033[A\r池\033[201~n", "paste(qS\033[A\r池) n");
    assert_decodes("\033[200~never ends", "paste(never ends)");
}

TEST(only_a_press_of_the_left_button_clicks)
{
    assert_decodes("\033[<0;5;3M\033[<0;5;3m\033[<2;5;3M", "click(4,2)");
}

TEST(the_terminals_background_picks_the_colours)
{
    short on_dark = theme_look(ROLE_GOOD, 256).foreground;
    assert_decodes("\033]11;rgb:ffff/ffff/dddd\033\\n", "n");
    assert_int_not_equal(theme_look(ROLE_GOOD, 256).foreground, on_dark);
    assert_decodes("\033]11;rgb:3030/0a0a/2424\an", "n");
    assert_int_equal(theme_look(ROLE_GOOD, 256).foreground, on_dark);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_terminals_way_of_sending_a_key),
        cmocka_unit_test(what_presentation_clickers_send),
        cmocka_unit_test(escape_before_another_key_is_still_escape),
        cmocka_unit_test(unknown_sequences_and_bytes_fire_nothing),
        cmocka_unit_test(full_width_keys_are_their_ascii_forms),
        cmocka_unit_test(a_paste_is_one_input),
        cmocka_unit_test(only_a_press_of_the_left_button_clicks),
        cmocka_unit_test(the_terminals_background_picks_the_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
