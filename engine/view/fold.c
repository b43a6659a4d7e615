// view_apply(), and the part of the fold that is the same for every kind of pool.
#include "engine/view/fold.h"

static void change_ctl(PoolView *pool, Ctl ctl, StepNumber step)
{
    RunState state = run_state_of(ctl);
    if (state != run_state_of(pool->ctl) && state >= STATE_RUNNING)
        pool->state_entered[state - STATE_RUNNING] = step;
    pool->ctl_before = pool->ctl;
    pool->ctl = ctl;
    pool->ctl_step = step;
}

// The other executors have no ctl, so theirs is put together from the state and the size.
static void fold_ctl(PoolView *pool, const Event *event, StepNumber step)
{
    if (as_thread_pool(pool) && event_changes_ctl(event))
        change_ctl(pool, event->ctl, step);
    else if (event->kind == FACT_STATE)
        change_ctl(pool, ctl_of(run_state_of(event->ctl), pool->set_size), step);
    else if (!as_thread_pool(pool) && worker_count_of(pool->ctl) != pool->set_size)
        change_ctl(pool, ctl_of(run_state_of(pool->ctl), pool->set_size), step);
}

static void note_outcome(PoolView *pool, const Event *event, StepNumber step)
{
    pool->fate_counts[event->fate]++;
    pool->outcomes[pool->outcome_count++ % VIEW_RECENT] =
        (Outcome){.task = event->task, .fate = event->fate, .thread = event->thread, .step = step};
}

static void fold_pool(const Fold *fold)
{
    PoolView *pool = fold->pool;
    const Event *event = fold->event;
    if (event_resizes_set(event)) {
        pool->set_size = event->worker.pool_size;
        pool->largest = MAX(pool->largest, pool->set_size);
    } else if (pool_is_scheduled(&pool->settings) &&
               (event->kind == FACT_QUEUED || event->kind == FACT_DEQUEUED)) {
        fold_delayed_queue(fold);
    } else if (event->kind == FACT_QUEUED && !(as_thread_pool(pool) && event->other)) {
        queue_view_push(pool_view_queue(pool, event->queue.index), event->task);
        pool->queued++;
    } else if (event->kind == FACT_DEQUEUED) {
        pool_view_dequeue(pool, event->queue.index, event->task);
    } else if (event->kind == FACT_FINISHED) {
        pool->completed++;
    } else if (event->kind == FACT_SETTING) {
        header_apply_setting(fold->view->header, event, &pool->settings);
        if (event->setting.which == SETTING_KEEP_ALIVE)
            pool->keep_alive = event->setting.value;
    }
    fold_ctl(pool, event, fold->view->step);
    if (event->fate)
        note_outcome(pool, event, fold->view->step);
}

static void fold_program(View *view, const Event *event)
{
    switch (event->kind) {
    case FACT_OFFERED:
        view->tasks_created = event->task;
        task_names_add(&view->task_names, view->header, event);
        fold_stages(view, event);
        break;
    case FACT_FIRED:
    case FACT_CANCELLED:
        fold_stages(view, event);
        break;
    case FACT_PERMIT:
        view->resources[event->permit.resource] =
            (ResourceView){.in_use = event->permit.in_use, .waiting = event->permit.waiting};
        break;
    case FACT_EXITING:
        view->jvm_exiting = true;
        break;
    case FACT_HALTED:
        view->ending = event->exit.ending;
        break;
    default:
        break;
    }
}

void view_apply(View *view, const Event *event)
{
    view->step++;
    view->last = *event;
    view->pools_made = MAX(view->pools_made, event->pool + 1);
    // A real JVM's recording ends on no thread, and leaves each as it was.
    if (event->kind == FACT_HALTED && view->header->program) {
        view->ending = event->exit.ending;
        return;
    }
    Fold fold = {.view = view,
                 .pool = &view->pools[event->pool],
                 .thread = view_ensure_thread(view, event->thread),
                 .event = event};
    fold_program(view, event);
    fold_pool(&fold);
    fold_threads(&fold);
    pool_view_fold(&fold);
    if (view->header->local_count)
        fold_locals(&fold);
    if (view->chains.count || event->kind == FACT_OFFERED)
        fold_chains(&fold);
    fold_schedule(&fold);
}
