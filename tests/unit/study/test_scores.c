// Learners hand in their scores, and a teacher merges them.
#include "lessons/study/progress.h"
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/support/test.h"

#define HEADER \
    "kind,id,status,answered,right_first_time,name,date,right_questions,wrong_questions\n"

static void answer(const char *stop, bool right)
{
    progress_record((ProgressUpdate){
        .kind = PROGRESS_ANSWERED, .lesson = "lesson:execute", .stop = stop, .right = right});
}

static char *hand_in(const char *name, bool knows_core)
{
    g_setenv("XDG_STATE_HOME", home_file(".local/state"), TRUE);
    home_clear();
    progress_refresh();
    answer("Below core", knows_core);
    answer("Through the queue", false);
    answer("Through the queue", true);
    g_auto(Finished) run = RUN("progress", "--csv", "--name", name);
    return g_steal_pointer(&run.out);
}

TEST(a_class_s_files_say_which_questions_were_missed_most)
{
    g_autofree char *first = hand_in("Lovelace, \"Ada\"", true);
    g_autofree char *second = hand_in("=李", false);
    assert_matches(first, ",\\d{4}-\\d\\d-\\d\\d,Below core,Through the queue\n");
    const char *one = home_write("1.csv", first);
    const char *other = home_write("2.csv", second);
    g_auto(Finished) table = RUN("scores", one, other, "--csv");
    assert_contains(table.out, "\"Lovelace, \"\"Ada\"\"\"");
    assert_contains(table.out, "\"'=李\"");
    assert_matches(
        table.out,
        "^id,[^\n]*\n3,Through the queue,[^\n]*#4 go\\?,2,2,0,0\n3,Below core,.*,2,1,(1,0|0,1)\n$");
    g_auto(Finished) text = RUN("scores", one, other);
    assert_matches(text.out, "\nLovelace, \"Ada\" +0 +1/2 +\\d{4}-");
    assert_matches(text.out, "2/2 +3 +Both workers are busy");
}

TEST(a_file_that_a_spreadsheet_saved_gives_the_same)
{
    static const char *const saved[] = {
        HEADER "file,a.md,finished,2,1,Ada,2027-01-03,One,Two\n",
        "\xEF\xBB\xBFKind;ID;Status;Answered;Right_first_time;Name;Date;right_questions;"
        "wrong_questions\r\n\r\n\"file\";a.md;finished;2;1;\"Ada\";2027-01-03;One;Two\r\n;;;\r\n",
        "Class 2B\n\nname\tkind\tid\tstatus\tanswered\tright_first_time\twrong_questions\t"
        "right_questions\nAda \tfile\ta.md\tfinished\t2\t1\tTwo\tOne",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_auto(Finished) run = RUN("scores", home_write("a.csv", saved[i]), "--csv");
        assert_string_equal(run.out, "id,stop,question,answered,missed,Ada\n"
                                     "a.md,Two,Two,1,1,0\na.md,One,One,1,0,1\n");
    }
}

TEST(a_file_from_before_names_goes_by_its_own)
{
    g_auto(Finished) run =
        RUN("scores",
            home_write("Bo.CSV",
                       "kind,id,title,status,answered,right_first_time\n"
                       "lesson,1,T,finished,4,3\ndrill,,Drill,started,9,9\nTotal,,,,13,12\n"));
    assert_matches(run.out, "\nBo +1 +3/4");
    assert_contains(run.out, "name no question");
}

static void assert_refused(const char *text, const char *complaint)
{
    const char *sound = home_write("sound.csv", HEADER "file,a,,0,0,Ada\n");
    g_auto(Finished) run = RUN("scores", sound, home_write("bad.csv", text));
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, complaint);
}

TEST(a_bad_file_is_named_with_its_place)
{
    assert_refused("", "bad.csv:1:1: there is no column \"kind\"");
    assert_refused(HEADER "lesson,1,,2,3\n", "bad.csv:2:1: answered and right_first_time");
    assert_refused(HEADER "lesson,1,\"open\n", "bad.csv:2:10: this quotation mark");
    assert_refused(HEADER "lesson,1,,0,0,Ada\n", "\"Ada\" is also the name in");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_class_s_files_say_which_questions_were_missed_most),
        cmocka_unit_test(a_file_that_a_spreadsheet_saved_gives_the_same),
        cmocka_unit_test(a_file_from_before_names_goes_by_its_own),
        cmocka_unit_test(a_bad_file_is_named_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
