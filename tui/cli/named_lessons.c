#include "tui/cli/named_lessons.h"

#include "tui/terminal/output.h"
#include "tui/text/i18n.h"

#include <string.h>

LessonFile cli_find_lesson(const char *wanted)
{
    const CourseEntry *entry = course_find(wanted);
    if (entry)
        return lesson_file_built_in(entry);
    if (strpbrk(wanted, "./") || g_file_test(wanted, G_FILE_TEST_EXISTS))
        return lesson_file_at(wanted);
    const char *nearest = course_nearest_name(wanted);
    if (nearest)
        output_error(_("there is no lesson \"%s\"; did you mean \"%s\"?"), wanted, nearest);
    else
        output_error(_("there is no lesson \"%s\"; `poolscope lessons` lists them"), wanted);
    return (LessonFile){0};
}

static void add(GArray *files, LessonFile file)
{
    g_array_append_val(files, file);
}

// Such as 3-7.
static bool add_range(GArray *files, const char *wanted)
{
    g_auto(GStrv) ends = g_strsplit(wanted, "-", 2);
    const CourseEntry *first = g_strv_length(ends) == 2 ? course_find(ends[0]) : NULL;
    const CourseEntry *last = first && g_ascii_isdigit(*wanted) ? course_find(ends[1]) : NULL;
    if (!last || first->kind != last->kind || first > last)
        return false;
    for (const CourseEntry *entry = first; entry <= last; entry++)
        add(files, lesson_file_built_in(entry));
    return true;
}

Playlist *cli_load_playlist(const char *wanted)
{
    Fault fault = {0};
    Playlist *playlist = playlist_load(wanted, &fault);
    if (!playlist)
        output_problem(fault.path, &fault.problem);
    return playlist;
}

static bool add_playlist(GArray *files, const char *wanted)
{
    g_autoptr(Playlist) playlist = cli_load_playlist(wanted);
    for (guint i = 0; playlist && i < playlist->items->len; i++)
        add(files, lesson_file_copy(&playlist_item(playlist, i)->file));
    return playlist;
}

static bool add_operand(GArray *files, const char *wanted)
{
    if (playlist_is_meant(wanted))
        return add_playlist(files, wanted);
    if (add_range(files, wanted))
        return true;
    LessonFile file = cli_find_lesson(wanted);
    add(files, file);
    return file.path;
}

GArray *cli_find_lessons(const char *const *operands)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(LessonFile));
    g_array_set_clear_func(files, (GDestroyNotify)lesson_file_clear);
    for (; *operands; operands++)
        if (!add_operand(files, *operands))
            return NULL;
    return g_steal_pointer(&files);
}

GArray *cli_find_lessons_or_short_track(const char *const *operands)
{
    return cli_find_lessons(*operands ? operands : (const char *[]){"short", NULL});
}
