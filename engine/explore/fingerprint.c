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

// Its place in the set and its lock, or 0 if it is not there.
static uint64_t worker_in_set(const Pool *pool, ThreadId id)
{
    uint64_t place = 0;
    FOR_EACH_WORKER (worker, pool) {
        place++;
        if (worker->thread->id == id)
            return place << 2 | (uint64_t)(worker->lock - WORKER_NOT_BEGUN);
    }
    return 0;
}

static uint64_t hash_thread(const SearchState *search, const Reduction *reduction,
                            const ThreadRecord *record)
{
    const Thread *thread = record->thread;
    const Pool *pool = explored_pool(&search->explored);
    const Waiter *waiter = &thread->waiter;
    uint64_t flags = thread->site;
    flags = pack(flags, CHAR_BIT, thread->waits == WAIT_TURN ? WAIT_NONE : thread->waits);
    flags = pack(flags, CHAR_BIT, MAX(thread->interrupt, thread->interrupt ? INTERRUPT_SETTER : 0));
    flags = pack(flags, CHAR_BIT, rank_in_list(&waiter->link));
    flags = pack(flags, CHAR_BIT, worker_in_set(pool, thread->id));
    flags = pack(flags, CHAR_BIT, record->building ? worker_in_set(pool, record->building) : 0);
    flags = pack(flags, 1, waiter->signalled);
    flags = pack(flags, 1, waiter->timed_out);
    flags = pack(flags, 1, thread->daemon);
    flags = pack(flags, 1, pool->main_lock.owner == thread);

    uint64_t name = reduction->names_threads ? (uint64_t)record->building << 32 | thread->id
                                             : explored_thread_shape(&search->explored, thread->id);
    uint64_t hash = hash_mix(hash_mix(name + record->history, thread->frame.identity), flags);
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

static uint64_t hash_pool(const SearchState *search, const Reduction *reduction)
{
    const Monitor *monitor = &search->monitor;
    const Interpreter *interpreter = search->explored.interpreter;
    const Pool *pool = interpreter->pools->thread_pool;
    uint64_t flags = (uint64_t)monitor->counted;
    flags = pack(flags, CHAR_BIT, interpreter->ending);
    flags = pack(flags, CHAR_BIT, pool->policy->kind);
    flags = pack(flags, 1, pool->core_times_out);
    flags = pack(flags, 1, pool->factory == &interpreter->pools->daemon_factory);
    flags = pack(flags, 1, interpreter->exiting);
    flags = pack(flags, 1, monitor->stop_has_interrupted);
    flags = pack(flags, 1, monitor->factory_failed);
    flags = pack(flags, 1, monitor->backed_out);
    flags = pack(flags, 1, monitor->oldest_dropped);

    uint64_t hash = hash_mix(monitor->log, pack(flags, 32, (uint32_t)pool->ctl));
    hash = hash_mix(hash, pack((uint64_t)pool->core_size, 32, (uint64_t)pool->max_size));
    hash = hash_mix(hash, (uint64_t)pool->keep_alive + (uintptr_t)interpreter->pools->retry.every);
    if (reduction->counts_threads)
        hash = hash_mix(hash, (uint64_t)interpreter->pools->threads_created);
    if (reduction->counts_completed)
        hash = hash_mix(hash, (uint64_t)monitor->completed);
    if (reduction->reads_clock)
        hash = hash_mix(hash, (uint64_t)runtime_now(search->explored.runtime));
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
    uint64_t threads[EXPLORE_THREAD_LIMIT + 1] = {0}, owned[EXPLORE_THREAD_LIMIT + 1] = {0};
    for (int i = 0; i < search->thread_count; i++)
        threads[i] = hash_thread(search, reduction, &search->threads[i]);

    uint8_t places[EXPLORE_TASK_LIMIT] = {0};
    note_store_places(&interpreter->pools->retry, places);

    // Each task is tied to the thread that holds it, and added to the one that made it.
    for (int i = 0; i < search->monitor.task_count; i++) {
        const TaskRecord *task = &search->monitor.tasks[i];
        uint64_t holder = threads[index_of(search, task->holder)];
        uint64_t name = reduction->names_tasks ? (uint64_t)i : 0;
        owned[index_of(search, task->creator)] +=
            hash_mix(hash_task(&search->monitor, task, places[i]) + name, holder);
    }

    uint64_t sum = hash_pool(search, reduction);
    for (int i = 0; i <= search->thread_count; i++)
        sum += hash_mix(threads[i], owned[i]);
    return sum ? sum : 1;
}
