#include "lessons/player/verify_mend.h"

#include "lessons/player/mend.h"

enum { MOST_PROGRAMS = 400, PROGRAMS_A_PASS = 4 };

typedef enum { TRIAL_REFUSED, TRIAL_FAILS, TRIAL_PASSES } Trial;

// The problem says why it was refused, or which check failed.
static Trial try_picks(const Lesson *lesson, int section, Picks picks, Problem *problem)
{
    MendRun run;
    if (!mend_run_play(&run, lesson, section, picks, problem))
        return TRIAL_REFUSED;
    int unmet = mend_run_first_unmet(&run);
    if (unmet != NO_ANSWER) {
        g_autofree char *found = watch_explain(run.watch, run.checks[unmet]);
        PROBLEM(problem, run.checks[unmet]->place,
                N_("the options with a * fail this check; their run ends with %s"), found);
    }
    Session *session = run.session;
    mend_run_clear(&run);
    session_free(session);
    return unmet == NO_ANSWER ? TRIAL_PASSES : TRIAL_FAILS;
}

// Java refuses some combinations, such as core above max, so an option need only work beside
// the starting options or beside the solution's.
static void verify_option(const Lesson *lesson, int section, int choice, int option,
                          Verdict *verdict)
{
    const Choices *choices = lesson->sections[section].choices;
    Picks with_start = choices->start, with_solution = choices->solution;
    with_start.of[choice] = with_solution.of[choice] = option;
    Problem problem = {0};
    g_autoptr(Scenario) one = lesson_mended_scenario(lesson, section, with_start, &problem);
    g_autoptr(Scenario) other =
        lesson_mended_scenario(lesson, section, with_solution, &(Problem){0});
    if (!one && !other)
        *verdict_add(verdict) = problem;
}

void verify_mend(const Lesson *lesson, int section, Verdict *verdict)
{
    const Section *task = &lesson->sections[section];
    Problem problem = {0};
    Trial untouched = try_picks(lesson, section, task->choices->start, &problem);
    if (untouched == TRIAL_REFUSED)
        *verdict_add(verdict) = problem;
    if (untouched == TRIAL_PASSES)
        PROBLEM(verdict_add(verdict), task->pool.place,
                N_("this program passes its checks before it is mended"));
    problem = (Problem){0};
    if (try_picks(lesson, section, task->choices->solution, &problem) != TRIAL_PASSES)
        *verdict_add(verdict) = problem;
    for (int i = 0; i < task->choices->count; i++)
        for (int option = 0; option < choices_option_count(task->choices, i); option++)
            verify_option(lesson, section, i, option, verdict);
}

void verify_mend_standard(const Lesson *lesson, int section, Verdict *verdict)
{
    const Section *task = &lesson->sections[section];
    int tried = 0, outcomes[TRIAL_PASSES + 1] = {0};
    Picks picks = {0};
    do
        outcomes[try_picks(lesson, section, picks, &(Problem){0})]++;
    while (++tried <= MOST_PROGRAMS && choices_next(task->choices, &picks));
    int programs = outcomes[TRIAL_FAILS] + outcomes[TRIAL_PASSES];
    if (tried > MOST_PROGRAMS)
        PROBLEM(verdict_add(verdict), task->pool.place,
                N_("a program of the course can be changed in at most 400 ways"));
    else if (outcomes[TRIAL_PASSES] * PROGRAMS_A_PASS > programs)
        PROBLEM(verdict_add(verdict), task->pool.place,
                N_("%s of these %s programs pass; in the course at most one in four does"),
                number_text(outcomes[TRIAL_PASSES]).text, number_text(programs).text);
    for (int i = 0; i < task->checks.answer_count; i++)
        if (!task->checks.answers[i].reply)
            PROBLEM(verdict_add(verdict), task->checks.answers[i].place,
                    N_("the course replies to each check that fails"));
}
