#include "tui/narration/story.h"

#include "tui/narration/beats.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/story_beat.h"
#include "tui/text/i18n.h"

#include <string.h>

bool beat_is_within(const Event *event, Method method)
{
    for (int depth = 0; depth < CALL_PATH_DEPTH; depth++)
        if (call_path_method(event->step.path, depth) == method)
            return true;
    return false;
}

static const char *new_worker(const Beat *beat)
{
    const Event *asked = earlier_step(beat->session, beat->event, event_asks_for_worker);
    switch (asked ? asked->gate.origin : ORIGIN_TASK) {
    case ORIGIN_QUEUE:
        return N_("There is no worker to serve the queue, so {other} is started.");
    case ORIGIN_REPLACEMENT:
        return N_("A new worker, {other}, takes the place of {thread}.");
    case ORIGIN_PRESTART:
        return N_("{other} is started ahead of time, with no task yet.");
    case ORIGIN_RESIZE:
        return N_("Core has grown and tasks are waiting, so {other} is started.");
    default:
        break;
    }
    if (!beat->gives_reasons || !asked)
        return N_("{thread} hands in {task}, and a new worker, {other}, is made for it.");
    if (asked->gate.which == GATE_ADD_CORE)
        return N_("The pool is below core, so {task} gets a new worker, {other}.");
    if (beat->pool->grows_first)
        return N_("This queue makes the pool grow first, so {task} gets a new worker, {other}.");
    if (beat->pool->queue == QUEUE_SYNC)
        return N_("No worker is idle and the pool is below max, so {task} gets a new one.");
    return N_("The queue is full and the pool is below max, so {task} gets a new worker.");
}

static bool is_gate(const Event *event)
{
    return event->kind == FACT_ASKED;
}

static const char *queued(const Beat *beat)
{
    const Event *event = beat->event;
    if (beat->pool->executor == EXECUTOR_FORK_JOIN)
        return event->other ? N_("{thread} forks {task}, which goes on top of its own deque.")
                            : N_("{thread} hands in {task}.");
    if (event->other)
        return N_("{other} is idle, so {task} is handed straight to it.");
    if (event->woke)
        return N_("{task} goes into the queue, which wakes {woke}.");
    if (event->queue.is_second_offer)
        return N_("The pool cannot grow, so {task} goes into the queue after all.");
    const Event *asked = earlier_step(beat->session, event, is_gate);
    if (beat->gives_reasons && asked && asked->gate.found >= asked->gate.limit)
        return N_("The pool has reached core and the queue has room, so {task} is queued.");
    return N_("{thread} hands in {task}, which waits in the queue.");
}

static const char *dequeued(const Event *event)
{
    switch (event->queue.how) {
    case DEQUEUE_TAKEN:
        return N_("{thread} takes {task} from the queue.");
    case DEQUEUE_OWN_NEWEST:
        return N_("{thread} takes its own newest task, {task}.");
    case DEQUEUE_OWN_OLDEST:
        return N_("{thread} takes its own oldest task, {task}.");
    case DEQUEUE_JOINED:
        return N_("{thread} needs the result of {task}, so it runs it itself.");
    case DEQUEUE_STOLEN:
        return event->other
                   ? N_("{thread} has no work, so it steals {other}'s oldest task, {task}.")
                   : N_("{thread} takes {task}, which was handed in from outside.");
    case DEQUEUE_HELPED:
        return N_("While it waits for a result, {thread} helps by stealing {task}.");
    default:
        return N_("{thread} takes {task} back out of the queue.");
    }
}

static const char *rejected(const Beat *beat)
{
    const Event *event = beat->event, *asked = earlier_step(beat->session, event, is_gate);
    Thrown thrown = event->kind == FACT_GIVEN_UP ? event->rejection.thrown : THROWN_REJECTED;
    if (thrown == THROWN_OUT_OF_MEMORY)
        return N_("No thread can be made for {task}, so {thread} gets an OutOfMemoryError.");
    if (thrown == THROWN_STACK_OVERFLOW)
        return N_("The policy tries {task} again and again, until the stack overflows.");
    if (!asked || asked->gate.verdict == RESULT_CLOSED)
        return N_("The pool is shut down, so {task} is rejected with an exception.");
    if (asked->gate.verdict == RESULT_FULL)
        return N_("There is no room for {task}, so it is rejected with an exception.");
    return N_("No worker could be made for {task}, so it is rejected.");
}

static const char *fate_met(const Beat *beat)
{
    const Event *event = beat->event;
    switch (event->fate) {
    case FATE_COMPLETED:
        return N_("{thread} has finished {task}.");
    case FATE_FAILED:
        return event->kind == FACT_ENDED && !event->run.has_future
                   ? N_("{task} throws an exception on {thread}.")
                   : N_("{task} throws an exception, which is kept for whoever asks.");
    case FATE_INTERRUPTED:
        return N_("The interrupt cuts {task} short.");
    case FATE_REJECTED:
        return rejected(beat);
    case FATE_DISCARDED:
        return event->kind == FACT_DEQUEUED
                   ? N_("The oldest task in the queue, {task}, is dropped to make room.")
                   : N_("{task} is dropped, and nobody is told.");
    case FATE_DRAINED:
        return N_("{task} never ran, and is handed back to {thread}.");
    case FATE_CANCELLED:
        return N_("{task} is cancelled before it has started.");
    default:
        return N_("{thread} removes {task} from the queue.");
    }
}

static const char *worker_left(const Event *event)
{
    switch (event->worker.reason) {
    case LEAVE_SPARE:
        return N_("{other} is idle and no longer needed, so its thread ends.");
    case LEAVE_SHUT_DOWN:
        return N_("The pool is shutting down and has no work for {other}, so it leaves.");
    case LEAVE_THREW:
        return N_("Nothing catches the exception, so {other}'s thread dies.");
    default:
        return N_("The new worker could not be started, so its place is given back.");
    }
}

static const char *state_entered(const Event *event)
{
    switch (run_state_of(event->ctl)) {
    case STATE_SHUTDOWN:
        return N_("SHUTDOWN: the pool takes no new tasks, but will finish those that it has.");
    case STATE_STOP:
        return N_("STOP: the pool takes no new tasks, and starts no more.");
    case STATE_TIDYING:
        return N_("TIDYING: no workers are left, and the pool calls terminated().");
    case STATE_TERMINATED:
        return N_("TERMINATED: the pool has ended for good.");
    default:
        return N_("The pool is RUNNING again, which must never happen.");
    }
}

static const char *interrupted(const Event *event)
{
    switch (event->interrupt.source) {
    case INTERRUPT_STOP:
        return N_("{thread} interrupts {other}, busy or not.");
    case INTERRUPT_CANCEL:
        return N_("{thread} interrupts {other}, which runs the cancelled task.");
    default:
        if (!event->woke)
            return N_("{thread} interrupts {other}.");
        return N_("{thread} wakes {other} with an interrupt, so that it looks at the pool again.");
    }
}

static const char *waits(const Event *event)
{
    if (event->wait.kind == WAIT_TERMINATION)
        return N_("{thread} waits for the pool to end.");
    if (event->kind == FACT_JOIN)
        return N_("{task} has to wait for the result of {child:task}.");
    if (event->kind == FACT_GET)
        return N_("{thread} waits for the result of {task}.");
    if (event->wait.duration == FOREVER)
        return N_("{thread} has nothing to do, and waits for a task.");
    return N_("{thread} has nothing to do, and waits up to {duration:time} for a task.");
}

static const char *virtual_thread(const Event *event)
{
    if (event->kind == FACT_VIRTUAL_MADE)
        return N_("{task} gets a virtual thread of its own.");
    if (event->kind == FACT_MOUNTED)
        return event->mount.resumes ? N_("{task} goes on, now on the carrier {thread}.")
                                    : N_("{task} is mounted on the carrier {thread}, and runs.");
    if (event->kind == FACT_UNPARKED)
        return N_("The wait of {task} is over.");
    return event->park.is_pinned ? N_("{task} waits while it is pinned, so {thread} waits too.")
                                 : N_("{task} has to wait, so it is parked, and {thread} is free.");
}

static const char *text_of(const Beat *beat)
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
        return event->run.on_caller ? N_("There is no room for {task}, so {thread} runs it itself.")
                                    : N_("{thread} is ready at last, and begins {task}.");
    case FACT_WORKER_STARTED:
        return new_worker(beat);
    case FACT_WORKER_JOINED:
        return N_("There is work that nobody is doing, so {other} is started.");
    case FACT_WORKER_LEFT:
        return worker_left(event);
    case FACT_WORKER_LOCK:
        return N_("{other} is busy, so {thread} leaves it alone.");
    case FACT_INTERRUPTED:
        return interrupted(event);
    case FACT_WAIT:
    case FACT_GET:
    case FACT_JOIN:
        return waits(event);
    case FACT_PERMIT:
        return N_("{task} has to wait for {resource:resource}.");
    case FACT_STORED:
        return N_("There is no room for {task}, so the policy keeps it for later.");
    case FACT_PURGED:
        return N_("{thread} clears the cancelled tasks out of the queue.");
    case FACT_SKIPPED:
        return N_("{task} was cancelled, so {thread} skips it.");
    case FACT_CANCELLED:
        return N_("{thread} cancels {task}.");
    case FACT_STATE:
        return state_entered(event);
    case FACT_SETTING:
        return N_("{thread} sets {which:setting} to {value:setting-value}.");
    case FACT_RESULT:
        return N_("{thread} gets its answer: {result}.");
    case FACT_STATS:
        return N_(
            "The pool reports {pool_size:workers}, {active} of them active, and {queued} queued.");
    case FACT_EXITING:
        return N_("The JVM begins to exit.");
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
    static const char *(*const special[])(Beat *) = {story_of_local, story_of_stage,
                                                     story_of_schedule, story_of_program};
    Beat beat = {.session = session,
                 .view = session_view(session),
                 .step = step,
                 .event = event,
                 .pool = &header->pools[event->pool],
                 .gives_reasons = gives_reasons};
    const char *text = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(special) && !text; i++) {
        memset(beat.blanks, 0, sizeof beat.blanks);
        text = special[i](&beat);
    }
    text = text ? text : text_of(&beat);
    char *words = blanks_fill_in(_(text), beat.view, event, beat.blanks);
    return strstr(text, "{pool}") ? words : narrate_with_pool(header, event, words);
}
