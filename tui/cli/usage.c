#include "tui/cli/usage.h"

#include "tui/cli/cli.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/wrap.h"

enum { INDENT = 2, EXAMPLE_INDENT = 6 };

const char usage_purpose[] = N_("See how Java's ThreadPoolExecutor works, one step at a time");
const char usage_synopsis[] = "poolscope [COMMAND] [OPTION...]";

static const CommandExample first_steps[] = {
    {.arguments = "", .help = N_("Open the home screen: a pool at work, and the course")},
    {.arguments = "lesson 3 --lang zh", .help = N_("Take one lesson, in Chinese")},
    {.arguments = "run --help", .help = N_("See a command's options and examples")},
};

char *usage_line(const Command *command)
{
    return g_strconcat("poolscope ", command->name, command->operands ? " " : "",
                       command->operands ? command->operands : "",
                       command_option_count(command) > 0 ? " [OPTION...]" : "", NULL);
}

char *usage_of_option(const Option *option)
{
    const char *value = option->value ? option->value : option->choices;
    return g_strconcat("--", option->name, value ? " " : NULL, value, NULL);
}

char *usage_of_example(const char *command_name, const CommandExample *example)
{
    g_autofree char *words = g_strjoin(" ", command_name, example->arguments, NULL);
    return g_strchomp(g_strjoin(" ", "poolscope", g_strstrip(words), NULL));
}

static void print_paragraphs(const char *text, int indent)
{
    g_autofree char *wrapped = wrap_text(text, PAGE_WIDTH - indent, indent);
    output_print("%*s%s\n", indent, "", wrapped);
}

static Table *begin_section(const char *heading)
{
    output_print("\n%s\n", heading);
    Table *table = table_new("lw");
    table_indent(table, INDENT);
    return table;
}

static void print_options(const char *heading, const Option *options, int count)
{
    if (count == 0)
        return;
    g_autoptr(Table) table = begin_section(heading);
    for (int i = 0; i < count; i++) {
        g_autofree char *usage = usage_of_option(&options[i]);
        table_cell(table, "%s", usage);
        table_cell(table, "%s", _(options[i].help));
    }
    table_print(table, stdout);
}

static void print_examples(const char *name, const CommandExample *examples, size_t most)
{
    for (size_t i = 0; i < most && examples[i].arguments; i++) {
        if (i == 0)
            output_print("\n%s\n", _("Examples:"));
        g_autofree char *line = usage_of_example(name, &examples[i]);
        output_print("%*s%s\n", INDENT, "", line);
        print_paragraphs(_(examples[i].help), EXAMPLE_INDENT);
    }
}

static void print_commands(CommandList commands)
{
    g_autoptr(Table) table = begin_section(_("Commands:"));
    for (CommandList command = commands; *command; command++) {
        table_cell(table, "%s", (*command)->name);
        table_cell(table, "%s", _((*command)->summary));
    }
    table_print(table, stdout);
}

static void print_overview(CommandList commands)
{
    print_paragraphs(_(usage_purpose), 0);
    output_print(_("\nUsage: %s\n"), usage_synopsis);
    print_commands(commands);
    print_options(_("Options for every command:"), cli_global_options, GLOBAL_OPTION_COUNT);
    print_examples("", first_steps, G_N_ELEMENTS(first_steps));
    output_print("\n");
    print_paragraphs(_("Exit status: 0 done, 1 a violation or failed check, 2 bad input or use."),
                     0);
}

void usage_print(CommandList commands, const Command *command)
{
    if (!command) {
        print_overview(commands);
        return;
    }
    g_autofree char *usage = usage_line(command);
    print_paragraphs(_(command->summary), 0);
    output_print(_("\nUsage: %s\n"), usage);
    if (command->description) {
        output_print("\n");
        print_paragraphs(_(command->description), 0);
    }
    print_options(_("Options:"), command->options, command_option_count(command));
    print_options(_("Options for every command:"), cli_global_options, GLOBAL_OPTION_COUNT);
    print_examples(command->name, command->examples, COMMAND_MAX_EXAMPLES);
}

ExitStatus usage_error(const Command *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *hint = g_strdup_printf(_("See `poolscope %s%s--help` for examples."),
                                            command ? command->name : "", command ? " " : "");
    return output_error("%s\n%s", message, hint);
}
