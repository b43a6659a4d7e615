// The course as the scene would draw it: a track for each chapter, with a chip on it for each
// lesson. It shows the progress as last refreshed.
#pragma once

#include "lessons/library/course.h"
#include "tui/terminal/canvas.h"

enum { CHIP_COLUMNS = 5 };

typedef struct {
    const CourseEntry *here;
    const CourseEntry *next; // may be NULL
    bool shows_track;        // the short track has a row of its own, on top
    // What lights up as the map opens, and how far it has, from 0 to 1.
    CourseOrder lighting;
    double lit;
} CourseMap;

// The rows that the whole map needs, with its frame. It spreads out over more, and with fewer it
// keeps to the row that the learner is on.
int course_map_height(const CourseMap *map);
void course_map_draw(const CourseMap *map, Area area);

void course_map_draw_chip(const CourseMap *map, Area area, const CourseEntry *entry);
