// The stages of a CompletableFuture. Each has a result or none, and a stack of what depends on it.
// No pool or thread owns it: whoever completes it, or wakes from get(), fires the rest.
#include "engine/interpreter/interpreter.h"

// A stage that follows, or a thread in get().
struct Dependent {
    Dependent *next;
    Job *stage;
    WaitList waiter;
    int holders; // the stack, and that thread
};

static FutureState result_of(Job *job)
{
    return job_extras(job)->result;
}

static void push(Job *job, Dependent *dependent)
{
    dependent->next = job_extras(job)->dependents;
    job_extras(job)->dependents = dependent;
}

static Dependent *push_new(Job *job, Job *stage)
{
    Dependent *dependent = rt_alloc(sizeof *dependent);
    *dependent = (Dependent){.stage = stage, .holders = stage ? 1 : 2};
    push(job, dependent);
    return dependent;
}

static void release_dependent(Dependent *dependent)
{
    if (--dependent->holders == 0)
        rt_free(dependent, sizeof *dependent);
}

static bool set_result(Job *job, FutureState result)
{
    bool won = result_of(job) == FUTURE_NEW;
    if (won)
        job_extras(job)->result = result;
    return won;
}

static void complete(Job *job, bool ended_well)
{
    STEP(STAGE_COMPLETE);
    bool won = set_result(job, ended_well ? FUTURE_NORMAL : FUTURE_EXCEPTIONAL);
    REPORT(won_if(won), FACT_FUTURE, .future.future = result_of(job));
}

// False if the body is to be skipped. A source's failure passes on with no call of any executor.
static bool claim(Job *job, bool is_to_run)
{
    STEP(STAGE_CLAIM);
    Job *source = job_extras(job)->source;
    if (result_of(job) != FUTURE_NEW) {
        REPORT(RESULT_NO, FACT_SKIPPED, .future.future = result_of(job));
        return false;
    }
    if (source && result_of(source) != FUTURE_NORMAL) {
        set_result(job, FUTURE_EXCEPTIONAL);
        Fate met = task_set_fate(&job->task, FATE_FAILED);
        ANNOUNCE(RESULT_THREW, FACT_GIVEN_UP, .fate = met, .rejection.thrown = THROWN_EXECUTION);
        return false;
    }
    job_extras(job)->is_running = is_to_run;
    REPORT(RESULT_YES, FACT_NONE);
    return true;
}

// Under caller-runs, each stage of a chain runs inside the one before it.
static bool hand_over(Job *job)
{
    Thread *self = rt_self();
    if (++self->stage_depth + current_interpreter()->scenario->nesting > NESTING_LIMIT)
        interpreter_fail(
            scenario_statement(current_interpreter()->scenario, job->body->statement)->place,
            (Complaint){.message = N_("tasks are nested deeper than the limit of 32")});
    Thrown thrown = job_hand_in(job, NULL);
    self->stage_depth--;
    return !thrown;
}

// For a stage whose source is done. False if it has gone to its pool, which will see to the rest.
static bool try_fire(Job *job)
{
    ENTER_FOR(STAGE_FIRE, &job->task);
    ON_POOL(job->task.pool);
    if (!claim(job, job->stage == STAGE_THEN))
        return true;
    job->offered = rt_now();
    ChildTasks *children = NULL;
    if (job->stage == STAGE_THEN)
        complete(job, body_advance(job, &children) != RESULT_THREW);
    else if (hand_over(job))
        return false;
    else
        complete(job, false);
    return true;
}

// Inside a step, which it reports. Gives the stage that is to be fired, or NULL.
static Job *take_dependent(Dependent *top)
{
    Job *stage = top->stage;
    rt_signal_oldest(&top->waiter, NULL);
    if (stage)
        REPORT(RESULT_YES, FACT_FIRED, .task = stage->task.id,
               .stage = {.source = job_extras(stage)->source->task.id, .kind = stage->stage});
    else
        REPORT(RESULT_WON, FACT_NONE);
    release_dependent(top);
    return stage;
}

// Fires one of the dependents of `from`, and gives the stage to go on with, kept, or NULL when all
// is done. Java does not recurse: all but the last of a further stage's dependents move over to the
// stack of the first.
static Job *fire_next(Job *from, Job *first)
{
    ABOUT(&from->task);
    REMEMBER_ONLY(from->task.id);
    STEP(STAGE_POP);
    Dependent *top = job_extras(from)->dependents;
    if (!top) {
        REPORT(RESULT_NO, FACT_NONE);
        return job_keep(from == first ? NULL : first);
    }
    job_extras(from)->dependents = top->next;
    if (top->next && from != first) {
        push(first, top);
        REPORT(RESULT_LOST, FACT_NONE);
        return job_keep(from);
    }
    Job *stage = take_dependent(top);
    if (!stage)
        return job_keep(first);
    REMEMBER(stage->task.id);
    Job *next = job_keep(try_fire(stage) ? stage : first);
    task_drop(&stage->task);
    return next;
}

static void post_complete(Job *first)
{
    ENTER(STAGE_POST_COMPLETE);
    for (Job *from = job_keep(first), *next; from; from = next) {
        next = fire_next(from, first);
        job_release(from);
    }
}

Result stage_advance(Job *job, ChildTasks **children)
{
    ENTER_FOR(STAGE_FIRE, &job->task);
    if (job->has_begun || claim(job, true)) {
        Result result = body_advance(job, children);
        if (result == RESULT_WAITS)
            return result;
        complete(job, result != RESULT_THREW);
    }
    // It first helps with whatever else depends on its source.
    if (job_extras(job)->source)
        post_complete(job_extras(job)->source);
    post_complete(job);
    return RESULT_YES;
}

void stage_attach(const JobOrder *order)
{
    Job *job = job_new(order);
    ENTER_FOR(STAGE_ATTACH, &job->task);
    STEP(STAGE_ATTACH);
    bool waits = result_of(order->source) == FUTURE_NEW;
    if (waits)
        push_new(order->source, job);
    REPORT(yes_if(waits), waits ? FACT_ATTACHED : FACT_FIRED,
           .stage = {.source = order->source->task.id, .kind = job->stage});
    if (waits)
        return;
    if (try_fire(job))
        post_complete(job);
    task_drop(&job->task);
}

Thrown stage_get(Job *job, Nanos timeout)
{
    ENTER_FOR(STAGE_GET, &job->task);
    Dependent *waiting = NULL;
    Result result;
    do {
        STEP(STAGE_GET);
        bool is_done = result_of(job) != FUTURE_NEW;
        if (!is_done && !waiting)
            waiting = push_new(job, NULL);
        result = rt_await(is_done, waiting ? &waiting->waiter : NULL, WAIT_FUTURE, timeout);
        ANNOUNCE(result, FACT_GET,
                 .wait = {.kind = WAIT_FUTURE,
                          .outcome = result,
                          .duration = timeout,
                          .future = result_of(job)});
    } while (result == RESULT_WAITS);

    if (waiting)
        release_dependent(waiting);
    if (result != RESULT_YES)
        return thrown_by_wait(result);
    if (waiting)
        post_complete(job);
    return thrown_by_future(result_of(job));
}

// It only stores a result. A running body goes on, and a queued one keeps its place.
bool stage_cancel(Job *job)
{
    ENTER_FOR(STAGE_CANCEL, &job->task);
    STEP(STAGE_CANCEL);
    if (set_result(job, FUTURE_CANCELLED)) {
        Fate met =
            job_extras(job)->is_running ? FATE_NONE : task_set_fate(&job->task, FATE_CANCELLED);
        ANNOUNCE(RESULT_WON, FACT_CANCELLED, .fate = met,
                 .future = {.future = FUTURE_CANCELLED, .is_hidden = true});
    } else {
        REPORT(RESULT_LOST, FACT_FUTURE, .future.future = result_of(job));
    }
    post_complete(job);
    return result_of(job) == FUTURE_CANCELLED;
}

uint64_t stage_hash(Job *job)
{
    uint64_t hash = hash_mix(result_of(job), job_extras(job)->is_running);
    for (const Dependent *dependent = job_extras(job)->dependents; dependent;
         dependent = dependent->next) {
        const ListNode *link = dependent->waiter.head;
        ThreadId waiter = link ? CONTAINER_OF(link, Thread, waiter.link)->id : 0;
        hash = hash_mix(hash, (uint64_t)waiter << 32 |
                                  (dependent->stage ? dependent->stage->task.id : 0));
    }
    return hash;
}
