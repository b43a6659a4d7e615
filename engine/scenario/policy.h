// The rejection policies of the scenario language. engine/interpreter/policies.c has the table.
#pragma once

#include "engine/pool/pool.h"
#include "engine/scenario/duration.h"

typedef struct {
    PolicyKind kind; // its row: the JDK's four, and then ours from POLICY_CUSTOM on
    Duration period;
} PolicySpec;

typedef struct {
    const char *word;
    const char *java_class;
    const char *meaning; // N_(): a few words, beside its name in the form
    bool takes_period;   // as in retry(1s)

    // Only for those that the JDK lacks. `install` is optional, and hears that a pool is given it.
    void (*install)(const PolicySpec *spec);
    Thrown (*handle)(const Policy *policy, Pool *pool, Task *task);
} PolicyType;

extern const PolicyType policy_types[];
extern const int policy_type_count;
