#include "lessons/player/restore.h"

#include "engine/driver/driver.h"
#include "lessons/format/gaps.h"

// The learner waits for the answer.
enum { ATTACK_STATES = 50000, LONGEST_SAFE_RUN = 2000 };

bool attack_make(Attack *attack, const Lesson *lesson, int section, GuardSet restored,
                 Problem *problem)
{
    g_autoptr(Scenario) written = lesson_scenario(lesson, section, problem);
    if (!explorer_accepts(written, problem))
        return false;
    GuardSet off = (written->guards_off | gaps_all(&lesson->sections[section].gaps)) & ~restored;
    Scenario *scenario = scenario_with(written, &written->pools[0], off, problem);
    if (!scenario)
        return false;
    *attack =
        (Attack){.scenario = scenario, .search = search_new(scenario, (ExploreOptions){0}, false)};
    search_within(attack->search, ATTACK_STATES);
    return true;
}

void attack_clear(Attack *attack)
{
    g_clear_pointer(&attack->search, search_free);
    g_clear_pointer(&attack->scenario, scenario_free);
}

Session *attack_open(const Attack *attack)
{
    Scenario *copy = scenario_copy(attack->scenario);
    const Witness *violation = attack->search->violation;
    if (violation)
        scenario_set_schedule(copy, violation->schedule, &(Problem){0});
    Session *session = session_open(copy, false);
    session_seek(session, violation ? violation->events->len : LONGEST_SAFE_RUN);
    return session;
}

static char *names_of(GuardSet guards)
{
    GString *names = g_string_new(NULL);
    for (Guard guard = 0; guard < GUARD_COUNT; guard++)
        if (guards & guard_bit(guard))
            g_string_append_printf(names, names->len ? ", %s" : "%s", guard_name(guard));
    return g_string_free(names, FALSE);
}

static bool verify_choice(const Lesson *lesson, int section, GuardSet restored, Problem *problem)
{
    const Section *task = &lesson->sections[section];
    g_auto(Attack) attack = {0};
    if (!attack_make(&attack, lesson, section, restored, problem))
        return false;
    SearchVerdict found = attack.search->verdict;
    if (found == VERDICT_INCOMPLETE)
        return PROBLEM(problem, task->pool.place,
                       N_("this scenario has too many states to attack while a learner waits; use "
                          "fewer threads or tasks"));
    if (restored == gaps_needed(&task->gaps))
        return found == VERDICT_SAFE ||
               PROBLEM(problem, task->gaps.answers[0].place,
                       N_("with the marked lines back, the explorer still finds %s"),
                       property_name(attack.search->deciding.property));
    if (found == VERDICT_VIOLATION)
        return true;
    if (!restored)
        return PROBLEM(problem, task->place,
                       N_("this goal is met even if the learner does nothing"));
    g_autofree char *names = names_of(restored);
    return PROBLEM(problem, task->gaps.answers[0].place,
                   N_("a choice that is not the marked one is safe too: %s"), names);
}

void verify_restore(const Lesson *lesson, int section, Verdict *verdict)
{
    const Question *gaps = &lesson->sections[section].gaps;
    GuardSet all = gaps_all(gaps);
    Problem problem = {0};
    bool holds = verify_choice(lesson, section, 0, &problem);
    for (GuardSet choice = all; choice && holds; choice = (choice - 1) & all)
        if (guards_in(choice) == guards_in(gaps_needed(gaps)))
            holds = verify_choice(lesson, section, choice, &problem);
    if (!holds)
        *verdict_add(verdict) = problem;
}
