// Fills the blanks of a text with the values of an event.
//
// A blank is {field} or {field:form}. Blanks have names, so a translation may order them freely.
//
//   fields   thread other woke task time   a b c value   count state (of ctl)
//            answer (the result as a word)   statement   result (that a statement logs)
//   forms    tasks workers (counted nouns)   limit (∞ if unbounded)   time   task   thread
//            count state (of a ctl)   run-state   policy   thrown   future   ending   interrupt
//            setting   setting-value   resource   permits   timed (of IdleFlag bits)
//
// Values go in as they are, so braces in a user's text stay text.
#pragma once

#include "engine/scenario/scenario.h"
#include "engine/trace/event.h"

// Translate the text first. A blank that is not listed above stays as it is. Free with g_free.
char *blanks_fill(const char *text, const Scenario *scenario, const Event *event);
