#include "engine/export/export.h"
#include "lessons/builtin/examples.h"
#include "tui/cli/named_lessons.h"
#include "tui/cli/scenario_file.h"
#include "tui/cli/teaching/cast.h"
#include "tui/cli/usage.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"

#include <stdio.h>
#include <string.h>

enum { OPTION_JAVA, OPTION_CAST, OPTION_SEED };

// A name that is both an example's and a lesson's means the example: lessons have numbers too.
static bool means_lesson(const char *wanted)
{
    bool is_number = *wanted && !wanted[strspn(wanted, "0123456789")];
    return path_is_lesson(wanted) || ((is_number || course_find(wanted)) && !example_find(wanted) &&
                                      !g_file_test(wanted, G_FILE_TEST_IS_REGULAR));
}

static ExitStatus refuse_lesson(const char *wanted)
{
    g_auto(LessonFile) file = cli_find_lesson(wanted);
    if (file.path)
        output_error(
            _("\"%s\" names a lesson, which only --cast can export; --java needs a scenario "
              "file or an example"),
            wanted);
    return STATUS_BAD_INPUT;
}

static ExitStatus print_java(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    if (means_lesson(path))
        return refuse_lesson(path);
    g_autoptr(Scenario) scenario = cli_load_scenario(path, arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;
    Problem problem = {0};
    g_autofree char *program = export_java(scenario, builtin_find(EXPORT_TEMPLATE)->text, &problem);
    if (!program)
        return output_problem(path, &problem);
    fputs(program, stdout);
    return STATUS_DONE;
}

static ExitStatus print_lesson_cast(const char *wanted)
{
    LessonFile file = cli_find_lesson(wanted);
    if (!file.path)
        return STATUS_BAD_INPUT;
    g_autofree char *fault = cast_lesson(file);
    return fault ? output_fault(fault) : STATUS_DONE;
}

static ExitStatus print_cast(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    if (means_lesson(path))
        return print_lesson_cast(path);
    Scenario *scenario = cli_load_scenario(path, arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;
    Problem problem = {0};
    bool is_whole = cast_scenario(scenario, path, &problem);
    if (problem.message)
        return cli_run_problem(path, &problem);
    if (!is_whole)
        output_error(_("the recording stops after %d seconds, before the run ends"),
                     CAST_SCENARIO_SECONDS);
    return STATUS_DONE;
}

static ExitStatus export(const Arguments *arguments)
{
    if (arguments->options[OPTION_JAVA].value)
        return print_java(arguments);
    if (arguments->options[OPTION_CAST].value)
        return print_cast(arguments);
    return usage_error(arguments->command, _("say what to export: --java or --cast"));
}

const Command export_command = {
    .name = "export",
    .summary = N_("Write a scenario in another form"),
    .operands = "FILE|LESSON",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            [OPTION_JAVA] = {.name = "java",
                             .help = N_("A Java program that does the same on a real JVM"),
                             .exclusive = ONE_FORMAT},
            [OPTION_CAST] = {.name = "cast",
                             .help = N_("An asciinema recording of a scenario or a lesson"),
                             .exclusive = ONE_FORMAT},
            [OPTION_SEED] = SEED_OPTION,
        },
    .examples = {{.arguments = "demo.pool --java > Scenario.java",
                  .help = N_("Then check the report with: java Scenario.java")},
                 {.arguments = "3 --cast > execute.cast",
                  .help = N_("Record lesson 3, for asciinema play")}},
    .run = export,
};
