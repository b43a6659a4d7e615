// AbstractExecutorService.invokeAll(): hand all the tasks in, and then wait for each in turn.
#include "engine/interpreter/interpreter.h"

typedef struct {
    Job **jobs; // those made so far, each kept
    int made;
    Nanos deadline;
} Batch;

static Job *add_job(Batch *batch, const JobOrder *order)
{
    Job *job = batch->jobs[batch->made++] = job_keep(job_new(order));
    job->task.future->is_wrapped = pool_of(job)->scheduled;
    REMEMBER(job->task.id);
    return job;
}

static bool has_time(const Batch *batch)
{
    if (batch->deadline == FOREVER)
        return true;
    STEP(INVOKE_TIME);
    bool in_time = rt_now() < batch->deadline;
    REPORT(yes_if(in_time), FACT_NONE);
    return in_time;
}

static bool is_done(const Job *job)
{
    STEP(INVOKE_DONE);
    REPORT(yes_if(future_is_done(&job->task)), FACT_FUTURE, .task = job->task.id,
           .future.future = job->task.future->state);
    return future_is_done(&job->task);
}

// Nothing, TIMEOUT, or what a rejection threw. JDK 8 looks at the clock only after each task.
static Thrown hand_in_all(Batch *batch, const JobOrder *order, int count)
{
    bool looks_first = current_interpreter()->scenario->jdk != JDK_8;
    for (int i = 0; i < count; i++) {
        if (looks_first && !has_time(batch))
            return THROWN_TIMEOUT;
        Job *job = i < batch->made ? batch->jobs[i] : add_job(batch, order);
        Thrown thrown = job_hand_in(job, NULL);
        task_drop(&job->task);
        if (thrown)
            return thrown;
        if (!looks_first && !has_time(batch))
            return THROWN_TIMEOUT;
    }
    return THROWN_NOTHING;
}

// A task that failed or was cancelled stops nothing. After JDK 8, get() is called even with no time
// left, and so sees an interrupt.
static Thrown await_all(const Batch *batch)
{
    for (int i = 0; i < batch->made; i++) {
        if (is_done(batch->jobs[i]))
            continue;
        if (current_interpreter()->scenario->jdk == JDK_8 && !has_time(batch))
            return THROWN_TIMEOUT;
        Nanos left = batch->deadline == FOREVER ? FOREVER : MAX(0, batch->deadline - rt_now());
        Thrown thrown = future_get(&batch->jobs[i]->task, left);
        if (thrown == THROWN_TIMEOUT || thrown == THROWN_INTERRUPTED)
            return thrown;
    }
    return THROWN_NOTHING;
}

// A ForkJoinTask's cancel() does not interrupt, but from JDK 17 on that of invokeAll() does.
static void cancel_late(Job *job)
{
    if (pool_of(job)->spec->executor == EXECUTOR_FORK_JOIN)
        future_cancel(&job->task, current_interpreter()->scenario->jdk >= JDK_17);
    else
        job_cancel(job);
}

Thrown invoke_all(const JobOrder *order, int count, Nanos timeout, int *cancelled)
{
    ENTER(INVOKE_ALL);
    Batch batch = {.jobs = rt_alloc((size_t)count * sizeof(Job *)),
                   .deadline = nanos_add(rt_now(), timeout)};
    REMEMBER(batch.deadline);
    while (timeout != FOREVER && batch.made < count)
        add_job(&batch, order);

    Thrown thrown = hand_in_all(&batch, order, count);
    if (!thrown)
        thrown = await_all(&batch);

    *cancelled = 0;
    for (int i = 0; i < batch.made; i++) {
        if (thrown)
            cancel_late(batch.jobs[i]);
        *cancelled += future_is_cancelled(&batch.jobs[i]->task);
        if (!batch.jobs[i]->is_handed_in)
            task_drop(&batch.jobs[i]->task);
        job_release(batch.jobs[i]);
    }
    rt_free((void *)batch.jobs, (size_t)count * sizeof(Job *));
    return thrown == THROWN_TIMEOUT ? THROWN_NOTHING : thrown;
}
