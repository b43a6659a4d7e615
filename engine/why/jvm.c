// Why the JVM would not exit.
#include "engine/why/inquiry.h"

static bool is_alive_caller(const ThreadView *thread)
{
    return !thread_is_worker(thread) && thread->started && !thread->ended &&
           !thread_serves(thread->id, SERVICE_AUTOTUNE) &&
           !thread_serves(thread->id, SERVICE_UNPARKER);
}

static bool is_alive_worker(const ThreadView *thread)
{
    return thread_is_worker(thread) && thread->started && !thread->ended;
}

static bool holds_jvm(const ThreadView *thread)
{
    return is_alive_worker(thread) && !thread->daemon;
}

// At the horizon, the program itself goes on.
static bool has_ended(const View *view)
{
    return view->ending && view->ending != ENDING_HORIZON;
}

bool why_jvm_is_held(const View *view)
{
    for (int i = 0; i < view_thread_count(view) && !has_ended(view) && !view->jvm_exiting; i++)
        if (is_alive_caller(view_thread_at(view, i)) || holds_jvm(view_thread_at(view, i)))
            return true;
    return false;
}

Cause why_no_jvm_exit(Inquiry *inquiry)
{
    const View *view = inquiry->view;
    if (has_ended(view))
        return (Cause){.kind = CAUSE_RUN_ENDED, .ending = view->ending};
    const ThreadView *caller = inquiry_find_thread(inquiry, is_alive_caller);
    inquiry_note_threads(inquiry, is_alive_caller);
    if (view->jvm_exiting)
        return (Cause){.kind = CAUSE_JVM_EXITING};

    Cause verdict = {.kind = caller ? CAUSE_CALLERS_HOLD_JVM : CAUSE_JVM_FREE,
                     .thread = caller ? caller->id : 0};
    bool is_any_open = false;
    for (int i = 0; i < view->header->pool_count; i++) {
        inquiry->pool = &view->pools[i];
        Cause workers = {.kind = CAUSE_WORKERS_HOLD_JVM, .pool = (PoolId)i};
        workers.number = inquiry_note_threads(inquiry, holds_jvm);
        if (!workers.number)
            continue;
        if (verdict.kind == CAUSE_JVM_FREE)
            verdict = workers;
        else
            inquiry_note(inquiry, workers);
        if (is_running(inquiry->pool->ctl) && pool_can_shut_down(&inquiry->pool->settings)) {
            inquiry_note(inquiry, (Cause){.kind = CAUSE_NO_SHUTDOWN});
            is_any_open = true;
        }
    }
    if (is_any_open && view->header->has_exit_hook)
        inquiry_note(inquiry, (Cause){.kind = CAUSE_HOOK_TOO_LATE});
    inquiry->pool = &view->pools[verdict.pool];
    return verdict;
}
