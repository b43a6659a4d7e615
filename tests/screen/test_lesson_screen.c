#include "tests/screen/open_lesson.h"
#include "tests/screen/screens.h"
#include "tests/support/pty.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tui/stage/stage.h"

TEST(the_outcome_waits_for_the_prediction)
{
    open_sample_lesson((LessonOptions){0});
    assert_contains(offscreen_text(), "Predict: What happens to #3?");
    assert_lacks(settled_after("Right*20 End Space Enter"), "RejectedExecutionException");
    assert_contains(settled_after("1"), "You said: It waits for room");
    assert_contains(offscreen_text(), "execute() never waits");
    assert_contains(offscreen_text(), "Answer: It is rejected");
    assert_contains(settled_after("PgUp"), "One runs, one waits");
    assert_contains(settled_after("2 Enter"), "You said");
}

TEST(locks_and_the_jvm_are_shown_only_in_lessons_that_need_them)
{
    static const char form[] = "# T\n```pool\npool core=1\nexecute sleep 1s\n```\n"
                               "## A\n```stop\nat: end\nshow: workers\n```\nOne.\n"
                               "## B\n```pool\npool core=1 daemon=%s\nexecute\n```\n"
                               "```stop\nshow: %s\n```\nTwo.\n";
    g_autofree char *plain = g_strdup_printf(form, "off", "queue");
    open_lesson_text(plain, (LessonOptions){0});
    assert_contains(offscreen_text(), "waits for a task");
    assert_lacks(offscreen_text(), "JVM");
    ui_quit();
    g_autofree char *detailed = g_strdup_printf(form, "on", "source");
    open_lesson_text(detailed, (LessonOptions){0});
    assert_contains(offscreen_text(), "lock 0");
    assert_contains(offscreen_text(), "JVM kept alive by w1");
}

TEST(arrows_and_enter_are_enough_to_answer)
{
    open_sample_lesson((LessonOptions){0});
    offscreen_press_until("Down", "It is rejected  ◀");
    assert_contains(settled_after("Enter"), "Right: It is rejected");
}

TEST(a_what_if_returns_to_the_same_picture)
{
    open_sample_lesson((LessonOptions){0});
    g_autofree char *before = g_strdup(settled_after("2"));
    assert_contains(settled_after("e S"), "What if?");
    assert_string_equal(settled_after("Backspace"), before);
}

TEST(a_task_is_won_with_the_sandbox_keys)
{
    open_sample_lesson((LessonOptions){.section = 2});
    for (int i = 0; i < 3; i++)
        assert_lacks(settled_after("e"), "You did it");
    assert_contains(settled_after("e"), "You did it");
    assert_contains(settled_after("Enter"), "In an interview");
}

TEST(a_task_is_won_by_building_another_pool)
{
    g_autofree char *text = sample_lesson("goal: rejected = 1", "goal: rejected = 1 and tasks = 3");
    open_lesson_text(text, (LessonOptions){.section = 2});
    enter_statement("pool core=2 queue=sync");
    offscreen_press("y");
    assert_lacks(settled_after("e e"), "You did it");
    assert_contains(settled_after("e"), "You did it");
}

TEST(the_language_changes_and_the_place_stays)
{
    lesson_screen_open(course_find("3"), (LessonOptions){.section = 3});
    assert_contains(settled_after("L"), "只看线程数");
    assert_contains(settled_after("L"), "Only the count matters");
}

TEST(a_clicker_drives_a_whole_lesson)
{
    open_sample_lesson((LessonOptions){.presenting = true});
    g_autofree char *before = g_strdup(offscreen_text());
    assert_string_equal(settled_after("F5 b . Esc"), before);
    assert_contains(settled_after("PgDn"), "What happens to #3?");
    assert_contains(settled_after("PgDn"), "Answer: It is rejected");
    assert_contains(settled_after("PgDn"), "never waits");
    assert_contains(settled_after("PgDn"), "Goal:");
    assert_contains(settled_after("PgDn"), "the fourth has nowhere to go");
    assert_contains(settled_after("PgDn"), "A pool holds max + capacity");
    assert_contains(settled_after("PgDn"), "That is the end");
    assert_contains(settled_after("PgUp"), "Goal:");
}

TEST(reloading_shows_changes_and_faults_by_line)
{
    open_sample_lesson((LessonOptions){0});
    g_autofree char *misspelt = sample_lesson("is queued then", "is qeued then");
    home_write("lesson.md", misspelt);
    assert_contains(settled_after("C-r"), "lesson.md:16:12");
    assert_contains(settled_after("Esc"), "The only worker is busy");
    g_autofree char *changed = sample_lesson("The only worker", "The \033[2Jlone worker");
    home_write("lesson.md", changed);
    assert_contains(settled_after("C-r"), "The \uFFFD[2Jlone worker");
}

typedef struct {
    int right_at_first_stop, finishes;
} Heard;

static void count_answer(void *heard, LessonStop stop, bool right)
{
    ((Heard *)heard)->right_at_first_stop += stop.section == 0 && right;
}

static void count_finish(void *heard, LessonStop stop G_GNUC_UNUSED)
{
    ((Heard *)heard)->finishes++;
}

TEST(the_hooks_hear_of_answers_and_the_end)
{
    static Heard heard;
    open_sample_lesson(
        (LessonOptions){.hooks = {&heard, .answered = count_answer, .finished = count_finish}});
    settled_after("2");
    assert_int_equal(heard.right_at_first_stop, 1);
    assert_int_equal(heard.finishes, 0);
    offscreen_press_until("PgDn", "In an interview");
    settled_after("");
    assert_int_equal(heard.right_at_first_stop, 1);
    assert_int_equal(heard.finishes, 1);
}

TEST(the_command_takes_a_lesson_on_a_terminal)
{
    g_autoptr(Pty) pty = PTY("lesson", "execute", "--stop", "3");
    pty_wait_for(pty, "Where does the first order go?");
    pty_press(pty, "1 Enter");
    pty_wait_for(pty, "Right: To a new core worker");
    pty_press(pty, "q");
    assert_int_equal(pty_wait_for_exit(pty), 0);

    g_auto(Finished) misspelt = RUN("lesson", "exceute");
    assert_int_equal(misspelt.status, 2);
    assert_contains(misspelt.err, "did you mean \"execute\"");
}

TEST(a_typed_cancel_plays_on_until_the_waiter_has_its_exception)
{
    open_lesson_text("# T\n```pool\npool core=1\nsubmit 2 x sleep 5s\nget 2\n```\n"
                     "## A\n```stop\nat: 1s\n```\nOne.\n",
                     (LessonOptions){0});
    assert_contains(enter_statement("cancel 2"), "CancellationException");
}

TEST(presenter_mode_shows_the_charts_with_the_figures_of_the_text)
{
    lesson_screen_open(course_find("sizing"), (LessonOptions){.presenting = true, .section = 3});
    assert_contains(offscreen_text(), "done 320/s");
    assert_contains(offscreen_text(), "in use 80%");
}

TEST(praise_says_when_the_picture_no_longer_meets_the_goal)
{
    open_sample_lesson((LessonOptions){.section = 2});
    assert_contains(settled_after("e*4"), "You did it.");
    assert_contains(settled_after("e*3"), "You did it earlier.");
    assert_contains(offscreen_text(), "no longer meets the goal (tasks rejected: 4)");
    assert_contains(settled_after("Home"), "The picture shows another moment");
}

TEST(a_goal_out_of_reach_is_told_at_once_and_no_sooner)
{
    g_autofree char *text = sample_lesson("goal: rejected = 1", "goal: queued = 1 and tasks < 3");
    open_lesson_text(text, (LessonOptions){.section = 2});
    assert_lacks(settled_after("e e"), "no longer");
    assert_contains(settled_after("e"), "can no longer meet the goal (tasks handed in: 3)");
    assert_contains(offscreen_text(), "Backspace starts over");
    assert_lacks(settled_after("Home"), "no longer");
    assert_contains(settled_after("End"), "no longer");
    assert_lacks(settled_after("Backspace"), "no longer");
}

TEST(a_toast_leaves_the_question_and_its_answers_in_view)
{
    open_sample_lesson((LessonOptions){0});
    assert_contains(settled_after("Enter"), "Choose an answer first");
    for (gsize lines = 1; lines <= 3; lines++) {
        assert_contains(offscreen_text(), "What happens to #3?");
        assert_contains(offscreen_text(), "1. It waits for room");
        assert_contains(offscreen_text(), "2. It is rejected");
        g_autofree char *message = g_strnfill(lines * UI_MIN_WIDTH, 'x');
        ui_toast(ROLE_WARNING, "%s", message);
    }
}

TEST(a_table_is_aligned_and_its_cells_wrap)
{
    g_autofree char *text = sample_lesson("The only worker is busy, and the queue is full.",
                                          "Compare:\n"
                                          "| Queue | Room | Note |\n"
                                          "|---|--:|---|\n"
                                          "| `a\\|b` | 1 | **fair** |\n"
                                          "| 队列 | 1000 | one two three four five six seven eight "
                                          "nine ten eleven twelve thirteen |");
    open_lesson_text(text, (LessonOptions){0});
    assert_contains(offscreen_text(), " Queue  Room  Note\n ─────  ────  ─────");
    assert_contains(offscreen_text(), " a|b       1  fair\n"
                                      " 队列   1000  one two three four five six seven eight nine "
                                      "ten eleven twelve\n"
                                      "              thirteen\n");
}

TEST(a_gates_answer_does_not_cover_the_reading_below_it)
{
    lesson_screen_open(course_find("own-policy"), (LessonOptions){.section = 1});
    const char *screen = settled_after("");
    assert_contains(screen, "▼ no ──");
    assert_lacks(screen, "no as 0 of 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_outcome_waits_for_the_prediction),
        SCREEN_TEST(locks_and_the_jvm_are_shown_only_in_lessons_that_need_them),
        SCREEN_TEST(arrows_and_enter_are_enough_to_answer),
        SCREEN_TEST(a_what_if_returns_to_the_same_picture),
        SCREEN_TEST(a_task_is_won_with_the_sandbox_keys),
        SCREEN_TEST(a_task_is_won_by_building_another_pool),
        SCREEN_TEST(the_language_changes_and_the_place_stays),
        SCREEN_TEST(a_clicker_drives_a_whole_lesson),
        SCREEN_TEST(reloading_shows_changes_and_faults_by_line),
        SCREEN_TEST(the_hooks_hear_of_answers_and_the_end),
        cmocka_unit_test(the_command_takes_a_lesson_on_a_terminal),
        SCREEN_TEST(a_typed_cancel_plays_on_until_the_waiter_has_its_exception),
        SCREEN_TEST(presenter_mode_shows_the_charts_with_the_figures_of_the_text),
        SCREEN_TEST(praise_says_when_the_picture_no_longer_meets_the_goal),
        SCREEN_TEST(a_goal_out_of_reach_is_told_at_once_and_no_sooner),
        SCREEN_TEST(a_toast_leaves_the_question_and_its_answers_in_view),
        SCREEN_TEST(a_table_is_aligned_and_its_cells_wrap),
        SCREEN_TEST(a_gates_answer_does_not_cover_the_reading_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
