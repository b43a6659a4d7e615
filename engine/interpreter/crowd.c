// The virtual threads that wait, by deadline.
#include "engine/interpreter/virtual.h"

static bool comes_before(CrowdEntry a, CrowdEntry b)
{
    if (a.deadline != b.deadline)
        return a.deadline < b.deadline;
    return a.thread->job.task.id < b.thread->job.task.id;
}

static void seat(Crowd *crowd, uint32_t place, CrowdEntry entry)
{
    crowd->heap[place] = entry;
    entry.thread->place = place;
}

static void seat_from(Crowd *crowd, uint32_t place, CrowdEntry entry)
{
    for (; place > 1 && comes_before(entry, crowd->heap[place / 2]); place /= 2)
        seat(crowd, place, crowd->heap[place / 2]);
    seat(crowd, place, entry);
}

void crowd_add(Crowd *crowd, VirtualThread *thread, Nanos deadline)
{
    if (++crowd->count >= crowd->room)
        crowd->heap = rt_grow(crowd->heap, &crowd->room, sizeof(CrowdEntry));
    seat_from(crowd, crowd->count, (CrowdEntry){.deadline = deadline, .thread = thread});
}

void crowd_remove(Crowd *crowd, VirtualThread *thread)
{
    uint32_t gap = thread->place, last = crowd->count--;
    thread->place = 0;
    if (gap == last)
        return;
    for (uint32_t child; (child = 2 * gap) < last; gap = child) {
        child += child + 1 < last && comes_before(crowd->heap[child + 1], crowd->heap[child]);
        seat(crowd, gap, crowd->heap[child]);
    }
    seat_from(crowd, gap, crowd->heap[last]);
}
