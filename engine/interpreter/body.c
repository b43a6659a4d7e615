// What a task does, on any executor. A body runs on from the position that its task keeps, so it
// can stop at a wait with nothing left on the stack, and go on later on another thread.
#include "engine/interpreter/interpreter.h"

struct ChildTasks {
    int forked, joined;
    Job *jobs[];
};

static size_t child_tasks_size(const Action *action)
{
    return sizeof(ChildTasks) + (size_t)action->copies * sizeof(Job *);
}

static PoolId pool_for(const Job *job, const Action *action)
{
    return action->pool == OWN_POOL ? job->task.pool : (PoolId)action->pool;
}

static Thrown offer_child(const Job *parent, const Action *action, Job **kept)
{
    ON_POOL(pool_for(parent, action));
    return job_offer(&(JobOrder){.body = action->child,
                                 .with_future = kept,
                                 .is_learners = parent->is_learners,
                                 .is_routine = parent->is_routine,
                                 .is_joined_by_virtual = kept && rt_self()->mounted},
                     kept);
}

static Result fork_children(const Job *parent, ChildTasks *children, const Action *action)
{
    while (children->forked < action->copies)
        if (offer_child(parent, action, &children->jobs[children->forked++]))
            return RESULT_THREW;
    return RESULT_YES;
}

// The first child that does not end well ends the parent, and the rest run on unjoined.
static Result fork_and_join(Job *job, const Action *action, ChildTasks **kept)
{
    const Executor *executor = current_interpreter()->pools[pool_for(job, action)].executor;
    if (!*kept)
        *kept = rt_alloc(child_tasks_size(action));
    ChildTasks *children = *kept;

    Result result = fork_children(job, children, action);
    for (; result == RESULT_YES && children->joined < children->forked; children->joined++) {
        int next = executor->joins_newest_first ? children->forked - 1 - children->joined
                                                : children->joined;
        result = job_join(job, children->jobs[next]);
        if (result == RESULT_WAITS)
            return result;
    }

    for (int i = 0; i < children->forked; i++)
        job_release(children->jobs[i]);
    rt_free(children, child_tasks_size(action));
    *kept = NULL;
    return result;
}

// A permit, or a processor, for as long as the wait lasts.
static Result hold(Job *job, int resource, WaitKind kind, Nanos duration)
{
    if (!job->holds_permit) {
        Result acquired = job_acquire(job, resource);
        if (acquired != RESULT_YES)
            return acquired;
        job->holds_permit = true;
    }
    Result result = job_sleep(job, kind, duration);
    if (result != RESULT_WAITS) {
        job->holds_permit = false;
        release_permit(resource);
    }
    return result;
}

static Result shut_down(const Job *job, const Action *action)
{
    ON_POOL(pool_for(job, action));
    shut_pool_down(current_pool());
    return RESULT_YES;
}

int job_run_number(const Job *job)
{
    return job->is_periodic ? scheduled_future_of(&job->task)->run : 1;
}

static Result perform(Job *job, ChildTasks **children)
{
    const Scenario *scenario = current_interpreter()->scenario;
    const Action *action = job_action(job);
    int run = job_run_number(job);
    if (action->only_run && action->only_run != run)
        return RESULT_YES;
    uint64_t key = (uint64_t)job->action << 32 | job->task.id;
    Nanos duration = duration_draw(&action->duration, scenario->seed,
                                   run == 1 ? key : hash_mix(key, (uint64_t)run));

    switch (action->kind) {
    case ACTION_SLEEP:
        return job_sleep(job, WAIT_SLEEP, duration);
    case ACTION_IO:
        return job_sleep(job, WAIT_IO, duration);
    case ACTION_CPU:
        return scenario->cpus ? hold(job, RESOURCE_CPUS, WAIT_COMPUTE, duration)
                              : job_sleep(job, WAIT_COMPUTE, duration);
    case ACTION_USE:
        return hold(job, action->resource, WAIT_SLEEP, duration);
    case ACTION_JOIN:
    case ACTION_FORK:
        return fork_and_join(job, action, children);
    case ACTION_EXECUTE:
        return offer_child(job, action, NULL) ? RESULT_THREW : RESULT_YES;
    case ACTION_SHUTDOWN:
        return shut_down(job, action);
    case ACTION_LOCAL:
        local_access(&action->local, job);
        return RESULT_YES;
    default:
        job->throws_checked = action->is_checked;
        return RESULT_THREW;
    }
}

static bool runs_on_caller(const Job *job)
{
    if (job->stage == STAGE_THEN)
        return thread_role(rt_self()->id) != THREAD_WORKER;
    bool is_wrapped = job->task.future || job->stage;
    return call_path_method(rt_self()->frame.path, is_wrapped ? 2 : 1) == METHOD_REJECT;
}

// Only a throw ends a periodic task.
static Fate fate_of(const Job *job, Result result)
{
    if (job->is_periodic && result != RESULT_THREW)
        return FATE_NONE;
    if (result == RESULT_YES)
        return FATE_COMPLETED;
    return result == RESULT_THREW ? FATE_FAILED : FATE_INTERRUPTED;
}

// For a body that has ended early.
static Result run_handler(Job *job, Result result)
{
    const Body *body = job->body;
    if (body->handler == HANDLER_FINALLY) {
        REMEMBER_ONLY(result);
        local_access(&body->actions[body->length - 1].local, job);
    }
    return body->handler == HANDLER_CATCH && result == RESULT_THREW ? RESULT_YES : result;
}

Result body_advance(Job *job, ChildTasks **children)
{
    Task *task = &job->task;
    ENTER_FOR(TASK, task);
    bool on_caller = runs_on_caller(job);

    if (!job->has_begun) {
        STEP(TASK_START);
        job->has_begun = true;
        ANNOUNCE(RESULT_YES, FACT_STARTED,
                 .run = {.elapsed = rt_now() - job->offered,
                         .body = job->body->number,
                         .number = job_run_number(job),
                         .on_caller = on_caller,
                         .has_future = task->future,
                         .is_interrupted = rt_is_interrupted(rt_self())});
    }

    Result result = RESULT_YES;
    for (; result == RESULT_YES && job->action < job->body->length; job->action++) {
        REMEMBER_ONLY(job->action);
        result = perform(job, children);
        if (result == RESULT_WAITS)
            return result;
    }

    if (result != RESULT_YES)
        result = run_handler(job, result);

    REMEMBER_ONLY(result);
    STEP(TASK_END);
    Fate met = task_set_fate(task, fate_of(job, result));
    ANNOUNCE(result, FACT_ENDED, .fate = met,
             .run = {.elapsed = rt_now() - job->offered,
                     .body = job->body->number,
                     .number = job_run_number(job),
                     .outcome = result,
                     .on_caller = on_caller,
                     .has_future = task->future});
    return result;
}

// Each frame that spans a wait costs a mispredicted return once the model has switched stacks.
__attribute__((flatten)) Thrown job_run(Task *task)
{
    Job *job = job_of(task);
    ChildTasks *children = NULL;
    Result result = job->stage ? stage_advance(job, &children) : body_advance(job, &children);
    if (result != RESULT_THREW)
        return THROWN_NOTHING;
    return job->throws_checked ? THROWN_CHECKED : THROWN_BY_TASK;
}
