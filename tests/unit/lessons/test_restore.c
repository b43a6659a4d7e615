#include "lessons/player/restore.h"
#include "tests/support/sample_lesson.h"
#include "tests/support/test.h"
#include "tests/unit/lessons/loading.h"

static void assert_refused(const char *old, const char *new, const char *complaint)
{
    g_autofree char *text = sample_restore(old, new);
    assert_lesson_refused(text, complaint);
}

static SearchVerdict verdict_with(const Lesson *lesson, GuardSet restored)
{
    g_auto(Attack) attack = {0};
    assert_true(attack_make(&attack, lesson, 0, restored, &(Problem){0}));
    return attack.search->verdict;
}

TEST(only_the_needed_guard_withstands_the_explorer)
{
    g_autofree char *text = sample_restore(NULL, NULL);
    assert_null(first_problem(text).message);
    g_autoptr(Lesson) lesson = parsed_lesson(text);
    assert_int_equal(verdict_with(lesson, 0), VERDICT_VIOLATION);
    assert_int_equal(verdict_with(lesson, guard_bit(GUARD_RECHECK_UNDER_MAINLOCK)),
                     VERDICT_VIOLATION);
    assert_int_equal(verdict_with(lesson, guard_bit(GUARD_CTL_CAS)), VERDICT_SAFE);
}

TEST(a_wrong_list_is_refused)
{
    assert_refused(" `guard: ctl-cas`", "", "end each missing line");
    assert_refused("ctl-cas", "recheck-under-mainlock", "in the list already");
    assert_refused("- [x]", "- [ ]", "mark some of them");
    assert_refused("- [ ]", "- [x]", "but not all");
    assert_refused("goal: safe", "goal: safe\nat: 1s", "has no \"at:\"");
}

TEST(check_proves_the_marked_guards)
{
    assert_refused("ctl-cas", "terminate-relay", "does nothing");
    assert_refused("thread rival", "guard replace-on-exit off\nthread rival\n  execute throw",
                   "still finds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_needed_guard_withstands_the_explorer),
        cmocka_unit_test(a_wrong_list_is_refused),
        cmocka_unit_test(check_proves_the_marked_guards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
