#include "engine/metrics/pool_waits.h"

#include "engine/base/hash_table.h"

PoolWaits *pool_waits_new(void)
{
    PoolWaits *waits = g_new0(PoolWaits, 1);
    waits->workers = g_hash_table_new(NULL, NULL);
    waits->waiters = g_hash_table_new(NULL, NULL);
    return waits;
}

PoolWaits *pool_waits_copy(const PoolWaits *waits)
{
    PoolWaits *copy = g_memdup2(waits, sizeof *waits);
    copy->workers = hash_table_copy(waits->workers);
    copy->waiters = hash_table_copy(waits->waiters);
    return copy;
}

void pool_waits_free(PoolWaits *waits)
{
    g_hash_table_unref(waits->workers);
    g_hash_table_unref(waits->waiters);
    g_free(waits);
}

static void follow_get(PoolWaits *waits, const Event *event)
{
    void *thread = GUINT_TO_POINTER(event->thread);
    guint home = GPOINTER_TO_UINT(g_hash_table_lookup(waits->workers, thread));
    int change = event->wait.outcome == RESULT_WAITS ? g_hash_table_add(waits->waiters, thread)
                                                     : -g_hash_table_remove(waits->waiters, thread);
    if (!home)
        return;
    waits->waiting[home - 1][event->pool] += change;
    waits->waited[home - 1][event->pool] -= change * (double)event->time;
    waits->changed = event->time;
}

void pool_waits_apply(PoolWaits *waits, const Event *event)
{
    if (event->kind == FACT_GET) {
        follow_get(waits, event);
    } else if (event_resizes_set(event)) {
        waits->sizes[event->pool] = event->worker.pool_size;
        if (event->kind == FACT_WORKER_JOINED)
            g_hash_table_insert(waits->workers, GUINT_TO_POINTER(event->other),
                                GUINT_TO_POINTER(event->pool + 1));
        else
            g_hash_table_remove(waits->workers, GUINT_TO_POINTER(event->other));
    }
}

int pool_waits_longest(const PoolWaits *waits, PoolId pool, Nanos now)
{
    int found = -1;
    double longest = 0;
    for (int other = 0; other < POOL_LIMIT; other++) {
        double waited = waits->waited[pool][other] + waits->waiting[pool][other] * (double)now;
        if (other != pool && waited > longest) {
            longest = waited;
            found = other;
        }
    }
    return found;
}

// A bit for each pool whose workers all wait for pools of which the same is true.
static uint32_t stuck_pools(const PoolWaits *waits, int pool_count)
{
    uint32_t stuck = (1U << pool_count) - 1;
    for (uint32_t before = 0; stuck != before;) {
        before = stuck;
        for (int from = 0; from < pool_count; from++) {
            int held = 0;
            for (int to = 0; to < pool_count; to++)
                held += stuck >> to & 1 ? waits->waiting[from][to] : 0;
            if (held == 0 || held < waits->sizes[from])
                stuck &= ~(1U << from);
        }
    }
    return stuck;
}

// Depth first, through the pools that are still open.
static bool close_cycle(const PoolWaits *waits, WaitCycle *cycle, uint32_t *open)
{
    const int *waiting = waits->waiting[cycle->pools[cycle->length - 1]];
    if (cycle->length > 1 && waiting[cycle->pools[0]])
        return true;
    for (int next = 0; next < POOL_LIMIT; next++) {
        if (!(*open >> next & 1) || !waiting[next])
            continue;
        *open &= ~(1U << next);
        cycle->pools[cycle->length++] = (PoolId)next;
        if (close_cycle(waits, cycle, open))
            return true;
        cycle->length--;
    }
    return false;
}

WaitCycle pool_waits_cycle(const PoolWaits *waits, int pool_count, PoolId first)
{
    uint32_t stuck = stuck_pools(waits, pool_count);
    uint32_t later = stuck & ~((2U << first) - 1);
    WaitCycle cycle = {.length = 1, .pools = {first}};
    return stuck >> first & 1 && close_cycle(waits, &cycle, &later) ? cycle : (WaitCycle){0};
}
