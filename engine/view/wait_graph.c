#include "engine/view/wait_graph.h"

#include <string.h>

typedef uint32_t PoolSet;

static void note(WaitEdge *wait, WaitEdge one)
{
    one.count = wait->count + 1;
    if (wait->count++ == 0 || one.is_in_cycle > wait->is_in_cycle)
        *wait = one;
}

static bool find_pool_of(const View *view, TaskId task, int *pool)
{
    for (*pool = 0; *pool < view->header->pool_count; ++*pool)
        if (pool_has_queued(&view->pools[*pool], task))
            return true;
    for (int i = 0; i < view_thread_count(view); i++) {
        *pool = view_thread_at(view, i)->pool;
        if (thread_is_worker(view_thread_at(view, i)) && view_thread_at(view, i)->task == task)
            return true;
    }
    return false;
}

static void note_parked(WaitGraph *waits, const View *view, const PoolView *pool)
{
    const VirtualView *virtual = as_virtual(pool);
    for (int i = 0, to; virtual && i < virtual->parked_kept; i++) {
        const Parked *parked = &virtual->parked[i];
        if (parked->waits == WAIT_FUTURE && find_pool_of(view, (TaskId)parked->what, &to))
            note(&waits->between[pool->id][to],
                 (WaitEdge){.task = parked->task, .awaited = (TaskId)parked->what});
    }
}

// `stuck` has the task of each worker that is still taken to be stuck. A queue is stuck if all its
// pool's workers are, unless that pool can make spare ones.
static PoolSet stuck_queues(const View *view, GHashTable *stuck)
{
    PoolSet all_stuck = 0, some_free = 0;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_is_worker(thread) || !thread->counted)
            continue;
        bool is_stuck = as_thread_pool(&view->pools[thread->pool]) &&
                        g_hash_table_contains(stuck, GUINT_TO_POINTER(thread->task));
        *(is_stuck ? &all_stuck : &some_free) |= 1U << thread->pool;
    }
    return all_stuck & ~some_free;
}

// Begins with all that wait, and lets go of each one whose wait somebody may yet end.
static void narrow_to_stuck(const View *view, GHashTable *stuck)
{
    for (bool has_changed = true; has_changed;) {
        PoolSet queues = stuck_queues(view, stuck);
        has_changed = false;
        for (int i = view_thread_count(view); i-- > 0;) {
            const ThreadView *thread = view_thread_at(view, i);
            if (!thread_waits_for_pool(thread) ||
                g_hash_table_contains(stuck, GUINT_TO_POINTER(thread->awaited)))
                continue;
            bool needs_queue = queues >> thread->last.pool & 1 &&
                               (thread->waits == WAIT_ROOM ||
                                pool_has_queued(&view->pools[thread->last.pool], thread->awaited));
            if (!needs_queue)
                has_changed |= g_hash_table_remove(stuck, GUINT_TO_POINTER(thread->task));
        }
    }
}

// For each pool, those that its stuck workers wait for, however indirectly.
static void find_reach(const View *view, GHashTable *stuck, PoolSet reach[POOL_LIMIT])
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (g_hash_table_contains(stuck, GUINT_TO_POINTER(thread->task)))
            reach[thread->pool] |= 1U << thread->last.pool;
    }
    for (int via = 0; via < view->header->pool_count; via++)
        for (int from = 0; from < view->header->pool_count; from++)
            reach[from] |= reach[from] >> via & 1 ? reach[via] : 0;
}

void wait_graph_find(WaitGraph *waits, const View *view)
{
    memset(waits, 0, sizeof *waits);
    g_autoptr(GHashTable) stuck = g_hash_table_new(NULL, NULL);
    for (int i = 0; i < view_thread_count(view); i++)
        if (thread_waits_for_pool(view_thread_at(view, i)))
            g_hash_table_add(stuck, GUINT_TO_POINTER(view_thread_at(view, i)->task));
    narrow_to_stuck(view, stuck);
    PoolSet reach[POOL_LIMIT] = {0};
    find_reach(view, stuck, reach);

    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread_waits_for_pool(thread))
            continue;
        bool is_stuck = g_hash_table_contains(stuck, GUINT_TO_POINTER(thread->task));
        note(&waits->between[thread->pool][thread->last.pool],
             (WaitEdge){.waiter = thread->id,
                        .task = thread->task,
                        .awaited = thread->awaited,
                        .is_for_room = thread->waits == WAIT_ROOM,
                        .is_in_cycle = is_stuck && reach[thread->last.pool] >> thread->pool & 1});
    }
    for (int i = 0; i < view->header->pool_count; i++)
        note_parked(waits, view, &view->pools[i]);
}
