// The English for each cause that has a fixed text. reasons.c fills in its blanks.
#pragma once

#include "engine/why/why.h"

const char *cause_text(const Cause *cause);
