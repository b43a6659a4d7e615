// A chip is the picture of one task: its number, and its name if there is room.
#pragma once

#include "tui/stage/scene/marks.h"

typedef struct {
    TaskId task;
    Area area;
    Ways ways;       // the tracks by which it gets here
    uint32_t holder; // it moves along with this thread or pile, and not by a track; or 0
    bool is_hidden;  // it is seen only on its way here
    bool is_cancelled;
    bool drifts;      // its place moves on with the clock, which does not cut its journey short
    const char *name; // filled in as it is placed, if it has the room
} Chip;

// For a task's number; for its name alone; and for both, or the number if no task has a name.
int scene_chip_width(const Scene *scene);
int scene_task_name_width(const Scene *scene);
int scene_named_chip_width(const Scene *scene);
// What this task needs for both. With less than that much room, it goes by its number.
int chip_width_within(const Scene *scene, TaskId task, int room);

// A task is in one place, so this takes it from wherever it was placed before.
void scene_place(const Scene *scene, Chip chip);
// NULL if it has not been placed.
const Chip *scene_chip_of(const Scene *scene, TaskId task);
// A second picture of a task, which does not travel. Returns the column after it.
int draw_task(const Scene *scene, Area area, int x, int y, TaskId task);
void draw_task_in(const Scene *scene, Area area, TaskId task);
void chip_draw(const Chip *chip);
