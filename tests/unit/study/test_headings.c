// Progress and playlists name stops by heading, so each heading that was ever released must still
// lead somewhere. The list has a lesson's name, and a heading in English and in Chinese.
#include "lessons/library/playlist.h"
#include "lessons/study/progress.h"
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

__attribute__((constructor)) static void use_test_home(void)
{
    g_setenv("XDG_STATE_HOME", home_file(".local/state"), TRUE);
}

static bool plays_from(const char *lesson, const char *heading)
{
    g_autofree char *text =
        g_strdup_printf("lesson: %s\nfrom: %s\nto: %s\n", lesson, heading, heading);
    g_autoptr(Playlist) playlist = playlist_load(home_write("a.playlist", text), &(Fault){0});
    return playlist;
}

static bool keeps_score(const char *name, const char *heading)
{
    g_auto(LessonFile) file = lesson_file_built_in(course_find(name));
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    g_autofree char *key = progress_lesson_key(&file);
    home_clear();
    progress_record(
        (ProgressUpdate){.kind = PROGRESS_ANSWERED, .lesson = key, .stop = heading, .right = true});
    g_autoptr(GArray) answers = progress_answers(key, lesson);
    return g_array_index(answers, AnswerRecord, 0).section >= 0 &&
           progress_score(key).right_at_first == 1;
}

TEST(every_released_heading_still_leads_to_a_stop)
{
    g_autofree char *list = contents_of("tests/unit/study/released-headings.tsv");
    g_auto(GStrv) lines = g_strsplit(g_strchomp(list), "\n", -1);
    int lost = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        for (char **heading = cells + 1; *heading; heading++) {
            if (plays_from(cells[0], *heading) &&
                (heading > cells + 1 || keeps_score(cells[0], *heading)))
                continue;
            print_error("%s needs \"was: %s\"\n", cells[0], *heading);
            lost++;
        }
    }
    assert_int_equal(lost, 0);
}

TEST(a_renamed_stop_keeps_its_first_answer_and_its_day)
{
    const char *path = home_write("a.md", "# A\n```pool\npool core=1\n```\n## First\n## New\n"
                                          "```stop\nwas: Old\nwas: 旧\n```\n");
    assert_true(plays_from("a.md", "old") && plays_from("a.md", "旧"));
    g_auto(LessonFile) file = lesson_file_at(path);
    g_autoptr(Lesson) lesson = lesson_file_peek(&file);
    progress_record((ProgressUpdate){.kind = PROGRESS_ANSWERED, .lesson = "a", .stop = "Old"});
    g_autofree char *stop = progress_stop_key("a", lesson, 1);
    progress_record(
        (ProgressUpdate){.kind = PROGRESS_ANSWERED, .lesson = "a", .stop = stop, .right = true});

    g_autoptr(GArray) answers = progress_answers("a", lesson);
    assert_int_equal(answers->len, 1);
    const AnswerRecord *answer = &g_array_index(answers, AnswerRecord, 0);
    assert_int_equal(answer->section, 1);
    assert_false(answer->right_at_first || answer->missed);
    assert_matches(answer->day.text, "^\\d{4}-\\d\\d-\\d\\d$");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_released_heading_still_leads_to_a_stop),
        cmocka_unit_test(a_renamed_stop_keeps_its_first_answer_and_its_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
