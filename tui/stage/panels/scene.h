// What a panel draws from, and the marks that all panels share.
//
// A panel says where each task is with scene_place_task(), and never animates. The stage compares
// the places of one frame with those of the last, and makes the tasks travel between them.
#pragma once

#include "engine/session/session.h"
#include "tui/stage/source/source.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"

// Parts of the workers' panel that depend on what a lesson is about.
typedef struct {
    bool hides_locks; // the Workers' locks and mainLock
    bool shows_jvm;   // even in a scenario with no daemons, hook or exit
} PanelDetails;

typedef enum { SELECTED_NOTHING, SELECTED_TASK, SELECTED_THREAD, SELECTED_STATE } SelectionKind;

// Something in the picture that the learner points at, to ask why.
typedef struct {
    SelectionKind kind;
    TaskId task;
    ThreadId thread;
    RunState state;
} Selection;

// A task as it is drawn.
typedef struct {
    TaskId task;
    Area area;
    Style style;
    bool bounces; // it gets here by way of the wall
} Chip;

// Something that can be selected.
typedef struct {
    Selection what;
    Area area;
} Selectable;

// What the panels placed in one frame.
typedef struct {
    GArray *chips;
    GArray *targets;
    Area entrance; // where new tasks come from
    Area wall;     // what refused tasks bounce off
} Placements;

typedef struct {
    const Session *session;
    const View *view;
    Nanos now; // for bars; it may lag behind the view while they fill
    ThreadId picked;
    PanelDetails details;
    SourceLanguage source_language;
    bool presenting;        // to a class, which follows one thread at a time
    bool ctl_glows;         // the latest change to ctl is lit, although later steps have followed
    bool enlarged;          // the panel has the stage to itself
    unsigned parts;         // a bit for each of the panel's parts that was asked for by name
    Placements *placements; // NULL for a still picture, in which tasks are drawn at once
} Scene;

// A still picture of the session at its cursor.
Scene scene_of(const Session *session);

// Columns that the chip of any task so far takes.
int scene_chip_width(const Scene *scene);
void chip_draw(const Chip *chip);
// A task is in one place only: the last that it was given. Returns the column after the chip.
int scene_place_task(const Scene *scene, Area area, int x, int y, Chip chip);
void scene_offer(const Scene *scene, Area area, Selection what);

bool selection_equal(Selection a, Selection b);

Style style_of_thread(ThreadId thread);
Style style_of_state(RunState state);
Style style_of_fate(Fate fate);
const char *glyph_of_fate(Fate fate);

// Columns for a list of threads' names, which grow with the longest up to a limit.
int scene_name_width(const View *view);
// A mark if the thread has just stepped or is picked, then its name. Returns the next column.
int draw_thread_name(Area row, const Scene *scene, ThreadId thread);
// The same, and the learner can select it.
int draw_selectable_thread(Area row, const Scene *scene, ThreadId thread);

// Writes on the bottom of the frame that draw_box() put around `box`.
void draw_box_note(Area box, Style style, const char *note);
// How full the scenario's resources are, or an empty string. Free it with g_free().
char *resources_text(const View *view);

// For a pool that has no threads to show.
const char *scene_no_threads_text(const View *view);
