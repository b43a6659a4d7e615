#include "tui/narration/beats.h"

#include "tui/text/i18n.h"

enum { STEPS_SEARCHED = 400, OWN_STEPS_SEARCHED = 24 };

const char *name_of_level(DetailLevel level)
{
    static const char *const names[] = {[DETAIL_STORY] = NC_("level", "story"),
                                        [DETAIL_METHOD] = NC_("level", "methods"),
                                        [DETAIL_STEP] = NC_("level", "steps")};
    return _(names[level]);
}

const Event *earlier_step(const Session *session, const Event *event,
                          bool (*test)(const Event *event))
{
    for (int i = 0; i < OWN_STEPS_SEARCHED && (event = session_event(session, event->previous));
         i++)
        if (test(event))
            return event;
    return NULL;
}

static bool fires(const Event *event)
{
    return event->kind == FACT_FIRED;
}

const Event *firing_before(const Session *session, const Event *event)
{
    const Event *fired = earlier_step(session, event, fires);
    return fired && fired->task == event->task ? fired : NULL;
}

static bool runs_stage_in_place(const Session *session, const Event *event)
{
    const Event *fired = firing_before(session, event);
    return fired && fired->stage.kind == STAGE_THEN;
}

static bool brings_task(const Event *event)
{
    return event->kind == FACT_DEQUEUED ||
           (event->kind == FACT_WAIT && event->wait.kind == WAIT_STARTUP);
}

static bool follows_slow_start(const Session *session, const Event *event)
{
    const Event *before = earlier_step(session, event, brings_task);
    return before && before->kind == FACT_WAIT;
}

static bool ends_poll(const Event *event)
{
    return event->kind == FACT_DEQUEUED ||
           (event->kind == FACT_WAIT && event->wait.outcome != RESULT_WAITS);
}

// A scheduled pool's last worker may time out every 10 ms, and go straight back.
static bool polls_again(const Session *session, const Event *event)
{
    const Event *before = event->wait.role ? earlier_step(session, event, ends_poll) : NULL;
    return before && before->kind == FACT_WAIT && before->wait.outcome == RESULT_TIMED_OUT;
}

static bool begins_long_wait(const Session *session, const Event *event)
{
    const Event *before = session_event(session, event->previous);
    bool goes_on = before && before->kind == event->kind && before->wait.outcome == RESULT_WAITS &&
                   before->wait.role == event->wait.role;
    WaitKind kind = event->wait.kind;
    return event->wait.outcome == RESULT_WAITS && !goes_on && !polls_again(session, event) &&
           (kind == WAIT_QUEUE || kind == WAIT_FUTURE || kind == WAIT_TERMINATION ||
            kind == WAIT_ROOM);
}

static bool is_termination_relay(const Event *event)
{
    return call_path_method(event->step.path, 1) == METHOD_TRY_TERMINATE;
}

static bool is_plain_success(const TraceHeader *header, const Event *result)
{
    const StatementInfo *statement = header_statement(header, result->statement);
    return statement && statement->purpose == PURPOSE_SET && !result->logged.thrown;
}

static bool is_story(const Session *session, const Event *event)
{
    ExecutorKind executor = session_header(session)->pools[event->pool].executor;
    switch (event->fate ? FACT_GIVEN_UP : event->kind) {
    case FACT_GIVEN_UP:
        return event->fate;
    case FACT_QUEUED:
        return executor != EXECUTOR_VIRTUAL;
    case FACT_DEQUEUED:
        return executor != EXECUTOR_VIRTUAL && event->queue.how != DEQUEUE_HANDED_OVER &&
               event->queue.how != DEQUEUE_DISPLACED && event->queue.how != DEQUEUE_CANCELLED;
    case FACT_STARTED:
        return event->run.on_caller || follows_slow_start(session, event) ||
               runs_stage_in_place(session, event);
    case FACT_WORKER_STARTED:
        return executor == EXECUTOR_THREAD_POOL;
    case FACT_WORKER_JOINED:
        return executor == EXECUTOR_FORK_JOIN || executor == EXECUTOR_THREAD_PER_TASK;
    case FACT_WORKER_LOCK:
        return event->worker_lock.is_refused && !is_termination_relay(event);
    case FACT_INTERRUPTED:
        return thread_role(event->other) == THREAD_WORKER && event->other != event->thread;
    case FACT_WAIT:
    case FACT_GET:
    case FACT_JOIN:
        return begins_long_wait(session, event);
    case FACT_PERMIT:
        return event->permit.outcome == RESULT_WAITS && executor != EXECUTOR_VIRTUAL;
    case FACT_STORED:
        return event->task && !event->rejection.is_taken;
    case FACT_RESULT:
        return !is_plain_success(session_header(session), event);
    case FACT_ATTACHED:
    case FACT_LOCAL:
    case FACT_PURGED:
    case FACT_SKIPPED:
    case FACT_CANCELLED:
    case FACT_WORKER_LEFT:
    case FACT_STATE:
    case FACT_SETTING:
    case FACT_VIRTUAL_MADE:
    case FACT_MOUNTED:
    case FACT_PARKED:
    case FACT_UNPARKED:
    case FACT_STATS:
    case FACT_EXITING:
    case FACT_HALTED:
        return true;
    default:
        return false;
    }
}

static bool is_decision(const Event *event)
{
    switch (event->kind) {
    case FACT_ASKED:
        return event->gate.which != GATE_ADD_CORE || event->gate.verdict != RESULT_YES;
    case FACT_WAIT:
        return event->wait.kind == WAIT_QUEUE || event->wait.kind == WAIT_ROOM;
    case FACT_OFFERED:
    case FACT_DUE:
    case FACT_ATTACHED:
    case FACT_FIRED:
    case FACT_ENDED:
    case FACT_LOCAL:
    case FACT_QUEUED:
    case FACT_DEQUEUED:
    case FACT_DRAINED:
    case FACT_REFUSED:
    case FACT_STARTED:
    case FACT_FINISHED:
    case FACT_HOOK:
    case FACT_WORKER_FAILED:
    case NOTE_LOST_CAS:
    case NOTE_SPARE:
    case NOTE_COUNT:
        return true;
    default:
        return false;
    }
}

bool beat_ends_at(const Session *session, StepNumber step, DetailLevel level)
{
    const Event *event = session_event(session, step);
    return event && (level == DETAIL_STEP || is_story(session, event) ||
                     (level == DETAIL_METHOD && is_decision(event)));
}

StepNumber beat_before(const Session *session, StepNumber step, DetailLevel level)
{
    for (int i = 0; i < STEPS_SEARCHED && step > session_first(session); i++, step--)
        if (beat_ends_at(session, step, level))
            return step;
    return 0;
}

static bool changes_settings(const TraceHeader *header)
{
    for (guint i = 1; i <= header->statements->len; i++)
        if (header_statement(header, i)->purpose == PURPOSE_SET)
            return true;
    return header->autotune.most;
}

bool step_can_be_noticed(const TraceHeader *header, Site site)
{
    if (site_is(site, STEP_READS_SETTINGS))
        return changes_settings(header);
    return !site_is(site, STEP_LOCAL | STEP_BY_NUMBER | STEP_MAKES_THREAD);
}
