#include "tui/narration/story.h"

#include "tui/narration/beats.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/phrase.h"
#include "tui/narration/story_beat.h"

#include <string.h>

bool beat_is_within(const Event *event, Method method)
{
    for (int depth = 0; depth < CALL_PATH_DEPTH; depth++)
        if (call_path_method(event->step.path, depth) == method)
            return true;
    return false;
}

static StoryLine new_worker(const Beat *beat)
{
    const Event *asked = earlier_step(beat->session, beat->event, event_asks_for_worker);
    switch (asked ? asked->gate.origin : ORIGIN_TASK) {
    case ORIGIN_QUEUE:
        return STORY_STARTED_FOR_QUEUE;
    case ORIGIN_REPLACEMENT:
        return STORY_STARTED_TO_REPLACE;
    case ORIGIN_PRESTART:
        return STORY_PRESTARTED;
    case ORIGIN_RESIZE:
        return STORY_STARTED_BY_RESIZE;
    default:
        break;
    }
    if (!beat->gives_reasons || !asked)
        return STORY_NEW_WORKER;
    if (asked->gate.which == GATE_ADD_CORE)
        return STORY_NEW_WORKER_BELOW_CORE;
    if (beat->pool->grows_first)
        return STORY_NEW_WORKER_GROWS_FIRST;
    if (beat->pool->queue == QUEUE_SYNC)
        return STORY_NEW_WORKER_NONE_IDLE;
    return STORY_NEW_WORKER_QUEUE_FULL;
}

static bool is_gate(const Event *event)
{
    return event->kind == FACT_ASKED;
}

static StoryLine queued(const Beat *beat)
{
    const Event *event = beat->event;
    if (beat->pool->executor == EXECUTOR_FORK_JOIN)
        return event->other ? STORY_FORKED : STORY_HANDED_IN;
    if (event->other)
        return STORY_HANDED_TO_IDLE;
    if (event->woke)
        return STORY_QUEUED_AND_WAKES;
    if (event->queue.is_second_offer)
        return STORY_QUEUED_AFTER_ALL;
    const Event *asked = earlier_step(beat->session, event, is_gate);
    if (beat->gives_reasons && asked && asked->gate.found >= asked->gate.limit)
        return STORY_QUEUED_AT_CORE;
    return STORY_QUEUED;
}

static StoryLine dequeued(const Event *event)
{
    switch (event->queue.how) {
    case DEQUEUE_TAKEN:
        return STORY_TAKEN;
    case DEQUEUE_OWN_NEWEST:
        return STORY_TAKEN_OWN_NEWEST;
    case DEQUEUE_OWN_OLDEST:
        return STORY_TAKEN_OWN_OLDEST;
    case DEQUEUE_JOINED:
        return STORY_TAKEN_BY_JOINER;
    case DEQUEUE_STOLEN:
        return event->other ? STORY_STOLEN : STORY_TAKEN_FROM_OUTSIDE;
    case DEQUEUE_HELPED:
        return STORY_STOLEN_BY_HELPER;
    default:
        return STORY_TAKEN_BACK;
    }
}

static StoryLine rejected(const Beat *beat)
{
    const Event *event = beat->event, *asked = earlier_step(beat->session, event, is_gate);
    Thrown thrown = event->kind == FACT_GIVEN_UP ? event->rejection.thrown : THROWN_REJECTED;
    if (thrown == THROWN_OUT_OF_MEMORY)
        return STORY_OUT_OF_THREADS;
    if (thrown == THROWN_STACK_OVERFLOW)
        return STORY_STACK_OVERFLOW;
    if (!asked || asked->gate.verdict == RESULT_CLOSED)
        return STORY_REJECTED_SHUT_DOWN;
    if (asked->gate.verdict == RESULT_FULL)
        return STORY_REJECTED_NO_ROOM;
    return STORY_REJECTED_NO_WORKER;
}

static StoryLine fate_met(const Beat *beat)
{
    const Event *event = beat->event;
    switch (event->fate) {
    case FATE_COMPLETED:
        return STORY_FINISHED;
    case FATE_FAILED:
        return event->kind == FACT_ENDED && !event->run.has_future ? STORY_THREW
                                                                   : STORY_THREW_INTO_FUTURE;
    case FATE_INTERRUPTED:
        return STORY_CUT_SHORT;
    case FATE_REJECTED:
        return rejected(beat);
    case FATE_DISCARDED:
        return event->kind == FACT_DEQUEUED ? STORY_OLDEST_DROPPED : STORY_DROPPED;
    case FATE_DRAINED:
        return STORY_HANDED_BACK;
    case FATE_CANCELLED:
        return STORY_CANCELLED_UNSTARTED;
    default:
        return STORY_REMOVED;
    }
}

static StoryLine worker_left(const Event *event)
{
    switch (event->worker.reason) {
    case LEAVE_SPARE:
        return STORY_LEFT_SPARE;
    case LEAVE_SHUT_DOWN:
        return STORY_LEFT_SHUT_DOWN;
    case LEAVE_THREW:
        return STORY_LEFT_THROWN;
    default:
        return STORY_ROLLED_BACK;
    }
}

static StoryLine state_entered(const Event *event)
{
    switch (run_state_of(event->ctl)) {
    case STATE_SHUTDOWN:
        return STORY_SHUTDOWN;
    case STATE_STOP:
        return STORY_STOP;
    case STATE_TIDYING:
        return STORY_TIDYING;
    case STATE_TERMINATED:
        return STORY_TERMINATED;
    default:
        return STORY_RUNNING_AGAIN;
    }
}

static StoryLine interrupted(const Event *event)
{
    switch (event->interrupt.source) {
    case INTERRUPT_STOP:
        return STORY_INTERRUPT_BY_STOP;
    case INTERRUPT_CANCEL:
        return STORY_INTERRUPT_BY_CANCEL;
    default:
        if (!event->woke)
            return STORY_INTERRUPT;
        return STORY_INTERRUPT_WAKES;
    }
}

static StoryLine waits(const Event *event)
{
    if (event->wait.kind == WAIT_TERMINATION)
        return STORY_WAITS_FOR_END;
    if (event->kind == FACT_JOIN)
        return STORY_WAITS_FOR_CHILD;
    if (event->kind == FACT_GET)
        return STORY_WAITS_FOR_RESULT;
    if (event->wait.duration == FOREVER)
        return STORY_WAITS_FOR_TASK;
    return STORY_WAITS_FOR_TASK_TIMED;
}

static StoryLine virtual_thread(const Event *event)
{
    if (event->kind == FACT_VIRTUAL_MADE)
        return STORY_VIRTUAL_MADE;
    if (event->kind == FACT_MOUNTED)
        return event->mount.resumes ? STORY_MOUNTED_AGAIN : STORY_MOUNTED;
    if (event->kind == FACT_UNPARKED)
        return STORY_UNPARKED;
    return event->park.is_pinned ? STORY_PINNED : STORY_PARKED;
}

static StoryLine usual_line(const Beat *beat)
{
    const Event *event = beat->event;
    if (event->fate)
        return fate_met(beat);
    switch (event->kind) {
    case FACT_QUEUED:
        return queued(beat);
    case FACT_DEQUEUED:
        return dequeued(event);
    case FACT_STARTED:
        return event->run.on_caller ? STORY_CALLER_RUNS : STORY_BEGINS;
    case FACT_WORKER_STARTED:
        return new_worker(beat);
    case FACT_WORKER_JOINED:
        return STORY_STARTED_TO_STEAL;
    case FACT_WORKER_LEFT:
        return worker_left(event);
    case FACT_WORKER_LOCK:
        return STORY_LEFT_ALONE;
    case FACT_INTERRUPTED:
        return interrupted(event);
    case FACT_WAIT:
    case FACT_GET:
    case FACT_JOIN:
        return waits(event);
    case FACT_PERMIT:
        return STORY_WAITS_FOR_RESOURCE;
    case FACT_STORED:
        return STORY_STORED;
    case FACT_PURGED:
        return STORY_PURGED;
    case FACT_SKIPPED:
        return STORY_SKIPPED;
    case FACT_CANCELLED:
        return STORY_CANCELS;
    case FACT_STATE:
        return state_entered(event);
    case FACT_SETTING:
        return STORY_SETTING;
    case FACT_RESULT:
        return STORY_ANSWER;
    case FACT_STATS:
        return STORY_STATS;
    case FACT_EXITING:
        return STORY_JVM_EXITS;
    default:
        return virtual_thread(event);
    }
}

char *story_caption(const Session *session, StepNumber step, bool gives_reasons)
{
    const TraceHeader *header = session_header(session);
    const Event *event = session_event(session, step);
    if (event->kind == FACT_HALTED)
        return g_strdup(name_of_ending(event->exit.ending));
    static StoryLine (*const special[])(Beat *) = {story_of_local, story_of_stage,
                                                   story_of_schedule, story_of_program};
    Beat beat = {.session = session,
                 .view = session_view(session),
                 .step = step,
                 .event = event,
                 .pool = &header->pools[event->pool],
                 .gives_reasons = gives_reasons};
    StoryLine line = STORY_NONE;
    for (size_t i = 0; i < G_N_ELEMENTS(special) && !line; i++) {
        memset(beat.blanks, 0, sizeof beat.blanks);
        line = special[i](&beat);
    }
    const char *text =
        phrase_sentence(PHRASE_STORY, line ? line : usual_line(&beat), header, event);
    char *words = blanks_fill_in(text, beat.view, event, beat.blanks);
    return strstr(text, "{pool}") ? words : narrate_with_pool(header, event, words);
}
