#include "lessons/player/mend.h"

#include "engine/driver/driver.h"
#include "lessons/conditions/outlook.h"

// Another option may number the threads and pools in another way, so each run reads them afresh.
static bool read_checks(MendRun *run, const Question *checks, Problem *problem)
{
    for (int i = 0; i < checks->answer_count; i++) {
        const Condition *written = checks->answers[i].means;
        Condition *check = condition_parse((Excerpt){written->text, written->place},
                                           session_header(run->session), problem);
        if (!check)
            return false;
        run->checks[run->check_count++] = check;
        watch_expect(run->watch, check);
    }
    return true;
}

static bool play_to_end(MendRun *run, Place place, Problem *problem)
{
    while (session_forward(run->session))
        if (session_view(run->session)->step >= REACH_STEP_LIMIT)
            return PROBLEM(problem, place, N_("this program does not end within 1,000,000 steps"));
    run->end = player_position(run->session);
    if (session_problem(run->session))
        *problem = *session_problem(run->session);
    return !session_problem(run->session);
}

bool mend_run_play(MendRun *run, const Lesson *lesson, int section, Picks picks, Problem *problem)
{
    const Section *task = &lesson->sections[section];
    Scenario *scenario = lesson_mended_scenario(lesson, section, picks, problem);
    *run = (MendRun){0};
    if (!scenario)
        return false;
    run->session = session_open(scenario, false);
    run->watch = watch_new(run->session);
    if (read_checks(run, &task->checks, problem) && play_to_end(run, task->pool.place, problem))
        return true;
    Session *session = run->session;
    mend_run_clear(run);
    session_free(session);
    return false;
}

void mend_run_clear(MendRun *run)
{
    watch_free(run->watch);
    for (int i = 0; i < run->check_count; i++)
        condition_free(run->checks[i]);
    *run = (MendRun){0};
}

CheckState mend_run_check(const MendRun *run, int check)
{
    if (session_view(run->session)->step >= run->end.step)
        return watch_holds(run->watch, run->checks[check]) ? CHECK_PASSED : CHECK_FAILED;
    return outlook_obstacle(run->watch, run->checks[check]) ? CHECK_FAILED : CHECK_OPEN;
}

int mend_run_first_unmet(const MendRun *run)
{
    for (int i = 0; i < run->check_count; i++)
        if (mend_run_check(run, i) != CHECK_PASSED)
            return i;
    return NO_ANSWER;
}
