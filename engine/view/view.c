// A view's life, and questions to it. The fold starts in view_fold.c.
#include "engine/view/fold.h"

View *view_new(const Scenario *scenario)
{
    const PoolSpec *pool = &scenario->pool;
    View *view = g_new(View, 1);
    *view = (View){
        .scenario = scenario,
        .ctl = ctl_of(STATE_RUNNING, 0),
        .ctl_before = ctl_of(STATE_RUNNING, 0),
        .core = pool->core,
        .max = pool->max,
        .keep_alive = scenario_keep_alive(scenario),
        .core_times_out = pool->core_times_out,
        .policy = pool->policy.kind,
        .call = {.taken = BRANCH_UNDECIDED},
        .threads = g_ptr_array_new_with_free_func(g_free),
        .stealing = pool->executor == EXECUTOR_THREAD_POOL ? NULL : stealing_new(),
    };
    const Script *script = scenario->scripts->pdata[0];
    ThreadView *thread = view_meet_thread(view, script->thread);
    thread->started = true;
    thread->next = script_first_site(scenario, script);
    return view;
}

View *view_copy(const View *view)
{
    View *copy = g_memdup2(view, sizeof *view);
    copy->threads = g_ptr_array_new_full(view->threads->len, g_free);
    for (int i = 0; i < view_thread_count(view); i++)
        g_ptr_array_add(copy->threads, g_memdup2(view_thread_at(view, i), sizeof(ThreadView)));
    copy->stealing = stealing_copy(view->stealing);
    copy->queue = deque_view_copy(&view->queue);
    return copy;
}

void view_free(View *view)
{
    if (!view)
        return;
    g_ptr_array_unref(view->threads);
    deque_view_clear(&view->queue);
    stealing_free(view->stealing);
    g_free(view);
}

size_t view_weight(const View *view)
{
    return sizeof *view + view->threads->len * sizeof(ThreadView) +
           (size_t)view_queue_size(view) * sizeof(QueuedTask) + stealing_weight(view->stealing);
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

ThreadView *view_meet_thread(View *view, ThreadId id)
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
    if (thread && thread->ended)
        g_ptr_array_remove_index(view->threads, (guint)thread_index(view, id));
}

bool view_is_queued(const View *view, TaskId task)
{
    for (int i = 0; view->stealing && i < stealing_deque_count(view->stealing); i++)
        if (deque_view_find(stealing_deque(view->stealing, i), task) >= 0)
            return true;
    return deque_view_find(&view->queue, task) >= 0;
}

int ring_index(int64_t count, int size, int age)
{
    return age < size && age < count ? (int)((count - 1 - age) % size) : -1;
}

const Outcome *view_outcome(const View *view, int age)
{
    int index = ring_index(view->outcome_count, VIEW_RECENT, age);
    return index < 0 ? NULL : &view->outcomes[index];
}

const Call *view_rejection(const View *view, int age)
{
    int index = ring_index(view->rejection_count, VIEW_RECENT, age);
    return index < 0 ? NULL : &view->rejections[index];
}

const Span *thread_span(const ThreadView *thread, int age)
{
    int index = ring_index(thread->span_count, VIEW_SPANS, age);
    return index < 0 ? NULL : &thread->spans[index];
}
