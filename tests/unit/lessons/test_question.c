#include "lessons/builtin/chosen_jdk.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tests/unit/lessons/loading.h"

enum { TRACK, NUMBER, ORDER, SEVERAL };

static Lesson *sample(const char *old, const char *new)
{
    g_autofree char *text = sample_questions(old, new);
    return parsed_lesson(text);
}

static bool is_right(const Question *question, const char *keys)
{
    Response response = {0};
    g_strlcpy(response.keys, keys, sizeof response.keys);
    return response_is_right(question, &response);
}

TEST(each_kind_is_proved_and_its_solution_is_right)
{
    g_autoptr(Lesson) lesson = sample(NULL, NULL);
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    assert_int_equal(verdict.problems->len, 0);
    assert_int_equal(verdict.predictions, 4);
    for (int i = TRACK; i <= SEVERAL; i++) {
        const Question *question = &lesson->sections[i].question;
        assert_true(is_right(question, question_solution(question).keys));
        assert_false(is_right(question, ""));
    }
}

TEST(a_number_is_judged_by_its_value)
{
    g_autoptr(Lesson) lesson = sample(NULL, NULL);
    const Question *question = &lesson->sections[NUMBER].question;
    assert_true(is_right(question, "04") && is_right(question, "4.0"));
    assert_false(is_right(question, "2") || is_right(question, "40") || is_right(question, "4-") ||
                 is_right(question, "-4"));
    assert_string_equal(question_unit(question), " workers");
    assert_int_equal(response_mistake(question, &(Response){"2"}), 1);
    assert_int_equal(response_mistake(question, &(Response){"7"}), NO_ANSWER);

    const char *const written[][2] = {
        {"[x] -1", "-1"}, {"[x] −1", "-1"}, {"[x] 1,500", "1500"}, {"[x] 2.5", "2.5"}};
    for (size_t i = 0; i < G_N_ELEMENTS(written); i++) {
        g_autoptr(Lesson) other = sample("[x] 4", written[i][0]);
        assert_string_equal(question_solution(&other->sections[NUMBER].question).keys,
                            written[i][1]);
    }
}

TEST(a_unit_that_would_give_the_answer_away_is_left_out)
{
    g_autoptr(Lesson) lesson = sample("4 workers", "1 worker");
    assert_string_equal(question_unit(&lesson->sections[NUMBER].question), "");
}

TEST(several_answers_are_right_in_any_order_but_only_all_together)
{
    g_autoptr(Lesson) lesson = sample(NULL, NULL);
    const Question *question = &lesson->sections[SEVERAL].question;
    assert_true(is_right(question, "13") && is_right(question, "31"));
    assert_false(is_right(question, "1") || is_right(question, "123"));
    assert_int_equal(response_mistake(question, &(Response){"1"}), 2);
    assert_int_equal(response_mistake(question, &(Response){"123"}), 1);
}

TEST(events_are_never_shown_in_order_and_a_translation_follows_them)
{
    static const char translation[] =
        "# 问\n## 一\n问？\n\n- [ ] 甲\n  > 不\n- [ ] 乙\n  > 对\n- [ ] 丙\n- [ ] 丁\n"
        "## 二\n满。\n\n问？\n\n- [ ] 4 个\n- [ ] 2 个\n  > 不\n"
        "## 三\n问？\n\n- [ ] 5\n- [ ] 6\n- [ ] 1\n  > 久\n"
        "## 四\n问？\n\n- [ ] 甲\n- [ ] 乙\n  > 不\n- [ ] 丙\n  > 对\n## 五\n完。\n";
    for (int i = 0; i < 50; i++) {
        g_autofree char *wording = g_strdup_printf("What ends first, %d?", i);
        g_autoptr(Lesson) lesson = sample("What ends first?", wording);
        assert_true(lesson_translate(lesson, translation, strlen(translation), &(Problem){0}));
        const Question *question = &lesson->translation->sections[ORDER].question;
        assert_false(is_right(question, "123") || is_right(question, "321"));
        Response solution = question_solution(&lesson->sections[ORDER].question);
        for (int rank = 0; rank < 3; rank++)
            assert_int_equal(question->answers[solution.keys[rank] - '1'].text[0], "561"[rank]);
    }
}

TEST(a_wrong_question_is_refused_with_the_reason)
{
    static const char *const cases[][3] = {
        {"ask: number", "ask: numbr", "did you mean"},
        {"ask: several\n", "", "add \"ask: several\""},
        {"[ ] 2 workers", "[ ] two workers", "a number of its own"},
        {"[ ] 2 workers", "[ ] 4 workers", "a number of its own"},
        {"- [ ] Extra `means: task 4 took extra`\n", "", "each track"},
        {"[ ] Six", "[x] Six", "mark none"},
        {"task 6 is completed", "task 2 is completed", "does not come after"},
        {"task 6 is completed", "task 7 is completed", "does not happen"},
        {"[x] Two stay", "[ ] Two stay", "wrong answer is true"},
        {"at: end\n", "at: end\nask: order\n", "is for a stop that ends with a question"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = sample_questions(cases[i][0], cases[i][1]);
        assert_lesson_refused(text, cases[i][2]);
    }
}

TEST(text_for_some_jdks_follows_the_chosen_one)
{
    static const char form[] = "---\n%s\n---\n# T\n```pool\npool core=1\n```\n## A\nAll.\n\n"
                               "<!-- jdk 8 -->\nOldest.\n<!-- JDK 11 - 17 -->\nMiddle.\n"
                               "<!--jdk 21-25-->\nNew.\n<!-- end -->\n";
    static const struct {
        const char *header;
        Jdk chosen;
        const char *prose;
    } cases[] = {{"", JDK_8, "All.\n\nOldest."},
                 {"", JDK_17, "All.\n\nMiddle."},
                 {"jdk: 21", JDK_8, "All.\n\nNew."},
                 {"", DEFAULT_JDK, "All.\n\nNew."}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        chosen_jdk_set(cases[i].chosen);
        g_autofree char *text = g_strdup_printf(form, cases[i].header);
        g_autoptr(Lesson) lesson = parsed_lesson(text);
        assert_string_equal(lesson->sections[0].prose->str, cases[i].prose);
    }
    assert_int_equal(
        first_problem("# T\n<!-- jdk 8 -->\nx\n<!-- end -->\n```pool\npol\n```\n").line, 6);
    assert_contains(first_problem("# T\n<!-- jdk 9 -->\n<!-- end -->\n").message, "name one of");
    assert_contains(first_problem("# T\n<!-- jdk 8 -->\n").message, "<!-- end -->");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_proved_and_its_solution_is_right),
        cmocka_unit_test(a_number_is_judged_by_its_value),
        cmocka_unit_test(a_unit_that_would_give_the_answer_away_is_left_out),
        cmocka_unit_test(several_answers_are_right_in_any_order_but_only_all_together),
        cmocka_unit_test(events_are_never_shown_in_order_and_a_translation_follows_them),
        cmocka_unit_test(a_wrong_question_is_refused_with_the_reason),
        cmocka_unit_test(text_for_some_jdks_follows_the_chosen_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
