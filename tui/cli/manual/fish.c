#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/cli/manual/manual.h"
#include "tui/cli/manual/offer.h"

#include <stdio.h>

static void end_line(const char *about)
{
    g_autofree char *quoted = g_shell_quote(about);
    printf(" -d %s\n", quoted);
}

static void write_options(const char *start, const Option *options, int count)
{
    for (const Option *option = options; option < options + count; option++) {
        printf("%s -l %s", start, option->name);
        if (option_takes_value(option)) {
            g_auto(Offer) offer = offer_for_value(option);
            g_autofree char *words = offer_joined(&offer);
            printf(" %s -a '%s'", offer.files ? "-r -F" : "-x", words);
        }
        end_line(option->help);
    }
}

static void write_command(const Command *command)
{
    g_autofree char *start = g_strdup_printf("complete -c poolscope -n '__poolscope_command_is %s'",
                                             command ? command->name : "\"\"");
    g_auto(Offer) offer = offer_for_operands(command);
    printf("\n%s %s\n", start, offer.files ? "-F" : "-f");
    for (guint i = 0; i < offer.words->len; i++) {
        const OfferedWord *offered = &g_array_index(offer.words, OfferedWord, i);
        printf("%s -a %s", start, offered->word);
        end_line(offered->about);
    }
    if (command)
        write_options(start, command->options, command_option_count(command));
}

void manual_write_fish(void)
{
    g_auto(Offer) commands = offer_for_operands(NULL);
    g_autofree char *names = offer_joined(&commands);
    printf("# fish completion for poolscope\n"
           "function __poolscope_command_is\n"
           "    set -l named (for word in (commandline -opc)\n"
           "        contains -- $word %s; and echo $word\n"
           "    end)\n"
           "    test \"$named[1]\" = \"$argv[1]\"\n"
           "end\n\n",
           names);
    write_options("complete -c poolscope", cli_global_options, GLOBAL_OPTION_COUNT);
    write_command(NULL);
    for (CommandList command = cli_commands; *command; command++)
        write_command(*command);
}
