// Turns the records of a real JVM into a trace, whether they come from a running one or from a
// file. The trace's header grows as pools, threads and lines appear.
//
// Events are drawn from the records, and never from our executor. Where it has a step that makes no
// call in the JDK, such as "is this worker spare?", that follows from the values just recorded.
#pragma once

#include "engine/recording/sequencer.h"
#include "engine/trace/header.h"

typedef struct Recording Recording;

typedef struct {
    Observer observer;
    // Optional. It gets all that the program prints, with the observer's context.
    void (*on_output)(void *context, bool is_error, const char *bytes, size_t size);
} RecordingSetup;

typedef struct {
    NoticeKind kind;
    char *name;
} Notice;

// A pool as the records have left it.
typedef struct {
    PoolSpec settings;
    Ctl ctl;
    int size, largest, threads_created, queued;
    int64_t completed;
    char *handler;      // its class
    bool has_own_queue; // which may not be first in, first out
    int64_t refused;
    bool handler_puts, handler_runs; // a custom handler has called put(), or run the task
} PoolTotals;

typedef struct {
    char *command; // the arguments of `java`
    bool has_started, has_ended;
    int jdk; // once it has started
    bool main_has_ended;
    RecordedEnd end;
    int exit_status;
    RecordingCut cut;
    Ending ending;
    GArray *notices;      // of Notice
    int64_t pools_unseen; // beyond the limit
    StepNumber steps;
    TaskId tasks;
    int64_t origin; // the time of the first pool, on the records' clock
    Nanos time;     // of the latest event
    PoolTotals pools[RECORDED_POOL_LIMIT];
} RecordingState;

Recording *recording_new(RecordingSetup setup);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

const TraceHeader *recording_header(const Recording *recording);
const RecordingState *recording_state(const Recording *recording);

// False and a problem if the record cannot be one of the agent's.
bool recording_take(Recording *recording, const Entry *entry, Problem *problem);

// An event stays pending for a while, since its thread's next record completes it. This passes on
// those up to that time, on the records' clock. RECORD_END passes on the rest.
void recording_flush(Recording *recording, int64_t until);

// With --step. Java's id of that thread if it is held and may step, and otherwise 0. Thread 0 means
// the one whose turn it is.
uint32_t recording_held_thread(const Recording *recording, ThreadId thread);
// Whether that thread is between two holds, and has not begun a wait.
bool recording_is_under_way(const Recording *recording, uint32_t java_thread);
// Notes that the thread has been given its turn.
void recording_note_turn(Recording *recording, uint32_t java_thread);
