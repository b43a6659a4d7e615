// The words that can begin a line, and how the rest of that line is read.
#pragma once

#include "engine/scenario/scenario.h"

typedef struct Parser Parser;

typedef enum {
    VERB_IN_SCRIPT,     // its thread runs it when it gets there
    VERB_ON_OWN_THREAD, // its thread only starts another, which runs it
    VERB_DECLARATION,   // holds for the whole run, wherever it stands
    VERB_BLOCK,         // opens or closes one
} VerbPlace;

typedef enum {
    // For the parser.
    VERB_ONCE = 1 << 0,
    VERB_UNLISTED = 1 << 1,          // left out where an error says what was expected
    VERB_REWRITTEN = 1 << 2,         // saving a run may move, add or drop it, so it takes no step
    VERB_NEEDS_THREAD_POOL = 1 << 3, // has no meaning for the other executors
    VERB_NAMES_TASK = 1 << 4,
    VERB_NEEDS_FUTURE = 1 << 5, // of the task that it names
    VERB_NEEDS_STAGE = 1 << 6,
    VERB_NEEDS_SCHEDULED_POOL = 1 << 7,
    VERB_NO_POOL = 1 << 8, // it is for none, or for that of the task that it names
    // For the explorer, which takes shortcuts in a scenario that has none of these.
    VERB_CHANGES_SETTINGS = 1 << 9,
    VERB_STOPS_POOL = 1 << 10,
    VERB_READS_COMPLETED = 1 << 11, // the count of completed tasks
    VERB_READS_CLOCK = 1 << 12,
    VERB_SEES_TERMINATION = 1 << 13,
} VerbTrait;

typedef struct {
    const char *word;
    const char *java_name; // accepted in its place
    VerbPlace place;
    unsigned traits; // VerbTraits
    Purpose purpose;
    // Reads on from after the word. NULL if it takes nothing.
    bool (*parse)(Parser *parser, Statement *statement);
} Verb;

extern const Verb verbs[STATEMENT_KIND_COUNT];

static inline const Verb *verb_of(const Statement *statement)
{
    return &verbs[statement->kind];
}

static inline bool statement_has(const Statement *statement, VerbTrait trait)
{
    return verb_of(statement)->traits & trait;
}

// Whether a learner can add it to a run that has begun.
static inline bool verb_is_action(const Verb *verb)
{
    return verb->place == VERB_IN_SCRIPT || verb->place == VERB_ON_OWN_THREAD;
}
