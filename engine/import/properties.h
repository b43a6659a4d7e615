// Spring Boot's settings as a flat list: from YAML, a properties file, environment variables or
// command-line options.
#pragma once

#include "engine/base/problem.h"

#include <glib.h>

typedef struct {
    const char *key;     // with dots, as it was written
    const char *relaxed; // its letters and digits in lower case, which is what Spring compares
    const char *value;
    Place place;
    int document; // from 0; a file may hold several, each for a profile
} Property;

typedef struct {
    GArray *list;
    int document;       // the last
    Problem fault;      // of YAML that is about a pool and cannot be read
    GHashTable *values; // by relaxed key; NULL if repeated, or set in a later document
    GStringChunk *texts;
    GRegex *entry;
} Properties;

// Any text is accepted, and what is no setting is passed over.
Properties *properties_read(const char *text);
void properties_free(Properties *properties);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Properties, properties_free)

// NULL past the last.
static inline const Property *property_at(const Properties *properties, guint index)
{
    return index < properties->list->len ? &g_array_index(properties->list, Property, index) : NULL;
}

// Free with g_free.
char *properties_relax(const char *key);

typedef struct {
    char *value; // or else the fallback, or else NULL; free with g_free
    bool is_settled;
    char key[PROBLEM_ARG_SIZE]; // that would settle it
} Resolved;

// Looks up `${key}` or `${key:fallback}`. Plain text stands for itself.
Resolved properties_resolve(const Properties *properties, const char *text);

// The same for a setting, which may also be a shell's $NAME or Maven's @name@.
Resolved properties_value(const Properties *properties, const Property *property);

// For the YAML reader.
void properties_add(Properties *properties, const char *key, const char *value, Place place);
void properties_add_line(Properties *properties, const char *line, Place place);

// False and a problem, with nothing added, if the text is not YAML. One that is a bare string, as a
// properties file is to YAML, gives false and no problem.
bool properties_add_yaml(Properties *properties, const char *text, Problem *problem);
