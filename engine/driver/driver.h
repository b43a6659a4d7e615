// A session whose events come from running a scenario, so that the learner can choose and act.
//
// Doing either anywhere but at the end of the trace first replays the run up to the cursor, and the
// old future is gone. A live run stands still, clock and all, between calls. On a session that has
// no such driver, the functions here return false or NULL.
#pragma once

#include "engine/driver/move_log.h"
#include "engine/metrics/run_metrics.h"
#include "engine/session/session.h"

// Takes the scenario over. The cursor starts at step 0. With no threads to be had, it is not live.
Session *session_open(Scenario *scenario, bool live);

const Scenario *session_scenario(const Session *session);

// These take one step, by the learner's choice. False, with nothing changed, if it cannot be.
bool session_pick(Session *session, ThreadId thread);
bool session_fire_timer(Session *session);
bool session_act(Session *session, const char *statement, Problem *problem);

// Called when one of those is about to replace steps that hold actions, with the last of them. The
// session is still as it was.
typedef void ActionsDropping(void *self, const Statement *last);
void session_on_dropping_actions(Session *session, ActionsDropping *callback, void *self);

// A live run goes on in the model when it branches after more steps than real threads replay
// quickly, or has switched threads so often that it could not be saved.
bool session_is_live(const Session *session);

// Goes on with the other runtime: from the cursor, or else from the last step that the learner or
// the schedule chose, so that none is lost. False if the run is too long to replay live.
bool session_set_live(Session *session, bool live);

// A fault in the scenario or its schedule that stopped the run, or NULL.
const Problem *session_problem(const Session *session);

// The moves of the whole trace. Valid until the next step.
const MoveLog *session_moves(const Session *session);

// How often some of those have been replaced by others.
unsigned session_rewrites(const Session *session);

// The entries of the scenario's schedule that are still to come. Free with g_array_unref.
GArray *session_schedule_left(const Session *session);

// Runs the scenario to its end on the model, for its metrics alone. NULL and a problem if it turns
// out to be wrong.
RunMetrics *scenario_measure(const Scenario *scenario, Problem *problem);
