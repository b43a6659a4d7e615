// Fills the blanks of a text with the values of an event.
//
// A blank is {field} or {field:form}. Blanks have names, so a translation may order them freely.
//
//   fields   thread other woke task time   count state (of ctl)   answer (the result as a word)
//            statement   result (that a statement logs)   pool   parallelism (of the pool)
//            and those of the event's own kind, as engine/trace/event.h names them
//   forms    tasks workers (counted nouns)   limit (∞ if unbounded)   time   task   thread
//            count state (of a ctl)   run-state   policy   thrown   future   ending   interrupt
//            setting   setting-value   resource   permits   yes-no   pool   local (a key)   text
//
// Values go in as they are, so braces in a user's text stay text.
#pragma once

#include "engine/view/view.h"

// Translate the text first. A blank that is not listed above stays as it is. Free with g_free.
char *blanks_fill(const char *text, const TraceHeader *header, const Event *event);

typedef struct {
    const char *name; // NULL ends a list
    int64_t value;
} Blank;

// The same with the name of every task that the view knows, and with more fields unless those are
// NULL. Without a view, a task has its name only where the event names its body.
char *blanks_fill_in(const char *text, const View *view, const Event *event, const Blank *more);

// Takes the names of tasks out of a filled text again. Free with g_free.
char *blanks_without_names(const char *text);

// NULL unless the event names one.
const Body *body_in_event(const TraceHeader *header, const Event *event);

// What an entry of a ledger's log is about: a statement, or a task's own read. Free with g_free.
char *logged_words(const TraceHeader *header, const Event *event);
