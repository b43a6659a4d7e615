// The recording's insides, shared by its files.
//
//   recording.c        records come in, and those about the program as a whole are dealt with
//   translator.c       which step each record is
//   events.c           how an event is completed, and when it is passed on
//   thread_dump.c      what a dump of the threads shows
//   registry.c         threads and notices, and their entries in the header
//   registry_lines.c   the user's files and lines, and the calls made there
//   registry_pools.c   pools, their settings and their names
//   tasks.c            how long tasks and futures are kept, and who is running them
//   steps_execute.c    execute(), addWorker() and rejection
//   steps_worker.c     runWorker(), getTask() and processWorkerExit()
//   steps_lifecycle.c  shutting down, mainLock, and the setters
//   steps_queue.c      what is in each queue
//   steps_task.c       runs of tasks, their futures, and their schedules
#pragma once

#include "engine/recording/recording.h"

typedef struct JavaPool JavaPool;

// One Runnable can be many tasks: each call of execute() makes one.
typedef struct {
    int references;
    TaskId id;
    uint32_t hash, future; // the second is 0 if it has none
    JavaPool *pool;
    int body;
    GList in_queue; // `data` is set while it is queued
    StepNumber queued_at;
    Nanos ready; // when it was offered, or else is due
    int run;
    Repeat repeat;
    Fate fate;
    FutureState state;
    uint32_t runner; // Java's id of it
    bool is_placed;  // a worker, the queue or its caller has taken it
    bool is_cancelled;
    GSList *waiters; // Java's ids of the threads in get()
} JavaTask;

struct JavaPool {
    PoolId id;
    uint32_t number; // the agent's
    PoolTotals *totals;
    bool has_hooks;
    bool has_marks;      // its queue tells when a call waits
    bool is_plain;       // its queue is the JDK's own, first in and first out
    GQueue queue;        // of JavaTask
    GHashTable *by_hash; // the same, unless it is plain
    ThreadId lock_holder;
    int holds;
    GQueue lock_waiters, termination_waiters; // of Java's ids
    int non_daemons;
};

// A task that a thread is running, or for which it is in the rejection handler.
typedef struct {
    JavaTask *task;
    uint32_t statement;
    int handler_depth; // 0 for a run
    int run;
    StepNumber began;
    bool has_begun, has_run, has_failed, is_on_caller;
} TaskFrame;

typedef struct {
    uint32_t java_id;
    ThreadId id; // 0 until its first step
    char *name;
    JavaPool *home; // of a worker
    bool is_daemon;

    Site last_site;
    Method callers[METHOD_COUNT]; // of each method, when the thread was last in it
    CallPath path;
    StepNumber last_step, cause;
    WaitKind waits;
    Nanos deadline;
    bool is_interrupted;
    uint32_t statement;
    JavaPool *pool;   // that its latest step was about
    uint64_t held_as; // with --step: its place among the held threads; 0 unless it is held
    uint64_t turn_since;

    JavaTask *offer; // in execute()
    JavaTask *first; // in addWorker(), the same or NULL
    JavaTask *taken; // a worker's
    GArray *frames;  // of TaskFrame
    Ctl ctl;         // as it last read it
    Gate limit;      // of addWorker()
    Result room;     // as addWorker() last found it
    uint32_t other;  // Java's id of the worker that it is making or looking at
    WorkerLock lock; // a worker's own
    RunState target;
    Setting setting;
    int64_t completed;
    Nanos timeout, wait_began;
    bool has_timed_out, is_leaving, is_exiting, is_abrupt, is_awaiting, is_offering, is_in_set;
    bool must_interrupt; // in shutdownNow()
    Site taking;         // its take() or poll(), until that has given it a task or ended
    uint32_t setter_line;
    struct {
        uint32_t future;
        Nanos due, period;
    } made;             // the latest scheduled future
    TaskFailure thrown; // for its next record
} JavaThread;

enum { LONGEST_CLASS_NAME = 120 };
enum { MOST_PENDING_EVENTS = 1 << 10, THREADS_CACHED = 64, FUTURES_KEPT = 1 << 16 };

// Futures that have ended, for as long as get() may yet ask for them.
typedef struct {
    JavaTask **tasks; // a ring of FUTURES_KEPT
    uint64_t count;
} EndedFutures;

struct Recording {
    RecordingSetup setup;
    RecordingState state;
    Sequencer *sequencer;
    TraceHeader *header;
    JavaProgram *program;

    GHashTable *threads; // of JavaThread, by Java's id
    JavaThread *cached_threads[THREADS_CACHED];
    uint32_t main_thread, workers_made, threads_named;
    ThreadId other_threads; // stands for the callers beyond the limit
    uint64_t turns;
    JavaPool pools[RECORDED_POOL_LIMIT];
    GHashTable *pending_pools; // of JavaPool, by number, while their settings come in
    GHashTable *files;         // of SourceFile, by path
    size_t source_bytes;
    GPtrArray *lines;       // of SourceLine, by number
    GHashTable *statements; // their numbers
    GHashTable *futures;    // of JavaTask, by the agent's number
    EndedFutures ended, failed_or_dropped;
    struct {
        Standstill found;
        bool can_go_on, has_caller;
    } dump; // the thread dump that is being read

    Event events[MOST_PENDING_EVENTS]; // by step
    StepNumber steps_released;
};

// A record, as it is being turned into events.
typedef struct {
    Recording *recording;
    const Record *record;
    const char *text;
    JavaThread *thread;
    JavaPool *pool;
    Site site;
    Nanos now;
} Step;

typedef void StepHandler(const Step *step);

// translator.c
void translate(Recording *recording, const Entry *entry);
Nanos bounded_time(int64_t nanos);

// events.c. Passes the pending events to the observer, up to that step.
void release_events(Recording *recording, StepNumber until);

// Completes the event and returns it, so that the caller can add to it before the next. Its task,
// unless given, is the one that the site's method is about.
Event *emit_event(const Step *step, Event *event);
#define EMIT_AT(context, where, outcome, ...) \
    emit_event(context,                       \
               &(Event){.step = {.site = (where), .result = (outcome)}, .kind = __VA_ARGS__})
#define EMIT(context, ...) EMIT_AT(context, (context)->site, __VA_ARGS__)

// NULL once the observer has had it.
Event *pending_event(Recording *recording, StepNumber step);
// The step that was just emitted leaves its thread waiting.
void begin_wait(const Step *step, Event *event, WaitKind kind, Nanos timeout);
// Emits the step at which its thread begins a wait with no time-out.
Event *emit_endless_wait(const Step *step, WaitKind kind);

// Makes the event the one that wakes `thread`. Does nothing if that is NULL, or is not waiting.
void wake_thread(const Step *step, Event *event, JavaThread *thread);
// Tells the thread's latest event, if that is still pending, which step comes next.
void name_next_step(Recording *recording, const JavaThread *thread, Site next);

// thread_dump.c
void dump_add_thread(Recording *recording, const Entry *entry);
void dump_end(Recording *recording, const Record *record);

// registry.c
void registry_begin(Recording *recording);
void registry_clear(Recording *recording);
JavaThread *thread_find(Recording *recording, uint32_t java_id); // or NULL
JavaThread *thread_find_or_add(Recording *recording, uint32_t java_id);
// Call it between two records, whenever a thread is named.
void threads_forget_idle(Recording *recording);
void thread_forget(Recording *recording, JavaThread *thread);
ThreadId thread_list(Recording *recording, const JavaThread *thread);
ThreadId other_id(const Step *step);
void add_notice(Recording *recording, NoticeKind kind, const char *name);
char *plain_name(const char *text, int most_characters);

// registry_pools.c
JavaPool *pool_find(Recording *recording, uint32_t number); // NULL unless the trace has it
void pool_take_setting(Recording *recording, JavaPool *pool, const Entry *entry);
void pool_take_part(Recording *recording,
                    const Entry *entry); // a setting of a new pool, or its RECORD_POOL

// registry_lines.c
void source_add(Recording *recording, const char *text);
void line_add(Recording *recording, const Entry *entry);
const SourceLine *line_numbered(const Recording *recording, uint32_t number); // or NULL
const SourceLine *line_of_task(const Recording *recording, const JavaTask *task);
// The thread makes a call on that line. Adds the statement to the header if it is new.
const StatementInfo *begin_statement(const Step *step, uint32_t line, StatementInfo call);

// tasks.c
void task_assign(JavaTask **holder, JavaTask *task); // either may be NULL
// Returns the fate, or FATE_NONE if the task has one already.
Fate task_set_fate(const Step *step, JavaTask *task, Fate fate);
JavaTask *future_numbered(const Recording *recording, uint32_t number); // or NULL
void future_remember(Recording *recording, JavaTask *task);
void futures_clear_all(Recording *recording);
TaskFrame *frame_top(const JavaThread *thread); // or NULL
TaskFrame *frame_push(JavaThread *thread, JavaTask *task);
void frame_pop(JavaThread *thread);
// The task for which the thread is in this pool's handler, or NULL.
JavaTask *task_in_handler(const JavaThread *thread, const JavaPool *pool);

// steps_task.c
JavaTask *task_offer(const Step *step, uint32_t hash, uint32_t future, Operation operation);
void task_give_up(const Step *step, Site site, JavaTask *task, Fate fate, Thrown thrown);
void task_note_failure(const Step *step, const JavaTask *task);

// steps_queue.c
void queue_forget_all(JavaPool *pool);
void queue_take_out(const Step *step, Site site, JavaTask *task, Dequeue how, Fate fate);

// steps_worker.c
void look_if_spare(const Step *step);
void look_at_floor(const Step *step, bool has_queued);
// The thread's addWorker() has returned. For an exiting worker, that was its last step.
void leave_add_worker(const Step *step);

// steps_lifecycle.c
Ctl read_ctl(const Step *step); // from the record; the thread remembers it
void count_workers_left(const Step *step);
void interrupt_other(const Step *step, Site site, InterruptSource source, TaskId task);
// True if the CAS won. Otherwise this has emitted its step.
bool follow_cas(const Step *step);

StepHandler on_execute, on_core, on_reread, on_recheck, on_add_worker, on_add_check, on_add_cas,
    on_add_new, on_add_join, on_add_start, on_reject, on_reject_state;
StepHandler on_decrement_begins, on_decrement, on_worker_begin, on_worker_lock, on_worker_state,
    on_worker_clear, on_worker_interrupt, on_worker_hook, on_worker_unlock, on_worker_exit,
    on_get_check, on_exit_remove, on_exit_state;
StepHandler on_call, on_main_lock, on_main_unlock, on_terminate_check, on_state_cas,
    on_terminate_done, on_idle_flag, on_idle_lock, on_interrupt, on_advance_read, on_stop_flag,
    on_stop_worker, on_await, on_setting, on_surplus, on_prestart;
StepHandler on_offer, on_take, on_queue_look, on_drain, on_remove, on_purged, on_mark;
StepHandler on_run, on_stage_fails, on_future_call, on_future_done, on_future_cancel,
    on_future_interrupt, on_future_get, on_future_due, on_schedule, on_schedule_state,
    on_schedule_answer;
