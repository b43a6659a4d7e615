#include "engine/recording/translator.h"

#include <string.h>

static const PoolSpec *settings_of(const Step *step)
{
    return &step->pool->totals->settings;
}

// A handler that tries the same task again is still in the same call.
void on_execute(const Step *step)
{
    uint32_t hash = (uint32_t)step->record->value;
    uint32_t future = (uint32_t)((uint64_t)step->record->value >> 32);
    JavaTask *refused = task_in_handler(step->thread, step->pool);
    if (refused && refused->hash == hash && !refused->is_placed)
        task_assign(&step->thread->offer, refused);
    else
        task_offer(step, hash, future, future ? OPERATION_SUBMIT : OPERATION_EXECUTE);
}

static void note_if_closed(const Step *step, Ctl c)
{
    if (!is_running(c))
        EMIT_AT(step, SITE_EXECUTE_OFFER, RESULT_CLOSED, FACT_ASKED, .ctl = c,
                .gate = {.which = GATE_QUEUE,
                         .verdict = RESULT_CLOSED,
                         .found = (int)step->pool->queue.length,
                         .limit = settings_of(step)->capacity});
}

void on_core(const Step *step)
{
    Ctl c = read_ctl(step);
    Result verdict = yes_if(worker_count_of(c) < settings_of(step)->core);
    EMIT(step, verdict, FACT_ASKED, .ctl = c,
         .gate = {.which = GATE_CORE,
                  .verdict = verdict,
                  .found = worker_count_of(c),
                  .limit = settings_of(step)->core});
    if (verdict == RESULT_NO)
        note_if_closed(step, c);
}

void on_reread(const Step *step)
{
    Ctl c = read_ctl(step);
    EMIT(step, yes_if(is_running(c)), FACT_NONE, .ctl = c);
    note_if_closed(step, c);
}

void on_recheck(const Step *step)
{
    Ctl c = read_ctl(step);
    Result verdict = is_running(c) ? yes_if(worker_count_of(c) > 0) : RESULT_CLOSED;
    EMIT(step, verdict, FACT_ASKED, .ctl = c,
         .gate = {.which = GATE_RECHECK, .verdict = verdict, .found = worker_count_of(c)});
}

static Method caller_of_add_worker(const Step *step)
{
    const JavaThread *thread = step->thread;
    const StatementInfo *call = header_statement(step->recording->header, thread->statement);
    if (thread->is_exiting)
        return METHOD_WORKER_EXIT;
    if (thread->last_site == SITE_ENSURE_WORKER)
        return METHOD_ENSURE_PRESTART;
    if (!call || call->purpose == PURPOSE_OFFER)
        return METHOD_EXECUTE;
    return call->purpose == PURPOSE_SET ? METHOD_SETTER : METHOD_PRESTART;
}

void on_add_worker(const Step *step)
{
    JavaThread *thread = step->thread;
    task_assign(&thread->first, step->record->subject ? thread->offer : NULL);
    thread->limit = step->record->value ? GATE_ADD_CORE : GATE_ADD_MAX;
    thread->callers[METHOD_ADD_WORKER] = caller_of_add_worker(step);
}

static bool admits(const JavaThread *thread, Ctl c)
{
    return is_running(c) || (!at_least(c, STATE_STOP) && !thread->first);
}

void on_add_check(const Step *step)
{
    JavaThread *thread = step->thread;
    RunState before = run_state_of(thread->ctl);
    Ctl c = read_ctl(step);
    // If the state has changed, JDK 8 starts over and reads ctl once more.
    if (step->record->kind == RECORD_ADD_RECHECK && step->recording->header->jdk == JDK_8 &&
        run_state_of(c) != before)
        return;
    int limit = thread->limit == GATE_ADD_CORE ? settings_of(step)->core : settings_of(step)->max;
    limit &= COUNT_MASK;
    thread->room = !admits(thread, c)           ? RESULT_CLOSED
                   : worker_count_of(c) < limit ? RESULT_YES
                                                : RESULT_FULL;
    EMIT(step, thread->room, FACT_ASKED, .ctl = c,
         .gate = {.which = thread->limit,
                  .verdict = thread->room,
                  .found = worker_count_of(c),
                  .limit = limit,
                  .origin = origin_of_worker(thread->callers[METHOD_ADD_WORKER], thread->first)});
    // At SHUTDOWN the JDK looks at the queue before it turns to the limit.
    if (thread->room == RESULT_CLOSED || (thread->room == RESULT_FULL && is_running(c)))
        leave_add_worker(step);
}

void on_add_cas(const Step *step)
{
    if (follow_cas(step))
        EMIT(step, RESULT_WON, FACT_COUNTED, .ctl = step->pool->totals->ctl,
             .cas.expected = (Ctl)step->record->subject);
}

void on_add_new(const Step *step)
{
    Recording *recording = step->recording;
    const Record *record = step->record;
    bool is_made =
        record->phase == PHASE_DONE && record->subject && record->subject != record->thread;
    JavaThread *worker = is_made ? thread_find_or_add(recording, record->subject) : NULL;
    step->thread->other = 0;
    if (!worker || worker->id) {
        EMIT(step, RESULT_NO, FACT_WORKER_FAILED, .worker.reason = LEAVE_NO_THREAD);
        return;
    }
    step->thread->other = worker->java_id;
    worker->id = thread_id(THREAD_WORKER, ++recording->workers_made);
    worker->home = step->pool;
    worker->lock = WORKER_NOT_BEGUN;
    worker->is_daemon = record->value;
    task_assign(&worker->taken, step->thread->first);
    step->pool->totals->threads_created++;
    step->pool->totals->settings.daemon = worker->is_daemon;
    EMIT(step, RESULT_YES, FACT_WORKER_MADE, .other = worker->id,
         .worker = {.lock = WORKER_NOT_BEGUN, .is_daemon = worker->is_daemon});
}

void on_add_join(const Step *step)
{
    Ctl c = read_ctl(step);
    PoolTotals *totals = step->pool->totals;
    ThreadId worker = other_id(step);
    if (!worker)
        return;
    if (!admits(step->thread, c)) {
        EMIT(step, RESULT_CLOSED, FACT_WORKER_FAILED, .ctl = c, .other = worker,
             .worker.reason = LEAVE_SHUT_DOWN);
        return;
    }
    totals->size++;
    totals->largest = MAX(totals->largest, totals->size);
    thread_find(step->recording, step->thread->other)->is_in_set = true;
    EMIT(step, RESULT_YES, FACT_WORKER_JOINED, .ctl = c, .other = worker,
         .worker.pool_size = totals->size);
}

// It is recorded before the call, since the new thread may be quicker than its return.
void on_add_start(const Step *step)
{
    JavaThread *thread = step->thread;
    ThreadId worker = other_id(step);
    bool has_failed = step->record->phase == PHASE_THREW;
    if (!worker)
        return;
    if (thread->first)
        thread->first->is_placed = !has_failed;
    if (has_failed) {
        EMIT(step, RESULT_THREW, FACT_WORKER_FAILED, .other = worker,
             .worker.reason = LEAVE_OUT_OF_THREADS);
        if (thread->first)
            task_give_up(step, SITE_REJECT_ERROR, thread->first, FATE_REJECTED,
                         THROWN_OUT_OF_MEMORY);
        return;
    }
    Event *event = EMIT(step, RESULT_YES, FACT_WORKER_STARTED, .other = worker, .woke = worker);
    event->step.woke_next = SITE_WORKER_BEGIN;
    thread_find(step->recording, thread->other)->cause = step->recording->state.steps;
    leave_add_worker(step);
}

static void begin_rejection(const Step *step)
{
    JavaThread *thread = step->thread;
    TaskFrame *frame = frame_top(thread);
    if (!thread->offer)
        return;
    if (task_in_handler(thread, step->pool) == thread->offer) {
        frame->handler_depth++;
        return;
    }
    Ctl c = step->pool->totals->ctl;
    EMIT(step, RESULT_YES, FACT_REFUSED, .ctl = is_running(thread->ctl) ? thread->ctl : c,
         .rejection.policy = settings_of(step)->policy.kind);
    step->pool->totals->refused++;
    frame_push(thread, thread->offer)->handler_depth = 1;
    thread->offer->is_placed = false;
    PoolLines *lines = &step->recording->program->pools[step->pool->id];
    const SourceLine **first =
        is_running(thread->ctl) ? &lines->refused : &lines->refused_after_shutdown;
    if (!*first)
        *first = line_of_task(step->recording, thread->offer);
}

static void refuse_with_exception(const Step *step, JavaTask *task)
{
    const char *text = step->thread->thrown.text ? step->thread->thrown.text : "";
    bool overflows = g_str_has_prefix(text, "java.lang.StackOverflowError");
    if (task->in_queue.data)
        queue_take_out(step, SITE_REMOVE, task, DEQUEUE_REMOVED, FATE_NONE);
    task_note_failure(step, task);
    task_give_up(step, overflows ? SITE_REJECT_ERROR : SITE_REJECT_ABORT, task, FATE_REJECTED,
                 overflows ? THROWN_STACK_OVERFLOW : THROWN_REJECTED);
}

void on_reject(const Step *step)
{
    JavaThread *thread = step->thread;
    if (step->record->phase == PHASE_BEGIN) {
        begin_rejection(step);
        return;
    }
    TaskFrame *frame = frame_top(thread);
    if (!frame || !frame->handler_depth)
        return;
    JavaTask *task = frame->task;
    task_assign(&thread->offer, task);
    thread->statement = frame->statement;
    if (step->record->phase == PHASE_THREW && !task->fate &&
        (!task->is_placed || task->in_queue.data))
        refuse_with_exception(step, task);
    else if (!task->fate && !task->is_placed)
        task_give_up(step, SITE_REJECT_DISCARD, task, FATE_DISCARDED, THROWN_NOTHING);
    // After a stack overflow, some of the calls in between have left no record.
    if (--frame->handler_depth == 0 || task->fate == FATE_REJECTED)
        frame_pop(thread);
}

void on_reject_state(const Step *step)
{
    if (step->record->phase == PHASE_DONE)
        EMIT(step, yes_if(step->record->value), NOTE_POLICY, .ctl = step->pool->totals->ctl,
             .rejection.policy = settings_of(step)->policy.kind);
}
