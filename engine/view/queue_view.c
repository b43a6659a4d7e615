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
                      .is_shuffled = queue->is_shuffled};
    g_array_append_vals(copy.tasks, slot(queue, 0), size);
    if (queue->dues)
        copy.dues = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Due)),
                                        queue_view_due(queue, 0), size);
    return copy;
}

void queue_view_clear(QueueView *queue)
{
    g_clear_pointer(&queue->tasks, g_array_unref);
    g_clear_pointer(&queue->dues, g_array_unref);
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

static bool is_due_before(const QueueView *queue, int index, TaskId task, Nanos at)
{
    Nanos own = queue_view_due(queue, index)->at;
    return own < at || (own == at && queue_view_task(queue, index) < task);
}

int queue_view_insert(QueueView *queue, TaskId task, Due due)
{
    if (!queue->tasks) {
        queue->tasks = g_array_new(FALSE, FALSE, sizeof(QueuedTask));
        queue->dues = g_array_new(FALSE, FALSE, sizeof(Due));
    }
    int low = 0;
    for (int high = queue_view_size(queue); low < high;) {
        int middle = (low + high) / 2;
        if (is_due_before(queue, middle, task, due.at))
            low = middle + 1;
        else
            high = middle;
    }
    queue->is_shuffled |=
        low < queue_view_size(queue) || (low > 0 && queue_view_task(queue, low - 1) > task);
    g_array_insert_vals(queue->tasks, queue->base + (guint)low, &(QueuedTask){.task = task}, 1);
    g_array_insert_val(queue->dues, queue->base + (guint)low, due);
    return low;
}

// The shorter side closes the gap. Gives the new base.
static guint remove_at(GArray *array, guint base, guint index)
{
    if (index > (array->len - base) / 2) {
        g_array_remove_index(array, base + index);
        return base;
    }
    size_t size = g_array_get_element_size(array);
    char *first = array->data + base * size;
    memmove(first + size, first, index * size);
    if (++base <= array->len / 2)
        return base;
    g_array_remove_range(array, 0, base);
    return 0;
}

void queue_view_remove(QueueView *queue, TaskId task)
{
    int index = queue_view_find(queue, task);
    if (index < 0)
        return;
    if (queue->dues)
        remove_at(queue->dues, queue->base, (guint)index);
    queue->base = remove_at(queue->tasks, queue->base, (guint)index);
}

void queue_view_cancel(QueueView *queue, TaskId task, bool survives_purge)
{
    int index = queue_view_find(queue, task);
    if (index < 0)
        return;
    slot(queue, index)->cancelled = true;
    slot(queue, index)->survives_purge = survives_purge;
}

void queue_view_purge(QueueView *queue)
{
    if (!queue->tasks)
        return;
    int kept = 0, size = queue_view_size(queue);
    for (int i = 0; i < size; i++) {
        if (slot(queue, i)->cancelled && !slot(queue, i)->survives_purge)
            continue;
        if (queue->dues)
            g_array_index(queue->dues, Due, queue->base + (guint)kept) = *queue_view_due(queue, i);
        *slot(queue, kept++) = *slot(queue, i);
    }
    if (queue->dues)
        g_array_set_size(queue->dues, queue->base + (guint)kept);
    g_array_set_size(queue->tasks, queue->base + (guint)kept);
}
