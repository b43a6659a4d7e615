// A stride is one move of the search: a timer, or as many steps of one thread as go together.
#pragma once

#include "engine/explore/trial.h"

typedef struct {
    ThreadId thread; // 0 for the timer
    uint8_t place;
    uint8_t steps;
} Stride;

typedef struct {
    int places; // among which a worker that joined the set could choose
    PropertySet broken;
    bool reached_goal;
    bool too_large;
} StrideResult;

// The strides that can be made, with those of `favourite` first. Returns how many.
int stride_choices(Trial *trial, const Reduction *reduction, ThreadId favourite, Stride *strides);

// Fills in the stride's steps. It ends early at the goal, or at a violation that is not allowed.
StrideResult stride_make(Trial *trial, const Reduction *reduction, const ExploreOptions *options,
                         void *watcher, Stride *stride);
