#include "engine/explore/fingerprint.h"

#include "engine/explore/hash.h"
#include "engine/runtime/host.h"

static uint64_t rank_in_list(const ListNode *link)
{
    uint64_t rank = 0;
    for (link = link->list ? link : NULL; link; link = link->previous)
        rank++;
    return rank;
}

static uint64_t hash_timer(const RuntimeState *state, const Waiter *waiter)
{
    const HeapEntry *own = &state->timers.entries[waiter->timer];
    uint64_t rank = 1;
    for (uint32_t i = 1; i <= state->timers.count; i++)
        rank += heap_is_before(&state->timers.entries[i], own);
    return hash_mix(rank, (uint64_t)(own->deadline - state->now));
}

// Its place in its pool's set and its lock, or 0 if it is in none.
static uint64_t worker_in_set(const ExploredRun *explored, ThreadId id)
{
    for (int i = 0; thread_role(id) == THREAD_WORKER && i < explored->scenario->pool_count; i++) {
        uint64_t place = 0;
        FOR_EACH_WORKER (worker, explored_pool(explored, i)) {
            place++;
            if (worker->thread->id == id)
                return place << 2 | (uint64_t)(worker->lock - WORKER_NOT_BEGUN);
        }
    }
    return 0;
}

// What it is to a scheduled pool's queue, and what it keeps in ThreadLocals.
static uint64_t hash_thread_extras(const ExploredRun *explored, const Thread *thread)
{
    const ScheduledPool *scheduled = explored->interpreter->pools[thread->pool].scheduled;
    return HASH_PARTS(locals_hash(thread->locals), thread->frame.task, thread->poll_ends,
                      scheduled && scheduled->queue.leader == thread,
                      scheduled && scheduled->queue.poller == thread->id);
}

static uint64_t hash_thread(const SearchState *search, const Reduction *reduction,
                            const ThreadRecord *record)
{
    const Thread *thread = record->thread;
    const Pool *pool = explored_pool(&search->explored, thread->pool);
    const Waiter *waiter = &thread->waiter;
    uint64_t membership = worker_in_set(&search->explored, thread->id);
    // A worker that has left the set runs no task and takes none, so nothing reads its flag again.
    bool has_left = thread_role(thread->id) == THREAD_WORKER && !membership;
    bool is_interrupted = thread->interrupt && (!has_left || reduction->forgets_nothing);
    uint64_t flags = thread->site;
    flags = pack(flags, CHAR_BIT, thread->waits == WAIT_TURN ? WAIT_NONE : thread->waits);
    flags = pack(flags, CHAR_BIT, is_interrupted ? MAX(thread->interrupt, INTERRUPT_SETTER) : 0);
    flags = pack(flags, CHAR_BIT, rank_in_list(&waiter->link));
    flags = pack(flags, CHAR_BIT, membership);
    flags = pack(flags, CHAR_BIT, worker_in_set(&search->explored, record->building));
    flags = pack(flags, CHAR_BIT, thread->pool);
    flags = pack(flags, 1, waiter->signalled);
    flags = pack(flags, 1, waiter->timed_out);
    flags = pack(flags, 1, thread->daemon);
    flags = pack(flags, 1, pool->main_lock.owner == thread);

    uint64_t name = reduction->names_threads ? (uint64_t)record->building << 32 | thread->id
                                             : explored_thread_shape(&search->explored, thread->id);
    uint64_t hash = hash_mix(hash_mix(name + record->history, thread->frame.identity), flags);
    if (reduction->reads_tasks)
        hash = hash_mix(hash, hash_thread_extras(&search->explored, thread));
    return waiter->timer ? hash_mix(hash, hash_timer(&search->explored.runtime->state, waiter))
                         : hash;
}

static void note_store_places(const RetryStore *store, uint8_t *places)
{
    if (store->first)
        places[store->first->id - 1] = 1;
    uint8_t place = 2;
    FOR_EACH_TASK (task, &store->tasks)
        places[task->id - 1] = place++;
}

static uint64_t hash_task(const Monitor *monitor, const TaskRecord *task, uint8_t store_place)
{
    uint64_t flags = store_place;
    flags = pack(flags, CHAR_BIT, task->last_place);
    flags = pack(flags, CHAR_BIT, task->future);
    flags = pack(flags, CHAR_BIT, task->fate);
    flags = pack(flags, 1, task->started);
    flags = pack(flags, 1, task->running);
    flags = pack(flags, 1, task->on_caller);
    flags = pack(flags, 1, task->late && !task->fate);
    flags = pack(flags, 1, task->interrupted);
    // This tells a parent's own children from those that an identical one has left behind.
    flags = pack(flags, 1, task->parent && monitor->tasks[task->parent - 1].running);
    return hash_mix(task->kind, flags);
}

static uint64_t hash_pool(const PoolInstance *instance, const PoolRecord *record,
                          const Reduction *reduction)
{
    const Pool *pool = instance->thread_pool;
    uint64_t flags = (uint64_t)record->counted;
    flags = pack(flags, CHAR_BIT, pool->policy->kind);
    flags = pack(flags, 1, pool->core_times_out);
    flags = pack(flags, 1, pool->factory == &instance->daemon_factory);
    flags = pack(flags, 1, instance->scheduled && instance->scheduled->queue.is_spinning);
    flags = pack(flags, 1, record->stop_has_interrupted);
    flags = pack(flags, 1, record->factory_failed);
    flags = pack(flags, 1, record->backed_out);
    flags = pack(flags, 1, record->oldest_dropped);

    uint64_t hash = hash_mix(pack(flags, 32, (uint32_t)pool->ctl),
                             pack((uint64_t)pool->core_size, 32, (uint64_t)pool->max_size));
    hash = hash_mix(hash, (uint64_t)pool->keep_alive + (uintptr_t)instance->retry.every);
    if (reduction->counts_threads)
        hash = hash_mix(hash, (uint64_t)instance->threads_created);
    if (reduction->counts_completed)
        hash = hash_mix(hash, (uint64_t)record->completed);
    return hash;
}

static uint64_t hash_program(const SearchState *search, const Reduction *reduction)
{
    const Monitor *monitor = &search->monitor;
    const Interpreter *interpreter = search->explored.interpreter;
    Runtime *runtime = search->explored.runtime;
    uint64_t flags =
        pack(pack(interpreter->ending, 1, interpreter->exiting), 1, runtime_is_halted(runtime));
    uint64_t hash = hash_mix(monitor->log, flags);
    for (int i = 0; i < monitor->pool_count; i++)
        hash = hash_mix(hash, hash_pool(&interpreter->pools[i], &monitor->pools[i], reduction));
    if (reduction->reads_clock)
        hash = hash_mix(hash, (uint64_t)runtime_now(runtime));
    if (reduction->reads_tasks) {
        runtime_visit(runtime);
        hash = hash_mix(hash, kept_tasks_hash());
        runtime_leave(runtime);
    }
    return hash;
}

// Threads that have ended share the spare last entry.
static int index_of(const SearchState *search, ThreadId id)
{
    int index = 0;
    while (index < search->thread_count && search->threads[index].id != id)
        index++;
    return index;
}

uint64_t fingerprint(const SearchState *search, const Reduction *reduction)
{
    const Interpreter *interpreter = search->explored.interpreter;
    uint64_t threads[EXPLORE_THREAD_LIMIT + 1], owned[EXPLORE_THREAD_LIMIT + 1];
    int count = 0;
    for (; count < search->thread_count; count++) {
        threads[count] = hash_thread(search, reduction, &search->threads[count]);
        owned[count] = 0;
    }
    threads[count] = owned[count] = 0;

    uint8_t places[EXPLORE_TASK_LIMIT] = {0};
    for (int i = 0; i < search->monitor.pool_count; i++)
        note_store_places(&interpreter->pools[i].retry, places);

    // Each task is tied to the thread that holds it, and added to the one that made it.
    for (int i = 0; i < search->monitor.task_count; i++) {
        const TaskRecord *task = &search->monitor.tasks[i];
        uint64_t holder = threads[index_of(search, task->holder)];
        uint64_t name = reduction->names_tasks ? (uint64_t)i : 0;
        owned[index_of(search, task->creator)] +=
            hash_mix(hash_task(&search->monitor, task, places[i]) + name, holder);
    }

    uint64_t sum = hash_program(search, reduction);
    for (int i = 0; i <= count; i++)
        sum += hash_mix(threads[i], owned[i]);
    return sum ? sum : 1;
}
