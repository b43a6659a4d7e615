#include "lessons/player/solution.h"
#include "lessons/player/verify.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tests/unit/lessons/loading.h"

static const char TRANSLATION[] =
    "# 满了\n## 一\n满了，\n真的。\n\n怎样？\n\n- [ ] 等\n  > 不等\n- [ ] 拒绝\n"
    "## 二\n异常\n\n> **教师：**提问\n"
    "## 三\n目标\n\n> 提示：数一数\n\n> 解析：放不下\n"
    "## 四\n代码\n\n> 面试：回答\n";

static void assert_is_the_sample(const char *text)
{
    g_autoptr(Lesson) lesson = parsed_lesson(text);
    assert_string_equal(lesson->header.title, "A full pool");
    assert_string_equal(lesson->header.chapter, "Saying no");
    assert_int_equal(lesson->section_count, 4);
    const Question *question = &lesson->sections[0].question;
    assert_string_equal(lesson->sections[0].prose->str,
                        "The only worker is busy, and the queue is full.");
    assert_string_equal(question->text, "What happens to #3?");
    assert_string_equal(question->answers[0].text, "It waits for room");
    assert_contains(question->answers[0].reply, "`execute()` never waits");
    assert_int_equal(question_right_answer(question), 1);
    assert_string_equal(lesson->sections[1].notes->str, "Ask who would expect the call to block.");
    assert_int_equal(lesson->sections[2].hints->len, 1);
    assert_int_equal(lesson->sections[3].kind, SECTION_RECAP);

    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    assert_int_equal(verdict.problems->len, 0);
    assert_int_equal(verdict.claims + verdict.predictions + verdict.tasks, 3);
}

TEST(the_guides_lesson_is_sound_however_it_was_saved)
{
    const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "  \n"},
        {"---\nchapter", "\uFEFF\n---\nCHAPTER"},
        {"at: task", "AT：　Task"},
        {"- [x]", "- ［Ｘ］"},
        {"```stop", "``` Stop"},
        {"means: ", "Means：\t"},
        {"> Hint:", "> **hint**:"},
        {"\n\n", "\n\n\n"},
        {"## ", "＃＃　"},
        {"- [", "-\u00A0["},
        {"> ", "＞ "},
        {"next one.\n", "next one."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *clean = sample_lesson(NULL, NULL);
        g_autoptr(GString) text = g_string_new(clean);
        assert_true(g_string_replace(text, changes[i][0], changes[i][1], 0) > 0);
        assert_is_the_sample(text->str);
    }
}

TEST(each_fault_is_named_at_its_line)
{
    const struct {
        const char *old, *new, *at, *message;
    } faults[] = {
        {"chapter:", "chaptr:", "chaptr", "did you mean"},
        {"chapter: Saying no", "format: 3", "format", "newer"},
        {"# A full pool", "A full pool", "A full pool", "title"},
        {"core=1 queue", "core=1 queu", "queu=", "did you mean"},
        {"```stop", "```stpo", "stpo", "did you mean"},
        {"sleep 1s\n```", "sleep 1s", "```pool", "never closed"},
        {"check: workers = 1", "check: workers = 2", "workers = 2", "claim is false"},
        {"at: task 3 is rejected", "at: task 3 is failed", "is failed", "does not come about"},
        {"means: task 3 is queued", "means: task 2 is queued", "- [ ]", "wrong answer is true"},
        {"means: task 3 is rejected", "means: workers = 2", "- [x]", "marked answer is false"},
        {" `means: task 3 is rejected`", "", "- [x]", "every answer"},
        {"- [x]", "- [ ]", "- [ ]", "mark the right answer"},
        {"execute 4 x", "execute 3 x", "goal:", "never meets"},
        {"execute 4 x", "exceute 4 x", "exceute", "did you mean"},
        {"execute 4 x sleep 10s", "w1 runs", "w1 runs", "cannot follow"},
        {"goal: rejected = 1", "goal: rejected = 0", "goal:", "does nothing"},
        {"The caller", "The \xFF caller", "\xFF", "UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *text = sample_lesson(faults[i].old, faults[i].new);
        Problem problem = first_problem(text);
        assert_non_null(problem.message);
        assert_contains(problem.message, faults[i].message);
        int line = 1;
        for (const char *at = text; at < strstr(text, faults[i].at); at++)
            line += *at == '\n';
        assert_int_equal(problem.line, line);
    }
}

TEST(a_file_cut_short_anywhere_loads_or_has_a_problem)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    for (size_t size = 0; size < strlen(text); size++) {
        Problem problem = {0};
        g_autoptr(Lesson) lesson = lesson_parse(text, size, &problem);
        assert_true(!lesson != !problem.message);
    }
}

TEST(a_translation_holds_words_only_and_must_line_up)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    g_autoptr(Lesson) lesson = parsed_lesson(text);
    const char *const slips[][2] = {
        {"- [ ] 等", "- [x] 等"},      {"  > 不等\n", ""},
        {"> 提示：数一数\n", ""},      {"## 四\n", ""},
        {"## 四\n", "## 多\n## 四\n"}, {"异常\n", "```stop\nat: end\n```\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(GString) slipped = g_string_new(TRANSLATION);
        g_string_replace(slipped, slips[i][0], slips[i][1], 1);
        assert_false(lesson_translate(lesson, slipped->str, slipped->len, &(Problem){0}));
    }
    assert_true(lesson_translate(lesson, TRANSLATION, strlen(TRANSLATION), &(Problem){0}));
    const Lesson *words = lesson_words(lesson, LANGUAGE_ZH);
    assert_string_equal(words->sections[0].prose->str, "满了，真的。");
    assert_string_equal(words->sections[1].notes->str, "提问");
    assert_ptr_equal(lesson_words(lesson, LANGUAGE_EN), lesson);
}

TEST(a_challenge_is_solved_by_the_schedule_alone)
{
    assert_null(first_problem(SAMPLE_CHALLENGE).message);
    g_autoptr(Lesson) lesson = parsed_lesson(SAMPLE_CHALLENGE);
    assert_true(lesson_is_challenge(lesson));
    Problem problem = {0};
    g_autofree Position *start = player_locate(lesson, NULL, NULL, &problem);
    Solution solution;
    assert_true(solution_play(lesson, 0, *start, &solution, &problem));
    assert_false(solution.acts);
    assert_int_equal(session_event(solution.session, solution.solved.step)->step.result,
                     RESULT_LOST);
    session_free(solution.session);
}

TEST(a_solution_may_build_another_pool)
{
    g_autofree char *text =
        sample_lesson("execute 4 x sleep 10s", "pool core=1 queue=sync\nexecute 2 x sleep 10s");
    assert_null(first_problem(text).message);
}

TEST(the_standard_asks_for_more_than_soundness)
{
    g_autofree char *text = sample_lesson(NULL, NULL);
    g_autoptr(Lesson) lesson = parsed_lesson(text);
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    verify_standard(lesson, false, &verdict);
    assert_int_equal(verdict.problems->len, 2);
    assert_contains(g_array_index(verdict.problems, Problem, 1).message, "two predictions");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_guides_lesson_is_sound_however_it_was_saved),
        cmocka_unit_test(each_fault_is_named_at_its_line),
        cmocka_unit_test(a_file_cut_short_anywhere_loads_or_has_a_problem),
        cmocka_unit_test(a_translation_holds_words_only_and_must_line_up),
        cmocka_unit_test(a_challenge_is_solved_by_the_schedule_alone),
        cmocka_unit_test(a_solution_may_build_another_pool),
        cmocka_unit_test(the_standard_asks_for_more_than_soundness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
