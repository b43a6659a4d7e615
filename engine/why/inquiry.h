// What the answers to all questions are made with.
#pragma once

#include "engine/why/why.h"

typedef struct {
    const Session *session;
    const View *view;
    const PoolView *pool;
    WhyQuestion question;
    GArray *steps;    // of StepNumber, in any order
    GArray *standing; // of Cause
    int depth;        // of the inquiries that this one is a part of
} Inquiry;

// The latest step of each kind that concerned the task; 0 where there is none.
typedef struct {
    StepNumber at[EVENT_KIND_COUNT];
    StepNumber fate;
    StepNumber latest;
    StepNumber obstacle; // what ended its last failed attempt to get in
    StepNumber leak;     // at which it read a value that was not meant for it
    TaskId task, source; // the latter of a stage that follows another
    StageKind stage;
    bool is_periodic;
} TaskHistory;

enum { PATTERN_KINDS = 4 };

// A kind of step to look for. Unless it names `other`, it is in the pool that is asked about.
typedef struct {
    EventKind kinds[PATTERN_KINDS];
    unsigned gates; // or a FACT_ASKED at one of these: a bit for each Gate
    ThreadId other; // 0 for any
} EventPattern;

enum { GATES_FOR_WORKER = 1 << GATE_ADD_CORE | 1 << GATE_ADD_MAX };

// An event of all zeroes for step 0, and for one that has been let go.
const Event *inquiry_event(const Inquiry *inquiry, StepNumber step);

// The latest such step, at `from` or before it; 0 if there is none.
StepNumber inquiry_find(const Inquiry *inquiry, StepNumber from, EventPattern pattern);
// The same among the steps of the thread that took `from`, which is quicker.
StepNumber inquiry_find_own(const Inquiry *inquiry, StepNumber from, EventPattern pattern);

// The step at which the worker left the count; 0 if there is none.
StepNumber inquiry_find_leaving(const Inquiry *inquiry, ThreadId worker);

// Makes a step one of the causes, unless it is 0, and returns its event.
const Event *inquiry_cite(Inquiry *inquiry, StepNumber step);
// Cites the step that took the pool to the state in `ctl`.
void inquiry_cite_state(Inquiry *inquiry, Ctl ctl);
// Cites the latest interrupt that the thread got before that step.
const Event *inquiry_cite_interrupt(Inquiry *inquiry, ThreadId thread, StepNumber before);

void inquiry_note(Inquiry *inquiry, Cause cause);
// False for the workers of other pools.
static inline bool inquiry_concerns(const Inquiry *inquiry, const ThreadView *thread)
{
    return !thread_is_worker(thread) || thread->pool == inquiry->pool->id;
}

// Notes the answer to a question on which this one depends, without its steps.
void inquiry_note_answer(Inquiry *inquiry, WhyQuestion question);
// Notes what a thread is doing now.
void inquiry_note_thread(Inquiry *inquiry, const ThreadView *thread);
// The same for the first few threads that pass the test. Returns how many do.
int inquiry_note_threads(Inquiry *inquiry, bool (*test)(const ThreadView *thread));
// The first of them, or NULL.
const ThreadView *inquiry_find_thread(const Inquiry *inquiry,
                                      bool (*test)(const ThreadView *thread));
void inquiry_note_guards(Inquiry *inquiry, GuardSet suspects);

// A cause that is about the thread that took this step.
static inline Cause cause_by(CauseKind kind, const Event *event)
{
    return (Cause){.kind = kind,
                   .thread = event->thread,
                   .other = event->other,
                   .task = event->task,
                   .ctl = event->ctl};
}

// The thread that has the task in hand or on its stack, or NULL.
const ThreadView *inquiry_runner(const View *view, TaskId task);

// A worker that is in the count.
bool thread_is_counted(const ThreadView *thread);

// What has become of a task so far. It cites nothing.
TaskHistory task_history(const Inquiry *inquiry, TaskId task);
// Whether the task has met a fate that leaves its future unfinished.
bool task_is_lost(const Inquiry *inquiry, const TaskHistory *history);

// Each returns its verdict.
Cause why_verdict(Inquiry *inquiry);
Cause why_blocked(Inquiry *inquiry, const ThreadView *thread);
// The same for one that waits for a future.
Cause why_awaits_task(Inquiry *inquiry, const ThreadView *thread);
Cause why_local(Inquiry *inquiry);
Cause why_failed(Inquiry *inquiry, const Event *end);
Cause why_cancelled(const Inquiry *inquiry, const Event *cancel);
Cause why_task(Inquiry *inquiry);
Cause why_thread(Inquiry *inquiry);
Cause why_state(Inquiry *inquiry);
Cause why_queue_waits(Inquiry *inquiry);
Cause why_no_growth(const Inquiry *inquiry);
Cause why_not_terminated(Inquiry *inquiry);
Cause why_no_jvm_exit(Inquiry *inquiry);
// Whether a thread that is not a daemon keeps the JVM from exiting.
bool why_jvm_is_held(const View *view);

WhyQuestion why_question_of_read(const Event *read, StepNumber step);

// Whether why_blocked() has something to say.
bool thread_wait_has_reason(const ThreadView *thread);

// For a CompletableFuture. False where a stage fares as any other task does.
bool why_stage(Inquiry *inquiry, const TaskHistory *history, Cause *verdict);

// For a scheduled pool. False where it does as any other thread pool does.
bool why_scheduled_task(Inquiry *inquiry, const TaskHistory *history, Cause *verdict);
// For one that is shut down, with workers and with tasks in its queue.
Cause why_schedule_goes_on(const Inquiry *inquiry);

// For a ForkJoinPool and for virtual threads.
Cause why_stealing_task(Inquiry *inquiry, const TaskHistory *history);
Cause why_stealing_worker(Inquiry *inquiry, ThreadId worker);
Cause why_stealing_size(const Inquiry *inquiry);
Cause why_stealing_goes_on(Inquiry *inquiry);
