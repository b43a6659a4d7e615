// Forces the roll-back race on a real JVM, in a program whose held threads a and b each offer a
// task to a pool of one, while `closer` shuts it down.
#pragma once

#include "engine/jvm/jvm.h"

// Start from {0}.
typedef struct {
    int turn;
    ThreadId thread; // whose turn it is, once that is known
} RollbackRace;

// Writes the program to the user's cache folder, and returns the arguments of `java` that run it.
// Free with g_strfreev. NULL and a problem if that fails.
char **rollback_prepare(const char *source, Problem *problem);

// For each event of the recording.
void rollback_note(RollbackRace *race, const Event *event);

// Lets the thread whose turn it is take a step. False if it cannot yet, or the race is over.
bool rollback_step(RollbackRace *race, Jvm *jvm, const Recording *recording);
