// What the trace of a real JVM knows besides its events: the user's lines, what the program
// printed, and where its troubles arose. It grows with the trace, and keeps within bounds.
#pragma once

#include "engine/trace/pool_spec.h"

#include <glib.h>

typedef struct {
    char **lines;
    int line_count;
} SourceFile;

typedef struct {
    char *name; // Main.java:12
    char *file_name;
    int number;
    const SourceFile *file; // NULL if it was not found
} SourceLine;

typedef struct {
    StepNumber step; // the last before it
    bool is_error;
    bool is_open;     // no line break has ended it yet
    bool starts_over; // after a carriage return
    bool has_escape;  // that is not finished
    GString *text;
} OutputLine;

// What a task or a rejection handler threw.
typedef struct {
    char *text;               // java.lang.IllegalStateException: boom
    const SourceLine *thrown; // NULL if it is not known
    const SourceLine *offered;
} TaskFailure;

// The user's lines that findings about a pool point to. Each is NULL until it is known.
typedef struct {
    const SourceLine *made;
    const SourceLine *refused, *refused_after_shutdown, *dropped; // the first such task
    const SourceLine *worker_waits; // the latest get() on one of its workers
    bool waits_with_limit;          // that get() has a time-out
    bool holds_jvm; // main has ended, and its workers will never leave by themselves
} PoolLines;

typedef struct {
    char name[NAME_LIMIT * 4 + 1];
    const SourceLine *line;
} StuckThread;

enum { OUTPUT_LINES_KEPT = 5000, STUCK_THREADS_KEPT = 4 };

// A thread dump in which every thread of the program waits with no time-out.
typedef struct {
    int count; // of those that wait on a line of the user's; 0 if there is no such dump
    StuckThread some[STUCK_THREADS_KEPT];
    PoolId pool; // of a worker among them
} Standstill;

// Real threads that have taken no step for this long are waiting, and not just slow.
#define QUIET_TIME (250 * MILLISECOND)

typedef struct {
    int jdk;              // its own version, which may lie between those that can be followed
    GQueue output;        // of OutputLine: the latest
    GHashTable *failures; // of TaskFailure, by task: the first few thousand
    PoolLines pools[POOL_LIMIT];
    bool is_quiet; // no pool has taken a step for QUIET_TIME, and the threads were dumped since
    bool is_over;  // nothing more is recorded
    Standstill standstill;
} JavaProgram;

JavaProgram *java_program_new(void);
void java_program_free(JavaProgram *program);

// Any bytes. They are split into lines, and very long ones are broken. Colours and other
// escape sequences are left out.
void java_program_print(JavaProgram *program, StepNumber step, bool is_error, const char *bytes,
                        size_t size);

// The text is copied.
void java_program_note_failure(JavaProgram *program, TaskId task, TaskFailure failure);
// NULL if it is not known.
const TaskFailure *java_program_failure(const JavaProgram *program, TaskId task);

// Without its indentation. NULL unless the source was found.
const char *source_line_code(const SourceLine *line);
