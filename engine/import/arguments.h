// Reads one argument of a call into a pool's options. What the text does not settle gets a
// stand-in, and a note that names it.
#pragma once

#include "engine/import/importers.h"
#include "engine/import/value.h"

typedef struct {
    Code code;
    ImportedPool *pool;
    bool is_spring;
    bool prestarts;
    PoolOptions given; // by a setter
} CodeReader;

typedef void ArgumentReader(CodeReader *reader, TokenSpan argument);

ArgumentReader argument_core, argument_max, argument_queue, argument_core_timeout,
    argument_spring_capacity, argument_keep_alive_seconds, argument_prefix, argument_daemon;

// `parameter` is Java's name for it. A switch is 1 or 0.
int argument_number(CodeReader *reader, TokenSpan argument, PoolOptions options,
                    const char *parameter, int stand_in);
void argument_keep_alive(CodeReader *reader, TokenSpan count, TokenSpan unit);

// Makes the options unknown, because they depend on the number of processors.
void argument_doubt_processors(CodeReader *reader, PoolOptions options, const char *parameter);

// Where the class or method is named, if the argument comes from `new Name(…)` or `Name(…)`.
int argument_maker(const CodeReader *reader, TokenSpan argument);

// Whether that call is all of it, and names nothing that the text itself declares.
bool argument_is_plain_call(const CodeReader *reader, TokenSpan argument);

// Refuses `owner.word` at the word, if `meant` is not NULL.
void argument_refuse_misspelt(CodeReader *reader, int word, const char *owner, const char *meant);
