#include "tui/screens/play/play.h"

#include "engine/recording/recording_file.h"
#include "tui/cli/scenario_file.h"
#include "tui/cli/usage.h"
#include "tui/screens/jvm/jvm_screen.h"
#include "tui/terminal/output.h"
#include "tui/widgets/ui.h"

#include <string.h>

enum { OPTION_LIVE, OPTION_SEED, OPTION_SCHEDULE, OPTION_STEP };

static ExitStatus play_recording(const char *path, const Arguments *arguments)
{
    Problem problem = {0};
    if (!cli_check_recording_options(arguments))
        return STATUS_BAD_INPUT;
    return jvm_screen_open_file(path, &problem) ? ui_run() : output_problem(path, &problem);
}

static ExitStatus run(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    PlayOptions options = {.path = path};
    int64_t step = 0;
    if (!option_live(arguments, OPTION_LIVE, &options.live) ||
        !option_integer(arguments, OPTION_STEP, 0, INT32_MAX, &step))
        return STATUS_BAD_INPUT;
    options.opens_at_step = (StepNumber)step;
    if (!path) {
        if (arguments->options[OPTION_SEED].value || arguments->options[OPTION_SCHEDULE].value)
            return usage_error(arguments->command, _("--seed and --schedule need a FILE"));
        play_screen_open(play_sandbox_scenario(), options);
        return ui_run();
    }
    if (strcmp(path, "-") == 0)
        return usage_error(arguments->command,
                           _("the screen needs standard input for its keys, so name a file"));
    if (file_is_recording(path))
        return play_recording(path, arguments);
    Scenario *scenario = cli_load_scenario(path, arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        options.example = example_find(path);
    play_screen_open(scenario, options);
    return ui_run();
}

const Command play_command = {
    .name = "play",
    .summary = N_("Watch a scenario step by step, or open the sandbox"),
    .description = N_("FILE is a scenario file, or the name of an example; Tab on the home "
                      "screen lists them. It may also be a recording from `poolscope java --save`. "
                      "It opens paused at its start. Without FILE, the sandbox opens."),
    .operands = "[FILE]",
    .max_operands = 1,
    .options =
        {
            [OPTION_LIVE] = {.name = "live", .help = N_("Run on real threads")},
            [OPTION_SEED] = SEED_OPTION,
            [OPTION_SCHEDULE] = SCHEDULE_OPTION,
            [OPTION_STEP] = {.name = "step", .value = "N", .help = N_("Open at this step")},
        },
    .examples =
        {
            {.arguments = "basics", .help = N_("Watch a built-in example")},
            {.arguments = "my.pool --live", .help = N_("Watch your own scenario on real threads")},
        },
    .saved_jdk = SAVED_JDK_READ,
    .run = run,
};
