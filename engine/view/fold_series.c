// The fold of a scheduled pool's periodic tasks, and of its latest runs.
#include "engine/view/fold.h"

#include <string.h>

static bool make_room(ScheduleView *schedule)
{
    for (int i = 0; schedule->series_count == VIEW_SERIES && i < VIEW_SERIES; i++)
        if (schedule->series[i].fate)
            memmove(&schedule->series[i], &schedule->series[i + 1],
                    (size_t)(--schedule->series_count - i) * sizeof(TaskSeries));
    return schedule->series_count < VIEW_SERIES;
}

static void begin_series(const Fold *fold)
{
    ScheduleView *schedule = fold->pool->schedule;
    const StatementInfo *statement = header_statement(fold->view->header, fold->event->statement);
    if (statement && make_room(schedule))
        schedule->series[schedule->series_count++] =
            (TaskSeries){.task = fold->event->task,
                         .period = statement->duration.mean,
                         .due = fold->thread->due};
}

static void end_run(const Fold *fold)
{
    ScheduledRun *run;
    for (int age = 0; (run = (ScheduledRun *)pool_run(fold->pool, age)); age++) {
        if (run->task == fold->event->task) {
            run->end = MIN(run->end, fold->event->time);
            run->threw |= fold->event->fate == FATE_FAILED;
            return;
        }
    }
}

static void follow_series(TaskSeries *series, const Fold *fold, bool is_taken)
{
    const Event *event = fold->event;
    if (event->kind == FACT_QUEUED)
        series->due = fold->thread->due;
    if (is_taken)
        series->runner = event->thread;
    else if (event->kind == FACT_QUEUED || event->fate)
        series->runner = 0;
    if (event->fate)
        series->fate = event->fate;
}

void fold_series(const Fold *fold)
{
    ScheduleView *schedule = fold->pool->schedule;
    const Event *event = fold->event;
    bool is_taken = event->kind == FACT_DEQUEUED && event->queue.how == DEQUEUE_TAKEN;
    if (event->kind == FACT_DUE && event->due.repeat && event->due.run == 1)
        begin_series(fold);
    else if (is_taken)
        schedule->runs[schedule->run_count++ % VIEW_RUNS] =
            (ScheduledRun){.task = event->task,
                           .taken = fold->view->step,
                           .due = fold->thread->due,
                           .start = event->time,
                           .end = FOREVER};
    else if (event->kind == FACT_ENDED || event->kind == FACT_FINISHED)
        end_run(fold);
    TaskSeries *series = (TaskSeries *)pool_series_of(fold->pool, event->task);
    if (series)
        follow_series(series, fold, is_taken);
}
