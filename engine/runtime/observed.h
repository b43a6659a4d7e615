// runtime.h for the observed build. The hot paths are inline: a step that keeps the same thread
// costs a store and two tests.
#pragma once

#include "engine/base/linked_list.h"
#include "engine/base/random.h"
#include "engine/runtime/deadline_heap.h"

typedef struct Runtime Runtime;
typedef LinkedList WaitList;

// Something that can wait in a list and on a timer.
typedef struct {
    ListNode link;
    void *item;      // from whoever signalled it
    HeapIndex timer; // 0 if none is set
    bool signalled;
    bool timed_out;
} Waiter;

// What a method puts back when it returns.
typedef struct {
    uint64_t identity; // a hash of all that the thread remembers; the explorer compares these
    uint64_t at_entry; // its identity when the method began
    CallPath path;
    TaskId task;
} Frame;

struct Thread {
    Runtime *runtime;
    void *context; // the run's, the same for all its threads
    Frame frame;
    PoolId pool;    // that its steps are about
    Site site;      // of the step that it is in, or will take next
    bool must_stop; // its next STEP has more to do than note the site
    bool reports;   // every step, not only announcements
    bool gives_way;
    bool is_live;
    bool is_fresh; // it has yet to reach its first STEP
    bool daemon;
    bool background; // a periodic helper, which alone does not keep a run going
    WaitKind waits;
    InterruptSource interrupt;
    ThreadId id;
    uint32_t statement;
    StepNumber previous, cause;
    Waiter waiter;
    ListNode turn;    // among the runnable threads, or those that gave way
    ListNode living;  // among all that have started
    void *work_queue; // of a ForkJoinPool's worker
    void *mounted;    // the virtual thread that it carries
    void *locals;     // its ThreadLocal values, or NULL
    Nanos poll_ends;  // while it is in a timed poll() that waits in several rounds; or else 0
    int stage_depth;  // how many stages it is running inside one another
    ThreadBody *body;
    void *argument;
    void *stack; // a fiber or a pthread
};

extern _Thread_local Thread *rt_current;

void rt_switch_point(Thread *self);
void rt_report(Event *event);

static inline void rt_step(Site site)
{
    Thread *self = rt_current;
    self->site = site;
    if (self->must_stop)
        rt_switch_point(self);
}

#define STEP(tag, ...) (rt_step(SITE_##tag), ##__VA_ARGS__)
#define ANNOUNCE(outcome, ...) rt_report(&(Event){.step.result = (outcome), .kind = __VA_ARGS__})
#define REPORT(...) (__builtin_expect(rt_current->reports, 0) ? ANNOUNCE(__VA_ARGS__) : (void)0)

static inline Frame rt_enter(Method method)
{
    Frame *frame = &rt_current->frame;
    Frame outer = *frame;
    frame->at_entry = outer.identity;
    if (method != METHOD_NONE)
        frame->path = outer.path << CALL_PATH_BITS | method;
    return outer;
}

static inline void rt_leave(const Frame *outer)
{
    rt_current->frame = *outer;
    rt_current->frame.identity++;
}

static inline void rt_remember(uint64_t from, uint64_t value)
{
    rt_current->frame.identity = hash_mix(from, value);
}

// Opens a method. When it returns, the thread forgets the steps that it took inside.
#define ENTER(method) \
    const Frame outer_frame __attribute__((cleanup(rt_leave), unused)) = rt_enter(METHOD_##method)
// The same for a method whose steps are about this task, or about none.
#define ENTER_FOR(method, task) \
    ENTER(method);              \
    ABOUT(task)
// The same for a C function that is only part of a Java method.
#define ENTER_PART() ENTER(NONE)
static inline PoolId rt_turn_to(PoolId pool)
{
    PoolId outer = rt_current->pool;
    rt_current->pool = pool;
    return outer;
}

static inline void rt_turn_back(const PoolId *outer)
{
    rt_current->pool = *outer;
}

// Until the block ends, the thread's steps are about this pool.
#define ON_POOL(pool) \
    const PoolId outer_pool __attribute__((cleanup(rt_turn_back), unused)) = rt_turn_to(pool)

#define ABOUT(about) (rt_current->frame.task = task_id(about))

// The explorer takes two threads for the same if they have taken the same steps with the same
// results. REMEMBER adds a value that later steps depend on, and that no result has shown.
// REMEMBER_ONLY forgets the method's steps so far: from here on, only this value matters.
#define REMEMBER_FROM(identity, value) \
    (rt_current->reports ? rt_remember(identity, (uint64_t)(value)) : (void)0)
#define REMEMBER(value) REMEMBER_FROM(rt_current->frame.identity, value)
#define REMEMBER_ONLY(value) REMEMBER_FROM(hash_mix(rt_current->frame.at_entry, __LINE__), value)

#define OWN_CACHE_LINE

typedef struct {
    char unused;
} SpinLock;

static inline void spin_lock(SpinLock *lock)
{
    (void)lock;
}

static inline void spin_unlock(SpinLock *lock)
{
    (void)lock;
}

static inline Thread *rt_self(void)
{
    return rt_current;
}

static inline ThreadId rt_id(const Thread *thread)
{
    return thread ? thread->id : 0;
}

static inline bool rt_is_daemon(const Thread *thread)
{
    return thread->daemon;
}

// Changes a counter, and returns its new value. Only one thread runs at a time.
static inline int rt_count(atomic_int *counter, int change)
{
    int count = atomic_load_explicit(counter, memory_order_relaxed) + change;
    atomic_store_explicit(counter, count, memory_order_relaxed);
    return count;
}

// The step is taken again, once the thread has been woken.
static inline void rt_park(void)
{
    rt_step(rt_current->site);
}

static inline bool rt_linger(int tries)
{
    (void)tries;
    return false;
}

static inline void rt_expect_waiter(const WaitList *list)
{
    (void)list;
}

static inline bool rt_anyone_waits(const WaitList *list)
{
    return list->head;
}

// True once for each signal.
static inline bool rt_signalled(void)
{
    bool signalled = rt_current->waiter.signalled;
    rt_current->waiter.signalled = false;
    return signalled;
}

bool rt_timer_is_due(void);

// A thread that is woken at the very end of its time does not wait again for its timer.
static inline bool rt_timed_out(void)
{
    return rt_current->waiter.timed_out || (rt_current->waiter.timer && rt_timer_is_due());
}

static inline void *rt_handed_item(void)
{
    return rt_current->waiter.item;
}

static inline bool rt_is_interrupted(const Thread *thread)
{
    return thread->interrupt != INTERRUPT_NONE;
}

static inline bool rt_clear_interrupt(void)
{
    bool was_set = rt_is_interrupted(rt_current);
    rt_current->interrupt = INTERRUPT_NONE;
    return was_set;
}

void rt_cancel_timer(void);

static inline void rt_wait_over(void)
{
    Waiter *waiter = &rt_current->waiter;
    linked_list_remove(&waiter->link);
    if (waiter->timer)
        rt_cancel_timer();
    waiter->signalled = waiter->timed_out = false;
    waiter->item = NULL;
}

// Moves an array, which may be NULL, to one of twice the room.
void *rt_grow(void *items, uint32_t *room, size_t item_size);

// Which of several equally legal things happens: 0, unless the schedule says otherwise.
int rt_choose(int choices);

// The rest is for scripts, which run only here.
Nanos rt_now(void);
// Lets every other thread run until it blocks, before this one's next step.
void rt_give_way(void);
// Ends the run with this step.
void rt_halt(void);
// The clock goes no further than this, and a later timer ends the run. It starts as FOREVER.
void rt_set_horizon(Nanos horizon);

// Can anything still happen without the background threads?
bool rt_foreground_is_busy(void);
int rt_count_non_daemons(void);
// Inside a step: the thread no longer keeps the JVM alive. Counts those that still do.
int rt_become_daemon(void);
