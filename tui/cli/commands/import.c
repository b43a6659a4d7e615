#include "engine/base/read_file.h"
#include "engine/scenario/format.h"
#include "tui/cli/command.h"
#include "tui/narration/import_words.h"
#include "tui/terminal/output.h"
#include "tui/text/encoding.h"

#include <stdio.h>

enum { OPTION_PICK };

// The same text with a line for that version, or NULL and a problem.
static char *text_for_jdk(const char *text, Jdk jdk, Problem *problem)
{
    g_autoptr(Scenario) scenario = scenario_parse_text(text, problem);
    if (scenario && scenario_set_jdk(scenario, jdk ? jdk : scenario->jdk, problem))
        return scenario_source_with_jdk(scenario);
    problem->line = 0; // it is a line of our text, and not of the file
    return NULL;
}

static ExitStatus import(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    int64_t pick = 1;
    if (!option_integer(arguments, OPTION_PICK, 1, INT32_MAX, &pick))
        return STATUS_BAD_INPUT;
    Problem problem = {0};
    size_t size = 0;
    g_autofree char *bytes = file_read(path, &size, &problem);
    g_autoptr(Import) found = bytes ? import_read(bytes, size, (int)pick, &problem) : NULL;
    g_autofree char *text = found ? import_text(found, &problem) : NULL;
    g_autofree char *scenario = text ? text_for_jdk(text, arguments->jdk, &problem) : NULL;
    if (!scenario)
        return output_problem(path, &problem);
    encoding_write(scenario, stdout);
    return STATUS_DONE;
}

const Command import_command = {
    .name = "import",
    .summary = N_("Turn Java code, Spring settings or a rejection log into a scenario"),
    .description =
        N_("FILE holds a new ThreadPoolExecutor(…) or Executors.new… call, "
           "spring.task.execution settings as properties or YAML, or a log with a "
           "RejectedExecutionException in it. For a log, the scenario opens with what happened and "
           "what to do. Its comments keep what was read apart from what had to be assumed."),
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = {[OPTION_PICK] = {.name = "pick",
                                 .value = "N",
                                 .help =
                                     N_("Of several pools or kinds of rejection, read number N")}},
    .examples = {{.arguments = "app.log > incident.pool",
                  .help = N_("Explain a rejection, and keep it as a scenario")},
                 {.arguments = "PoolConfig.java | poolscope run -",
                  .help = N_("Run the pool that your code builds")}},
    .run = import,
};
