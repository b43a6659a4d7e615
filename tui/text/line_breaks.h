// Where a line of English or Chinese may end: the pair rules of Unicode's line breaking (UAX #14).
#pragma once

#include <stdbool.h>
#include <stddef.h>

// For each of `length` bytes, which are whole characters, whether a line may begin with it.
void line_breaks_find(const char *text, size_t length, bool *may_begin);
