// All that a lesson can ask about a run, folded from its events: the picture, the results, and a
// few notes on each task.
#pragma once

#include "engine/metrics/run_metrics.h"
#include "engine/view/ledger.h"
#include "engine/view/view.h"
#include "lessons/conditions/changes.h"

typedef struct {
    unsigned branches;     // a bit for each Branch of execute() that it has taken
    unsigned interrupts;   // a bit for each InterruptSource that reached it while it ran
    StepNumber started;    // 0 until it starts
    WaitKind virtual_wait; // what its virtual thread waits for, parked or pinned
    int runs;              // that have started
    Nanos due;             // its latest time, if it is scheduled
    bool is_scheduled;
    bool saw_leak;
    bool pinned;
    bool stolen; // from another worker
} TaskNotes;

typedef struct {
    View *view;
    Ledger *ledger;
    RunMetrics *metrics; // NULL in a copy: they are large, and a search makes many
    GArray *notes;
    GHashTable *latest_by_name; // from a GQuark to a TaskId
    int64_t leaks;
    Changes tasks, threads;
    Nanos now; // may be later than the last step
} RunRecord;

RunRecord run_record_start(const TraceHeader *header);
RunRecord run_record_copy(const RunRecord *record);
void run_record_clear(RunRecord *record);
void run_record_apply(RunRecord *record, const Event *event);

// A condition that names a task means the latest of that name, so it holds a stand-in for a number.
static inline TaskId task_called(GQuark name)
{
    return TASK_LIMIT + 1 + name;
}

static inline bool is_task_name(TaskId task)
{
    return task > TASK_LIMIT;
}

// The number behind a stand-in. Any other number stays, and so does a name that no task has yet.
TaskId run_record_resolve(const RunRecord *record, TaskId task);

// All zero for a task that does not exist yet.
TaskNotes run_record_notes(const RunRecord *record, TaskId task);

// Whether that thread existed, and has ended.
bool run_record_thread_is_gone(const RunRecord *record, ThreadId id);
