#include "engine/import/incident.h"

#include "engine/export/snippet.h"
#include "engine/scenario/format.h"

// Some states last only until an idle worker gets to run, so the caller must keep the processor.
static const char HOLDING_SCHEDULE[] = "schedule\n"
                                       "  auto until main script.result x2\n"
                                       "  main until script.result\n"
                                       "end";

char *incident_text(const Incident *incident)
{
    static const char *const states[] = {"Running", "Shutting down", "Terminated"};
    return g_strdup_printf(
        "[%s, pool size = %s, active threads = %s, queued tasks = %s, completed tasks = %s]",
        states[incident->state], number_text(incident->size).text,
        number_text(incident->active).text, number_text(incident->queued).text,
        number_text(incident->completed).text);
}

static void add_line(Import *import, const char *line, const char *comment)
{
    NOTE_CODE(import, NOTE_LINE, g_strdup(line), comment);
}

static void add_tasks(Import *import, const char *format, int64_t count, const char *comment)
{
    if (count > 0)
        NOTE_CODE(import, NOTE_LINE, g_strdup_printf(format, (int)count), comment);
}

static void add_start(Import *import, const PoolSpec *pool, int64_t completed, int64_t active)
{
    import_note(import, NOTE_LINE, pool_spec_text(pool));
    add_tasks(import, "execute %d x", completed, N_("completed earlier"));
    add_tasks(import, "execute %d x sleep 1s", active, N_("the active threads' tasks"));
}

static void add_rejection(Import *import)
{
    add_line(import, "execute sleep 1s", N_("the task that is rejected"));
}

static void add_logged_state(Import *import)
{
    add_line(import, "stats", N_("the state in the log"));
}

// From a pool whose workers have all started, with any number of them idle.
static void add_ending(Import *import, const Incident *incident)
{
    bool is_fleeting = incident->active < incident->size;
    if (is_fleeting) {
        add_line(import, "prestartAll", N_("the idle threads"));
        add_line(import, "stats", N_("a moment before"));
    }
    add_tasks(import, "burst %d x sleep 1s", incident->queued, N_("the queued tasks"));
    if (incident->state != LOGGED_RUNNING)
        add_line(import, "shutdown", NULL);
    add_rejection(import);
    add_logged_state(import);
    if (is_fleeting)
        add_line(import, HOLDING_SCHEDULE, N_("main gets there before the idle threads wake"));
}

static void add_caller_runs(Import *import, const PoolSpec *pool)
{
    PoolSpec slowing = *pool;
    slowing.policy.kind = POLICY_CALLER_RUNS;
    NOTE_CODE(import, NOTE_REMEDY, java_setters(pool, &slowing, JDK_8),
              N_("To lose no task, let the caller run it, which also slows the caller down:"));
}

static void replay_saturation(Import *import, const Incident *incident, const PoolSpec *pool)
{
    ShortText size = number_text(incident->size);
    if (incident->queued == 0)
        NOTE(import, NOTE_VERDICT,
             N_("The pool was saturated: every thread was busy (%s, the maximum), and there was "
                "no queue to wait in."),
             size.text);
    else
        NOTE(import, NOTE_VERDICT,
             N_("The pool was saturated: it had its maximum of threads (%s), and its queue was "
                "full (%s)."),
             size.text, number_text(incident->queued).text);
    if (incident->active < incident->size)
        NOTE(import, NOTE_VERDICT,
             N_("Only %s were active, so a burst filled the queue faster than the others woke."),
             number_text(incident->active).text);
    PoolSpec larger = *pool;
    larger.core = larger.max = pool->max * 2;
    NOTE_CODE(import, NOTE_REMEDY, java_setters(pool, &larger, JDK_8),
              N_("If the tasks mostly wait, and what they wait for can take more, add threads. "
                 "Raise max first, or the setter throws:"));
    add_caller_runs(import, pool);
    add_start(import, pool, incident->completed, incident->active);
    add_ending(import, incident);
}

static void replay_missed_hand_off(Import *import, const Incident *incident, PoolSpec pool)
{
    int64_t idle = incident->size - incident->active;
    NOTE(import, NOTE_VERDICT,
         N_("A missed hand-off: only %s of %s threads were active, but none was waiting at the "
            "queue yet, and a SynchronousQueue holds nothing."),
         number_text(incident->active).text, number_text(incident->size).text);
    PoolSpec buffered = pool;
    buffered.queue = QUEUE_ARRAY;
    buffered.capacity = pool.max;
    NOTE_CODE(import, NOTE_REMEDY, java_constructor(&buffered, JDK_8),
              N_("A short queue bridges the gap. It has no setter, so build the pool with it:"));
    add_caller_runs(import, &pool);
    if (incident->completed >= idle) {
        add_start(import, &pool, incident->completed - idle, incident->active);
        add_tasks(import, "execute %d x sleep 1ms", idle, N_("about to end"));
    } else {
        pool.startup = duration_fixed(MILLISECOND);
        add_start(import, &pool, incident->completed, incident->active);
        add_line(import, "prestartAll", N_("these threads are still starting"));
    }
    add_rejection(import);
    add_line(import, "wait 2ms", N_("the message is written a moment later"));
    add_logged_state(import);
}

static void note_shutdown(Import *import)
{
    NOTE(import, NOTE_VERDICT,
         N_("The pool was already shut down when the task came, so resizing will not help."));
    NOTE_CODE(import, NOTE_REMEDY,
              g_strdup("pool.shutdown();\npool.awaitTermination(60, TimeUnit.SECONDS);\n"),
              N_("Find what calls shutdown() or close(): a try-with-resources, a closing Spring "
                 "context, a method that ends a shared pool. Stop whatever submits tasks, and only "
                 "then:"));
}

// With no worker, only a thread factory that gives no thread leaves a task rejected or queued.
static void replay_without_threads(Import *import, const Incident *incident, PoolSpec pool)
{
    if (incident->state == LOGGED_RUNNING) {
        NOTE(import, NOTE_VERDICT,
             N_("The pool had no thread and started none, which is what happens when its thread "
                "factory returns null."));
        NOTE_CODE(import, NOTE_REMEDY,
                  g_strdup("pool.setThreadFactory(Executors.defaultThreadFactory());\n"),
                  N_("Give it a factory that always makes a thread:"));
    } else {
        note_shutdown(import);
    }
    pool.core = 0;
    pool.factory_limit = incident->completed > 0;
    add_start(import, &pool, incident->completed, 0);
    if (incident->completed > 0)
        add_line(import, "wait 2min", N_("the last thread times out"));
    add_ending(import, incident);
}

static void note_assumptions(Import *import, const Incident *incident, const PoolSpec *pool)
{
    g_autofree char *queue = queue_text(pool);
    ShortText size = number_text(pool->max);
    if (incident->state != LOGGED_RUNNING)
        NOTE(import, NOTE_ASSUMED,
             N_("core=%s, max=%s and queue=%s; none of them matters to this rejection"), size.text,
             size.text, queue);
    else if (incident->size == 0)
        NOTE(import, NOTE_ASSUMED, N_("max=%s and queue=%s"), size.text, queue);
    else
        NOTE(import, NOTE_ASSUMED,
             N_("max=%s and queue=%s, which follow if the figures held still until they were "
                "logged; core equals max, though it may be lower"),
             size.text, queue);
    NOTE(import, NOTE_ASSUMED,
         N_("policy=abort, a keep-alive of 60 s, and tasks that wait for 1 s"));
}

// toString() reads its figures at several moments, so it can show a mix that never was.
static Incident settled(Import *import, Incident incident)
{
    Incident logged = incident;
    bool is_empty = incident.size == 0 && incident.queued == 0;
    if (incident.state == LOGGED_TERMINATED || (incident.state != LOGGED_RUNNING && is_empty))
        incident = (Incident){.state = LOGGED_TERMINATED, .completed = incident.completed};
    if (incident.completed >= TASK_LIMIT - incident.size - incident.queued) {
        incident.completed = 0;
        NOTE(import, NOTE_ASSUMED,
             N_("the completed tasks are left out: they are more than a scenario can hold"));
    }
    if (incident.state != logged.state || incident.size != logged.size ||
        incident.queued != logged.queued)
        NOTE(import, NOTE_ASSUMED,
             N_("the message was written while the pool terminated; this is the state just after"));
    return incident;
}

void incident_replay(Import *import, Incident incident)
{
    incident = settled(import, incident);
    PoolSpec pool = import_plain_pool(MAX((int)incident.size, 1));
    if (incident.state == LOGGED_RUNNING)
        import_spring_queue(&pool, incident.queued);
    note_assumptions(import, &incident, &pool);
    if (incident.size == 0 && incident.state != LOGGED_TERMINATED) {
        replay_without_threads(import, &incident, pool);
    } else if (incident.state != LOGGED_RUNNING) {
        note_shutdown(import);
        add_start(import, &pool, incident.completed, incident.active);
        add_ending(import, &incident);
    } else if (incident.queued == 0 && incident.active < incident.size) {
        replay_missed_hand_off(import, &incident, pool);
    } else {
        replay_saturation(import, &incident, &pool);
    }
}
