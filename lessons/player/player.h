// Plays a lesson on the model: finds where its stops fall, and opens a session at any of them.
#pragma once

#include "lessons/conditions/reach.h"
#include "lessons/format/lesson.h"

// Where a section is in its scenario's run. It is worked out afresh, and never stored.
typedef struct {
    StepNumber step;
    Nanos time;
    // Where the stop's point was made: the last leg of its moment that says more than when. For
    // "task 3 is queued then settled" it is the step that queued the task. 0 if there is none.
    StepNumber point;
} Position;

typedef void StopVisitor(void *context, int section, Session *session, Watch *watch);

// One position for each section; free with g_free. NULL and a problem if a stop is never reached.
// The visitor, if any, is called with the session at each section in turn.
Position *player_locate(const Lesson *lesson, StopVisitor *visit, void *context, Problem *problem);

// A fresh session with its cursor at that position.
Session *player_open(const Lesson *lesson, int section, Position position);

void player_seek(Session *session, Position position);
Position player_position(const Session *session);
