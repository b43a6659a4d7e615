// Scenarios and their runs, for tests of the engine.
#pragma once

#include "engine/interpreter/schedule_reader.h"
#include "engine/view/ledger.h"

// Fails the test if the text is wrong.
Scenario *must_parse(const char *text);

typedef struct {
    Scenario *scenario;
    Ledger *ledger;
    RunSummary summary;
    Problem problem;
} Played;

// Runs the text to its end.
Played play_text(const char *text, RunOptions options);
void played_clear(Played *played);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Played, played_clear)

// Each task's outcome in order, with spaces between. Valid until the next call.
const char *played_outcomes(const Played *played);

// A small scenario of several threads that uses most of the language. Free it with g_free().
char *random_scenario(Random *random);

// The same with pools of every kind, and the statements of docs/programs.md.
char *random_program(Random *random);
