#include "engine/recording/translator.h"

void task_give_up(const Step *step, Site site, JavaTask *task, Fate fate, Thrown thrown)
{
    EMIT_AT(step, site, thrown ? RESULT_THREW : RESULT_YES, FACT_GIVEN_UP, .task = task->id,
            .fate = task_set_fate(step, task, fate), .rejection.thrown = thrown);
}

void task_note_failure(const Step *step, const JavaTask *task)
{
    TaskFailure failure = step->thread->thrown;
    failure.offered = line_of_task(step->recording, task);
    java_program_note_failure(step->recording->program, task->id, failure);
}

static const JavaTask *running_task(const JavaThread *thread)
{
    const TaskFrame *frame = frame_top(thread);
    return frame && frame->has_begun ? frame->task : NULL;
}

JavaTask *task_offer(const Step *step, uint32_t hash, uint32_t future, Operation operation)
{
    Recording *recording = step->recording;
    JavaThread *thread = step->thread;
    Repeat repeat = operation_repeat(operation);
    const StatementInfo *statement = begin_statement(
        step, step->record->subject,
        (StatementInfo){.operation = operation,
                        .purpose = PURPOSE_OFFER,
                        .delay = operation >= OPERATION_SCHEDULE ? thread->made.due - step->now : 0,
                        .duration = duration_fixed(repeat ? ABS(thread->made.period) : 0)});
    JavaTask *task = g_new(JavaTask, 1);
    *task = (JavaTask){.id = ++recording->state.tasks,
                       .hash = hash,
                       .future = future,
                       .pool = step->pool,
                       .body = statement->body,
                       .ready = step->now,
                       .run = 1,
                       .repeat = repeat};
    task_assign(&thread->offer, task);
    if (future)
        future_remember(recording, task);
    const JavaTask *parent = running_task(thread);
    EMIT_AT(step, SITE_SCRIPT_TASK, RESULT_YES, FACT_OFFERED, .task = task->id,
            .offer = {.parent = parent ? parent->id : 0,
                      .body = task->body,
                      .has_future = future,
                      .is_named = future,
                      .repeat = repeat});
    return task;
}

// The same record, for the pool of this task.
static Step step_about(const Step *step, const JavaTask *task)
{
    Step about = *step;
    about.pool = task->pool;
    return about;
}

static void start_task(const Step *step, TaskFrame *frame)
{
    JavaTask *task = frame->task;
    frame->has_begun = task->is_placed = true;
    task->runner = step->thread->java_id;
    step->pool->totals->handler_runs |= frame->is_on_caller;
    EMIT_AT(step, SITE_TASK_START, RESULT_YES, FACT_STARTED, .task = task->id,
            .run = {.elapsed = MAX(step->now - task->ready, 0),
                    .body = task->body,
                    .number = task->run,
                    .on_caller = frame->is_on_caller,
                    .has_future = task->future,
                    .is_interrupted = step->thread->is_interrupted});
}

static void end_task(const Step *step, TaskFrame *frame)
{
    JavaTask *task = frame->task;
    bool has_thrown = step->record->phase == PHASE_THREW;
    if (has_thrown)
        task_note_failure(step, task);
    Fate fate = has_thrown || frame->has_failed ? FATE_FAILED
                : task->repeat                  ? FATE_NONE
                                                : FATE_COMPLETED;
    step->thread->statement = frame->statement;
    EMIT_AT(step, SITE_TASK_END, fate == FATE_FAILED ? RESULT_THREW : RESULT_YES, FACT_ENDED,
            .task = task->id, .fate = task_set_fate(step, task, fate),
            .run = {.elapsed = MAX(step->now - task->ready, 0),
                    .body = task->body,
                    .number = task->run,
                    .outcome = fate == FATE_FAILED ? RESULT_THREW : RESULT_YES,
                    .on_caller = frame->is_on_caller,
                    .has_future = task->future || frame->has_failed});
    frame->has_begun = false;
    frame->has_run = true;
    task->runner = 0;
}

static void end_run(const Step *step, TaskFrame *frame)
{
    JavaTask *task = frame->task;
    if (frame->has_begun)
        end_task(step, frame);
    else if (!frame->has_run && task->is_cancelled &&
             !pool_is_scheduled(&task->pool->totals->settings))
        EMIT_AT(step, SITE_FUTURE_CLAIM, RESULT_NO, FACT_SKIPPED, .task = task->id,
                .future.future = task->state);
    bool goes_on = task->repeat && task->run > frame->run && task->queued_at > frame->began;
    if (!task->fate && !goes_on)
        task_give_up(step, SITE_SCHEDULED_DROP, task,
                     task->is_cancelled || !task->repeat ? FATE_CANCELLED : FATE_DISCARDED,
                     THROWN_NOTHING);
    step->thread->is_abrupt = step->record->phase == PHASE_THREW && !frame->is_on_caller;
    frame_pop(step->thread);
}

// A future's task begins only when that calls it, which it does not if it is cancelled.
void on_run(const Step *step)
{
    JavaThread *thread = step->thread;
    TaskFrame *frame = frame_top(thread);
    if (step->record->phase != PHASE_BEGIN) {
        if (frame && !frame->handler_depth && frame->task->pool == step->pool)
            end_run(step, frame);
        return;
    }
    JavaTask *refused = task_in_handler(thread, step->pool);
    JavaTask *task = refused ? refused : frame ? NULL : thread->taken;
    if (!task || task->pool != step->pool)
        return;
    frame = frame_push(thread, task);
    frame->is_on_caller = refused;
    frame->run = task->run;
    frame->began = step->recording->state.steps;
    if (!task->future)
        start_task(step, frame);
}

void on_stage_fails(const Step *step)
{
    TaskFrame *frame = frame_top(step->thread);
    if (!frame || !frame->has_begun || frame->task->future || step->record->phase != PHASE_BEGIN)
        return;
    frame->has_failed = true;
    task_note_failure(step, frame->task);
}

// A handler of the program's own may run the future itself.
void on_future_call(const Step *record_step)
{
    JavaTask *task = future_numbered(record_step->recording, record_step->record->owner);
    TaskFrame *frame = frame_top(record_step->thread);
    if (!task || !frame || frame->task != task)
        return;
    Step step = step_about(record_step, task);
    if (step.record->phase == PHASE_BEGIN && !frame->has_begun) {
        frame->is_on_caller |= frame->handler_depth > 0;
        EMIT(&step, RESULT_YES, FACT_FUTURE, .task = task->id, .future.future = FUTURE_NEW);
        start_task(&step, frame);
    } else if (step.record->phase != PHASE_BEGIN && frame->has_begun) {
        end_task(&step, frame);
    }
}

static void wake_waiters(const Step *step, Site site, JavaTask *task)
{
    while (task->waiters) {
        JavaThread *waiter = thread_find(step->recording, GPOINTER_TO_UINT(task->waiters->data));
        task->waiters = g_slist_delete_link(task->waiters, task->waiters);
        Event *event = EMIT_AT(step, site, yes_if(task->waiters), FACT_FUTURE, .task = task->id,
                               .future.future = task->state);
        wake_thread(step, event, waiter);
    }
}

static void mark_cancelled(const Step *step, JavaTask *task, FutureState state)
{
    task->state = state;
    if (task->is_cancelled)
        return;
    task->is_cancelled = true;
    EMIT_AT(step, SITE_CANCEL_CAS, RESULT_WON, FACT_CANCELLED, .task = task->id,
            .fate = task->runner ? FATE_NONE : task_set_fate(step, task, FATE_CANCELLED),
            .future.future = state == FUTURE_CANCELLED ? state : FUTURE_INTERRUPTING);
}

static FutureState state_in(const Record *record)
{
    return (FutureState)CLAMP(record->value, FUTURE_NEW, FUTURE_INTERRUPTED);
}

void on_future_done(const Step *record_step)
{
    JavaTask *task = future_numbered(record_step->recording, record_step->record->owner);
    if (!task)
        return;
    Step step = step_about(record_step, task);
    FutureState state = state_in(step.record);
    if (state >= FUTURE_CANCELLED) {
        mark_cancelled(&step, task, state);
        wake_waiters(&step, SITE_CANCEL_WAKE, task);
        return;
    }
    task->state = state;
    EMIT(&step, RESULT_WON, FACT_FUTURE, .task = task->id, .future.future = FUTURE_COMPLETING);
    EMIT_AT(&step, SITE_FUTURE_PUBLISH, yes_if(task->waiters), FACT_FUTURE, .task = task->id,
            .future.future = state);
    wake_waiters(&step, SITE_FUTURE_WAKE, task);
}

// The pool's own cancelling belongs to the call that it is in.
void on_future_cancel(const Step *record_step)
{
    const JavaTask *task = future_numbered(record_step->recording, record_step->record->owner);
    if (!task || task->state != FUTURE_NEW || !record_step->record->subject ||
        (task->pool->holds && task->pool->lock_holder == record_step->thread->id))
        return;
    Step step = step_about(record_step, task);
    begin_statement(&step, step.record->subject, (StatementInfo){.operation = OPERATION_CANCEL});
}

void on_future_interrupt(const Step *record_step)
{
    JavaTask *task = future_numbered(record_step->recording, record_step->record->owner);
    if (!task || record_step->record->phase != PHASE_BEGIN)
        return;
    Step step = step_about(record_step, task);
    mark_cancelled(&step, task, FUTURE_INTERRUPTING);
    step.thread->other = step.record->subject;
    interrupt_other(&step, step.site, INTERRUPT_CANCEL, task->id);
}

static Result outcome_of_get(const Step *step)
{
    if (step->record->kind == RECORD_FUTURE_WAIT)
        return RESULT_WAITS;
    if (step->record->kind == RECORD_FUTURE_REPORT)
        return RESULT_YES;
    if (state_in(step->record) > FUTURE_COMPLETING)
        return RESULT_NO; // its report comes next
    bool has_time = step->now < nanos_add(step->thread->wait_began, step->thread->timeout);
    return has_time && step->thread->timeout > 0 ? RESULT_INTERRUPTED : RESULT_TIMED_OUT;
}

void on_future_get(const Step *record_step)
{
    JavaTask *task = future_numbered(record_step->recording, record_step->record->owner);
    Result outcome = outcome_of_get(record_step);
    if (!task || outcome == RESULT_NO)
        return;
    Step step = step_about(record_step, task);
    JavaThread *thread = step.thread;
    void *java_id = GUINT_TO_POINTER(thread->java_id);
    task->waiters = g_slist_remove(task->waiters, java_id);
    if (outcome == RESULT_WAITS || outcome == RESULT_YES)
        begin_statement(&step, step.record->subject,
                        (StatementInfo){.operation = OPERATION_GET, .purpose = PURPOSE_AWAIT});
    if (outcome == RESULT_WAITS) {
        thread->timeout = step.record->value > 0 ? bounded_time(step.record->value) : FOREVER;
        thread->wait_began = step.now;
    }
    thread->is_interrupted &= outcome != RESULT_INTERRUPTED;
    Event *event =
        EMIT(&step, outcome, FACT_GET, .task = task->id,
             .wait = {.kind = WAIT_FUTURE,
                      .outcome = outcome,
                      .duration = thread->timeout,
                      .future = outcome == RESULT_YES ? state_in(step.record) : task->state});
    if (outcome != RESULT_WAITS)
        return;
    begin_wait(&step, event, WAIT_FUTURE, thread->timeout);
    task->waiters = g_slist_prepend(task->waiters, java_id);
    if (thread->home) {
        PoolLines *lines = &step.recording->program->pools[thread->home->id];
        lines->worker_waits = line_numbered(step.recording, step.record->subject);
        lines->waits_with_limit = thread->timeout != FOREVER;
    }
}

static void set_due(const Step *step, Site site, JavaTask *task, Nanos due)
{
    task->ready = due;
    EMIT_AT(step, site, RESULT_YES, FACT_DUE, .task = task->id,
            .due = {.at = due, .run = task->run, .repeat = task->repeat});
}

// A new future has its time before it is any pool's task.
void on_future_due(const Step *record_step)
{
    const Record *record = record_step->record;
    JavaThread *thread = record_step->thread;
    Nanos amount = CLAMP(record->value, -DURATION_LIMIT, DURATION_LIMIT);
    JavaTask *task = future_numbered(record_step->recording, record->owner);
    if (record->kind == RECORD_FUTURE_PERIOD) {
        thread->made.future = record->owner;
        thread->made.period = amount;
    } else if (task) {
        Step step = step_about(record_step, task);
        task->run += task->run < INT_MAX;
        set_due(&step, step.site, task, MAX(step.now + amount, 0));
    } else {
        thread->made.due = record_step->now + amount;
    }
}

void on_schedule(const Step *step)
{
    JavaThread *thread = step->thread;
    Nanos period = thread->made.period;
    thread->made.due = MAX(thread->made.due, step->now);
    JavaTask *task = task_offer(step, (uint32_t)step->record->value, thread->made.future,
                                period > 0   ? OPERATION_SCHEDULE_AT_RATE
                                : period < 0 ? OPERATION_SCHEDULE_WITH_DELAY
                                             : OPERATION_SCHEDULE);
    step->recording->header->has_periodic |= period != 0;
    set_due(step, SITE_SCHEDULE_DUE, task, thread->made.due);
    thread->made.future = 0;
}

void on_schedule_state(const Step *step)
{
    Ctl c = step->thread->ctl = step->pool->totals->ctl;
    if (!step->record->value)
        EMIT(step, RESULT_YES, FACT_NONE, .ctl = c);
    else
        EMIT(step, RESULT_CLOSED, FACT_ASKED, .ctl = c,
             .gate = {.which = GATE_QUEUE,
                      .verdict = RESULT_CLOSED,
                      .found = (int)step->pool->queue.length,
                      .limit = UNBOUNDED});
}

// JDK 8 first asks whether the pool is shut down, and only then whether the task may run.
void on_schedule_answer(const Step *record_step)
{
    const Record *record = record_step->record;
    const JavaTask *task = record_step->thread->taken;
    bool asks_if_closed = record->kind == RECORD_SCHEDULE_CLOSED;
    if ((asks_if_closed && record->value) || (!record_step->pool && !task))
        return;
    Step step = record_step->pool ? *record_step : step_about(record_step, task);
    EMIT(&step, yes_if(asks_if_closed || record->value), FACT_NONE, .ctl = step.pool->totals->ctl);
}
