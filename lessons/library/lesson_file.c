#include "lessons/library/lesson_file.h"

#include "engine/base/read_file.h"
#include "lessons/format/section.h"

#include <string.h>

static const char EXTENSION[] = ".md", TRANSLATED_EXTENSION[] = ".zh.md";

bool path_is_lesson(const char *path)
{
    return path_has_extension(path, EXTENSION) || path_has_extension(path, ".markdown");
}

LessonFile lesson_file_built_in(const CourseEntry *entry)
{
    return (LessonFile){
        .entry = entry,
        .path = g_strdup(entry->original->path),
        .translation_path = entry->translation ? g_strdup(entry->translation->path) : NULL,
    };
}

static char *if_exists(char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_clear_pointer(&path, g_free);
    return path;
}

// The other half of a pair, going by the file's extension or else by its folder.
static char *partner(const char *path, const char *const extensions[2],
                     const char *const folders[2])
{
    if (g_str_has_suffix(path, extensions[0])) {
        int stem = (int)(strlen(path) - strlen(extensions[0]));
        char *beside = if_exists(g_strdup_printf("%.*s%s", stem, path, extensions[1]));
        if (beside)
            return beside;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *folder_name = g_path_get_basename(folder);
    g_autofree char *name = g_path_get_basename(path);
    if (strcmp(folder_name, folders[0]) != 0)
        return NULL;
    folder[strlen(folder) - strlen(folder_name)] = '\0';
    return if_exists(g_build_filename(folder, folders[1], name, NULL));
}

LessonFile lesson_file_at(const char *path)
{
    char *original = partner(path, (const char *[]){TRANSLATED_EXTENSION, EXTENSION},
                             (const char *[]){"zh", "en"});
    if (original)
        return (LessonFile){.path = original, .translation_path = g_strdup(path)};
    return (LessonFile){
        .path = g_strdup(path),
        .translation_path = partner(path, (const char *[]){EXTENSION, TRANSLATED_EXTENSION},
                                    (const char *[]){"en", "zh"}),
    };
}

bool lesson_file_is_incident(const LessonFile *file)
{
    if (file->entry)
        return file->entry->kind == KIND_INCIDENT;
    g_autofree char *whole = g_canonicalize_filename(file->path, NULL);
    return strstr(whole, "/incidents/");
}

LessonFile lesson_file_copy(const LessonFile *file)
{
    LessonFile copy = *file;
    copy.path = g_strdup(file->path);
    copy.translation_path = g_strdup(file->translation_path);
    copy.text = g_strdup(file->text);
    copy.translated_text = g_strdup(file->translated_text);
    return copy;
}

void lesson_file_clear(LessonFile *file)
{
    g_free(file->path);
    g_free(file->translation_path);
    g_free(file->text);
    g_free(file->translated_text);
}

static char *read_half(const LessonFile *file, bool translated, size_t *size, Problem *problem)
{
    const char *path = translated ? file->translation_path : file->path;
    const char *text = translated ? file->translated_text : file->text;
    if (!text && !file->entry)
        return file_read(path, size, problem);
    text = text ? text : builtin_find(path)->text;
    *size = strlen(text);
    return g_strdup(text);
}

// The last stop that is left asks nothing, since no stop would show the outcome.
static void cut_short(Lesson *lesson, int end)
{
    for (; lesson && end > 0; lesson = lesson->translation) {
        while (lesson->section_count > end)
            section_clear(&lesson->sections[--lesson->section_count]);
        g_clear_pointer(&lesson->sections[lesson->section_count - 1].question.text, g_free);
    }
}

Lesson *lesson_file_load(const LessonFile *file, Fault *fault)
{
    Problem *problem = &fault->problem;
    size_t size;
    fault->path = g_intern_string(file->path);
    g_autofree char *bytes = read_half(file, false, &size, problem);
    g_autoptr(Lesson) lesson = bytes ? lesson_parse(bytes, size, problem) : NULL;
    if (lesson && (file->translation_path || file->translated_text)) {
        g_autofree char *translated = read_half(file, true, &size, problem);
        if (!translated || !lesson_translate(lesson, translated, size, problem)) {
            if (file->translation_path)
                fault->path = g_intern_string(file->translation_path);
            return NULL;
        }
    }
    cut_short(lesson, file->end_section);
    return g_steal_pointer(&lesson);
}

Lesson *lesson_file_peek(const LessonFile *file)
{
    return lesson_file_load(file, &(Fault){0});
}
