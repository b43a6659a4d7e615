#include "tui/narration/names.h"
#include "tui/screens/lesson/inside.h"
#include "tui/screens/play/play.h"
#include "tui/widgets/prose.h"

static bool play_solution(const LessonScreen *screen, Solution *solution, Problem *problem)
{
    return solution_play(screen->lesson, screen->section, screen->positions[screen->section],
                         solution, problem);
}

// Then the picture stops at the winning step. Otherwise what the learner began may finish.
static bool is_about_one_step(const LessonScreen *screen)
{
    return lesson_is_challenge(screen->lesson) || lesson_section(screen)->goal->momentary;
}

// The thread that has just been started or woken goes first, as it would if left alone.
static ThreadId opening_thread(const View *view)
{
    const ThreadView *woken = view_thread(view, view->last.woke);
    if (woken && thread_may_step(woken))
        return woken->id;
    for (int i = 0; i < view_thread_count(view); i++)
        if (thread_may_step(view_thread_at(view, i)))
            return view_thread_at(view, i)->id;
    return 0;
}

static Route find_route(const LessonScreen *screen)
{
    return route_find(stage_session(screen->stage), lesson_section(screen)->goal);
}

// A challenge's written hints are followed by the explorer's, for wherever the learner now is.
void lesson_task_hint(void *self)
{
    LessonScreen *screen = self;
    Attempt *attempt = &screen->attempt;
    int written = (int)lesson_section(screen)->hints->len;
    screen->page = LAST_PAGE;
    if (attempt->hint < written || !stage_setup(screen->stage)->schedule_only) {
        attempt->hint = attempt->hint % written + 1;
        return;
    }
    attempt->route = find_route(screen);
    attempt->route_step = stage_view(screen->stage)->step;
    attempt->route_edits = session_edits(stage_session(screen->stage));
    if (attempt->route.status == ROUTE_FOUND && !attempt->route.fires_timer)
        stage_pick(screen->stage, attempt->route.thread);
}

char *lesson_task_advice(const LessonScreen *screen)
{
    const Attempt *attempt = &screen->attempt;
    const Route *route = &attempt->route;
    const View *view = stage_view(screen->stage);
    // It stays up while the learner follows it.
    StepNumber taken = view->step - attempt->route_step;
    bool followed =
        session_edits(stage_session(screen->stage)) - attempt->route_edits == taken &&
        (taken == 0 || (taken < route->first_steps && view->last.thread == route->thread));
    if (attempt->state != TASK_OPEN || !route->status || !followed)
        return NULL;
    if (route->status == ROUTE_IMPOSSIBLE)
        return g_strdup(_("**From here** no order of steps reaches the goal. Go back with `←`, and "
                          "press `H` again."));
    if (route->fires_timer)
        return g_strdup_printf(_("**From here**, steps to go: %u. First press `T`."), route->steps);
    g_autofree char *name = prose_escape(name_of_thread(view->header, route->thread).text);
    return g_strdup_printf(_("**From here**, steps to go: %u. Give the next %u to %s."),
                           route->steps - taken, route->first_steps - taken, name);
}

void lesson_task_begin(LessonScreen *screen)
{
    if (lesson_section(screen)->is_mend) {
        lesson_mend_begin(screen);
        return;
    }
    screen->attempt = (Attempt){
        .watch = watch_new(stage_session(screen->stage)),
        .start = screen->positions[screen->section].step,
    };
    StageSetup *setup = stage_setup(screen->stage);
    setup->open_what_if = NULL;
    Solution solution;
    if (!lesson_is_challenge(screen->lesson) || !play_solution(screen, &solution, &(Problem){0}))
        return;
    setup->floor = screen->attempt.start;
    screen->attempt.par = solution.solved.step - solution.start.step;
    setup->schedule_only = !solution.acts;
    Route best = solution.acts ? (Route){0} : find_route(screen);
    if (best.status == ROUTE_FOUND)
        screen->attempt.par = MIN(screen->attempt.par, best.steps);
    session_free(solution.session);
    stage_pick(screen->stage, opening_thread(stage_view(screen->stage)));
}

void lesson_task_end(LessonScreen *screen)
{
    lesson_mend_end(screen);
    watch_free(screen->attempt.watch);
    screen->attempt = (Attempt){0};
    if (screen->stage) {
        stage_setup(screen->stage)->floor = 0;
        stage_setup(screen->stage)->schedule_only = false;
        stage_setup(screen->stage)->open_what_if = play_screen_open_what_if;
    }
}

void lesson_task_conclude(LessonScreen *screen, TaskState state)
{
    const LessonHooks *hooks = &screen->options.hooks;
    screen->attempt.state = state;
    screen->page = 0;
    if (hooks->solved && state == TASK_SOLVED)
        hooks->solved(hooks->self, lesson_stop(screen),
                      (StepCount){.steps = screen->attempt.steps, .par = screen->attempt.par});
    if (hooks->finished && lesson_is_last(screen))
        hooks->finished(hooks->self, lesson_stop(screen));
}

void lesson_task_follow(LessonScreen *screen, bool session_is_new)
{
    if (lesson_section(screen)->is_mend) {
        lesson_mend_follow(screen);
        return;
    }
    Attempt *attempt = &screen->attempt;
    Session *session = stage_session(screen->stage);
    if (session_is_new) {
        watch_free(attempt->watch);
        attempt->watch = watch_new(session);
        attempt->start = 0;
    }
    if (attempt->state == TASK_DEMONSTRATING &&
        session_view(session)->step >= attempt->solution_end)
        lesson_task_conclude(screen, TASK_DEMONSTRATED);
    if (attempt->state != TASK_OPEN)
        return;
    StepNumber won = watch_last_held(attempt->watch, lesson_section(screen)->goal);
    if (won == 0 || (won <= attempt->start && !screen->branched))
        return;
    attempt->steps = won - MIN(won, attempt->start);
    lesson_task_conclude(screen, TASK_SOLVED);
    if (!is_about_one_step(screen))
        return;
    stage_pause(screen->stage);
    if (won < session_view(session)->step)
        stage_jump(screen->stage, won);
}

void lesson_task_demonstrate(void *self)
{
    LessonScreen *screen = self;
    if (lesson_section(screen)->is_mend) {
        lesson_mend_demonstrate(screen);
        return;
    }
    Solution solution;
    Problem problem = {0};
    if (!play_solution(screen, &solution, &problem)) {
        g_autofree char *what = i18n_problem(&problem);
        ui_toast(ROLE_BAD, "%s:%d: %s", screen->file.path, problem.line, what);
        lesson_task_conclude(screen, TASK_DEMONSTRATED);
        return;
    }
    g_clear_pointer(&screen->attempt.watch, watch_free);
    lesson_show_session(screen, solution.session, solution.start);
    screen->scene = NO_SCENE;
    screen->page = 0;
    screen->attempt.state = TASK_DEMONSTRATING;
    screen->attempt.start = solution.start.step;
    StepNumber end = is_about_one_step(screen) ? solution.solved.step : solution.end;
    screen->attempt.solution_end = end;
    if (end > solution.start.step)
        stage_animate_to(screen->stage, (Goal){.step = end});
    lesson_task_follow(screen, false);
}
