#include "engine/base/order.h"
#include "engine/interpreter/virtual.h"

#include <stdlib.h>

// Behind a Job come the executor's part, the extras and the future.
static size_t future_offset(const Executor *executor, bool has_extras)
{
    return executor->job_size + (has_extras ? sizeof(JobExtras) : 0);
}

static size_t size_of_job(const Executor *executor, bool has_extras, bool has_future)
{
    return future_offset(executor, has_extras) +
           (has_future ? MAX(executor->future_size, sizeof(Future)) : 0);
}

void job_release(Job *job)
{
    if (job && --job->keepers == 0)
        rt_free(job, size_of_job(pool_of(job)->executor, job->has_extras, job->task.future));
}

Job *job_keep(Job *job)
{
    if (job)
        job->keepers++;
    return job;
}

static void dispose_extras(Job *job)
{
    JobExtras *extras = job_extras(job);
    locals_free(extras->locals);
    job_release(extras->source);
    extras->locals = NULL;
    extras->source = NULL;
    virtual_wake_joiner(job);
}

static void dispose_job(Task *task)
{
    Job *job = job_of(task);
    current_interpreter()->unfinished--;
    pool_of(job)->unfinished -= job->is_handed_in;
    if (job->is_periodic)
        horizon_count_periodic(-1);
    if (job->has_extras)
        dispose_extras(job);
    job_release(job);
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

static Job *recent_job(const Interpreter *interpreter, TaskId id)
{
    Job *recent = interpreter->recent ? *recent_slot(interpreter, id) : NULL;
    return recent && recent->task.id == id ? recent : NULL;
}

Job *job_find(const Statement *statement)
{
    const Interpreter *interpreter = current_interpreter();
    const NamedJob *named = named_slot(interpreter, statement_task_key(statement));
    if (named)
        return job_keep(named->job);
    if (statement->task)
        return job_keep(recent_job(interpreter, statement->task));

    Job *job = recent_job(interpreter, interpreter->tasks_created);
    while (job && job->body->name != statement->task_name)
        job = recent_job(interpreter, job->task.id - 1);
    return job_keep(job);
}

static bool keep_if_named(const Interpreter *interpreter, uint32_t key, Job *job)
{
    NamedJob *named = named_slot(interpreter, key);
    if (named) {
        job_release(named->job);
        named->job = job_keep(job);
    }
    return named;
}

// Only unfinished tasks, and those that a statement may name, stay in memory. True if one does.
static bool keep_for_statements(Interpreter *interpreter, Job *job)
{
    if (interpreter->recent) {
        Job **slot = recent_slot(interpreter, job->task.id);
        job_release(*slot);
        *slot = job_keep(job);
    }
    if (job->task.id <= (TaskId)interpreter->kept_limit)
        interpreter->kept[job->task.id - 1] = job_keep(job);
    interpreter->script_tasks += !job->is_learners;
    if (!interpreter->named_count)
        return false;
    GQuark name = job->body->name;
    bool is_named = keep_if_named(interpreter, task_key(job->task.id, 0, true), job);
    is_named |= name && keep_if_named(interpreter, task_key(0, name, true), job);
    if (!job->is_learners) {
        is_named |= keep_if_named(interpreter, task_key(interpreter->script_tasks, 0, false), job);
        is_named |= name && keep_if_named(interpreter, task_key(0, name, false), job);
    }
    return is_named;
}

static bool needs_extras(const Interpreter *interpreter, const PoolInstance *pool,
                         const JobOrder *order)
{
    if (order->stage || interpreter->inheritable)
        return true;
    return pool->virtual ? interpreter->scenario->local_count > 0 : order->is_joined_by_virtual;
}

static Job *allocate_job(Interpreter *interpreter, const JobOrder *order)
{
    const PoolInstance *pool = current_pool();
    const Executor *executor = pool->executor;
    bool has_extras = needs_extras(interpreter, pool, order);
    bool has_future = order->with_future || (executor->future_size && order->stage != STAGE_THEN);
    Job *job = rt_alloc(size_of_job(executor, has_extras, has_future));
    job->task.run = executor->run;
    job->task.dispose = dispose_job;
    job->task.id = ++interpreter->tasks_created;
    job->task.pool = rt_self()->pool;
    if (has_future) {
        job->task.future = (void *)((char *)job + future_offset(executor, has_extras));
        job->task.future->prefers_interrupt =
            interpreter->scenario->jdk == JDK_8 && !pool->forkjoin;
    }
    job->body = order->body;
    job->offered = rt_now();
    job->stage = order->stage;
    job->is_learners = order->is_learners;
    job->is_routine = order->is_routine;
    job->is_periodic = order->timing.repeat != REPEAT_NEVER;
    job->gives_future = order->with_future || order->stage;
    job->has_extras = has_extras;
    if (has_extras)
        job_extras(job)->source = job_keep(order->source);
    interpreter->unfinished++;
    return job_keep(job);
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

Job *job_new(const JobOrder *order)
{
    Interpreter *interpreter = current_interpreter();
    STEP(SCRIPT_TASK);
    Job *job = allocate_job(interpreter, order);
    bool is_named = keep_for_statements(interpreter, job);
    task_hold(&job->task);
    if (job->is_periodic)
        horizon_count_periodic(+1);
    ANNOUNCE(RESULT_YES, FACT_OFFERED, .task = job->task.id,
             .offer = {.parent = order->source ? 0 : rt_self()->frame.task,
                       .body = order->body->number,
                       .has_future = job->task.future || job->stage,
                       .is_named = is_named,
                       .stage = order->stage,
                       .repeat = order->timing.repeat,
                       .source = order->source ? order->source->task.id : 0});
    end_run_if_past_limit(interpreter, job->task.id);
    return job;
}

Thrown job_hand_in(Job *job, const Timing *timing)
{
    ENTER_PART();
    ON_POOL(job->task.pool);
    ABOUT(&job->task);
    PoolInstance *pool = current_pool();
    job->is_handed_in = true;
    pool->unfinished++;
    if (job->has_extras)
        job_extras(job)->locals = locals_inherit();

    Thrown thrown = pool->executor->offer(pool, job, timing);
    if (thrown == THROWN_OUT_OF_MEMORY) {
        STEP(REJECT_ERROR);
        give_up_task(&job->task, FATE_REJECTED, thrown);
        jvm_halt(ENDING_OUT_OF_THREADS);
    }
    return thrown;
}

Thrown job_offer(const JobOrder *order, Job **kept)
{
    ENTER_PART();
    Job *job = job_new(order);
    if (kept)
        *kept = job_keep(job);
    Thrown thrown = job_hand_in(job, &order->timing);
    task_drop(&job->task);
    return thrown;
}

static uint64_t hash_job(Job *job)
{
    uint64_t hash = job->is_routine;
    if (job->task.future && pool_of(job)->scheduled) {
        const ScheduledFuture *entry = scheduled_future_of(&job->task);
        hash = hash_mix(hash_mix(hash, (uint64_t)entry->due), entry->serial << 32 | entry->slot);
        hash = hash_mix(hash, (uint64_t)entry->run << CHAR_BIT | entry->future.state);
    }
    if (job->task.future)
        hash = hash_mix(hash, job->task.future->runner != NULL);
    return job->has_extras
               ? hash_mix(hash_mix(hash, stage_hash(job)), locals_hash(job_extras(job)->locals))
               : hash;
}

uint64_t kept_tasks_hash(void)
{
    const Interpreter *interpreter = current_interpreter();
    uint64_t hash = interpreter->scenario->has_periodic ? (uint64_t)interpreter->busy_until : 0;
    for (int i = 0; i < interpreter->kept_limit && interpreter->kept[i]; i++)
        hash = hash_mix(hash, hash_job(interpreter->kept[i]));
    return hash;
}

bool job_cancel(Job *job)
{
    if (job->stage)
        return stage_cancel(job);
    bool cancelled = pool_of(job)->executor->cancel(job);
    virtual_wake_joiner(job);
    return cancelled;
}
