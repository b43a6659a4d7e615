// All that a lesson can ask about a run, folded from its events: the picture, the results, and a
// few notes on each task.
#pragma once

#include "engine/metrics/metrics.h"
#include "engine/view/ledger.h"
#include "engine/view/view.h"
#include "lessons/conditions/changes.h"

typedef struct {
    unsigned branches;     // a bit for each Branch of execute() that it has taken
    unsigned interrupts;   // a bit for each InterruptSource that reached it while it ran
    StepNumber started;    // 0 until it starts
    WaitKind virtual_wait; // what its virtual thread waits for, parked or pinned
    bool pinned;
    bool stolen; // from another worker
} TaskNotes;

typedef struct {
    View *view;
    Ledger *ledger;
    Metrics *metrics; // NULL in a copy: they are large, and a search makes many
    GArray *notes;
    Changes tasks, threads;
    Nanos now; // may be later than the last step
} RunRecord;

RunRecord run_record_start(const TraceHeader *header);
RunRecord run_record_copy(const RunRecord *record);
void run_record_clear(RunRecord *record);
void run_record_apply(RunRecord *record, const Event *event);

// All zero for a task that does not exist yet.
TaskNotes run_record_notes(const RunRecord *record, TaskId task);

// Whether that thread has been and gone.
bool run_record_has_lost(const RunRecord *record, ThreadId id);
