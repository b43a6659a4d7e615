// Random scenarios for property tests. Free each with g_free().
#pragma once

#include "engine/base/random.h"

// A small scenario of several threads that uses most of the language.
char *random_scenario(Random *random);

// The same with pools of every kind, and the statements of docs/programs.md.
char *random_program(Random *random);

// These are so small that the explorer can search most of them to the end.
char *tiny_scenario(Random *random);
char *tiny_program(Random *random);  // has a scheduled pool beside a plain one
char *tiny_shutdown(Random *random); // shuts down while tasks arrive, often with a guard off
