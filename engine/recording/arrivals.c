#include "engine/recording/arrivals.h"

#include "engine/base/source.h"

#include <string.h>

enum { DEEPEST_JOIN = 8, LONGEST_SCRIPT = SOURCE_SIZE_LIMIT - (64 << 10) };

typedef struct Request Request;

// A task, a setter or a shutdown.
struct Request {
    Event event;
    Nanos delay;
    ThreadId runner;
    Nanos start, busy; // of its latest run, and of all that have ended
    int runs;
    bool is_running, is_on_caller;
    Fate fate;
    Request *parent, *child;
    int children;
    Nanos joined; // when its parent came back from get(); FOREVER while it waits there
};

struct Arrivals {
    GPtrArray *requests;
    GHashTable *tasks; // the same, by task
    TaskId last_task;
    int counts[RECORDED_POOL_LIMIT];
    bool has_thrown[RECORDED_POOL_LIMIT]; // its handler
};

Arrivals *arrivals_new(void)
{
    Arrivals *arrivals = g_new0(Arrivals, 1);
    arrivals->requests = g_ptr_array_new_with_free_func(g_free);
    arrivals->tasks = g_hash_table_new(NULL, NULL);
    return arrivals;
}

void arrivals_free(Arrivals *arrivals)
{
    g_ptr_array_unref(arrivals->requests);
    g_hash_table_unref(arrivals->tasks);
    g_free(arrivals);
}

static Request *task_numbered(const Arrivals *arrivals, TaskId task)
{
    return task && task <= arrivals->last_task
               ? g_hash_table_lookup(arrivals->tasks, GUINT_TO_POINTER(task))
               : NULL;
}

static void add_request(Arrivals *arrivals, const Event *event)
{
    if (arrivals->counts[event->pool] >= ARRIVALS_KEPT) {
        arrivals->counts[event->pool] = ARRIVALS_KEPT + 1;
        return;
    }
    arrivals->counts[event->pool]++;
    Request *request = g_new(Request, 1);
    *request = (Request){.event = *event};
    g_ptr_array_add(arrivals->requests, request);
    if (event->kind != FACT_OFFERED)
        return;
    request->parent = task_numbered(arrivals, event->offer.parent);
    if (request->parent) {
        request->parent->child = request;
        request->parent->children++;
    }
    arrivals->last_task = event->task;
    g_hash_table_insert(arrivals->tasks, GUINT_TO_POINTER(event->task), request);
}

static void follow_task(Request *task, const Event *event)
{
    task->fate = event->fate ? event->fate : task->fate;
    if (event->kind == FACT_DUE && !task->runs) {
        task->delay = MAX(event->due.at - task->event.time, 0);
    } else if (event->kind == FACT_STARTED) {
        task->is_running = true;
        task->is_on_caller = event->run.on_caller;
        task->runner = event->thread;
        task->start = event->time;
    } else if (event->kind == FACT_ENDED) {
        task->is_running = false;
        task->busy += event->time - task->start;
        task->runs++;
    } else if (event->kind == FACT_GET && task->parent && task->parent->is_running &&
               task->parent->runner == event->thread) {
        task->joined = event->wait.outcome == RESULT_WAITS ? FOREVER : event->time;
    }
}

void arrivals_apply(Arrivals *arrivals, const Event *event)
{
    bool shuts_down = event->kind == FACT_STATE && !at_least(event->ctl, STATE_TIDYING);
    if (event->kind == FACT_OFFERED || event->kind == FACT_SETTING || shuts_down) {
        add_request(arrivals, event);
        return;
    }
    arrivals->has_thrown[event->pool] |= event->fate == FATE_REJECTED;
    Request *task = task_numbered(arrivals, event->task);
    if (task)
        follow_task(task, event);
}

typedef struct {
    Nanos busy;
    int64_t runs;
    const Request *waiter[RECORDED_POOL_LIMIT]; // the first in each pool that waited for a child
} LineTotal;

typedef struct {
    const Arrivals *arrivals;
    const TraceHeader *header;
    const RecordingState *state;
    bool has_pool[RECORDED_POOL_LIMIT];
    int pool_count;
    LineTotal *lines; // by body; 0 is for all
    ArrivalsGaps *gaps;
    GString *text;
} Script;

static bool is_wanted(const Script *script, const Request *request)
{
    bool is_withdrawn = !request->runs && !request->is_running &&
                        (request->fate == FATE_CANCELLED || request->fate == FATE_REMOVED);
    return script->has_pool[request->event.pool] && !is_withdrawn;
}

// A scenario can say that a task waits for one child at a time, which it has just made.
static bool is_joined(const Script *script, const Request *task)
{
    int depth = 0;
    for (const Request *above = task->parent; above && depth < DEEPEST_JOIN; above = above->parent)
        depth++;
    return task->joined && task->parent && depth < DEEPEST_JOIN && task->parent->children == 1 &&
           !task->delay && !task->parent->event.offer.repeat && is_wanted(script, task) &&
           is_wanted(script, task->parent);
}

static Nanos rounded(Nanos length)
{
    return CLAMP(length + MICROSECOND / 2, 0, DURATION_LIMIT) / MICROSECOND * MICROSECOND;
}

static void write_sleep(const Script *script, Nanos length)
{
    g_string_append_printf(script->text, "sleep %s",
                           nanos_text(MAX(rounded(length), MICROSECOND)).text);
}

static Nanos length_of(const Script *script, const Request *task)
{
    if (task->runs)
        return task->busy / task->runs;
    script->gaps->estimated++;
    LineTotal line = script->lines[task->event.offer.body];
    line = line.runs ? line : script->lines[0];
    Nanos mean = line.runs ? line.busy / line.runs : MILLISECOND;
    return task->is_running ? MAX(mean, script->state->time - task->start) : mean;
}

static void write_pool_prefix(const Script *script, PoolId pool)
{
    if (script->pool_count > 1)
        g_string_append_printf(script->text, "%s.", script->header->pools[pool].label);
}

// A task that never started would have waited for a child, if others from its line did. Without
// that, one more thread would seem to cure any deadlock.
static const Request *model_for(const Script *script, const Request *task)
{
    const Request *waiter = script->lines[task->event.offer.body].waiter[task->event.pool];
    return waiter && !task->runs && !task->is_running ? waiter : task;
}

static void write_body(const Script *script, const Request *task, bool is_copy)
{
    const Request *model = is_copy ? task : model_for(script, task), *child = model->child;
    script->gaps->tasks++;
    script->gaps->estimated += model != task;
    if (child && is_joined(script, child)) {
        write_sleep(script, child->event.time - model->start);
        g_string_append(script->text, ", ");
        write_pool_prefix(script, child->event.pool);
        g_string_append(script->text, "join(");
        write_body(script, child, is_copy || model != task);
        g_string_append(script->text, "), ");
        write_sleep(script, model->runs ? model->start + model->busy - child->joined : 0);
    } else {
        write_sleep(script, length_of(script, task));
    }
    if (task->fate == FATE_FAILED && task->event.offer.repeat)
        g_string_append_printf(script->text, ", on-run(%d, throw)", task->runs);
    else if (task->fate == FATE_FAILED)
        g_string_append(script->text, ", throw");
}

static void write_offer(const Script *script, const Request *task)
{
    const Event *event = &task->event;
    const StatementInfo *call = header_statement(script->header, event->statement);
    ShortText delay = nanos_text(rounded(task->delay));
    if (event->offer.repeat)
        g_string_append_printf(script->text, "%s %s after %s: ",
                               event->offer.repeat == REPEAT_AT_RATE ? "scheduleAtFixedRate"
                                                                     : "scheduleWithFixedDelay",
                               nanos_text(MAX(rounded(call->duration.mean), MICROSECOND)).text,
                               delay.text);
    else if (call->operation == OPERATION_SCHEDULE)
        g_string_append_printf(script->text, "delay %s: ", delay.text);
    else
        g_string_append(script->text, event->offer.has_future ? "submit " : "execute ");
    const char *name = call->source ? call->source->name : NULL;
    if (name && g_utf8_strlen(name, -1) <= NAME_LIMIT && !strpbrk(name, "\"\\#"))
        g_string_append_printf(script->text, "\"%s\" ", name);
    write_body(script, task, false);
}

static PolicyKind nearest_policy(const Script *script, PoolId pool, PolicyKind kind)
{
    const PoolTotals *totals = &script->state->pools[pool];
    if (kind != (PolicyKind)POLICY_OWN)
        return kind;
    script->gaps->has_own_handler = true;
    if (totals->handler_puts)
        return (PolicyKind)POLICY_BLOCK;
    if (totals->handler_runs)
        return POLICY_CALLER_RUNS;
    return totals->refused && !script->arrivals->has_thrown[pool] ? POLICY_DISCARD : POLICY_ABORT;
}

static void write_setter(const Script *script, const Event *event)
{
    int64_t value = event->setting.value;
    ShortText text =
        event->setting.which == SETTING_KEEP_ALIVE ? nanos_text(value) : number_text(value);
    const char *word = text.text;
    if (event->setting.which == SETTING_CORE_TIMEOUT)
        word = value ? "on" : "off";
    else if (event->setting.which == SETTING_POLICY)
        word = policy_name(nearest_policy(script, event->pool, (PolicyKind)value));
    g_string_append_printf(script->text, "set %s=%s", setting_name(event->setting.which), word);
}

static void write_pool(const Script *script, PoolId pool)
{
    const PoolTotals *totals = &script->state->pools[pool];
    PoolSpec spec = script->header->pools[pool];
    spec.policy.kind = nearest_policy(script, pool, spec.policy.kind);
    spec.daemon = totals->settings.daemon;
    spec.keeps_delayed = totals->settings.keeps_delayed;
    spec.keeps_periodic = totals->settings.keeps_periodic;
    spec.removes_on_cancel = totals->settings.removes_on_cancel;
    if (script->pool_count == 1)
        *spec.label = '\0';
    script->gaps->has_own_queue |= totals->has_own_queue;
    script->gaps->is_partial |= script->arrivals->counts[pool] > ARRIVALS_KEPT;
    g_autofree char *line = pool_spec_text(&spec);
    g_string_append_printf(script->text, "%s\n", line);
}

static void write_wait(const Script *script, Nanos clock, Nanos until)
{
    if (until > clock)
        g_string_append_printf(script->text, "wait %s\n", nanos_text(until - clock).text);
}

static void write_wait_for_end(const Script *script, Nanos *clock)
{
    write_wait(script, *clock, rounded(script->state->time));
    *clock = MAX(*clock, rounded(script->state->time));
}

static void write_added_shutdown(const Script *script, PoolId pool, Nanos *clock)
{
    if (pool_is_scheduled(&script->state->pools[pool].settings) && !script->gaps->is_partial)
        write_wait_for_end(script, clock);
    script->gaps->adds_shutdown = true;
    write_pool_prefix(script, pool);
    g_string_append(script->text, "shutdown\n");
}

typedef struct {
    bool is_shut, gets_children, has_unfinished;
} PoolUse;

// The script ends with its last request, but the program did not. With no mark of that, a pool
// would be blamed for keeping the JVM alive, and daemons would lose tasks that they finished.
static void write_ending(const Script *script, const PoolUse *uses, Nanos clock)
{
    bool holds_jvm = false, loses_tasks = false, has_daemons = false, stays_open = false;
    for (int pool = 0; pool < script->header->pool_count; pool++) {
        if (!script->has_pool[pool])
            continue;
        bool is_daemon = script->state->pools[pool].settings.daemon;
        has_daemons |= is_daemon;
        if (script->header->program->pools[pool].holds_jvm)
            holds_jvm = true;
        else if (is_daemon && script->state->main_has_ended && uses[pool].has_unfinished)
            loses_tasks = true;
        else if (!uses[pool].is_shut && !uses[pool].gets_children)
            write_added_shutdown(script, (PoolId)pool, &clock);
        else // a shutdown would refuse the children that are still to come
            stays_open |= !uses[pool].is_shut && !is_daemon;
    }
    if (loses_tasks)
        write_wait_for_end(script, &clock);
    if (holds_jvm)
        return;
    if (loses_tasks && stays_open) // or else the open pool would keep the JVM from exiting
        g_string_append(script->text, "exit\n");
    else if (!loses_tasks && (has_daemons || stays_open))
        g_string_append(script->text, "open-ended\n");
}

// Time that a caller spent running a task is left out of the waits, since the scenario's caller
// will spend it again.
static void write_requests(const Script *script)
{
    const GPtrArray *requests = script->arrivals->requests;
    PoolUse uses[RECORDED_POOL_LIMIT] = {0};
    Nanos clock = FOREVER;
    guint i = 0;
    for (; i < requests->len && script->text->len < LONGEST_SCRIPT; i++) {
        const Request *request = requests->pdata[i];
        const Event *event = &request->event;
        PoolUse *use = &uses[event->pool];
        use->gets_children |= is_joined(script, request);
        use->has_unfinished |= event->kind == FACT_OFFERED && !request->fate;
        if (!is_wanted(script, request) || is_joined(script, request))
            continue;
        use->is_shut |= event->kind == FACT_STATE;
        Nanos time = rounded(event->time);
        write_wait(script, clock, time);
        clock = MAX(clock == FOREVER ? 0 : clock, time) +
                (request->is_on_caller ? rounded(request->busy) : 0);
        write_pool_prefix(script, event->pool);
        if (event->kind == FACT_OFFERED)
            write_offer(script, request);
        else if (event->kind == FACT_SETTING)
            write_setter(script, event);
        else
            g_string_append(script->text,
                            at_least(event->ctl, STATE_STOP) ? "shutdownNow" : "shutdown");
        g_string_append_c(script->text, '\n');
    }
    script->gaps->is_partial |= i < requests->len;
    write_ending(script, uses, clock);
}

static void add_pool(Script *script, int pool)
{
    script->pool_count += !script->has_pool[pool];
    script->has_pool[pool] = true;
}

// How long a task waits for a child depends on the child's pool.
static void add_linked_pools(Script *script)
{
    const GPtrArray *requests = script->arrivals->requests;
    for (int known = 0; known < script->pool_count;) {
        known = script->pool_count;
        for (guint i = 0; i < requests->len; i++) {
            const Request *task = requests->pdata[i];
            if (task->joined && task->parent->children == 1 &&
                script->has_pool[task->parent->event.pool])
                add_pool(script, task->event.pool);
        }
    }
}

static void measure_lines(const Script *script)
{
    for (guint i = 0; i < script->arrivals->requests->len; i++) {
        const Request *task = script->arrivals->requests->pdata[i];
        for (int all = 0; all < 2 && task->runs && is_wanted(script, task); all++) {
            LineTotal *line = &script->lines[all ? 0 : task->event.offer.body];
            line->busy = nanos_add(line->busy, task->busy);
            line->runs += task->runs;
        }
        if (task->child && is_joined(script, task->child)) {
            const Request **waiter =
                &script->lines[task->event.offer.body].waiter[task->event.pool];
            *waiter = *waiter ? *waiter : task;
        }
    }
}

char *arrivals_scenario(const Arrivals *arrivals, const Recording *recording, int pool,
                        ArrivalsGaps *gaps)
{
    const TraceHeader *header = recording_header(recording);
    g_autofree LineTotal *lines = g_new0(LineTotal, header->bodies->len + 1);
    *gaps = (ArrivalsGaps){0};
    Script script = {.arrivals = arrivals,
                     .header = header,
                     .state = recording_state(recording),
                     .lines = lines,
                     .gaps = gaps,
                     .text = g_string_new(NULL)};
    for (int id = 0; id < header->pool_count; id++)
        if (pool == EVERY_POOL || id == pool)
            add_pool(&script, id);
    add_linked_pools(&script);
    measure_lines(&script);
    g_string_append_printf(script.text, "jdk %d\n", header->jdk);
    if (pool != EVERY_POOL) // the lab charts the first
        write_pool(&script, (PoolId)pool);
    for (int id = 0; id < header->pool_count; id++)
        if (script.has_pool[id] && id != pool)
            write_pool(&script, (PoolId)id);
    write_requests(&script);
    return g_string_free(script.text, FALSE);
}
