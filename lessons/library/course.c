#include "lessons/library/course.h"

#include "engine/base/source.h"
#include "engine/base/spelling.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char *const FOLDERS[KIND_COUNT] = {
    [KIND_LESSON] = "lessons/content/course",
    [KIND_CHALLENGE] = "lessons/content/challenges",
};

// A faulty header is for `poolscope check` to report; the list only needs something to show.
static void read_header(LessonHeader *header, const BuiltinFile *file)
{
    Problem problem = {0};
    if (!header_read(header, file->text, &problem))
        header->title = g_strdup(builtin_name(file));
}

static CourseEntry read_entry(LessonKind kind, const BuiltinFile *file)
{
    CourseEntry entry = {.kind = kind, .original = file};
    char *name;
    entry.number = (int)strtol(builtin_name(file), &name, 10);
    name += *name == '-';
    entry.name = g_strndup(name, strcspn(name, "."));
    entry.headers = g_new0(LessonHeader, LANGUAGE_COUNT);

    g_autofree char *path = g_strconcat(FOLDERS[kind], "/zh/", builtin_name(file), NULL);
    entry.translation = builtin_find(path);
    return entry;
}

static int compare_numbers(const void *a, const void *b)
{
    return ((const CourseEntry *)a)->number - ((const CourseEntry *)b)->number;
}

CourseList course_list(LessonKind kind)
{
    static CourseList lists[KIND_COUNT];
    if (!lists[kind].entries) {
        g_autofree char *path = g_strconcat(FOLDERS[kind], "/en", NULL);
        BuiltinFolder folder = builtin_folder(path);
        CourseEntry *entries = g_new(CourseEntry, folder.count + 1);
        for (size_t i = 0; i < folder.count; i++)
            entries[i] = read_entry(kind, &folder.files[i]);
        qsort(entries, folder.count, sizeof *entries, compare_numbers);
        lists[kind] = (CourseList){.entries = entries, .count = (int)folder.count};
    }
    return lists[kind];
}

const LessonHeader *course_header(const CourseEntry *entry, Language language)
{
    bool translated = entry->translation && language == LANGUAGE_ZH;
    LessonHeader *header = &entry->headers[translated ? LANGUAGE_ZH : LANGUAGE_EN];
    if (!header->title)
        read_header(header, translated ? entry->translation : entry->original);
    return header;
}

CourseLabel course_label(const CourseEntry *entry)
{
    CourseLabel label;
    g_snprintf(label.text, sizeof label.text, "%s%d", entry->kind == KIND_CHALLENGE ? "c" : "",
               entry->number);
    return label;
}

const CourseEntry *course_find(const char *wanted)
{
    if (!g_utf8_validate(wanted, -1, NULL))
        return NULL;
    g_autofree char *word = g_strstrip(source_narrow(wanted));
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            if (g_ascii_strcasecmp(word + strspn(word, "0"), course_label(entry).text) == 0 ||
                g_ascii_strcasecmp(word, entry->name) == 0)
                return entry;
        }
    }
    return NULL;
}

const char *course_nearest_name(const char *wanted)
{
    Spelling spelling = {.word = wanted};
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (int i = 0; i < list.count; i++)
            spelling_consider(&spelling, list.entries[i].name);
    }
    return spelling.best;
}

const CourseEntry *course_next(const CourseEntry *entry)
{
    CourseList list = course_list(entry->kind);
    return entry + 1 < list.entries + list.count ? entry + 1 : NULL;
}

const CourseEntry *course_previous(const CourseEntry *entry)
{
    return entry > course_list(entry->kind).entries ? entry - 1 : NULL;
}
