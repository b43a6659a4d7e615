// Answers that the learner produces, and programs that the learner mends.
#include "tests/screen/open_lesson.h"
#include "tests/screen/screens.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tui/text/text.h"

typedef struct {
    int right, wrong, solved;
} Record;

static void note_answer(void *self, LessonStop stop G_GNUC_UNUSED, bool right)
{
    Record *record = self;
    record->right += right;
    record->wrong += !right;
}

static void note_solved(void *self, LessonStop stop G_GNUC_UNUSED, TaskScore score G_GNUC_UNUSED)
{
    ((Record *)self)->solved++;
}

static const Record *open_at(char *given, int section, bool presenting)
{
    static Record record;
    record = (Record){0};
    g_autofree char *text = given;
    open_lesson_text(
        text, (LessonOptions){.section = section,
                              .presenting = presenting,
                              .hooks = {&record, .answered = note_answer, .solved = note_solved}});
    return &record;
}

TEST(a_task_is_sent_down_a_track_and_feedback_has_its_own_page)
{
    const Record *record = open_at(sample_questions(NULL, NULL), 0, false);
    assert_contains(offscreen_text(), "#4 is next");
    assert_contains(settled_after("Down"), "━ a new worker ━━━━━ #4");
    assert_contains(settled_after("Enter"), "You said: Core");
    assert_contains(offscreen_text(), "There was room.");
    assert_lacks(offscreen_text(), "The queue is full.");
    assert_lacks(settled_after("Enter"), "You said");
    assert_int_equal(record->wrong, 1);
}

TEST(a_number_is_typed_and_its_mistakes_are_never_shown)
{
    const Record *record = open_at(sample_questions(NULL, NULL), 1, false);
    assert_lacks(offscreen_text(), "2 workers");
    assert_contains(settled_after("Enter"), "Type a number first");
    assert_contains(settled_after("4 1 Backspace Enter"), "Right: 4 workers");
    assert_int_equal(record->right, 1);
    ui_quit();
    open_at(sample_questions(NULL, NULL), 1, false);
    assert_contains(settled_after("1 7 Enter"), "You said: 17 workers");
    ui_quit();
    open_at(sample_questions(NULL, NULL), 1, false);
    assert_contains(settled_after("1 Enter"), "You said: 1\n");
}

TEST(events_are_placed_one_by_one)
{
    const Record *record = open_at(sample_questions(NULL, NULL), 2, false);
    press_number_of("Five ends");
    press_number_of("One ends");
    assert_contains(offscreen_text(), "[2nd] One ends");
    assert_contains(settled_after("Enter"), "Press all of 1-3");
    press_number_of("Six ends");
    assert_contains(settled_after("Enter"), "Too early: One ends");
    assert_contains(offscreen_text(), "It takes longest.");
    assert_int_equal(record->wrong, 1);
}

TEST(several_answers_can_be_ticked_with_the_arrows_alone)
{
    const Record *record = open_at(sample_questions(NULL, NULL), 3, false);
    assert_contains(settled_after("Enter Down Enter Up Enter"), "[✓] Two stay");
    assert_contains(settled_after("Enter"), "Right:");
    assert_int_equal(record->right, 1);
}

TEST(a_program_is_changed_run_and_judged)
{
    const Record *record = open_at(sample_mend(NULL, NULL), 0, false);
    assert_contains(offscreen_text(), "change maximumPoolSize to");
    assert_contains(settled_after("Enter"), "✗ All are sent");
    assert_contains(offscreen_text(), "Count how many mails");
    offscreen_press("Enter");
    offscreen_press_until("Right", "ThreadPoolExecutor(2, 4, ");
    offscreen_press_until("Down", "change workQueue to");
    offscreen_press_until("Left", "new ArrayBlockingQueue<>(2));");
    assert_contains(settled_after("Enter"), "✗ The pool ends");
    assert_int_equal(record->solved, 0);
    offscreen_press("Enter Down");
    offscreen_press_until("Right", "▶ pool.shutdown();");
    assert_contains(settled_after("Enter"), "You mended it");
    assert_int_equal(record->solved, 1);
    assert_contains(settled_after("Enter"), "Done.");
}

TEST(acting_on_the_run_is_a_what_if_and_cannot_win)
{
    const Record *record =
        open_at(sample_mend("completed = 6 and time <= 2s", "completed = 6"), 0, false);
    assert_contains(settled_after("Enter"), "✓ All are sent");
    assert_contains(settled_after("s"), "What if?");
    assert_contains(settled_after("Backspace"), "change maximumPoolSize to");
    assert_int_equal(record->solved, 0);
}

TEST(a_clicker_shows_the_change_before_it_runs)
{
    const Record *record = open_at(sample_mend(NULL, NULL), 0, true);
    assert_contains(settled_after("PgDn"), "pool.shutdown();");
    assert_contains(settled_after("PgDn"), "That mends it");
    assert_int_equal(record->solved, 0);
    assert_lacks(settled_after("PgUp"), "pool.shutdown();");
}

TEST(the_task_to_send_may_be_in_the_callers_hand_already)
{
    open_at(sample_questions("at: 100ms", "at: tasks = 4"), 0, false);
    assert_contains(offscreen_text(), "#4 is next");
    assert_contains(settled_after("Down"), "━ a new worker ━━━━━ #4");
}

TEST(a_handler_that_blocks_is_one_short_option)
{
    open_at(sample_mend("max={2|*4|2..6}", "max=4 policy={abort|*block}"), 0, false);
    assert_contains(offscreen_text(),
                    "AbortPolicy()\n   block /* waits for room in the queue */\n");
    assert_lacks(settled_after("Right"), "RejectedExecutionHandler");
}

TEST(an_option_that_is_wider_than_the_editor_is_wrapped)
{
    open_at(sample_mend("{|*shutdown}", "{|*shutdown; await 5s; stats; await 7s}"), 0, false);
    assert_contains(settled_after("Up"), "awaitTermination(7, SECONDS))");
}

TEST(get_is_offered_only_for_a_task_that_has_a_future)
{
    open_at(sample_mend("{|*shutdown}", "{execute|submit} \"bill\" sleep 1s\n"
                                        "{purge|get \"bill\"|*shutdown}"),
            0, false);
    assert_contains(settled_after("Up"), "shutdown");
    assert_lacks(offscreen_text(), "get");
    assert_contains(settled_after("Up Right Down"), "pool.purge   bill.get   pool.shutdown");
}

TEST(an_option_is_named_by_its_code_and_not_by_its_comment)
{
    open_at(sample_mend("{|*shutdown}", "execute io {60s as readReply|*1s as readQuickly}\n"
                                        "{|*shutdown}"),
            0, false);
    offscreen_press_until("Up", "\n   readReply   readQuickly\n");
    assert_contains(settled_after("Right"), "readQuickly()); // I/O 1 s");
    ui_quit();
    open_at(sample_mend("as sendMail", "as sendMail{|, throw}"), 0, false);
    offscreen_press_until("Down", "\n   sendMail()   { sendMail(); throw");
}

TEST(a_size_that_is_both_core_and_max_is_named_as_both)
{
    open_at(sample_mend("core=2 max={2|*4|2..6}", "core={2|*4}"), 0, false);
    assert_contains(offscreen_text(), "change corePoolSize, maximumPoolSize to");
}

TEST(the_java_beside_a_printout_does_not_tell_the_fates)
{
    static const char lesson[] = "# Hang\n```pool\npool core=1 queue=sync policy=discard\n"
                                 "submit 2 x sleep 1s\nget 2\n```\n"
                                 "## Evidence\n```stop\nat: end\nshow: dump\n```\nRead it.\n"
                                 "## Cause\n```stop\nshow: java, dump\n```\nLook.\n";
    offscreen_resize(120, 36);
    open_at(g_strdup(lesson), 0, false);
    assert_contains(offscreen_text(), "f2.get()");
    assert_lacks(offscreen_text(), "discarded");
    assert_contains(settled_after("Enter"), "#2  discarded");
}

// Clicks the start of the last place that shows these words, and returns the screen once it is
// still.
static const char *clicked(const char *words)
{
    const char *text = offscreen_text(), *found = g_strrstr(text, words);
    assert_non_null(found);
    g_autofree char *before = g_strndup(text, found - text);
    g_auto(GStrv) rows = g_strsplit(before, "\n", -1);
    int y = (int)g_strv_length(rows) - 1;
    ui_click(offscreen_canvas(), text_width(rows[y]), y);
    return settled_after("");
}

TEST(every_kind_of_question_can_be_answered_by_clicks)
{
    ui_set_mouse(true);
    const Record *record = open_at(sample_questions(NULL, NULL), 0, false);
    assert_contains(clicked("2. Queue"), "Right: Queue");
    assert_int_equal(record->right, 1);
    ui_quit();
    open_at(sample_questions(NULL, NULL), 1, false);
    assert_contains(clicked("Type a number"), "▶ ▏");
    assert_contains(clicked("7   8"), "▶ 7▏");
    clicked("undo");
    clicked("4   5");
    assert_contains(clicked("see what happens"), "Right: 4 workers");
    ui_quit();
    open_at(sample_questions(NULL, NULL), 2, false);
    clicked("Five ends");
    clicked("Six ends");
    clicked("One ends");
    assert_contains(clicked("see what happens"), "Right:");
    ui_quit();
    open_at(sample_questions(NULL, NULL), 3, false);
    assert_contains(clicked("Two stay"), "[✓] Two stay");
    assert_contains(clicked("Two stay"), "[ ] Two stay");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_task_is_sent_down_a_track_and_feedback_has_its_own_page),
        SCREEN_TEST(a_number_is_typed_and_its_mistakes_are_never_shown),
        SCREEN_TEST(events_are_placed_one_by_one),
        SCREEN_TEST(several_answers_can_be_ticked_with_the_arrows_alone),
        SCREEN_TEST(every_kind_of_question_can_be_answered_by_clicks),
        SCREEN_TEST(the_task_to_send_may_be_in_the_callers_hand_already),
        SCREEN_TEST(a_handler_that_blocks_is_one_short_option),
        SCREEN_TEST(an_option_that_is_wider_than_the_editor_is_wrapped),
        SCREEN_TEST(get_is_offered_only_for_a_task_that_has_a_future),
        SCREEN_TEST(an_option_is_named_by_its_code_and_not_by_its_comment),
        SCREEN_TEST(a_size_that_is_both_core_and_max_is_named_as_both),
        SCREEN_TEST(the_java_beside_a_printout_does_not_tell_the_fates),
        SCREEN_TEST(a_program_is_changed_run_and_judged),
        SCREEN_TEST(acting_on_the_run_is_a_what_if_and_cannot_win),
        SCREEN_TEST(a_clicker_shows_the_change_before_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
