#include "tui/cli/cli.h"

#include "engine/base/spelling.h"
#include "lessons/builtin/chosen_jdk.h"
#include "tui/cli/arguments.h"
#include "tui/cli/completion.h"
#include "tui/cli/usage.h"
#include "tui/screens/study/jdk_picker.h"
#include "tui/terminal/output.h"
#include "tui/terminal/theme.h"
#include "tui/text/encoding.h"
#include "tui/text/glyphs.h"
#include "tui/text/i18n.h"
#include "tui/widgets/ui.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

const Option cli_global_options[GLOBAL_OPTION_COUNT] = {
    [GLOBAL_LANG] = {.name = "lang",
                     .choices = "en|zh",
                     .help = N_("English or Chinese; by default, as the locale says")},
    [GLOBAL_JDK] = {.name = "jdk",
                    .value = "N",
                    .choices = "8|11|17|21|25",
                    .help = N_("The version of Java to follow: 8, 11, 17, 21 or 25")},
    [GLOBAL_THEME] = {.name = "theme",
                      .value = "NAME",
                      .choices = "auto|dark|light|contrast", // in the order of Theme
                      .help = N_("The colours: auto, dark, light or contrast")},
    [GLOBAL_ASCII] = {.name = "ascii", .help = N_("Draw with ASCII characters only")},
    [GLOBAL_MOUSE] = {.name = "mouse", .help = N_("Start with the mouse on")},
    [GLOBAL_HELP] = {.name = "help", .help = N_("Show the help, with examples")},
    [GLOBAL_VERSION] = {.name = "version", .help = N_("Show the version")},
};

const Option *cli_option_named(const Command *command, const char *word)
{
    if (!g_str_has_prefix(word, "--"))
        return NULL;
    g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
    for (int i = 0; i < GLOBAL_OPTION_COUNT; i++)
        if (g_str_equal(cli_global_options[i].name, name))
            return &cli_global_options[i];
    int own = command_find_option(command, name);
    return own < 0 ? NULL : &command->options[own];
}

const Command *cli_find_command(CommandList commands, const char *name)
{
    for (CommandList command = commands; *command; command++) {
        if (g_ascii_strcasecmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}

ExitStatus cli_unknown_command(CommandList commands, const char *name)
{
    Spelling spelling = {.word = name};
    for (CommandList command = commands; *command; command++)
        spelling_consider(&spelling, (*command)->name);
    bool is_lesson = g_ascii_isdigit(*name) || g_str_has_suffix(name, ".md") ||
                     g_str_has_suffix(name, ".playlist");
    const char *opener = is_lesson ? "lesson" : strchr(name, '.') ? "play" : NULL;
    if (!opener && !spelling.best)
        return usage_error(NULL, _("there is no command \"%s\""), name);
    g_autofree char *meant = opener ? g_strjoin(" ", opener, name, NULL) : g_strdup(spelling.best);
    return usage_error(NULL, _("there is no command \"%s\". Did you mean `poolscope %s`?"), name,
                       meant);
}

// Other encodings lack the glyphs, or draw them two columns wide.
void cli_set_up_locale(void)
{
    encoding_use_locale();
    i18n_set_language(i18n_language_of_environment());
    glyphs_set_ascii(isatty(STDOUT_FILENO) && !encoding_has_lines());
}

static void keep_language_legible(void)
{
    if (i18n_language() == LANGUAGE_EN || !isatty(STDOUT_FILENO) || encoding_has_chinese())
        return;
    i18n_set_language(LANGUAGE_EN);
    output_error("%s", ENCODING_LACKS_CHINESE);
}

static void apply_global_options(const OptionValues given[GLOBAL_OPTION_COUNT])
{
    if (given[GLOBAL_LANG].value)
        i18n_set_language(i18n_language_named(given[GLOBAL_LANG].value));
    if (given[GLOBAL_THEME].value)
        theme_choose(given[GLOBAL_THEME].choice);
    if (given[GLOBAL_ASCII].value)
        glyphs_set_ascii(true);
}

static void choose_jdk(const Arguments *arguments)
{
    SavedJdkUse use = arguments->command->saved_jdk;
    if (arguments->jdk)
        chosen_jdk_set(arguments->jdk);
    if (arguments->jdk && use == SAVED_JDK_UPDATED)
        jdk_choice_save();
    else if (!arguments->jdk && use != SAVED_JDK_IGNORED)
        chosen_jdk_load();
}

static ExitStatus carry_out(CommandLine *line, const char *version)
{
    const Command *command = line->arguments.command;
    if (line->unknown_command)
        return cli_unknown_command(line->commands, line->unknown_command);
    if (line->globals[GLOBAL_VERSION].value) {
        output_print("poolscope %s\n", version);
        return STATUS_DONE;
    }
    if (line->globals[GLOBAL_HELP].value) {
        usage_print(line->commands, command);
        return STATUS_DONE;
    }
    if (!command_line_check(line))
        return STATUS_BAD_INPUT;
    line->arguments.command = command ? command : cli_find_command(line->commands, "home");
    if (!line->arguments.command)
        return cli_unknown_command(line->commands, "home");
    if (line->globals[GLOBAL_JDK].value)
        line->arguments.jdk = (Jdk)g_ascii_strtoll(line->globals[GLOBAL_JDK].value, NULL, 10);
    choose_jdk(&line->arguments);
    return line->arguments.command->run(&line->arguments);
}

ExitStatus cli_main(int argc, char **argv, CommandList commands, const char *version)
{
    signal(SIGPIPE, SIG_DFL); // the shell or script that started us may have ignored it
    signal(SIGXFSZ, SIG_IGN); // a write past the size limit is reported like a full disk
    cli_set_up_locale();
    output_report_lack_of_memory();

    if (argc > 1 && strcmp(argv[1], "__complete") == 0)
        return output_finish(completion_print(commands, argv + 2) ? STATUS_DONE : STATUS_FAILED);

    CommandLine line;
    command_line_parse(&line, commands, argc, argv);
    apply_global_options(line.globals);
    keep_language_legible();
    ui_set_mouse(line.globals[GLOBAL_MOUSE].value != NULL);
    ExitStatus status = carry_out(&line, version);
    command_line_clear(&line);
    return output_finish(status);
}
