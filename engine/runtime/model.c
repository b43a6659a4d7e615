// The model's host: threads are fibers, and the clock jumps to the next timer.
#include "engine/runtime/fiber.h"
#include "engine/runtime/host.h"

#include <glib.h>

typedef struct {
    Fiber *driver;
    GPtrArray *fibers;
    GPtrArray *spare;
} Model;

static void *model_open(Runtime *runtime)
{
    (void)runtime;
    Model *model = g_new(Model, 1);
    *model = (Model){.driver = fiber_for_caller(),
                     .fibers = g_ptr_array_new_with_free_func((GDestroyNotify)fiber_free),
                     .spare = g_ptr_array_new()};
    return model;
}

static void model_close(Runtime *runtime)
{
    Model *model = runtime->hosted;
    g_ptr_array_unref(model->spare);
    g_ptr_array_unref(model->fibers);
    fiber_free(model->driver);
    g_free(model);
}

// The default schedule. NULL when the driver is to take over.
static Thread *next_thread(Runtime *runtime)
{
    RuntimeState *state = &runtime->state;
    heap_close_up(&state->timers);
    if (runtime->stepping || runtime->pausing || state->halted)
        return NULL;
    while (!state->runnable.head) {
        heap_close_up(&state->timers);
        if (state->gave_way.head)
            scheduler_prefer(thread_of_turn(state->gave_way.head));
        else if (state->timers.count && !state->halted)
            scheduler_fire_timer(runtime);
        else
            return NULL;
    }
    return thread_of_turn(state->runnable.head);
}

// Makes `thread` the current one, and returns the fiber to switch to.
static Fiber *hand_to(Runtime *runtime, Thread *thread)
{
    rt_current = thread;
    if (!thread)
        return ((Model *)runtime->hosted)->driver;
    thread->must_stop = runtime->stepping;
    thread->reports = runtime->stepping || runtime->observer.every_step;
    return thread->stack;
}

static void model_switch_point(Thread *self)
{
    if (self->is_fresh) {
        self->is_fresh = false;
        return;
    }
    scheduler_arrive(self);
    Fiber *next = hand_to(self->runtime, next_thread(self->runtime));
    if (next != self->stack)
        fiber_switch(self->stack, next);
}

static void run_thread(void)
{
    Thread *self = rt_current;
    Runtime *runtime = self->runtime;
    Fiber *fiber = self->stack;
    // It was picked in order to step, so its first STEP must let it through.
    self->is_fresh = self->must_stop;
    self->body(self->argument);
    scheduler_retire(self);
    if (!runtime->options.snapshots)
        g_ptr_array_add(((Model *)runtime->hosted)->spare, fiber);
    fiber_finish(fiber, hand_to(runtime, next_thread(runtime)));
}

static bool is_in_use(const Runtime *runtime, const Fiber *fiber)
{
    for (ListNode *link = runtime->state.living.head; link; link = link->next)
        if (thread_of_living(link)->stack == fiber)
            return true;
    return false;
}

static Fiber *spare_fiber(const Runtime *runtime)
{
    Model *model = runtime->hosted;
    if (model->spare->len)
        return g_ptr_array_steal_index_fast(model->spare, model->spare->len - 1);
    // A list of spares would be out of date once a snapshot had been put back.
    for (guint i = 0; runtime->options.snapshots && i < model->fibers->len; i++)
        if (!is_in_use(runtime, model->fibers->pdata[i]))
            return model->fibers->pdata[i];
    return NULL;
}

void model_spare_all_but(Runtime *runtime, GHashTable *in_use)
{
    Model *model = runtime->hosted;
    g_ptr_array_set_size(model->spare, 0);
    for (guint i = 0; i < model->fibers->len; i++)
        if (!g_hash_table_contains(in_use, model->fibers->pdata[i]))
            g_ptr_array_add(model->spare, model->fibers->pdata[i]);
}

static bool model_start(Thread *thread)
{
    Fiber *fiber = spare_fiber(thread->runtime);
    if (!fiber) {
        fiber = fiber_new(run_thread, thread->runtime->options.nesting);
        g_ptr_array_add(((Model *)thread->runtime->hosted)->fibers, fiber);
    }
    fiber_rewind(fiber);
    thread->stack = fiber;
    return true;
}

static void model_step(Runtime *runtime, Thread *thread)
{
    scheduler_prefer(thread);
    fiber_switch(((Model *)runtime->hosted)->driver, hand_to(runtime, thread));
}

static void model_run(Runtime *runtime)
{
    runtime->stepping = false;
    Thread *first = next_thread(runtime);
    if (first)
        model_step(runtime, first);
    runtime->stepping = true;
}

const Host model_host = {
    .open = model_open,
    .close = model_close,
    .start = model_start,
    .switch_point = model_switch_point,
    .step = model_step,
    .run = model_run,
};
