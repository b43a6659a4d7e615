// What a statement has to work with when a script runs it.
#pragma once

#include "engine/interpreter/interpreter.h"
#include "engine/scenario/verb.h"

struct Invocation {
    Interpreter *interpreter;
    const Statement *statement;
    Job *job; // the task that it names
};

// Each is the step that logs the statement's result.
void script_log_number(int number);
void script_log_thrown(Thrown thrown);

// The statement's duration, as it is drawn in every run of the scenario.
Nanos statement_duration(const Scenario *scenario, const Statement *statement);

static inline Nanos call_duration(const Invocation *call)
{
    return statement_duration(call->interpreter->scenario, call->statement);
}
