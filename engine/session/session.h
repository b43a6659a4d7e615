// A run that can be rewound: its history, and a cursor in it.
//
// Moving the cursor only folds events. Stepping past the end of the history runs the executor.
// Choosing or acting anywhere else first replays the run up to the cursor, and the old future is
// gone. A live run stands still, clock and all, between calls.
#pragma once

#include "engine/driver/move_log.h"
#include "engine/metrics/metrics.h"
#include "engine/view/view.h"

typedef struct Session Session;

// Takes the scenario over. The cursor starts at step 0.
Session *session_new(Scenario *scenario, bool live);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

const Scenario *session_scenario(const Session *session);

// The picture at the cursor, whose step is view->step. Valid until the cursor moves.
const View *session_view(const Session *session);

// The cursor can be anywhere from first to last. First is 0 until early history is let go, which
// keeps a long run within its memory.
StepNumber session_first(const Session *session);
StepNumber session_last(const Session *session);

// NULL unless first < step <= last. Valid until the history is cut or let go.
const Event *session_event(const Session *session, StepNumber step);

// The lab's metrics at the cursor, and at the end of the history. Valid until the cursor moves.
const Metrics *session_metrics(const Session *session);
const Metrics *session_last_metrics(const Session *session);

// False if nothing more can happen.
bool session_forward(Session *session);

// Goes to that step, running on if need be, or as near to it as there is.
void session_seek(Session *session, StepNumber step);

// The clock at the cursor. Between two steps it can be moved on, so that bars fill smoothly; it
// stops at the next step's time, and stays put if there is none.
Nanos session_now(const Session *session);
void session_pass_time(Session *session, Nanos until);

// When the next step happens, or FOREVER if there is none.
Nanos session_next_time(Session *session);

// These take one step, by the learner's choice. False, with nothing changed, if it cannot be.
bool session_pick(Session *session, ThreadId thread);
bool session_fire_timer(Session *session);
bool session_act(Session *session, const char *statement, Problem *problem);

// How often the learner has chosen or acted, for telling whether there is anything to save.
unsigned session_edits(const Session *session);

// Replaying on real threads is slow, so a long live run that branches goes on in the model.
bool session_is_live(const Session *session);

// Goes on from the cursor on the other runtime. A run too long to replay live starts again.
void session_set_live(Session *session, bool live);

// A fault in the scenario or its schedule that stopped the run, or NULL.
const Problem *session_problem(const Session *session);

// The moves from the start to the cursor. Free with g_array_unref.
MoveLog *session_moves(const Session *session);

// A scenario that replays the whole history exactly, schedule and actions included. Free with
// g_free.
char *session_save(const Session *session);
