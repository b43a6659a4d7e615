#include "lessons/library/course.h"

#include "engine/base/source.h"
#include "engine/base/spelling.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *label, *folder;
} KINDS[KIND_COUNT] = {
    [KIND_LESSON] = {.name = "lesson", .label = "", .folder = "lessons/content/course"},
    [KIND_CHALLENGE] = {.name = "challenge", .label = "c", .folder = "lessons/content/challenges"},
    [KIND_INCIDENT] = {.name = "incident", .label = "i", .folder = "lessons/content/incidents"},
};

const char *course_kind_name(LessonKind kind)
{
    return KINDS[kind].name;
}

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

    g_autofree char *path = g_strconcat(KINDS[kind].folder, "/zh/", builtin_name(file), NULL);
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
        g_autofree char *path = g_strconcat(KINDS[kind].folder, "/en", NULL);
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
    g_snprintf(label.text, sizeof label.text, "%s%d", KINDS[entry->kind].label, entry->number);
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

static bool share_chapter(const CourseEntry *one, const CourseEntry *other)
{
    return g_str_equal(course_header(one, LANGUAGE_EN)->chapter,
                       course_header(other, LANGUAGE_EN)->chapter);
}

// After the last of its chapter, or else at the end.
static void insert_incident(GPtrArray *order, const CourseEntry *incident)
{
    int after = (int)order->len;
    while (after > 0 && !share_chapter(order->pdata[after - 1], incident))
        after--;
    g_ptr_array_insert(order, after ? after : -1, (void *)incident);
}

CourseOrder course_order(LessonKind kind)
{
    static GPtrArray *orders[KIND_COUNT];
    kind = kind == KIND_INCIDENT ? KIND_LESSON : kind;
    if (!orders[kind]) {
        orders[kind] = g_ptr_array_new();
        CourseList list = course_list(kind), incidents = course_list(KIND_INCIDENT);
        for (int i = 0; i < list.count; i++)
            g_ptr_array_add(orders[kind], (void *)&list.entries[i]);
        for (int i = 0; kind == KIND_LESSON && i < incidents.count; i++)
            insert_incident(orders[kind], &incidents.entries[i]);
    }
    return (CourseOrder){.entries = (const CourseEntry *const *)orders[kind]->pdata,
                         .count = (int)orders[kind]->len};
}

int course_place_in(CourseOrder order, const CourseEntry *entry)
{
    int place = order.count - 1;
    while (place >= 0 && order.entries[place] != entry)
        place--;
    return place;
}

CourseOrder course_chapter(const CourseEntry *entry)
{
    CourseOrder order = course_order(entry->kind);
    int first = course_place_in(order, entry), end = first + 1;
    while (first > 0 && share_chapter(order.entries[first - 1], entry))
        first--;
    while (end < order.count && share_chapter(order.entries[end], entry))
        end++;
    return (CourseOrder){.entries = order.entries + first, .count = end - first};
}

static const CourseEntry *neighbour(const CourseEntry *entry, int direction)
{
    CourseOrder order = course_order(entry->kind);
    int place = course_place_in(order, entry) + direction;
    return place >= 0 && place < order.count ? order.entries[place] : NULL;
}

const CourseEntry *course_next(const CourseEntry *entry)
{
    return neighbour(entry, 1);
}

const CourseEntry *course_previous(const CourseEntry *entry)
{
    return neighbour(entry, -1);
}
