// The rows of the parameter form: what each shows, and how the keys change it.
#pragma once

#include "engine/scenario/scenario.h"

typedef enum {
    FIELD_CORE,
    FIELD_MAX,
    FIELD_KEEP_ALIVE,
    FIELD_UNIT,
    FIELD_QUEUE,
    FIELD_CAPACITY,
    FIELD_FACTORY,
    FIELD_HANDLER,
    FIELD_CORE_TIMEOUT,
    FIELD_COUNT
} FormField;

// The parameters while they are edited. They need not be ones that Java takes.
typedef struct {
    PoolSpec base; // gives whatever has no row
    int values[FIELD_COUNT];
} Draft;

Draft draft_of(const PoolSpec *pool);
PoolSpec draft_pool(const Draft *draft);

// Java's name for the parameter.
const char *form_field_name(FormField field);
// What the present value means, translated.
const char *draft_meaning(const Draft *draft, FormField field);
// Free it with g_free().
char *draft_value_text(const Draft *draft, FormField field);
bool draft_is_number(const Draft *draft, FormField field);
// To the next value in this direction. Choices go round, and numbers take ever longer strides.
void draft_adjust(Draft *draft, FormField field, int direction);
