// The page starts the program anew for each link, file or command, as a shell would.
#include "engine/base/read_file.h"
#include "engine/recording/recording_file.h"
#include "lessons/library/playlist.h"
#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/screens/features.h"
#include "tui/screens/play/paste.h"
#include "tui/web/page_keys.h"
#include "tui/widgets/common_actions.h"

#include <stdlib.h>

static ExitStatus run_as(const char *name, const Arguments *given)
{
    Arguments arguments = *given;
    arguments.command = cli_find_command(cli_commands, name);
    return arguments.command->run(&arguments);
}

// The page shows standard error only after a failure, so `play` may well complain first.
static ExitStatus open_file(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    if (path_is_lesson(path) || playlist_is_meant(path))
        return run_as("lesson", arguments);
    ExitStatus status = run_as("play", arguments);
    if (status != STATUS_BAD_INPUT || path_has_extension(path, ".pool") || file_is_recording(path))
        return status;
    Problem problem = {0};
    Import *import = import_read_file(path, &problem);
    if (import && import_pick(import, 1, &problem)) {
        paste_offer_import(import, path);
        return ui_run();
    }
    g_clear_pointer(&import, import_free);
    return output_problem(path, &problem);
}

static const Command open_command = {
    .name = "open",
    .summary = N_("Open a file as if you had dropped it on the page"),
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .saved_jdk = SAVED_JDK_READ,
    .run = open_file,
};

int main(int argc, char **argv)
{
    GPtrArray *commands = g_ptr_array_new();
    for (CommandList command = cli_commands; *command; command++)
        g_ptr_array_add(commands, (void *)*command);
    g_ptr_array_add(commands, (void *)&open_command);
    g_ptr_array_add(commands, NULL);

    features_register();
    common_actions_extend(&page_actions);
    // Once it has waited for a key, a return from here would go unnoticed by Emscripten.
    exit((int)cli_main(argc, argv, (CommandList)commands->pdata, cli_version));
}
