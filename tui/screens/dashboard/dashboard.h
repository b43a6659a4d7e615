// The lab's screen: charts over time, figures and a diagnosis for one run, or for several side by
// side on one clock.
#pragma once

#include "engine/metrics/diagnosis.h"
#include "engine/scenario/scenario.h"
#include "lessons/builtin/examples.h"
#include "tui/stage/stage.h"

enum { DASHBOARD_LANES = 4 };

// For every stage, which is their `self`.
extern const ActionTable dashboard_actions;

// In front of the screen that hosts the stage, as if it were that screen: leaving the dashboard
// leaves both. The example may be NULL.
void dashboard_open_in_front(Stage *stage, const char *title, const Example *example);

// Takes the scenarios over, and starts playing.
void dashboard_compare(Scenario *const *scenarios, const char *const *names, int count);

// The page that applies these findings, with general advice. Free it with g_free().
char *dashboard_diagnosis_markup(const Diagnosis *diagnosis);
