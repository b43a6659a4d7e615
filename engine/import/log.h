// Finds the rejections in a log as it streams past, in constant memory.
#pragma once

#include "engine/import/import.h"

typedef struct Log Log;

Log *log_new(void);
void log_free(Log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Log, log_free)

// The next bytes, which may be cut anywhere and need not be text.
void log_feed(Log *log, const char *bytes, size_t size);

// Adds a pool for each one that rejected, and again if it also rejected once it was shut down.
void log_finish(Log *log, Import *import);
