// The animated picture of one run, with its playback. Screens host a stage: they give it an area,
// pass it their ticks, and add its keys after their own.
//
// What is shown is the session's View. Animation only decorates it, so once that has settled, the
// picture at a step is the same however it was reached.
#pragma once

#include "engine/scenario/scenario.h"
#include "engine/session/session.h"
#include "tui/narration/beats.h"
#include "tui/stage/scene/scene.h"
#include "tui/stage/source/source.h"
#include "tui/widgets/actions.h"

typedef struct Stage Stage;

// Whether the step just taken is one that the caller is waiting for.
typedef bool StepTest(void *context, const View *view);

typedef struct {
    StepTest *reached; // optional
    void *context;
    StepNumber step; // stop here at the latest; 0 for no such bound
    bool fenced;     // it also stops at the fence, as the keys do
    bool is_awaited; // at the end of a trace that may grow, it waits for more
} Goal;

// What a host may want to know. All are optional.
typedef struct {
    void *self;
    // Just before the learner picks a thread, fires a timer or acts. A lesson opens its "what if"
    // here, and may swap the session.
    void (*before_edit)(void *self);
    // The cursor has moved, or a goal was reached.
    void (*moved)(void *self);
    // Playing and stepping found that nothing more can happen.
    void (*ended)(void *self);
} StageHost;

// At a lesson's stop, the caption is about the step that made its point, and not the latest.
typedef struct {
    StepNumber at, step;
} StopPoint;

// The host sets these directly, at any time. Strings are borrowed, and already translated.
typedef struct {
    const char *title;
    const char *label;   // a badge beside the title, such as "what if"
    const char *opening; // the caption at step 0
    PartSet parts;       // all at first
    ScenePlan plan;
    bool hides_header, hides_caption, hides_panes, hides_scrub_bar;
    bool is_live; // the host keeps the cursor at a running program's latest step
    bool flows;   // playing never holds a beat, so the clock runs evenly

    // The host's rows are for reading, and stand beside the panes where there is room.
    bool has_text;
    int stop, stop_count;
    StopPoint point;
    Aim aim;

    // If `fenced`, no key or click moves the cursor past `fence`, which would give an answer away.
    bool fenced;
    StepNumber fence;
    StepNumber floor;   // nothing moves the cursor back past this, such as a puzzle's start
    StepNumber lost_at; // the lanes mark it as the step that lost a challenge; 0 for none

    bool schedule_only; // the learner only picks threads and timers, as in a challenge
    // For a stage that must keep its run: shows another pool on a new screen, and takes the
    // scenario over. Without it, building another pool swaps the session.
    void (*open_what_if)(Scenario *scenario, bool live);
    SourceLanguage source_language;
    StageHost host;
} StageSetup;

// Takes the session over. It starts paused.
Stage *stage_new(Session *session);
void stage_free(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

StageSetup *stage_setup(Stage *stage);
Session *stage_session(const Stage *stage);
const View *stage_view(const Stage *stage);
// Shows another session, paused, and hands the old one back.
Session *stage_swap_session(Stage *stage, Session *session);

// Draws the stage, and returns the area that it left for the host, of `text_rows` or more.
Area stage_draw(Stage *stage, Area area, int text_rows);
// The width of that area, on a stage that is drawn in `area`.
int stage_text_width(const Stage *stage, Area area);
// Where it last drew the scene.
Area stage_scene_area(const Stage *stage);
// Puts the caller's Java, or else the timeline, in rows that the host has no use for. False if it
// has nothing to add.
bool stage_fill(Stage *stage, Area area);

// A host's ScreenType passes these three on. Actions that the host adds first take their keys from
// the stage's, as a lesson does with Enter.
void stage_tick(Stage *stage, double seconds);
int stage_frame_ms(const Stage *stage);
void stage_add_actions(Stage *stage, ActionSet *set);

// Playback. None of these blocks: the work is done in stage_tick().
void stage_play(Stage *stage);
void stage_pause(Stage *stage);
void stage_toggle(Stage *stage);
// Plays on, if it was playing when the trace came to its end.
void stage_resume(Stage *stage);
// Animates forward at the present speed, hurrying over long stretches, and pauses at the goal.
void stage_animate_to(Stage *stage, Goal goal);
// Gets there as fast as it can, and pauses. An empty goal is the end of the run.
void stage_run_to(Stage *stage, Goal goal);
// Turns an animation into a run, as when Enter is pressed again.
void stage_hurry(Stage *stage);
// Playing, animating or running.
bool stage_is_moving(const Stage *stage);
// It is running to a goal that `is_awaited`.
bool stage_awaits_goal(const Stage *stage);
// The cursor is at the fence, and may go no further.
bool stage_is_fenced_in(const Stage *stage);

// These two pause first, and move by one beat of the present level. False if there is none.
bool stage_step(Stage *stage);
bool stage_step_back(Stage *stage);
// Straight there, paused, with no animation.
void stage_jump(Stage *stage, StepNumber step);

// It starts at DETAIL_STEP.
DetailLevel stage_level(const Stage *stage);
void stage_set_level(Stage *stage, DetailLevel level);

double stage_speed(const Stage *stage);
// To the nearest of the speeds that the keys offer.
void stage_set_speed(Stage *stage, double speed);

// The learner at the controls. A statement is run until its thread blocks or ends, with animation.
bool stage_act(Stage *stage, const char *statement, Problem *problem);
// Goes on with real threads, or simulated. False if the run is too long to replay on real ones.
bool stage_set_live(Stage *stage, bool live);

// The thread that the next step belongs to, or 0 for the default schedule. While one is picked,
// the scene shows lanes.
ThreadId stage_picked(const Stage *stage);
void stage_pick(Stage *stage, ThreadId thread);
// Steps it up to and including its next step that another thread could notice.
void stage_run_picked(Stage *stage);

Selection stage_selection(const Stage *stage);
void stage_select(Stage *stage, Selection selection);

// A line shown in place of the caption until the cursor moves. It is copied.
void stage_notify(Stage *stage, const char *notice);

// Presenter mode: the scene alone, in high contrast. It holds for every stage.
bool stage_presenting(void);
void stage_set_presenting(bool wanted);
