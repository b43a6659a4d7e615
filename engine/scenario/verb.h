// All that there is to one kind of statement: how it is read, what it does, and its Java. The
// parser, the script threads, the explorer and the exporter work from these.
// engine/statements/prestart.c is a short example.
#pragma once

#include "engine/scenario/scenario.h"

typedef struct Parser Parser;         // engine/scenario/parser.h
typedef struct Invocation Invocation; // engine/interpreter/script.h
typedef struct Writer Writer;         // engine/export/writer.h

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
    // For the explorer, which takes shortcuts in a scenario that has none of these.
    VERB_CHANGES_SETTINGS = 1 << 6,
    VERB_STOPS_POOL = 1 << 7,
    VERB_READS_COMPLETED = 1 << 8, // the count of completed tasks
    VERB_READS_CLOCK = 1 << 9,
} VerbTrait;

typedef struct {
    char text[160];
} ResultText;

typedef struct {
    const char *word;
    const char *java_name; // accepted in its place
    VerbPlace place;
    unsigned traits; // VerbTraits

    // Reads on from after the word. NULL if it takes nothing.
    bool (*parse)(Parser *parser, Statement *statement);

    // The script takes a script.call step and then calls `run`, unless `first_site` says that `run`
    // begins with a step of its own.
    void (*run)(const Invocation *call);
    Site first_site;
    // Words what `run` logged, unless that was a Thrown.
    ResultText (*result)(const Event *event);

    // An expression, whose value is logged if there is a `result`; or else a function for the rest.
    const char *java;
    void (*write_java)(Writer *writer, const Statement *statement);
} Verb;

#define VERB_DECLARATOR(id, name) extern const Verb name##_verb;
VERBS(VERB_DECLARATOR)

extern const Verb *const verbs[STATEMENT_KIND_COUNT];

static inline const Verb *verb_of(const Statement *statement)
{
    return verbs[statement->kind];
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

// The usual values of `result`.
ResultText result_as_truth(const Event *event);
ResultText result_as_number(const Event *event);
