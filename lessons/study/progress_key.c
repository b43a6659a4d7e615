#include "lessons/study/progress_key.h"

#include <string.h>

static const char FILE_PREFIX[] = "file:";

char *progress_entry_key(const CourseEntry *entry)
{
    return g_strconcat(course_kind_name(entry->kind), ":", entry->name, NULL);
}

char *progress_lesson_key(const LessonFile *file)
{
    if (file->entry)
        return progress_entry_key(file->entry);
    g_autofree char *whole = g_canonicalize_filename(file->path, NULL);
    g_autofree char *valid = g_utf8_make_valid(whole, -1);
    return g_strconcat(FILE_PREFIX, valid, NULL);
}

LessonFile progress_lesson_file(const char *key)
{
    if (g_str_has_prefix(key, FILE_PREFIX)) {
        const char *path = key + strlen(FILE_PREFIX);
        return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? lesson_file_at(path) : (LessonFile){0};
    }
    const char *colon = strchr(key, ':');
    const CourseEntry *entry = colon ? course_find(colon + 1) : NULL;
    g_autofree char *own = entry ? progress_entry_key(entry) : NULL;
    return g_strcmp0(own, key) == 0 ? lesson_file_built_in(entry) : (LessonFile){0};
}

char *progress_heading(const Lesson *lesson, int section)
{
    const char *title = lesson->sections[section].title;
    int namesakes = 0;
    for (int i = 0; i < section; i++)
        namesakes += g_str_equal(lesson->sections[i].title, title);
    return namesakes ? g_strdup_printf("%s (%d)", title, namesakes + 1) : g_strdup(title);
}

int progress_section_of(const Lesson *lesson, const char *stop)
{
    for (int i = 0; stop && i < lesson->section_count; i++) {
        g_autofree char *title = progress_heading(lesson, i);
        if (g_str_equal(title, stop))
            return i;
    }
    for (int i = 0; stop && i < lesson->section_count; i++)
        if (g_ptr_array_find_with_equal_func(lesson->sections[i].former_titles, stop, g_str_equal,
                                             NULL))
            return i;
    return -1;
}
