// A program's pools, one under another. Each is a band: its queue, its seats and its outcomes in
// one line, without the gates. Callers come down a trunk on the left. Workers come round from the
// right, along the row above a band, which is its inlet.
//
//   bands.c      where the bands stand, and the order of drawing
//   band.c       one band's way in
//   time_axis.c  the way in of a scheduled pool
//   links.c      the tracks from a worker to a pool: work that it hands over, and what it waits for
//   pool_list.c  a row for each pool, when there are too many for bands
#pragma once

#include "engine/view/wait_graph.h"
#include "tui/stage/scene/machine.h"

// Otherwise the one pool is a machine with its gates.
bool scene_has_bands(const Scene *scene);
// As machine_rows() and machine_draw().
int bands_rows(const Scene *scene, int form);
Area bands_draw(const Scene *scene, Area area);

// The columns of the longest name of a pool.
int pools_name_width(const TraceHeader *header);

// A band's `road_x` is where the trunk's branch and the inlet meet, and `return_x` is the trunk.
// The branch is on row track_y[BRANCH_QUEUE], and the trunk begins on row `top`.
void band_place_rows(Machine *band);
void band_draw_branch(const Machine *band, int top);
void band_draw_way_in(const Machine *band, int top);
// Whether the caption is about a task that is being handed to it.
bool band_receives(const Machine *band);
// And whether that one goes past the queue.
bool band_is_bypassed(const Machine *band);

void time_axis_draw(const Machine *band);
// The row on which that task stands, or else that of the branch.
int time_axis_row(const Machine *band, TaskId task);

// The columns between the frames and the outcomes.
int links_width(const Scene *scene);
// `bands` has one for each pool. Those that are not drawn have no pool.
void links_lay(const Machine *bands, int count);
void links_draw(const Machine *bands, int count, const WaitGraph *waits);

void pool_list_draw(const Scene *scene, Area area, const WaitGraph *waits);
