// The values of Java's expressions, as far as the pasted text settles them.
#pragma once

#include "engine/base/nanos.h"
#include "engine/import/names.h"
#include "engine/import/properties.h"

enum { ASSUMED_PROCESSORS = 8 };

typedef struct {
    const Tokens *tokens;
    const Names *names;
    const Properties *properties; // those that were pasted with the code
    // The brackets of a subclass's constructor or a helper, and of the call that is read; or 0.
    int parameters, arguments;
} Code;

// A guess, such as a setting's fallback, is a good stand-in and no more.
typedef enum { VALUE_UNKNOWN, VALUE_GUESSED, VALUE_KNOWN } Certainty;

typedef struct {
    Certainty certainty;
    int64_t number;             // 1 and 0 for true and false
    bool counts_processors;     // it took availableProcessors() to be ASSUMED_PROCESSORS
    char key[PROBLEM_ARG_SIZE]; // the setting that would settle it, or empty
} Value;

Value value_of(const Code *code, TokenSpan span);

// NULL if it is unknown. Free with g_free.
char *value_string(const Code *code, TokenSpan span, Value *value);

// If the span is a variable that can have only one value, that value; otherwise the span itself.
TokenSpan value_definition(const Code *code, TokenSpan span);

typedef struct {
    const char *name;
    const char *conversion;
    Nanos length;
} TimeUnit;

// TimeUnit's constants, ended by one with no name.
extern const TimeUnit TIME_UNITS[];

// The length of the constant at this token, or 0.
Nanos value_time_unit(const Tokens *tokens, int index);
