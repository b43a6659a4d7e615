// The fold of the stages that are attached to a CompletableFuture, and so in no pool yet.
#include "engine/view/fold.h"

#include <string.h>

static void forget(WaitingStages *stages, TaskId task)
{
    for (int i = 0; i < stages->kept; i++) {
        if (stages->some[i].task == task) {
            stages->kept--;
            memmove(&stages->some[i], &stages->some[i + 1],
                    (size_t)(stages->kept - i) * sizeof *stages->some);
            return;
        }
    }
}

void fold_stages(View *view, const Event *event)
{
    WaitingStages *stages = &view->stages;
    if (event->kind == FACT_OFFERED && event->offer.source) {
        stages->count++;
        if (stages->kept < VIEW_STAGES)
            stages->some[stages->kept++] = (WaitingStage){.task = event->task};
    } else if (event->kind == FACT_FIRED) {
        stages->count--;
        forget(stages, event->task);
    } else if (event->kind == FACT_CANCELLED) {
        for (int i = 0; i < stages->kept; i++)
            stages->some[i].is_cancelled |= stages->some[i].task == event->task;
    }
}
