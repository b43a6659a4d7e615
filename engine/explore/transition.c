#include "engine/explore/transition.h"

#include "engine/explore/snapshot.h"

static bool would_queue_for_lock(const Pool *pool, const Thread *thread)
{
    if (site_is(thread->site, STEP_LOCKS))
        return pool->main_lock.owner && pool->main_lock.owner != thread;
    if (site_is(thread->site, STEP_OWN_LOCK)) {
        FOR_EACH_WORKER (worker, pool) {
            if (worker->thread == thread)
                return worker->lock == WORKER_LOCKED;
        }
    }
    return false;
}

int transition_choices(SearchState *search, const Reduction *reduction, ThreadId favourite,
                       Transition *transitions)
{
    const Runtime *runtime = search->explored.runtime;
    int count = 0;
    for (const Thread *thread = NULL; (thread = runtime_next_ready(runtime, thread));) {
        if (reduction->skips_lock_waits &&
            would_queue_for_lock(explored_pool(&search->explored, thread->pool), thread))
            continue;
        transitions[count++] = (Transition){.thread = thread->id};
        if (thread->id == favourite) {
            transitions[count - 1] = transitions[0];
            transitions[0].thread = favourite;
        }
    }
    if (runtime_timer_thread(runtime))
        transitions[count++] = (Transition){0};
    return count;
}

// A transition may hold one step that others can notice, and one join of the set.
static bool goes_on(const SearchState *search, const Reduction *reduction, const Thread *thread,
                    const Event *event, bool *noticed)
{
    if (!thread || event->waits > WAIT_TURN || event->has_ended ||
        runtime_is_halted(search->explored.runtime))
        return false;
    *noticed |= event->woke || !site_is(event->step.site, reduction->local | reduction->joins_next);
    const Pool *pool = explored_pool(&search->explored, thread->pool);
    if (site_is(event->step.next, reduction->joins_previous) ||
        (site_is(event->step.next, reduction->joins_if_shut_down) && thread->frame.task &&
         !is_running(pool->ctl)))
        return true;
    bool may_block =
        site_is(event->step.next, STEP_LOCKS) || site_is(event->step.next, STEP_OWN_LOCK);
    bool is_retaken = site_is(event->step.next, STEP_LOCKS) &&
                      site_is(event->step.next, reduction->joins_next) &&
                      pool->main_lock.owner == thread;
    return is_retaken || (!*noticed && !may_block);
}

static bool take_step(const SearchState *search, Thread *thread, const Transition *transition,
                      Event *event)
{
    Runtime *runtime = search->explored.runtime;
    return thread ? runtime_step(runtime, thread, transition->place, event)
                  : runtime_fire_timer(runtime, event);
}

TransitionResult transition_make(SearchState *search, const Reduction *reduction,
                                 const ExploreOptions *options, void *watcher,
                                 Transition *transition)
{
    TransitionResult result = {.places = 1};
    const Runtime *runtime = search->explored.runtime;
    ThreadRecord *record =
        transition->thread ? search_state_thread(search, transition->thread) : NULL;
    Thread *thread = record ? record->thread : NULL;
    if (record)
        snapshot_restore_stack(record);

    bool noticed = false;
    Event event;
    for (transition->steps = 0;
         transition->steps < UINT8_MAX && take_step(search, thread, transition, &event);) {
        transition->steps++;
        if (event.kind == FACT_OFFERED && event.task > EXPLORE_TASK_LIMIT)
            return (TransitionResult){.too_large = true};
        if (event.kind == FACT_WORKER_JOINED && !watcher)
            result.places = event.worker.pool_size;
        if (options->observer.on_event)
            options->observer.on_event(options->observer.context, &event);

        result.broken |= search_state_follow(search, reduction, &event);
        bool stands_still = !runtime_default_thread(runtime);
        bool is_final = stands_still && !runtime_timer_thread(runtime);
        if (stands_still)
            result.broken |= monitor_rest(&search->monitor, &search->explored, is_final);
        result.reached_goal = watcher && options->goal.apply(watcher, &event);
        if (result.reached_goal || (result.broken & ~options->allowed) ||
            !goes_on(search, reduction, thread, &event, &noticed))
            break;
    }
    result.too_large = !search_state_update(search);
    return result;
}
