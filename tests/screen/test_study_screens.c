#include "lessons/study/path.h"
#include "tests/screen/screens.h"
#include "tests/support/pty.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tui/screens/home/home.h"
#include "tui/screens/study/agenda.h"
#include "tui/screens/study/practice.h"
#include "tui/screens/study/tools.h"
#include "tui/stage/stage.h"

static const char *after(const char *keys)
{
    offscreen_press(keys);
    return offscreen_text();
}

TEST(one_key_takes_a_newcomer_into_the_first_lesson)
{
    home_screen_open();
    assert_contains(offscreen_text(), "Begin with lesson 1");
    assert_contains(offscreen_text(), "L 中文   q quit");
    assert_contains(after("Enter"), "1 · What a thread costs");
    assert_contains(after("q"), "Continue with lesson 1");
}

TEST(the_next_run_continues_at_the_same_stop)
{
    g_autoptr(Pty) first = PTY("lesson", "3", "--stop", "3");
    pty_wait_for(first, "Where does the first order go?");
    pty_press(first, "1");
    pty_press_until(first, "PgDn", "Only the count matters");
    pty_hang_up(first);
    pty_wait_for_exit(first);

    g_autoptr(Pty) second = PTY("home");
    pty_wait_for(second, "Continue with lesson 3: execute()");
    pty_press(second, "Tab");
    pty_wait_for(second, "1/1");
    pty_press(second, "q Enter");
    pty_wait_for(second, "Only the count matters");
}

TEST(a_finished_lesson_is_ticked_and_the_next_is_offered)
{
    home_screen_open();
    offscreen_press("Enter");
    offscreen_press_until("PgDn", "In an interview");
    assert_contains(after("q"), "Continue with lesson 2: The seven parameters");
    assert_true(progress_entry_score(course_find("1")).finished);
}

TEST(looking_up_a_recap_does_not_finish_a_lesson)
{
    const CourseEntry *entry = course_find("3");
    lesson_screen_open(entry, (LessonOptions){.section = 2, .hooks = tracking_hooks()});
    ui_tick(0);
    lesson_screen_open(entry, (LessonOptions){.section = SECTION_LIMIT, .hooks = tracking_hooks()});
    ui_tick(0);
    assert_contains(offscreen_text(), "In an interview");
    assert_false(progress_entry_score(entry).finished);
    assert_string_equal(progress_place("lesson:execute"), "Below core");
}

TEST(a_challenge_counts_only_if_the_learner_solves_it)
{
    const CourseEntry *challenge = course_find("c1");
    tracking_open(challenge);
    offscreen_press_until("PgDn", "next challenge");
    assert_false(progress_entry_score(challenge).finished);
    offscreen_press("Backspace");
    press_number_of("count 0 → 1");
    press_number_of("ends");
    Score score = progress_entry_score(challenge);
    assert_true(score.finished);
    assert_in_range(score.best_steps, 1, score.par);
    assert_string_equal(score_text(score).text, "1 · par 1");
    score.has_switches = false;
    assert_contains(score_text(score).text, " steps");
}

// As a learner who has just been through them.
static void finish(const CourseEntry *const *entries, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *key = progress_entry_key(entries[i]);
        progress_note((ProgressUpdate){.kind = PROGRESS_REACHED, .lesson = key, .stop = "Any"});
        progress_note((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = key});
    }
    progress_save();
}

static void open_ending_of(const CourseEntry *entry)
{
    lesson_screen_open(entry, (LessonOptions){.section = SECTION_LIMIT, .hooks = tracking_hooks()});
    offscreen_press_until("PgDn", "You can now");
}

// Works it out from the Java on screen, as lesson 2 teaches.
static void answer_on_parameters(bool rightly)
{
    g_autoptr(GRegex) program = g_regex_new(
        "Executor\\(\\d, (\\d),.*Queue<>\\((\\d)\\).*i < (\\d+);", G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    assert_true(g_regex_match(program, offscreen_text(), 0, &match));
    g_auto(GStrv) numbers = g_match_info_fetch_all(match);
    gint64 rejected =
        g_ascii_strtoll(numbers[3], NULL, 10) - (*numbers[1] - '0') - (*numbers[2] - '0');
    offscreen_type((char[]){(char)('0' + (rightly ? rejected : 0)), '\0'});
    offscreen_press("Enter");
}

TEST(an_idea_is_learnt_only_by_a_right_answer_to_a_fresh_variant)
{
    const CourseEntry *entry = course_find("parameters");
    finish(&entry, 1);
    open_ending_of(entry);
    assert_contains(offscreen_text(), "idea not yet learnt");
    offscreen_press("Enter");
    answer_on_parameters(false);
    offscreen_press_until("PgDn", "Not yet. Try the idea");
    assert_int_equal(practice_due_count(), 1);
    offscreen_press("Enter");
    answer_on_parameters(true);
    offscreen_press_until("PgDn", "★ idea learnt");
    assert_int_equal(practice_due_count(), 0);
    assert_contains(after("Enter"), "3 · execute()");
}

TEST(the_review_asks_a_variant_of_a_missed_idea_and_leaves_the_score)
{
    assert_false(practice_open_review());
    progress_record(
        (ProgressUpdate){.kind = PROGRESS_REACHED, .lesson = "lesson:parameters", .stop = "Any"});
    progress_record(
        (ProgressUpdate){.kind = PROGRESS_ANSWERED, .lesson = "lesson:parameters", .stop = "Any"});
    home_screen_open();
    assert_contains(offscreen_text(), "1 to review");
    assert_contains(after("Tab Left"), "1 due");
    offscreen_select("Review");
    assert_contains(after("Enter"), "review 1/1");
    answer_on_parameters(true);
    assert_false(practice_open_review());
    Score score = progress_score("lesson:parameters");
    assert_true(score.learnt && !score.finished);
    assert_int_equal(score.answered, 1);
    assert_int_equal(score.right_at_first + score.missed, 0);
}

TEST(a_newcomer_follows_the_short_track_and_then_the_course)
{
    CourseOrder track = path_short_track();
    home_screen_open();
    assert_contains(after("Enter"), "short track 1/");
    ui_quit();
    for (int i = 0; i < track.count; i++) {
        g_auto(LessonFile) next = path_next_to_take();
        assert_ptr_equal(next.entry, track.entries[i]);
        finish(&track.entries[i], 1);
    }
    open_ending_of(track.entries[track.count - 1]);
    assert_contains(after("n"), "Short track complete");
    assert_contains(after("Enter"), "5 · Three queues");
}

TEST(progress_from_before_the_track_goes_on_in_the_courses_order)
{
    finish(course_order(KIND_LESSON).entries, 4);
    home_screen_open();
    assert_contains(offscreen_text(), "Continue with lesson 5");
    assert_lacks(after("Enter"), "short track");
}

TEST(a_chapter_and_the_course_each_have_an_ending)
{
    CourseOrder course = course_order(KIND_LESSON), chapter = course_chapter(course.entries[0]);
    finish(chapter.entries + 1, chapter.count - 1);
    finish(course.entries, 1);
    open_ending_of(course.entries[0]);
    assert_contains(after("n"), "Chapter complete");
    assert_contains(offscreen_text(), "Choose a queue");

    const CourseEntry *last = course_find("7");
    for (int i = 0; i < course.count; i++)
        finish(&course.entries[i], course.entries[i] != last);
    finish(&last, 1);
    open_ending_of(last);
    assert_contains(after("n"), "Course complete");
    assert_contains(after("r"), "review 1/");
}

TEST(an_answer_counts_for_the_stop_on_screen_though_the_file_has_changed)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    g_auto(LessonFile) file = lesson_file_at(home_write("mine.md", text));
    lesson_screen_show(lesson_file_copy(&file), (LessonOptions){.hooks = tracking_hooks()});
    home_write("mine.md", "half written");
    offscreen_press("1");
    g_autofree char *key = progress_lesson_key(&file);
    g_autoptr(GArray) answers = progress_answers(key, NULL);
    assert_int_equal(answers->len, 1);
    assert_string_equal(g_array_index(answers, AnswerRecord, 0).stop, "One runs, one waits");

    home_write("mine.md", text);
    assert_true(practice_open_review());
    offscreen_press("2");
    assert_int_equal(practice_due_count(), 0);
}

TEST(a_question_that_is_gone_leaves_the_review)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    g_auto(LessonFile) file = lesson_file_at(home_write("mine.md", text));
    g_autofree char *key = progress_lesson_key(&file);
    progress_record((ProgressUpdate){.kind = PROGRESS_ANSWERED, .lesson = key, .stop = "Renamed"});
    progress_record(
        (ProgressUpdate){.kind = PROGRESS_ANSWERED, .lesson = "lesson:withdrawn", .stop = "Any"});
    assert_false(practice_open_review());
    assert_int_equal(practice_due_count(), 0);
    assert_int_equal(progress_score(key).answered, 1);
}

TEST(the_drill_goes_on_and_keeps_score_in_either_language)
{
    enum { QUESTIONS = 20 };
    practice_open_drill(1, exercise_all_topics());
    for (int i = 0; i < QUESTIONS; i++) {
        offscreen_press_until("PgDn", "What happens next?");
        assert_contains(after("L"), "接下来会怎样");
        offscreen_press("L 1");
        if (progress_drill_score().answered == i)
            offscreen_press("Enter");
        offscreen_press_until("PgDn", "What happened");
    }
    assert_contains(offscreen_text(), "of 20 right");
    assert_int_equal(progress_drill_score().answered, QUESTIONS);
}

static const char *found_by(const char *words)
{
    offscreen_press("g");
    offscreen_type(words);
    const ScreenType *finder = ui_top();
    offscreen_press("Enter");
    assert_ptr_not_equal(ui_top(), finder); // its list may show the same words
    return offscreen_text();
}

TEST(g_finds_by_keyword_in_either_language)
{
    home_screen_open();
    assert_contains(found_by("four ways in"), "3 · execute()");
    assert_contains(found_by("keep alive"), "How long a worker waits");
    offscreen_press("Esc");
    assert_contains(found_by("only the count matters nothing to do"), "Only the count matters");
    assert_contains(found_by("七个任务 四条路"), "step 0");
    assert_contains(found_by("利特尔法则 停留的秒数"), "arrivals per second");
    assert_contains(after("L"), "每秒到达数");
}

static void open_playlist(const char *text)
{
    agenda_open(playlist_load(home_write("a.playlist", text), &(Fault){0}));
}

TEST(a_playlist_taken_as_homework_saves_progress)
{
    open_playlist("lesson: 3\nlesson: 4\n");
    assert_contains(after("Enter"), "Study or present?");
    assert_contains(after("Enter"), "1/2");
    assert_false(stage_presenting());
    offscreen_press_until("PgDn", "1-");
    offscreen_press("1");
    offscreen_press_until("PgDn", "4 · Queue first, then grow");
    assert_contains(after("q"), "Studying: progress is saved");
    assert_contains(offscreen_text(), "✓");
    assert_lacks(after("Enter"), "Study or present?");
    g_auto(Finished) run = RUN("progress", "--csv");
    assert_true(g_regex_match_simple("lesson,3,.*,finished,[1-9]", run.out, 0, 0));
}

TEST(a_clicker_presents_a_playlist_and_p_asks_again)
{
    g_auto(Finished) template = RUN("template", "--playlist");
    open_playlist(template.out);
    assert_contains(after("PgDn"), "Study or present?");
    assert_contains(after("PgDn"), "1/7");
    assert_true(stage_presenting());
    offscreen_press_until("PgDn", "Answer:");
    assert_contains(after("q"), "Presenting: nothing is saved");
    progress_refresh();
    assert_null(progress_latest_lesson());
    offscreen_press("P s");
    assert_false(stage_presenting());
}

TEST(an_option_says_how_a_playlist_is_taken_or_else_its_file_does)
{
    const char *plain = home_write("plain.playlist", "lesson: 3\n");
    const char *yes = home_write("yes.playlist", "present: yes\nlesson: 3\n");
    const char *no = home_write("no.playlist", "present: no\nlesson: 3\n");
    g_autofree char *lesson = sample_lesson(NULL, NULL);
    home_write("folder/a.md", lesson);
    const char *const cases[][3] = {
        {"Studying", plain, "--study"},
        {"Presenting", plain, "--present"},
        {"Presenting", yes},
        {"Studying", yes, "--study"},
        {"Studying", no},
        {"Presenting", no, "--present"},
        {"Presenting", "class"},
        {"Studying", "class", "--study"},
        {"Studying", home_file("folder")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Pty) pty = PTY("lesson", cases[i][1], cases[i][2]);
        pty_wait_for(pty, cases[i][0]);
    }
    g_auto(Finished) both = RUN("lesson", plain, "--study", "--present");
    assert_contains(both.err, "--study");
    assert_int_equal(both.status, STATUS_BAD_INPUT);
}

TEST(a_clicker_runs_the_whole_class)
{
    agenda_open(playlist_built_in("class"));
    assert_contains(offscreen_text(), "45 min");
    assert_contains(after("PgDn"), "1/7");
    assert_true(stage_presenting());
    offscreen_press_until("PgDn", "2/7");
    offscreen_press_until("PgDn", "That is the end");
    ui_quit();
    assert_false(stage_presenting());
    progress_refresh();
    assert_null(progress_latest_lesson());
}

TEST(g_finds_every_tool_by_its_title)
{
    home_screen_open();
    assert_contains(found_by("drill"), "0 of 0 right");
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        i18n_set_language(language);
        for (const Tool *tool = tools; tool->title; tool++) {
            offscreen_press("g");
            offscreen_type(_(tool->title));
            g_autofree char *row = g_strdup_printf("▶ %s +%s", C_("find", "tool"), _(tool->title));
            assert_true(g_regex_match_simple(row, offscreen_text(), 0, 0));
            offscreen_press("Esc");
        }
    }
}

TEST(a_large_contents_screen_shows_everything_at_once)
{
    offscreen_resize(200, 75);
    home_screen_open();
    const char *text = after("Tab");
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++)
        for (int i = 0; i < course_list(kind).count; i++)
            assert_contains(text, course_header(&course_list(kind).entries[i], LANGUAGE_EN)->title);
    for (const Tool *tool = tools; tool->title; tool++)
        assert_contains(text, tool->title);
    offscreen_resize(UI_MIN_WIDTH, UI_MIN_HEIGHT);
    assert_contains(after("Right"), "poolscope lesson c1");
    assert_contains(after("Enter"), "Goal:");
}

TEST(enter_goes_back_for_what_was_skipped_and_then_to_the_drill)
{
    const CourseEntry *skipped = course_find("5");
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        for (int i = 0; i < course_list(kind).count; i++) {
            g_auto(LessonFile) file = lesson_file_built_in(&course_list(kind).entries[i]);
            g_autofree char *key = progress_lesson_key(&file);
            progress_note((ProgressUpdate){.kind = PROGRESS_REACHED, .lesson = key, .stop = "Any"});
            if (file.entry != skipped)
                progress_note((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = key});
        }
    }
    progress_save();
    home_screen_open();
    assert_contains(offscreen_text(), "Continue with lesson 5");
    progress_record((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = "lesson:queues"});
    assert_contains(after("Tab q"), "You have finished the course");
    assert_contains(after("Enter"), "0 of 0 right");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(one_key_takes_a_newcomer_into_the_first_lesson),
        SCREEN_TEST(the_next_run_continues_at_the_same_stop),
        SCREEN_TEST(a_finished_lesson_is_ticked_and_the_next_is_offered),
        SCREEN_TEST(looking_up_a_recap_does_not_finish_a_lesson),
        SCREEN_TEST(a_challenge_counts_only_if_the_learner_solves_it),
        SCREEN_TEST(an_idea_is_learnt_only_by_a_right_answer_to_a_fresh_variant),
        SCREEN_TEST(the_review_asks_a_variant_of_a_missed_idea_and_leaves_the_score),
        SCREEN_TEST(a_newcomer_follows_the_short_track_and_then_the_course),
        SCREEN_TEST(progress_from_before_the_track_goes_on_in_the_courses_order),
        SCREEN_TEST(a_chapter_and_the_course_each_have_an_ending),
        SCREEN_TEST(an_answer_counts_for_the_stop_on_screen_though_the_file_has_changed),
        SCREEN_TEST(a_question_that_is_gone_leaves_the_review),
        SCREEN_TEST(the_drill_goes_on_and_keeps_score_in_either_language),
        SCREEN_TEST(g_finds_by_keyword_in_either_language),
        SCREEN_TEST(a_playlist_taken_as_homework_saves_progress),
        SCREEN_TEST(a_clicker_presents_a_playlist_and_p_asks_again),
        SCREEN_TEST(an_option_says_how_a_playlist_is_taken_or_else_its_file_does),
        SCREEN_TEST(a_clicker_runs_the_whole_class),
        SCREEN_TEST(g_finds_every_tool_by_its_title),
        SCREEN_TEST(a_large_contents_screen_shows_everything_at_once),
        SCREEN_TEST(enter_goes_back_for_what_was_skipped_and_then_to_the_drill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
