// poolscope notes: what a teacher needs and the projector must not show.
#include "tui/screens/lesson/notes.h"

#include "tui/cli/named_lessons.h"
#include "tui/cli/teaching/paper.h"
#include "tui/cli/usage.h"
#include "tui/screens/study/follower.h"
#include "tui/text/encoding.h"
#include "tui/text/table.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum { OPTION_FOLLOW, OPTION_MARKDOWN };
enum { INDENT = 2 };

typedef enum { HEADING_PLAYLIST, HEADING_LESSON, HEADING_STOP } Heading;

// Prints a heading, which is plain text, and the markup under it.
typedef void PartPrinter(Heading level, const char *heading, const char *markup);

static void print_plain(Heading level, const char *heading, const char *markup)
{
    g_autofree char *rule = g_strnfill((gsize)MIN(text_width(heading), PAGE_WIDTH), '=');
    g_autofree char *text = prose_plain(markup, PAGE_WIDTH, level == HEADING_STOP ? INDENT : 0);
    output_print("%s\n", heading);
    if (level == HEADING_LESSON)
        output_print("%s\n", rule);
    output_print("%s\n", text);
}

static void print_markdown(Heading level, const char *heading, const char *markup)
{
    static const char *const marks[] = {
        [HEADING_PLAYLIST] = "# ", [HEADING_LESSON] = "## ", [HEADING_STOP] = "### "};
    if (level == HEADING_STOP && !*markup)
        return;
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree char *title = prose_escape(heading);
    paper_inline(out, marks[level], title, "\n\n");
    paper_prose(out, markup);
    encoding_write(out->str, stdout);
}

static ExitStatus print_lesson(PartPrinter *print, const LessonFile *file, const char *general)
{
    Fault fault = {0};
    g_autoptr(Lesson) lesson = lesson_file_load(file, &fault);
    if (!lesson)
        return output_problem(fault.path, &fault.problem);
    g_autofree char *title = notes_lesson_heading(file, lesson);
    print(HEADING_LESSON, title, general);
    for (int i = file->first_section; i < lesson->section_count; i++) {
        g_autofree char *heading = notes_stop_heading(lesson, i);
        g_autofree char *notes = notes_on_stop(lesson, i);
        print(HEADING_STOP, heading, notes);
    }
    return STATUS_DONE;
}

static ExitStatus print_playlist(PartPrinter *print, const char *wanted)
{
    g_autoptr(Playlist) playlist = cli_load_playlist(wanted);
    if (!playlist)
        return STATUS_BAD_INPUT;
    int minutes = playlist_minutes(playlist, playlist->items->len);
    g_autoptr(GString) title = g_string_new(bilingual_text(&playlist->title, i18n_language()));
    if (minutes) {
        g_string_append(title, " ·");
        g_string_append_printf(title, _(" %d min"), minutes);
    }
    print(HEADING_PLAYLIST, title->str, "");
    ExitStatus status = STATUS_DONE;
    for (guint i = 0; i < playlist->items->len && status == STATUS_DONE; i++) {
        g_autofree char *general = notes_on_item(playlist, i);
        status = print_lesson(print, &playlist_item(playlist, i)->file, general);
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
    PartPrinter *print = arguments->options[OPTION_MARKDOWN].value ? print_markdown : print_plain;
    if (playlist_is_meant(wanted))
        return print_playlist(print, wanted);
    g_auto(LessonFile) file = cli_find_lesson(wanted);
    return file.path ? print_lesson(print, &file, "") : STATUS_BAD_INPUT;
}

const Command notes_command = {
    .name = "notes",
    .summary = N_("Print a teacher's notes and answers, or follow a class"),
    .description = N_("Presenter mode never shows them. Print them before the class, or keep "
                      "--follow open in a second terminal, off the projector."),
    .operands = "[LESSON|PLAYLIST]",
    .max_operands = 1,
    .options = {[OPTION_FOLLOW] = {.name = "follow",
                                   .help = N_("Show them for wherever the presenter is"),
                                   .exclusive = ONE_FORMAT},
                [OPTION_MARKDOWN] = {.name = "markdown",
                                     .help = N_("Print them as a handout, in Markdown"),
                                     .exclusive = ONE_FORMAT}},
    .examples = {{.arguments = "class > notes.txt",
                  .help = N_("Print those of the 45-minute class")},
                 {.arguments = "--follow", .help = N_("Follow the lesson on the projector")}},
    .run = show_notes,
};
