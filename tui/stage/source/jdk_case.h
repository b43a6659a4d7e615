// Several lines of the JDK can stand for one site. A step's case says which of them it was.
#pragma once

#include "engine/session/session.h"

typedef enum {
    CASE_NO_LINE, // the JDK's classes have no part in this step
    CASE_ANY,     // the site says it all

    // By the step's result.
    CASE_YES,
    CASE_NO,
    CASE_CLOSED,
    CASE_FULL,
    CASE_WAITS,
    CASE_TIMED_OUT,
    CASE_INTERRUPTED,
    CASE_THREW,
    CASE_TIMED, // in the get() that has a time-out
    CASE_TIMED_WAITS,

    // What calls the task, or which policy is at work.
    CASE_WORKER,
    CASE_FUTURE,
    CASE_PERIODIC,
    CASE_SKIPPED, // the future was cancelled before this run
    CASE_ABORT,
    CASE_CALLER_RUNS,
    CASE_DISCARD,
    CASE_DISCARD_OLDEST,

    // Setters.
    CASE_CORE,
    CASE_CORE_NEGATIVE,
    CASE_CORE_ABOVE_MAX, // and refused
    CASE_MAX,
    CASE_MAX_NOT_POSITIVE,
    CASE_KEEP_ALIVE,
    CASE_CORE_TIMEOUT,
    CASE_POLICY,
    CASE_FACTORY,
    CASE_AGAIN, // the look at the queue after each new worker

    // Scheduled pools.
    CASE_DUE_TAKEN,
    CASE_EMPTY,
    CASE_LEADER,
    CASE_FOLLOWER,
    CASE_AT_RATE,
    CASE_WITH_DELAY,
    CASE_KEEPS_NOTHING, // both shutdown switches are off
} StepCase;

// For a step at or before the session's cursor.
StepCase step_case(const Session *session, const Event *event);
