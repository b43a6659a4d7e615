// Scenarios and their runs, for tests of the engine.
#pragma once

#include "engine/interpreter/schedule_reader.h"
#include "engine/view/ledger.h"
#include "tests/support/random_scenarios.h"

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

// Declares `played`, a run of the text on the model.
#define PLAY(text) g_auto(Played) played = play_text(text, (RunOptions){0})

// Each task's outcome in order, with spaces between. Valid until the next call.
const char *played_outcomes(const Played *played);

// Each logged result in the same way, with a ! after a ThreadLocal's value that has leaked.
const char *played_log(const Played *played);
