#include "lessons/player/mend.h"
#include "lessons/player/verify_mend.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tests/unit/lessons/loading.h"
#include "tui/screens/lesson/mend_listing.h"

static Lesson *sample(const char *old, const char *new)
{
    g_autofree char *text = sample_mend(old, new);
    return parsed_lesson(text);
}

TEST(options_may_be_ranges_empty_or_several_statements)
{
    char text[] = "a={4|*10|1..4} \"{x|y}\" # {p|q}\n{ | *b; c \";|\"}";
    g_autoptr(Choices) choices = choices_parse((Excerpt){text, {1, 1}}, &(Problem){0});
    assert_non_null(choices);
    assert_int_equal(choices->count, 2);
    assert_int_equal(choices_option_count(choices, 0), 5);
    assert_int_equal(choices->start.of[0], 3);
    g_autofree char *start = choices_fill(choices, choices->start);
    g_autofree char *solution = choices_fill(choices, choices->solution);
    assert_string_equal(start, "a=4 \"{x|y}\" # {p|q}\n");
    assert_string_equal(solution, "a=10 \"{x|y}\" # {p|q}\nb\n c \";|\"");
    int combinations = 1;
    for (Picks picks = {0}; choices_next(choices, &picks);)
        combinations++;
    assert_int_equal(combinations, 10);
}

TEST(the_documented_program_meets_the_courses_standard)
{
    g_autoptr(Lesson) lesson = sample(NULL, NULL);
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    verify_mend_standard(lesson, 0, &verdict);
    mend_listing_check(lesson, 0, &verdict);
    assert_int_equal(verdict.problems->len, 0);
    assert_false(lesson_is_challenge(lesson));
}

TEST(a_program_that_most_changes_mend_is_below_the_standard)
{
    g_autoptr(Lesson) lesson = sample("completed = 6 and time <= 2s", "completed > 0");
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    assert_int_equal(verdict.problems->len, 0);
    verify_mend_standard(lesson, 0, &verdict);
    assert_contains(g_array_index(verdict.problems, Problem, 0).message, "one in four");
}

TEST(a_check_may_name_a_task_in_quotes)
{
    g_autoptr(Lesson) lesson = sample("completed = 6 and time <= 2s", "task \"mail\" end <= 2s");
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    assert_int_equal(verdict.problems->len, 0);
}

TEST(a_check_that_holds_for_a_while_is_judged_at_the_end)
{
    g_autoptr(Lesson) lesson = sample("completed = 6 and time <= 2s", "completed = 2");
    MendRun run;
    assert_true(
        mend_run_play(&run, lesson, 0, lesson->sections[0].choices->solution, &(Problem){0}));
    g_autoptr(Session) session = run.session;
    int seen[CHECK_FAILED + 1] = {0};
    session_seek(session, 0);
    while (session_forward(session))
        seen[mend_run_check(&run, 0)]++;
    mend_run_clear(&run);
    assert_int_equal(seen[CHECK_PASSED], 0);
    assert_true(seen[CHECK_OPEN] > 0);
    assert_true(seen[CHECK_FAILED] > 1); // it is out of reach before the end
}

TEST(a_wrong_program_is_refused_with_the_reason)
{
    static const char *const cases[][3] = {
        {"{|*shutdown}", "{|*shutdown", "close this choice"},
        {"{|*shutdown}", "{*|*shutdown}", "one may have a *"},
        {"{|*shutdown}", "{shutdown}", "2 to 20 options"},
        {"2..6", "2..2000000000", "2 to 20 options"},
        {"{|*shutdown}", "{|shutdown}", "options with a * fail"},
        {"{|*shutdown}", "{|*shutdown|shutdwon}", "did you mean"},
        {"```mend\n", "```mend\ngoal: rejected = 0\n", "judged at its end"},
        {" `means: state is TERMINATED`", "", "end each check"},
        {"{2|*4|2..6} queue={linked|sync|*array(2)}\nexecute 6 x \"mail\" sleep 1s as "
         "sendMail\n{|*shutdown}",
         "{6|*7} queue=sync\nexecute 6 x sleep 1s\nshutdown", "before it is mended"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = sample_mend(cases[i][0], cases[i][1]);
        assert_lesson_refused(text, cases[i][2]);
    }
}

static void assert_spot(const MendListing *listing, int choice, const char *java)
{
    const Spot *spot = &listing->spots[choice];
    g_autofree char *found = g_strndup(listing->text + spot->start, spot->end - spot->start);
    assert_string_equal(found, java);
}

TEST(each_choice_is_found_in_the_java)
{
    g_autoptr(Lesson) lesson = sample(NULL, NULL);
    const Choices *choices = lesson->sections[0].choices;
    g_autoptr(MendListing) start = mend_listing_new(lesson, 0, choices->start);
    assert_spot(start, 0, "2");
    assert_string_equal(start->spots[0].parameter, "maximumPoolSize");
    assert_spot(start, 1, "LinkedBlockingQueue<>()");
    assert_string_equal(start->spots[1].labels[2], "ArrayBlockingQueue<>(2)");
    assert_spot(start, 2, MEND_NOTHING);
    assert_string_equal(start->spots[2].labels[1], "pool.shutdown();");
    g_autoptr(MendListing) mended = mend_listing_new(lesson, 0, choices->solution);
    assert_spot(mended, 2, "pool.shutdown();\n");
}

TEST(an_option_that_java_refuses_is_left_out_and_twins_are_found)
{
    g_autoptr(Lesson) lesson = sample("core=2", "core={2|3}");
    g_autoptr(MendListing) listing =
        mend_listing_new(lesson, 0, lesson->sections[0].choices->start);
    assert_null(listing->spots[0].labels[1]);

    g_autoptr(Lesson) twins = sample("core=2", "core=2 startup={0s|1ms}");
    g_auto(Verdict) verdict = verify_lesson(twins, NULL, NULL);
    mend_listing_check(twins, 0, &verdict);
    assert_contains(g_array_index(verdict.problems, Problem, 0).message, "look alike");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_may_be_ranges_empty_or_several_statements),
        cmocka_unit_test(the_documented_program_meets_the_courses_standard),
        cmocka_unit_test(a_program_that_most_changes_mend_is_below_the_standard),
        cmocka_unit_test(a_check_may_name_a_task_in_quotes),
        cmocka_unit_test(a_check_that_holds_for_a_while_is_judged_at_the_end),
        cmocka_unit_test(a_wrong_program_is_refused_with_the_reason),
        cmocka_unit_test(each_choice_is_found_in_the_java),
        cmocka_unit_test(an_option_that_java_refuses_is_left_out_and_twins_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
