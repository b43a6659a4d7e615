// The live host: threads are pthreads, and the system decides who goes next.
//
// A thread holds the one mutex from each switch point to the next, and never while it waits. Every
// switch point is a gate: open while the run goes by itself on the real clock, and otherwise opened
// for one step at a time, with the clock stopped in between.
#include "engine/base/sanitizers.h"
#include "engine/base/timed_wait.h"
#include "engine/runtime/host.h"

#include <glib.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>

enum { STACK_SIZE = (WITH_ASAN || WITH_TSAN ? 1024 : 128) * 1024 };

typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t driver;
    int moving; // threads that are not at a gate
    int alive;
    bool closing;
    bool granted;    // one step may pass
    Thread *grantee; // NULL for whoever gets there first
    Nanos real_origin, clock_origin;
    Nanos driver_wakes_at;
    bool has_ended_thread;
    pthread_t ended_thread; // each thread that ends joins the one before it
} Live;

typedef struct {
    pthread_cond_t gate;
    jmp_buf quit;
} LiveThread;

static void *live_open(Runtime *runtime)
{
    (void)runtime;
    Live *live = g_new(Live, 1);
    *live = (Live){.mutex = PTHREAD_MUTEX_INITIALIZER, .driver = PTHREAD_COND_INITIALIZER};
    return live;
}

static void open_gate(Thread *thread)
{
    pthread_cond_signal(&((LiveThread *)thread->stack)->gate);
}

static void open_gates(const LinkedList *threads)
{
    for (ListNode *link = threads->head; link; link = link->next)
        open_gate(thread_of_turn(link));
}

static void live_wake(Thread *thread)
{
    if (!thread->runtime->stepping)
        open_gate(thread);
}

static void live_visit(Runtime *runtime)
{
    pthread_mutex_lock(&((Live *)runtime->hosted)->mutex);
}

static void live_leave(Runtime *runtime)
{
    Live *live = runtime->hosted;
    while (live->granted || live->moving > 0)
        pthread_cond_wait(&live->driver, &live->mutex);
    pthread_mutex_unlock(&live->mutex);
}

static void live_close(Runtime *runtime)
{
    Live *live = runtime->hosted;
    pthread_mutex_lock(&live->mutex);
    live->closing = true;
    for (ListNode *link = runtime->state.living.head; link; link = link->next)
        open_gate(thread_of_living(link));
    while (live->alive > 0)
        pthread_cond_wait(&live->driver, &live->mutex);
    pthread_mutex_unlock(&live->mutex);
    if (live->has_ended_thread)
        pthread_join(live->ended_thread, NULL);
    pthread_cond_destroy(&live->driver);
    pthread_mutex_destroy(&live->mutex);
    g_free(live);
}

static double speed_of(const Runtime *runtime)
{
    return runtime->options.speed > 0 ? runtime->options.speed : 1;
}

static void read_clock(Runtime *runtime)
{
    const Live *live = runtime->hosted;
    double passed = (double)(nanos_now() - live->real_origin) * speed_of(runtime);
    scheduler_set_clock(runtime, live->clock_origin + (Nanos)MIN(passed, (double)(FOREVER >> 1)));
}

static Nanos earliest_deadline(const Runtime *runtime)
{
    const HeapEntry *timer = heap_earliest(&runtime->state.timers);
    return timer ? MIN(timer->deadline, runtime->state.horizon) : FOREVER;
}

static bool is_over(const Runtime *runtime)
{
    return runtime_next_time(runtime) == FOREVER;
}

// After a thread has stopped moving: lets a script resume, or the driver look.
static void pass_on(Runtime *runtime)
{
    Live *live = runtime->hosted;
    live->moving--;
    if (runtime->stepping) {
        if (live->moving == 0)
            pthread_cond_signal(&live->driver);
        return;
    }
    Thread *next = runtime_default_thread(runtime);
    if (next && next->waits == WAIT_TURN) {
        scheduler_prefer(next);
        open_gate(next);
    }
    if (is_over(runtime) || earliest_deadline(runtime) < live->driver_wakes_at)
        pthread_cond_signal(&live->driver);
}

static bool may_pass(const Thread *self)
{
    const Runtime *runtime = self->runtime;
    const Live *live = runtime->hosted;
    if (runtime->state.halted || self->waits != WAIT_NONE)
        return false;
    return !runtime->stepping || (live->granted && (!live->grantee || live->grantee == self));
}

static void live_switch_point(Thread *self)
{
    Runtime *runtime = self->runtime;
    Live *live = runtime->hosted;
    LiveThread *own = self->stack;
    pthread_mutex_unlock(&live->mutex); // another thread may get in here
    pthread_mutex_lock(&live->mutex);
    scheduler_arrive(self);
    pass_on(runtime);
    while (!may_pass(self) && !live->closing)
        pthread_cond_wait(&own->gate, &live->mutex);
    live->moving++;
    if (live->closing)
        _longjmp(own->quit, 1);
    if (runtime->stepping) {
        live->granted = false;
        scheduler_prefer(self);
    } else {
        read_clock(runtime);
    }
}

static void end_thread(Thread *self)
{
    Runtime *runtime = self->runtime;
    Live *live = runtime->hosted;
    LiveThread *own = self->stack;
    scheduler_retire(self);
    pass_on(runtime);
    bool has_earlier = live->has_ended_thread;
    pthread_t earlier = live->ended_thread;
    live->has_ended_thread = true;
    live->ended_thread = pthread_self();
    if (--live->alive == 0)
        pthread_cond_signal(&live->driver);
    pthread_mutex_unlock(&live->mutex);

    pthread_cond_destroy(&own->gate);
    g_free(own);
    if (has_earlier)
        pthread_join(earlier, NULL);
}

static void *run_thread(void *thread)
{
    rt_current = thread;
    live_visit(rt_current->runtime);
    if (!_setjmp(((LiveThread *)rt_current->stack)->quit))
        rt_current->body(rt_current->argument);
    end_thread(rt_current);
    return NULL;
}

// Signals are for the thread that owns the terminal, so the new one is born with them blocked.
static bool create_pthread(Thread *thread)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t handle;
    bool created = pthread_create(&handle, &attributes, run_thread, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return created;
}

static bool live_start(Thread *thread)
{
    Live *live = thread->runtime->hosted;
    LiveThread *own = thread->stack = g_new0(LiveThread, 1);
    pthread_cond_init(&own->gate, NULL);
    if (!create_pthread(thread)) {
        pthread_cond_destroy(&own->gate);
        g_free(own);
        return false;
    }
    live->moving++;
    live->alive++;
    return true;
}

static void live_step(Runtime *runtime, Thread *thread)
{
    Live *live = runtime->hosted;
    live_visit(runtime);
    live->granted = true;
    live->grantee = thread;
    if (thread) {
        scheduler_prefer(thread);
        open_gate(thread);
    } else {
        open_gates(&runtime->state.runnable);
    }
    live_leave(runtime);
}

static void live_run(Runtime *runtime)
{
    Live *live = runtime->hosted;
    live_visit(runtime);
    runtime->stepping = false;
    live->real_origin = nanos_now();
    live->clock_origin = runtime->state.now;
    Thread *first = runtime_default_thread(runtime);
    if (first)
        scheduler_prefer(first);
    open_gates(&runtime->state.runnable);

    while (!is_over(runtime) || live->moving > 0) {
        live->driver_wakes_at = runtime->state.halted ? FOREVER : earliest_deadline(runtime);
        Nanos left = FOREVER;
        if (live->driver_wakes_at != FOREVER) {
            read_clock(runtime);
            double scaled =
                (double)(live->driver_wakes_at - runtime->state.now) / speed_of(runtime);
            left = (Nanos)MIN(scaled, (double)MINUTE);
        }
        if (left > 0) {
            timed_wait(&live->driver, &live->mutex, left);
            continue;
        }
        scheduler_fire_timer(runtime);
        heap_close_up(&runtime->state.timers);
    }
    runtime->stepping = true;
    live_leave(runtime);
}

const Host live_host = {
    .open = live_open,
    .close = live_close,
    .start = live_start,
    .switch_point = live_switch_point,
    .step = live_step,
    .run = live_run,
    .wake = live_wake,
    .visit = live_visit,
    .leave = live_leave,
};
