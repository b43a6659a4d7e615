#include "engine/trace/fields.h"

#include <stddef.h>
#include <string.h>

#define PLACE(part, member) \
    .name = #member, .offset = offsetof(Event, part.member), .size = sizeof((Event){0}.part.member)
// clang-format off
#define FIELD(part, member, of) {PLACE(part, member), .type = FIELD_##of}
#define RANGE(part, member, from, to) \
    {PLACE(part, member), .type = FIELD_CHOICE, .least = (from), .most = (to)}
// clang-format on
#define CHOICE(part, member, count) RANGE(part, member, 0, (count)-1)

static const EventField offer_fields[] = {FIELD(offer, parent, TASK),
                                          FIELD(offer, body, BODY),
                                          CHOICE(offer, has_future, 2),
                                          CHOICE(offer, is_named, 2),
                                          CHOICE(offer, stage, STAGE_KIND_COUNT),
                                          CHOICE(offer, repeat, REPEAT_COUNT),
                                          FIELD(offer, source, TASK),
                                          {0}};
static const EventField due_fields[] = {
    FIELD(due, at, TIME), FIELD(due, run, AMOUNT), CHOICE(due, repeat, REPEAT_COUNT), {0}};
static const EventField stage_fields[] = {
    FIELD(stage, source, TASK), CHOICE(stage, kind, STAGE_KIND_COUNT), {0}};
static const EventField local_fields[] = {
    FIELD(local, value, TEXT),      FIELD(local, owner, TASK),
    FIELD(local, key, LOCAL),       CHOICE(local, use, LOCAL_USE_COUNT),
    CHOICE(local, is_inherited, 2), CHOICE(local, is_leaked, 2),
    CHOICE(local, is_virtual, 2),   {0}};
static const EventField gate_fields[] = {
    FIELD(gate, found, AMOUNT),         FIELD(gate, limit, AMOUNT),
    CHOICE(gate, which, GATE_COUNT),    CHOICE(gate, verdict, RESULT_COUNT),
    CHOICE(gate, origin, ORIGIN_COUNT), {0}};
static const EventField queue_fields[] = {FIELD(queue, size, AMOUNT),
                                          FIELD(queue, capacity, AMOUNT),
                                          FIELD(queue, for_task, TASK),
                                          FIELD(queue, index, QUEUE),
                                          CHOICE(queue, how, DEQUEUE_COUNT),
                                          CHOICE(queue, is_second_offer, 2),
                                          {0}};
static const EventField sweep_fields[] = {
    FIELD(sweep, size, AMOUNT), FIELD(sweep, removed, AMOUNT), {0}};
static const EventField rejection_fields[] = {RANGE(rejection, policy, 0, POLICY_OWN),
                                              CHOICE(rejection, thrown, THROWN_COUNT),
                                              FIELD(rejection, stored, AMOUNT),
                                              CHOICE(rejection, is_taken, 2),
                                              {0}};
static const EventField run_fields[] = {
    FIELD(run, elapsed, TIME),      FIELD(run, body, BODY),
    FIELD(run, number, AMOUNT),     CHOICE(run, outcome, RESULT_COUNT),
    CHOICE(run, on_caller, 2),      CHOICE(run, has_future, 2),
    CHOICE(run, is_interrupted, 2), {0}};
static const EventField finish_fields[] = {
    FIELD(finish, completed, AMOUNT), FIELD(finish, alive, AMOUNT), {0}};
static const EventField future_fields[] = {
    CHOICE(future, future, FUTURE_COUNT), CHOICE(future, is_hidden, 2), {0}};
static const EventField hook_fields[] = {
    CHOICE(hook, which, HOOK_COUNT), CHOICE(hook, thrown, THROWN_COUNT), {0}};
static const EventField cas_fields[] = {FIELD(cas, expected, CTL), {0}};
static const EventField worker_fields[] = {FIELD(worker, expected, CTL),
                                           FIELD(worker, pool_size, AMOUNT),
                                           FIELD(worker, deque, QUEUE),
                                           RANGE(worker, lock, WORKER_NOT_BEGUN, WORKER_LOCKED),
                                           CHOICE(worker, origin, ORIGIN_COUNT),
                                           CHOICE(worker, reason, LEAVE_COUNT),
                                           CHOICE(worker, is_daemon, 2),
                                           CHOICE(worker, is_removed, 2),
                                           {0}};
static const EventField worker_lock_fields[] = {
    RANGE(worker_lock, lock, WORKER_NOT_BEGUN, WORKER_LOCKED),
    RANGE(worker_lock, found, WORKER_NOT_BEGUN, WORKER_LOCKED),
    CHOICE(worker_lock, is_refused, 2),
    {0}};
static const EventField main_lock_fields[] = {FIELD(main_lock, holds, AMOUNT), {0}};
static const EventField setting_fields[] = {FIELD(setting, value, NUMBER),
                                            CHOICE(setting, which, SETTING_COUNT),
                                            FIELD(setting, bound, AMOUNT),
                                            {0}};
static const EventField wait_fields[] = {FIELD(wait, duration, TIME),
                                         FIELD(wait, child, TASK),
                                         CHOICE(wait, kind, WAIT_COUNT),
                                         CHOICE(wait, outcome, RESULT_COUNT),
                                         CHOICE(wait, future, FUTURE_COUNT),
                                         CHOICE(wait, role, TAKER_ROLE_COUNT),
                                         {0}};
static const EventField permit_fields[] = {FIELD(permit, resource, RESOURCE),
                                           FIELD(permit, in_use, AMOUNT),
                                           FIELD(permit, waiting, AMOUNT),
                                           CHOICE(permit, outcome, RESULT_COUNT),
                                           {0}};
static const EventField interrupt_fields[] = {CHOICE(interrupt, source, INTERRUPT_COUNT), {0}};
static const EventField threads_fields[] = {FIELD(threads, alive, AMOUNT), {0}};
static const EventField mount_fields[] = {
    FIELD(mount, body, BODY), FIELD(mount, action, AMOUNT), CHOICE(mount, resumes, 2), {0}};
static const EventField park_fields[] = {
    CHOICE(park, kind, WAIT_COUNT), CHOICE(park, is_pinned, 2), {0}};
static const EventField logged_fields[] = {CHOICE(logged, thrown, THROWN_COUNT),
                                           FIELD(logged, number, NUMBER),
                                           CHOICE(logged, form, LOGGED_COUNT),
                                           {0}};
static const EventField stats_fields[] = {FIELD(stats, pool_size, AMOUNT),
                                          FIELD(stats, active, AMOUNT),
                                          FIELD(stats, queued, AMOUNT),
                                          FIELD(stats, completed, AMOUNT),
                                          {0}};
static const EventField exit_fields[] = {
    CHOICE(exit, ending, ENDING_COUNT), CHOICE(exit, on_signal, 2), {0}};
static const EventField spare_fields[] = {FIELD(spare, core, AMOUNT),
                                          FIELD(spare, max, AMOUNT),
                                          CHOICE(spare, timed, 2),
                                          CHOICE(spare, timed_out, 2),
                                          {0}};
static const EventField load_fields[] = {FIELD(load, active, NUMBER),
                                         FIELD(load, queued, AMOUNT),
                                         FIELD(load, limit, AMOUNT),
                                         FIELD(load, wanted, AMOUNT),
                                         {0}};
static const EventField target_fields[] = {RANGE(target, wanted, STATE_RUNNING, STATE_TERMINATED),
                                           {0}};

const EventField *event_fields(EventKind kind)
{
    static const EventField none[] = {{0}};
    static const EventField *const fields[EVENT_KIND_COUNT] = {
        [FACT_OFFERED] = offer_fields,
        [FACT_DUE] = due_fields,
        [FACT_ATTACHED] = stage_fields,
        [FACT_FIRED] = stage_fields,
        [FACT_LOCAL] = local_fields,
        [FACT_ASKED] = gate_fields,
        [FACT_QUEUED] = queue_fields,
        [FACT_DEQUEUED] = queue_fields,
        [FACT_DRAINED] = sweep_fields,
        [FACT_PURGED] = sweep_fields,
        [FACT_REFUSED] = rejection_fields,
        [FACT_STORED] = rejection_fields,
        [FACT_GIVEN_UP] = rejection_fields,
        [FACT_SKIPPED] = future_fields,
        [FACT_STARTED] = run_fields,
        [FACT_ENDED] = run_fields,
        [FACT_FINISHED] = finish_fields,
        [FACT_CANCELLED] = future_fields,
        [FACT_FUTURE] = future_fields,
        [FACT_HOOK] = hook_fields,
        [FACT_COUNTED] = cas_fields,
        [FACT_WORKER_MADE] = worker_fields,
        [FACT_WORKER_JOINED] = worker_fields,
        [FACT_WORKER_FAILED] = worker_fields,
        [FACT_WORKER_LEFT] = worker_fields,
        [FACT_WORKER_REMOVED] = worker_fields,
        [FACT_WORKER_LOCK] = worker_lock_fields,
        [FACT_STATE] = cas_fields,
        [FACT_MAIN_LOCK] = main_lock_fields,
        [FACT_SETTING] = setting_fields,
        [FACT_WAIT] = wait_fields,
        [FACT_GET] = wait_fields,
        [FACT_JOIN] = wait_fields,
        [FACT_TIMER] = wait_fields,
        [FACT_PERMIT] = permit_fields,
        [FACT_INTERRUPTED] = interrupt_fields,
        [FACT_VIRTUAL_MADE] = threads_fields,
        [FACT_MOUNTED] = mount_fields,
        [FACT_PARKED] = park_fields,
        [FACT_UNPARKED] = park_fields,
        [FACT_RESULT] = logged_fields,
        [FACT_STATS] = stats_fields,
        [FACT_EXITING] = exit_fields,
        [FACT_HALTED] = exit_fields,
        [NOTE_QUEUE] = queue_fields,
        [NOTE_LOST_CAS] = cas_fields,
        [NOTE_SPARE] = spare_fields,
        [NOTE_LOAD] = load_fields,
        [NOTE_TARGET] = target_fields,
        [NOTE_WORKER_LOCK] = worker_lock_fields,
        [NOTE_POLICY] = rejection_fields,
        [NOTE_SETTING] = setting_fields,
        [NOTE_STATS] = stats_fields,
        [NOTE_THREADS] = threads_fields,
    };
    return fields[kind] ? fields[kind] : none;
}

const EventField *event_field_named(const Event *event, const char *name, size_t length)
{
    for (const EventField *field = event_fields(event->kind); field->name; field++)
        if (strncmp(field->name, name, length) == 0 && !field->name[length])
            return field;
    return NULL;
}

int64_t event_field_value(const Event *event, const EventField *field)
{
    const void *at = (const char *)event + field->offset;
    switch (field->size) {
    case sizeof(int8_t):
        return *(const int8_t *)at;
    case sizeof(uint16_t):
        return *(const uint16_t *)at;
    case sizeof(int32_t):
        return *(const int32_t *)at;
    default:
        return *(const int64_t *)at;
    }
}

static bool is_within(int64_t value, int64_t least, int64_t most)
{
    return value >= least && value <= most;
}

static int queue_count(const PoolSpec *pool)
{
    return pool->executor == EXECUTOR_THREAD_POOL ? 1
                                                  : SUBMISSION_QUEUES + pool->core + SPARE_LIMIT;
}

static bool field_is_valid(const Event *event, const EventField *field, const TraceHeader *header,
                           TaskId tasks)
{
    int64_t value = event_field_value(event, field);
    switch (field->type) {
    case FIELD_AMOUNT:
    case FIELD_TIME:
        return value >= 0;
    case FIELD_TASK:
        return is_within(value, 0, tasks);
    case FIELD_BODY:
        return is_within(value, 0, header->bodies->len);
    case FIELD_RESOURCE:
        return value == RESOURCE_CPUS || is_within(value, 0, header->resource_count - 1);
    case FIELD_LOCAL:
        return is_within(value, 0, header->local_count - 1);
    case FIELD_TEXT:
        return !value || g_quark_to_string((GQuark)value);
    case FIELD_QUEUE:
        return value < queue_count(&header->pools[event->pool]);
    case FIELD_CHOICE:
        return is_within(value, field->least, field->most);
    default:
        return true;
    }
}

static bool is_thread(const TraceHeader *header, ThreadId thread)
{
    switch (thread_role(thread)) {
    case THREAD_SCRIPT:
        return thread_number(thread) < header->threads.names->len;
    case THREAD_SERVICE:
        return thread_number(thread) < SERVICE_COUNT * (uint32_t)header->pool_count;
    case THREAD_LEARNER:
    case THREAD_WORKER:
        return thread_number(thread) > 0;
    default:
        return false;
    }
}

static bool needs_task(const Event *event)
{
    return event->fate || event->kind == FACT_QUEUED || event->kind == FACT_STARTED ||
           event->kind == FACT_ENDED;
}

static bool needs_other(const Event *event)
{
    return event->kind == FACT_WORKER_MADE || event->kind == FACT_WORKER_JOINED ||
           event->kind == FACT_WORKER_REMOVED || event->kind == FACT_WORKER_LOCK;
}

static bool path_is_valid(CallPath path)
{
    for (int depth = 0; depth < CALL_PATH_DEPTH; depth++)
        if (call_path_method(path, depth) >= METHOD_COUNT)
            return false;
    return true;
}

static const char *invalid_common_field(const Event *event, const TraceHeader *header, TaskId tasks)
{
    const StepNote *step = &event->step;
    const struct {
        const char *name;
        bool is_valid;
    } checks[] = {
        {"time", event->time >= 0},
        {"kind", event->kind < EVENT_KIND_COUNT},
        {"pool", event->pool < header->pool_count},
        {"thread", is_thread(header, event->thread)},
        {"other", event->other ? is_thread(header, event->other) : !needs_other(event)},
        {"woke", !event->woke || is_thread(header, event->woke)},
        {"task", event->kind == FACT_OFFERED ? event->task == tasks + 1
                                             : is_within(event->task, needs_task(event), tasks)},
        {"statement", event->statement <= header->statements->len},
        {"fate", event->fate < FATE_COUNT},
        {"waits", event->waits < WAIT_COUNT},
        {"step", step->site < SITE_COUNT && step->next < SITE_COUNT &&
                     step->woke_next < SITE_COUNT && step->result < RESULT_COUNT &&
                     path_is_valid(step->path)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++)
        if (!checks[i].is_valid)
            return checks[i].name;
    return NULL;
}

const char *event_invalid_field(const Event *event, const TraceHeader *header, TaskId tasks)
{
    const char *invalid = invalid_common_field(event, header, tasks);
    if (invalid)
        return invalid;
    for (const EventField *field = event_fields(event->kind); field->name; field++)
        if (!field_is_valid(event, field, header, tasks))
            return field->name;
    bool has_value = event->kind == FACT_SETTING || event->kind == NOTE_SETTING;
    bool is_policy = has_value && event->setting.which == SETTING_POLICY;
    return is_policy && !is_within(event->setting.value, 0, POLICY_OWN) ? "value" : NULL;
}
