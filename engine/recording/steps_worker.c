#include "engine/recording/translator.h"

void on_decrement_begins(const Step *step)
{
    step->thread->is_leaving = true;
}

static void leave_set(JavaPool *pool, JavaThread *worker)
{
    if (!worker->is_in_set)
        return;
    worker->is_in_set = false;
    pool->totals->size--;
    pool->non_daemons -= !worker->is_daemon && worker->lock != WORKER_NOT_BEGUN;
}

static void roll_back(const Step *step)
{
    ThreadId id = other_id(step);
    JavaThread *worker = id ? thread_find(step->recording, step->thread->other) : NULL;
    if (worker)
        leave_set(step->pool, worker);
    EMIT_AT(step, SITE_UNDO_COUNT, RESULT_YES, FACT_WORKER_LEFT, .ctl = step->pool->totals->ctl,
            .other = id,
            .worker = {.reason = LEAVE_ROLLED_BACK,
                       .is_removed = true,
                       .pool_size = step->pool->totals->size});
    if (worker && worker != step->thread)
        thread_forget(step->recording, worker);
}

// JDK 8 lowers the count by a loop of CASes, of which only the one that wins is a step.
void on_decrement(const Step *step)
{
    JavaThread *thread = step->thread;
    PoolTotals *totals = step->pool->totals;
    if (step->record->kind == RECORD_DECREMENT_CAS && !thread->is_leaving) {
        if (follow_cas(step))
            EMIT(step, RESULT_WON, FACT_WORKER_LEFT, .ctl = totals->ctl, .other = thread->id,
                 .worker = {.expected = (Ctl)step->record->subject, .reason = LEAVE_SPARE});
        return;
    }
    if (step->record->kind == RECORD_DECREMENT_CAS && !step->record->extra)
        return;
    thread->is_leaving = false;
    totals->ctl = read_ctl(step);
    if (thread->last_site == SITE_UNDO_LOCK)
        roll_back(step);
    else
        EMIT_AT(step, thread->is_exiting ? SITE_EXIT_COUNT : SITE_GET_LEAVE, RESULT_YES,
                FACT_WORKER_LEFT, .ctl = totals->ctl, .other = thread->id,
                .worker.reason = thread->is_exiting ? LEAVE_THREW : LEAVE_SHUT_DOWN);
}

void on_worker_begin(const Step *step)
{
    JavaThread *thread = step->thread;
    if (!thread->home)
        return;
    EMIT(step, RESULT_YES, FACT_WORKER_LOCK, .other = thread->id,
         .worker_lock = {.lock = WORKER_FREE, .found = thread->lock});
    step->pool->non_daemons += !thread->is_daemon;
    thread->lock = WORKER_FREE;
}

void on_worker_lock(const Step *step)
{
    JavaThread *thread = step->thread;
    if (!thread->home)
        return;
    if (step->record->value) {
        thread->lock = WORKER_LOCKED;
        EMIT(step, RESULT_YES, FACT_WORKER_LOCK, .other = thread->id,
             .worker_lock.lock = WORKER_LOCKED);
    } else if (!thread->waits) {
        emit_endless_wait(step, WAIT_WORKER_LOCK);
    }
}

void on_worker_state(const Step *step)
{
    Ctl c = read_ctl(step);
    EMIT(step, yes_if(at_least(c, STATE_STOP)), FACT_NONE, .ctl = c);
}

void on_worker_clear(const Step *step)
{
    step->thread->is_interrupted = false;
    EMIT(step, yes_if(step->record->value), FACT_NONE);
}

// The JDK skips interrupt() if the flag is set already. Our executor has one step for both cases.
void on_worker_interrupt(const Step *step)
{
    if (step->record->kind == RECORD_WORKER_FLAG && !step->record->value)
        return;
    step->thread->is_interrupted = true;
    EMIT(step, RESULT_YES, FACT_INTERRUPTED, .other = step->thread->id,
         .interrupt.source = INTERRUPT_STOP);
}

void on_worker_hook(const Step *step)
{
    JavaTask *task = step->thread->taken;
    bool is_before = step->site == SITE_WORKER_BEFORE;
    if (step->record->phase == PHASE_BEGIN) {
        EMIT(step, RESULT_YES, FACT_HOOK,
             .hook = {.which = is_before ? HOOK_BEFORE : HOOK_AFTER,
                      .thrown = step->record->subject ? THROWN_BY_TASK : THROWN_NOTHING});
        return;
    }
    step->thread->is_abrupt = true;
    if (is_before && task && !task->fate)
        task_give_up(step, SITE_WORKER_BEFORE, task, FATE_DISCARDED, THROWN_NOTHING);
}

void on_worker_unlock(const Step *step)
{
    JavaThread *thread = step->thread;
    while (thread->frames->len)
        frame_pop(thread);
    thread->statement = 0;
    thread->lock = WORKER_FREE;
    step->pool->totals->completed++;
    EMIT(step, thread->is_abrupt ? RESULT_THREW : RESULT_YES, FACT_FINISHED,
         .finish.completed = ++thread->completed);
    task_assign(&thread->taken, NULL);
    thread->has_timed_out = false;
}

void look_if_spare(const Step *step)
{
    const JavaThread *thread = step->thread;
    const PoolSpec *settings = &step->pool->totals->settings;
    int count = worker_count_of(thread->ctl);
    bool timed = settings->core_times_out || count > settings->core;
    EMIT_AT(step, SITE_GET_SPARE, yes_if(count > settings->max || (timed && thread->has_timed_out)),
            NOTE_SPARE, .ctl = thread->ctl,
            .spare = {.core = settings->core,
                      .max = settings->max,
                      .timed = timed,
                      .timed_out = thread->has_timed_out});
}

void on_get_check(const Step *step)
{
    Ctl c = read_ctl(step);
    EMIT(step, at_least(c, STATE_STOP) ? RESULT_CLOSED : yes_if(is_running(c)), FACT_NONE,
         .ctl = c);
    if (is_running(c))
        look_if_spare(step);
}

void on_worker_exit(const Step *step)
{
    step->thread->is_exiting = true;
    step->thread->is_abrupt = step->record->value;
}

void on_exit_remove(const Step *step)
{
    if (!step->thread->home)
        return;
    leave_set(step->pool, step->thread);
    EMIT(step, RESULT_YES, FACT_WORKER_REMOVED, .other = step->thread->id,
         .worker.pool_size = step->pool->totals->size);
}

// Should its thread go on to use a pool, it does so as a caller.
static void end_worker(const Step *step)
{
    JavaThread *thread = step->thread;
    if (thread->is_abrupt)
        EMIT_AT(step, SITE_WORKER_UNCAUGHT, RESULT_THREW, FACT_HOOK,
                .hook = {.which = HOOK_UNCAUGHT, .thrown = THROWN_BY_TASK});
    Event *last = pending_event(step->recording, thread->last_step);
    if (!last)
        last = EMIT_AT(step, SITE_SCRIPT_END, RESULT_YES, FACT_NONE);
    last->has_ended = true;
    last->step.next = SITE_NONE;
    thread->id = 0;
    thread->home = NULL;
    thread->last_step = 0;
    thread->is_exiting = thread->is_abrupt = false;
}

void leave_add_worker(const Step *step)
{
    if (step->thread->is_exiting)
        end_worker(step);
}

static int floor_of(const PoolSpec *settings)
{
    return settings->core_times_out ? 0 : settings->core;
}

void look_at_floor(const Step *step, bool has_queued)
{
    int floor = MAX(floor_of(&step->pool->totals->settings), has_queued);
    bool is_below = worker_count_of(step->thread->ctl) < floor;
    EMIT_AT(step, SITE_EXIT_FLOOR, yes_if(is_below), NOTE_LOAD, .ctl = step->thread->ctl,
            .load = {.limit = floor, .queued = (int)step->pool->queue.length});
    if (!is_below)
        end_worker(step);
}

void on_exit_state(const Step *step)
{
    Ctl c = read_ctl(step);
    bool is_abrupt = step->thread->is_abrupt;
    EMIT(step, at_least(c, STATE_STOP) ? RESULT_CLOSED : RESULT_YES,
         is_abrupt ? NOTE_ABRUPT : FACT_NONE, .ctl = c);
    if (at_least(c, STATE_STOP))
        end_worker(step);
    else if (!is_abrupt && floor_of(&step->pool->totals->settings) > 0)
        look_at_floor(step, false);
}
