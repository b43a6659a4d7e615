// The questions of "why?" and their causes, in words. Free what they return with g_free.
#pragma once

#include "engine/why/why.h"

// "Why was #7 rejected?"
char *reasons_question(const View *view, WhyQuestion question);

// `view` is the picture at which the question was asked.
char *reasons_cause(const View *view, const Cause *cause);
