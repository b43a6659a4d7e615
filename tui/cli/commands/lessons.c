// poolscope lessons: the built-in course, a folder or a playlist, one lesson a line.
#include "lessons/library/course.h"
#include "tui/cli/command.h"
#include "tui/cli/named_lessons.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"

enum { OPTION_CHALLENGES };

static ExitStatus list_playlist(const char *wanted)
{
    g_autoptr(Playlist) playlist = cli_load_playlist(wanted);
    if (!playlist)
        return STATUS_BAD_INPUT;
    g_autoptr(Table) table = table_new("rllr");
    for (guint i = 0; i < playlist->items->len; i++) {
        const PlaylistItem *item = playlist_item(playlist, i);
        g_autofree char *name = g_filename_display_basename(item->file.path);
        g_autofree char *minutes = g_strdup_printf(_(" %d min"), item->minutes);
        table_cell(table, "%u", i + 1);
        table_cell(table, "%s", item->file.entry ? item->file.entry->name : name);
        table_cell(table, "%s", bilingual_text(&item->title, i18n_language()));
        table_cell(table, "%s", item->minutes ? minutes : "");
    }
    table_print(table, stdout);
    return STATUS_DONE;
}

static ExitStatus list_lessons(const Arguments *arguments)
{
    if (arguments->operand_count)
        return list_playlist(arguments->operands[0]);
    CourseOrder order =
        course_order(arguments->options[OPTION_CHALLENGES].value ? KIND_CHALLENGE : KIND_LESSON);
    g_autoptr(Table) table = table_new("rlll");
    for (int i = 0; i < order.count; i++) {
        const CourseEntry *entry = order.entries[i];
        const LessonHeader *header = course_header(entry, i18n_language());
        table_cells(table, (const char *[]){course_label(entry).text, entry->name, header->title,
                                            header->chapter, NULL});
    }
    table_print(table, stdout);
    return STATUS_DONE;
}

const Command lessons_command = {
    .name = "lessons",
    .summary = N_("List the lessons"),
    .operands = "[FOLDER|PLAYLIST]",
    .max_operands = 1,
    .options = {[OPTION_CHALLENGES] = {.name = "challenges",
                                       .help = N_("List the challenges instead")}},
    .examples = {{.arguments = "--lang zh", .help = N_("List the lessons in Chinese")},
                 {.arguments = "my-course/", .help = N_("List your own")}},
    .run = list_lessons,
};
