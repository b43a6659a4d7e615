// A session's run as a scenario that replays it exactly, actions and choices of thread included.
// Neither way of writing it runs anything again.
#pragma once

#include "engine/driver/driver.h"

// Free with g_free.
char *session_save(const Session *session);

// What the start of a saved run's file says, which is quick to read however large the file is.
typedef struct {
    PoolSpec pool;
    int actions;
    bool is_partial; // the file goes on, and may hold more actions
} SavedRunSummary;

// False if the file cannot be read, or is not laid out as this module writes it.
bool saved_run_summarize(const char *path, SavedRunSummary *summary);

// A saved run on disk that is kept up to date, mostly by appending, so that it is whole however the
// program ends.
typedef struct Journal Journal;

// Writes the run to a new file. NULL if that name is taken, or NULL and a problem.
Journal *journal_create(const char *path, const Session *session, Problem *problem);

// Writes the moves that have been made since. It is quick when there are none. False and a problem
// if the file is out of date; the next call tries again.
bool journal_update(Journal *journal, const Session *session, Problem *problem);

const char *journal_path(const Journal *journal);

// The first leaves the file, and the second deletes it.
void journal_close(Journal *journal);
void journal_delete(Journal *journal);
