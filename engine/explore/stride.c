#include "engine/explore/stride.h"

#include "engine/explore/snapshot.h"

static bool would_queue_for_lock(const Pool *pool, const Thread *thread)
{
    if (site_is(thread->site, SITE_LOCKS))
        return pool->main_lock.owner && pool->main_lock.owner != thread;
    if (thread->site == SITE_WORKER_LOCK) {
        FOR_EACH_WORKER (worker, pool) {
            if (worker->thread == thread)
                return worker->lock == WORKER_LOCKED;
        }
    }
    return false;
}

int stride_choices(Trial *trial, const Reduction *reduction, ThreadId favourite, Stride *strides)
{
    const Runtime *runtime = trial->subject.runtime;
    int count = 0;
    for (const Thread *thread = NULL; (thread = runtime_next_ready(runtime, thread));) {
        if (reduction->skips_lock_waits && would_queue_for_lock(trial->subject.jvm->pool, thread))
            continue;
        strides[count++] = (Stride){.thread = thread->id};
        if (thread->id == favourite) {
            strides[count - 1] = strides[0];
            strides[0].thread = favourite;
        }
    }
    if (runtime_timer_thread(runtime))
        strides[count++] = (Stride){0};
    return count;
}

// A stride may hold one step that others can notice, and one join of the set.
static bool goes_on(const Trial *trial, const Reduction *reduction, const Event *event,
                    bool *noticed)
{
    if (event->site == SITE_TIMER || event->waits > WAIT_TURN || event->next == SITE_NONE ||
        runtime_is_halted(trial->subject.runtime))
        return false;
    bool acquires = reduction->joins_next[event->site];
    bool releases = site_is(event->site, SITE_UNLOCKS) || event->woke;
    *noticed |= releases || (!acquires && !reduction->joins_previous[event->site]);
    if (reduction->joins_previous[event->next])
        return true;
    bool may_block = site_is(event->next, SITE_LOCKS) || event->next == SITE_WORKER_LOCK;
    bool is_retaken = site_is(event->next, SITE_LOCKS) && reduction->joins_next[event->next] &&
                      rt_id(trial->subject.jvm->pool->main_lock.owner) == event->thread;
    return is_retaken || (!*noticed && !may_block);
}

static bool take_step(const Trial *trial, Thread *thread, const Stride *stride, Event *event)
{
    Runtime *runtime = trial->subject.runtime;
    return thread ? runtime_step(runtime, thread, stride->place, event)
                  : runtime_fire_timer(runtime, event);
}

StrideResult stride_make(Trial *trial, const Reduction *reduction, const ExploreOptions *options,
                         void *watcher, Stride *stride)
{
    StrideResult result = {.places = 1};
    const Runtime *runtime = trial->subject.runtime;
    ThreadRecord *record = stride->thread ? trial_thread(trial, stride->thread) : NULL;
    Thread *thread = record ? record->thread : NULL;
    if (record)
        snapshot_restore_stack(record);

    bool noticed = false;
    Event event;
    for (stride->steps = 0;
         stride->steps < UINT8_MAX && take_step(trial, thread, stride, &event);) {
        stride->steps++;
        if (event.site == SITE_SCRIPT_TASK && event.task > EXPLORE_TASK_LIMIT)
            return (StrideResult){.too_large = true};
        if (event.site == SITE_ADD_JOIN && event.result == RESULT_YES && !watcher)
            result.places = event.a;
        if (options->observer.on_event)
            options->observer.on_event(options->observer.context, &event);

        result.broken |= trial_follow(trial, reduction, &event);
        bool stands_still = !runtime_default_thread(runtime);
        bool is_final = stands_still && !runtime_timer_thread(runtime);
        if (stands_still)
            result.broken |= monitor_rest(&trial->monitor, &trial->subject, is_final);
        result.reached_goal = watcher && options->goal.apply(watcher, &event);
        if (result.reached_goal || (result.broken & ~options->allowed) ||
            !goes_on(trial, reduction, &event, &noticed))
            break;
    }
    result.too_large = !trial_take_stock(trial);
    return result;
}
