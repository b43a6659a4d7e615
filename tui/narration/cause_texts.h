// The English for each cause that has a fixed text. reasons.c fills in its blanks.
#pragma once

#include "engine/why/why.h"

extern const char *const cause_texts[CAUSE_KIND_COUNT];
