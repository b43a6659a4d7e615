#include "tests/screen/screens.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tui/screens/home/home.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/screens/study/agenda.h"

enum { FEWEST_KEYS = 2, MOST_KEYS = 5 };

static char *footer_after(const char *keys)
{
    g_autofree char *text = g_strchomp(g_strdup(settled_after(keys)));
    return g_strdup(strrchr(text, '\n') + 2);
}

static void assert_footer(const char *keys, const char *expected)
{
    g_autofree char *footer = footer_after(keys);
    assert_string_equal(footer, expected);
}

// The last key leads on to the rest, or back to a screen whose footer does.
static void assert_each_is_short(const char *const *presses)
{
    for (; *presses; presses++) {
        g_autofree char *footer = footer_after(*presses);
        g_auto(GStrv) hints = g_strsplit(footer, "   ", -1);
        guint count = g_strv_length(hints);
        assert_in_range(count, FEWEST_KEYS, MOST_KEYS);
        if (*hints[count - 1] != '?' && !g_str_has_prefix(hints[count - 1], "Esc"))
            fail_msg("after \"%s\" the footer is: %s", *presses, footer);
    }
}

TEST(no_footer_has_more_than_five_keys)
{
    offscreen_resize(200, 55);
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        i18n_set_language(language);
        home_screen_open();
        assert_each_is_short((const char *[]){"Space", "Tab", "g", "Esc ?", "Esc m", NULL});
        open_sandbox(false);
        assert_each_is_short((const char *[]){"e", "o", "Esc G", "X", "q Esc :", "Esc w", "Esc /",
                                              "Esc d", "f", "Enter", NULL});
        agenda_open(playlist_built_in("short"));
        assert_each_is_short((const char *[]){"", "P", NULL});
        lesson_screen_open(course_find("c1"), (LessonOptions){0});
        assert_each_is_short((const char *[]){"", "Right", NULL});
        ui_quit();
    }
}

static void open_sample(LessonOptions options)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    lesson_screen_show((LessonFile){.path = g_strdup("sample"), .text = g_steal_pointer(&text)},
                       options);
    offscreen_text();
}

TEST(a_lesson_offers_what_fits_the_moment)
{
    open_sample((LessonOptions){0});
    assert_footer("", "1/2 answer   q quit   ? more");
    assert_footer("2", "Enter read on   ←→ step   w why?   q quit   ? more");
    assert_footer("Enter", "Enter go on   ←→ step   w why?   q quit   ? more");
    assert_footer("Enter", "H hint   Space play   e execute   q quit   ? more");
    assert_footer("e", "H hint   Backspace start over   Space play   e execute   ? more");
}

TEST(a_class_sees_the_clicker_s_keys)
{
    open_sample((LessonOptions){.presenting = true});
    assert_footer("", "PgDn ask   PgUp previous   q quit   ? more");
    assert_footer("PgDn", "PgDn reveal   PgUp previous   q quit   ? more");
    assert_footer("PgDn", "PgDn why not the others   PgUp previous   q quit   ? more");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(no_footer_has_more_than_five_keys),
        SCREEN_TEST(a_lesson_offers_what_fits_the_moment),
        SCREEN_TEST(a_class_sees_the_clicker_s_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
