// A run's events, with enough copies of the view among them that any step is a short fold away.
// Past its memory budget, the oldest part is let go.
#pragma once

#include "engine/view/view.h"

typedef struct Trace Trace;

// `evicted` is told of each event that is let go, in order.
Trace *trace_new(const TraceHeader *header, Observer evicted);
void trace_free(Trace *trace);

StepNumber trace_first(const Trace *trace);
StepNumber trace_last(const Trace *trace);

// NULL unless first < step <= last.
const Event *trace_event(const Trace *trace, StepNumber step);

// Adds the step that the view has just folded in.
void trace_append(Trace *trace, const View *view);

// Forgets the steps after this one.
void trace_cut(Trace *trace, StepNumber last);

// The view at that step. Takes `from` over, and folds on from it where that is quickest.
View *trace_view_at(const Trace *trace, View *from, StepNumber step);
