// The fold of virtual threads: what is mounted on each carrier, and who is parked.
#include "engine/view/fold.h"

#include <string.h>

static Parked *find_parked(StealingView *stealing, TaskId task)
{
    for (int i = 0; i < stealing->parked_kept; i++)
        if (stealing->parked[i].task == task)
            return &stealing->parked[i];
    return NULL;
}

static void park(StealingView *stealing, ThreadView *carrier)
{
    stealing->parked_count++;
    stealing->most_parked = MAX(stealing->most_parked, stealing->parked_count);
    if (stealing->parked_kept < VIEW_PARKED)
        stealing->parked[stealing->parked_kept++] = carrier->next_wait;
    carrier->task = 0;
    carrier->task_running = false;
}

static void unpark(StealingView *stealing, TaskId task)
{
    stealing->parked_count--;
    Parked *parked = find_parked(stealing, task);
    if (!parked)
        return;
    const Parked *last = &stealing->parked[--stealing->parked_kept];
    memmove(parked, parked + 1, (size_t)(last - parked) * sizeof *parked);
}

static void begin_wait(ThreadView *carrier, const Event *event, WaitKind waits, int what)
{
    carrier->next_wait =
        (Parked){.task = event->task,
                 .waits = waits,
                 .what = what,
                 .since = event->time,
                 .deadline = waits == WAIT_SLEEP ? event->time + event->value : FOREVER};
}

void view_fold_virtual(View *view, ThreadView *carrier, const Event *event)
{
    StealingView *stealing = view->stealing;
    bool yes = event->result == RESULT_YES;
    switch (event->site) {
    case SITE_VIRTUAL_START:
    case SITE_VIRTUAL_END:
        if (yes)
            stealing->alive = event->a;
        break;
    case SITE_VIRTUAL_MOUNT:
        // The first time, task.start follows.
        carrier->task_running = event->a;
        carrier->task_since = event->time;
        break;
    case SITE_VIRTUAL_SLEEP:
        begin_wait(carrier, event, WAIT_SLEEP, 0);
        break;
    case SITE_TASK_ACQUIRE:
        begin_wait(carrier, event, WAIT_RESOURCE, event->a);
        break;
    case SITE_VIRTUAL_JOIN:
        begin_wait(carrier, event, WAIT_FUTURE, event->b);
        break;
    case SITE_VIRTUAL_PARK:
        carrier->pinned = event->result == RESULT_NO;
        if (yes)
            park(stealing, carrier);
        break;
    case SITE_VIRTUAL_PINNED:
        carrier->pinned = !yes;
        break;
    case SITE_VIRTUAL_UNPARK:
        if (yes)
            unpark(stealing, event->task);
        break;
    default:
        break;
    }
}
