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

static Result fork_children(const Job *parent, ChildTasks *children, const Action *action)
{
    const JobOrder order = {
        .body = action->child, .with_future = true, .is_learners = parent->is_learners};
    while (children->forked < action->copies) {
        Job **child = &children->jobs[children->forked++];
        if (job_offer(&order, child))
            return RESULT_THREW;
    }
    return RESULT_YES;
}

// The first child that does not end well ends the parent, and the rest run on unjoined.
static Result fork_and_join(Job *job, const Action *action, ChildTasks **kept)
{
    const Executor *executor = current_pool()->executor;
    if (!*kept)
        *kept = rt_alloc(child_tasks_size(action));
    ChildTasks *children = *kept;
    Result result = fork_children(job, children, action);
    for (; result == RESULT_YES && children->joined < children->forked; children->joined++) {
        int next = executor->joins_newest_first ? children->forked - 1 - children->joined
                                                : children->joined;
        result = executor->join(job, children->jobs[next]);
        if (result == RESULT_WAITS)
            return result;
    }
    for (int i = 0; i < children->forked; i++)
        job_release(children->jobs[i]);
    rt_free(children, child_tasks_size(action));
    *kept = NULL;
    return result;
}

static Result use_resource(Job *job, int resource, Nanos duration)
{
    const Executor *executor = current_pool()->executor;
    if (!job->holds_permit) {
        Result acquired = executor->acquire(job, resource);
        if (acquired != RESULT_YES)
            return acquired;
        job->holds_permit = true;
    }
    Result result = executor->sleep(job, duration);
    if (result != RESULT_WAITS) {
        job->holds_permit = false;
        executor->release(resource);
    }
    return result;
}

static Result compute(Job *job, Nanos duration)
{
    bool limited = current_interpreter()->scenario->cpus;
    if (limited)
        platform_acquire(job, RESOURCE_CPUS);
    pause_for(SITE_TASK_COMPUTE, WAIT_COMPUTE, duration);
    if (limited)
        platform_release(RESOURCE_CPUS);
    return RESULT_YES;
}

static Result perform(Job *job, ChildTasks **children)
{
    const Interpreter *interpreter = current_interpreter();
    const Action *action = job_action(job);
    uint64_t key = (uint64_t)job->action << 32 | job->task.id;
    Nanos duration = duration_draw(&action->duration, interpreter->scenario->seed, key);
    switch (action->kind) {
    case ACTION_SLEEP:
        return current_pool()->executor->sleep(job, duration);
    case ACTION_CPU:
        return compute(job, duration);
    case ACTION_USE:
        return use_resource(job, action->resource, duration);
    case ACTION_JOIN:
    case ACTION_FORK:
        return fork_and_join(job, action, children);
    case ACTION_SHUTDOWN:
        shut_pool_down(current_pool());
        return RESULT_YES;
    default:
        return RESULT_THREW;
    }
}

static bool runs_under_policy(const Task *task)
{
    return call_path_method(rt_self()->frame.path, task->future ? 2 : 1) == METHOD_REJECT;
}

static Fate fate_of(Result result)
{
    if (result == RESULT_YES)
        return FATE_COMPLETED;
    return result == RESULT_THREW ? FATE_FAILED : FATE_INTERRUPTED;
}

Result body_advance(Job *job, ChildTasks **children)
{
    Task *task = &job->task;
    ENTER_FOR(TASK, task);
    bool on_caller = runs_under_policy(task);

    if (!job->has_begun) {
        STEP(TASK_START);
        job->has_begun = true;
        ANNOUNCE(RESULT_YES, FACT_STARTED,
                 .run = {.elapsed = rt_now() - job->offered,
                         .body = job->body->number,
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

    REMEMBER_ONLY(result);
    STEP(TASK_END);
    Fate met = task_meet(task, fate_of(result));
    ANNOUNCE(result, FACT_ENDED, .fate = met,
             .run = {.elapsed = rt_now() - job->offered,
                     .body = job->body->number,
                     .outcome = result,
                     .on_caller = on_caller,
                     .has_future = task->future});
    return result;
}

// Each frame that spans a wait costs a mispredicted return once the model has switched stacks.
__attribute__((flatten)) Thrown body_run(Task *task)
{
    ChildTasks *children = NULL;
    return body_advance(job_of(task), &children) == RESULT_THREW ? THROWN_BY_TASK : THROWN_NOTHING;
}
