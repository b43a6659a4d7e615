// The snippet for a step of a task: its body, written as Java.
#include "tui/stage/source/source_snippet.h"

#include "tui/narration/blanks.h"

enum { MOST_ACTIONS = 4096, STEPS_LOOKED_BACK = 4096 };

// The steps that a row takes.
typedef struct {
    Site site;
    int times;
} RowSteps;

// A task's body as Java.
typedef struct {
    Snippet *snippet;
    GArray *steps; // of RowSteps
    const TraceHeader *header;
    PoolId pool; // of the task
    int run;     // its number among the task's runs
    bool pinned;
    bool is_skipped;   // the rows that are being added are for another run
    int depth;         // of the blocks that they stand in
    int resumed_after; // the last row before the action that a virtual thread went on with
} BodyRows;

static RowSteps *steps_at(const BodyRows *rows, int row)
{
    return &g_array_index(rows->steps, RowSteps, row);
}

G_GNUC_PRINTF(3, 4)
static RowSteps *add_row(BodyRows *rows, Site site, const char *format, ...)
{
    GString *code = g_string_new(NULL);
    g_string_printf(code, "%*s", 2 * rows->depth, "");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(code, format, arguments);
    va_end(arguments);
    int row = snippet_add(rows->snippet, code->str);
    g_ptr_array_add(rows->snippet->written, g_string_free(code, FALSE));
    g_array_append_vals(rows->steps,
                        &(RowSteps){.site = rows->is_skipped ? SITE_NONE : site, .times = 1}, 1);
    return steps_at(rows, row);
}

static void set_pinned(BodyRows *rows, bool pinned)
{
    if (pinned == rows->pinned)
        return;
    rows->depth -= !pinned;
    add_row(rows, SITE_NONE, pinned ? "  synchronized (lock) {" : "  }");
    rows->depth += pinned;
    rows->pinned = pinned;
}

static const PoolSpec *pool_for(const BodyRows *rows, const Action *action)
{
    return &rows->header->pools[action->pool == OWN_POOL ? rows->pool : action->pool];
}

static void add_children(BodyRows *rows, const Action *action)
{
    const PoolSpec *pool = pool_for(rows, action);
    bool forks = pool->executor == EXECUTOR_FORK_JOIN && pool == &rows->header->pools[rows->pool];
    bool as_virtual_thread = rows->header->pools[rows->pool].executor == EXECUTOR_VIRTUAL;
    if (action->kind == ACTION_EXECUTE) {
        add_row(rows, SITE_SCRIPT_TASK, "  %s.execute(() -> …);", pool_label(pool));
    } else if (action->kind == ACTION_JOIN && !forks && !as_virtual_thread) {
        add_row(rows, SITE_SCRIPT_TASK, "  %s.submit(() -> …).get();", pool_label(pool));
    } else {
        add_row(rows, SITE_NONE, "  for (int i = 0; i < %d; i++)", action->copies);
        add_row(rows, SITE_SCRIPT_TASK, "    parts.add(%s%s(() -> …));",
                forks ? "" : pool_label(pool), forks ? "fork" : ".submit")
            ->times = action->copies;
        add_row(rows, SITE_VIRTUAL_JOIN,
                forks ? "  while (!parts.isEmpty()) parts.removeLast().join();"
                      : "  for (Future<?> p : parts) p.get();")
            ->times = G_MAXINT;
    }
}

static void add_local(BodyRows *rows, const LocalAccess *local)
{
    const char *key = rows->header->locals[local->key].name;
    if (local->use == LOCAL_STORE)
        add_row(rows, SITE_TASK_LOCAL, "  %s.set(\"%s\");", key, g_quark_to_string(local->value));
    else
        add_row(rows, SITE_TASK_LOCAL, "  %s.%s();", key,
                local->use == LOCAL_READ ? "get" : "remove");
}

static void add_timed(BodyRows *rows, const Action *action)
{
    g_autofree char *duration = duration_text(&action->duration);
    bool computes = action->kind == ACTION_CPU;
    const char *resource = action->kind == ACTION_USE
                               ? rows->header->resources[action->resource].name
                           : computes && rows->header->cpus ? "cpus"
                                                            : NULL;
    if (resource)
        add_row(rows, SITE_TASK_ACQUIRE, "  %s.acquire();", resource);
    if (computes)
        add_row(rows, SITE_TASK_COMPUTE, "  compute(%s);", duration);
    else
        add_row(rows, SITE_TASK_SLEEP, "  %s(%s);",
                action->kind == ACTION_IO ? "readSocket" : "sleep", duration);
    if (resource)
        add_row(rows, SITE_TASK_RELEASE, "  %s.release();", resource);
}

static void add_action(BodyRows *rows, const Action *action)
{
    set_pinned(rows, action->pinned);
    rows->is_skipped = action->only_run && action->only_run != rows->run;
    if (action->only_run) {
        add_row(rows, SITE_NONE,
                action->only_run == NO_RUN ? "  if (false) {" : "  if (run == %d) {",
                action->only_run);
        rows->depth++;
    }
    if (action->kind == ACTION_THROW)
        add_row(rows, SITE_TASK_END, "  throw new %s();",
                action->is_checked ? "IOException" : "RuntimeException");
    else if (action->kind == ACTION_SHUTDOWN)
        add_row(rows, SITE_SHUTDOWN_LOCK, "  %s.shutdown();", pool_label(pool_for(rows, action)));
    else if (action->kind == ACTION_LOCAL)
        add_local(rows, &action->local);
    else if (action->child)
        add_children(rows, action);
    else
        add_timed(rows, action);
    if (action->only_run) {
        rows->depth--;
        add_row(rows, SITE_NONE, "  }");
    }
    rows->is_skipped = false;
}

// Ends the try block around a body's actions.
static void add_handler(BodyRows *rows, const Body *body)
{
    rows->depth--;
    if (body->handler == HANDLER_CATCH) {
        add_row(rows, SITE_NONE, "  } catch (Exception e) { log(e); }");
        return;
    }
    add_row(rows, SITE_NONE, "  } finally {");
    rows->depth++;
    add_local(rows, &body->actions[body->length - 1].local);
    rows->depth--;
    add_row(rows, SITE_NONE, "  }");
}

// The row of a step that follows the one on `row`. A task that gives up ends on the last.
static int row_after(const BodyRows *rows, int row, Site site, Result result)
{
    int last = (int)rows->steps->len - 1;
    if (site == SITE_VIRTUAL_SLEEP || site == SITE_TASK_IO)
        site = SITE_TASK_SLEEP;
    if (site == SITE_TASK_END && result != RESULT_THREW)
        return last;
    if (row != NO_ROW && steps_at(rows, row)->site == site && steps_at(rows, row)->times > 0)
        return row;
    do
        row++;
    while (row < last && steps_at(rows, row)->site != site);
    return MIN(row, last);
}

// Where a task came to its present thread: its start, or a virtual thread's latest mounting.
static bool is_arrival(const Event *event, TaskId task)
{
    return event->task == task &&
           (event->step.site == SITE_TASK_START ||
            (event->step.site == SITE_VIRTUAL_MOUNT && event->mount.resumes));
}

static bool is_in_body(const Event *event, TaskId task)
{
    if (event->step.site == SITE_SCRIPT_TASK)
        return event->offer.parent == task;
    return site_method(event->step.site) == METHOD_TASK && event->task == task;
}

// The task's steps so far, newest first. They end with its start, unless that is too far back.
static GPtrArray *steps_of_task(const ThreadPosition *where, TaskId task)
{
    GPtrArray *steps = g_ptr_array_new();
    const Event *event = &where->thread->last;
    for (int looked = 0; event && looked < STEPS_LOOKED_BACK; looked++) {
        if (is_in_body(event, task) || is_arrival(event, task))
            g_ptr_array_add(steps, (gpointer)event);
        event = is_arrival(event, task) ? NULL : session_event(where->session, event->previous);
    }
    return steps;
}

static const char *task_note(const Event *step)
{
    if (step->step.site == SITE_SCRIPT_TASK || step->step.site == SITE_TASK_START)
        return "{task}";
    if (step->kind == FACT_LOCAL)
        return event_reads_local(step) ? "{result}" : "✓";
    if (step->step.result == RESULT_WAITS && step->step.site != SITE_TASK_ACQUIRE)
        return "…";
    return step->step.result == RESULT_YES ? "✓" : "{answer}";
}

static void mark_steps(const BodyRows *rows, const ThreadPosition *where, const GPtrArray *steps)
{
    int row = NO_ROW;
    bool waits = false;
    for (guint i = steps->len; i-- > 0;) {
        const Event *step = g_ptr_array_index(steps, i);
        if (step->step.site == SITE_VIRTUAL_MOUNT) {
            row = rows->resumed_after;
            steps_at(rows, row)->times = 0;
            continue;
        }
        row = waits ? row : row_after(rows, row, step->step.site, step->step.result);
        steps_at(rows, row)->times--;
        waits = step->step.result == RESULT_WAITS;
        SnippetRow *noted = snippet_row(rows->snippet, row);
        g_free(noted->note);
        noted->note = blanks_fill(task_note(step), rows->header, step);
    }
    if (where->marks_taken && g_ptr_array_index(steps, 0) == &where->thread->last)
        rows->snippet->taken = row;
    if (where->marks_next)
        rows->snippet->next = waits ? row : row_after(rows, row, where->thread->next, RESULT_THREW);
}

// Until a task has started, its body is not known here.
static void add_unknown_body(Snippet *snippet, const ThreadPosition *where)
{
    int row = snippet_add(snippet, "task.run();");
    *(where->marks_next ? &snippet->next : &snippet->taken) = row;
}

bool snippet_of_task(Snippet *snippet, const ThreadPosition *where)
{
    const ThreadView *thread = where->thread;
    Site site = position_site(where);
    bool scripts_do_it_too = site == SITE_SCRIPT_TASK || site == SITE_TASK_LOCAL;
    if (scripts_do_it_too ? !thread->task_running : site_method(site) != METHOD_TASK)
        return false;
    bool has_ended = !where->marks_next && site == SITE_TASK_END;
    g_autoptr(GPtrArray) steps = steps_of_task(where, has_ended ? thread->last.task : thread->task);
    const Event *start = steps->len ? g_ptr_array_index(steps, steps->len - 1) : NULL;
    snippet->name = "run";
    if (!start || !is_arrival(start, start->task) ||
        (where->marks_next && site == SITE_TASK_START)) {
        add_unknown_body(snippet, where);
        return true;
    }

    g_autoptr(GArray) row_steps = g_array_new(FALSE, FALSE, sizeof(RowSteps));
    bool resumes = start->kind == FACT_MOUNTED;
    BodyRows rows = {.snippet = snippet,
                     .steps = row_steps,
                     .header = where->view->header,
                     .pool = start->pool,
                     .run = resumes ? 1 : start->run.number};
    const Body *body = header_body(rows.header, resumes ? start->mount.body : start->run.body);
    add_row(&rows, SITE_TASK_START, "void run() {");
    if (body->handler) {
        add_row(&rows, SITE_NONE, "  try {");
        rows.depth++;
    }
    for (int i = 0; i < MIN(body->length, MOST_ACTIONS); i++) {
        if (body_is_finally(body, &body->actions[i]))
            break;
        if (resumes && i <= start->mount.action)
            rows.resumed_after = (int)row_steps->len - 1;
        add_action(&rows, &body->actions[i]);
    }
    set_pinned(&rows, false);
    if (body->handler)
        add_handler(&rows, body);
    add_row(&rows, SITE_TASK_END, "}");
    mark_steps(&rows, where, steps);
    return true;
}
