// Where the JDK's classes are watched. A probe is found by the names of a method and of what that
// calls, so one table serves every version from 8 on.
#pragma once

#include "engine/recording/record.h"

#include <stdbool.h>

#define CONCURRENT "java/util/concurrent/"

typedef enum {
    // The call is replaced by one of a wrapper, which makes it and records it.
    PROBE_ATOMIC, // together, under the agent's lock. Never for code that may block
    PROBE_LOCK,   // the same for an attempt to lock; then it waits, if that failed
    PROBE_BEFORE,
    PROBE_AFTER,
    PROBE_AROUND,
    // A call that only records is added.
    PROBE_ENTRY,
    PROBE_EXIT,  // before each return or throw
    PROBE_STORE, // after a write to the field
} ProbeStyle;

// What the agent looks up for the record, besides what it is passed.
typedef enum {
    LOOKUP_NOTHING,
    LOOKUP_PRESENCE, // whether the object is there
    LOOKUP_HASH,
    LOOKUP_THREAD,
    LOOKUP_WORKER,
    LOOKUP_CTL,
    LOOKUP_LINE,
    LOOKUP_TASK,
    LOOKUP_POOL,
    LOOKUP_SETTING,
    LOOKUP_THROWABLE,
    LOOKUP_FUTURE_STATE,
    LOOKUP_SCHEDULE,
} Lookup;

typedef enum {
    PROBE_FREE = 1 << 0,     // --step does not hold a thread here
    PROBE_BRIEF = 1 << 1,    // it comes just after another, so the clock need not be read
    PROBE_ALWAYS = 1 << 2,   // even if its object has no number
    PROBE_OPTIONAL = 1 << 3, // some versions lack it
} ProbeFlag;

typedef struct {
    const char *method; // NULL for any but constructors
    // A call such as "AtomicInteger.get" or ".terminated", a field's name, or part of a descriptor.
    const char *target;
    int nth; // of those calls in the method, from 1; 0 for all that no earlier row takes
    RecordKind kind;
    ProbeStyle style;
    Lookup lookup;
    unsigned flags;
} Probe;

typedef struct {
    const char *name;
    const Probe *probes;
    int probe_count;
    bool has_number; // it gets the field NUMBER_FIELD. For other classes the agent finds a number
    int owner_slot;  // the variable that holds what its records are about; 0 is `this`
} WatchedClass;

// Of a pool, in it and in its queue; or of a future. With 0, nothing is recorded.
#define NUMBER_FIELD "poolscope$number"

enum { WATCHED_CLASS_COUNT = 15, PROBES_IN_CLASS = 256 };
extern const WatchedClass watched_classes[WATCHED_CLASS_COUNT];

// NULL if it is not watched.
const WatchedClass *watched_class_named(const char *name);

// Wrappers name their probe by a number.
static inline int probe_number(const WatchedClass *watched, const Probe *probe)
{
    return (int)(watched - watched_classes) * PROBES_IN_CLASS + (int)(probe - watched->probes);
}

static inline const Probe *probe_numbered(int number)
{
    return &watched_classes[number / PROBES_IN_CLASS].probes[number % PROBES_IN_CLASS];
}

static inline bool probe_wraps(const Probe *probe)
{
    return probe->style < PROBE_ENTRY;
}
