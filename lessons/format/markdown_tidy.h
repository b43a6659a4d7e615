// Rewrites Markdown that people type, and that md4c would misread, into Markdown that it reads as
// meant. Lines keep their numbers.
#pragma once

#include <stddef.h>

// A copy of the text, tidied from byte `start` on. Free it with g_free.
char *markdown_tidy(const char *text, size_t start);
