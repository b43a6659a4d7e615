// What Java's objects say of themselves. Free each with g_free.
#pragma once

#include "tui/stage/program/sheet.h"

// The message may be NULL.
char *thrown_to_string(Thrown thrown, const char *message);

// For a failure that is not known, what any task throws.
char *failure_to_string(Sheet *sheet, const Failure *failure);

// From a FACT_STATS.
char *pool_to_string(const Sheet *sheet, const Event *stats);

// Of a thread pool. With hooks, it is an anonymous subclass.
char *pool_class(const Sheet *sheet, int pool);
