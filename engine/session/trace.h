// A run's events, with enough copies of the view among them that any step is a short fold away.
// Past its memory budget, the oldest part is let go.
#pragma once

#include "engine/view/view.h"

typedef struct History History;

// The heir is told of each event that is let go, in order.
History *history_new(const Scenario *scenario, Observer heir);
void history_free(History *history);

StepNumber history_first(const History *history);
StepNumber history_last(const History *history);

// NULL unless first < step <= last.
const Event *history_event(const History *history, StepNumber step);

// Adds the step that the view has just folded in.
void history_append(History *history, const View *view);

// Forgets the steps after this one.
void history_cut(History *history, StepNumber last);

// The view at that step. Takes `from` over, and folds on from it where that is quickest.
View *history_view_at(const History *history, View *from, StepNumber step);
