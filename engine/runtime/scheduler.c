#include "engine/runtime/host.h"

#include <glib.h>

Runtime *runtime_new(RuntimeOptions options)
{
    int most = 1 + (options.live ? LIVE_THREAD_LIMIT : MODEL_THREAD_LIMIT);
    if (options.thread_limit <= 0 || options.thread_limit > most)
        options.thread_limit = most;
    Runtime *runtime = g_new(Runtime, 1);
    *runtime = (Runtime){
        .state = {.arena.is_copied = options.snapshots, .horizon = FOREVER},
        .options = options,
        .host = options.live ? &live_host : &model_host,
        .visitor = {.runtime = runtime, .is_live = options.live},
        .stepping = true,
    };
    runtime->hosted = runtime->host->open(runtime);
    return runtime;
}

void runtime_free(Runtime *runtime)
{
    runtime->host->close(runtime);
    arena_release(&runtime->state.arena);
    g_free(runtime);
}

void runtime_visit(Runtime *runtime)
{
    rt_current = &runtime->visitor;
    if (runtime->host->visit)
        runtime->host->visit(runtime);
}

void runtime_set_context(Runtime *runtime, void *context)
{
    runtime->visitor.context = context;
}

void runtime_leave(Runtime *runtime)
{
    if (runtime->host->leave)
        runtime->host->leave(runtime);
    rt_current = NULL;
}

void scheduler_wake(Thread *thread)
{
    Runtime *runtime = thread->runtime;
    thread->waits = WAIT_NONE;
    linked_list_append(&runtime->state.runnable, &thread->turn);
    if (runtime->stepping) {
        thread->cause = runtime->state.steps + 1;
        runtime->event.woke = thread->id;
    }
    if (thread->is_live)
        runtime->host->wake(thread);
}

void scheduler_prefer(Thread *thread)
{
    thread->waits = WAIT_NONE;
    linked_list_remove(&thread->turn);
    linked_list_prepend(&thread->runtime->state.runnable, &thread->turn);
}

static void note_what_comes_next(Runtime *runtime, const Thread *thread)
{
    Event *event = &runtime->event;
    event->step.next = thread->site;
    event->has_ended = thread->site == SITE_NONE;
    event->is_interrupted = rt_is_interrupted(thread);
    event->waits = thread->waits;
    event->deadline = heap_deadline(&runtime->state.timers, thread->waiter.timer);
    runtime->stepper = NULL;
}

void scheduler_arrive(Thread *self)
{
    Runtime *runtime = self->runtime;
    if (self->gives_way) {
        self->gives_way = false;
        self->waits = WAIT_TURN;
        linked_list_remove(&self->turn);
        linked_list_append(&runtime->state.gave_way, &self->turn);
    }
    if (runtime->options.snapshots && site_is(self->site, STEP_FORGETS))
        self->frame.identity = hash_mix(self->frame.at_entry, self->site);
    if (runtime->stepper == self)
        note_what_comes_next(runtime, self);
}

void scheduler_retire(Thread *self)
{
    self->site = SITE_NONE;
    if (self->runtime->stepper == self)
        note_what_comes_next(self->runtime, self);
    linked_list_remove(&self->turn);
    linked_list_remove(&self->living);
    self->runtime->state.non_daemons -= !self->daemon;
    rt_thread_free(self);
}

// A round of waiting leaves a thread as it was.
static void remember_step(Thread *thread, const Event *event)
{
    const StepNote *step = &event->step;
    if (step->result == RESULT_WAITS || step->site == SITE_TIMER)
        return;
    uint64_t kept = site_is(step->site, STEP_KEEPS_CTL) ? (uint32_t)event->ctl : 0;
    thread->frame.identity =
        hash_mix(thread->frame.identity, kept << 32 | (uint64_t)step->site << 16 | step->result);
}

static void keep_for_driver(Thread *thread, const Event *event)
{
    Runtime *runtime = thread->runtime;
    g_assert(runtime->stepper != thread); // each step is reported once
    ThreadId woke = runtime->event.woke;
    Site woke_next = runtime->event.step.woke_next;
    runtime->event = *event;
    runtime->event.woke = woke;
    runtime->event.step.woke_next = woke_next;
    runtime->event.step.path = thread->frame.path;
    runtime->event.previous = thread->previous;
    thread->previous = ++runtime->state.steps;
    if (thread->cause != thread->previous) {
        runtime->event.cause = thread->cause;
        thread->cause = 0;
    }
    runtime->stepper = thread;
    if (runtime->options.snapshots)
        remember_step(thread, event);
}

void scheduler_publish(Thread *thread, Event *event)
{
    Runtime *runtime = thread->runtime;
    event->time = runtime->state.now;
    event->thread = thread->id;
    event->pool = thread->pool;
    if (runtime->stepping)
        keep_for_driver(thread, event);
    else if (runtime->observer.on_event)
        runtime->observer.on_event(runtime->observer.context, event);
}

static void end_at_horizon(Runtime *runtime, Thread *sleeper)
{
    scheduler_set_clock(runtime, runtime->state.horizon);
    runtime->state.halted = true;
    scheduler_publish(
        sleeper,
        &(Event){.kind = FACT_HALTED, .exit.ending = ENDING_HORIZON, .step.site = SITE_JVM_HALT});
}

void scheduler_fire_timer(Runtime *runtime)
{
    const HeapEntry *timer = heap_earliest(&runtime->state.timers);
    Thread *thread = thread_of_timer(timer);
    if (timer->deadline > runtime->state.horizon) {
        end_at_horizon(runtime, thread);
        return;
    }
    scheduler_set_clock(runtime, timer->deadline);
    heap_vacate_top(&runtime->state.timers);
    thread->waiter.timed_out = true;
    WaitKind waited = thread->waits;
    if (waited > WAIT_TURN)
        scheduler_wake(thread);
    if (runtime->stepping || runtime->observer.every_step)
        scheduler_publish(
            thread, &(Event){.kind = FACT_TIMER, .wait.kind = waited, .step.site = SITE_TIMER});
}

static bool begin_step(Runtime *runtime)
{
    runtime->event.woke = 0;
    runtime->event.step.woke_next = SITE_NONE;
    return !runtime->state.halted;
}

bool runtime_step(Runtime *runtime, Thread *thread, int choice, Event *event)
{
    if (!thread && !runtime_default_thread(runtime))
        return runtime_fire_timer(runtime, event);
    if (!begin_step(runtime))
        return false;
    if (!thread && !(runtime->options.live && runtime->state.runnable.length > 1))
        thread = runtime_default_thread(runtime);
    runtime->choice = choice;
    runtime->host->step(runtime, thread);
    runtime->choice = 0;
    *event = runtime->event;
    return true;
}

bool runtime_fire_timer(Runtime *runtime, Event *event)
{
    Thread *thread = runtime_timer_thread(runtime);
    if (!thread || !begin_step(runtime))
        return false;
    runtime_visit(runtime);
    scheduler_fire_timer(runtime);
    heap_close_up(&runtime->state.timers);
    note_what_comes_next(runtime, thread);
    runtime->event.task = runtime->state.halted ? 0 : thread->frame.task;
    runtime->event.statement = thread->statement;
    runtime->event.step.woke_next = thread->site;
    *event = runtime->event;
    runtime_leave(runtime);
    return true;
}

// A live thread sets off at once, so what the event needs of it is read before it starts.
bool runtime_inject(Runtime *runtime, Thread *thread, Nanos at, Event *event)
{
    Nanos time = MAX(runtime->state.now, MIN(at, runtime_next_time(runtime)));
    *event = (Event){
        .time = time,
        .thread = thread->id,
        .statement = thread->statement,
        .pool = thread->pool,
        .kind = FACT_ACTED,
        .woke = thread->id,
        .deadline = FOREVER,
        .step = {.site = SITE_SCRIPT_ACT, .next = thread->site, .woke_next = thread->site},
    };
    if (!begin_step(runtime) || !rt_thread_start(thread))
        return false;
    scheduler_set_clock(runtime, time);
    scheduler_prefer(thread);
    thread->previous = ++runtime->state.steps;
    return true;
}

void runtime_run(Runtime *runtime, Observer observer)
{
    runtime->observer = observer;
    runtime->host->run(runtime);
    runtime->observer = (Observer){0};
    runtime->pausing = false;
}

void runtime_pause(Runtime *runtime)
{
    runtime->pausing = true;
}

Nanos runtime_now(const Runtime *runtime)
{
    return runtime->state.now;
}

bool runtime_is_halted(const Runtime *runtime)
{
    return runtime->state.halted;
}

Nanos runtime_next_time(const Runtime *runtime)
{
    if (runtime_default_thread(runtime))
        return runtime->state.now;
    const Thread *sleeper = runtime_timer_thread(runtime);
    if (!sleeper)
        return FOREVER;
    Nanos deadline = heap_deadline(&runtime->state.timers, sleeper->waiter.timer);
    return MAX(runtime->state.now, MIN(deadline, runtime->state.horizon));
}

Thread *runtime_default_thread(const Runtime *runtime)
{
    return runtime_next_ready(runtime, NULL);
}

Thread *runtime_timer_thread(const Runtime *runtime)
{
    const HeapEntry *timer = heap_earliest(&runtime->state.timers);
    if (!timer || runtime->state.halted)
        return NULL;
    // All that can happen before the horizon does.
    bool must_wait = timer->deadline > runtime->state.horizon && runtime_default_thread(runtime);
    return must_wait ? NULL : thread_of_timer(timer);
}

Thread *runtime_next_ready(const Runtime *runtime, const Thread *after)
{
    const RuntimeState *state = &runtime->state;
    ListNode *next = after ? after->turn.next : state->runnable.head;
    if (!next && (!after || after->turn.list == &state->runnable))
        next = state->gave_way.head;
    return state->halted ? NULL : thread_of_turn(next);
}

Thread *runtime_ready_thread(const Runtime *runtime, ThreadId id)
{
    Thread *thread = runtime_next_ready(runtime, NULL);
    while (thread && thread->id != id)
        thread = runtime_next_ready(runtime, thread);
    return thread;
}
