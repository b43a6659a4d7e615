// The list of a task to restore guards: each item is a line that the executor lacks.
#pragma once

#include "lessons/format/lesson.h"
#include "lessons/format/markdown.h"

enum { GAP_LIMIT = 6 };

// Whether a "task" block with this text says "goal: safe".
bool gaps_are_wanted(const char *fields);

// Takes the closing `guard: ID` off the latest item, which was read from that paragraph.
bool gaps_name_guard(Question *gaps, const Block *paragraph, Problem *problem);

bool gaps_check(const Section *task, Problem *problem);

// The guards of all the gaps, and of those that are marked.
GuardSet gaps_all(const Question *gaps);
GuardSet gaps_needed(const Question *gaps);

static inline int guards_in(GuardSet set)
{
    return __builtin_popcount(set);
}
