// The stage's insides, shared by its files.
//
//   stage.c      its life, and playback
//   learner.c    what the learner does to the run: picking, acting, selecting
//   picture.c    putting the picture together, from panel_list.h by way of layout.c
//   chrome.c     the header, the sentence and the scrub bar
//   race.c       the threads side by side
//   spotlight.c  presenter mode
//   keys.c       the registered tables of keys
//   *_keys.c     the tables of keys.h
#pragma once

#include "tui/stage/keys.h"
#include "tui/stage/layout.h"
#include "tui/stage/motion.h"
#include "tui/stage/playback.h"
#include "tui/stage/throttle.h"

struct Stage {
    StageSetup setup;
    Session *session;
    Playback playback;
    Throttle throttle;
    bool resumes; // it was playing when the run came to rest, so an action sets it going again
    bool acting;  // it is animating the learner's statement
    ThreadId picked;
    Selection selection;
    char *notice;
    PanelSet preferred; // the one that the learner has brought up, if any

    // Decoration, which dies away by itself.
    Motion motion;
    Nanos clock_lag;  // after a step over a stretch of time, the bars catch up with the clock
    double lag_left;  // from 1 to 0
    double glow_left; // seconds for which ctl's changed bits stay lit while playing
    bool needs_frame; // the next frame may set tasks travelling

    // Of the latest frame.
    Placements placements;
    Area area;
    int scrub_width;
    PanelId spotlit;
};

typedef struct {
    StepNumber step;
    Nanos now;
} Instant;

Instant stage_instant(const Stage *stage);
// Call after one step forward from that instant.
void stage_stepped(Stage *stage, Instant from);
// Call after the cursor has moved in any other way.
void stage_cut(Stage *stage);

// The picked thread's step. False, with a notice, if it cannot take one.
bool stage_step_picked(Stage *stage);
void stage_fire_timer(Stage *stage);
// These go round and round.
void stage_pick_next(Stage *stage, int direction);
void stage_select_next(Stage *stage, int direction);

// What stage_toggle() would do. During a statement, it lets time go on instead.
bool stage_would_pause(const Stage *stage);

void chrome_draw_header(const Stage *stage, Area row);
void chrome_draw_sentence(const Stage *stage, Area area);
void chrome_draw_scrub_bar(Stage *stage, Area row);

void race_draw(Stage *stage, Area area);

// The one panel to enlarge for this step.
PanelId spotlight_panel(const Stage *stage);
