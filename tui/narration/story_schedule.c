// The story of a scheduled pool.
#include "tui/narration/beats.h"
#include "tui/narration/story_beat.h"
#include "tui/text/i18n.h"

static bool sets_time(const Event *event)
{
    return event->kind == FACT_DUE;
}

static const char *first_queued(Repeat repeat, bool is_due)
{
    if (repeat == REPEAT_AT_RATE)
        return is_due ? N_("{thread} schedules {task} at a fixed rate, starting now.")
                      : N_("{thread} schedules {task} at a fixed rate, starting in {span:time}.");
    if (repeat == REPEAT_WITH_DELAY)
        return is_due
                   ? N_("{thread} schedules {task} with a fixed delay, starting now.")
                   : N_("{thread} schedules {task} with a fixed delay, starting in {span:time}.");
    return is_due ? N_("{thread} hands in {task}. It is due at once, but goes through the queue.")
                  : N_("{thread} schedules {task}, which is due in {span:time}.");
}

static const char *queued(Beat *beat)
{
    const Event *timed = earlier_step(beat->session, beat->event, sets_time);
    if (!timed)
        return NULL;
    Nanos ahead = timed->due.at - beat->event->time;
    beat_add_blank(beat, "span", ABS(ahead));
    beat_add_blank(beat, "run", timed->due.run);
    if (timed->due.run == 1)
        return first_queued(timed->due.repeat, ahead <= 0);
    if (timed->due.repeat == REPEAT_WITH_DELAY)
        return N_("A fixed delay counts from the end of a run, so {task} is due in {span:time}.");
    if (ahead > 0)
        return N_("A fixed rate keeps to its timetable, so {task} is next due in {span:time}.");
    return ahead < 0
               ? N_("Run {run} of {task} is {span:time} late already. A fixed rate skips no run.")
               : N_("{task} goes back into the queue just as run {run} is due.");
}

// The latest that a worker had taken by this step, or NULL.
static const ScheduledRun *run_of(const Beat *beat)
{
    const ScheduledRun *run;
    for (int age = 0; (run = pool_run(&beat->view->pools[beat->event->pool], age)); age++)
        if (run->task == beat->event->task && run->taken <= beat->step)
            break;
    return run;
}

// False unless the task is known to be periodic.
static bool add_run_number(Beat *beat)
{
    const ScheduledRun *run = run_of(beat);
    const TaskSeries *series =
        pool_series_of(&beat->view->pools[beat->event->pool], beat->event->task);
    Due due = run ? run->due : series ? series->due : (Due){0};
    beat_add_blank(beat, "run", due.run);
    return due.repeat;
}

static const char *dequeued(Beat *beat)
{
    if (beat_is_within(beat->event, METHOD_ON_SHUTDOWN))
        return N_("The shutdown sweeps {task} out of the queue.");
    const ScheduledRun *run = run_of(beat);
    if (beat->event->queue.how != DEQUEUE_TAKEN || !run)
        return NULL;
    Nanos late = run->start - run->due.at;
    beat_add_blank(beat, "span", late);
    if (add_run_number(beat))
        return late >= MILLISECOND
                   ? N_("{thread} takes run {run} of {task}, {span:time} after it was due.")
                   : N_("Run {run} of {task} is due, so {thread} takes it from the queue.");
    return late >= MILLISECOND ? N_("{thread} takes {task}, {span:time} after it was due.")
                               : N_("{task} is due, so {thread} takes it from the queue.");
}

static const char *cancelled(const Beat *beat, bool is_periodic)
{
    const Event *event = beat->event;
    bool is_in_run = beat_is_within(event, METHOD_SCHEDULED_RUN);
    if (is_periodic && is_in_run && event->kind == FACT_GIVEN_UP)
        return N_("{task} was cancelled while {thread} had it, so it does not go back.");
    if (is_in_run || beat_is_within(event, METHOD_ON_SHUTDOWN) ||
        beat_is_within(event, METHOD_SCHEDULE))
        return is_periodic
                   ? N_("Because of the shutdown, {task} is cancelled and has no more runs.")
                   : N_("Because of the shutdown, {task} is cancelled and never runs.");
    if (!beat->pool->removes_on_cancel &&
        pool_has_queued(&beat->view->pools[event->pool], event->task))
        return N_("{thread} cancels {task}. It will not run, but it stays in the queue.");
    return is_periodic ? N_("{thread} cancels {task}, which has no more runs.") : NULL;
}

static const char *fate_met(Beat *beat)
{
    const Event *event = beat->event;
    bool is_periodic = add_run_number(beat);
    switch (event->fate) {
    case FATE_FAILED:
        return is_periodic ? N_("Run {run} of {task} throws, so it never runs again. The pool says "
                                "nothing.")
                           : N_("{task} throws. Its future keeps the exception, and the pool says "
                                "nothing.");
    case FATE_CANCELLED:
        return cancelled(beat, is_periodic);
    case FATE_DISCARDED:
        return beat_is_within(event, METHOD_REPEAT)
                   ? N_("After a shutdown JDK 8 just drops {task}. Its future never finishes.")
                   : NULL;
    case FATE_DRAINED:
        return N_("{task} is taken out of the queue, and handed back to {thread}.");
    case FATE_REJECTED:
        return event->kind != FACT_GIVEN_UP || event->rejection.thrown == THROWN_REJECTED
                   ? N_("The pool is shut down, so {task} is rejected with an exception.")
                   : NULL;
    default:
        return NULL;
    }
}

static const char *waits(const Event *event)
{
    switch (event->wait.role) {
    case TAKER_LEADER:
        return N_(
            "{thread} is the leader: it sleeps {duration:time}, until the first task is due.");
    case TAKER_FOLLOWER:
        return event->wait.duration == FOREVER
                   ? N_("There is a leader already, so {thread} follows: it sleeps until woken.")
                   : N_("No task is due yet, so {thread} waits up to {duration:time} at a time.");
    case TAKER_SPINNER:
        return N_("With a keep-alive of 0, {thread} asks for a task again and again.");
    default:
        return NULL;
    }
}

static const char *shut_down(const PoolSpec *pool)
{
    if (pool->keeps_periodic)
        return N_("SHUTDOWN: the pool takes no new tasks, but its periodic ones go on.");
    return pool->keeps_delayed
               ? N_("SHUTDOWN: periodic tasks stop, but the others still run when they are due.")
               : N_("SHUTDOWN: periodic tasks stop, and those that are not due are cancelled.");
}

static const char *new_worker(const Beat *beat)
{
    const Event *asked = earlier_step(beat->session, beat->event, event_asks_for_worker);
    if (!asked || asked->gate.origin != ORIGIN_SCHEDULE)
        return NULL;
    return asked->gate.which == GATE_ADD_CORE
               ? N_("The pool is below core, so {other} is started. It goes to the queue for work.")
               : N_("There is no worker to serve the queue, so {other} is started.");
}

const char *story_of_schedule(Beat *beat)
{
    const Event *event = beat->event;
    if (!pool_is_scheduled(beat->pool))
        return NULL;
    if (event->fate)
        return fate_met(beat);
    switch (event->kind) {
    case FACT_QUEUED:
        return queued(beat);
    case FACT_DEQUEUED:
        return dequeued(beat);
    case FACT_WAIT:
        return waits(event);
    case FACT_WORKER_STARTED:
        return new_worker(beat);
    case FACT_STATE:
        return run_state_of(event->ctl) == STATE_SHUTDOWN ? shut_down(beat->pool) : NULL;
    default:
        return NULL;
    }
}
