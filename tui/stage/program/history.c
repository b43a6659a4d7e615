// Which steps the history reads, and questions to it. What it makes of each is in history_note.c.
#include "tui/stage/program/history.h"

#include "engine/base/order.h"
#include "engine/base/random.h"

#include <stdlib.h>

enum { STEPS_OF_EACH_CALLER = 256, STEPS_OF_ALL_CALLERS = 1024 };

History *history_new(const Outline *outline)
{
    History *history = g_new(History, 1);
    *history = (History){
        .outline = outline,
        .tasks = g_array_new(FALSE, FALSE, sizeof(TaskNote)),
        .failures = g_array_new(FALSE, FALSE, sizeof(Failure)),
        .printouts = g_array_new(FALSE, FALSE, sizeof(Printout)),
        .typed = g_array_new(FALSE, FALSE, sizeof(Typed)),
        .factories = g_array_new(FALSE, FALSE, sizeof(FactoryChange)),
        .batches = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                         (GDestroyNotify)g_array_unref),
        .dying = g_hash_table_new(NULL, NULL),
    };
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_array_unref(history->tasks);
    g_array_unref(history->failures);
    g_array_unref(history->printouts);
    g_array_unref(history->typed);
    g_array_unref(history->factories);
    g_hash_table_unref(history->batches);
    g_hash_table_unref(history->dying);
    g_free(history);
}

int view_callers_followed(const View *view)
{
    int count = 0;
    while (count < MIN(view_thread_count(view), CALLERS_FOLLOWED) &&
           thread_is_caller(view_thread_at(view, count)->id))
        count++;
    return count;
}

static StepNumber window_start(const Session *session)
{
    StepNumber blocks = session_view(session)->step / HISTORY_STEPS;
    return MAX(blocks > 1 ? (blocks - 1) * HISTORY_STEPS : 0, session_first(session));
}

static uint64_t hash_old_callers(const View *view, StepNumber start)
{
    uint64_t hash = 0;
    for (int i = start ? view_callers_followed(view) : 0; i-- > 0;)
        if (view_thread_at(view, i)->born <= start)
            hash = hash_mix(hash, view_thread_at(view, i)->id);
    return hash;
}

// The future can be replaced without an edit, as when a run goes live.
static bool still_ends_alike(const History *history, const Session *session)
{
    const Event *event = session_event(session, history->end), *last = &history->last;
    return history->end == history->start ||
           (event && event->time == last->time && event->thread == last->thread &&
            event->task == last->task && event->kind == last->kind &&
            event->previous == last->previous);
}

static void read_old_callers(History *history, const Session *session)
{
    const View *view = session_view(session);
    StepNumber steps[STEPS_OF_ALL_CALLERS];
    int count = 0;
    for (int i = 0, callers = view_callers_followed(view); i < callers; i++) {
        int most = MIN(count + STEPS_OF_EACH_CALLER, STEPS_OF_ALL_CALLERS);
        const ThreadView *thread = view_thread_at(view, i);
        StepNumber step = thread->born <= history->start ? thread->last_step : 0;
        for (const Event *event; count < most && (event = session_event(session, step));) {
            if (step <= history->start)
                steps[count++] = step;
            step = event->previous;
        }
    }
    qsort(steps, (size_t)count, sizeof *steps, compare_uint32);
    for (int i = 0; i < count; i++)
        history_note(history, session, steps[i]);
    history->oldest = count ? steps[0] : history->start + 1;
}

static void read_to_cursor(History *history, const Session *session)
{
    const View *view = session_view(session);
    if (history->end >= view->step)
        return;
    while (history->end < view->step)
        history_note(history, session, ++history->end);
    history->last = view->last;
}

static void start_afresh(History *history, const Session *session)
{
    GArray *const arrays[] = {history->tasks, history->failures, history->printouts, history->typed,
                              history->factories};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_set_size(arrays[i], 0);
    g_hash_table_remove_all(history->batches);
    g_hash_table_remove_all(history->dying);
    history->generation++;
    history->edits = session_edits(session);
    history->end = history->start;
    for (int i = 0; i < POOL_LIMIT; i++)
        history->since[i] = (PoolFigures){.state = STATE_RUNNING};
    read_old_callers(history, session);
    read_to_cursor(history, session);

    for (int i = 0; i < session_header(session)->pool_count; i++) {
        const PoolView *pool = &session_view(session)->pools[i];
        const PoolFigures *since = &history->since[i];
        history->base[i] = (PoolFigures){.size = pool->set_size - since->size,
                                         .active = pool->active - since->active,
                                         .queued = pool->queued - since->queued,
                                         .completed = (int)pool->completed - since->completed};
    }
}

void history_follow(History *history, const Session *session)
{
    StepNumber start = window_start(session);
    uint64_t old_callers = hash_old_callers(session_view(session), start);
    if (history->start == start && history->old_callers == old_callers &&
        history->oldest > session_first(session) && history->edits == session_edits(session) &&
        still_ends_alike(history, session)) {
        read_to_cursor(history, session);
        return;
    }
    history->start = start;
    history->old_callers = old_callers;
    start_afresh(history, session);
}

// Within the window, the numbers have no gaps.
TaskNote *history_task(const History *history, TaskId task)
{
    TaskNote *notes = (TaskNote *)(void *)history->tasks->data;
    guint count = history->tasks->len;
    if (count == 0 || task < notes[0].id || task > notes[count - 1].id)
        return NULL;
    guint age = notes[count - 1].id - task;
    if (age < count && notes[count - 1 - age].id == task)
        return &notes[count - 1 - age];
    return bsearch(&task, notes, count, sizeof *notes, compare_uint32);
}

const Failure *history_failure(const History *history, int number)
{
    return number ? &g_array_index(history->failures, Failure, number - 1) : NULL;
}

int history_count(GArray *items, StepNumber step)
{
    size_t size = g_array_get_element_size(items);
    guint low = 0;
    for (guint high = items->len; low < high;) {
        guint middle = (low + high) / 2;
        if (compare_uint32(items->data + middle * size, &step) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return (int)low;
}

Batch history_batch(const History *history, int part, int body, const View *view)
{
    GArray *tasks = g_hash_table_lookup(history->batches, &(gint64){batch_key(part, body)});
    return tasks ? (Batch){.tasks = &g_array_index(tasks, TaskId, 0),
                           .count = history_count(tasks, view->tasks_created)}
                 : (Batch){0};
}
