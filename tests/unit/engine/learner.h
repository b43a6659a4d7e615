// What a learner does to a session, and how a saved run is checked against it.
#pragma once

#include "engine/base/random.h"
#include "engine/driver/saved_run.h"

// Fails the test if the statement is refused.
void learner_act(Session *session, const char *statement);

// Acts, picks a thread, fires a timer or moves the cursor. The session may refuse.
void learner_move_at_random(Session *session, Random *random);

// Saves the run, and opens what was saved on the model.
Session *learner_reopen(const Session *session);

// Runs the copy as far as the original has come.
void assert_takes_same_steps(Session *copy, const Session *original);
