// What the stage's files share.
//
//   stage.c      creating it, and playback
//   learner.c    what the learner does to the run: picking and acting
//   selection.c  pointing at things
//   layout.c     where the panes and the host's text go
//   picture.c    putting the scene, the panes and the rest together
//   header.c, caption.c, scrub_bar.c
//   keys.c       the registered tables of keys
//   *_keys.c     the tables of keys.h
#pragma once

#include "tui/stage/keys.h"
#include "tui/stage/playback.h"
#include "tui/stage/scene/motion.h"
#include "tui/stage/source/jdk_pane.h"
#include "tui/stage/throttle.h"

struct Stage {
    StageSetup setup;
    Session *session;
    ProgramPane *program;
    Playback playback;
    Throttle throttle;
    bool resumes; // it was playing when the run came to rest, so an action sets it going again
    bool acting;  // it is animating the learner's statement
    ThreadId picked;
    Selection selection;
    char *notice;
    PartSet preferred;     // the pane that the learner has brought up, if any
    JdkSource *jdk_source; // while the source pane shows that, and not a listing

    // Animation, which ends by itself.
    Motion motion;
    Nanos clock_lag;  // after a step over a stretch of time, the bars catch up with the clock
    double lag_left;  // from 1 to 0
    double beat_left; // the same, as the latest beat's movement plays
    bool needs_frame; // the next frame may set tasks travelling

    // Of the latest frame.
    Placements placements;
    Area area;
    int scrub_width;
    PartSet panes_shown;
};

// The thread dump is made up from a scenario's code.
static inline PartSet stage_panes(const Stage *stage)
{
    return PARTS_IN_PANES & ~(PartSet)(stage_view(stage)->header->program ? PART_DUMP : 0);
}

static inline bool shows_jdk_source(const Stage *stage)
{
    return stage->jdk_source && stage->preferred == PART_SOURCE;
}

typedef struct {
    StepNumber step;
    Nanos now;
} Instant;

Instant stage_instant(const Stage *stage);
// Call after one step forward from that instant.
void stage_stepped(Stage *stage, Instant from);
// Call after the cursor has moved in any other way.
void stage_jumped(Stage *stage);

// Whether there is a choice of who steps next. What a real JVM has done cannot be reordered.
bool stage_can_pick(const Stage *stage);
// A thread is picked, and the next step is not one that a real JVM has already taken.
bool stage_obeys_pick(const Stage *stage);
// The picked thread's step. False, with a notice, if it cannot take one.
bool stage_step_picked(Stage *stage);
void stage_fire_timer(Stage *stage);
// These wrap around.
void stage_pick_next(Stage *stage, int direction);
void stage_select_next(Stage *stage, int direction);

// What stage_toggle() would do. During a statement, it lets time go on instead.
bool stage_would_pause(const Stage *stage);

void header_draw(const Stage *stage, Area row);
void scrub_bar_draw(Stage *stage, Area row);
// Makes what the scene has placed selectable, and marks what is selected.
void selection_offer(Stage *stage, const Scene *scene);

typedef struct {
    char *text; // to free; NULL if there is none
    Style style;
} Caption;

Caption caption_of(const Stage *stage);
// The step that the scene lights, or 0.
StepNumber caption_focus(const Stage *stage);
