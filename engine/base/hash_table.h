// What GLib's hash tables lack.
#pragma once

#include <glib.h>

// For a table whose keys and values are numbers.
static inline GHashTable *hash_table_copy(GHashTable *table)
{
    GHashTable *copy = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, table);
    for (void *key, *value; g_hash_table_iter_next(&each, &key, &value);)
        g_hash_table_insert(copy, key, value);
    return copy;
}
