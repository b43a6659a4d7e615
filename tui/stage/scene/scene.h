// One drawing of the machine: callers, the ways in, the queue, the workers' seats and the outcomes.
//
// It is drawn from the view alone, and never animates. It says where each task is and which tracks
// there are, and motion.h moves the tasks along those from one frame to the next.
#pragma once

#include "engine/session/session.h"
#include "tui/stage/program/program.h"
#include "tui/stage/scene/parts.h"
#include "tui/terminal/draw.h"

typedef enum { SELECTED_NOTHING, SELECTED_TASK, SELECTED_THREAD, SELECTED_STATE } SelectionKind;

// Something in the picture that the learner points at, to ask why.
typedef struct {
    SelectionKind kind;
    TaskId task;
    ThreadId thread;
    RunState state;
} Selection;

typedef struct {
    Selection what;
    Area area;
} Selectable;

// What was placed in one frame.
typedef struct {
    GArray *chips;     // of Chip
    GArray *targets;   // of Selectable
    GArray *tracks;    // of Segment
    GArray *entrances; // of Entrance
} Placements;

void placements_init(Placements *placements);
// For the next frame.
void placements_reset(Placements *placements);
void placements_clear(Placements *placements);

typedef struct {
    bool has_inlet; // workers hand it tasks, or a periodic task comes back to it
    bool repeats;
    int lanes;    // on its time axis
    Nanos period; // the longest
    Nanos delay;  // the longest before a first run
} PoolPlan;

// All that a lesson will show. Room is kept for it from the start, so that nothing has to move.
typedef struct {
    PartSet parts;
    int callers;
    int name_width; // of the longest name of a task
    int stages;     // that follow another
    bool has_locals;
    bool keeps_machine; // a single pool is never drawn as a band
    PoolPlan pools[POOL_LIMIT];
} ScenePlan;

// A learner says which way the next task will go, by sending it down a track.
typedef struct {
    bool is_open;
    TaskId task;
    Branch branch; // the one that is marked, or BRANCH_UNDECIDED
} Aim;

// What the scene leaves to a pane that has no room elsewhere.
typedef enum { INSET_NONE, INSET_ROAD, INSET_MACHINE } Inset;

typedef struct {
    const Session *session;
    const View *view;
    Nanos now; // for bars; it may lag behind the view while they fill
    Area area;
    PartSet shown;
    ScenePlan plan;
    Inset inset;

    const Event *focus; // the step that the caption is about, which is lit; never NULL
    StepNumber focus_step;
    const PoolView *pool; // whose ctl, life cycle, gates and lanes are shown
    double progress;      // from 0 to 1, as its movement plays
    ThreadId picked;
    StepNumber lost_at;
    Aim aim;

    ProgramPane *program;
    Placements *placements;
} Scene;

static inline bool scene_shows(const Scene *scene, PartSet parts)
{
    return scene->shown & parts;
}

// Widens the plan to suit a run with this header.
void scene_plan_add(ScenePlan *plan, const TraceHeader *header);

// Whether such a run can only be drawn as bands.
bool scene_needs_bands(const TraceHeader *header);

// The pool that this step is about. A script's own steps leave it with the pool before.
const PoolView *scene_pool_at(const Session *session, StepNumber step);

// Returns the inset's area.
Area scene_draw(const Scene *scene);
