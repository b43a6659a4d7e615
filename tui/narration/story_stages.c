// The story of a CompletableFuture's stages, and of threads that run one task each.
#include "tui/narration/beats.h"
#include "tui/narration/story_beat.h"
#include "tui/text/i18n.h"

static const char *runs_in_place(const Beat *beat, const Event *fired)
{
    const ChainLink *source = view_chain_link(beat->view, fired->stage.source);
    if (site_method(fired->step.site) == METHOD_STAGE_ATTACH)
        return N_("{source:task} is done already, so {thread} runs {task} itself, at once.");
    if (source && source->runner == beat->event->thread)
        return N_("{thread} has completed {source:task}, so it also runs the next stage, {task}.");
    return N_("{thread} is the first to see that {source:task} is done, so it runs {task}.");
}

// For a step of the thread that has fired this stage.
static const char *after_firing(Beat *beat, const Event *fired)
{
    const Event *event = beat->event;
    beat_add_blank(beat, "source", fired->stage.source);
    if (event->fate == FATE_FAILED && event->kind == FACT_GIVEN_UP)
        return N_("{source:task} did not end well, so {task} fails without running.");
    if (event->fate == FATE_REJECTED)
        return N_("{task} is rejected, so that stage fails. Nothing is thrown at {thread}.");
    if (event->kind == FACT_STARTED && fired->stage.kind == STAGE_THEN)
        return runs_in_place(beat, fired);
    if (event->kind == FACT_QUEUED)
        return N_("{source:task} is done, so {thread} hands the next stage, {task}, to {pool}.");
    return NULL;
}

static const char *thread_per_task(const PoolSpec *pool, const Event *event)
{
    if (event->kind == FACT_WORKER_JOINED && !pool->is_common)
        return N_("{thread} starts a new thread, {other}, just for {task}.");
    if (event->kind == FACT_WORKER_JOINED)
        return N_("With so few processors there is no pool to use: {task} gets a new thread.");
    if (event->kind == FACT_WORKER_LEFT && event->worker.reason == LEAVE_DONE)
        return N_("{other} was made for that one task, so it ends.");
    return NULL;
}

const char *story_of_stage(Beat *beat)
{
    const Event *event = beat->event, *fired = firing_before(beat->session, event);
    if (event->kind == FACT_ATTACHED)
        return N_("{task} is to follow {source:task}. Until then it takes no thread and no queue.");
    const char *text = fired ? after_firing(beat, fired) : NULL;
    if (text)
        return text;
    if (view_chain_link(beat->view, event->task)) {
        if (event->fate == FATE_FAILED && event->kind == FACT_ENDED)
            return N_("{task} throws an exception, which is kept for whoever asks.");
        if (event->kind == FACT_CANCELLED && !event->fate)
            return N_("{thread} cancels {task}, but that never interrupts a stage.");
    }
    return beat->pool->executor == EXECUTOR_THREAD_PER_TASK ? thread_per_task(beat->pool, event)
                                                            : NULL;
}
