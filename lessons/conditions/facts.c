#include "lessons/conditions/facts.h"

static void list_all_tasks(Facts *facts)
{
    changes_restart(&facts->tasks);
    for (TaskId task = 1; task <= facts->view->tasks_created; task++)
        changes_add(&facts->tasks, task);
}

static void list_all_threads(Facts *facts)
{
    changes_restart(&facts->threads);
    for (int i = 0; i < view_thread_count(facts->view); i++)
        changes_add(&facts->threads, view_thread_at(facts->view, i)->id);
}

static Facts with_all_listed(Facts facts)
{
    facts.tasks = facts.threads = (Changes){0};
    list_all_tasks(&facts);
    list_all_threads(&facts);
    return facts;
}

Facts facts_start(const Scenario *scenario)
{
    return with_all_listed((Facts){
        .view = view_new(scenario),
        .ledger = ledger_new(true),
        .metrics = metrics_new(scenario),
        .notes = g_array_new(FALSE, TRUE, sizeof(TaskNotes)),
    });
}

Facts facts_copy(const Facts *facts)
{
    Facts copy = *facts;
    copy.view = view_copy(facts->view);
    copy.ledger = ledger_copy(facts->ledger);
    copy.metrics = NULL;
    copy.notes = g_array_copy(facts->notes);
    return with_all_listed(copy);
}

void facts_clear(Facts *facts)
{
    g_clear_pointer(&facts->view, view_free);
    g_clear_pointer(&facts->ledger, ledger_free);
    g_clear_pointer(&facts->metrics, metrics_free);
    g_clear_pointer(&facts->notes, g_array_unref);
    changes_clear(&facts->tasks);
    changes_clear(&facts->threads);
}

static TaskNotes *notes_on(Facts *facts, TaskId task)
{
    if (task >= facts->notes->len)
        g_array_set_size(facts->notes, task + 1);
    return &g_array_index(facts->notes, TaskNotes, task);
}

static void note_interrupt(Facts *facts, ThreadId id)
{
    const ThreadView *thread = id ? view_thread(facts->view, id) : NULL;
    if (thread && thread->task_running && thread->interrupt)
        notes_on(facts, thread->task)->interrupts |= 1U << thread->interrupt;
}

static void note_stealing(Facts *facts, const Event *event)
{
    const Steal *steal = stealing_take(facts->view->stealing, 0);
    if (steal && steal->victim)
        notes_on(facts, steal->task)->stolen = true;
    bool parks = event->site == SITE_VIRTUAL_PARK && event->result != RESULT_LOST;
    if (parks || event->site == SITE_VIRTUAL_UNPARK) {
        TaskNotes *notes = notes_on(facts, event->task);
        notes->virtual_wait = parks ? (WaitKind)event->a : WAIT_NONE;
        notes->pinned = parks && event->result == RESULT_NO;
    }
}

// What a thread waits for, its tasks wait for too.
static void touch_thread(Facts *facts, ThreadId id)
{
    const ThreadView *thread = id ? view_thread(facts->view, id) : NULL;
    if (!thread)
        return;
    changes_add(&facts->threads, id);
    changes_add(&facts->tasks, thread->task);
    for (int i = 0; i < MIN(thread->nested_tasks, NESTING_LIMIT); i++)
        changes_add(&facts->tasks, thread->outer_tasks[i]);
}

// These two steps take tasks out of the queue without naming them, so this comes before the fold.
static void note_leavers(Facts *facts, const Event *event)
{
    const DequeView *queue = &facts->view->queue;
    if (event->site == SITE_STOP_DRAIN)
        for (int i = 0; i < deque_view_size(queue); i++)
            changes_add(&facts->tasks, deque_view_task(queue, i));
    if (event->site == SITE_PURGE_SCAN && queue->cancelled)
        for (guint i = 0; i < queue->cancelled->len; i++)
            changes_add(&facts->tasks, g_array_index(queue->cancelled, TaskId, i));
}

static void note_changes(Facts *facts, const Event *event, ThreadId stepped_before)
{
    changes_add(&facts->tasks, event->task);
    if (facts->view->call.task != event->task)
        changes_add(&facts->tasks, facts->view->call.task);
    if (stepped_before != event->thread)
        changes_add(&facts->threads, stepped_before);
    touch_thread(facts, event->thread);
    touch_thread(facts, event->other);
    touch_thread(facts, event->woke);
    if (changes_are_long(&facts->tasks, facts->view->tasks_created))
        list_all_tasks(facts);
    if (changes_are_long(&facts->threads, (uint32_t)view_thread_count(facts->view)))
        list_all_threads(facts);
}

void facts_apply(Facts *facts, const Event *event)
{
    ThreadId stepped_before = facts->view->last.thread;
    note_leavers(facts, event);
    view_apply(facts->view, event);
    ledger_apply(facts->ledger, event);
    if (facts->metrics)
        metrics_apply(facts->metrics, event);
    facts->now = event->time;

    const Call *call = &facts->view->call;
    if (call->task && call->taken != BRANCH_UNDECIDED)
        notes_on(facts, call->task)->branches |= 1U << call->taken;
    if (event->site == SITE_TASK_START)
        notes_on(facts, event->task)->started = facts->view->step;
    if (facts->view->stealing)
        note_stealing(facts, event);
    note_interrupt(facts, event->thread);
    note_interrupt(facts, event->other);
    note_changes(facts, event, stepped_before);
}

TaskNotes facts_notes(const Facts *facts, TaskId task)
{
    return task < facts->notes->len ? g_array_index(facts->notes, TaskNotes, task) : (TaskNotes){0};
}
