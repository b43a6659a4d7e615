// What the screen's files share.
//
//   jvm_screen.c  its life, and following the program
//   draw.c        the stage, and the rows about the program under it
//   keys.c        its own keys, and the windows that they open
#pragma once

#include "engine/jvm/rollback.h"
#include "engine/metrics/diagnosis.h"
#include "engine/recording/arrivals.h"
#include "tui/screens/jvm/jvm_screen.h"
#include "tui/stage/stage.h"

typedef struct {
    Recording *recording;
    Arrivals *arrivals;
    Stage *stage;    // NULL until there is a pool
    Problem problem; // with an event, after which no more are shown
    char *title;

    Jvm *jvm; // NULL for a file
    char *save_path;
    int *exit_status;
    bool holds_threads;
    bool is_behind;      // the program has more to tell at once
    bool follows;        // the cursor keeps to the latest step
    StepNumber followed; // where that last put it
    bool is_paused;      // at the latest step, until the learner catches up
    bool is_covered;
    bool closes_at_end;
    char **race_arguments; // NULL unless it forces the roll-back race
    RollbackRace race;
} JvmScreen;

static inline const RecordingState *jvm_screen_state(const JvmScreen *screen)
{
    return recording_state(screen->recording);
}

static inline bool jvm_screen_is_live(const JvmScreen *screen)
{
    return !jvm_screen_state(screen)->has_ended;
}

// Of all that has been recorded, wherever the cursor is.
Diagnosis jvm_screen_diagnose(const JvmScreen *screen);
void jvm_screen_follow(JvmScreen *screen);

void jvm_screen_draw(void *self, Area area);
void jvm_screen_add_actions(void *self, ActionSet *set);
bool jvm_screen_may_close(void *self);
