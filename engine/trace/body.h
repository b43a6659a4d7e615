// What a task does, as a list of actions.
#pragma once

#include "engine/base/duration.h"
#include "engine/trace/terms.h"

#include <glib.h>

#include <stdbool.h>

enum { NESTING_LIMIT = 32 }; // of bodies, and so of tasks that run inside one another

typedef enum {
    ACTION_SLEEP,
    ACTION_CPU,
    ACTION_THROW,
    ACTION_USE,
    ACTION_JOIN,
    ACTION_SHUTDOWN,
    ACTION_FORK,    // a split is two of these at each level
    ACTION_EXECUTE, // a child that nobody waits for
    ACTION_IO,
    ACTION_LOCAL,
    ACTION_KIND_COUNT
} ActionKind;

enum { OWN_POOL = -1, NO_RUN = -1 };

typedef struct {
    LocalUse use;
    uint8_t key;  // among the header's locals
    GQuark value; // that is stored
} LocalAccess;

typedef struct Body Body;

typedef struct {
    ActionKind kind;
    Duration duration;
    int resource;
    const Body *child;
    int copies;      // of the child
    bool pinned;     // it stands inside pinned(…)
    bool is_checked; // what it throws
    int pool;        // that it is for, or OWN_POOL
    int only_run;    // of its task, from 1; 0 for every run, and NO_RUN for none
    LocalAccess local;
    GQuark method;  // that stands for it in Java, or 0
    GQuark message; // of what it throws, or 0
} Action;

// What follows a try block around a body's actions.
typedef enum {
    HANDLER_NONE,
    HANDLER_CATCH,   // a throw ends the actions, and the task returns normally
    HANDLER_FINALLY, // the last action, which clears a ThreadLocal, happens however the others end
} Handler;

struct Body {
    const char *text; // without its name
    GQuark name;      // of its tasks, or 0
    int number;       // from 1; what events call it
    uint32_t statement;
    int64_t tasks;        // one run of it makes this many, itself included
    int last_special_run; // the highest that an on-run names, or 0
    Handler handler;
    int length;
    Action actions[];
};

static inline bool body_is_finally(const Body *body, const Action *action)
{
    return body->handler == HANDLER_FINALLY && action == &body->actions[body->length - 1];
}
