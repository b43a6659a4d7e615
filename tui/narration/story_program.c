// The story of pools that use each other, of callers that block, and of what only JDK 8 allows.
#include "engine/view/wait_graph.h"
#include "tui/narration/beats.h"
#include "tui/narration/story_beat.h"
#include "tui/text/i18n.h"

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

static const char *waits(const Beat *beat)
{
    const Event *event = beat->event;
    if (closes_cycle(beat))
        return N_("Now {thread} waits for {pool}, and the waits form a cycle: a deadlock.");
    if (event->wait.kind == WAIT_ROOM)
        return N_("The queue has no room for {task}, so {thread} is blocked in put().");
    if (event->wait.kind == WAIT_TERMINATION && operation_of(beat) == OPERATION_CLOSE)
        return N_("close() has shut the pool down, and now {thread} waits for it to end.");
    if (event->wait.kind != WAIT_FUTURE || event->kind != FACT_GET)
        return NULL;
    if (operation_of(beat) == OPERATION_INVOKE_ALL && !beat_is_within(event, METHOD_TASK))
        return N_("invokeAll() waits for each of its tasks in turn, and now for {task}.");
    return foreign_worker(beat) ? N_("{thread} waits for {task} in {pool}, and runs nothing else.")
                                : NULL;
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

static const char *queued(const Beat *beat)
{
    if (wait_for_room(beat))
        return N_("Now there is room, so put() takes {task}, and {thread} can go on.");
    return foreign_worker(beat) && !beat->event->other
               ? N_("{thread} hands {task} over to {pool}, where it is queued.")
               : NULL;
}

static const char *interrupted(const Beat *beat)
{
    const ThreadView *other = view_thread(beat->view, beat->event->other);
    return other && other->waits == WAIT_IO && other->last_step < beat->step
               ? N_("{thread} interrupts {other}, but no interrupt ends a read from a socket.")
               : NULL;
}

static bool looks_at_limits(const Event *event)
{
    return event->kind == NOTE_SPARE;
}

static const char *core_above_max(const Beat *beat)
{
    const Event *event = beat->event;
    if (event->kind == FACT_SETTING)
        return event->setting.which == SETTING_CORE &&
                       event->setting.value > beat->view->pools[event->pool].settings.max
                   ? N_("JDK 8 lets {thread} set core to {value}, although that is above max.")
                   : NULL;
    const Event *look = earlier_step(beat->session, event, looks_at_limits);
    return event->worker.reason == LEAVE_SPARE && look && look->spare.core > look->spare.max &&
                   worker_count_of(look->ctl) > look->spare.max
               ? N_("{other} finds more workers than max, so it leaves, whatever core says.")
               : NULL;
}

const char *story_of_program(Beat *beat)
{
    const Event *event = beat->event;
    if (event->fate) {
        const Event *wait = event->fate == FATE_REJECTED ? wait_for_room(beat) : NULL;
        return wait ? N_("An interrupt ends put(), so {task} is rejected with an exception.")
                    : NULL;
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
            return NULL;
        return event->logged.number ? N_("invokeAll() returns, with {number:tasks} cancelled.")
                                    : N_("All its tasks are done, so invokeAll() returns.");
    default:
        return NULL;
    }
}
