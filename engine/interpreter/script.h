// What a statement has to work with when a script runs it.
#pragma once

#include "engine/interpreter/interpreter.h"
#include "engine/scenario/verb.h"

typedef struct {
    const Statement *statement;
    PoolInstance *pool;
    Job *job; // the task that it names
} Invocation;

// Does nothing for a declaration.
void statement_run(const Invocation *call);

// The step with which a thread begins that script.
Site script_first_site(const Scenario *scenario, const Script *script);
