#include "engine/session/trace.h"

enum {
    PAGE_EVENTS = 1024,
    // A checkpoint is due when the events since the last weigh this many times as much as it.
    CHECKPOINT_RATIO = 8,
    MEMORY_BUDGET = 160 << 20,
};

struct Trace {
    GPtrArray *pages; // events never move, so growing needs no second copy
    StepNumber pages_dropped;
    GPtrArray *checkpoints; // of View, in order; the first is the oldest step that is kept
    size_t checkpoint_bytes;
    StepNumber last;
    Observer evicted;
};

static const View *checkpoint(const Trace *trace, guint index)
{
    return trace->checkpoints->pdata[index];
}

static const View *newest_checkpoint(const Trace *trace)
{
    return checkpoint(trace, trace->checkpoints->len - 1);
}

static void add_checkpoint(Trace *trace, View *view)
{
    g_ptr_array_add(trace->checkpoints, view);
    trace->checkpoint_bytes += view_weight(view);
}

static void drop_checkpoint(Trace *trace, guint index)
{
    trace->checkpoint_bytes -= view_weight(checkpoint(trace, index));
    g_ptr_array_remove_index(trace->checkpoints, index);
}

Trace *trace_new(const TraceHeader *header, Observer evicted)
{
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){.pages = g_ptr_array_new_with_free_func(g_free),
                     .checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)view_free),
                     .evicted = evicted};
    add_checkpoint(trace, view_new(header));
    return trace;
}

void trace_free(Trace *trace)
{
    g_ptr_array_unref(trace->pages);
    g_ptr_array_unref(trace->checkpoints);
    g_free(trace);
}

StepNumber trace_first(const Trace *trace)
{
    return checkpoint(trace, 0)->step;
}

StepNumber trace_last(const Trace *trace)
{
    return trace->last;
}

static guint page_of(const Trace *trace, StepNumber step)
{
    return step / PAGE_EVENTS - trace->pages_dropped;
}

static Event *slot(const Trace *trace, StepNumber step)
{
    return (Event *)trace->pages->pdata[page_of(trace, step)] + step % PAGE_EVENTS;
}

const Event *trace_event(const Trace *trace, StepNumber step)
{
    return step > trace_first(trace) && step <= trace->last ? slot(trace, step) : NULL;
}

static bool is_over_budget(const Trace *trace)
{
    return trace->pages->len * sizeof(Event[PAGE_EVENTS]) + trace->checkpoint_bytes > MEMORY_BUDGET;
}

static void evict_oldest(Trace *trace)
{
    for (StepNumber step = trace_first(trace); step < checkpoint(trace, 1)->step; step++)
        trace->evicted.on_event(trace->evicted.context, slot(trace, step + 1));
    drop_checkpoint(trace, 0);
    guint unused = page_of(trace, trace_first(trace));
    g_ptr_array_remove_range(trace->pages, 0, unused);
    trace->pages_dropped += unused;
}

void trace_append(Trace *trace, const View *view)
{
    trace->last = view->step;
    if (page_of(trace, view->step) == trace->pages->len)
        g_ptr_array_add(trace->pages, g_new(Event, PAGE_EVENTS));
    *slot(trace, view->step) = view->last;

    size_t since = (size_t)(view->step - newest_checkpoint(trace)->step) * sizeof(Event);
    if (since < MIN(CHECKPOINT_RATIO * view_weight(view), MEMORY_BUDGET / CHECKPOINT_RATIO))
        return;
    add_checkpoint(trace, view_copy(view));
    while (is_over_budget(trace) && trace->checkpoints->len > 1)
        evict_oldest(trace);
}

void trace_cut(Trace *trace, StepNumber last)
{
    trace->last = last;
    while (newest_checkpoint(trace)->step > last)
        drop_checkpoint(trace, trace->checkpoints->len - 1);
    g_ptr_array_set_size(trace->pages, (gint)MIN(trace->pages->len, page_of(trace, last) + 1));
}

View *trace_view_at(const Trace *trace, View *from, StepNumber step)
{
    guint nearest = trace->checkpoints->len - 1;
    while (checkpoint(trace, nearest)->step > step)
        nearest--;
    if (!from || from->step > step || from->step < checkpoint(trace, nearest)->step) {
        view_free(from);
        from = view_copy(checkpoint(trace, nearest));
    }
    while (from->step < step)
        view_apply(from, slot(trace, from->step + 1));
    return from;
}
