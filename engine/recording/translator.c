// Which step each record is, and which handler turns it into events.
#include "engine/recording/translator.h"

typedef struct {
    StepHandler *handle;
    Site site; // of its step, as far as the record's kind tells
} Translation;

// clang-format off
#define AS(record, handler, at) [RECORD_##record] = {on_##handler, SITE_##at}
#define SAME(name, handler) AS(name, handler, name)
#define MAIN_LOCK(part) SAME(part##_LOCK, main_lock), SAME(part##_UNLOCK, main_unlock)

static const Translation translations[RECORD_KIND_COUNT] = {
    AS(CORE, setting, SET_STORE),
    AS(MAX, setting, SET_STORE),
    AS(KEEP_ALIVE, setting, SET_STORE),
    AS(CORE_TIMEOUT, setting, SET_STORE),
    AS(HANDLER, setting, SET_STORE),
    AS(KEEP_DELAYED, setting, NONE),
    AS(KEEP_PERIODIC, setting, NONE),
    AS(REMOVE_ON_CANCEL, setting, NONE),
    AS(POOL, call, SCRIPT_CALL),
    AS(CALL_SHUTDOWN, call, SCRIPT_CALL),
    AS(CALL_SHUTDOWN_NOW, call, SCRIPT_CALL),
    AS(CALL_AWAIT, call, SCRIPT_CALL),
    AS(CALL_REMOVE, call, SCRIPT_CALL),
    AS(CALL_PURGE, call, SCRIPT_CALL),
    AS(CALL_PRESTART, call, SCRIPT_CALL),
    AS(CALL_PRESTART_ALL, call, SCRIPT_CALL),
    AS(CALL_SETTER, call, SCRIPT_CALL),
    AS(CALL_EXECUTE, execute, SCRIPT_TASK),
    AS(CALL_SCHEDULE, schedule, SCRIPT_TASK),

    SAME(EXECUTE_CORE, core),
    SAME(EXECUTE_REREAD, reread),
    SAME(EXECUTE_OFFER, offer),
    SAME(EXECUTE_RECHECK, recheck),
    AS(REJECT, reject, REJECT_POLICY),
    SAME(REJECT_STATE, reject_state),
    SAME(REJECT_OLDEST, remove),
    AS(ADD_WORKER, add_worker, ADD_CHECK),
    SAME(ADD_CHECK, add_check),
    AS(ADD_RECHECK, add_check, ADD_CHECK),
    SAME(ADD_QUEUE, queue_look),
    SAME(ADD_CAS, add_cas),
    SAME(ADD_NEW, add_new),
    SAME(ADD_JOIN, add_join),
    SAME(ADD_START, add_start),
    MAIN_LOCK(ADD),
    MAIN_LOCK(UNDO),

    AS(DECREMENT_BEGINS, decrement_begins, NONE),
    AS(DECREMENT, decrement, GET_LEAVE),
    AS(DECREMENT_CAS, decrement, GET_CAS),
    SAME(WORKER_BEGIN, worker_begin),
    SAME(WORKER_LOCK, worker_lock),
    SAME(WORKER_STATE, worker_state),
    SAME(WORKER_CLEAR, worker_clear),
    SAME(WORKER_RECHECK, worker_state),
    AS(WORKER_FLAG, worker_interrupt, WORKER_INTERRUPT),
    SAME(WORKER_INTERRUPT, worker_interrupt),
    SAME(WORKER_BEFORE, worker_hook),
    SAME(WORKER_AFTER, worker_hook),
    SAME(WORKER_UNLOCK, worker_unlock),
    AS(WORKER_EXIT, worker_exit, NONE),
    SAME(GET_CHECK, get_check),
    SAME(GET_QUEUE, queue_look),
    SAME(GET_LAST, queue_look),
    SAME(GET_TAKE, take),
    SAME(GET_POLL, take),
    MAIN_LOCK(EXIT),
    SAME(EXIT_REMOVE, exit_remove),
    SAME(EXIT_STATE, exit_state),
    AS(EXIT_QUEUE, queue_look, EXIT_FLOOR),

    SAME(TERMINATE_CHECK, terminate_check),
    SAME(TERMINATE_QUEUE, queue_look),
    MAIN_LOCK(TERMINATE),
    SAME(TERMINATE_CAS, state_cas),
    SAME(TERMINATE_DONE, terminate_done),
    MAIN_LOCK(IDLE),
    SAME(IDLE_FLAG, idle_flag),
    SAME(IDLE_TRY_LOCK, idle_lock),
    SAME(IDLE_INTERRUPT, interrupt),
    SAME(IDLE_RELEASE, idle_lock),
    SAME(ADVANCE_READ, advance_read),
    SAME(ADVANCE_CAS, state_cas),
    MAIN_LOCK(SHUTDOWN),
    MAIN_LOCK(STOP),
    AS(STOP_FLAG, stop_flag, STOP_STARTED),
    AS(STOP_WORKER, stop_worker, STOP_STARTED),
    SAME(STOP_DRAIN, drain),
    AS(STOP_REMOVE, remove, STOP_RETURN),
    AS(AWAIT_CHECK, await, AWAIT),
    AS(AWAIT_WAIT, await, AWAIT),
    AS(AWAIT_ENDS, await, AWAIT),
    SAME(REMOVE, remove),
    AS(PURGED, purged, PURGE_SCAN),
    SAME(SET_SURPLUS, surplus),
    SAME(PRESTART, prestart),
    SAME(ENSURE_WORKER, prestart),

    AS(MARK_ADDED, mark, REJECT_PUT),
    AS(MARK_WAITS, mark, REJECT_PUT),
    AS(MARK_TAKEN, mark, REJECT_OLDEST),
    AS(RUN, run, TASK_START),
    AS(STAGE_FAILS, stage_fails, NONE),
    AS(FUTURE_CALL, future_call, FUTURE_CLAIM),
    AS(FUTURE_DONE, future_done, FUTURE_COMPLETE),
    AS(FUTURE_CANCEL, future_cancel, CANCEL_CAS),
    AS(FUTURE_INTERRUPT, future_interrupt, CANCEL_INTERRUPT),
    AS(FUTURE_WAIT, future_get, FUTURE_GET),
    AS(FUTURE_WAIT_ENDS, future_get, FUTURE_GET),
    AS(FUTURE_REPORT, future_get, FUTURE_GET),
    AS(FUTURE_PERIOD, future_due, NONE),
    AS(FUTURE_DUE, future_due, SCHEDULED_NEXT),
    AS(FUTURE_CHECK, schedule_answer, SCHEDULED_CHECK),
    SAME(SCHEDULE_STATE, schedule_state),
    SAME(SCHEDULE_OFFER, offer),
    AS(SCHEDULE_CLOSED, schedule_answer, SCHEDULE_RECHECK),
    SAME(SCHEDULE_RECHECK, schedule_answer),
    SAME(REPEAT_CHECK, schedule_answer),
    SAME(REPEAT_OFFER, offer),
    SAME(REPEAT_RECHECK, schedule_answer),
    SAME(SWEEP_REMOVE, remove),
};
// clang-format on

Nanos bounded_time(int64_t nanos)
{
    return CLAMP(nanos, 0, DURATION_LIMIT);
}

// The same thread keeps the default turn until it begins a new call or task.
static void hold(const Step *step)
{
    JavaThread *thread = step->thread;
    Site site = step->site;
    if (site == SITE_GET_LEAVE || (site == SITE_GET_CAS && thread->is_leaving))
        site = thread->last_site == SITE_UNDO_LOCK ? SITE_UNDO_COUNT
               : thread->is_exiting                ? SITE_EXIT_COUNT
                                                   : SITE_GET_LEAVE;
    if (!thread->turn_since || site_method(thread->last_site) == METHOD_SCRIPT ||
        site == SITE_GET_CHECK)
        thread->turn_since = ++step->recording->turns;
    thread->held_as = thread->turn_since;
    name_next_step(step->recording, thread, site);
    Event *last = pending_event(step->recording, thread->last_step);
    if (last && last->woke == thread->id)
        last->step.woke_next = site;
}

static bool is_about_future(RecordKind kind)
{
    return kind >= RECORD_FUTURE_CALL || kind == RECORD_STAGE_FAILS;
}

void translate(Recording *recording, const Entry *entry)
{
    const Record *record = &entry->record;
    const Translation *translation = &translations[record->kind];
    JavaPool *pool = is_about_future(record->kind) ? NULL : pool_find(recording, record->owner);
    if (!translation->handle || !(pool || is_about_future(record->kind)))
        return;
    Step step = {
        .recording = recording,
        .record = record,
        .text = entry->text,
        .thread = thread_find_or_add(recording, record->thread),
        .pool = pool,
        .site = translation->site,
        .now = MAX(bounded_time(record->time - recording->state.origin), recording->state.time)};
    step.thread->held_as = 0;
    if (record->phase == PHASE_HELD)
        hold(&step);
    else
        translation->handle(&step);
}
