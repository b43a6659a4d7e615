#include "tui/screens/lesson/internal.h"
#include "tui/screens/play/play.h"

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

// A challenge's written hints are followed by the explorer's, for wherever the learner now is.
void lesson_task_hint(void *self)
{
    LessonScreen *screen = self;
    Attempt *attempt = &screen->attempt;
    int written = (int)lesson_section(screen)->hints->len;
    screen->page = LAST_PAGE;
    if (attempt->hint >= written && screen->challenge.map)
        lesson_challenge_advise(screen);
    else
        attempt->hint = attempt->hint % written + 1;
}

void lesson_task_begin(LessonScreen *screen)
{
    if (lesson_section(screen)->is_mend) {
        lesson_mend_begin(screen);
        return;
    }
    if (lesson_section(screen)->is_restore) {
        lesson_restore_begin(screen);
        return;
    }
    screen->attempt = (Attempt){
        .watch = watch_new(stage_session(screen->stage)),
        .start = screen->positions[screen->section].step,
    };
    stage_setup(screen->stage)->open_what_if = NULL;
    Solution solution;
    if (!lesson_is_challenge(screen->lesson) || !play_solution(screen, &solution, &(Problem){0}))
        return;
    lesson_challenge_begin(screen, &solution);
    session_free(solution.session);
}

void lesson_task_end(LessonScreen *screen)
{
    lesson_mend_end(screen);
    lesson_challenge_end(screen);
    lesson_restore_end(screen);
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
        hooks->solved(hooks->self, lesson_stop(screen), screen->attempt.score);
    if (hooks->finished && lesson_is_last(screen))
        hooks->finished(hooks->self, lesson_stop(screen));
}

void lesson_task_follow(LessonScreen *screen, bool session_is_new)
{
    if (lesson_section(screen)->is_mend) {
        lesson_mend_follow(screen);
        return;
    }
    if (lesson_section(screen)->is_restore)
        return;
    lesson_challenge_follow(screen);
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
    attempt->score.steps = won - MIN(won, attempt->start);
    attempt->score.switches = switches_between(session, attempt->start, won);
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
    if (lesson_section(screen)->is_restore) {
        lesson_restore_demonstrate(screen);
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
    lesson_show_task_run(screen, solution.session, solution.start);
    screen->attempt.state = TASK_DEMONSTRATING;
    screen->attempt.start = solution.start.step;
    StepNumber end = is_about_one_step(screen) ? solution.solved.step : solution.end;
    screen->attempt.solution_end = end;
    if (end > solution.start.step)
        stage_animate_to(screen->stage, (Goal){.step = end});
    lesson_task_follow(screen, false);
}
