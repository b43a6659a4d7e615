#include "tests/unit/lessons/loading.h"

#include "tests/support/test.h"

Lesson *parsed_lesson(const char *text)
{
    Problem problem = {0};
    Lesson *lesson = lesson_parse(text, strlen(text), &problem);
    if (!lesson)
        fail_msg("line %d: %s", problem.line, problem.message);
    return lesson;
}

Problem first_problem(const char *text)
{
    Problem problem = {0};
    g_autoptr(Lesson) lesson = lesson_parse(text, strlen(text), &problem);
    if (!lesson)
        return problem;
    g_auto(Verdict) verdict = verify_lesson(lesson, NULL, NULL);
    return verdict.problems->len ? g_array_index(verdict.problems, Problem, 0) : problem;
}

void assert_lesson_refused(const char *text, const char *complaint)
{
    Problem problem = first_problem(text);
    assert_contains(problem.message, complaint);
    assert_true(problem.line > 0);
}
