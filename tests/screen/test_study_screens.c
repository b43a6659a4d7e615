#include "tests/screen/screens.h"
#include "tests/support/pty.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tui/screens/home/home.h"
#include "tui/screens/study/agenda.h"
#include "tui/screens/study/practice.h"
#include "tui/screens/study/tools.h"
#include "tui/stage/stage.h"

enum { MOST_CLICKS = 1000 };

static const char *after(const char *keys)
{
    offscreen_press(keys);
    return offscreen_text();
}

static void click_until(const char *text)
{
    for (int i = 0; i < MOST_CLICKS && !strstr(offscreen_text(), text); i++)
        offscreen_press("PgDn");
    assert_contains(offscreen_text(), text);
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
    g_autoptr(Pty) first = PTY("lesson", "3", "--stop", "2");
    pty_wait_for(first, "Who runs it?");
    pty_press(first, "2 PgDn");
    pty_wait_for(first, "Only the count matters");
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
    click_until("In an interview");
    assert_contains(after("q"), "Continue with lesson 2: The seven parameters");
    assert_true(progress_entry_score(course_find("1")).finished);
}

TEST(looking_up_a_recap_does_not_finish_a_lesson)
{
    const CourseEntry *entry = course_find("3");
    lesson_screen_open(entry, (LessonOptions){.section = 1, .hooks = tracking_hooks()});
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
    offscreen_press("PgDn PgDn");
    assert_false(progress_entry_score(challenge).finished);
    offscreen_press("Backspace");
    for (int i = 0; i < MOST_CLICKS && !strstr(offscreen_text(), "You did it"); i++)
        offscreen_press(strstr(after("H*4"), "First press T") ? "T" : "Right");
    Score score = progress_entry_score(challenge);
    assert_true(score.finished);
    assert_in_range(score.best_steps, 1, score.par);
}

TEST(a_missed_question_comes_back_until_it_is_right)
{
    assert_false(practice_open_review());
    lesson_screen_open(course_find("3"), (LessonOptions){.section = 1, .hooks = tracking_hooks()});
    offscreen_press("1 PgDn q");
    home_screen_open();
    assert_contains(offscreen_text(), "1 to review");
    assert_contains(after("Tab Left"), "1 missed");
    assert_contains(after("Down*2 Enter"), "review 1/1");
    assert_contains(after("2 PgDn"), "Right: A new worker");
    assert_false(practice_open_review());
    Score score = progress_entry_score(course_find("3"));
    assert_false(score.finished);
    assert_int_equal(score.right_at_first, 0);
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
}

TEST(a_question_that_is_gone_leaves_the_review)
{
    progress_record((Deed){.kind = DEED_ANSWERED, .lesson = "lesson:execute", .stop = "Renamed"});
    progress_record((Deed){.kind = DEED_ANSWERED, .lesson = "lesson:withdrawn", .stop = "Any"});
    assert_false(practice_open_review());
    assert_int_equal(practice_missed_count(), 0);
    assert_int_equal(progress_score("lesson:execute").answered, 1);
}

TEST(the_drill_goes_on_and_keeps_score_in_either_language)
{
    enum { QUESTIONS = 20 };
    practice_open_drill(1, exercise_all_topics());
    for (int i = 0; i < QUESTIONS; i++) {
        click_until("Predict:");
        assert_contains(after("L"), "接下来会怎样");
        offscreen_press("L 1");
        click_until("What happened");
    }
    assert_contains(offscreen_text(), "of 20 right");
    assert_int_equal(progress_drill_score().answered, QUESTIONS);
}

static const char *found_by(const char *words)
{
    offscreen_press("g");
    offscreen_type(words);
    return after("Enter");
}

TEST(g_finds_by_keyword_in_either_language)
{
    home_screen_open();
    assert_contains(found_by("four ways in"), "3 · execute()");
    assert_contains(found_by("keep alive"), "How long a worker waits");
    offscreen_press("Esc");
    assert_contains(found_by("only the count matters sat idle"), "Only the count matters");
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
    click_until("1-");
    offscreen_press("1");
    click_until("4 · Queue first, then grow");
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
    assert_contains(after("PgDn*3 q"), "Presenting: nothing is saved");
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
    click_until("2/7");
    click_until("That is the end");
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
    offscreen_resize(200, 55);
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
            progress_note((Deed){.kind = DEED_REACHED, .lesson = key, .stop = "Any"});
            if (file.entry != skipped)
                progress_note((Deed){.kind = DEED_FINISHED, .lesson = key});
        }
    }
    progress_save();
    home_screen_open();
    assert_contains(offscreen_text(), "Continue with lesson 5");
    progress_record((Deed){.kind = DEED_FINISHED, .lesson = "lesson:queues"});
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
        SCREEN_TEST(a_missed_question_comes_back_until_it_is_right),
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
