#include "engine/session/trace.h"

enum {
    PAGE_EVENTS = 1024,
    // A checkpoint is due when the events since the last weigh this many times as much as it.
    CHECKPOINT_RATIO = 8,
    MEMORY_BUDGET = 160 << 20,
};

struct History {
    GPtrArray *pages; // events never move, so growing needs no second copy
    StepNumber pages_dropped;
    GPtrArray *checkpoints; // of View, in order; the first is the oldest step that is kept
    size_t checkpoint_bytes;
    StepNumber last;
    Observer heir;
};

static const View *checkpoint(const History *history, guint index)
{
    return history->checkpoints->pdata[index];
}

static const View *newest_checkpoint(const History *history)
{
    return checkpoint(history, history->checkpoints->len - 1);
}

static void add_checkpoint(History *history, View *view)
{
    g_ptr_array_add(history->checkpoints, view);
    history->checkpoint_bytes += view_weight(view);
}

static void drop_checkpoint(History *history, guint index)
{
    history->checkpoint_bytes -= view_weight(checkpoint(history, index));
    g_ptr_array_remove_index(history->checkpoints, index);
}

History *history_new(const Scenario *scenario, Observer heir)
{
    History *history = g_new(History, 1);
    *history = (History){.pages = g_ptr_array_new_with_free_func(g_free),
                         .checkpoints = g_ptr_array_new_with_free_func((GDestroyNotify)view_free),
                         .heir = heir};
    add_checkpoint(history, view_new(scenario));
    return history;
}

void history_free(History *history)
{
    g_ptr_array_unref(history->pages);
    g_ptr_array_unref(history->checkpoints);
    g_free(history);
}

StepNumber history_first(const History *history)
{
    return checkpoint(history, 0)->step;
}

StepNumber history_last(const History *history)
{
    return history->last;
}

static guint page_of(const History *history, StepNumber step)
{
    return step / PAGE_EVENTS - history->pages_dropped;
}

static Event *slot(const History *history, StepNumber step)
{
    return (Event *)history->pages->pdata[page_of(history, step)] + step % PAGE_EVENTS;
}

const Event *history_event(const History *history, StepNumber step)
{
    return step > history_first(history) && step <= history->last ? slot(history, step) : NULL;
}

static bool is_over_budget(const History *history)
{
    return history->pages->len * sizeof(Event[PAGE_EVENTS]) + history->checkpoint_bytes >
           MEMORY_BUDGET;
}

static void let_oldest_go(History *history)
{
    for (StepNumber step = history_first(history); step < checkpoint(history, 1)->step; step++)
        history->heir.on_event(history->heir.context, slot(history, step + 1));
    drop_checkpoint(history, 0);
    guint unused = page_of(history, history_first(history));
    g_ptr_array_remove_range(history->pages, 0, unused);
    history->pages_dropped += unused;
}

void history_append(History *history, const View *view)
{
    history->last = view->step;
    if (page_of(history, view->step) == history->pages->len)
        g_ptr_array_add(history->pages, g_new(Event, PAGE_EVENTS));
    *slot(history, view->step) = view->last;

    size_t since = (size_t)(view->step - newest_checkpoint(history)->step) * sizeof(Event);
    if (since < MIN(CHECKPOINT_RATIO * view_weight(view), MEMORY_BUDGET / CHECKPOINT_RATIO))
        return;
    add_checkpoint(history, view_copy(view));
    while (is_over_budget(history) && history->checkpoints->len > 1)
        let_oldest_go(history);
}

void history_cut(History *history, StepNumber last)
{
    history->last = last;
    while (newest_checkpoint(history)->step > last)
        drop_checkpoint(history, history->checkpoints->len - 1);
    g_ptr_array_set_size(history->pages,
                         (gint)MIN(history->pages->len, page_of(history, last) + 1));
}

View *history_view_at(const History *history, View *from, StepNumber step)
{
    guint nearest = history->checkpoints->len - 1;
    while (checkpoint(history, nearest)->step > step)
        nearest--;
    if (!from || from->step > step || from->step < checkpoint(history, nearest)->step) {
        view_free(from);
        from = view_copy(checkpoint(history, nearest));
    }
    while (from->step < step)
        view_apply(from, slot(history, from->step + 1));
    return from;
}
