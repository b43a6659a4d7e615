// The pool's calls of its queue are recorded, but the program may use the queue directly. A task
// that it put in or took out unseen gets its events when a later call reveals it.
#include "engine/recording/translator.h"

static JavaTask *oldest(const JavaPool *pool)
{
    return pool->queue.head ? pool->queue.head->data : NULL;
}

static JavaTask *find(const JavaPool *pool, uint32_t hash)
{
    const JavaTask *first = oldest(pool);
    if (!first)
        return NULL;
    bool is_oldest = first->hash == hash;
    JavaTask *task = pool->is_plain || is_oldest
                         ? NULL
                         : g_hash_table_lookup(pool->by_hash, GUINT_TO_POINTER(hash));
    for (const GList *link = pool->queue.head; link && !task; link = link->next)
        if (((JavaTask *)link->data)->hash == hash)
            task = link->data;
    return task;
}

static void push(JavaPool *pool, JavaTask *task)
{
    task_assign((JavaTask **)&task->in_queue.data, task);
    g_queue_push_tail_link(&pool->queue, &task->in_queue);
    pool->totals->queued++;
    if (!pool->is_plain)
        g_hash_table_insert(pool->by_hash, GUINT_TO_POINTER(task->hash), task);
}

// This may free the task.
static void unlink_task(JavaTask *task)
{
    JavaPool *pool = task->pool;
    g_queue_unlink(&pool->queue, &task->in_queue);
    pool->totals->queued--;
    if (!pool->is_plain)
        g_hash_table_remove(pool->by_hash, GUINT_TO_POINTER(task->hash));
    task->in_queue.data = NULL;
    task_assign(&task, NULL);
}

void queue_forget_all(JavaPool *pool)
{
    while (oldest(pool))
        unlink_task(oldest(pool));
}

static void enqueue(const Step *step, Site site, JavaTask *task, JavaThread *taker)
{
    JavaPool *pool = step->pool;
    if (task->in_queue.data || task->pool != pool)
        return;
    task->is_placed = true;
    if (taker)
        task_assign(&taker->taken, task);
    else
        push(pool, task);
    Event *event = EMIT_AT(
        step, site, RESULT_YES, FACT_QUEUED, .task = task->id, .other = taker ? taker->id : 0,
        .queue = {.size = (int)pool->queue.length, .capacity = pool->totals->settings.capacity});
    task->queued_at = step->recording->state.steps;
    wake_thread(step, event, taker);
}

void queue_take_out(const Step *step, Site site, JavaTask *task, Dequeue how, Fate fate)
{
    const JavaTask *newcomer = how == DEQUEUE_DISPLACED ? step->thread->offer : NULL;
    task->is_placed = false;
    EMIT_AT(step, site, RESULT_YES, FACT_DEQUEUED, .task = task->id,
            .fate = task_set_fate(step, task, fate),
            .queue = {.size = (int)task->pool->queue.length - 1,
                      .how = how,
                      .for_task = newcomer ? newcomer->id : 0});
    unlink_task(task);
}

void on_offer(const Step *step)
{
    const Record *record = step->record;
    JavaTask *task = step->site == SITE_REPEAT_OFFER ? step->thread->taken : step->thread->offer;
    int size = (int)step->pool->queue.length, capacity = step->pool->totals->settings.capacity;
    step->thread->is_offering = record->phase == PHASE_BEGIN;
    if (!task || record->phase == PHASE_BEGIN || record->phase == PHASE_WAITS ||
        (task->is_placed && step->site == SITE_EXECUTE_OFFER))
        return;
    if (record->phase == PHASE_THREW) {
        task_give_up(step, SITE_REJECT_ABORT, task, FATE_REJECTED, THROWN_REJECTED);
    } else if (record->value) {
        JavaThread *taker = capacity == 0 ? thread_find(step->recording, record->subject) : NULL;
        enqueue(step, step->site, task, taker && taker->home == step->pool ? taker : NULL);
    } else if (step->site == SITE_EXECUTE_OFFER) {
        Result verdict = size < capacity && !step->pool->is_plain ? RESULT_NO : RESULT_FULL;
        EMIT(step, verdict, FACT_ASKED,
             .gate = {.which = GATE_QUEUE, .verdict = verdict, .found = size, .limit = capacity});
    }
}

// A queue without marks may give a task out before the call that put it in has returned.
static JavaTask *finish_offer_early(const Step *step, uint32_t hash)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, step->recording->threads);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        Step offerer = *step;
        offerer.thread = value;
        JavaTask *refused = task_in_handler(offerer.thread, step->pool);
        JavaTask *task = offerer.thread->is_offering ? offerer.thread->offer : refused;
        if (task && task->hash == hash && task->pool == step->pool && !task->is_placed) {
            enqueue(&offerer, offerer.thread->is_offering ? SITE_EXECUTE_OFFER : SITE_REJECT_PUT,
                    task, NULL);
            return task->in_queue.data;
        }
    }
    return NULL;
}

static JavaTask *find_or_invent(const Step *step, uint32_t hash)
{
    JavaTask *task = find(step->pool, hash);
    if (!task)
        task = finish_offer_early(step, hash);
    if (task) {
        while (step->pool->is_plain && oldest(step->pool) != task)
            queue_take_out(step, SITE_REMOVE, oldest(step->pool), DEQUEUE_REMOVED, FATE_REMOVED);
        return task;
    }
    Step unseen = *step;
    unseen.record = &(Record){0};
    task = task_offer(&unseen, hash, 0, OPERATION_EXECUTE);
    enqueue(step, SITE_EXECUTE_OFFER, task, NULL);
    step->thread->statement = 0;
    return task;
}

// Only the take shows which worker an offer woke, so the offer's event is completed here.
static void link_offer_to_taker(const Step *step, const JavaTask *task)
{
    JavaThread *thread = step->thread;
    if (thread->waits != WAIT_QUEUE || task->queued_at <= thread->last_step)
        return;
    Event *offer = pending_event(step->recording, task->queued_at);
    if (offer && !offer->woke) {
        offer->woke = thread->id;
        offer->step.woke_next = step->site;
    }
    thread->cause = task->queued_at;
    thread->waits = WAIT_NONE;
}

static void take_task(const Step *step, uint32_t hash)
{
    JavaThread *thread = step->thread;
    if (thread->taken && thread->taken->hash == hash) {
        EMIT(step, RESULT_YES, FACT_DEQUEUED, .task = thread->taken->id,
             .queue.how = DEQUEUE_HANDED_OVER);
        return;
    }
    JavaTask *task = find_or_invent(step, hash);
    link_offer_to_taker(step, task);
    task_assign(&thread->taken, task);
    queue_take_out(step, step->site, task, DEQUEUE_TAKEN, FATE_NONE);
    task->is_placed = true;
}

// The leader waits for less than its keep-alive allows.
static TakerRole role_of(const Step *step, Nanos wait)
{
    const JavaThread *thread = step->thread;
    if (!pool_is_scheduled(&step->pool->totals->settings) || !oldest(step->pool))
        return TAKER_PLAIN;
    Nanos end = nanos_add(step->now + MILLISECOND, wait);
    return end < nanos_add(thread->wait_began, thread->timeout) ? TAKER_LEADER : TAKER_FOLLOWER;
}

static void wait_for_task(const Step *step, Nanos wait)
{
    while (step->pool->is_plain && oldest(step->pool))
        queue_take_out(step, SITE_REMOVE, oldest(step->pool), DEQUEUE_REMOVED, FATE_REMOVED);
    TakerRole role = role_of(step, wait);
    Event *event = EMIT(step, RESULT_WAITS, FACT_WAIT,
                        .wait = {.kind = WAIT_QUEUE,
                                 .outcome = RESULT_WAITS,
                                 .duration = role ? wait : step->thread->timeout,
                                 .role = role});
    begin_wait(step, event, WAIT_QUEUE, wait);
}

void on_take(const Step *step)
{
    const Record *record = step->record;
    JavaThread *thread = step->thread;
    bool was_counted = !thread->taking; // at its mark
    thread->taking =
        record->phase == PHASE_BEGIN || record->phase == PHASE_WAITS ? step->site : SITE_NONE;
    if (record->phase == PHASE_BEGIN) {
        thread->timeout = step->site == SITE_GET_POLL ? bounded_time(record->value) : FOREVER;
        thread->wait_began = step->now;
        if (!step->pool->has_marks && !oldest(step->pool) && thread->timeout > 0)
            wait_for_task(step, thread->timeout);
    } else if (record->phase == PHASE_WAITS) {
        wait_for_task(step, record->value > 0 ? bounded_time(record->value) : FOREVER);
    } else if (record->phase == PHASE_DONE && record->subject) {
        if (!was_counted)
            take_task(step, record->subject);
    } else {
        thread->has_timed_out = record->phase == PHASE_DONE;
        thread->is_interrupted &= thread->has_timed_out;
        Result outcome = thread->has_timed_out ? RESULT_TIMED_OUT : RESULT_INTERRUPTED;
        EMIT(step, outcome, FACT_WAIT,
             .wait = {.kind = WAIT_QUEUE, .outcome = outcome, .duration = thread->timeout});
    }
}

// isEmpty(), and the steps that follow from its answer.
void on_queue_look(const Step *step)
{
    bool has_work = !step->record->value;
    if (step->record->phase != PHASE_DONE)
        return;
    if (step->site == SITE_EXIT_FLOOR) {
        look_at_floor(step, has_work);
        return;
    }
    bool is_full = step->site == SITE_ADD_QUEUE && step->thread->room != RESULT_YES;
    if (!is_full)
        EMIT(step, yes_if(has_work), NOTE_QUEUE,
             .queue.size = has_work ? MAX((int)step->pool->queue.length, 1) : 0);
    if (step->site == SITE_GET_QUEUE && has_work)
        look_if_spare(step);
    else if (step->site == SITE_TERMINATE_QUEUE && !has_work)
        count_workers_left(step);
    else if (step->site == SITE_ADD_QUEUE && (is_full || !has_work))
        leave_add_worker(step);
}

// A scheduled pool's queue gives up only what is due, and the rest is removed straight after.
void on_drain(const Step *step)
{
    JavaPool *pool = step->pool;
    int64_t count = step->record->value;
    if (step->record->phase != PHASE_DONE)
        return;
    if (count < pool->queue.length && !pool_is_scheduled(&pool->totals->settings)) {
        while (count-- > 0)
            queue_take_out(step, SITE_STOP_RETURN, oldest(pool), DEQUEUE_REMOVED, FATE_DRAINED);
        return;
    }
    EMIT(step, RESULT_YES, FACT_DRAINED, .sweep.removed = (int)pool->queue.length);
    while (oldest(pool)) {
        task_give_up(step, SITE_STOP_RETURN, oldest(pool), FATE_DRAINED, THROWN_NOTHING);
        unlink_task(oldest(pool));
    }
}

static Fate fate_of_removal(const Step *step)
{
    if (step->site == SITE_REJECT_OLDEST)
        return FATE_DISCARDED;
    if (step->site == SITE_STOP_RETURN)
        return FATE_DRAINED;
    return step->thread->last_site == SITE_SCRIPT_CALL ? FATE_REMOVED : FATE_NONE;
}

// One Runnable may be in the queue many times, and the pool takes back the one that it put in.
void on_remove(const Step *step)
{
    const Record *record = step->record;
    if (record->phase != PHASE_DONE)
        return;
    bool is_poll = step->site == SITE_REJECT_OLDEST;
    JavaTask *own = step->thread->last_site == SITE_EXECUTE_RECHECK ? step->thread->offer : NULL;
    JavaTask *task = is_poll || record->value ? find(step->pool, record->subject) : NULL;
    if (task && own && own->in_queue.data && own->pool == step->pool) {
        task = own;
    } else if (task && own) {
        task_assign(&step->thread->offer, task);
    }
    if (task)
        queue_take_out(step, step->site, task, is_poll ? DEQUEUE_DISPLACED : DEQUEUE_REMOVED,
                       fate_of_removal(step));
    else if (step->site != SITE_STOP_RETURN)
        EMIT(step, RESULT_NO, NOTE_QUEUE, .task = own ? own->id : 0,
             .queue.size = (int)step->pool->queue.length);
}

void on_purged(const Step *step)
{
    JavaPool *pool = step->pool;
    int before = (int)pool->queue.length;
    if (step->record->phase != PHASE_BEGIN)
        return;
    for (GList *link = pool->queue.head, *next; link; link = next) {
        next = link->next;
        if (((JavaTask *)link->data)->is_cancelled)
            unlink_task(link->data);
    }
    EMIT(step, RESULT_YES, FACT_PURGED,
         .sweep = {.size = (int)pool->queue.length, .removed = before - (int)pool->queue.length});
}

// By a rejection handler of the program's own.
static void use_directly(const Step *step)
{
    JavaTask *task = task_in_handler(step->thread, step->pool);
    if (!task || task->is_placed || step->record->phase == PHASE_THREW)
        return;
    task_assign(&step->thread->offer, task);
    if (step->record->kind == RECORD_MARK_ADDED) {
        step->pool->totals->handler_puts = true;
        enqueue(step, step->site, task, NULL);
    } else if (step->record->kind == RECORD_MARK_WAITS) {
        emit_endless_wait(step, WAIT_ROOM);
    } else if (oldest(step->pool)) {
        queue_take_out(step, step->site, oldest(step->pool), DEQUEUE_DISPLACED, FATE_DISCARDED);
    }
}

// A mark comes alone if its call is not the pool's, or was slow to end. Left out, it would make a
// task seem to have been removed when the next one is taken.
void on_mark(const Step *step)
{
    JavaThread *thread = step->thread;
    RecordKind kind = step->record->kind;
    if (!thread->taking && !thread->is_offering) {
        use_directly(step);
    } else if (step->pool->is_plain && kind == RECORD_MARK_ADDED && thread->offer) {
        enqueue(step, SITE_EXECUTE_OFFER, thread->offer, NULL);
    } else if (step->pool->is_plain && kind == RECORD_MARK_TAKEN && thread->taking &&
               oldest(step->pool)) {
        Step take = *step;
        take.site = thread->taking;
        thread->taking = SITE_NONE;
        take_task(&take, oldest(step->pool)->hash);
    }
}
