// Random scenarios, small and dense in ties, zeros and full queues.
#pragma once

#include <stdint.h>

// The same arguments always give the same text. It may name a task that turns out not to be a
// future, which the reference runner calls invalid. Free with g_free.
char *generate_scenario(uint64_t seed, int jdk);
