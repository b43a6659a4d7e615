// Lines of the form `name: value`, as in a lesson's header and its stop and task blocks.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

// A piece of a lesson file, and where it starts.
typedef struct {
    char *text;
    Place place;
} Excerpt;

// An array of Excerpt: the lines that are neither empty nor a # comment. Free with g_array_unref.
GArray *excerpt_lines(Excerpt excerpt);

// Which of `names` (ended by NULL) the line gives, or -1 and a problem. Free the value's text with
// g_free.
int field_read(Excerpt line, const char *const *names, Excerpt *value, Problem *problem);

// Reads a value as a whole number from 1 to `most`. False if it is anything else.
bool field_number(const char *text, int most, int *number);

// Records that `word` is none of `known` (ended by NULL), with the nearest of them or else the
// whole list. Returns false.
bool problem_unknown_word(Problem *problem, Place place, const char *word,
                          const char *const *known);
