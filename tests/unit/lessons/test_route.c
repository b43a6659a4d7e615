#include "engine/driver/driver.h"
#include "lessons/builtin/builtin.h"
#include "lessons/player/route.h"
#include "lessons/player/solution.h"
#include "tests/support/test.h"

static Lesson *parse(const BuiltinFile *file)
{
    assert_non_null(file);
    Lesson *lesson = lesson_parse(file->text, file->size, &(Problem){0});
    assert_non_null(lesson);
    return lesson;
}

static void take_first_move(Session *session, Route route)
{
    for (StepNumber step = 0; step < route.first_steps; step++)
        assert_true(route.fires_timer ? session_fire_timer(session)
                                      : session_pick(session, route.thread));
}

// The explorer only picks threads, so it has no hints where the solution makes a statement.
static void assert_hints_win_within_par(const BuiltinFile *file)
{
    g_autoptr(Lesson) lesson = parse(file);
    g_autofree Position *start = player_locate(lesson, NULL, NULL, &(Problem){0});
    Solution written;
    assert_true(solution_play(lesson, 0, *start, &written, &(Problem){0}));
    session_free(written.session);
    if (written.acts)
        return;

    g_autoptr(Session) session = player_open(lesson, 0, *start);
    const Condition *goal = lesson->sections[0].goal;
    Route route = route_find(session, goal);
    StepNumber par = route.steps;
    for (; route.steps > 0; route = route_find(session, goal))
        take_first_move(session, route);
    if (route.status != ROUTE_FOUND || par == 0)
        fail_msg("no route in %s", file->path);
    assert_in_range(session_view(session)->step - start->step, 1, par);
    assert_in_range(par, 1, written.solved.step - start->step);
}

TEST(following_the_hints_wins_every_challenge_within_par)
{
    BuiltinFolder folder = builtin_folder("lessons/content/challenges/en");
    assert_true(folder.count > 0);
    for (size_t i = 0; i < folder.count; i++)
        assert_hints_win_within_par(&folder.files[i]);
}

TEST(a_lost_position_is_known_to_be_lost)
{
    g_autoptr(Lesson) lesson =
        parse(builtin_find("lessons/content/challenges/en/01-first-come.md"));
    g_autofree Position *start = player_locate(lesson, NULL, NULL, &(Problem){0});
    g_autoptr(Session) session = player_open(lesson, 0, *start);
    assert_int_equal(route_find(session, lesson->sections[0].goal).steps, 4);
    take_first_move(session, (Route){.thread = thread_id(THREAD_SCRIPT, 1), .first_steps = 4});
    assert_int_equal(route_find(session, lesson->sections[0].goal).status, ROUTE_IMPOSSIBLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(following_the_hints_wins_every_challenge_within_par),
        cmocka_unit_test(a_lost_position_is_known_to_be_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
