// The observed runtime, seen from outside: who may step, the clock, and the two ways to drive it.
//
// The model runs threads as fibers on a simulated clock. Live, they are pthreads, and one mutex
// lets one run at a time. Both share the run queue, wait lists and timers.
#pragma once

#include "engine/runtime/runtime.h"

// Besides main, so that a pool of exactly this size fits.
enum { MODEL_THREAD_LIMIT = 10000, LIVE_THREAD_LIMIT = 512 };

typedef struct {
    bool live;
    double speed;
    bool snapshots;
    int thread_limit; // 0 for the runtime's own
    int nesting;      // how many tasks may run inside another, on one stack
} RuntimeOptions;

Runtime *runtime_new(RuntimeOptions options);

// Ends the threads where they stand, and frees all that rt_alloc() gave out.
void runtime_free(Runtime *runtime);

// Until runtime_leave(), the caller may use rt_alloc() and start threads, as a thread would.
void runtime_visit(Runtime *runtime);
// Sets the context of the threads made from now on.
void runtime_set_context(Runtime *runtime, void *context);
void runtime_leave(Runtime *runtime);

// One step by `thread`, or the default step for NULL. `choice` answers rt_choose().
bool runtime_step(Runtime *runtime, Thread *thread, int choice, Event *event);
bool runtime_fire_timer(Runtime *runtime, Event *event);

// Starts a thread, as a step of that thread. Call it during a visit.
bool runtime_inject(Runtime *runtime, Thread *thread, Nanos at, Event *event);

void runtime_run(Runtime *runtime, Observer observer);

// For the observer, on the model: runtime_run() returns when the running thread next waits. A
// further call goes on as if it had not.
void runtime_pause(Runtime *runtime);

Nanos runtime_now(const Runtime *runtime);
bool runtime_is_halted(const Runtime *runtime);

// The time of the default next step, or FOREVER if the run is at rest.
Nanos runtime_next_time(const Runtime *runtime);

// Whom the default schedule would pick. NULL if it would fire a timer, or is at rest.
Thread *runtime_default_thread(const Runtime *runtime);

// The thread whose timer is due first, or NULL.
Thread *runtime_timer_thread(const Runtime *runtime);

// The threads that may step: the first after NULL, and NULL after the last.
Thread *runtime_next_ready(const Runtime *runtime, const Thread *after);

// NULL unless that thread may step.
Thread *runtime_ready_thread(const Runtime *runtime, ThreadId id);
