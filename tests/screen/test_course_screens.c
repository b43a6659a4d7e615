// Every page of every lesson fills its screen, and nothing on it is cut off.
#include "lessons/library/course.h"
#include "tests/screen/screens.h"
#include "tests/support/test.h"
#include "tui/screens/lesson/lesson.h"
#include "tui/text/i18n.h"

#include <stdio.h>

// The one row that parts two paragraphs is not unused.
static int unused_rows(const char *screen)
{
    int count = 0;
    for (const char *at = screen; (at = strstr(at, "\n\n\n")); at++)
        count++;
    return count;
}

// Text that is cut off ends in an ellipsis. Java and prose have theirs after a space or a bracket.
static bool has_cut_text(const char *screen)
{
    return g_regex_match_simple("[^ (…\\n]…(?!…)", screen, 0, 0);
}

// A card has margins on purpose. The lower one also holds what the text leaves of its page.
static bool is_too_empty(const char *screen, int height)
{
    const char *card = strstr(screen, "╭ Main.java");
    if (!card)
        return unused_rows(screen) > height / 5;
    g_autofree char *above = g_strndup(screen, (size_t)(card - screen));
    return abs(unused_rows(card) - unused_rows(above)) > height / 3;
}

// Its title, one or two lines, and then the footer.
static bool has_sliver_of_java(const char *screen)
{
    return g_regex_match_simple("\\n─ Main.java ─.*(\\n.+){2,3}\\n?\\z", screen, 0, 0);
}

static int check_page(int height)
{
    const char *screen = offscreen_text();
    const char *fault = has_cut_text(screen)           ? "Cut off:"
                        : is_too_empty(screen, height) ? "Too empty:"
                        : has_sliver_of_java(screen)   ? "Too little Java:"
                                                       : NULL;
    if (fault)
        printf("%s\n%s\n", fault, screen);
    return fault != NULL;
}

static void check_course(int width, int height, Language language)
{
    int wrong = 0;
    i18n_set_language(language);
    offscreen_resize(width, height);
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            g_auto(LessonFile) file = lesson_file_built_in(entry);
            g_autoptr(Lesson) lesson = lesson_file_load(&file, &(Fault){0});
            for (int section = 0; section < lesson->section_count; section++) {
                lesson_screen_open(entry, (LessonOptions){.section = section});
                wrong += check_page(height);
                ui_quit();
            }
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(at_80_by_24)
{
    check_course(80, 24, LANGUAGE_EN);
    check_course(80, 24, LANGUAGE_ZH);
}

TEST(at_120_by_36)
{
    check_course(120, 36, LANGUAGE_EN);
    check_course(120, 36, LANGUAGE_ZH);
}

TEST(at_200_by_55)
{
    check_course(200, 55, LANGUAGE_EN);
    check_course(200, 55, LANGUAGE_ZH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(at_80_by_24),
        SCREEN_TEST(at_120_by_36),
        SCREEN_TEST(at_200_by_55),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
