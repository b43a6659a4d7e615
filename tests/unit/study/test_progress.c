#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tui/screens/study/tracking.h"

#include <sys/wait.h>
#include <unistd.h>

#define STATE_FILE ".local/state/poolscope/progress.json"

static const ProgressUpdate RIGHT_DRILL = {.kind = PROGRESS_DRILLED, .right = true};

__attribute__((constructor)) static void use_test_home(void)
{
    g_setenv("XDG_STATE_HOME", home_file(".local/state"), TRUE);
}

// A save that succeeds also forgets the updates that an earlier one could not keep.
static int start_afresh(void **state G_GNUC_UNUSED)
{
    home_clear();
    progress_record(RIGHT_DRILL);
    home_clear();
    progress_take_notice();
    return 0;
}

static void assert_notice(const char *part)
{
    g_autofree char *notice = tracking_take_notice();
    assert_contains(notice ? notice : "none", part);
}

TEST(a_file_of_format_1_opens_whole)
{
    g_autofree char *sample = contents_of("tests/unit/study/progress-format-1.json");
    home_write(STATE_FILE, sample);
    progress_refresh();
    assert_string_equal(progress_place(progress_latest_lesson()), "Through the queue");
    g_auto(Finished) run = RUN("progress", "--csv");
    assert_contains(run.out, "lesson,2,The seven parameters,finished,1,1,0,0,,,,,");
    assert_contains(run.out, ",started,2,0,1,0,,,,,");
    assert_contains(run.out, ",finished,0,0,0,1,12,9,,,");
    assert_contains(run.out, "file,lesson:withdrawn,,finished");
    assert_contains(run.out, "drill,,Drill,started,10,7,");
}

TEST(unknown_fields_are_kept)
{
    home_write(STATE_FILE, "{\"format\":1,\"badges\":[7],\"lessons\":{\"a\":{\"stars\":3}}}");
    progress_record((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = "a"});
    g_autofree char *saved = contents_of(home_file(STATE_FILE));
    assert_contains(saved, "\"badges\"");
    assert_contains(saved, "\"stars\": 3");
    assert_contains(saved, "\"finished\": true");
}

TEST(a_newer_file_is_left_alone_and_that_is_said_once)
{
    static const char newer[] = "{\"format\":2,\"lessons\":[]}";
    home_write(STATE_FILE, newer);
    progress_record(RIGHT_DRILL);
    assert_notice("newer poolscope");
    progress_refresh();
    progress_record(RIGHT_DRILL);
    assert_notice("none");
    assert_int_equal(progress_drill_score().answered, 2);
    g_autofree char *saved = contents_of(home_file(STATE_FILE));
    assert_string_equal(saved, newer);
}

TEST(each_damaged_file_is_set_aside)
{
    static const char *const damaged[] = {"{\"format\":1,\"less", "", "[]",
                                          "{\"format\":1,\"lessons\":{\"a\":{\"tasks\":5}}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        home_write(STATE_FILE, damaged[i]);
        progress_record(RIGHT_DRILL);
        assert_notice("damaged");
        assert_int_equal(progress_drill_score().answered, 1);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(damaged); i++) {
        g_autofree char *name = g_strdup_printf(STATE_FILE ".damaged-%zu", i + 1);
        g_autofree char *kept = contents_of(home_file(name));
        assert_string_equal(kept, damaged[i]);
    }
}

TEST(what_cannot_be_saved_is_remembered_until_it_can)
{
    const char *obstacle = home_write(".local", "");
    progress_record(RIGHT_DRILL);
    assert_notice("Progress is not saved");
    progress_refresh();
    progress_record(RIGHT_DRILL);
    assert_notice("none");
    unlink(obstacle);
    progress_record(RIGHT_DRILL);
    g_autofree char *saved = contents_of(home_file(STATE_FILE));
    assert_contains(saved, "\"drill_answered\": 3");
}

TEST(copies_that_run_together_lose_nothing)
{
    enum { COPIES = 4, UPDATES = 25 };
    for (int copy = 0; copy < COPIES; copy++) {
        if (fork() != 0)
            continue;
        for (int i = 0; i < UPDATES; i++)
            progress_record(RIGHT_DRILL);
        _exit(0);
    }
    while (wait(NULL) > 0)
        continue;
    progress_refresh();
    assert_int_equal(progress_drill_score().answered, COPIES * UPDATES);
}

static int best_after(int steps, int par)
{
    progress_record((ProgressUpdate){
        .kind = PROGRESS_SOLVED, .lesson = "c", .stop = "", .steps = steps, .par = par});
    return progress_score("c").best_steps;
}

TEST(the_best_steps_are_kept_while_par_is_the_same)
{
    assert_int_equal(best_after(12, 9), 12);
    assert_int_equal(best_after(10, 9), 10);
    assert_int_equal(best_after(14, 9), 10);
    assert_int_equal(best_after(15, 13), 15);
}

TEST(steps_and_switches_each_keep_their_best)
{
    ProgressUpdate update = {
        .kind = PROGRESS_SOLVED, .lesson = "c", .stop = "", .par = 9, .switch_par = 2};
    update.steps = 9, update.switches = 5;
    progress_record(update);
    update.steps = 20, update.switches = 2;
    progress_record(update);
    Score score = progress_score("c");
    assert_true(score.has_switches);
    assert_int_equal(score.best_steps, 9);
    assert_int_equal(score.best_switches, 2);
}

TEST(a_title_cannot_start_a_formula)
{
    const char *path = home_write("@a.md", "# =1+1\n```pool\npool core=1\n```\n");
    g_auto(LessonFile) file = lesson_file_at(path);
    g_autofree char *key = progress_lesson_key(&file);
    progress_record((ProgressUpdate){.kind = PROGRESS_FINISHED, .lesson = key});
    g_auto(Finished) run = RUN("progress", "--csv");
    assert_contains(run.out, "file,\"'@a.md\",\"'=1+1\",finished");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_file_of_format_1_opens_whole, start_afresh),
        cmocka_unit_test_teardown(unknown_fields_are_kept, start_afresh),
        cmocka_unit_test_teardown(a_newer_file_is_left_alone_and_that_is_said_once, start_afresh),
        cmocka_unit_test_teardown(each_damaged_file_is_set_aside, start_afresh),
        cmocka_unit_test_teardown(what_cannot_be_saved_is_remembered_until_it_can, start_afresh),
        cmocka_unit_test_teardown(copies_that_run_together_lose_nothing, start_afresh),
        cmocka_unit_test_teardown(the_best_steps_are_kept_while_par_is_the_same, start_afresh),
        cmocka_unit_test_teardown(steps_and_switches_each_keep_their_best, start_afresh),
        cmocka_unit_test_teardown(a_title_cannot_start_a_formula, start_afresh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
