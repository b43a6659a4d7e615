// All that an executor asks of the world: threads, waiting, memory, and a way to report its steps.
//
// An executor is compiled twice. With POOL_OBSERVED it runs on the live or the model runtime, and
// threads switch only at a STEP: from one to the next, a thread runs alone. Each step makes one
// access to shared state, and reports it once, with
//
//     REPORT(result, kind, .field = value…);
//
// ANNOUNCE is a REPORT that is made even when only a run's results are wanted. Their arguments may
// never be worked out, so they must have no side effects. Without POOL_OBSERVED all these vanish,
// and what is left is an ordinary pthread pool.
//
// A step never blocks. To wait, a thread loops: try; rt_wait(); report; rt_park(). It calls
// rt_wait_over() when it stops trying. rt_park() may return early, which is how the plain build
// gets to try once more after it has joined the list.
//
// Besides the functions below, each build has its own, mostly inline:
//   rt_self()                      the calling thread
//   rt_signalled(), rt_timed_out() why its wait ended; rt_handed_item() is what the signal brought
//   rt_is_interrupted(thread), rt_clear_interrupt()
//   WaitList, and SpinLock, a short lock where no step covers the access
#pragma once

#include "engine/trace/event.h"

#include <stdatomic.h>
#include <stddef.h>

typedef struct Thread Thread;
typedef void ThreadBody(void *argument);

#ifdef POOL_OBSERVED
#include "engine/runtime/observed.h"
#else
#include "engine/runtime/plain.h"
#endif

// A thread that has not started. Free it if it never does.
Thread *rt_thread_new(ThreadBody *body, void *argument);
void rt_thread_free(Thread *thread);
// False when there are too many threads.
bool rt_thread_start(Thread *thread);
void rt_interrupt(Thread *thread, InterruptSource source);

// Joins the list. The time-out runs from the first call.
void rt_wait(WaitList *list, WaitKind kind, Nanos timeout);
// These give the thread that they woke, or NULL.
Thread *rt_signal_oldest(WaitList *list, void *item);
Thread *rt_signal_newest(WaitList *list, void *item);

// Zeroed memory.
void *rt_alloc(size_t size);
void rt_free(void *block, size_t size);

// One round of the loop above, inside a step: YES if `ready`, INTERRUPTED or TIMED_OUT if the wait
// must end for that reason, and otherwise WAITS. With no time to wait for a signal, a thread does
// not block at all. A sleep of no time still lets others run.
static inline Result rt_await(bool ready, WaitList *list, WaitKind kind, Nanos timeout)
{
    Result result = RESULT_WAITS;
    if (ready)
        result = RESULT_YES;
    else if (wait_is_interruptible(kind) && rt_clear_interrupt())
        result = RESULT_INTERRUPTED;
    else if (rt_timed_out() || (list && timeout == 0))
        result = RESULT_TIMED_OUT;

    if (result == RESULT_WAITS)
        rt_wait(list, kind, timeout);
    else
        rt_wait_over();
    return result;
}
