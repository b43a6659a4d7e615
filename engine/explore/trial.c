#include "engine/explore/trial.h"

#include "engine/explore/hash.h"
#include "engine/runtime/host.h"

ThreadRecord *trial_thread(Trial *trial, ThreadId id)
{
    for (int i = 0; i < trial->thread_count; i++)
        if (trial->threads[i].id == id)
            return &trial->threads[i];
    return NULL;
}

// Threads keep their order, so one pass drops those that ended and adds the new ones.
bool trial_take_stock(Trial *trial)
{
    const RuntimeState *state = &trial->subject.runtime->state;
    if (state->living.length > EXPLORE_THREAD_LIMIT || state->heap.blocks.length > 1)
        return false;
    int kept = 0, old = 0;
    for (Link *link = state->living.oldest; link; link = link->newer) {
        Thread *thread = thread_of_living(link);
        while (old < trial->thread_count && trial->threads[old].id != thread->id)
            old++;
        trial->threads[kept++] = old < trial->thread_count
                                     ? trial->threads[old++]
                                     : (ThreadRecord){.thread = thread, .id = thread->id};
    }
    trial->thread_count = kept;
    return true;
}

PropertySet trial_follow(Trial *trial, const Reduction *reduction, const Event *event)
{
    ThreadRecord *record = trial_thread(trial, event->thread);
    if (record && event->site == SITE_ADD_NEW)
        record->building = event->other;
    else if (record && (event->site == SITE_ADD_START || event->site == SITE_UNDO_COUNT))
        record->building = 0;
    if (record && reduction->forgets_nothing)
        record->history = HASH_PARTS(record->history, event->site, event->result, event->ctl,
                                     event->a, event->b, event->c, event->task, event->other);
    if (record && reduction->reads_clock && event->site == SITE_SCRIPT_CALL)
        record->history = hash_mix(record->history, (uint64_t)event->time);
    return monitor_step(&trial->monitor, &trial->subject, event);
}
