// What the history makes of each event.
#include "engine/export/passage.h"
#include "tui/stage/program/history.h"

typedef struct {
    History *history;
    const Session *session;
    const Event *event;
    StepNumber step;
} Reading;

// Differences only, since the window may begin anywhere.
static void count_figures(PoolFigures *figures, const Event *event)
{
    switch (event->kind) {
    case FACT_WORKER_JOINED:
        figures->size++;
        figures->active++;
        break;
    case FACT_WORKER_REMOVED:
        figures->size--;
        break;
    case FACT_WORKER_LOCK:
        if (!event->worker_lock.is_refused)
            figures->active += (event->worker_lock.lock != WORKER_FREE) -
                               (event->worker_lock.found != WORKER_FREE);
        break;
    case FACT_FINISHED:
        figures->active--;
        figures->completed++;
        break;
    case FACT_QUEUED:
        figures->queued += !event->other;
        break;
    case FACT_DEQUEUED:
        figures->queued -= event->queue.how != DEQUEUE_HANDED_OVER;
        break;
    case FACT_DRAINED:
    case FACT_PURGED:
        figures->queued -= event->sweep.removed;
        break;
    case FACT_REFUSED:
    case FACT_STATE:
        figures->state = run_state_of(event->ctl);
        break;
    default:
        break;
    }
}

// Returns how many it held before.
static int add_to_batch(History *history, int part, int body, TaskId task)
{
    gint64 key = batch_key(part, body);
    GArray *tasks = g_hash_table_lookup(history->batches, &key);
    if (!tasks) {
        tasks = g_array_new(FALSE, FALSE, sizeof task);
        g_hash_table_insert(history->batches, g_memdup2(&key, sizeof key), tasks);
    }
    return (int)g_array_append_val(tasks, task)->len - 1;
}

static int part_of_offer(History *history, const Event *offer, const Body *body)
{
    const Outline *outline = history->outline;
    const TaskNote *parent = history_task(history, offer->offer.parent);
    int part = outline_part_of(outline, body->statement, 0);
    if (offer->offer.parent || part < 0)
        return parent ? parent->part : part;
    const Part *first = outline_part(outline, part);
    if (first->copies == header_statement(outline->header, body->statement)->copies)
        return part;
    int copy = add_to_batch(history, part, WHOLE_STATEMENT, offer->task);
    if (history->start && first->first_task) // the earlier copies may be out of sight
        copy = (int)(offer->task - first->first_task);
    return outline_part_of(outline, body->statement, copy);
}

static void note_offer(const Reading *reading)
{
    History *history = reading->history;
    const Event *event = reading->event;
    const Body *body = header_body(history->outline->header, event->offer.body);
    if (body && event->offer.parent)
        body = body_as_written(body);
    TaskNote note = {.id = event->task,
                     .parent = event->offer.parent,
                     .part = body ? part_of_offer(history, event, body) : -1,
                     .body = body ? body->number : 0,
                     .offered = reading->step,
                     .has_future = event->offer.has_future};
    g_array_append_val(history->tasks, note);
    if (note.part >= 0)
        add_to_batch(history, note.part, note.body, note.id);
}

static void print(const Reading *reading, int failure)
{
    g_array_append_vals(reading->history->printouts,
                        &(Printout){.step = reading->step, .failure = failure}, 1);
}

static int add_failure(const Reading *reading, const TaskNote *task, Thrown thrown)
{
    History *history = reading->history;
    Failure failure = {.step = reading->step,
                       .thrown = thrown,
                       .part = task->part,
                       .body = task->body,
                       .has_future = task->has_future,
                       .has_figures = reading->step > history->start,
                       .figures = history->since};
    return (int)g_array_append_val(history->failures, failure)->len;
}

static void pass_to_parent(const Reading *reading, const TaskNote *task, int failure)
{
    TaskNote *parent = history_task(reading->history, task->parent);
    if (parent && !parent->failure && !parent->ended)
        parent->failure = failure;
}

static void note_throw(const Reading *reading, TaskNote *task)
{
    History *history = reading->history;
    const Event *event = reading->event;
    const TraceHeader *header = history->outline->header;
    TaskNote unseen = {.body = event->run.body, .has_future = event->run.has_future};
    if (!task) {
        const Body *body = header_body(header, unseen.body);
        unseen.part = outline_part_of(history->outline, body ? body->statement : 0, 0);
        task = &unseen;
    }
    if (!task->failure)
        task->failure = add_failure(reading, task, THROWN_BY_TASK);
    pass_to_parent(reading, task, task->failure);
    if (event->run.has_future)
        return;
    // A ThreadPoolExecutor's worker cleans up before the exception leaves its thread.
    if (event->run.on_caller || header->pools[event->pool].executor != EXECUTOR_THREAD_POOL)
        print(reading, task->failure);
    else
        g_hash_table_insert(history->dying, GUINT_TO_POINTER(event->thread),
                            GINT_TO_POINTER(task->failure));
}

static void note_rejection(const Reading *reading, const TaskNote *task, Thrown thrown)
{
    // Running out of memory ends the run, and is printed then.
    if (!task || !thrown || thrown == THROWN_OUT_OF_MEMORY)
        return;
    int failure = add_failure(reading, task, thrown);
    if (task->parent)
        pass_to_parent(reading, task, failure);
    else
        print(reading, failure);
}

static void note_result(const Reading *reading)
{
    const Event *event = reading->event;
    if (event->logged.form == LOGGED_THROWN && !event->logged.thrown)
        return;
    const Event *get = session_event(reading->session, event->previous);
    bool has_cause = get && event->logged.thrown == THROWN_EXECUTION;
    const TaskNote *task = has_cause ? history_task(reading->history, get->task) : NULL;
    print(reading, task ? task->failure : 0);
}

static void note_hook(const Reading *reading)
{
    void *thread = GUINT_TO_POINTER(reading->event->thread);
    print(reading, reading->event->hook.thrown
                       ? GPOINTER_TO_INT(g_hash_table_lookup(reading->history->dying, thread))
                       : 0);
}

static void note_typed(const Reading *reading)
{
    const Event *event = reading->event;
    Typed typed = {.step = reading->step,
                   .thread = event->thread,
                   .part = outline_part_of(reading->history->outline, event->statement, 0)};
    if (typed.part >= 0)
        g_array_append_val(reading->history->typed, typed);
}

static void note_factory(const Reading *reading)
{
    const Event *event = reading->event;
    GArray *changes = reading->history->factories;
    FactoryChange *latest =
        changes->len ? &g_array_index(changes, FactoryChange, changes->len - 1) : NULL;
    if (event->kind == FACT_WORKER_MADE && latest && !latest->first_worker)
        latest->first_worker = thread_number(event->other);
    else if (event->kind == FACT_SETTING && event->setting.which == SETTING_FACTORY)
        g_array_append_vals(
            changes, &(FactoryChange){.step = reading->step, .statement = event->statement}, 1);
}

static void note_progress(const Reading *reading, TaskNote *task)
{
    const Event *event = reading->event;
    if (event->kind == FACT_STARTED && !task->started) {
        task->started = reading->step;
        task->runner = event->thread;
    }
    if (!task->placed && event->kind != FACT_CANCELLED)
        task->placed = reading->step;
    if (event->kind == FACT_CANCELLED || event->fate == FATE_CANCELLED)
        if (task->parent)
            pass_to_parent(reading, task, add_failure(reading, task, THROWN_CANCELLATION));
    if (event->fate) {
        task->ended = reading->step;
        task->fate = event->fate;
    }
}

static bool moves_task(const Event *event)
{
    return event->fate || event->kind == FACT_QUEUED || event->kind == FACT_WORKER_STARTED ||
           event->kind == FACT_STORED || event->kind == FACT_STARTED ||
           event->kind == FACT_CANCELLED;
}

void history_note(History *history, const Session *session, StepNumber step)
{
    const Event *event = session_event(session, step);
    if (event->kind == FACT_NONE || event->kind >= NOTE_FIRST)
        return;
    const Reading reading = {.history = history, .session = session, .event = event, .step = step};
    if (step > history->start && event->pool == 0)
        count_figures(&history->since, event);
    TaskNote *task = moves_task(event) ? history_task(history, event->task) : NULL;
    if (task)
        note_progress(&reading, task);

    switch (event->kind) {
    case FACT_OFFERED:
        note_offer(&reading);
        break;
    case FACT_ENDED:
        if (event->run.outcome == RESULT_THREW)
            note_throw(&reading, task);
        break;
    case FACT_GIVEN_UP:
        note_rejection(&reading, task, event->rejection.thrown);
        break;
    case FACT_STORED:
        if (event->fate == FATE_REJECTED)
            note_rejection(&reading, task, THROWN_REJECTED);
        break;
    case FACT_RESULT:
        note_result(&reading);
        break;
    case FACT_HOOK:
        note_hook(&reading);
        break;
    case FACT_HALTED:
        if (event->exit.ending != ENDING_PROBLEM)
            print(&reading, 0);
        break;
    case FACT_STATS:
        print(&reading, 0);
        break;
    case FACT_ACTED:
        note_typed(&reading);
        break;
    case FACT_SETTING:
    case FACT_WORKER_MADE:
        note_factory(&reading);
        break;
    default:
        break;
    }
}
