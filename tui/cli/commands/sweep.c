#include "tui/cli/reports/sweep.h"
#include "tui/cli/scenario_file.h"
#include "tui/cli/usage.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"

#include <stdio.h>
#include <unistd.h>

enum { OPTION_JSON, OPTION_CSV, OPTION_SEED };

static void show_progress(int done, int count)
{
    output_status(_("%d of %d runs done"), done, count);
}

static ExitStatus run_and_print(Sweep *sweep, const Arguments *arguments)
{
    bool is_watched = isatty(STDERR_FILENO);
    const SweepPoint *wrong = sweep_run(sweep, is_watched ? show_progress : NULL);
    if (is_watched)
        output_status("%s", "");
    if (wrong) {
        g_autofree char *setting = sweep_setting_text(sweep, wrong);
        output_problem(arguments->operands[0], wrong->problem);
        return output_error(_("that happened with %s"), setting);
    }
    if (arguments->options[OPTION_JSON].value)
        sweep_print_json(sweep);
    else if (arguments->options[OPTION_CSV].value)
        sweep_print_csv(sweep);
    else
        sweep_print_text(sweep);
    return STATUS_DONE;
}

static ExitStatus sweep_scenario(const Arguments *arguments)
{
    g_autoptr(Scenario) scenario = cli_load_scenario(arguments->operands[0], arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;
    g_autofree char *range = g_strjoinv(" ", (char **)arguments->operands + 1);
    Problem problem = {0};
    g_autoptr(Sweep) sweep = sweep_parse(scenario, range, &problem);
    if (sweep)
        return run_and_print(sweep, arguments);
    g_autofree char *reason = i18n_problem(&problem);
    return usage_error(arguments->command, "%s: %s", range, reason);
}

const Command sweep_command = {
    .name = "sweep",
    .summary = N_("Run a scenario for each value of a parameter, and plot it"),
    .description = N_("NAME is any option of the pool line, threads (core and max at once), rate, "
                      "cpus or the name of a resource. VALUES is a range such as 1..200, a range "
                      "with a step such as 10..200:10, or a list such as 4,8,16 or "
                      "sync,array(10),linked. Every run meets the same arrivals."),
    .operands = "FILE NAME=VALUES",
    .min_operands = 2,
    .max_operands = OPERANDS_UNLIMITED,
    .options =
        {
            [OPTION_JSON] = JSON_OPTION,
            [OPTION_CSV] = {.name = "csv",
                            .help = N_("Print a row of CSV for each value"),
                            .exclusive = ONE_FORMAT},
            [OPTION_SEED] = SEED_OPTION,
        },
    .examples =
        {
            {.arguments = "lab-sizing threads=1..200",
             .help = N_("Find how many threads are enough")},
            {.arguments = "my.pool rate=100..900:50 --csv",
             .help = N_("See how much load the pool can bear")},
        },
    .run = sweep_scenario,
};
