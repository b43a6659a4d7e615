// Plays each pool of a recording of Racing.java on our executor, with the threads in the order that
// the real ones took their steps. Each step must be the same one, with the same result and `ctl`.
#pragma once

#include <stdint.h>

typedef struct {
    int pools;
    int replayed;        // to their end
    int interrupt_races; // up to an interrupt that met a worker inside take(), poll() or lock()
    int second_sweeps;   // up to where shutdownNow() took a task that came after its drainTo()
    int64_t steps;
    int64_t ctl_values, ctl_out_of_order;
} ReplayTotals;

// Adds to the totals, and prints any other difference. Fails the test if the file is damaged.
void replay_recording(const char *path, ReplayTotals *totals);
