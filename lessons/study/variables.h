// The variables of a drill topic. Rules, one a line, say how each is drawn, and may use those
// above:
//
//   core = 1..3
//   max = core+1..core+3
//   total = 2*max-1
//   queue = linked|array({max})
//
// In text, {queue} is a value and {max+core*2} a sum. {queue?unbounded|bounded} is the wording that
// goes with the value, by its place in the rule, and may hold variables itself.
#pragma once

#include "engine/base/random.h"

#include <glib.h>

typedef GHashTable Variables;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Variables, g_hash_table_unref)

Variables *variables_draw(const char *rules, Random *random);

// Free it with g_free.
char *variables_fill(Variables *variables, const char *text);
