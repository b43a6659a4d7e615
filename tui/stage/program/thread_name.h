// The names that Java's thread factories give.
#pragma once

#include "tui/stage/program/sheet.h"

// Thread.getName() of the thread that took that step. For a carrier, it is its virtual thread's.
// Free with g_free.
char *thread_java_name(const Sheet *sheet, StepNumber step);
// Of a thread at the cursor, as a dump lists it: a carrier has its own name.
char *thread_dumped_name(const Sheet *sheet, const ThreadView *thread);
