#include "tui/cli/teaching/packed_page.h"

#include "engine/base/read_file.h"

#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_SIZE_LIMIT = 64 << 20 };

static const char OPENING[] = "<script id=\"course\" type=\"application/json\">";
static const char CLOSING[] = "</script>";

// A file's name in the page begins with the course's folder, and tells nothing of what is above.
typedef struct {
    char *above; // with a slash at its end
    json_t *files;
    Fault *fault;
} Packer;

static char *name_in_page(const Packer *packer, const char *whole_path)
{
    return g_utf8_make_valid(whole_path + strlen(packer->above), -1);
}

static bool add_file(Packer *packer, const char *path)
{
    size_t size;
    packer->fault->path = g_intern_string(path);
    g_autofree char *bytes = file_read(path, &size, &packer->fault->problem);
    if (!bytes)
        return false;
    g_autofree char *name = name_in_page(packer, path);
    g_autofree char *encoded = g_base64_encode((guchar *)bytes, size);
    json_object_set_new(packer->files, name, json_string(encoded));
    return true;
}

static bool add_lesson(Packer *packer, const LessonFile *file)
{
    return file->entry || (add_file(packer, file->path) &&
                           (!file->translation_path || add_file(packer, file->translation_path)));
}

static bool add_playlist(Packer *packer, const char *path)
{
    g_autoptr(Playlist) playlist = playlist_load(path, packer->fault);
    for (guint i = 0; playlist && i < playlist->items->len; i++)
        if (!add_lesson(packer, &playlist_item(playlist, i)->file))
            return false;
    return playlist && (g_file_test(path, G_FILE_TEST_IS_DIR) || add_file(packer, path));
}

static bool add_single_lesson(Packer *packer, const char *path)
{
    g_auto(LessonFile) file = lesson_file_at(path);
    g_autoptr(Lesson) lesson = lesson_file_load(&file, packer->fault);
    return lesson && add_lesson(packer, &file);
}

char *packed_course(const char *path, Fault *fault)
{
    bool is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
    g_autofree char *given_folder = is_folder ? g_strdup(path) : g_path_get_dirname(path);
    g_autofree char *folder = realpath(given_folder, NULL);
    if (!folder) {
        fault->path = g_intern_string(path);
        return file_refuse(&fault->problem, errno);
    }
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *whole = g_build_filename(folder, is_folder ? NULL : base, NULL);
    g_autofree char *top = g_path_get_dirname(folder);
    g_autofree char *above = g_build_filename(top, G_DIR_SEPARATOR_S, NULL);
    json_auto_t *files = json_object();
    Packer packer = {.above = above, .files = files, .fault = fault};
    if (!(playlist_is_meant(whole) ? add_playlist : add_single_lesson)(&packer, whole))
        return NULL;

    g_autofree char *name = name_in_page(&packer, whole);
    json_auto_t *course = json_pack("{ss sO}", "open", name, "files", files);
    char *json = json_dumps(course, JSON_COMPACT | JSON_ENSURE_ASCII);
    GString *safe = g_string_new(json);
    free(json);
    g_string_replace(safe, "<", "\\u003c", 0);
    return g_string_free(safe, FALSE);
}

static size_t page_limit(const char *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED)
{
    return PAGE_SIZE_LIMIT;
}

char *packed_page(const char *page_path, const char *course, Problem *problem)
{
    size_t size;
    g_autofree char *page = file_read_up_to(page_path, page_limit, &size, problem);
    if (!page)
        return NULL;
    char *opening = size <= PAGE_SIZE_LIMIT ? strstr(page, OPENING) : NULL;
    const char *closing = opening ? strstr(opening, CLOSING) : NULL;
    if (!closing || !strstr(closing, "</html>")) {
        PROBLEM(problem, (Place){0},
                N_("this is not poolscope's web page, which `make web` builds"));
        return NULL;
    }
    opening[0] = '\0';
    return g_strconcat(page, OPENING, course, closing, NULL);
}
