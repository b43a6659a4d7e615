#include "engine/base/read_file.h"

#include "engine/base/source.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

char *file_refuse(Problem *problem, int error)
{
    const char *message = error == ENOENT   ? N_("there is no such file")
                          : error == EISDIR ? N_("this is a folder, not a file")
                          : error == EACCES ? N_("you have no permission to read this file")
                                            : N_("the file cannot be read: %s");
    PROBLEM(problem, (Place){0}, message, strerror(error));
    return NULL;
}

static void read_until(FILE *file, GString *bytes, size_t most)
{
    char block[BUFSIZ];
    for (size_t got;
         bytes->len < most && (got = fread(block, 1, MIN(sizeof block, most - bytes->len), file));)
        g_string_append_len(bytes, block, (gssize)got);
}

char *file_read_up_to(const char *path, size_t (*limit_for)(const char *bytes, size_t size),
                      size_t *size, Problem *problem)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return file_refuse(problem, errno);
    g_autoptr(GString) bytes = g_string_new(NULL);
    read_until(file, bytes, limit_for ? FILE_PROBE_SIZE : SOURCE_SIZE_LIMIT + 1);
    if (limit_for && !feof(file))
        read_until(file, bytes, limit_for(bytes->str, bytes->len) + 1);
    int error = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    *size = bytes->len;
    return error ? file_refuse(problem, error) : g_string_free(g_steal_pointer(&bytes), FALSE);
}

char *file_read(const char *path, size_t *size, Problem *problem)
{
    return file_read_up_to(path, NULL, size, problem);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static char *sort_key(const char *name)
{
    g_autofree char *valid = g_filename_display_name(name);
    return g_utf8_collate_key_for_filename(valid, -1);
}

static int compare_names(const void *a, const void *b, void *keys)
{
    return strcmp(g_hash_table_lookup(keys, *(char *const *)a),
                  g_hash_table_lookup(keys, *(char *const *)b));
}

static void sort_names(GPtrArray *names)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < names->len; i++)
        g_hash_table_insert(keys, names->pdata[i], sort_key(names->pdata[i]));
    g_ptr_array_sort_with_data(names, compare_names, keys);
}

GPtrArray *folder_list(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing)
        return NULL;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (*name != '.' && g_ascii_strncasecmp(name, "README", strlen("README")) != 0)
            g_ptr_array_add(names, g_strdup(name));
    sort_names(names);
    return names;
}
