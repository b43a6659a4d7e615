// The words that Java keeps for itself.
#pragma once

#include <stdbool.h>

bool is_java_keyword(const char *word);
