// Statements about a run, such as "workers = 4 and task 7 is rejected", and moments in one, such as
// "w1 at get-task.cas lost x2 then settled". watch.h says whether they hold.
#pragma once

#include "lessons/conditions/fields.h"
#include "lessons/conditions/traits.h"

typedef enum {
    CONDITION_ALL_OF,
    CONDITION_ANY_OF,
    CONDITION_NOT,
    CONDITION_COMPARE,
    CONDITION_EVER,
    CONDITION_COUNT, // how often its part has happened
    CONDITION_NUMBER,
    CONDITION_TRAIT,
    CONDITION_GIVES, // a statement's latest logged result
} ConditionKind;

// Whom a trait is asked of.
typedef enum { AMONG_ONE, AMONG_TASKS, AMONG_WORKERS, AMONG_THREADS } Among;

// The orders of two values that a comparison accepts.
enum { ORDER_LESS = 1, ORDER_EQUAL = 2, ORDER_GREATER = 4 };

// A node of the tree. Figures are nodes too, and truth is a figure: 0 or 1.
typedef struct {
    ConditionKind kind;
    Unit unit;
    char *text; // as it was written, tidied
    Place place;
    GPtrArray *parts; // of Condition
    bool momentary;   // it speaks of the step just taken, so each such step is a new occasion
    unsigned orders;
    double number;
    const Trait *trait;
    Query query;
    Among among;
    bool of_task;
    bool every; // of those it is asked of; otherwise any one will do
    char *statement, *result;
} Condition;

// The header gives the names of threads and resources. NULL and a problem if the text is wrong.
Condition *condition_parse(Excerpt line, const TraceHeader *header, Problem *problem);
void condition_free(Condition *condition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Condition, condition_free)

static inline const Condition *condition_part(const Condition *condition, guint index)
{
    return g_ptr_array_index(condition->parts, index);
}

// A moment is reached by legs, with "then" between them.
typedef struct {
    Condition *condition; // a number for a time on the clock
    int times;
} Leg;

typedef GArray Moment; // of Leg

Moment *moment_parse(Excerpt line, const TraceHeader *header, Problem *problem);
void moment_free(Moment *moment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moment, moment_free)
