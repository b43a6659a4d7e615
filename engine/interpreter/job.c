#include "engine/base/order.h"
#include "engine/interpreter/interpreter.h"

#include <stdlib.h>

static PoolInstance *pool_of(const Job *job)
{
    return &current_interpreter()->pools[job->task.pool];
}

static size_t size_of_job(const PoolInstance *pool, bool with_future)
{
    return pool->executor->job_size + (with_future ? sizeof(Future) : 0);
}

void job_release(Job *job)
{
    if (job && --job->keepers == 0)
        rt_free(job, size_of_job(pool_of(job), job->task.future));
}

static Job *keep(Job *job)
{
    if (job)
        job->keepers++;
    return job;
}

static void dispose_job(Task *task)
{
    current_interpreter()->unfinished--;
    pool_of(job_of(task))->unfinished--;
    job_release(job_of(task));
}

static int compare_named(const void *key, const void *named)
{
    return compare_uint32(key, &((const NamedJob *)named)->key);
}

static NamedJob *named_slot(const Interpreter *interpreter, uint32_t key)
{
    if (!interpreter->named)
        return NULL;
    return bsearch(&key, interpreter->named, (size_t)interpreter->named_count,
                   sizeof *interpreter->named, compare_named);
}

static Job **recent_slot(const Interpreter *interpreter, TaskId id)
{
    Job ***page = &interpreter->recent[id / RECENT_PAGE_JOBS % RECENT_PAGES];
    if (!*page)
        *page = rt_alloc(RECENT_PAGE_JOBS * sizeof(Job *));
    return *page + id % RECENT_PAGE_JOBS;
}

Job *job_find(const Statement *statement)
{
    const Interpreter *interpreter = current_interpreter();
    TaskId id = statement->task;
    const NamedJob *named = named_slot(interpreter, task_key(id, statement->is_action));
    if (named)
        return keep(named->job);
    Job *recent = interpreter->recent ? *recent_slot(interpreter, id) : NULL;
    return recent && recent->task.id == id ? keep(recent) : NULL;
}

static bool keep_if_named(const Interpreter *interpreter, uint32_t key, Job *job)
{
    NamedJob *named = named_slot(interpreter, key);
    if (named)
        named->job = keep(job);
    return named;
}

// Only unfinished tasks, and those that a statement may name, stay in memory. True if one does.
static bool keep_for_statements(Interpreter *interpreter, Job *job)
{
    if (interpreter->recent) {
        Job **slot = recent_slot(interpreter, job->task.id);
        job_release(*slot);
        *slot = keep(job);
    }
    bool by_action = keep_if_named(interpreter, task_key(job->task.id, true), job);
    bool by_script = !job->is_learners &&
                     keep_if_named(interpreter, task_key(++interpreter->script_tasks, false), job);
    return by_action || by_script;
}

static Job *new_job(Interpreter *interpreter, PoolInstance *pool, const JobOrder *order)
{
    Job *job = rt_alloc(size_of_job(pool, order->with_future));
    job->task.run = pool->executor->run;
    job->task.dispose = dispose_job;
    job->task.id = ++interpreter->tasks_created;
    job->task.pool = rt_self()->pool;
    if (order->with_future)
        job->task.future = (void *)((char *)job + size_of_job(pool, false));
    job->body = order->body;
    job->offered = rt_now();
    job->is_learners = order->is_learners;
    interpreter->unfinished++;
    pool->unfinished++;
    return keep(job);
}

static void end_run_if_past_limit(const Interpreter *interpreter, TaskId id)
{
    const MemorySpec *memory = &interpreter->scenario->memory;
    if (memory->heap && interpreter->unfinished > memory->heap / memory->task)
        jvm_halt(ENDING_OUT_OF_HEAP);
    if (id > TASK_LIMIT)
        interpreter_fail(
            interpreter_place(NULL),
            (Complaint){.message = N_("the scenario makes more than 20,000,000 tasks")});
}

Thrown job_offer(const JobOrder *order, Job **kept)
{
    ENTER_PART();
    Interpreter *interpreter = current_interpreter();
    PoolInstance *pool = current_pool();
    STEP(SCRIPT_TASK);
    Job *job = new_job(interpreter, pool, order);
    bool is_named = keep_for_statements(interpreter, job);
    if (kept)
        *kept = keep(job);
    Task *task = &job->task;
    task_hold(task);
    ANNOUNCE(RESULT_YES, FACT_OFFERED, .task = task->id,
             .offer = {.parent = rt_self()->frame.task,
                       .body = order->body->number,
                       .has_future = order->with_future,
                       .is_named = is_named});
    ABOUT(task);
    end_run_if_past_limit(interpreter, task->id);

    Thrown thrown = pool->executor->offer(pool, job);
    if (thrown == THROWN_OUT_OF_MEMORY) {
        STEP(REJECT_ERROR);
        give_up_task(task, FATE_REJECTED, thrown);
        jvm_halt(ENDING_OUT_OF_THREADS);
    }
    task_drop(task);
    return thrown;
}
