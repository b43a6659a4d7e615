#include "engine/driver/driver.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/internal.h"
#include "tui/widgets/ui.h"

typedef struct {
    Instant from;
    bool was_live;
} Edit;

static Edit begin_edit(Stage *stage)
{
    ThreadId picked = stage->picked;
    if (stage->setup.host.before_edit)
        stage->setup.host.before_edit(stage->setup.host.self);
    stage->picked = picked;
    return (Edit){.from = stage_instant(stage), .was_live = session_is_live(stage->session)};
}

static void end_edit(Stage *stage, Edit edit)
{
    stage_stepped(stage, edit.from);
    if (edit.was_live && !session_is_live(stage->session))
        ui_toast(ROLE_WARNING, "%s",
                 _("This run is too long to replay on real threads, so it goes on simulated."));
}

// Its get() or awaitTermination() has been woken, and has yet to give its result.
static bool is_answered(const View *view, const ThreadView *thread)
{
    const StatementInfo *statement = header_statement(view->header, thread->last.statement);
    bool waited = statement && statement->purpose == PURPOSE_AWAIT;
    return waited && thread->last.kind != FACT_RESULT;
}

// A script may be in the middle of its own business; a learner's statement is over once the workers
// have dealt with it, and those who waited for it have their answer.
static bool has_settled(void *context G_GNUC_UNUSED, const View *view)
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread_may_step(thread) &&
            (thread_role(thread->id) != THREAD_SCRIPT || is_answered(view, thread)))
            return false;
    }
    return true;
}

bool stage_act(Stage *stage, const char *statement, Problem *problem)
{
    bool playing = stage->resumes || stage->playback.mode == PLAYBACK_PLAYING;
    Edit edit = begin_edit(stage);
    if (!session_act(stage->session, statement, problem))
        return false;
    if (stage->picked)
        stage->picked = stage_view(stage)->last.thread;
    else if (playing)
        stage_play(stage);
    else
        stage_animate_to(stage, (Goal){.reached = has_settled});
    stage->acting = !playing;
    end_edit(stage, edit);
    return true;
}

static void say_why_stuck(Stage *stage, const ThreadView *thread)
{
    const View *view = stage_view(stage);
    ThreadName name = name_of_thread(view->header, stage->picked);
    g_autofree char *wait = thread && !thread->ended ? narrate_wait(view, thread) : NULL;
    g_autofree char *notice =
        wait ? g_strdup_printf(_("%s cannot step: it %s. Tab picks another thread."), name.text,
                               wait)
             : g_strdup_printf(_("%s has no step to take. Tab picks another thread."), name.text);
    stage_notify(stage, notice);
}

bool stage_can_pick(const Stage *stage)
{
    const View *view = stage_view(stage);
    bool is_held =
        session_driver(stage->session)->release && view->step == session_last(stage->session);
    return !view_is_at_rest(view) && (!view->header->program || is_held);
}

bool stage_obeys_pick(const Stage *stage)
{
    const View *view = stage_view(stage);
    return stage->picked && (!view->header->program || view->step == session_last(stage->session));
}

bool stage_step_picked(Stage *stage)
{
    const ThreadView *thread = view_thread(stage_view(stage), stage->picked);
    if (!thread || !thread_may_step(thread)) {
        say_why_stuck(stage, thread);
        return false;
    }
    Edit edit = begin_edit(stage);
    if (!session_pick(stage->session, stage->picked))
        return false;
    end_edit(stage, edit);
    return true;
}

void stage_run_picked(Stage *stage)
{
    ThreadId picked = stage->picked;
    stage_pause(stage);
    while (stage_step_picked(stage) && stage->picked == picked) {
        const View *view = stage_view(stage);
        const ThreadView *thread = view_thread(view, picked);
        if (step_can_be_noticed(view->header, view->last.step.site) || !thread_may_step(thread))
            return;
    }
}

void stage_fire_timer(Stage *stage)
{
    stage_pause(stage);
    Edit edit = begin_edit(stage);
    if (session_fire_timer(stage->session))
        end_edit(stage, edit);
}

bool stage_set_live(Stage *stage, bool live)
{
    begin_edit(stage);
    bool switched = session_set_live(stage->session, live);
    stage_jumped(stage);
    return switched;
}

ThreadId stage_picked(const Stage *stage)
{
    return stage->picked;
}

void stage_pick(Stage *stage, ThreadId thread)
{
    stage_pause(stage);
    stage_notify(stage, NULL);
    stage->picked = thread;
}

// The next thread that may step, after the picked one in this direction; 0 past the last.
static ThreadId next_candidate(const View *view, ThreadId picked, int direction)
{
    int count = view_thread_count(view);
    for (int i = direction > 0 ? 0 : count - 1; i >= 0 && i < count; i += direction) {
        const ThreadView *thread = view_thread_at(view, i);
        bool beyond = !picked || (direction > 0 ? thread->id > picked : thread->id < picked);
        if (beyond && thread_may_step(thread))
            return thread->id;
    }
    return 0;
}

void stage_pick_next(Stage *stage, int direction)
{
    const View *view = stage_view(stage);
    ThreadId next = next_candidate(view, stage->picked, direction);
    if (!next)
        next = next_candidate(view, 0, direction);
    stage_pick(stage, next ? next : stage->picked);
    if (!next)
        stage_notify(stage, _("Every thread is waiting. T fires the next timer."));
}
