#include "tests/screen/open_lesson.h"
#include "tests/screen/screens.h"
#include "tests/support/home.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/stage_screen.h"
#include "tests/support/test.h"

#include <string.h>

// A turn that both threads are offered. The first on screen is main's.
static const char RAISING_THE_COUNT[] = "count 0 → 1";

static void open_challenge(const char *name)
{
    lesson_screen_open(course_find(name), (LessonOptions){0});
    offscreen_text();
}

TEST(a_teachers_challenge_is_won_by_single_steps_too)
{
    open_lesson_text(SAMPLE_CHALLENGE, (LessonOptions){0});
    assert_contains(offscreen_text(), "Goal: Make rival lose its CAS.");
    assert_contains(settled_after("H"), "Hint 1 of 1: Change ctl first.");
    g_autofree char *before = g_strdup(offscreen_text());
    assert_string_equal(settled_after("e"), before);
    offscreen_press_until("Tab", "rival  ◀ picked");
    offscreen_press_until("Right", "The goal was lost");
    assert_contains(settled_after("End"), "The goal was lost");
    assert_lacks(offscreen_text(), "You did it");
    offscreen_press("Backspace");
    offscreen_press_until("Right", "main wins the CAS");
    assert_lacks(settled_after(""), "You did it");
    assert_contains(settled_after("Tab Right"), "You made par");
    assert_contains(offscreen_text(), "The word had changed.");
    assert_contains(settled_after("Backspace"), "thread switches 0 · par 1");
    assert_lacks(settled_after("A"), "You did it");
    assert_contains(offscreen_text(), "The word had changed.");
}

TEST(a_turn_is_one_key_and_is_undone_by_one)
{
    open_challenge("c1");
    g_autofree char *offers = g_strdup(strstr(offscreen_text(), "Run main through"));
    assert_contains(press_number_of(RAISING_THE_COUNT), "next: new Worker");
    assert_string_equal(strstr(settled_after("Left"), "Run main through"), offers);
    press_number_of(RAISING_THE_COUNT);
    assert_contains(settled_after("Home Left"), "▶  ● starts rival");
    offscreen_press_until("H", "From here, press ");
    assert_contains(offscreen_text(), ". Thread switches still needed: 1.");
    char advised = strstr(offscreen_text(), "From here, press ")[strlen("From here, press ")];
    assert_contains(settled_after((char[]){advised, '\0'}), "main wins the CAS");
    assert_contains(press_number_of("ends"), "thread switches 1 · par 1");
    assert_contains(offscreen_text(), "You made par");
}

TEST(more_switches_than_par_still_win)
{
    open_challenge("c1");
    settled_after("Right");
    press_number_of(RAISING_THE_COUNT);
    assert_contains(press_number_of("ends"), "thread switches 2 · par 1");
    assert_contains(offscreen_text(), "It can be done with fewer");
}

TEST(the_losing_step_is_marked_and_can_be_returned_to)
{
    open_challenge("c1");
    assert_contains(press_number_of("starts w1"), "✗ makes w1 for #1");
    assert_contains(offscreen_text(), "(main: makes w1 for #1)");
    assert_lacks(settled_after("Enter"), "✗");
    assert_contains(offscreen_text(), "next: new Worker");
    assert_contains(press_number_of("ends"), "You did it");
}

static const char *attack_after_switching(const char *const *guards)
{
    for (; *guards; guards++)
        press_number_of(*guards);
    return settled_after("Enter");
}

TEST(guards_go_back_until_the_explorer_finds_nothing)
{
    const char *try_lock = "In shutdown()", *stop = "After clearing the interrupt flag";
    const char *take_back = "After queueing a task", *main_lock = "Read the state again";
    open_challenge("c29");
    assert_contains(offscreen_text(), "The explorer attacked");
    assert_contains(attack_after_switching(WORDS(try_lock, stop)), "A worker joins the set after");
    assert_contains(offscreen_text(), "That guard belongs to shutdown()");
    assert_lacks(attack_after_switching(WORDS(main_lock)), "You did it"); // a third is refused
    assert_contains(attack_after_switching(WORDS(try_lock, stop, take_back, main_lock)),
                    "that was never interrupted");
    assert_contains(attack_after_switching(WORDS(take_back, stop)), "You did it");
    assert_contains(offscreen_text(), "nothing went wrong");
    assert_contains(settled_after("Backspace"), "The explorer attacked");
    assert_lacks(settled_after("A"), "You did it");
    assert_contains(offscreen_text(), "That mends it");
}

TEST(holding_the_arrow_wins_nothing_and_the_picture_holds_still)
{
    CourseList challenges = course_list(KIND_CHALLENGE);
    assert_true(challenges.count > 0);
    for (const CourseEntry *entry = challenges.entries;
         entry < challenges.entries + challenges.count; entry++) {
        lesson_screen_open(entry, (LessonOptions){0});
        assert_contains(offscreen_text(), course_header(entry, LANGUAGE_EN)->title);
        int row = stage_screen_find("Goal:").y;
        if (strstr(settled_after("Right*60"), "You did it"))
            fail_msg("%s is won with no choice made", entry->name);
        assert_int_equal(stage_screen_find("Goal:").y, row);
        ui_quit();
    }
}

TEST(the_text_and_each_hint_fit_beside_the_moves)
{
    CourseList challenges = course_list(KIND_CHALLENGE);
    g_autoptr(GString) too_long = g_string_new(NULL);
    for (int i = 0; i < 2 * challenges.count; i++) {
        i18n_set_language(i % 2 ? LANGUAGE_ZH : LANGUAGE_EN);
        lesson_screen_open(&challenges.entries[i / 2], (LessonOptions){0});
        static const char *const keys[] = {"", "H", "H"};
        for (size_t key = 0; key < G_N_ELEMENTS(keys); key++)
            if (strstr(settled_after(keys[key]), i % 2 ? " 页" : "page "))
                g_string_append_printf(too_long, "c%d %s %zu; ", i / 2 + 1,
                                       language_code(i18n_language()), key);
        ui_quit();
    }
    assert_string_equal(too_long->str, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_teachers_challenge_is_won_by_single_steps_too),
        SCREEN_TEST(a_turn_is_one_key_and_is_undone_by_one),
        SCREEN_TEST(more_switches_than_par_still_win),
        SCREEN_TEST(the_losing_step_is_marked_and_can_be_returned_to),
        SCREEN_TEST(guards_go_back_until_the_explorer_finds_nothing),
        SCREEN_TEST(holding_the_arrow_wins_nothing_and_the_picture_holds_still),
        SCREEN_TEST(the_text_and_each_hint_fit_beside_the_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
