#include "tui/stage/program/dump.h"

#include "tui/stage/program/jdk_frames.h"
#include "tui/stage/program/stack.h"

#include <string.h>

enum { STEPS_TO_START = 400 }; // of a thread's own, back to the start of its task

// What a thread's stack follows from.
typedef struct {
    const ThreadView *thread;
    const Event *start;   // of the task that it is in, or NULL
    const Action *action; // of that task, that it waits in; or NULL
} Whereabouts;

static bool takes_time(WaitKind kind)
{
    return kind == WAIT_SLEEP || kind == WAIT_COMPUTE || kind == WAIT_IO;
}

static bool has_duration(const Action *action)
{
    return action->duration.mean > 0;
}

static bool can_wait_so(const Sheet *sheet, const Action *action, const ThreadView *thread)
{
    if (thread->waits == WAIT_RESOURCE)
        return action->kind == ACTION_USE && (thread->last.kind != FACT_PERMIT ||
                                              thread->last.permit.resource == action->resource);
    if (thread->waits != WAIT_FUTURE)
        return has_duration(action) &&
               (takes_time(thread->waits) || thread->waits == WAIT_PROCESSOR);
    const TaskNote *child = history_task(sheet->history, thread->awaited);
    return action->child && (!child || child->body == body_as_written(action->child)->number);
}

// No event names an action, but each one with a duration waits once.
static const Action *action_after(const Sheet *sheet, Whereabouts where, int waits_over)
{
    const Body *body = header_body(sheet->view->header, where.start->run.body);
    for (const Action *action = body->actions; action < body->actions + body->length; action++) {
        if (action->only_run && action->only_run != where.start->run.number)
            continue;
        if (waits_over == 0 && can_wait_so(sheet, action, where.thread))
            return action;
        waits_over -= has_duration(action);
    }
    return NULL;
}

static Whereabouts whereabouts_of(const Sheet *sheet, const ThreadView *thread)
{
    Whereabouts where = {.thread = thread};
    const Event *event = thread->task_running ? &thread->last : NULL;
    int waits_over = 0;
    for (int i = 0; event && i < STEPS_TO_START; i++) {
        if (event->task == thread->task && event->kind == FACT_STARTED) {
            where.start = event;
            where.action = action_after(sheet, where, MAX(waits_over, 0));
            break;
        }
        bool is_over = i > 0 || !takes_time(thread->waits);
        waits_over += event->task == thread->task && takes_time(event->waits) && is_over;
        event = session_event(sheet->session, event->previous);
    }
    return where;
}

static int body_of(Whereabouts where)
{
    return where.start ? where.start->run.body : 0;
}

static bool have_same_stack(Whereabouts a, Whereabouts b)
{
    const ThreadView *one = a.thread, *other = b.thread;
    return thread_is_worker(one) && thread_is_worker(other) && one->pool == other->pool &&
           one->daemon == other->daemon && one->waits == other->waits && one->role == other->role &&
           (one->deadline == FOREVER) == (other->deadline == FOREVER) &&
           one->nested_tasks == other->nested_tasks && !one->task == !other->task &&
           body_of(a) == body_of(b) && a.action == b.action;
}

static const char *queue_word(const PoolSpec *pool)
{
    return pool->queue == QUEUE_SYNC ? "sync" : pool->queue == QUEUE_ARRAY ? "array" : "linked";
}

// A leader has a deadline in take() too.
static char *idle_situation(const PoolView *pool, const ThreadView *worker)
{
    const PoolSpec *settings = &pool->settings;
    bool polls = worker->role == TAKER_LEADER
                     ? settings->core_times_out || worker_count_of(pool->ctl) > settings->core
                     : worker->deadline != FOREVER;
    const char *place = !as_thread_pool(pool)            ? "forkjoin"
                        : !pool_is_scheduled(settings)   ? queue_word(settings)
                        : worker->role == TAKER_LEADER   ? "leader"
                        : worker->role == TAKER_FOLLOWER ? "follower"
                                                         : "plain";
    return g_strdup_printf("dump idle %s %s", place, polls ? "timed" : "untimed");
}

static char *future_situation(const Sheet *sheet, const ThreadView *thread,
                              const StatementInfo *call)
{
    const TaskNote *awaited = history_task(sheet->history, thread->awaited);
    PoolId pool = awaited ? awaited->pool : thread->last.pool;
    if (call && call->operation == OPERATION_INVOKE_ALL)
        return g_strdup_printf("dump %sinvoke-all %s",
                               call->duration.mean == FOREVER ? "" : "timed-",
                               stack_kind_called(sheet, pool));
    if (thread_is_worker(thread) && thread->pool == pool && as_fork_join(&sheet->view->pools[pool]))
        return g_strdup("dump join");
    return g_strdup_printf("dump get %s %s", stack_future_kind(sheet, thread->awaited, pool),
                           call ? stack_limit_of(call) : "untimed");
}

// NULL where no frames have been recorded, as for a thread that runs.
static char *situation_of(const Sheet *sheet, const ThreadView *thread)
{
    const View *view = sheet->view;
    const StatementInfo *call =
        thread->task_running ? NULL : header_statement(view->header, thread->last.statement);
    switch (thread->waits) {
    case WAIT_QUEUE:
        return thread->role == TAKER_SPINNER || !thread_is_worker(thread)
                   ? NULL
                   : idle_situation(&view->pools[thread->pool], thread);
    case WAIT_SLEEP:
        return g_strdup("dump sleep");
    case WAIT_IO:
        return g_strdup("dump socket");
    case WAIT_RESOURCE:
        return g_strdup("dump semaphore");
    case WAIT_FUTURE:
        return future_situation(sheet, thread, call);
    case WAIT_TERMINATION:
        return g_strdup_printf("dump %s %s",
                               call && call->operation == OPERATION_CLOSE ? "close" : "await",
                               stack_kind_called(sheet, thread->last.pool));
    case WAIT_ROOM:
        return g_strconcat("dump put ", queue_word(&view->pools[thread->last.pool].settings), NULL);
    default:
        return NULL;
    }
}

static void add_task(Printer *printer, Whereabouts where)
{
    Sheet *sheet = printer->sheet;
    const TaskNote *known = history_task(sheet->history, where.thread->task);
    TaskNote task = known ? *known : history_unseen_task(sheet->outline, where.start);
    const Action *action = where.action;
    int line = task.part < 0
                   ? -1
                   : passage_line_of(sheet_passage(sheet, task.part, PASSAGE_COLUMNS), action);
    if (action && action->child) {
        const Lambda *child =
            sheet_lambda(sheet, task.part, body_as_written(action->child)->number);
        line = child ? child->call : -1;
        // The listing calls join() itself.
        if (action->kind == ACTION_JOIN && as_fork_join(&sheet->view->pools[task.pool]) && child &&
            child->pool == task.pool)
            action = NULL;
    }
    stack_add_task(printer, where.start, &task, action, line);
}

static void add_program_frames(Printer *printer, Whereabouts where)
{
    const ThreadView *thread = where.thread;
    if (thread->waits == WAIT_ROOM)
        stack_add_blocked_offer(printer, &thread->last,
                                history_task(printer->sheet->history, thread->awaited));
    else if (where.start)
        add_task(printer, where);
    else if (thread_is_caller(thread->id) && thread->last_step)
        stack_add_caller(printer, &thread->last);
}

static bool calls_the_wait(const PrintedLine *line)
{
    return line->kind == PRINTED_OWN_FRAME || strstr(line->text, ".getTask(") ||
           strstr(line->text, "ForkJoinPool.runWorker(");
}

// The call that the thread waits in, and the frames that say why it has made that call.
static void mark_key_frames(GArray *lines)
{
    bool has_call = false;
    for (guint i = 0; i < lines->len; i++) {
        PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        if (!has_call && calls_the_wait(line)) {
            has_call = true;
            if (i > 0)
                line[-1].kind = PRINTED_KEY_FRAME;
        }
        if (strstr(line->text, ".getTask(") || strstr(line->text, "CallerRunsPolicy."))
            line->kind = PRINTED_KEY_FRAME;
    }
}

static void fill_entry(DumpEntry *entry, Sheet *sheet, Whereabouts where)
{
    const ThreadView *thread = where.thread;
    const PoolView *pool = &sheet->view->pools[thread->pool];
    bool is_worker = thread_is_worker(thread);
    entry->is_daemon = thread->daemon || (is_worker && pool_steals(pool));
    if (is_worker && as_virtual(pool) && thread->task)
        return;
    g_autofree char *situation = situation_of(sheet, thread);
    g_autofree char *record = situation ? jdk_message(sheet->view->header->jdk, situation) : NULL;
    Printer printer = {.sheet = sheet, .lines = entry->lines};
    if (record) {
        const char *blocker = strchr(record, ';');
        entry->state = g_strndup(record, strcspn(record, ";"));
        entry->blocker = g_strdup(blocker ? blocker + 1 : NULL);
        stack_add_jdk(&printer, "%s", situation);
    } else {
        bool wants_lock = thread->waits == WAIT_MAIN_LOCK || thread->waits == WAIT_WORKER_LOCK;
        entry->state = g_strdup(wants_lock ? "WAITING (parking)" : "RUNNABLE");
    }
    add_program_frames(&printer, where);
    mark_key_frames(entry->lines);
}

static void clear_entry(void *data)
{
    DumpEntry *entry = data;
    g_free(entry->state);
    g_free(entry->blocker);
    g_array_unref(entry->lines);
}

// Those that serve a policy or the scheduler are the model's own.
static bool is_listed(const ThreadView *thread)
{
    return thread->started && !thread->ended && thread_role(thread->id) != THREAD_SERVICE;
}

// When main returns, the launcher's thread takes this name, and waits for the others to end.
static void add_launcher(GArray *entries, const View *view)
{
    const ThreadView *main = view_thread(view, thread_id(THREAD_SCRIPT, 0));
    if (main && !main->ended)
        return;
    DumpEntry launcher = {.count = 1, .state = g_strdup("RUNNABLE"), .lines = printed_lines_new()};
    g_array_append_val(entries, launcher);
}

// With no thread left it has, whether or not the run watches for that.
static bool has_exited(const View *view)
{
    for (int i = 0; i < view_thread_count(view); i++)
        if (is_listed(view_thread_at(view, i)))
            return view->ending == ENDING_JVM_EXIT;
    return true;
}

GArray *dump_entries(Sheet *sheet, int most, int *left_out)
{
    const View *view = sheet->view;
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(DumpEntry));
    g_array_set_clear_func(entries, clear_entry);
    g_autofree Whereabouts *places = g_new(Whereabouts, most);
    *left_out = 0;
    if (has_exited(view))
        return entries;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!is_listed(thread))
            continue;
        Whereabouts where = whereabouts_of(sheet, thread);
        int index = 0;
        while (index < (int)entries->len && !have_same_stack(places[index], where))
            index++;
        if (index == most) {
            ++*left_out;
            continue;
        }
        if (index == (int)entries->len) {
            DumpEntry entry = {.first = thread, .lines = printed_lines_new()};
            fill_entry(&entry, sheet, places[index] = where);
            g_array_append_val(entries, entry);
        }
        g_array_index(entries, DumpEntry, index).last = thread;
        g_array_index(entries, DumpEntry, index).count++;
    }
    add_launcher(entries, view);
    return entries;
}
