// A scenario with choices in it, for a learner to mend: `pool core={1|*4|1..8}`.
#pragma once

#include "lessons/conditions/fields.h"

enum { CHOICE_LIMIT = 8, OPTION_LIMIT = 20 };

// For each choice, the index of one of its options.
typedef struct {
    int of[CHOICE_LIMIT];
} Picks;

typedef struct {
    char *before;       // the text since the choice before
    GPtrArray *options; // of strings; numbers are in their order
    Place place;
} Choice;

typedef struct {
    Choice choices[CHOICE_LIMIT];
    int count;
    char *after;
    Picks start, solution;
} Choices;

// NULL and a problem if the braces are wrong, or if there are none.
Choices *choices_parse(Excerpt text, Problem *problem);
void choices_free(Choices *choices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Choices, choices_free)

// The scenario with these options. Free it with g_free.
char *choices_fill(const Choices *choices, Picks picks);

static inline int choices_option_count(const Choices *choices, int choice)
{
    return (int)choices->choices[choice].options->len;
}

// Goes through every combination, from all zeros. False after the last.
bool choices_next(const Choices *choices, Picks *picks);
