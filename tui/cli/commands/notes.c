// poolscope notes: what a teacher needs and the projector must not show.
#include "tui/screens/lesson/notes.h"

#include "tui/cli/named_lessons.h"
#include "tui/cli/usage.h"
#include "tui/screens/study/follower.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { OPTION_FOLLOW };
enum { PAGE_WIDTH = 80, INDENT = 2 };

static void print_markup(const char *markup, int indent)
{
    g_autofree char *text = prose_plain(markup, PAGE_WIDTH, indent);
    output_print("%s", text);
}

static void print_underlined(const char *heading)
{
    g_autofree char *rule = g_strnfill((gsize)MIN(text_width(heading), PAGE_WIDTH), '=');
    output_print("%s\n%s\n", heading, rule);
}

static ExitStatus print_lesson(const LessonFile *file, const char *general)
{
    Fault fault = {0};
    g_autoptr(Lesson) lesson = lesson_file_load(file, &fault);
    if (!lesson)
        return output_problem(fault.path, &fault.problem);
    g_autofree char *title = notes_lesson_heading(file, lesson);
    print_underlined(title);
    print_markup(general, 0);
    for (int i = file->first_section; i < lesson->section_count; i++) {
        g_autofree char *heading = notes_stop_heading(lesson, i);
        g_autofree char *notes = notes_on_stop(lesson, i);
        output_print("\n%s\n", heading);
        print_markup(notes, INDENT);
    }
    return STATUS_DONE;
}

static ExitStatus print_playlist(const char *wanted)
{
    g_autoptr(Playlist) playlist = cli_load_playlist(wanted);
    if (!playlist)
        return STATUS_BAD_INPUT;
    int minutes = playlist_minutes(playlist, playlist->items->len);
    output_print("%s", bilingual_text(&playlist->title, i18n_language()));
    if (minutes) {
        output_print(" ·");
        output_print(_(" %d min"), minutes);
    }
    ExitStatus status = STATUS_DONE;
    for (guint i = 0; i < playlist->items->len && status == STATUS_DONE; i++) {
        g_autofree char *general = notes_on_item(playlist, i);
        output_print("\n\n");
        status = print_lesson(&playlist_item(playlist, i)->file, general);
    }
    return status;
}

static ExitStatus show_notes(const Arguments *arguments)
{
    bool follows = arguments->options[OPTION_FOLLOW].value;
    if (follows == (arguments->operand_count > 0))
        return usage_error(arguments->command,
                           _("name a lesson or a playlist, or else give --follow"));
    if (follows) {
        follower_open();
        return ui_run();
    }
    const char *wanted = arguments->operands[0];
    if (playlist_is_meant(wanted))
        return print_playlist(wanted);
    g_auto(LessonFile) file = cli_find_lesson(wanted);
    return file.path ? print_lesson(&file, "") : STATUS_BAD_INPUT;
}

const Command notes_command = {
    .name = "notes",
    .summary = N_("Print a teacher's notes and answers, or follow a class"),
    .description = N_("Presenter mode never shows them. Print them before the class, or keep "
                      "--follow open in a second terminal, off the projector."),
    .operands = "[LESSON|PLAYLIST]",
    .max_operands = 1,
    .options = {[OPTION_FOLLOW] = {.name = "follow",
                                   .help = N_("Show them for wherever the presenter is")}},
    .examples = {{.arguments = "class > notes.txt",
                  .help = N_("Print those of the 45-minute class")},
                 {.arguments = "--follow", .help = N_("Follow the lesson on the projector")}},
    .run = show_notes,
};
