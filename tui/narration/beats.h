// A run at three levels of detail. A beat is a group of steps with one caption and one movement.
// It is known by its last step, the one that the others lead up to.
#pragma once

#include "engine/session/session.h"

typedef enum {
    DETAIL_STORY,  // a task is queued, a worker is born, the state changes
    DETAIL_METHOD, // also each decision of execute(), getTask() and the rest
    DETAIL_STEP,   // each access to shared state
    DETAIL_LEVELS
} DetailLevel;

// In the current language: "story".
const char *name_of_level(DetailLevel level);

// Whether that step ends a beat. The session must still have it.
bool beat_ends_at(const Session *session, StepNumber step, DetailLevel level);

// The last step up to this one that does, or 0 if there is none nearby.
StepNumber beat_before(const Session *session, StepNumber step, DetailLevel level);

// The same thread's latest step before this one that passes the test, or NULL if none is nearby.
const Event *earlier_step(const Session *session, const Event *event,
                          bool (*test)(const Event *event));

// The step at which this thread fired the stage that this step is about, or NULL.
const Event *firing_before(const Session *session, const Event *event);

// Whether it could make a difference to another thread when a step at this site is taken.
bool step_can_be_noticed(const TraceHeader *header, Site site);
