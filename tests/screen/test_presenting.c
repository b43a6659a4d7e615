#include "tests/screen/open_lesson.h"
#include "tests/screen/screens.h"
#include "tests/support/process.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tui/screens/study/agenda.h"

#include <signal.h>

static const char TWO_QUESTIONS[] =
    "# Two questions\n"
    "```pool\npool core=1\nexecute 2 x sleep 1s\n```\n"
    "## One\n```stop\nat: task 1 is running\n```\n"
    "The opening.\n\n> Teacher: A secret.\n\nFirst question?\n\n"
    "- [ ] Red\n  > Not red.\n- [x] Green\n- [ ] Blue\n  > Not blue.\n"
    "## Two\n```stop\nat: task 2 is running\n```\n"
    "The outcome.\n\nSecond question?\n\n- [x] Up\n- [ ] Down\n"
    "## Three\n```stop\nat: end\n```\nThe close.\n";

static void present_two_questions(void)
{
    open_lesson_text(TWO_QUESTIONS, (LessonOptions){.presenting = true});
}

TEST(each_part_has_its_own_click_and_page_up_takes_it_back)
{
    static const char *const clicks[] = {"The opening.", "First question?",  "Answer: Green",
                                         "Not blue.",    "Second question?", "Answer: Up"};
    enum { COUNT = G_N_ELEMENTS(clicks) };
    present_two_questions();
    for (int i = 0; i < 2 * COUNT - 1; i++) {
        const char *text = settled_after(i == 0 ? "" : i < COUNT ? "PgDn" : "PgUp");
        int shown = i < COUNT ? i : 2 * COUNT - 2 - i;
        for (int other = 0; other < COUNT; other++)
            test_check_part(text, clicks[other], other == shown, __FILE__, __LINE__);
    }
}

TEST(a_question_that_is_taken_back_is_open_again)
{
    present_two_questions();
    g_autofree char *asked = g_strdup(settled_after("PgDn"));
    assert_contains(settled_after("1"), "You said: Red");
    assert_lacks(offscreen_text(), "Not red.");
    assert_string_equal(settled_after("PgUp"), asked);
    assert_lacks(settled_after("End"), "Answer: Green");
    assert_contains(settled_after("2"), "Right: Green");
}

TEST(page_up_takes_a_solution_back)
{
    open_sample_lesson((LessonOptions){.presenting = true, .section = 2});
    assert_contains(settled_after("PgDn"), "the fourth has nowhere to go");
    assert_lacks(settled_after("PgUp"), "the fourth has nowhere to go");
    assert_contains(offscreen_text(), "Goal:");
}

TEST(page_up_crosses_to_the_lesson_before_in_the_course)
{
    lesson_screen_open(course_find("2"), (LessonOptions){.presenting = true});
    g_autofree char *opening = g_strdup(settled_after(""));
    assert_contains(settled_after("PgUp"), "In an interview");
    assert_contains(offscreen_text(), course_header(course_find("1"), LANGUAGE_EN)->title);
    assert_string_equal(settled_after("PgDn"), opening);
}

TEST(page_up_crosses_a_playlist_and_keeps_to_its_parts)
{
    home_write("a.md", TWO_QUESTIONS);
    const char *path = home_write(
        "a.playlist", "present: yes\nlesson: a.md\nto: One\nlesson: a.md\nfrom: Three\n");
    agenda_open(playlist_load(path, &(Fault){0}));
    assert_contains(settled_after("Down Enter"), "The close.");
    assert_contains(settled_after("PgUp"), "The opening.");
    assert_contains(settled_after("PgUp"), "1/2");
    assert_contains(settled_after("PgDn"), "2/2");
    assert_contains(settled_after("PgDn"), "That is the end");
}

TEST(notes_stay_off_the_projector)
{
    present_two_questions();
    g_autofree char *before = g_strdup(settled_after(""));
    assert_string_equal(settled_after("N"), before);
    assert_contains(settled_after("P N"), "A secret.");
    ui_quit();

    agenda_open(playlist_built_in("class"));
    g_autofree char *list = g_strdup(offscreen_text());
    assert_contains(list, "notes --follow");
    assert_string_equal(settled_after("N"), list);
}

TEST(notes_are_printed_with_minutes_and_answers)
{
    home_write("a.md", TWO_QUESTIONS);
    const char *path = home_write("a.playlist", "lesson: 3\nminutes: 4\n"
                                                "lesson: a.md\nminutes: 6\nnote: Go slowly.\n");
    g_auto(Finished) run = RUN("notes", path);
    assert_contains(run.out, "From minute 4 to minute 10. Go slowly.");
    assert_contains(run.out, "Stop 1 of 3 · One\n"
                             "  A secret.\n\n"
                             "  Question: First question?\n"
                             "    1. Red\n"
                             "         Not red.\n"
                             "    2. Green  ✓ the answer\n");
    g_auto(Finished) chinese = RUN("notes", "3", "--lang", "zh");
    assert_contains(chinese.out, "正确答案");
    g_auto(Finished) neither = RUN("notes");
    assert_int_equal(neither.status, STATUS_BAD_INPUT);
}

TEST(a_second_terminal_follows_the_presenter)
{
    g_autoptr(Pty) follower = PTY("notes", "--follow");
    pty_wait_for(follower, "Waiting for the presenter");
    present_two_questions();
    pty_wait_for(follower, "A secret.");
    pty_wait_for(follower, "Green  ✓ the answer");
    pty_wait_for(follower, "The next click asks the question.");
    offscreen_press_until("PgDn", "Answer: Green");
    settled_after("");
    pty_wait_for(follower, "The next click replies to the wrong answers.");
    pty_press(follower, "L");
    pty_wait_for(follower, "刚揭晓的答案");
    ui_quit();
    pty_wait_for(follower, "等待开始上课");
    assert_false(
        g_file_test(home_file(".local/state/poolscope/presenting.json"), G_FILE_TEST_EXISTS));
}

TEST(a_presenter_that_was_killed_is_not_followed)
{
    g_autoptr(Pty) follower = PTY("notes", "--follow");
    g_autoptr(Pty) presenter = PTY("lesson", "3", "--present");
    pty_wait_for(presenter, "notes --follow");
    pty_wait_for(follower, "Stop 1 of");
    assert_int_equal(kill(pty_pid(presenter), SIGKILL), 0);
    pty_wait_for_exit(presenter);
    pty_wait_for(follower, "Waiting for the presenter");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(each_part_has_its_own_click_and_page_up_takes_it_back),
        SCREEN_TEST(a_question_that_is_taken_back_is_open_again),
        SCREEN_TEST(page_up_takes_a_solution_back),
        SCREEN_TEST(page_up_crosses_to_the_lesson_before_in_the_course),
        SCREEN_TEST(page_up_crosses_a_playlist_and_keeps_to_its_parts),
        SCREEN_TEST(notes_stay_off_the_projector),
        SCREEN_TEST(notes_are_printed_with_minutes_and_answers),
        SCREEN_TEST(a_second_terminal_follows_the_presenter),
        SCREEN_TEST(a_presenter_that_was_killed_is_not_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
