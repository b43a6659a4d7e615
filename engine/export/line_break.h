// Where a programmer would break a line of Java.
#pragma once

#include <stddef.h>

// Columns on screen, of which a Chinese letter takes two.
int java_width(const char *code, size_t length);

// How many bytes to keep on a line of `room` columns, when the next has `next_room`. The line goes
// over only if it has no place to break.
size_t java_line_break(const char *code, int room, int next_room);
