// Follows a session's cursor and says whether conditions hold there.
#pragma once

#include "engine/session/session.h"
#include "lessons/conditions/condition.h"

typedef struct Watch Watch;

// The session, and every condition that is asked about, must outlive the watch's last use.
Watch *watch_new(Session *session);
void watch_free(Watch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watch, watch_free)

Session *watch_session(const Watch *watch);

bool watch_holds(Watch *watch, const Condition *condition);
// The same for any node: a figure, or 0 or 1.
double watch_value(Watch *watch, const Condition *condition);
// The run up to the cursor. It lasts until the watch is next used.
const RunRecord *watch_record(Watch *watch);
// Names a condition that will be asked about later. One that looks back, and was not named, has the
// whole run gone over again.
void watch_expect(Watch *watch, const Condition *condition);
// An edit of the session has that effect too. This prevents it, after an edit that only added
// steps.
void watch_keep_past(Watch *watch);

// A copy that leaves the session, and follows the events that it is given instead. Ask it only
// about conditions that the original has been asked about.
Watch *watch_fork(const Watch *watch);
void watch_follow(Watch *watch, const Event *event);

// A hash of the past that this condition could still depend on.
uint64_t watch_memory(Watch *watch, const Condition *condition);

// For a caller whose user can stop it at any step.
void watch_lift_limit(Watch *watch);
// Whether it has done all the work that it may. Its answers then mean nothing.
bool watch_is_exhausted(const Watch *watch);
#define WATCH_EXHAUSTED \
    N_("this takes too long to check; use a shorter run, or a count such as \"rejected > 0\"")

// The latest step, up to the cursor, at which it held; 0 if there is none.
StepNumber watch_last_held(Watch *watch, const Condition *condition);

// What the condition's figures and tasks are at the cursor: "workers = 3, task 7: queued". Free
// with g_free.
char *watch_explain(Watch *watch, const Condition *condition);
