#include "engine/view/queue_view.h"

#include "engine/base/order.h"

#include <stdlib.h>
#include <string.h>

static QueuedTask *slot(const QueueView *queue, int index)
{
    return &g_array_index(queue->tasks, QueuedTask, queue->base + (guint)index);
}

QueueView queue_view_copy(const QueueView *queue)
{
    guint size = (guint)queue_view_size(queue);
    if (!size)
        return (QueueView){0};
    QueueView copy = {.tasks = g_array_new(FALSE, FALSE, sizeof(QueuedTask)),
                      .cancelled = queue->cancelled ? g_array_copy(queue->cancelled) : NULL,
                      .is_shuffled = queue->is_shuffled};
    g_array_append_vals(copy.tasks, slot(queue, 0), size);
    return copy;
}

void queue_view_clear(QueueView *queue)
{
    g_clear_pointer(&queue->tasks, g_array_unref);
    g_clear_pointer(&queue->cancelled, g_array_unref);
    *queue = (QueueView){0};
}

static int compare_queued(const void *task, const void *queued)
{
    return compare_uint32(task, &(TaskId){((const QueuedTask *)queued)->task});
}

int queue_view_find(const QueueView *queue, TaskId task)
{
    int size = queue_view_size(queue);
    if (size == 0)
        return -1;
    if (queue_view_task(queue, 0) == task)
        return 0;
    if (queue_view_task(queue, size - 1) == task)
        return size - 1;
    const QueuedTask *found =
        bsearch(&task, slot(queue, 0), (size_t)size, sizeof *found, compare_queued);
    if (found)
        return (int)(found - slot(queue, 0));
    for (int i = 0; queue->is_shuffled && i < size; i++)
        if (queue_view_task(queue, i) == task)
            return i;
    return -1;
}

void queue_view_push(QueueView *queue, TaskId task)
{
    int size = queue_view_size(queue);
    queue->is_shuffled =
        size > 0 && (queue->is_shuffled || queue_view_task(queue, size - 1) > task);
    if (!queue->tasks)
        queue->tasks = g_array_new(FALSE, FALSE, sizeof(QueuedTask));
    g_array_append_vals(queue->tasks, &(QueuedTask){.task = task}, 1);
}

// The shorter side closes the gap.
void queue_view_remove(QueueView *queue, TaskId task)
{
    int index = queue_view_find(queue, task);
    if (index < 0)
        return;
    if (index > queue_view_size(queue) / 2) {
        g_array_remove_index(queue->tasks, queue->base + (guint)index);
        return;
    }
    memmove(slot(queue, 1), slot(queue, 0), (size_t)index * sizeof(QueuedTask));
    if (++queue->base > queue->tasks->len / 2) {
        g_array_remove_range(queue->tasks, 0, queue->base);
        queue->base = 0;
    }
}

void queue_view_cancel(QueueView *queue, TaskId task)
{
    int index = queue_view_find(queue, task);
    if (index < 0)
        return;
    slot(queue, index)->cancelled = true;
    if (!queue->cancelled)
        queue->cancelled = g_array_new(FALSE, FALSE, sizeof(TaskId));
    g_array_append_val(queue->cancelled, task);
}

// A few tasks are looked up. For more, one walk along the line is quicker.
void queue_view_purge(QueueView *queue)
{
    enum { FEW = 16 };
    g_autoptr(GArray) cancelled = g_steal_pointer(&queue->cancelled);
    if (!cancelled)
        return;
    if (cancelled->len <= FEW) {
        for (guint i = 0; i < cancelled->len; i++)
            queue_view_remove(queue, g_array_index(cancelled, TaskId, i));
        return;
    }
    int kept = 0, size = queue_view_size(queue);
    for (int i = 0; i < size; i++)
        if (!slot(queue, i)->cancelled)
            *slot(queue, kept++) = *slot(queue, i);
    g_array_set_size(queue->tasks, queue->base + (guint)kept);
}
