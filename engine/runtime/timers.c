#include "engine/runtime/timers.h"

static void put(Timers *timers, uint32_t index, Timer timer)
{
    timers->heap[index] = timer;
    timer.waiter->timer = index;
}

static inline void rise(Timers *timers, uint32_t index, Timer timer)
{
    for (; index > 1 && timer_is_before(&timer, &timers->heap[index / 2]); index /= 2)
        put(timers, index, timers->heap[index / 2]);
    put(timers, index, timer);
}

void timers_set(Timers *timers, Waiter *waiter, Nanos deadline)
{
    if (timers->count + 1 >= timers->room)
        timers->heap = rt_grow(timers->heap, &timers->room, sizeof(Timer));
    Timer timer = {.deadline = deadline, .order = timers->ever_set++, .waiter = waiter};
    rise(timers, ++timers->count, timer);
}

// The gap sinks to the bottom and the last timer rises from there, which saves comparisons.
void timers_cancel(Timers *timers, Waiter *waiter)
{
    uint32_t gap = waiter->timer;
    waiter->timer = 0;
    uint32_t last = timers->count--;
    if (gap == last)
        return;
    for (uint32_t child; (child = 2 * gap) < last; gap = child) {
        child +=
            (child + 1 < last) & timer_is_before(&timers->heap[child + 1], &timers->heap[child]);
        put(timers, gap, timers->heap[child]);
    }
    rise(timers, gap, timers->heap[last]);
}
