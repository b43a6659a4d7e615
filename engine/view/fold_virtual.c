// The fold of virtual threads: what is mounted on each carrier, and who is parked.
#include "engine/view/fold.h"

#include <string.h>

static Parked *find_parked(VirtualView *virtual, TaskId task)
{
    for (int i = 0; i < virtual->parked_kept; i++)
        if (virtual->parked[i].task == task)
            return &virtual->parked[i];
    return NULL;
}

static void park(VirtualView *virtual, ThreadView *carrier)
{
    virtual->parked_count++;
    virtual->most_parked = MAX(virtual->most_parked, virtual->parked_count);
    if (virtual->parked_kept < VIEW_PARKED)
        virtual->parked[virtual->parked_kept++] = carrier->next_wait;
    carrier->task = 0;
    carrier->task_running = false;
}

static void unpark(VirtualView *virtual, TaskId task)
{
    virtual->parked_count--;
    Parked *parked = find_parked(virtual, task);
    if (!parked)
        return;
    const Parked *last = &virtual->parked[--virtual->parked_kept];
    memmove(parked, parked + 1, (size_t)(last - parked) * sizeof *parked);
}

static void begin_wait(ThreadView *carrier, const Event *event, WaitKind waits, int what)
{
    carrier->next_wait = (Parked){
        .task = event->task,
        .waits = waits,
        .what = what,
        .since = event->time,
        .deadline = waits == WAIT_SLEEP ? nanos_add(event->time, event->wait.duration) : FOREVER};
}

void fold_virtual(const Fold *fold)
{
    VirtualView *virtual = fold->pool->own_part;
    ThreadView *carrier = fold->thread;
    const Event *event = fold->event;
    switch (event->kind) {
    case FACT_VIRTUAL_MADE:
        virtual->alive = event->threads.alive;
        break;
    case FACT_FINISHED:
        virtual->alive = event->finish.alive;
        break;
    case FACT_MOUNTED:
        // The first time, the task's start follows.
        carrier->task_running = event->mount.resumes;
        carrier->task_since = event->time;
        break;
    case FACT_WAIT:
        if (carrier->pinned)
            carrier->pinned = event->wait.outcome == RESULT_WAITS;
        else if (carrier->task_running &&
                 (event->wait.kind == WAIT_SLEEP || event->wait.kind == WAIT_IO))
            begin_wait(carrier, event, WAIT_SLEEP, 0);
        break;
    case FACT_PERMIT:
        if (event->permit.outcome == RESULT_WAITS)
            begin_wait(carrier, event, WAIT_RESOURCE, event->permit.resource);
        break;
    case FACT_JOIN:
        begin_wait(carrier, event, WAIT_FUTURE, (int)event->wait.child);
        break;
    case FACT_PARKED:
        carrier->pinned = event->park.is_pinned;
        if (!carrier->pinned)
            park(virtual, carrier);
        break;
    case FACT_UNPARKED:
        if (!event->park.is_pinned)
            unpark(virtual, event->task);
        break;
    default:
        break;
    }
    fold_stealing(fold, &virtual->steals);
}
