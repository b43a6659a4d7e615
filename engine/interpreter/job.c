#include "engine/base/order.h"
#include "engine/interpreter/interpreter.h"

#include <stdlib.h>

static size_t size_of_job(bool with_future)
{
    return current_interpreter()->executor->job_size + (with_future ? sizeof(Future) : 0);
}

void job_release(Job *job)
{
    if (job && rt_count(&job->keepers, -1) == 0)
        rt_free(job, size_of_job(job->task.future));
}

static Job *keep(Job *job)
{
    if (job)
        rt_count(&job->keepers, +1);
    return job;
}

static void dispose_job(Task *task)
{
    rt_count(&current_interpreter()->unfinished, -1);
    job_release(job_of(task));
}

static int compare_named(const void *id, const void *named)
{
    return compare_uint32(id, &((const NamedJob *)named)->id);
}

static NamedJob *named_slot(const Interpreter *interpreter, TaskId id)
{
    if (!interpreter->named)
        return NULL;
    return bsearch(&id, interpreter->named, (size_t)interpreter->named_count,
                   sizeof *interpreter->named, compare_named);
}

static Job **recent_slot(const Interpreter *interpreter, TaskId id)
{
    Job ***page = &interpreter->recent[id / RECENT_PAGE_JOBS % RECENT_PAGES];
    if (!*page)
        *page = rt_alloc(RECENT_PAGE_JOBS * sizeof(Job *));
    return *page + id % RECENT_PAGE_JOBS;
}

Job *job_find(TaskId id)
{
    const Interpreter *interpreter = current_interpreter();
    const NamedJob *named = named_slot(interpreter, id);
    if (named)
        return keep(named->job);
    Job *recent = interpreter->recent ? *recent_slot(interpreter, id) : NULL;
    return recent && recent->task.id == id ? keep(recent) : NULL;
}

// Only unfinished tasks, and those that a statement may name, stay in memory.
static Job *new_job(Interpreter *interpreter, const Body *body, bool with_future)
{
    Job *job = rt_alloc(size_of_job(with_future));
    job->task.run = interpreter->executor->run;
    job->task.dispose = dispose_job;
    job->task.id = ++interpreter->tasks_created;
    job->task.future = with_future ? (void *)((char *)job + size_of_job(false)) : NULL;
    job->body = body;
    job->offered = rt_now();
    keep(job);

    NamedJob *named = named_slot(interpreter, job->task.id);
    if (named)
        named->job = keep(job);
    if (interpreter->recent) {
        Job **slot = recent_slot(interpreter, job->task.id);
        job_release(*slot);
        *slot = keep(job);
    }
    return job;
}

static void end_run_if_past_limit(const Interpreter *interpreter, TaskId id, int unfinished)
{
    const MemorySpec *memory = &interpreter->scenario->memory;
    if (memory->heap && unfinished > memory->heap / memory->task)
        jvm_halt(ENDING_OUT_OF_HEAP);
    if (id > TASK_LIMIT)
        interpreter_fail(
            interpreter_place(NULL),
            (Complaint){.message = N_("the scenario makes more than 20,000,000 tasks")});
}

Thrown job_offer(const Body *body, bool with_future, Job **kept)
{
    ENTER_PART();
    Interpreter *interpreter = current_interpreter();

    STEP(SITE_SCRIPT_TASK);
    Job *job = new_job(interpreter, body, with_future);
    int unfinished = rt_count(&interpreter->unfinished, +1);
    if (kept)
        *kept = keep(job);
    Task *task = &job->task;
    task_hold(task);
    ANNOUNCE(RESULT_YES, .task = task->id, .a = with_future, .b = (int32_t)rt_self()->frame.task,
             .c = body->number);
    ABOUT(task->id);

    end_run_if_past_limit(interpreter, task->id, unfinished);
    Thrown thrown = interpreter->executor->offer(interpreter, job);
    if (thrown == THROWN_OUT_OF_MEMORY) {
        STEP(SITE_REJECT_ERROR);
        ANNOUNCE(RESULT_THREW, .a = thrown, .fate = task_meet(task, FATE_REJECTED));
        jvm_halt(ENDING_OUT_OF_THREADS);
    }
    task_drop(task);
    return thrown;
}
