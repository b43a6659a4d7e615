// A scenario on screen, with the whole stage to itself and the learner at the controls.
#pragma once

#include "engine/scenario/scenario.h"
#include "lessons/builtin/examples.h"
#include "tui/stage/stage.h"

// Words in the current language, to free with g_free. `self` must outlive the screen.
typedef struct {
    char *(*write)(const void *self);
    const void *self;
} Conclusion;

typedef struct {
    const char *path;         // the scenario's file, for the title; it is copied
    const Example *example;   // or the example that it is
    const char *title;        // or a title, N_(). With none of the three, it is the sandbox
    StepTest *opens_at;       // optional: it runs on to the first such step
    StepNumber opens_at_step; // or to this one
    StepNumber plays_to;      // optional: it plays up to this step,
    Conclusion conclusion;    // and says this there
    bool live;
    bool opens_lab; // the dashboard stands in front, as it does for any load
    bool what_if;   // a side trip from another screen: leaving it asks nothing and keeps nothing
} PlayOptions;

// These push the screen, paused at the start unless the options say otherwise. The first takes the
// scenario over.
void play_screen_open(Scenario *scenario, PlayOptions options);
void play_screen_open_example(const Example *example);
// For StageSetup.open_what_if.
void play_screen_open_what_if(Scenario *scenario, bool live);

// A small pool with nothing to do yet.
Scenario *play_sandbox_scenario(void);
// Parses a scenario that is part of the program, and so is known to be right.
Scenario *play_builtin_scenario(const char *text);
