// The story of pools that use each other, of callers that block, and of what only JDK 8 allows.
#include "engine/view/wait_graph.h"
#include "tui/narration/beats.h"
#include "tui/narration/story_beat.h"

static Operation operation_of(const Beat *beat)
{
    const StatementInfo *statement = header_statement(beat->view->header, beat->event->statement);
    return statement ? statement->operation : OPERATION_NONE;
}

// The worker of another pool that takes this step, or NULL.
static const ThreadView *foreign_worker(const Beat *beat)
{
    const ThreadView *thread = view_thread(beat->view, beat->event->thread);
    return thread && thread_is_worker(thread) && thread->pool != beat->event->pool ? thread : NULL;
}

static bool closes_cycle(const Beat *beat)
{
    const ThreadView *worker = foreign_worker(beat);
    if (!worker || worker->last_step != beat->step)
        return false;
    WaitGraph waits;
    wait_graph_find(&waits, beat->view);
    return waits.between[worker->pool][beat->event->pool].is_in_cycle;
}

static StoryLine waits(const Beat *beat)
{
    const Event *event = beat->event;
    if (closes_cycle(beat))
        return STORY_DEADLOCK;
    if (event->wait.kind == WAIT_ROOM)
        return STORY_PUT_BLOCKS;
    if (event->wait.kind == WAIT_TERMINATION && operation_of(beat) == OPERATION_CLOSE)
        return STORY_CLOSE_WAITS;
    if (event->wait.kind != WAIT_FUTURE || event->kind != FACT_GET)
        return STORY_NONE;
    if (operation_of(beat) == OPERATION_INVOKE_ALL && !beat_is_within(event, METHOD_TASK))
        return STORY_INVOKE_ALL_WAITS;
    return foreign_worker(beat) ? STORY_WAITS_FOR_OTHER_POOL : STORY_NONE;
}

static bool waits_for_room(const Event *event)
{
    return event->kind == FACT_WAIT && event->wait.kind == WAIT_ROOM;
}

// How the same thread's wait in put() for this task came out, or NULL if there was none.
static const Event *wait_for_room(const Beat *beat)
{
    const Event *event = earlier_step(beat->session, beat->event, waits_for_room);
    return event && event->task == beat->event->task ? event : NULL;
}

static StoryLine queued(const Beat *beat)
{
    if (wait_for_room(beat))
        return STORY_PUT_RETURNS;
    return foreign_worker(beat) && !beat->event->other ? STORY_QUEUED_IN_OTHER_POOL : STORY_NONE;
}

static StoryLine interrupted(const Beat *beat)
{
    const ThreadView *other = view_thread(beat->view, beat->event->other);
    return other && other->waits == WAIT_IO && other->last_step < beat->step
               ? STORY_INTERRUPT_MISSES_SOCKET
               : STORY_NONE;
}

static bool looks_at_limits(const Event *event)
{
    return event->kind == NOTE_SPARE;
}

static StoryLine core_above_max(const Beat *beat)
{
    const Event *event = beat->event;
    if (event->kind == FACT_SETTING)
        return event->setting.which == SETTING_CORE &&
                       event->setting.value > beat->view->pools[event->pool].settings.max
                   ? STORY_CORE_ABOVE_MAX
                   : STORY_NONE;
    const Event *look = earlier_step(beat->session, event, looks_at_limits);
    return event->worker.reason == LEAVE_SPARE && look && look->spare.core > look->spare.max &&
                   worker_count_of(look->ctl) > look->spare.max
               ? STORY_LEFT_ABOVE_MAX
               : STORY_NONE;
}

StoryLine story_of_program(Beat *beat)
{
    const Event *event = beat->event;
    if (event->fate) {
        const Event *wait = event->fate == FATE_REJECTED ? wait_for_room(beat) : NULL;
        return wait ? STORY_PUT_INTERRUPTED : STORY_NONE;
    }
    switch (event->kind) {
    case FACT_WAIT:
    case FACT_GET:
        return waits(beat);
    case FACT_QUEUED:
        return queued(beat);
    case FACT_INTERRUPTED:
        return interrupted(beat);
    case FACT_SETTING:
    case FACT_WORKER_LEFT:
        return core_above_max(beat);
    case FACT_RESULT:
        if (operation_of(beat) != OPERATION_INVOKE_ALL || event->logged.thrown)
            return STORY_NONE;
        return event->logged.number ? STORY_INVOKE_ALL_CUT_SHORT : STORY_INVOKE_ALL_RETURNS;
    default:
        return STORY_NONE;
    }
}
