// Runs that between them take every step there is, for tests of what is said and shown.
#pragma once

#include "engine/session/session.h"

// Two tasks for core workers, two for the queue, two for extra workers, and one that is rejected.
#define FOUR_WAYS "pool core=2 max=4 keepalive=5s queue=array(2)\nexecute 7 x sleep 1s\n"

// Fails the test if the scenario is wrong.
Session *tour_session(const char *scenario);

// Goes on to the next step at this site with this result, and fails the test if there is none.
void tour_run_to(Session *session, Site site, Result result);

// Calls `visit` after each step of that many seeded random programs, with pools of every kind.
void tour_at_random(int programs, void (*visit)(Session *session));

// Calls `visit` after each step of each run: on the default schedule and on seeded random ones,
// with these guards off.
void tour(GuardSet guards_off, int schedules, void (*visit)(Session *session));
