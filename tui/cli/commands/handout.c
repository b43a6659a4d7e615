// poolscope handout: what a class takes home.
#include "tui/cli/command.h"
#include "tui/cli/named_lessons.h"
#include "tui/cli/teaching/paper.h"
#include "tui/screens/lesson/notes.h"
#include "tui/text/encoding.h"
#include "tui/text/i18n.h"
#include "tui/widgets/prose.h"

// False if it has neither a recap nor an interview answer.
static bool add_lesson(GString *out, const LessonFile *file, const Lesson *lesson)
{
    const Lesson *words = lesson_words(lesson, i18n_language());
    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = 0; i < words->section_count; i++) {
        const Section *section = &words->sections[i];
        if (lesson->sections[i].kind == SECTION_RECAP)
            paper_prose(body, section->prose->str);
        if (section->interview->len) {
            paper_prose(body, _("**In an interview, in 30 seconds**"));
            paper_prose(body, section->interview->str);
        }
    }
    if (!body->len)
        return false;
    g_autofree char *heading = notes_lesson_heading(file, lesson);
    g_autofree char *title = prose_escape(heading);
    paper_inline(out, "## ", title, "\n\n");
    g_string_append(out, body->str);
    return true;
}

static ExitStatus print_handout(const Arguments *arguments)
{
    g_autoptr(GArray) files = cli_find_lessons_or_short_track(arguments->operands);
    if (!files)
        return STATUS_BAD_INPUT;
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "# %s\n\n", _("Thread pools: recaps and interview answers"));
    bool has_any = false;
    for (guint i = 0; i < files->len; i++) {
        LessonFile whole = g_array_index(files, LessonFile, i);
        whole.end_section = 0; // a playlist may stop before the recap
        Fault fault = {0};
        g_autoptr(Lesson) lesson = lesson_file_load(&whole, &fault);
        if (!lesson)
            return output_problem(fault.path, &fault.problem);
        has_any |= add_lesson(out, &whole, lesson);
    }
    if (!has_any)
        return output_error(_("these lessons have no recap and no interview answer"));
    encoding_write(out->str, stdout);
    return STATUS_DONE;
}

const Command handout_command = {
    .name = "handout",
    .summary = N_("Print the recaps and interview answers as Markdown"),
    .description = N_("A LESSON is a number, a range such as 3-7, a name, a file, a folder or a "
                      "playlist. Without any, the sheet covers the short track."),
    .operands = "[LESSON...]",
    .max_operands = OPERANDS_UNLIMITED,
    .examples = {{.arguments = "class > handout.md",
                  .help = N_("Print those of the 45-minute class")}},
    .run = print_handout,
};
