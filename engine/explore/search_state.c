#include "engine/explore/search_state.h"

#include "engine/explore/hash.h"
#include "engine/runtime/host.h"

ThreadRecord *search_state_thread(SearchState *search, ThreadId id)
{
    for (int i = 0; i < search->thread_count; i++)
        if (search->threads[i].id == id)
            return &search->threads[i];
    return NULL;
}

// Threads keep their order, so one pass drops those that ended and adds the new ones.
bool search_state_update(SearchState *search)
{
    const RuntimeState *state = &search->explored.runtime->state;
    if (state->living.length > EXPLORE_THREAD_LIMIT || state->arena.blocks.length > 1)
        return false;
    int kept = 0, old = 0;
    for (ListNode *link = state->living.head; link; link = link->next) {
        Thread *thread = thread_of_living(link);
        while (old < search->thread_count && search->threads[old].id != thread->id)
            old++;
        search->threads[kept++] = old < search->thread_count
                                      ? search->threads[old++]
                                      : (ThreadRecord){.thread = thread, .id = thread->id};
    }
    search->thread_count = kept;
    return true;
}

PropertySet search_state_follow(SearchState *search, const Reduction *reduction, const Event *event)
{
    ThreadRecord *record = search_state_thread(search, event->thread);
    if (record && event->site == SITE_ADD_NEW)
        record->building = event->other;
    else if (record && (event->site == SITE_ADD_START || event->site == SITE_UNDO_COUNT))
        record->building = 0;
    if (record && reduction->forgets_nothing)
        record->history = HASH_PARTS(record->history, event->site, event->result, event->ctl,
                                     event->a, event->b, event->c, event->task, event->other);
    if (record && reduction->reads_clock && event->site == SITE_SCRIPT_CALL)
        record->history = hash_mix(record->history, (uint64_t)event->time);
    return monitor_step(&search->monitor, &search->explored, event);
}
