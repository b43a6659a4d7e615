#include "engine/jvm/source_search.h"

#include "engine/base/read_file.h"
#include "engine/base/source.h"

#include <string.h>

static char *read_source(const char *path)
{
    size_t size;
    g_autofree char *bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, &size, &(Problem){0}) : NULL;
    char *text = bytes ? source_decode(bytes, size, &(Problem){0}) : NULL;
    // In another encoding, the code is still good to read.
    return text || !bytes || size > SOURCE_SIZE_LIMIT ? text
                                                      : g_utf8_make_valid(bytes, (gssize)size);
}

// Classes and jars lie below their project, as in out, target/classes or build/classes/java/main.
static char *search_from(const char *place, const char *path)
{
    static const char *const ups[] = {".", "..", "../..", "../../../.."};
    static const char *const roots[] = {".", "src/main/java", "src", "src/test/java",
                                        "src/main/kotlin"};
    char *text = NULL;
    for (size_t up = 0; up < (place ? G_N_ELEMENTS(ups) : 1); up++) {
        for (size_t root = up > 1; root < G_N_ELEMENTS(roots) && !text; root++) {
            g_autofree char *file =
                g_build_filename(place ? place : ".", ups[up], roots[root], path, NULL);
            text = read_source(file);
        }
    }
    return text;
}

static char *search_list(const char *list, const char *path)
{
    g_auto(GStrv) places = g_strsplit(list, G_SEARCHPATH_SEPARATOR_S, 0);
    char *text = NULL;
    for (char **place = places; *place && !text; place++) {
        g_autofree char *folder =
            g_file_test(*place, G_FILE_TEST_IS_DIR) ? g_strdup(*place) : g_path_get_dirname(*place);
        text = search_from(folder, path);
    }
    return text;
}

char *source_search(const char *const *arguments, const char *path)
{
    static const char *const path_options[] = {"-cp", "-classpath", "--class-path", "-jar", NULL};
    g_autofree char *name = g_path_get_basename(path);
    char *text = NULL;
    if (strstr(path, "..") || !strchr(name, '.'))
        return NULL;
    for (const char *const *word = arguments; *word && !text; word++) {
        g_autofree char *last = g_path_get_basename(*word);
        if (strcmp(last, name) == 0)
            text = read_source(*word);
    }
    for (const char *const *word = arguments; *word && !text; word++) {
        if (g_str_has_suffix(*word, ".java") ||
            (word > arguments && g_strv_contains(path_options, word[-1])))
            text = search_list(*word, path);
    }
    if (!text && g_getenv("CLASSPATH"))
        text = search_list(g_getenv("CLASSPATH"), path);
    return text ? text : search_from(NULL, path);
}
