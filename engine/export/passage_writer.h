// What the files that write a passage share.
#pragma once

#include "engine/export/code.h"
#include "engine/export/passage.h"

typedef struct {
    const Outline *outline;
    const TraceHeader *header;
    Passage *passage;
    int columns;
    int depth;
    const Part *part;
    const char *callee; // the line that holds this text counts as the call
} PassageWriter;

// What the first line leaves room for on its right.
typedef enum { ROOM_NONE, ROOM_FOR_NAME, ROOM_FOR_CHIP, ROOM_FOR_TASKS, ROOM_IN_LOOP } Room;

// One line, wrapped if need be. Returns the line of its call, or else its first.
int passage_write(PassageWriter *writer, Room room, const char *format, ...) G_GNUC_PRINTF(3, 4);

// Call it where a thread's lambda opens, and where it closes.
void passage_count_thread(PassageWriter *writer, bool opens);

void passage_write_pools(PassageWriter *writer);
void passage_write_setup(PassageWriter *writer);
void passage_write_statement(PassageWriter *writer, int part);

// A task's lambda, and the text around it.
typedef struct {
    const Body *body;
    int pool; // its own, or UNKNOWN_POOL
    Handed handed;
    const char *before, *after;
    bool is_named; // by a variable, so that it needs no comment
} TaskText;

// Whether the scenario names a method for any of its actions.
bool body_names_methods(const Body *body);
// Whether submit() and schedule() would take its lambda for a Callable.
bool body_is_callable(const Body *body);

// The result holds until the next is written.
Lambda *passage_write_task(PassageWriter *writer, Room room, TaskText task);

// The lambda on one line, or NULL if it needs a block. Free these with g_free.
char *java_short_lambda(const PassageWriter *writer, const TaskText *task);
char *java_length(const Duration *duration); // 1_000, exp(50)

// The variable of that pool. For UNKNOWN_POOL, it is that of the task that the statement names.
char *java_pool(const PassageWriter *writer, int pool);
// A call of one of the helpers that find the task that the statement names.
char *java_task_lookup(const PassageWriter *writer, const char *helper);

// What stands before and after a Runnable that is given to that pool's execute(), or where there is
// no pool, to a new thread.
char *java_execute_opening(const PassageWriter *writer, int pool);
const char *java_execute_closing(const PassageWriter *writer, int pool);

// A call that prints what it reads.
char *java_local_use(const Outline *outline, const LocalAccess *access);
