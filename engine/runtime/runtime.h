// All that an executor asks of the world: threads, waiting, memory, and a way to report its steps.
//
// An executor is compiled twice. With POOL_OBSERVED it runs on the live or the model runtime, and
// each access to shared state is written
//
//     STEP(site);  access;  REPORT(result, .field = value…);
//
// STEP is the only place where threads switch, and nothing comes between it and the report.
// ANNOUNCE is a REPORT that is made even when only a run's results are wanted. Without
// POOL_OBSERVED these vanish, and what is left is an ordinary pthread pool.
//
// A step never blocks. To wait, a thread loops: try; rt_wait(); report; rt_park(). It calls
// rt_wait_over() when it stops trying. rt_park() may return early, which is how the plain build
// gets to try once more after it has joined the list.
//
// Both builds provide:
//   rt_self()                      the calling thread
//   rt_thread_new(body, argument)  a thread that has not started; rt_thread_free() if it never does
//   rt_thread_start(thread)        false when there are too many threads
//   rt_wait(list, kind, timeout)   joins the list; the time-out runs from the first call
//   rt_signalled(), rt_timed_out() why the wait ended
//   rt_signal_oldest(list, gift), rt_signal_newest(list, gift), rt_gift()
//   rt_interrupt(thread, source), rt_is_interrupted(thread), rt_clear_interrupt()
//   rt_alloc(size), rt_free(block, size)   zeroed memory
//   Latch                          a short lock where no step covers the access
#pragma once

#include "engine/runtime/event.h"

#include <stdatomic.h>
#include <stddef.h>

typedef struct Thread Thread;
typedef void ThreadBody(void *argument);

#ifdef POOL_OBSERVED
#include "engine/runtime/observed.h"
#else
#include "engine/runtime/plain.h"
#endif

// One round of the loop above, inside a step: YES if `ready`, INTERRUPTED or TIMED_OUT if the wait
// must end for that reason, and otherwise WAITS.
static inline Result rt_await(bool ready, WaitList *list, WaitKind kind, Nanos timeout)
{
    Result result = RESULT_WAITS;
    if (ready)
        result = RESULT_YES;
    else if (wait_is_interruptible(kind) && rt_clear_interrupt())
        result = RESULT_INTERRUPTED;
    else if (rt_timed_out())
        result = RESULT_TIMED_OUT;

    if (result == RESULT_WAITS)
        rt_wait(list, kind, timeout);
    else
        rt_wait_over();
    return result;
}
