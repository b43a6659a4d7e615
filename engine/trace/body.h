// What a task does, as a list of actions.
#pragma once

#include "engine/base/duration.h"

#include <stdbool.h>

enum { NESTING_LIMIT = 32 }; // of bodies, and so of tasks that run inside one another

typedef enum {
    ACTION_SLEEP,
    ACTION_CPU,
    ACTION_THROW,
    ACTION_USE,
    ACTION_JOIN,
    ACTION_SHUTDOWN,
    ACTION_FORK, // a split is two of these at each level
    ACTION_KIND_COUNT
} ActionKind;

typedef struct Body Body;

typedef struct {
    ActionKind kind;
    Duration duration;
    int resource;
    const Body *child;
    int copies;  // of the child
    bool pinned; // it stands inside pinned(…)
} Action;

struct Body {
    const char *text;
    int number; // from 1; what events call it
    uint32_t statement;
    int64_t tasks; // one run of it makes this many, itself included
    int length;
    Action actions[];
};
