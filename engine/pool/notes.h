// The reports of the steps that only read. A thread runs alone from one STEP to the next, so each
// of these sees just what the executor's next line will. None changes the pool.
#pragma once

static inline void note_core(const Pool *pool)
{
    Result verdict = yes_if(worker_count_of(pool->ctl) < pool->core_size);
    REPORT(verdict, FACT_ASKED, .ctl = pool->ctl,
           .gate = {.which = GATE_CORE,
                    .verdict = verdict,
                    .found = worker_count_of(pool->ctl),
                    .limit = pool->core_size});
}

static inline void note_running(const Pool *pool)
{
    REPORT(yes_if(is_running(pool->ctl)), FACT_NONE, .ctl = pool->ctl);
}

// Otherwise the queue reports the offer.
static inline void note_if_closed(const Pool *pool, Ctl c)
{
    if (!is_running(c))
        REPORT(RESULT_CLOSED, FACT_ASKED, .ctl = c,
               .gate = {.which = GATE_QUEUE,
                        .verdict = RESULT_CLOSED,
                        .found = queue_size(&pool->queue),
                        .limit = pool->queue.config.capacity});
}

static inline void note_recheck(const Pool *pool)
{
    Ctl c = pool->ctl;
    Result verdict = is_running(c) ? yes_if(worker_count_of(c) > 0) : RESULT_CLOSED;
    REPORT(verdict, FACT_ASKED, .ctl = c,
           .gate = {.which = GATE_RECHECK, .verdict = verdict, .found = worker_count_of(c)});
    REMEMBER(worker_count_of(c) == 0);
}

static inline void note_room(const Pool *pool, const Task *first_task, Limit limit)
{
    Ctl c = pool->ctl;
    Result room = worker_count_of(c) < size_at(pool, limit) ? RESULT_YES : RESULT_FULL;
    Result verdict = admits_worker(c, first_task) ? room : RESULT_CLOSED;
    REPORT(verdict, FACT_ASKED, .ctl = c,
           .gate = {.which = limit == LIMIT_CORE ? GATE_ADD_CORE : GATE_ADD_MAX,
                    .verdict = verdict,
                    .found = worker_count_of(c),
                    .limit = size_at(pool, limit),
                    .origin =
                        origin_of_worker(call_path_method(rt_self()->frame.path, 1), first_task)});
}

// Otherwise the set reports its new member.
static inline void note_if_shut_out(const Pool *pool, const Worker *worker)
{
    if (GUARD(RECHECK_UNDER_MAINLOCK) && !admits_worker(pool->ctl, worker->first_task))
        REPORT(RESULT_CLOSED, FACT_WORKER_FAILED, .ctl = pool->ctl, .other = rt_id(worker->thread),
               .worker.reason = LEAVE_SHUT_DOWN);
}

static inline void note_queue(const Pool *pool)
{
    REPORT(yes_if(queue_size(&pool->queue) > 0), NOTE_QUEUE,
           .queue.size = queue_size(&pool->queue));
}

static inline void note_state(const Pool *pool)
{
    REPORT(at_least(pool->ctl, STATE_STOP) ? RESULT_CLOSED : yes_if(is_running(pool->ctl)),
           FACT_NONE, .ctl = pool->ctl);
}

static inline void note_spare(const Pool *pool, Ctl c, bool timed_out)
{
    bool timed = pool->core_times_out || worker_count_of(c) > pool->core_size;
    REPORT(yes_if(worker_count_of(c) > pool->max_size || (timed && timed_out)), NOTE_SPARE,
           .ctl = c,
           .spare = {.core = pool->core_size,
                     .max = pool->max_size,
                     .timed = timed,
                     .timed_out = timed_out});
}

static inline void note_stop(const Pool *pool)
{
    REPORT(yes_if(at_least(pool->ctl, STATE_STOP)), FACT_NONE, .ctl = pool->ctl);
}

static inline void note_own_flag(void)
{
    REPORT(yes_if(rt_is_interrupted(rt_self())), FACT_NONE);
}

static inline void note_hook(Hook hook, Thrown thrown)
{
    ANNOUNCE(hook == HOOK_UNCAUGHT ? RESULT_THREW : RESULT_YES, FACT_HOOK,
             .hook = {.which = hook, .thrown = thrown});
}

static inline void note_exit(const Pool *pool, bool abrupt)
{
    REPORT(at_least(pool->ctl, STATE_STOP) ? RESULT_CLOSED : RESULT_YES,
           abrupt ? NOTE_ABRUPT : FACT_NONE, .ctl = pool->ctl);
}

static inline void note_floor(const Pool *pool, Ctl c)
{
    REPORT(yes_if(worker_count_of(c) < fewest_workers(pool)), NOTE_LOAD, .ctl = c,
           .load = {.limit = fewest_workers(pool), .queued = queue_size(&pool->queue)});
}

static inline void note_target(const Pool *pool, RunState target)
{
    REPORT(yes_if(!at_least(pool->ctl, target)), NOTE_TARGET, .ctl = pool->ctl,
           .target.wanted = target);
}

static inline void note_flag(const Worker *worker)
{
    REPORT(yes_if(rt_is_interrupted(worker->thread)), FACT_NONE, .other = rt_id(worker->thread));
}

static inline void note_started(const Worker *worker)
{
    REPORT(yes_if(worker->lock != WORKER_NOT_BEGUN && !rt_is_interrupted(worker->thread)),
           NOTE_WORKER_LOCK, .other = rt_id(worker->thread),
           .worker_lock = {.lock = worker->lock, .found = worker->lock});
}

static inline void note_way_down(const Pool *pool)
{
    REPORT(at_least(pool->ctl, STATE_TIDYING) ? RESULT_CLOSED : yes_if(!is_running(pool->ctl)),
           FACT_NONE, .ctl = pool->ctl);
    REMEMBER(worker_count_of(pool->ctl) == 0);
}

static inline void note_workers_left(Ctl c)
{
    REPORT(yes_if(worker_count_of(c) != 0), NOTE_COUNT, .ctl = c);
}

static inline void note_terminated_hook(const Pool *pool)
{
    if (pool->hooks.terminated)
        note_hook(HOOK_TERMINATED, THROWN_NOTHING);
    else
        REPORT(RESULT_NO, FACT_NONE);
}

static inline void note_policy(const Pool *pool)
{
    PolicyKind kind = pool->policy->kind;
    ANNOUNCE(RESULT_YES, FACT_REFUSED, .ctl = pool->ctl, .rejection.policy = kind);
    REMEMBER(kind);
}

static inline void note_shutdown(const Pool *pool, const Policy *policy)
{
    REPORT(yes_if(!is_running(pool->ctl)), NOTE_POLICY, .ctl = pool->ctl,
           .rejection.policy = policy->kind);
}

static inline void note_setter(const Pool *pool, Setting setting, int64_t value)
{
    REPORT(yes_if(allows_setting(pool, setting, value)), NOTE_SETTING,
           .setting = {.which = setting,
                       .value = value,
                       .bound = setting == SETTING_CORE ? pool->max_size : pool->core_size});
}

// This one comes just before a write, which nothing can prevent.
static inline void note_setting(Setting setting, int64_t value)
{
    ANNOUNCE(RESULT_YES, FACT_SETTING, .setting = {.which = setting, .value = value});
}

static inline void note_surplus(const Pool *pool, Setting setting, int size)
{
    REPORT(yes_if(worker_count_of(pool->ctl) > size), NOTE_SETTING, .ctl = pool->ctl,
           .setting = {.which = setting, .value = size});
}

static inline void note_prestart(const Pool *pool)
{
    REPORT(yes_if(worker_count_of(pool->ctl) < pool->core_size), NOTE_LOAD, .ctl = pool->ctl,
           .load.limit = pool->core_size);
}

static inline void note_totals(const Pool *pool)
{
    if (!rt_self()->reports)
        return;
    PoolStats stats = pool_peek(pool);
    REPORT(RESULT_YES, NOTE_STATS,
           .stats = {.pool_size = stats.set_size,
                     .active = stats.active_count,
                     .completed = (int)stats.completed_task_count});
    REMEMBER(stats.set_size);
    REMEMBER(stats.active_count);
    REMEMBER(stats.completed_task_count);
}

static inline void note_state_and_queue(const Pool *pool)
{
    REPORT(RESULT_YES, NOTE_QUEUE, .ctl = pool->ctl, .queue.size = queue_size(&pool->queue));
}
