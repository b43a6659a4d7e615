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

static bool is_joined(const History *history, const Event *offer)
{
    const TaskNote *parent = history_task(history, offer->offer.parent);
    const Body *body = parent ? header_body(history->outline->header, parent->body) : NULL;
    for (int i = 0; body && i < body->length; i++)
        if (body->actions[i].kind == ACTION_EXECUTE &&
            body->actions[i].child->number == offer->offer.body)
            return false;
    return offer->offer.parent;
}

static void note_offer(const Reading *reading)
{
    History *history = reading->history;
    const Event *event = reading->event;
    const Body *body = header_body(history->outline->header, event->offer.body);
    if (body && event->offer.parent)
        body = body_as_written(body);
    const TaskNote *source = history_task(history, event->offer.source);
    bool follows = source && event->offer.stage == STAGE_THEN;
    TaskNote note = {.id = event->task,
                     .parent = event->offer.parent,
                     .source = event->offer.source,
                     .pool = event->pool,
                     .stage = event->offer.stage,
                     .began_with = follows ? source->began_with : event->offer.stage,
                     .is_joined = is_joined(history, event),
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
                       .task = *task,
                       .has_figures = reading->step > history->start,
                       .figures = history->since[task->pool]};
    return (int)g_array_append_val(history->failures, failure)->len;
}

static void pass_to_parent(const Reading *reading, const TaskNote *task, int failure)
{
    TaskNote *parent = history_task(reading->history, task->parent);
    if (parent && !parent->failure && !parent->ended)
        parent->failure = failure;
}

static Failure *latest_failure(const History *history)
{
    return &g_array_index(history->failures, Failure, history->failures->len - 1);
}

static void leave_uncaught(const Reading *reading, int failure)
{
    g_hash_table_insert(reading->history->dying, GUINT_TO_POINTER(reading->event->thread),
                        GINT_TO_POINTER(failure));
}

TaskNote history_unseen_task(const Outline *outline, const Event *run)
{
    const Body *body = header_body(outline->header, run->run.body);
    const StatementInfo *maker = header_statement(outline->header, body ? body->statement : 0);
    bool is_stage = maker && maker->body == body->number && operation_makes_stage(maker->operation);
    return (TaskNote){.part = outline_part_of(outline, body ? body->statement : 0, 0),
                      .body = run->run.body,
                      .pool = run->pool,
                      .has_future = run->run.has_future || is_stage};
}

static Thrown thrown_by(const TraceHeader *header, int number)
{
    const Body *body = header_body(header, number);
    const StatementInfo *maker = header_statement(header, body ? body->statement : 0);
    const Action *fatal =
        maker ? body_throw(body, maker->body == number && operation_is_periodic(maker->operation))
              : NULL;
    return fatal && fatal->is_checked ? THROWN_CHECKED : THROWN_BY_TASK;
}

static void note_throw(const Reading *reading, TaskNote *task)
{
    const Event *event = reading->event;
    const TraceHeader *header = reading->history->outline->header;
    TaskNote unseen = history_unseen_task(reading->history->outline, event);
    task = task ? task : &unseen;
    if (!task->failure)
        task->failure = add_failure(reading, task, thrown_by(header, task->body));
    bool unwinds_parent = task->parent && event->run.on_caller && !task->has_future;
    if (task->is_joined || unwinds_parent)
        pass_to_parent(reading, task, task->failure);
    if (task->has_future || unwinds_parent)
        return;
    // A ThreadPoolExecutor's worker cleans up before the exception leaves its thread.
    if (event->run.on_caller || header->pools[event->pool].executor != EXECUTOR_THREAD_POOL)
        print(reading, task->failure);
    else
        leave_uncaught(reading, task->failure);
}

// The handler that blocks gives up only when its wait is interrupted.
static PolicyKind policy_that_threw(const Reading *reading)
{
    const Event *event = reading->event;
    const Event *before = session_event(reading->session, event->previous);
    if (before && before->kind == FACT_WAIT && before->wait.kind == WAIT_ROOM)
        return (PolicyKind)POLICY_BLOCK;
    return event->kind == FACT_STORED ? (PolicyKind)POLICY_RETRY : POLICY_ABORT;
}

static void note_rejection(const Reading *reading, TaskNote *task, Thrown thrown)
{
    // Running out of memory ends the run, and is printed then.
    if (!task || !thrown || thrown == THROWN_OUT_OF_MEMORY)
        return;
    if (thrown == THROWN_EXECUTION) {
        const TaskNote *source = history_task(reading->history, task->source);
        task->failure = source ? source->failure : 0;
        return;
    }
    int failure = add_failure(reading, task, thrown);
    latest_failure(reading->history)->policy = policy_that_threw(reading);
    if (task->stage == STAGE_THEN_ASYNC)
        task->failure = failure;
    else if (task->parent)
        pass_to_parent(reading, task, failure);
    else
        print(reading, failure);
}

// A rejection inside invokeAll() has been printed already.
static void note_result(const Reading *reading)
{
    const Event *event = reading->event;
    Thrown thrown = event->logged.thrown;
    if (event->logged.form == LOGGED_THROWN &&
        (!thrown || thrown == THROWN_REJECTED || thrown == THROWN_STACK_OVERFLOW))
        return;
    const TaskNote *task = history_task(reading->history, event->task);
    print(reading, task ? task->failure : 0);
}

static void note_hook(const Reading *reading)
{
    History *history = reading->history;
    const Event *event = reading->event;
    void *thread = GUINT_TO_POINTER(event->thread);
    print(reading,
          event->hook.thrown ? GPOINTER_TO_INT(g_hash_table_lookup(history->dying, thread)) : 0);
    if (event->hook.which != HOOK_AFTER ||
        !history->outline->header->pools[event->pool].hook_throws)
        return;
    leave_uncaught(reading, add_failure(reading, &(TaskNote){.pool = event->pool}, THROWN_BY_TASK));
    latest_failure(history)->is_from_hook = true;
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
    if (event->kind == FACT_SETTING && event->setting.which == SETTING_FACTORY)
        g_array_append_vals(
            changes, &(FactoryChange){.step = reading->step, .statement = event->statement}, 1);
    for (guint i = changes->len; event->kind == FACT_WORKER_MADE && i-- > 0;) {
        FactoryChange *change = &g_array_index(changes, FactoryChange, i);
        const StatementInfo *set =
            header_statement(reading->history->outline->header, change->statement);
        if (!set || set->pool != event->pool)
            continue;
        if (!change->first_worker)
            change->first_worker = thread_number(event->other);
        return;
    }
}

static void note_progress(const Reading *reading, TaskNote *task)
{
    const Event *event = reading->event;
    if (event->kind == FACT_STARTED && !task->started)
        task->started = reading->step;
    if (!task->placed && event->kind != FACT_CANCELLED)
        task->placed = reading->step;
    bool is_cancelled = event->kind == FACT_CANCELLED || event->fate == FATE_CANCELLED;
    if (is_cancelled && task->is_joined)
        pass_to_parent(reading, task, add_failure(reading, task, THROWN_CANCELLATION));
    if (event->kind == FACT_CANCELLED && task->stage)
        task->failure = add_failure(reading, task, THROWN_CANCELLATION);
    if (event->fate) {
        task->ended = reading->step;
        task->fate = event->fate;
    }
}

static void note_stage(const Reading *reading)
{
    TaskNote *stage = history_task(reading->history, reading->event->task);
    if (stage)
        *(reading->event->kind == FACT_ATTACHED ? &stage->attached : &stage->fired) = reading->step;
}

static bool moves_task(const Event *event)
{
    return event->fate || event->kind == FACT_QUEUED || event->kind == FACT_WORKER_STARTED ||
           event->kind == FACT_STORED || event->kind == FACT_STARTED ||
           event->kind == FACT_CANCELLED || event->kind == FACT_GIVEN_UP;
}

void history_note(History *history, const Session *session, StepNumber step)
{
    const Event *event = session_event(session, step);
    if (event->kind == FACT_NONE || event->kind >= NOTE_FIRST)
        return;
    const Reading reading = {.history = history, .session = session, .event = event, .step = step};
    if (step > history->start)
        count_figures(&history->since[event->pool], event);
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
    case FACT_LOCAL:
        if (event_reads_local(event))
            print(&reading, 0);
        break;
    case FACT_ATTACHED:
    case FACT_FIRED:
        note_stage(&reading);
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
