// poolscope template: something for a teacher to start from.
#include "engine/scenario/format.h"
#include "lessons/builtin/builtin.h"
#include "tui/cli/scenario_file.h"
#include "tui/cli/teaching/skeleton.h"
#include "tui/cli/usage.h"
#include "tui/terminal/output.h"
#include "tui/text/encoding.h"
#include "tui/text/i18n.h"

#include <stdio.h>

enum { OPTION_PLAYLIST };

static ExitStatus print_skeleton(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    g_autoptr(Scenario) scenario = cli_load_scenario(path, arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;
    Problem problem = {0};
    g_autofree char *source = scenario_source_with_jdk(scenario);
    g_autofree char *lesson = skeleton_write(source, &problem);
    if (!lesson)
        return output_problem(path, &problem);
    encoding_write(lesson, stdout);
    return STATUS_DONE;
}

static ExitStatus print_template(const Arguments *arguments)
{
    bool wants_playlist = arguments->options[OPTION_PLAYLIST].value;
    if (arguments->operand_count && wants_playlist)
        return usage_error(arguments->command, _("--playlist takes no file"));
    if (arguments->operand_count)
        return print_skeleton(arguments);
    g_autofree char *lesson =
        g_strdup_printf("lessons/content/extras/%s/template.md", language_code(i18n_language()));
    encoding_write(
        builtin_find(wants_playlist ? "lessons/content/playlists/class.playlist" : lesson)->text,
        stdout);
    return STATUS_DONE;
}

const Command template_command = {
    .name = "template",
    .summary = N_("Print a lesson or a playlist to start your own from"),
    .description = N_("With a FILE, such as a run saved in the sandbox, prints a lesson about that "
                      "run, with its stops and questions in place."),
    .operands = "[FILE]",
    .max_operands = 1,
    .options = {[OPTION_PLAYLIST] = {.name = "playlist",
                                     .help = N_("Print the 45-minute class, to edit")}},
    .examples = {{.arguments = "> my-lesson.md", .help = N_("Start a lesson")},
                 {.arguments = "saved.pool > my-lesson.md", .help = N_("Start one from a run")},
                 {.arguments = "--playlist > monday.playlist", .help = N_("Start a playlist")}},
    .run = print_template,
};
