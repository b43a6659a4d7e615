// Puts each call of a queue where it took effect. The agent never holds its lock over such a call,
// so the record of its result comes late. A mark from inside the queue keeps its place until then.
// A SynchronousQueue has no marks: there an offer goes just before its take, with the taker's
// thread as its `subject`.
#pragma once

#include "engine/recording/record.h"

#include <glib.h>

// The text ends with a NUL, and is NULL if the record has none.
typedef struct {
    Record record;
    const char *text;
    size_t length;
} Entry;

typedef struct Sequencer Sequencer;
typedef void EntrySink(void *context, const Entry *entry);

Sequencer *sequencer_new(EntrySink *sink, void *context);
void sequencer_free(Sequencer *sequencer);

void sequencer_take(Sequencer *sequencer, const Entry *entry);

// Gives up the places that have been kept for too long by that time. A mark that moved a task is
// then passed on as it is.
void sequencer_pass_time(Sequencer *sequencer, int64_t now);
