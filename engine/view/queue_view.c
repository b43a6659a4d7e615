#include "engine/view/queue_view.h"

#include "engine/base/order.h"

#include <stdlib.h>
#include <string.h>

static QueuedTask *slot(const DequeView *deque, int index)
{
    return &g_array_index(deque->tasks, QueuedTask, deque->base + (guint)index);
}

DequeView deque_view_copy(const DequeView *deque)
{
    guint size = (guint)deque_view_size(deque);
    if (!size)
        return (DequeView){0};
    DequeView copy = {.tasks = g_array_new(FALSE, FALSE, sizeof(QueuedTask)),
                      .cancelled = deque->cancelled ? g_array_copy(deque->cancelled) : NULL,
                      .is_shuffled = deque->is_shuffled};
    g_array_append_vals(copy.tasks, slot(deque, 0), size);
    return copy;
}

void deque_view_clear(DequeView *deque)
{
    g_clear_pointer(&deque->tasks, g_array_unref);
    g_clear_pointer(&deque->cancelled, g_array_unref);
    *deque = (DequeView){0};
}

static int compare_queued(const void *task, const void *queued)
{
    return compare_uint32(task, &(TaskId){((const QueuedTask *)queued)->task});
}

int deque_view_find(const DequeView *deque, TaskId task)
{
    int size = deque_view_size(deque);
    if (size == 0)
        return -1;
    if (deque_view_task(deque, 0) == task)
        return 0;
    if (deque_view_task(deque, size - 1) == task)
        return size - 1;
    const QueuedTask *found =
        bsearch(&task, slot(deque, 0), (size_t)size, sizeof *found, compare_queued);
    if (found)
        return (int)(found - slot(deque, 0));
    for (int i = 0; deque->is_shuffled && i < size; i++)
        if (deque_view_task(deque, i) == task)
            return i;
    return -1;
}

void deque_view_push(DequeView *deque, TaskId task)
{
    int size = deque_view_size(deque);
    deque->is_shuffled =
        size > 0 && (deque->is_shuffled || deque_view_task(deque, size - 1) > task);
    if (!deque->tasks)
        deque->tasks = g_array_new(FALSE, FALSE, sizeof(QueuedTask));
    g_array_append_vals(deque->tasks, &(QueuedTask){.task = task}, 1);
}

// The shorter side closes the gap.
void deque_view_remove(DequeView *deque, TaskId task)
{
    int index = deque_view_find(deque, task);
    if (index < 0)
        return;
    if (index > deque_view_size(deque) / 2) {
        g_array_remove_index(deque->tasks, deque->base + (guint)index);
        return;
    }
    memmove(slot(deque, 1), slot(deque, 0), (size_t)index * sizeof(QueuedTask));
    if (++deque->base > deque->tasks->len / 2) {
        g_array_remove_range(deque->tasks, 0, deque->base);
        deque->base = 0;
    }
}

void deque_view_cancel(DequeView *deque, TaskId task)
{
    int index = deque_view_find(deque, task);
    if (index < 0)
        return;
    slot(deque, index)->cancelled = true;
    if (!deque->cancelled)
        deque->cancelled = g_array_new(FALSE, FALSE, sizeof(TaskId));
    g_array_append_val(deque->cancelled, task);
}

// A few tasks are looked up. For more, one walk along the line is quicker.
void deque_view_purge(DequeView *deque)
{
    enum { FEW = 16 };
    g_autoptr(GArray) cancelled = g_steal_pointer(&deque->cancelled);
    if (!cancelled)
        return;
    if (cancelled->len <= FEW) {
        for (guint i = 0; i < cancelled->len; i++)
            deque_view_remove(deque, g_array_index(cancelled, TaskId, i));
        return;
    }
    int kept = 0, size = deque_view_size(deque);
    for (int i = 0; i < size; i++)
        if (!slot(deque, i)->cancelled)
            *slot(deque, kept++) = *slot(deque, i);
    g_array_set_size(deque->tasks, deque->base + (guint)kept);
}
