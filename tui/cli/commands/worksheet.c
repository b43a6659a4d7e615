// poolscope worksheet: exercises to print.
#include "tui/cli/teaching/worksheet.h"

#include "tui/cli/command.h"
#include "tui/cli/named_lessons.h"
#include "tui/terminal/output.h"
#include "tui/text/encoding.h"
#include "tui/text/i18n.h"

#include <stdio.h>

enum { OPTION_SEED, OPTION_KEY };

static ExitStatus print_worksheet(const Arguments *arguments)
{
    int64_t seed = 1;
    if (!option_integer(arguments, OPTION_SEED, 0, INT64_MAX, &seed))
        return STATUS_BAD_INPUT;
    g_autoptr(GArray) files = cli_find_lessons_or_short_track(arguments->operands);
    if (!files)
        return STATUS_BAD_INPUT;
    g_autoptr(Worksheet) sheet = worksheet_new((uint64_t)seed);
    for (guint i = 0; i < files->len; i++) {
        const LessonFile *file = &g_array_index(files, LessonFile, i);
        Fault fault = {0};
        g_autoptr(Lesson) lesson = lesson_file_load(file, &fault);
        if (!lesson)
            return output_problem(fault.path, &fault.problem);
        worksheet_add(sheet, file, lesson);
    }
    if (worksheet_count(sheet) == 0)
        return output_error(_("these lessons ask no questions"));
    encoding_write(arguments->options[OPTION_KEY].value ? worksheet_key(sheet)
                                                        : worksheet_questions(sheet),
                   stdout);
    return STATUS_DONE;
}

const Command worksheet_command = {
    .name = "worksheet",
    .summary = N_("Print exercises as Markdown"),
    .description = N_("A LESSON is a number, a range such as 3-7, a name, a file, a folder or a "
                      "playlist. Without any, the sheet covers the short track."),
    .operands = "[LESSON...]",
    .max_operands = OPERANDS_UNLIMITED,
    .options =
        {
            [OPTION_SEED] = {.name = "seed",
                             .value = "N",
                             .help = N_("Each number gives other questions")},
            [OPTION_KEY] = {.name = "key", .help = N_("Print the answer key instead")},
        },
    .examples = {{.arguments = "3-8 --seed 2 > sheet.md", .help = N_("Make a sheet")},
                 {.arguments = "3-8 --seed 2 --key > key.md", .help = N_("Make its answer key")}},
    .run = print_worksheet,
};
