// Making, copying and querying a view. The fold starts in fold.c.
#include "engine/view/fold.h"

void view_add_new_pools(View *view)
{
    if (view->pool_count == view->header->pool_count)
        return;
    view->pools = g_renew(PoolView, view->pools, view->header->pool_count);
    for (; view->pool_count < view->header->pool_count; view->pool_count++)
        view->pools[view->pool_count] = pool_view_new(view->header, (PoolId)view->pool_count);
}

View *view_new(const TraceHeader *header)
{
    View *view = g_new(View, 1);
    *view = (View){.header = header, .threads = g_ptr_array_new_with_free_func(g_free)};
    view_add_new_pools(view);
    ThreadView *main_thread = view_ensure_thread(view, thread_id(THREAD_SCRIPT, 0));
    main_thread->started = true;
    main_thread->next = header->first_site;
    return view;
}

View *view_copy(const View *view)
{
    View *copy = g_memdup2(view, sizeof *view);
    copy->threads = g_ptr_array_new_full(view->threads->len, g_free);
    for (int i = 0; i < view_thread_count(view); i++)
        g_ptr_array_add(copy->threads, g_memdup2(view_thread_at(view, i), sizeof(ThreadView)));
    copy->task_names = task_names_copy(&view->task_names);
    copy->pools = g_new(PoolView, view->pool_count);
    for (int i = 0; i < view->pool_count; i++)
        copy->pools[i] = pool_view_copy(&view->pools[i]);
    view_add_new_pools(copy);
    return copy;
}

void view_free(View *view)
{
    if (!view)
        return;
    for (int i = 0; i < view->pool_count; i++)
        pool_view_clear(&view->pools[i]);
    g_free(view->pools);
    task_names_clear(&view->task_names);
    g_ptr_array_unref(view->threads);
    g_free(view);
}

size_t view_weight(const View *view)
{
    size_t weight = sizeof *view + view->threads->len * sizeof(ThreadView);
    for (int i = 0; i < view->pool_count; i++)
        weight += pool_view_weight(&view->pools[i]);
    return weight;
}

// Of the first thread whose id is not below this one.
static int thread_index(const View *view, ThreadId id)
{
    int low = 0;
    for (int high = view_thread_count(view); low < high;) {
        int middle = (low + high) / 2;
        if (view_thread_at(view, middle)->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ThreadView *view_thread(const View *view, ThreadId id)
{
    int index = thread_index(view, id);
    bool found = index < view_thread_count(view) && view_thread_at(view, index)->id == id;
    return found ? view_thread_at(view, index) : NULL;
}

ThreadView *view_ensure_thread(View *view, ThreadId id)
{
    ThreadView *thread = (ThreadView *)view_thread(view, id);
    if (thread)
        return thread;
    thread = g_new(ThreadView, 1);
    *thread = (ThreadView){
        .id = id, .born = view->step, .deadline = FOREVER, .call = {.taken = BRANCH_UNDECIDED}};
    g_ptr_array_insert(view->threads, thread_index(view, id), thread);
    return thread;
}

void view_forget_thread(View *view, ThreadId id)
{
    const ThreadView *thread = view_thread(view, id);
    if (thread && thread->ended && id != view->last.thread)
        g_ptr_array_remove_index(view->threads, (guint)thread_index(view, id));
}

int ring_index(int64_t count, int size, int age)
{
    return age < size && age < count ? (int)((count - 1 - age) % size) : -1;
}

const Span *thread_span(const ThreadView *thread, int age)
{
    int index = ring_index(thread->span_count, VIEW_SPANS, age);
    return index < 0 ? NULL : &thread->spans[index];
}

bool view_is_at_rest(const View *view)
{
    for (int i = 0; i < view_thread_count(view) && !view->ending; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (thread_may_step(thread) || (!thread->ended && thread->deadline != FOREVER))
            return false;
    }
    return true;
}

const ChainLink *view_chain_link(const View *view, TaskId task)
{
    for (int i = 0; i < view->chains.count; i++)
        if (view->chains.links[i].task == task)
            return &view->chains.links[i];
    return NULL;
}

int view_workers_created(const View *view)
{
    int count = 0;
    for (int i = 0; i < view->header->pool_count; i++)
        count += view->pools[i].threads_created;
    return count;
}

bool view_ends_calmly(const View *view)
{
    bool is_done = view->header->program && view->ending == ENDING_JVM_EXIT && !view->running;
    for (int i = 0; i < view->pool_count; i++)
        is_done &= view->pools[i].queued == 0;
    return is_done || view->ending == ENDING_UNRECORDED;
}
