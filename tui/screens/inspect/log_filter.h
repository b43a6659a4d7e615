// Which steps a few typed words mean. A step must fit every word:
//
//   #7, 7      it is about that task
//   w3, main   that thread takes it, or is acted on or woken by it
//   any other  it occurs in the step's words, site, method or result, or in the task's fate
//
// Steps of one kind read alike but for their numbers, so each kind is put into words only once.
#pragma once

#include "engine/trace/header.h"

typedef struct LogFilter LogFilter;

LogFilter *log_filter_new(const TraceHeader *header, const char *words);
void log_filter_free(LogFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LogFilter, log_filter_free)

bool log_filter_passes(LogFilter *filter, const Event *event);
