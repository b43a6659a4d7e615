// A transition is one move of the search: a timer, or as many steps of one thread as go together.
#pragma once

#include "engine/explore/search_state.h"

typedef struct {
    ThreadId thread; // 0 for the timer
    uint8_t place;
    uint8_t steps;
} Transition;

typedef struct {
    int places; // among which a worker that joined the set could choose
    PropertySet broken;
    bool reached_goal;
    bool too_large;
} TransitionResult;

// The transitions that can be made, with those of `favourite` first. Returns how many.
int transition_choices(SearchState *search, const Reduction *reduction, ThreadId favourite,
                       Transition *transitions);

// Fills in the transition's steps. It ends early at the goal, or at a violation that is not
// allowed.
TransitionResult transition_make(SearchState *search, const Reduction *reduction,
                                 const ExploreOptions *options, void *watcher,
                                 Transition *transition);
