#include "lessons/conditions/run_record.h"

#include "engine/base/hash_table.h"

static void list_all_tasks(RunRecord *record)
{
    changes_restart(&record->tasks);
    for (TaskId task = 1; task <= record->view->tasks_created; task++)
        changes_add(&record->tasks, task);
}

static void list_all_threads(RunRecord *record)
{
    changes_restart(&record->threads);
    for (int i = 0; i < view_thread_count(record->view); i++)
        changes_add(&record->threads, view_thread_at(record->view, i)->id);
}

static RunRecord with_all_listed(RunRecord record)
{
    record.tasks = record.threads = (Changes){0};
    list_all_tasks(&record);
    list_all_threads(&record);
    return record;
}

RunRecord run_record_start(const TraceHeader *header)
{
    return with_all_listed((RunRecord){
        .view = view_new(header),
        .ledger = ledger_new(true),
        .metrics = run_metrics_new(header),
        .notes = g_array_new(FALSE, TRUE, sizeof(TaskNotes)),
        .latest_by_name = g_hash_table_new(NULL, NULL),
    });
}

RunRecord run_record_copy(const RunRecord *record)
{
    RunRecord copy = *record;
    copy.view = view_copy(record->view);
    copy.ledger = ledger_copy(record->ledger);
    copy.metrics = NULL;
    copy.notes = g_array_copy(record->notes);
    copy.latest_by_name = hash_table_copy(record->latest_by_name);
    return with_all_listed(copy);
}

void run_record_clear(RunRecord *record)
{
    g_clear_pointer(&record->view, view_free);
    g_clear_pointer(&record->ledger, ledger_free);
    g_clear_pointer(&record->metrics, run_metrics_free);
    g_clear_pointer(&record->notes, g_array_unref);
    g_clear_pointer(&record->latest_by_name, g_hash_table_unref);
    changes_clear(&record->tasks);
    changes_clear(&record->threads);
}

static TaskNotes *notes_on(RunRecord *record, TaskId task)
{
    if (task >= record->notes->len)
        g_array_set_size(record->notes, task + 1);
    return &g_array_index(record->notes, TaskNotes, task);
}

static void note_interrupt(RunRecord *record, ThreadId id)
{
    const ThreadView *thread = id ? view_thread(record->view, id) : NULL;
    if (thread && thread->task_running && thread->interrupt)
        notes_on(record, thread->task)->interrupts |= 1U << thread->interrupt;
}

static void note_task(RunRecord *record, const Event *event)
{
    if (event->kind == FACT_STARTED) {
        if (notes_on(record, event->task)->runs++ == 0)
            notes_on(record, event->task)->started = record->view->step;
    } else if (event->kind == FACT_OFFERED) {
        const Body *body = header_body(record->view->header, event->offer.body);
        if (body && body->name)
            g_hash_table_insert(record->latest_by_name, GUINT_TO_POINTER(body->name),
                                GUINT_TO_POINTER(event->task));
    } else if (event->kind == FACT_DUE) {
        notes_on(record, event->task)->due = event->due.at;
        notes_on(record, event->task)->is_scheduled = true;
    } else if (event->kind == FACT_LOCAL && event->local.is_leaked) {
        notes_on(record, event->task)->saw_leak = true;
        record->leaks++;
    } else if (event_is_steal(event) && event->other) {
        notes_on(record, event->task)->stolen = true;
    } else if (event->kind == FACT_PARKED || event->kind == FACT_UNPARKED) {
        TaskNotes *notes = notes_on(record, event->task);
        notes->virtual_wait = event->kind == FACT_PARKED ? event->park.kind : WAIT_NONE;
        notes->pinned = event->kind == FACT_PARKED && event->park.is_pinned;
    }
}

// What a thread waits for, its tasks wait for too.
static void touch_thread(RunRecord *record, ThreadId id)
{
    const ThreadView *thread = id ? view_thread(record->view, id) : NULL;
    if (!thread)
        return;
    changes_add(&record->threads, id);
    changes_add(&record->tasks, thread->task);
    for (int i = 0; i < MIN(thread->nested_tasks, NESTING_LIMIT); i++)
        changes_add(&record->tasks, thread->outer_tasks[i]);
}

// These two steps take tasks out of the queue without naming them, so this comes before the fold.
static void note_tasks_leaving_queue(RunRecord *record, const Event *event)
{
    const QueueView *queue = pool_queue(&record->view->pools[event->pool], 0);
    if (event->kind != FACT_DRAINED && event->kind != FACT_PURGED)
        return;
    for (int i = 0; i < queue_view_size(queue); i++)
        if (event->kind == FACT_DRAINED || queue_view_at(queue, i).cancelled)
            changes_add(&record->tasks, queue_view_task(queue, i));
}

static void note_changes(RunRecord *record, const Event *event, ThreadId stepped_before)
{
    changes_add(&record->tasks, event->task);
    if (record->view->pools[event->pool].call.task != event->task)
        changes_add(&record->tasks, record->view->pools[event->pool].call.task);
    if (stepped_before != event->thread)
        changes_add(&record->threads, stepped_before);
    touch_thread(record, event->thread);
    touch_thread(record, event->other);
    touch_thread(record, event->woke);
    if (changes_are_long(&record->tasks, record->view->tasks_created))
        list_all_tasks(record);
    if (changes_are_long(&record->threads, (uint32_t)view_thread_count(record->view)))
        list_all_threads(record);
}

void run_record_apply(RunRecord *record, const Event *event)
{
    ThreadId stepped_before = record->view->last.thread;
    note_tasks_leaving_queue(record, event);
    view_apply(record->view, event);
    ledger_apply(record->ledger, event);
    if (record->metrics)
        run_metrics_apply(record->metrics, event);
    record->now = event->time;

    const Call *call = &record->view->pools[event->pool].call;
    if (call->task && call->taken != BRANCH_UNDECIDED)
        notes_on(record, call->task)->branches |= 1U << call->taken;
    note_task(record, event);
    note_interrupt(record, event->thread);
    note_interrupt(record, event->other);
    note_changes(record, event, stepped_before);
}

TaskId run_record_resolve(const RunRecord *record, TaskId task)
{
    void *latest = is_task_name(task) ? g_hash_table_lookup(record->latest_by_name,
                                                            GUINT_TO_POINTER(task - task_called(0)))
                                      : NULL;
    return latest ? GPOINTER_TO_UINT(latest) : task;
}

TaskNotes run_record_notes(const RunRecord *record, TaskId task)
{
    return task < record->notes->len ? g_array_index(record->notes, TaskNotes, task)
                                     : (TaskNotes){0};
}

bool run_record_thread_is_gone(const RunRecord *record, ThreadId id)
{
    const ThreadView *thread = view_thread(record->view, id);
    if (thread)
        return thread->ended;
    return thread_role(id) == THREAD_WORKER &&
           thread_number(id) <= (uint32_t)view_workers_created(record->view);
}
