// Cuts the template of an exported program down to what one scenario needs.
//
//   //if a b … //end     lines that are kept if a or b is needed; such blocks nest
//   code //if a b        one such line
//   code //unless a      one line that is kept otherwise
//   //insert name        a part that the exporter wrote
//   @Body                the type of a task's body, which takes its task only if one needs it
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const GString *text;
} TemplatePart;

// `needs` is a set of names, and `parts` ends with one that has no name. Parts are copied as they
// are and never read as template. Free with g_free.
char *template_fill(const char *template, GHashTable *needs, const TemplatePart *parts);
