// A rejection that a log tells of: its causes, and a scenario that brings a pool to the same state.
//
// The figures are read after the rejection, while the workers go on. So the sizes are lower bounds,
// and only what the message states outright is known.
#pragma once

#include "engine/import/importers.h"

typedef enum { LOGGED_RUNNING, LOGGED_SHUTTING_DOWN, LOGGED_TERMINATED } LoggedState;

// Whose settings the pool is built from.
typedef enum {
    OWNER_PROGRAM,
    OWNER_SPRING,
    OWNER_DUBBO,
    OWNER_DUBBO_CONSUMER,
    OWNER_ELASTICSEARCH,
} PoolOwner;

enum { NOT_LOGGED = -1 };

typedef struct {
    LoggedState state;
    int64_t size;
    int64_t active;
    int64_t queued;
    int64_t completed;
    int64_t core, max, capacity; // or NOT_LOGGED
    PoolOwner owner;
    bool threw;
    char name[64]; // in any encoding
    int line;
} Incident;

void incident_add(Import *import, Incident incident);

// As ThreadPoolExecutor.toString() ends. Free with g_free.
char *incident_text(const Incident *incident);

// Adds each cause that fits, the likeliest first, and the remedies. The pool's spec is filled in.
void incident_explain(ImportedPool *pool, const Incident *incident);
