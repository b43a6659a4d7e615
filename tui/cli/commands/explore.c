#include "engine/base/spelling.h"
#include "tui/cli/reports/explorer.h"
#include "tui/cli/scenario_file.h"
#include "tui/narration/explorer_words.h"
#include "tui/screens/explorer/screen.h"
#include "tui/terminal/output.h"
#include "tui/widgets/ui.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { OPTION_JSON, OPTION_SCREEN, OPTION_OUTCOMES, OPTION_ALLOW, OPTION_MEMORY, OPTION_SEED };
enum { LEAST_MEMORY_MB = 8, MOST_MEMORY_MB = 64 << 10 };
#define PROGRESS_PERIOD (SECOND / 5)

static volatile sig_atomic_t asked_to_stop;

static void ask_to_stop(int signal_number G_GNUC_UNUSED)
{
    asked_to_stop = 1;
}

static bool allow(const char *name, PropertySet *allowed)
{
    Spelling spelling = {.word = name};
    g_autoptr(GString) known = g_string_new("");
    for (int property = 0; property < PROPERTY_COUNT; property++) {
        const char *candidate = property_name((Property)property);
        if (g_ascii_strcasecmp(name, candidate) == 0) {
            *allowed |= property_bit((Property)property);
            return true;
        }
        spelling_consider(&spelling, candidate);
        g_string_append_printf(known, property ? ", %s" : "%s", candidate);
    }
    if (spelling.best)
        output_error(_("unknown word \"%s\"; did you mean \"%s\"?"), name, spelling.best);
    else
        output_error(_("found \"%s\"; expected %s"), name, known->str);
    return false;
}

static bool read_options(const Arguments *arguments, ExploreOptions *options)
{
    const OptionValues *allowed = &arguments->options[OPTION_ALLOW];
    for (int i = 0; i < allowed->count; i++)
        if (!allow(allowed->values[i], &options->allowed))
            return false;
    int64_t megabytes = EXPLORE_MEMORY_MB;
    bool valid =
        option_integer(arguments, OPTION_MEMORY, LEAST_MEMORY_MB, MOST_MEMORY_MB, &megabytes);
    options->memory_limit = (size_t)megabytes << 20;
    return valid;
}

// Ctrl-C ends the search, and what it has found so far is still reported.
static void search_until_stopped(ExploreSearch *search)
{
    signal(SIGINT, ask_to_stop);
    signal(SIGTERM, ask_to_stop);
    bool has_shown_progress = false;
    while (!asked_to_stop && search_work(search, PROGRESS_PERIOD)) {
        if (!isatty(STDERR_FILENO))
            continue;
        g_autofree char *progress = search_progress(search);
        output_status("%s · %s", progress, _("Ctrl-C stops"));
        has_shown_progress = true;
    }
    if (has_shown_progress)
        output_status("%s", "");
    search_stop(search);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
}

static ExitStatus explore(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    ExploreOptions options = {0};
    if (!read_options(arguments, &options))
        return STATUS_BAD_INPUT;
    g_autoptr(Scenario) scenario = cli_load_scenario(path, arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;
    Problem problem = {0};
    if (!explorer_accepts(scenario, &problem))
        return output_problem(path, &problem);
    if (arguments->options[OPTION_SCREEN].value) {
        explore_screen_open(g_steal_pointer(&scenario), options);
        return ui_run();
    }

    g_autoptr(ExploreSearch) search =
        search_new(scenario, options, arguments->options[OPTION_OUTCOMES].value);
    search_until_stopped(search);
    if (arguments->options[OPTION_JSON].value)
        search_print_json(search);
    else
        search_print_text(search, path);
    return search->verdict == VERDICT_SAFE ? STATUS_DONE : STATUS_FAILED;
}

const Command explore_command = {
    .name = "explore",
    .summary = N_("Try every order of the threads' steps, and look for a race"),
    .description = N_("It says safe only after a complete search. The exit status is 1 for a "
                      "violation, and for a search that is incomplete."),
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            [OPTION_JSON] = JSON_OPTION,
            [OPTION_SCREEN] = {.name = "screen",
                               .help = N_("Search on screen, where Enter plays what is found"),
                               .exclusive = ONE_FORMAT},
            [OPTION_OUTCOMES] = {.name = "outcomes",
                                 .help = N_("List every way to end, each with a schedule")},
            [OPTION_ALLOW] = {.name = "allow",
                              .value = "PROPERTY",
                              .help = N_("Search on past this violation; may be repeated")},
            [OPTION_MEMORY] = {.name = "memory",
                               .value = "MB",
                               .help = N_("Give up beyond this much memory (400)")},
            [OPTION_SEED] = SEED_OPTION,
        },
    .examples =
        {
            {.arguments = "race-rollback", .help = N_("Find a race that the JDK really has")},
            {.arguments = "my.pool --allow jdk-rollback-race",
             .help = N_("Look for anything else")},
            {.arguments = "my.pool --outcomes", .help = N_("See all that can happen")},
        },
    .run = explore,
};
