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
} PassageWriter;

// What the first line leaves room for on its right.
typedef enum { ROOM_NONE, ROOM_FOR_NAME, ROOM_FOR_TASKS, ROOM_IN_LOOP } Room;

// One line, wrapped if need be. Returns the line on which it calls the pool, or else its first.
int passage_write(PassageWriter *writer, Room room, const char *format, ...) G_GNUC_PRINTF(3, 4);

void passage_write_pool(PassageWriter *writer);
void passage_write_setup(PassageWriter *writer);
void passage_write_statement(PassageWriter *writer, int part);

// Writes the body's lambda between these two. The result holds until the next is written.
Lambda *passage_write_task(PassageWriter *writer, Room room, const char *before, const Body *body,
                           const char *after);

// The lambda on one line, or NULL if it needs a block. Free these with g_free.
char *java_short_lambda(const TraceHeader *header, const Body *body);
char *java_length(const Duration *duration); // 1_000, exp(50)
