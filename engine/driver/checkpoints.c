#include "engine/driver/checkpoints.h"

enum {
    MOST_KEPT = 8, // which reaches further back than a trace does
    // For the oldest, which holds all of the run's memory, and for what the others add to it.
    LARGEST_RUN = 96 << 20,
    CHANGES_BUDGET = 32 << 20,
};

typedef struct {
    RunCheckpoint state;
    MoveLog *moves;
} Saved;

struct Checkpoints {
    Run *run;
    GArray *saved; // the oldest first
    StepNumber due;
};

static void clear_saved(void *element)
{
    Saved *saved = element;
    checkpoint_free(saved->state.runtime);
    move_log_free(saved->moves);
}

Checkpoints *checkpoints_new(Run *run)
{
    Checkpoints *checkpoints = g_new(Checkpoints, 1);
    *checkpoints = (Checkpoints){
        .run = run, .saved = g_array_new(FALSE, FALSE, sizeof(Saved)), .due = CHECKPOINT_INTERVAL};
    g_array_set_clear_func(checkpoints->saved, clear_saved);
    return checkpoints;
}

void checkpoints_free(Checkpoints *checkpoints)
{
    g_array_unref(checkpoints->saved);
    g_free(checkpoints);
}

static const Saved *saved_at(const Checkpoints *checkpoints, guint index)
{
    return &g_array_index(checkpoints->saved, Saved, index);
}

static bool is_over_budget(const Checkpoints *checkpoints)
{
    size_t changes = 0;
    // The two newest stay, since the newest alone may be just after the step that is wanted.
    for (guint i = 2; i < checkpoints->saved->len; i++)
        changes += checkpoint_cost(saved_at(checkpoints, i)->state.runtime);
    return checkpoints->saved->len > MOST_KEPT || changes > CHANGES_BUDGET;
}

void checkpoints_update(Checkpoints *checkpoints, const MoveLog *made)
{
    if (made->steps < checkpoints->due)
        return;
    checkpoints->due = made->steps + CHECKPOINT_INTERVAL;
    Run *run = checkpoints->run;
    if (run_is_live(run) || checkpoint_estimate(run_runtime(run)) > LARGEST_RUN)
        return;
    guint count = checkpoints->saved->len;
    Saved saved = {.state = run_save(run, count ? &saved_at(checkpoints, count - 1)->state : NULL),
                   .moves = move_log_copy(made)};
    g_array_append_val(checkpoints->saved, saved);
    while (is_over_budget(checkpoints))
        g_array_remove_index(checkpoints->saved, 0);
}

static guint count_within(const Checkpoints *checkpoints, StepNumber steps)
{
    guint count = checkpoints->saved->len;
    while (count > 0 && saved_at(checkpoints, count - 1)->moves->steps > steps)
        count--;
    return count;
}

MoveLog *checkpoints_restore(const Checkpoints *checkpoints, StepNumber steps)
{
    guint count = count_within(checkpoints, steps);
    if (!count)
        return NULL;
    const Saved *saved = saved_at(checkpoints, count - 1);
    run_restore(checkpoints->run, &saved->state);
    return move_log_copy(saved->moves);
}

void checkpoints_cut(Checkpoints *checkpoints, StepNumber steps)
{
    guint count = count_within(checkpoints, steps);
    g_array_set_size(checkpoints->saved, count);
    checkpoints->due =
        CHECKPOINT_INTERVAL + (count ? saved_at(checkpoints, count - 1)->moves->steps : 0);
}
