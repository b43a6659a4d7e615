// The fold of each platform thread's ThreadLocals.
#include "engine/view/fold.h"

static void inherit(const TraceHeader *header, ThreadView *child, const ThreadView *parent)
{
    for (int key = 0; key < header->local_count; key++)
        if (header->locals[key].is_inheritable && parent->locals[key].value)
            child->locals[key] =
                (LocalView){.value = parent->locals[key].value, .is_inherited = true};
}

// The thread that this step made, or 0. Only a ThreadPoolExecutor makes a worker before it joins.
static ThreadId thread_made(const Fold *fold)
{
    const Event *event = fold->event;
    if (event->kind == (as_thread_pool(fold->pool) ? FACT_WORKER_MADE : FACT_WORKER_JOINED))
        return event->other;
    const StatementInfo *statement = header_statement(fold->view->header, event->statement);
    return statement && event->woke == statement->thread ? event->woke : 0;
}

static void use(LocalView *local, const Event *event)
{
    TaskId leaked_before = event->local.use == LOCAL_READ ? local->leaked_to : 0;
    *local = (LocalView){.value = event->local.value,
                         .owner = event->local.owner,
                         .is_inherited = event->local.is_inherited,
                         .leaked_to = event->local.is_leaked ? event->task : leaked_before};
}

void fold_locals(const Fold *fold)
{
    const Event *event = fold->event;
    if (event->kind == FACT_LOCAL && !event->local.is_virtual)
        use(&fold->thread->locals[event->local.key], event);
    ThreadId made = thread_made(fold);
    if (made)
        inherit(fold->view->header, view_ensure_thread(fold->view, made), fold->thread);
}
