// What must hold under every interleaving. Each name says what went wrong.
#pragma once

#include <stdint.h>

#define PROPERTIES(X)                                     \
    X(TASK_LOST, "task-lost")                             \
    X(TASK_RUNS_TWICE, "task-runs-twice")                 \
    X(NEVER_TERMINATES, "never-terminates")               \
    X(TASK_INTERRUPTED, "task-interrupted")               \
    X(DEADLOCK, "deadlock")                               \
    X(COUNT_ABOVE_MAX, "count-above-max")                 \
    X(STATE_FALLS, "state-falls")                         \
    X(COUNT_WRONG, "count-wrong")                         \
    X(WORK_AFTER_TIDYING, "work-after-tidying")           \
    X(LATE_WORKER, "late-worker")                         \
    X(LATE_TASK, "late-task")                             \
    X(STOP_MISSES_TASK, "stop-misses-task")               \
    X(QUEUE_ORDER, "queue-order")                         \
    X(TOTALS_FALL, "totals-fall")                         \
    X(SCENARIO_ERROR, "scenario-error")                   \
    X(JDK_ROLLBACK_RACE, "jdk-rollback-race")             \
    X(JDK_DISCARD_OLDEST_RACE, "jdk-discard-oldest-race") \
    X(JDK_SCHEDULE_RACE, "jdk-schedule-race")

#define PROPERTY_ENUMERATOR(id, name) PROPERTY_##id,
typedef enum { PROPERTIES(PROPERTY_ENUMERATOR) PROPERTY_COUNT } Property;

typedef uint32_t PropertySet;

static inline PropertySet property_bit(Property property)
{
    return 1U << property;
}

// The races that JDK 21 has with every guard on.
static inline PropertySet property_jdk_races(void)
{
    return property_bit(PROPERTY_JDK_ROLLBACK_RACE) |
           property_bit(PROPERTY_JDK_DISCARD_OLDEST_RACE) |
           property_bit(PROPERTY_JDK_SCHEDULE_RACE);
}

static inline const char *property_name(Property property)
{
#define PROPERTY_NAME(id, name) name,
    static const char *const names[] = {PROPERTIES(PROPERTY_NAME)};
    return names[property];
}
