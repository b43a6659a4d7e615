// A loop whose rounds run on all processors, by way of the plain pool.
#pragma once

typedef struct {
    int count;
    void (*run)(void *context, int index); // on any thread, once for each index
    // Optional. On the calling thread, several times a second while it waits.
    void (*progress)(void *context, int done);
    void *context;
} Loop;

// Returns when every round is done.
void parallel_for(const Loop *loop);
