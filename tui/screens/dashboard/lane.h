// One run on the dashboard. Lanes stand side by side, and follow the dashboard's clock.
#pragma once

#include "engine/advice/advice.h"
#include "lessons/builtin/examples.h"
#include "tui/stage/stage.h"

typedef struct {
    Stage *stage;
    bool owns_stage;
    char *name;
    const Example *example; // whose title serves in place of the name

    Advice *advice; // NULL until the run has a finding; for that session, after so many edits
    const Session *advised;
    unsigned advised_edits;
} Lane;

// The stage is borrowed.
Lane lane_on(Stage *stage, const char *name, const Example *example);
// These make a stage of their own. The first takes the scenario over.
Lane lane_new(Scenario *scenario, const char *name);
// A second run with the same history, standing at its start. Its stage is NULL if the history is
// too long to write down.
Lane lane_fork(const Lane *lane, const char *name);
void lane_clear(Lane *lane);

const char *lane_title(const Lane *lane);

static inline Session *lane_session(const Lane *lane)
{
    return stage_session(lane->stage);
}

// Moves towards that time until the machine's clock passes `deadline`. True once it is there, or
// can go no further.
bool lane_approach(Lane *lane, Nanos time, Nanos deadline);

// Nothing more can happen, or a lesson allows no more just now.
bool lane_is_stopped(const Lane *lane);

// The findings at the cursor.
Diagnosis lane_diagnose(const Lane *lane);

// Starts the experiments for the whole run once it has a finding, and again after each change.
void lane_seek_advice(Lane *lane);
bool lane_is_experimenting(const Lane *lane);
// NULL unless the experiments are over, and one was made for that finding.
const Remedy *lane_remedy(const Lane *lane, const Finding *finding);

// Of the pool that the keys act on, at the cursor.
const Metrics *lane_metrics(const Lane *lane);

// How far the run is known, and may be shown.
const Metrics *lane_whole(const Lane *lane);
Nanos lane_known(const Lane *lane);
// The same without the idle time after a load, in which workers only wait out their keep-alive.
Nanos lane_worked_until(const Lane *lane);
