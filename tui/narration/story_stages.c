// The story of a CompletableFuture's stages, and of threads that run one task each.
#include "tui/narration/beats.h"
#include "tui/narration/story_beat.h"

static StoryLine runs_in_place(const Beat *beat, const Event *fired)
{
    const ChainLink *source = view_chain_link(beat->view, fired->stage.source);
    if (site_method(fired->step.site) == METHOD_STAGE_ATTACH)
        return STORY_STAGE_RUN_BY_ATTACHER;
    if (source && source->runner == beat->event->thread)
        return STORY_STAGE_RUN_BY_COMPLETER;
    return STORY_STAGE_RUN_BY_PASSER_BY;
}

// For a step of the thread that has fired this stage.
static StoryLine after_firing(Beat *beat, const Event *fired)
{
    const Event *event = beat->event;
    beat_add_blank(beat, "source", fired->stage.source);
    if (event->fate == FATE_FAILED && event->kind == FACT_GIVEN_UP)
        return STORY_STAGE_SOURCE_FAILED;
    if (event->fate == FATE_REJECTED)
        return STORY_STAGE_REJECTED;
    if (event->kind == FACT_STARTED && fired->stage.kind == STAGE_THEN)
        return runs_in_place(beat, fired);
    if (event->kind == FACT_QUEUED)
        return STORY_STAGE_QUEUED;
    return STORY_NONE;
}

static StoryLine thread_per_task(const PoolSpec *pool, const Event *event)
{
    if (event->kind == FACT_WORKER_JOINED && !pool->is_common)
        return STORY_OWN_THREAD;
    if (event->kind == FACT_WORKER_JOINED)
        return STORY_OWN_THREAD_FOR_COMMON_POOL;
    if (event->kind == FACT_WORKER_LEFT && event->worker.reason == LEAVE_DONE)
        return STORY_OWN_THREAD_ENDS;
    return STORY_NONE;
}

StoryLine story_of_stage(Beat *beat)
{
    const Event *event = beat->event, *fired = firing_before(beat->session, event);
    if (event->kind == FACT_ATTACHED)
        return STORY_STAGE_ATTACHED;
    StoryLine line = fired ? after_firing(beat, fired) : STORY_NONE;
    if (line)
        return line;
    if (view_chain_link(beat->view, event->task)) {
        if (event->fate == FATE_FAILED && event->kind == FACT_ENDED)
            return STORY_THREW_INTO_FUTURE;
        if (event->kind == FACT_CANCELLED && !event->fate)
            return STORY_STAGE_CANCELLED;
    }
    return beat->pool->executor == EXECUTOR_THREAD_PER_TASK ? thread_per_task(beat->pool, event)
                                                            : STORY_NONE;
}
