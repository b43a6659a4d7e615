// ctl: the run state in the top three bits of one int, and the worker count in the rest. One CAS
// can then check the state and change the count.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef int32_t Ctl;

// In order: a pool's state only rises.
typedef enum {
    STATE_RUNNING = -1,
    STATE_SHUTDOWN,
    STATE_STOP,
    STATE_TIDYING,
    STATE_TERMINATED,
} RunState;

enum { COUNT_BITS = 29, COUNT_MASK = (1 << COUNT_BITS) - 1, RUN_STATE_COUNT = 5 };

static inline Ctl ctl_of(RunState state, int worker_count)
{
    return (int)state * (1 << COUNT_BITS) | worker_count;
}

static inline RunState run_state_of(Ctl c)
{
    return (RunState)(c >> COUNT_BITS);
}

static inline int worker_count_of(Ctl c)
{
    return c & COUNT_MASK;
}

static inline bool is_running(Ctl c)
{
    return run_state_of(c) < STATE_SHUTDOWN;
}

static inline bool at_least(Ctl c, RunState state)
{
    return run_state_of(c) >= state;
}

static inline const char *run_state_name(RunState state)
{
    static const char *const names[] = {"RUNNING", "SHUTDOWN", "STOP", "TIDYING", "TERMINATED"};
    // A lost update to ctl can spill the count into the state bits.
    return state < STATE_RUNNING || state > STATE_TERMINATED ? "?" : names[state - STATE_RUNNING];
}
