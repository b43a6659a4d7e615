#include "lessons/player/solution.h"

#include "engine/driver/driver.h"
#include "engine/scenario/format.h"
#include "engine/scenario/schedule.h"
#include "lessons/conditions/words.h"

#include <string.h>

typedef struct {
    const Lesson *lesson;
    int section;
    Solution *solution;
    Problem *problem;
    Watch *watch;           // of the solution's session, whose cursor only goes forward
    GPtrArray *moments;     // all that the watch has been asked to reach
    Scenario *entry_reader; // a spare copy, in which entries are parsed
} Solver;

static const View *view_of(const Solver *solver)
{
    return session_view(solver->solution->session);
}

static bool has_steps_left(const Solver *solver)
{
    return view_of(solver)->step < REACH_STEP_LIMIT;
}

// A problem in a line that was parsed on its own gets the line's place in the lesson.
static bool fail_at(Solver *solver, Place place)
{
    solver->problem->line = place.line;
    solver->problem->column = place.column + MAX(solver->problem->column, 1) - 1;
    return false;
}

static bool run_until(Solver *solver, Excerpt text)
{
    Session *session = solver->solution->session;
    Moment *moment = moment_parse(text, session_header(session), solver->problem);
    g_ptr_array_add(solver->moments, moment);
    if (!solver->watch)
        solver->watch = watch_new(session);
    watch_keep_past(solver->watch);
    return moment && watch_reach(solver->watch, moment, solver->problem);
}

static bool act_and_settle(Solver *solver, Excerpt line)
{
    solver->solution->acts = true;
    if (!session_act(solver->solution->session, line.text, solver->problem))
        return fail_at(solver, line.place);
    ThreadName actor = view_thread_name(view_of(solver), view_of(solver)->last.thread);
    g_autofree char *done = g_strdup_printf("settled and %s is not ready", actor.text);
    return run_until(solver, (Excerpt){done, line.place});
}

static bool rebuild_pool(Solver *solver, Excerpt line)
{
    g_autoptr(Scenario) wanted =
        scenario_parse_from(line.text, strlen(line.text), line.place.line, solver->problem);
    if (!wanted)
        return false;
    Solution *solution = solver->solution;
    const Scenario *old = session_scenario(solution->session);
    Scenario *scenario = scenario_with(old, &wanted->pools[0], old->guards_off, solver->problem);
    if (!scenario)
        return false;
    g_clear_pointer(&solver->watch, watch_free);
    session_free(solution->session);
    *solution = (Solution){.session = session_open(scenario, false), .acts = true};
    return true;
}

static bool step_until(Solver *solver, const ScheduleEntry *entry)
{
    Session *session = solver->solution->session;
    for (int left = MAX(entry->count, 1); left > 0;) {
        bool stepped = entry->kind == ENTRY_AUTO_UNTIL ? session_forward(session)
                                                       : session_pick(session, entry->thread);
        if (!stepped || !has_steps_left(solver))
            return false;
        left -= entry_awaits(entry, &view_of(solver)->last);
    }
    return true;
}

static bool run_thread(Solver *solver, const ScheduleEntry *entry)
{
    do {
        if (!has_steps_left(solver) || !session_pick(solver->solution->session, entry->thread))
            return false;
    } while (!entry_awaits(entry, &view_of(solver)->last));
    return true;
}

static bool follow_entry(Solver *solver, const ScheduleEntry *entry)
{
    Solution *solution = solver->solution;
    switch (entry->kind) {
    case ENTRY_THREAD_UNTIL:
    case ENTRY_AUTO_UNTIL:
        return step_until(solver, entry);
    case ENTRY_THREAD_RUNS:
        return run_thread(solver, entry);
    case ENTRY_TIMER:
        return session_fire_timer(solution->session);
    case ENTRY_DO:
        solution->acts = true;
        return session_act(solution->session, entry->statement->text, solver->problem);
    default:
        return false;
    }
}

static bool follow_entries(Solver *solver, Excerpt line)
{
    if (!solver->entry_reader)
        solver->entry_reader = lesson_scenario(solver->lesson, solver->section, solver->problem);
    Scenario *holder = solver->entry_reader;
    if (!scenario_set_schedule(holder, line.text, solver->problem))
        return fail_at(solver, line.place);
    for (guint i = 0; i < holder->schedule->len; i++) {
        if (follow_entry(solver, &g_array_index(holder->schedule, ScheduleEntry, i)))
            continue;
        const Event *last = &view_of(solver)->last;
        if (!last->thread)
            return PROBLEM(solver->problem, line.place,
                           N_("a learner cannot follow this line at the start of the run"));
        return PROBLEM(solver->problem, line.place,
                       N_("a learner cannot follow this line; it stops after %s at %s"),
                       thread_name(&holder->threads, last->thread).text,
                       site_name(last->step.site));
    }
    return true;
}

static bool follow_line(Solver *solver, Excerpt line)
{
    g_auto(Words) words = words_split(line, NULL, solver->problem);
    if (words_accept(&words, "until")) {
        Place place = words_peek(&words, 0)->place;
        char *rest = g_utf8_offset_to_pointer(line.text, place.column - line.place.column);
        return run_until(solver, (Excerpt){rest, place});
    }
    if (words_match(&words, "pool"))
        return rebuild_pool(solver, line);
    bool is_entry = words_match(&words, "timer") || words_match(&words, "do");
    words.at++;
    is_entry |= words_match(&words, "until") || words_match(&words, "runs");
    return is_entry ? follow_entries(solver, line) : act_and_settle(solver, line);
}

static bool follow_lines(Solver *solver, Excerpt script)
{
    g_autoptr(GArray) lines = excerpt_lines(script);
    solver->moments = g_ptr_array_new_with_free_func((GDestroyNotify)moment_free);
    bool followed = true;
    for (guint i = 0; i < lines->len && followed; i++)
        followed = follow_line(solver, g_array_index(lines, Excerpt, i));
    g_clear_pointer(&solver->watch, watch_free);
    g_clear_pointer(&solver->moments, g_ptr_array_unref);
    g_clear_pointer(&solver->entry_reader, scenario_free);
    return followed;
}

// Goes over what has been played, and on by the default schedule.
static bool find_goal(Solver *solver)
{
    Solution *solution = solver->solution;
    const Condition *goal = solver->lesson->sections[solver->section].goal;
    solution->end = view_of(solver)->step;
    player_seek(solution->session, solution->start);
    g_autoptr(Watch) watch = watch_new(solution->session);
    bool met = watch_holds(watch, goal);
    while (!met && has_steps_left(solver) && !watch_is_exhausted(watch) &&
           session_forward(solution->session))
        met = watch_holds(watch, goal);
    solution->solved = player_position(solution->session);
    solution->end = MAX(solution->end, solution->solved.step);
    if (!met) {
        g_autofree char *found = watch_explain(watch, goal);
        PROBLEM(solver->problem, goal->place,
                N_("the solution never meets this goal; its run ends with %s"), found);
    }
    return met;
}

static bool solve(Solver *solver, Position start, Excerpt script)
{
    Solution *solution = solver->solution;
    *solution =
        (Solution){.session = player_open(solver->lesson, solver->section, start), .start = start};
    if (follow_lines(solver, script) && find_goal(solver))
        return true;
    g_clear_pointer(&solution->session, session_free);
    return false;
}

bool solution_play(const Lesson *lesson, int section, Position start, Solution *solution,
                   Problem *problem)
{
    Solver solver = {
        .lesson = lesson, .section = section, .solution = solution, .problem = problem};
    return solve(&solver, start, lesson->sections[section].solution);
}

bool solution_is_needless(const Lesson *lesson, int section, Position start)
{
    Solution solution;
    Problem unmet = {0};
    Solver solver = {
        .lesson = lesson, .section = section, .solution = &solution, .problem = &unmet};
    bool met = solve(&solver, start, (Excerpt){.text = (char[]){""}});
    g_clear_pointer(&solution.session, session_free);
    return met;
}

bool solution_rebuilds(const Section *section)
{
    static const char word[] = "pool";
    for (const char *line = section->solution.text; line; line = strchr(line, '\n')) {
        line += strspn(line, "\n \t");
        if (g_ascii_strncasecmp(line, word, strlen(word)) == 0 &&
            !g_ascii_isalnum(line[strlen(word)]))
            return true;
    }
    return false;
}
