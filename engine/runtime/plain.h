// runtime.h for the plain build: pthreads, with nothing reported.
#pragma once

#include "engine/base/linked_list.h"

#include <pthread.h>
#include <sched.h>

#define STEP(...) ((void)0)
// The values stay type-checked, but are never worked out.
#define REPORT(outcome, ...) ((void)sizeof((Event){.step.result = (outcome), .kind = __VA_ARGS__}))
#define ANNOUNCE REPORT
#define ENTER(method) ((void)0)
#define ENTER_FOR(method, task) ((void)0)
#define ENTER_PART() ((void)0)
#define ABOUT(task) ((void)0)
#define REMEMBER(value) ((void)sizeof(value))
#define REMEMBER_ONLY(value) ((void)sizeof(value))

enum { CACHE_LINE = 128 };
#define OWN_CACHE_LINE _Alignas(CACHE_LINE)

typedef struct {
    atomic_bool held;
} SpinLock;

static inline void spin_lock(SpinLock *lock)
{
    while (atomic_exchange_explicit(&lock->held, true, memory_order_acquire))
        sched_yield();
}

static inline void spin_unlock(SpinLock *lock)
{
    atomic_store_explicit(&lock->held, false, memory_order_release);
}

typedef struct {
    SpinLock lock;
    atomic_bool occupied;
    LinkedList threads;
} WaitList;

struct Thread {
    pthread_mutex_t mutex; // guards parking only
    pthread_cond_t woken;
    atomic_bool interrupted;
    atomic_bool signalled;
    atomic_bool is_parked;
    bool timed_out;
    bool may_park;
    int spins_to_skip;
    WaitKind waits;
    Nanos deadline;
    WaitList *list;
    ListNode link; // under the list's spin lock, like the item
    void *item;
    ThreadBody *body;
    void *argument;
};

#define rt_current plain_rt_current
#define rt_thread_new plain_rt_thread_new
#define rt_thread_free plain_rt_thread_free
#define rt_thread_start plain_rt_thread_start
#define rt_interrupt plain_rt_interrupt
#define rt_wait plain_rt_wait
#define rt_signal_oldest plain_rt_signal_oldest
#define rt_signal_newest plain_rt_signal_newest
#define rt_alloc plain_rt_alloc
#define rt_free plain_rt_free

extern _Thread_local Thread *rt_current;

Thread *rt_adopt_caller(void);
void rt_leave_list(Thread *self);

static inline Thread *rt_self(void)
{
    return rt_current ? rt_current : rt_adopt_caller();
}

static inline ThreadId rt_id(const Thread *thread)
{
    (void)thread;
    return 0;
}

static inline bool rt_is_daemon(const Thread *thread)
{
    (void)thread;
    return false;
}

static inline int rt_count(atomic_int *counter, int change)
{
    return atomic_fetch_add(counter, change) + change;
}

static inline bool rt_anyone_waits(const WaitList *list)
{
    return list->occupied;
}

// Reads before it writes, since the flag is nearly always clear.
static inline bool take_flag(atomic_bool *flag)
{
    return *flag && atomic_exchange(flag, false);
}

static inline bool rt_signalled(void)
{
    return take_flag(&rt_self()->signalled);
}

static inline bool rt_timed_out(void)
{
    return rt_self()->timed_out;
}

static inline void *rt_handed_item(void)
{
    return rt_self()->item;
}

static inline bool rt_is_interrupted(const Thread *thread)
{
    return thread->interrupted;
}

static inline bool rt_clear_interrupt(void)
{
    return take_flag(&rt_self()->interrupted);
}

static inline void rt_wait_over(void)
{
    if (rt_self()->waits)
        rt_leave_list(rt_current);
}

static inline int rt_choose(int choices)
{
    (void)choices;
    return 0;
}

// Passes a moment if nobody waits in the list, since a worker may be on its way back to it.
void rt_expect_waiter(const WaitList *list);

// Passes a moment before a thread parks, and says whether to try again: a task is often just
// about to come, and parking costs a thousand times as much as taking it.
bool rt_linger(int tries);

void rt_park(void);
