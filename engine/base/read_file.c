#include "engine/base/read_file.h"

#include "engine/base/source.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

static char *refuse(Problem *problem, int error)
{
    const char *message = error == ENOENT   ? N_("there is no such file")
                          : error == EISDIR ? N_("this is a folder, not a file")
                          : error == EACCES ? N_("you have no permission to read this file")
                                            : N_("the file cannot be read: %s");
    PROBLEM(problem, (Place){0}, message, strerror(error));
    return NULL;
}

char *file_read(const char *path, size_t *size, Problem *problem)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file)
        return refuse(problem, errno);
    g_autofree char *bytes = g_malloc(SOURCE_SIZE_LIMIT + 2);
    *size = fread(bytes, 1, SOURCE_SIZE_LIMIT + 1, file);
    bytes[*size] = '\0';
    int error = ferror(file) ? errno : 0;
    if (file != stdin)
        fclose(file);
    return error ? refuse(problem, error) : g_memdup2(bytes, *size + 1);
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
