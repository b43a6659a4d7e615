// The lines that tasks travel along. A task is moved only where a track has been laid for its way,
// so it cannot cross anything that it does not pass through.
#pragma once

#include "tui/stage/scene/scene.h"

// On the canvas.
typedef struct {
    int x, y;
} Point;

typedef enum {
    WAY_CORE = 1 << 0,
    WAY_QUEUE = 1 << 1,
    WAY_EXTRA = 1 << 2,
    WAY_REFUSED = 1 << 3, // to the policy, and on into the bin
    WAY_DROPPED = 1 << 4, // from the queue into the bin
    WAY_DRAINED = 1 << 5, // from the queue back to a caller
    WAY_BACK = 1 << 6,    // from the policy back to the caller
    WAY_OUT = 1 << 7,     // from a seat
    WAY_AGAIN = 1 << 8,   // from a seat back into a scheduled pool's queue
    WAYS_IN = WAY_CORE | WAY_QUEUE | WAY_EXTRA,
} Way;
typedef unsigned Ways;

// Level or upright.
typedef struct {
    Point from, to;
    Ways ways;
} Segment;

// Where a task that is being handed in comes from, and the way that it takes.
typedef struct {
    TaskId task;
    Point from;
    Ways ways;
    Point turn; // where it changes to the way back, if it is refused
} Entrance;

enum { PATH_POINTS = 8 };

// Each point is level with the one before, or above or below it.
typedef struct {
    int count;
    Point points[PATH_POINTS];
} Path;

#define PATH(...)                                                           \
    (&(const Path){.count = sizeof((Point[]){__VA_ARGS__}) / sizeof(Point), \
                   .points = {__VA_ARGS__}})

typedef enum { STROKE_THIN, STROKE_HEAVY, STROKE_DOTTED } Stroke;

static inline Point centre_of(Area area)
{
    return (Point){area.x + area.width / 2, area.y + area.height / 2};
}

// Lets tasks travel here. It draws nothing.
void track_lay(const Scene *scene, const Path *path, Ways ways);
// Thin lines join where they meet, and a heavy one covers what is under it.
void track_draw(const Scene *scene, const Path *path, Style style, Stroke stroke);
// Lays it, and draws it thin and faint.
void track_add(const Scene *scene, const Path *path, Ways ways);

// The point that lies so far along, from 0 to 1.
Point path_point(const Path *path, double share);

// Every cell from one point to the other by the shortest tracks for these ways, as an array of
// Point. NULL if there are none.
GArray *tracks_find(const GArray *tracks, Area area, Point from, Point to, Ways ways);

// Text at a place on the canvas, within the scene. Returns the column after it.
int scene_text(const Scene *scene, Point at, Style style, const char *text);
// The part of the scene that this rectangle of the canvas covers.
Area scene_area(const Scene *scene, int x, int y, int width, int height);
