#include "tui/cli/arguments.h"

#include "engine/base/spelling.h"
#include "tui/cli/usage.h"
#include "tui/text/i18n.h"

#include <getopt.h>
#include <string.h>

// What getopt_long() returns. Options are numbered from FIRST_OPTION, the global ones first.
enum { GOT_OPERAND = 1, GOT_NO_VALUE = ':', FIRST_OPTION = 256 };
enum { MOST_OPTIONS = GLOBAL_OPTION_COUNT + COMMAND_MAX_OPTIONS };

#define MISTAKE(line, ...) PROBLEM(&(line)->problem, (Place){0}, __VA_ARGS__)

static int option_count(const CommandLine *line)
{
    return GLOBAL_OPTION_COUNT + command_option_count(line->arguments.command);
}

static const Option *option_at(const CommandLine *line, int index)
{
    if (index < GLOBAL_OPTION_COUNT)
        return &cli_global_options[index];
    return &line->arguments.command->options[index - GLOBAL_OPTION_COUNT];
}

static OptionValues *values_at(CommandLine *line, int index)
{
    if (index < GLOBAL_OPTION_COUNT)
        return &line->globals[index];
    return &line->arguments.options[index - GLOBAL_OPTION_COUNT];
}

static void append_word(const char *const **words, int *count, const char *word)
{
    const char **grown = g_renew(const char *, (gpointer)*words, *count + 2);
    grown[(*count)++] = word;
    grown[*count] = NULL;
    *words = grown;
}

static void take_operand(CommandLine *line, const char *word)
{
    Arguments *arguments = &line->arguments;
    if (arguments->command || line->unknown_command) {
        append_word(&arguments->operands, &arguments->operand_count, word);
        return;
    }
    arguments->command = cli_find_command(line->commands, word);
    if (!arguments->command)
        line->unknown_command = word;
}

static int find_choice(const char *choices, const char *value)
{
    g_auto(GStrv) names = g_strsplit(choices, "|", 0);
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(names[i], value) == 0)
            return i;
    }
    return -1;
}

static void take_option(CommandLine *line, int index, const char *value)
{
    const Option *option = option_at(line, index);
    int choice = option->choices ? find_choice(option->choices, value) : 0;
    if (choice < 0) {
        MISTAKE(line, N_("--%s takes %s, not \"%s\""), option->name, option->choices, value);
        return;
    }
    for (int other = 0; option->exclusive && other < option_count(line); other++) {
        if (other != index && values_at(line, other)->value &&
            option_at(line, other)->exclusive == option->exclusive)
            MISTAKE(line, N_("--%s and --%s cannot be used together"), option_at(line, other)->name,
                    option->name);
    }
    OptionValues *given = values_at(line, index);
    append_word(&given->values, &given->count, value);
    given->value = value;
    given->choice = choice;
}

static void refuse_option(CommandLine *line, const char *word)
{
    const char *start = word + strspn(word, "-");
    g_autofree char *name = g_strndup(start, strcspn(start, "="));
    Spelling spelling = {.word = name};
    for (int i = 0; i < option_count(line); i++)
        spelling_consider(&spelling, option_at(line, i)->name);
    if (spelling.best)
        MISTAKE(line, N_("there is no option %s here. Did you mean --%s?"), word, spelling.best);
    else
        MISTAKE(line, N_("there is no option %s here"), word);
}

static int next_word(const CommandLine *line, int argc, char **argv)
{
    struct option table[MOST_OPTIONS + 1] = {0};
    for (int i = 0; i < option_count(line); i++) {
        const Option *option = option_at(line, i);
        table[i] = (struct option){
            .name = option->name, .has_arg = option_takes_value(option), .val = FIRST_OPTION + i};
    }
    return getopt_long(argc, argv, "-:h", table, NULL);
}

// Only the whole name will do, since `java` has options of its own that begin alike.
static bool is_own_option(const CommandLine *line, const char *word)
{
    return strcmp(word, "--") == 0 || strcmp(word, "-h") == 0 ||
           cli_option_named(line->arguments.command, word);
}

void command_line_parse(CommandLine *line, CommandList commands, int argc, char **argv)
{
    *line = (CommandLine){.commands = commands, .arguments.operands = g_new0(const char *, 1)};
    for (;;) {
        const char *word = argv[MIN(optind, argc)];
        const Command *command = line->arguments.command;
        if (!word || (command && command->passes_rest_on && !is_own_option(line, word)))
            break;
        int got = next_word(line, argc, argv);
        if (got == -1)
            break;
        if (got == GOT_OPERAND)
            take_operand(line, optarg);
        else if (got >= FIRST_OPTION)
            take_option(line, got - FIRST_OPTION, optarg ? optarg : "");
        else if (got == 'h' && strcmp(word, "-h") == 0)
            take_option(line, GLOBAL_HELP, "");
        else if (got == GOT_NO_VALUE)
            MISTAKE(line, N_("%s needs a value"), word);
        else
            refuse_option(line, word);
    }
    for (int i = optind; i < argc; i++) // after "--", or those that are passed on
        take_operand(line, argv[i]);
}

bool command_line_check(CommandLine *line)
{
    const Arguments *arguments = &line->arguments;
    const Command *command = arguments->command;
    if (command) {
        g_autofree char *usage = usage_line(command);
        if (arguments->operand_count < command->min_operands)
            MISTAKE(line, N_("an argument is missing. Usage: %s"), usage);
        if (arguments->operand_count > command->max_operands)
            MISTAKE(line, N_("\"%s\" is one argument too many. Usage: %s"),
                    arguments->operands[command->max_operands], usage);
    }
    if (!line->problem.message)
        return true;
    g_autofree char *message = i18n_problem(&line->problem);
    usage_error(command, "%s", message);
    return false;
}

void command_line_clear(CommandLine *line)
{
    for (int i = 0; i < MOST_OPTIONS; i++)
        g_free((gpointer)values_at(line, i)->values);
    g_free((gpointer)line->arguments.operands);
}
