// Reads the words, numbers and durations of one line. Spaces between them never matter.
//
// A function that must find something returns false and records a problem if it does not.
#pragma once

#include "engine/base/duration.h"
#include "engine/base/problem.h"

#include <glib.h>

typedef struct {
    const char *text; // one line, after source_narrow()
    const char *at;
    int line;
    Problem *problem;
    ptrdiff_t counted; // this many bytes of the text make `column` characters
    int column;
} Scanner;

typedef struct {
    char text[PROBLEM_ARG_SIZE];
} Word;

// A list of these ends with a NULL name. Letter case, `-` and `_` make no difference.
typedef struct {
    const char *name;
    int value;
    bool is_alias; // accepted, but not offered
} Keyword;

// Of the next thing on the line.
Place scan_place(Scanner *scanner);

bool scan_at_end(Scanner *scanner);
bool scan_at_statement_end(Scanner *scanner); // the line's end, or a semicolon
bool scan_at_digit(Scanner *scanner);
bool scan_at_quote(Scanner *scanner);

// strcspn(), but what stands between quotes does not count.
size_t span_outside_quotes(const char *text, char mark);

// These take the symbol, the word or "()" only if it is next.
bool scan_try_symbol(Scanner *scanner, const char *symbol);
bool scan_try_word(Scanner *scanner, const char *word);
bool scan_try_empty_brackets(Scanner *scanner);

// The next word, without taking it. Empty if no word is next.
Word scan_peek(Scanner *scanner);

// The entry for that word, or NULL.
const Keyword *keyword_find(const Keyword *keywords, const char *word);

// The first name for a value that is in the list.
const char *keyword_name(const Keyword *keywords, int value);

bool scan_symbol(Scanner *scanner, const char *symbol);
bool scan_end(Scanner *scanner);
bool scan_keyword(Scanner *scanner, const Keyword *keywords, int *value);
bool scan_name(Scanner *scanner, Word *name);
// A name, or any 24 characters between quotes.
bool scan_text(Scanner *scanner, GQuark *text);
// Any 48 characters between quotes.
bool scan_message(Scanner *scanner, GQuark *message);
// The name of a Java method that takes nothing, with or without its brackets.
bool scan_method(Scanner *scanner, GQuark *method);
bool scan_switch(Scanner *scanner, bool *on);
bool scan_int64(Scanner *scanner, int64_t least, int64_t most, int64_t *value);

// Also takes "unbounded" for the largest int.
bool scan_int(Scanner *scanner, int least, int *value);
bool scan_bracketed_int(Scanner *scanner, int least, int *value);
bool scan_decimal(Scanner *scanner, double *value);
bool scan_time_unit(Scanner *scanner, Nanos *unit);
bool scan_nanos(Scanner *scanner, Nanos limit, Nanos *value);
bool scan_duration(Scanner *scanner, Duration *duration);

// A duration that must be above 0, since something repeats at that interval.
bool scan_period(Scanner *scanner, Duration *duration);
bool scan_bytes(Scanner *scanner, int64_t *bytes);
