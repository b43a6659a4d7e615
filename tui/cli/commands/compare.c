#include "engine/driver/driver.h"
#include "engine/sweep/parallel.h"
#include "tui/cli/reports/comparison.h"
#include "tui/cli/scenario_file.h"
#include "tui/screens/dashboard/dashboard.h"
#include "tui/terminal/output.h"
#include "tui/text/text.h"
#include "tui/widgets/ui.h"

#include <unistd.h>

enum { OPTION_TABLE, OPTION_JSON, OPTION_CSV, OPTION_SEED };

static void clear_run(void *element)
{
    ComparedRun *compared = element;
    g_free(compared->name);
    g_clear_pointer(&compared->scenario, scenario_free);
    run_metrics_free(compared->metrics);
    advice_free(compared->advice);
}

// The first scenario's seed serves for all, so that they meet the same arrivals.
static bool load_all(GArray *runs, const Arguments *arguments)
{
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        Scenario *scenario = cli_load_scenario(path, arguments);
        if (!scenario)
            return false;
        if (i > 0)
            scenario->seed = g_array_index(runs, ComparedRun, 0).scenario->seed;
        g_array_append_vals(runs,
                            &(ComparedRun){.name = text_printable(path), .scenario = scenario}, 1);
    }
    return true;
}

static void measure(void *runs, int index)
{
    ComparedRun *compared = (ComparedRun *)runs + index;
    compared->metrics = scenario_measure(compared->scenario, &compared->problem);
    if (!compared->metrics)
        return;
    compared->figures = figures_of(compared->metrics->pools[0]);
    compared->diagnosis = diagnose_all(compared->metrics, true);
    compared->ending = compared->metrics->pools[0]->ending;
}

static void advise(void *runs, int index)
{
    ComparedRun *compared = (ComparedRun *)runs + index;
    compared->advice = advice_new(compared->scenario, compared->metrics);
    advice_work(compared->advice, FOREVER);
}

static ExitStatus run_and_print(ComparedRun *runs, int count, const Arguments *arguments)
{
    parallel_for(&(Loop){.count = count, .run = measure, .context = runs});
    for (int i = 0; i < count; i++)
        if (runs[i].problem.message)
            return output_problem(arguments->operands[i], &runs[i].problem);
    if (arguments->options[OPTION_JSON].value) {
        parallel_for(&(Loop){.count = count, .run = advise, .context = runs});
        comparison_print_json(runs, count);
    } else if (arguments->options[OPTION_CSV].value) {
        comparison_print_csv(runs, count);
    } else {
        comparison_print_text(runs, count);
    }
    return STATUS_DONE;
}

static bool wants_screen(const Arguments *arguments)
{
    const OptionValues *options = arguments->options;
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) &&
           arguments->operand_count <= DASHBOARD_LANES && !options[OPTION_TABLE].value &&
           !options[OPTION_JSON].value && !options[OPTION_CSV].value;
}

static ExitStatus show(ComparedRun *runs, int count)
{
    Scenario *scenarios[DASHBOARD_LANES] = {0};
    const char *names[DASHBOARD_LANES] = {0};
    for (int i = 0; i < count; i++) {
        scenarios[i] = g_steal_pointer(&runs[i].scenario);
        names[i] = runs[i].name;
    }
    dashboard_compare(scenarios, names, count);
    return ui_run();
}

static ExitStatus compare(const Arguments *arguments)
{
    g_autoptr(GArray) loaded = g_array_new(FALSE, FALSE, sizeof(ComparedRun));
    g_array_set_clear_func(loaded, clear_run);
    if (!load_all(loaded, arguments))
        return STATUS_BAD_INPUT;
    ComparedRun *runs = &g_array_index(loaded, ComparedRun, 0);
    if (wants_screen(arguments))
        return show(runs, arguments->operand_count);
    return run_and_print(runs, arguments->operand_count, arguments);
}

const Command compare_command = {
    .name = "compare",
    .summary = N_("Run scenarios side by side, on one clock"),
    .description = N_("On a terminal, up to four scenarios play beside each other. Otherwise the "
                      "result is a table. All take the first one's seed, so equal loads bring the "
                      "same arrivals."),
    .operands = "FILE FILE...",
    .min_operands = 2,
    .max_operands = OPERANDS_UNLIMITED,
    .options =
        {
            [OPTION_TABLE] = {.name = "table",
                              .help = N_("Print a table, even on a terminal"),
                              .exclusive = ONE_FORMAT},
            [OPTION_JSON] = JSON_OPTION,
            [OPTION_CSV] = {.name = "csv",
                            .help = N_("Print a row of CSV for each scenario"),
                            .exclusive = ONE_FORMAT},
            [OPTION_SEED] = SEED_OPTION,
        },
    .examples = {{.arguments = "lab-overload-fixed lab-overload-cached lab-overload-bounded",
                  .help = N_("Watch three pools meet the same overload")}},
    .run = compare,
};
