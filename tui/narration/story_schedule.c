// The story of a scheduled pool.
#include "tui/narration/beats.h"
#include "tui/narration/story_beat.h"

static bool sets_time(const Event *event)
{
    return event->kind == FACT_DUE;
}

static StoryLine first_queued(Repeat repeat, bool is_due)
{
    if (repeat == REPEAT_AT_RATE)
        return is_due ? STORY_RATE_FROM_NOW : STORY_RATE_FROM_LATER;
    if (repeat == REPEAT_WITH_DELAY)
        return is_due ? STORY_DELAY_FROM_NOW : STORY_DELAY_FROM_LATER;
    return is_due ? STORY_SCHEDULED_NOW : STORY_SCHEDULED_LATER;
}

static StoryLine queued(Beat *beat)
{
    const Event *timed = earlier_step(beat->session, beat->event, sets_time);
    if (!timed)
        return STORY_NONE;
    Nanos ahead = timed->due.at - beat->event->time;
    beat_add_blank(beat, "span", ABS(ahead));
    beat_add_blank(beat, "run", timed->due.run);
    if (timed->due.run == 1)
        return first_queued(timed->due.repeat, ahead <= 0);
    if (timed->due.repeat == REPEAT_WITH_DELAY)
        return STORY_NEXT_RUN_AFTER_DELAY;
    if (ahead > 0)
        return STORY_NEXT_RUN_ON_TIMETABLE;
    return ahead < 0 ? STORY_NEXT_RUN_LATE : STORY_NEXT_RUN_NOW;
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

static StoryLine dequeued(Beat *beat)
{
    if (beat_is_within(beat->event, METHOD_ON_SHUTDOWN))
        return STORY_SWEPT_OUT;
    const ScheduledRun *run = run_of(beat);
    if (beat->event->queue.how != DEQUEUE_TAKEN || !run)
        return STORY_NONE;
    Nanos late = run->start - run->due.at;
    beat_add_blank(beat, "span", late);
    if (add_run_number(beat))
        return late >= MILLISECOND ? STORY_RUN_TAKEN_LATE : STORY_RUN_TAKEN_WHEN_DUE;
    return late >= MILLISECOND ? STORY_TAKEN_LATE : STORY_TAKEN_WHEN_DUE;
}

static StoryLine cancelled(const Beat *beat, bool is_periodic)
{
    const Event *event = beat->event;
    bool is_in_run = beat_is_within(event, METHOD_SCHEDULED_RUN);
    if (is_periodic && is_in_run && event->kind == FACT_GIVEN_UP)
        return STORY_SERIES_CANCELLED_IN_RUN;
    if (is_in_run || beat_is_within(event, METHOD_ON_SHUTDOWN) ||
        beat_is_within(event, METHOD_SCHEDULE))
        return is_periodic ? STORY_SERIES_CANCELLED_BY_SHUTDOWN : STORY_CANCELLED_BY_SHUTDOWN;
    if (!beat->pool->removes_on_cancel &&
        pool_has_queued(&beat->view->pools[event->pool], event->task))
        return STORY_CANCELLED_STAYS_QUEUED;
    return is_periodic ? STORY_SERIES_CANCELLED : STORY_NONE;
}

static StoryLine fate_met(Beat *beat)
{
    const Event *event = beat->event;
    bool is_periodic = add_run_number(beat);
    switch (event->fate) {
    case FATE_FAILED:
        return is_periodic ? STORY_SERIES_THREW : STORY_SCHEDULED_THREW;
    case FATE_CANCELLED:
        return cancelled(beat, is_periodic);
    case FATE_DISCARDED:
        return beat_is_within(event, METHOD_REPEAT) ? STORY_SERIES_DROPPED : STORY_NONE;
    case FATE_DRAINED:
        return STORY_SCHEDULED_HANDED_BACK;
    case FATE_REJECTED:
        return event->kind != FACT_GIVEN_UP || event->rejection.thrown == THROWN_REJECTED
                   ? STORY_REJECTED_SHUT_DOWN
                   : STORY_NONE;
    default:
        return STORY_NONE;
    }
}

static StoryLine waits(const Event *event)
{
    switch (event->wait.role) {
    case TAKER_LEADER:
        return STORY_LEADER;
    case TAKER_FOLLOWER:
        return event->wait.duration == FOREVER ? STORY_FOLLOWER : STORY_FOLLOWER_TIMED;
    case TAKER_SPINNER:
        return STORY_SPINNER;
    default:
        return STORY_NONE;
    }
}

static StoryLine shut_down(const PoolSpec *pool)
{
    if (pool->keeps_periodic)
        return STORY_SHUTDOWN_KEEPS_PERIODIC;
    return pool->keeps_delayed ? STORY_SHUTDOWN_KEEPS_DELAYED : STORY_SHUTDOWN_KEEPS_NEITHER;
}

static StoryLine new_worker(const Beat *beat)
{
    const Event *asked = earlier_step(beat->session, beat->event, event_asks_for_worker);
    if (!asked || asked->gate.origin != ORIGIN_SCHEDULE)
        return STORY_NONE;
    return asked->gate.which == GATE_ADD_CORE ? STORY_STARTED_FOR_SCHEDULE
                                              : STORY_STARTED_FOR_QUEUE;
}

StoryLine story_of_schedule(Beat *beat)
{
    const Event *event = beat->event;
    if (!pool_is_scheduled(beat->pool))
        return STORY_NONE;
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
        return run_state_of(event->ctl) == STATE_SHUTDOWN ? shut_down(beat->pool) : STORY_NONE;
    default:
        return STORY_NONE;
    }
}
