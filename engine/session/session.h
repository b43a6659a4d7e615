// A trace with a cursor in it. Moving the cursor only folds events.
//
// A session may have a driver, which makes more events when the cursor goes past the last one, and
// may cut the trace to take it another way. engine/driver/driver.h has the one that runs scenarios.
#pragma once

#include "engine/metrics/run_metrics.h"
#include "engine/view/view.h"

typedef struct Session Session;

typedef struct {
    void *self;
    bool (*step)(void *self, Event *event); // false if nothing more can happen
    Nanos (*next_time)(void *self);         // of that step, or FOREVER
    // In place of `step`, for real threads that are held: lets that one go on, or any for 0, and
    // adds what came of it with session_extend(). False if nothing did.
    bool (*release)(void *self, ThreadId thread);
    void (*free)(void *self);
} Driver;

// It holds on to the header. For a trace that is only read, the driver is {0}.
Session *session_new(const TraceHeader *header, Driver driver);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

const TraceHeader *session_header(const Session *session);
const Driver *session_driver(const Session *session);

// Adds an event that comes from outside, such as a file. False and a problem if it refers to
// something that does not exist. The header may have grown since the last. The cursor stays where
// it is, unless that step is dropped to save memory.
bool session_extend(Session *session, const Event *event, Problem *problem);

// The picture at the cursor, whose step is view->step. Valid until the cursor moves.
const View *session_view(const Session *session);

// The cursor can be anywhere from first to last. First is 0 until the start of the trace is let go,
// which keeps a long run within its memory.
StepNumber session_first(const Session *session);
StepNumber session_last(const Session *session);

// NULL unless first < step <= last. Valid until the trace is cut or let go.
const Event *session_event(const Session *session, StepNumber step);

// The lab's metrics at the cursor, and at the end of the trace. Valid until the cursor moves.
const RunMetrics *session_metrics(const Session *session);
const RunMetrics *session_last_metrics(const Session *session);

// False if nothing more can happen.
bool session_forward(Session *session);

// Goes to that step, running on if need be, or as near to it as there is.
void session_seek(Session *session, StepNumber step);

// The clock at the cursor. Between two steps it can be moved on, so that bars fill smoothly; it
// stops at the next step's time, and stays put if there is none.
Nanos session_now(const Session *session);
void session_pass_time(Session *session, Nanos until);

// The same at the end of the trace of a program that is still running.
void session_follow_clock(Session *session, Nanos now);

// Its events come from a program that is still running, so more may follow the last.
bool session_may_grow(const Session *session);

// When the next step happens, or FOREVER if there is none.
Nanos session_next_time(Session *session);

// How often the learner has chosen or acted. A fold that follows the trace starts again when this
// changes.
unsigned session_edits(const Session *session);

// For drivers. The first forgets the steps after `last`, which may not be before the cursor. The
// second takes this step from the cursor, in place of whatever came next, and counts as an edit.
void session_cut(Session *session, StepNumber last);
void session_branch(Session *session, const Event *event);
