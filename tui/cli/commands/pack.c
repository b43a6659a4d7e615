// poolscope pack: a teacher's course as one file to hand out.
#include "tui/cli/command.h"
#include "tui/cli/teaching/packed_page.h"
#include "tui/text/i18n.h"

#include <stdio.h>

static ExitStatus pack(const Arguments *arguments)
{
    const char *page_path = arguments->operands[1];
    Fault fault = {0};
    g_autofree char *course = packed_course(arguments->operands[0], &fault);
    if (!course)
        return output_problem(fault.path, &fault.problem);
    Problem problem = {0};
    g_autofree char *page = packed_page(page_path, course, &problem);
    if (!page)
        return output_problem(page_path, &problem);
    fputs(page, stdout);
    return STATUS_DONE;
}

const Command pack_command = {
    .name = "pack",
    .summary = N_("Put your own course into a copy of the web page"),
    .description = N_("The course is a .playlist, a folder of lessons or one lesson. PAGE is "
                      "poolscope.html. The copy opens at your course, and needs no other file."),
    .operands = "FILE|FOLDER PAGE",
    .min_operands = 2,
    .max_operands = 2,
    .examples = {{.arguments = "monday.playlist poolscope.html > monday.html",
                  .help = N_("Make one file to hand out")}},
    .run = pack,
};
