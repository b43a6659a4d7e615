#include "engine/import/incident.h"

#include "engine/runtime/scheduler.h"

#include <string.h>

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

static void add_line(ImportedPool *pool, const char *line, const char *comment)
{
    NOTE_CODE(pool, NOTE_LINE, g_strdup(line), comment);
}

static void add_tasks(ImportedPool *pool, const char *format, int64_t count, const char *comment)
{
    if (count > 0)
        NOTE_CODE(pool, NOTE_LINE, g_strdup_printf(format, (int)count), comment);
}

static void add_start(ImportedPool *pool, int64_t completed, int64_t active)
{
    import_pool_line(pool);
    add_tasks(pool, "execute %d x", completed, N_("completed earlier"));
    add_tasks(pool, "execute %d x sleep 1s", active, N_("the active threads' tasks"));
}

static void add_rejection(ImportedPool *pool)
{
    add_line(pool, "execute sleep 1s", N_("the task that is rejected"));
}

static void add_last_look(ImportedPool *pool, const Incident *incident, const char *comment)
{
    add_line(pool, "stats", comment);
    if (incident->state == LOGGED_RUNNING)
        add_line(pool, "shutdown", N_("only to end the run"));
}

// From a pool whose workers have all started, with any number of them idle.
static void add_ending(ImportedPool *pool, const Incident *incident)
{
    bool is_fleeting = incident->active < incident->size;
    if (is_fleeting) {
        add_line(pool, "prestartAll", N_("the idle threads"));
        add_line(pool, "stats", N_("a moment before"));
    }
    add_tasks(pool, "burst %d x sleep 1s", incident->queued, N_("the queued tasks"));
    if (incident->state != LOGGED_RUNNING)
        add_line(pool, "shutdown", NULL);
    add_rejection(pool);
    add_last_look(pool, incident, N_("the state in the log"));
    if (is_fleeting)
        add_line(pool, HOLDING_SCHEDULE, N_("main gets there before the idle threads wake"));
}

static void replay_missed_hand_off(ImportedPool *pool, const Incident *incident)
{
    int64_t idle = incident->size - incident->active;
    if (incident->completed >= idle) {
        add_start(pool, incident->completed - idle, incident->active);
        add_tasks(pool, "execute %d x sleep 1ms", idle, N_("about to end"));
    } else {
        pool->spec.startup = duration_fixed(MILLISECOND);
        add_start(pool, incident->completed, incident->active);
        add_line(pool, "prestartAll", N_("these threads are still starting"));
    }
    add_rejection(pool);
    add_line(pool, "wait 2ms", N_("the message is written a moment later"));
    add_last_look(pool, incident, N_("the state in the log"));
}

static void replay_without_threads(ImportedPool *pool, const Incident *incident)
{
    NOTE(pool, NOTE_ASSUMED,
         N_("a thread factory that gives no thread, to reach the same figures"));
    pool->spec.core = 0;
    pool->spec.factory_limit = incident->completed > 0;
    add_start(pool, incident->completed, 0);
    if (incident->completed > 0)
        add_line(pool, "wait 2min", N_("the last thread times out"));
    add_ending(pool, incident);
}

// Where the message states settings that its figures do not reach, the settings win.
static void replay_stated(ImportedPool *pool, const Incident *incident)
{
    bool is_running = incident->state == LOGGED_RUNNING;
    add_start(pool, incident->completed, 0);
    add_tasks(pool, "execute %d x sleep 1s",
              is_running ? (int64_t)pool->spec.max + pool->spec.capacity
                         : incident->active + incident->queued,
              is_running ? N_("as many as the threads and the queue hold") : NULL);
    if (!is_running)
        add_line(pool, "shutdown", NULL);
    add_rejection(pool);
    add_last_look(pool, incident, NULL);
}

// toString() reads its figures at several moments, so it can show a mix that never was.
static Incident settled(ImportedPool *pool, Incident incident)
{
    bool is_empty = incident.size == 0 && incident.queued == 0;
    if (incident.state == LOGGED_TERMINATED ? !is_empty
                                            : incident.state != LOGGED_RUNNING && is_empty) {
        incident.state = LOGGED_TERMINATED;
        incident.size = incident.active = incident.queued = 0;
        NOTE(pool, NOTE_ASSUMED,
             N_("the message was written while the pool terminated; this is the state just after"));
    }
    if (incident.completed >=
        TASK_LIMIT - MODEL_THREAD_LIMIT - MAX(incident.queued, incident.capacity)) {
        incident.completed = 0;
        NOTE(pool, NOTE_ASSUMED,
             N_("the completed tasks are left out: they are more than a scenario can hold"));
    }
    return incident;
}

static bool can_replay(const Incident *incident, Problem *problem)
{
    Place place = {incident->line, 1};
    bool is_running = incident->state == LOGGED_RUNNING;
    if (incident->active > incident->size)
        return PROBLEM(problem, place,
                       N_("no pool has more active threads (%s) than threads (%s); check the line"),
                       number_text(incident->active).text, number_text(incident->size).text);
    if (MAX(incident->size, is_running ? incident->max : 0) >= MODEL_THREAD_LIMIT ||
        incident->max > UNBOUNDED ||
        MAX(incident->queued, incident->capacity) >= TASK_LIMIT - MODEL_THREAD_LIMIT)
        return PROBLEM(problem, place,
                       N_("this pool is past the limits of 10,000 threads and 20,000,000 tasks"));
    return true;
}

static void read_settings(ImportedPool *pool, const Incident *incident)
{
    PoolSpec *spec = &pool->spec;
    pool->unknown = OPT_THREAD_POOL & ~(incident->threw ? OPT_POLICY : 0);
    spec->core = spec->max = MAX((int)incident->size, 1);
    if (incident->max >= MAX(incident->core, 1)) {
        pool->unknown &= ~(OPT_CORE | OPT_MAX);
        spec->core = (int)incident->core;
        spec->max = (int)incident->max;
        NOTE(pool, NOTE_FACT, N_("core is %s and max is %s"), number_text(spec->core).text,
             number_text(spec->max).text);
    }
    if (incident->capacity != NOT_LOGGED) {
        pool->unknown &= ~OPT_QUEUE;
        import_spring_queue(spec, incident->capacity);
        NOTE(pool, NOTE_FACT, N_("the queue's capacity is %s"), number_text(spec->capacity).text);
    } else if (incident->state == LOGGED_RUNNING) {
        import_spring_queue(spec, incident->queued);
        NOTE(pool, NOTE_UNKNOWN,
             N_("the figures were read just after the rejection, so the queue may hold more than "
                "the %s that the log shows"),
             number_text(incident->queued).text);
    }
}

void incident_add(Import *import, Incident incident)
{
    g_autofree char *name = g_utf8_make_valid(incident.name, -1);
    g_autofree char *figures = incident_text(&incident);
    g_autofree char *label = g_strconcat(name, figures, NULL);
    ImportedPool *pool = import_add(import, IMPORT_LOG, label);
    if (!pool || !can_replay(&incident, &pool->refusal))
        return;
    NOTE(pool, NOTE_FACT, "%s%s", name, figures);
    read_settings(pool, &incident);
    incident_explain(pool, &incident);
    incident = settled(pool, incident);
    NOTE(pool, NOTE_ASSUMED, N_("the work: tasks that wait for 1 s, all offered at once"));
    const PoolSpec *spec = &pool->spec;
    if ((!(pool->unknown & OPT_MAX) &&
         (spec->core != incident.size || spec->max != incident.size)) ||
        (!(pool->unknown & OPT_QUEUE) && spec->capacity != incident.queued)) {
        replay_stated(pool, &incident);
    } else if (incident.size == 0 && incident.state != LOGGED_TERMINATED) {
        replay_without_threads(pool, &incident);
    } else if (incident.state == LOGGED_RUNNING && incident.queued == 0 &&
               incident.active < incident.size) {
        replay_missed_hand_off(pool, &incident);
    } else {
        add_start(pool, incident.completed, incident.active);
        add_ending(pool, &incident);
    }
}
