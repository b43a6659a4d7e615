#include "lessons/player/player.h"
#include "tests/support/test.h"

static Position position_of(const char *moment)
{
    g_autofree char *text = g_strdup_printf("# Title\n"
                                            "```pool\n"
                                            "pool core=1 queue=array(2)\n"
                                            "execute 3 x sleep 1s\n"
                                            "```\n"
                                            "## Stop\n"
                                            "```stop\n"
                                            "at: %s\n"
                                            "```\n"
                                            "Text.\n",
                                            moment);
    g_autoptr(Lesson) lesson = lesson_parse(text, strlen(text), &(Problem){0});
    assert_non_null(lesson);
    g_autofree Position *positions = player_locate(lesson, NULL, NULL, &(Problem){0});
    assert_non_null(positions);
    return positions[lesson->section_count - 1];
}

TEST(the_point_is_the_last_leg_that_says_more_than_when)
{
    Position queued = position_of("task 3 is queued");
    assert_int_equal(queued.point, queued.step);
    const char *const later[] = {"task 3 is queued then settled", "task 3 is queued then end",
                                 "task 2 is queued then task 3 is queued then 500ms"};
    for (size_t i = 0; i < G_N_ELEMENTS(later); i++) {
        Position position = position_of(later[i]);
        assert_int_equal(position.point, queued.step);
        assert_true(position.step > queued.step);
    }
}

TEST(a_moment_that_only_says_when_has_no_point)
{
    const char *const moments[] = {"end", "all waiting", "1s", "time >= 1s then at rest"};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++)
        assert_int_equal(position_of(moments[i]).point, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_point_is_the_last_leg_that_says_more_than_when),
        cmocka_unit_test(a_moment_that_only_says_when_has_no_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
