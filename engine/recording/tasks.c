#include "engine/recording/translator.h"

enum { DEEPEST_FRAMES = 1 << 12 };

void task_assign(JavaTask **holder, JavaTask *task)
{
    JavaTask *old = *holder;
    *holder = task;
    if (task)
        task->references++;
    if (old && --old->references == 0) {
        g_slist_free(old->waiters);
        g_free(old);
    }
}

TaskFrame *frame_top(const JavaThread *thread)
{
    GArray *frames = thread->frames;
    return frames->len ? &g_array_index(frames, TaskFrame, frames->len - 1) : NULL;
}

void frame_pop(JavaThread *thread)
{
    task_assign(&frame_top(thread)->task, NULL);
    thread->frames->len--;
}

TaskFrame *frame_push(JavaThread *thread, JavaTask *task)
{
    TaskFrame frame = {.statement = thread->statement};
    task_assign(&frame.task, task);
    if (thread->frames->len == DEEPEST_FRAMES)
        frame_pop(thread);
    g_array_append_val(thread->frames, frame);
    return frame_top(thread);
}

JavaTask *task_in_handler(const JavaThread *thread, const JavaPool *pool)
{
    const TaskFrame *frame = frame_top(thread);
    return frame && frame->handler_depth && frame->task->pool == pool && !frame->task->fate
               ? frame->task
               : NULL;
}

JavaTask *future_numbered(const Recording *recording, uint32_t number)
{
    return g_hash_table_lookup(recording->futures, GUINT_TO_POINTER(number));
}

static void forget_future(Recording *recording, uint32_t number)
{
    JavaTask *task = future_numbered(recording, number);
    g_hash_table_remove(recording->futures, GUINT_TO_POINTER(number));
    task_assign(&task, NULL);
}

void future_remember(Recording *recording, JavaTask *task)
{
    forget_future(recording, task->future);
    task->references++;
    g_hash_table_insert(recording->futures, GUINT_TO_POINTER(task->future), task);
}

static void keep_for_a_while(Recording *recording, EndedFutures *ended, JavaTask *task)
{
    if (!ended->tasks)
        ended->tasks = g_new0(JavaTask *, FUTURES_KEPT);
    JavaTask **slot = &ended->tasks[ended->count++ % FUTURES_KEPT];
    if (*slot && future_numbered(recording, (*slot)->future) == *slot)
        forget_future(recording, (*slot)->future);
    task_assign(slot, task);
}

static void clear_ended(EndedFutures *ended)
{
    for (uint64_t i = 0; i < MIN(ended->count, FUTURES_KEPT); i++)
        task_assign(&ended->tasks[i], NULL);
    g_free((void *)ended->tasks);
}

void futures_clear_all(Recording *recording)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, recording->futures);
    for (void *task; g_hash_table_iter_next(&each, NULL, &task);)
        task_assign((JavaTask **)&task, NULL);
    g_hash_table_unref(recording->futures);
    clear_ended(&recording->ended);
    clear_ended(&recording->failed_or_dropped);
}

Fate task_set_fate(const Step *step, JavaTask *task, Fate fate)
{
    Recording *recording = step->recording;
    if (task->fate || !fate)
        return FATE_NONE;
    task->fate = fate;
    bool is_dropped = fate_is_dropped(fate);
    PoolLines *lines = &recording->program->pools[task->pool->id];
    if (task->future && is_dropped && !lines->dropped)
        lines->dropped = line_of_task(recording, task);
    if (task->future)
        keep_for_a_while(recording,
                         is_dropped || fate == FATE_FAILED ? &recording->failed_or_dropped
                                                           : &recording->ended,
                         task);
    return fate;
}
