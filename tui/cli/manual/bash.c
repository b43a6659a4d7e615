#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/cli/manual/manual.h"
#include "tui/cli/manual/offer.h"

#include <stdio.h>

// Bash splits --lang=zh into three words.
static const char OPENING[] = "# bash completion for poolscope\n"
                              "_poolscope() {\n"
                              "    local typed=$2 previous=$3 command= words= files= word\n"
                              "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
                              "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
                              "        [[ ' %s ' == *\" $word \"* ]] && command=$word && break\n"
                              "    done\n"
                              "    case $command,$previous,$typed in\n";

static const char ENDING[] =
    "    esac\n"
    "    COMPREPLY=($(compgen -W \"$words\" -- \"$typed\"))\n"
    "    [[ $files ]] || return 0\n"
    "    compopt -o filenames 2> /dev/null\n"
    "    while IFS= read -r word; do COMPREPLY+=(\"$word\"); done < <(compgen -f -- \"$typed\")\n"
    "}\n"
    "complete -F _poolscope poolscope\n";

static void write_offer(const Offer *offer)
{
    g_autofree char *words = offer_joined(offer);
    printf("words='%s'%s ;;\n", words, offer->files ? " files=yes" : "");
}

static void write_values(const char *command_pattern, const Option *options, int count)
{
    for (const Option *option = options; option < options + count; option++) {
        if (!option_takes_value(option))
            continue;
        g_auto(Offer) offer = offer_for_value(option);
        printf("    %s,--%s,*) ", command_pattern, option->name);
        write_offer(&offer);
    }
}

static void write_options_and_operands(const Command *command)
{
    const char *name = command ? command->name : "";
    printf("    %s,*,-*) words='", name);
    for (int i = 0; command && i < command_option_count(command); i++)
        printf("--%s ", command->options[i].name);
    for (int i = 0; i < GLOBAL_OPTION_COUNT; i++)
        printf("--%s ", cli_global_options[i].name);
    printf("' ;;\n    %s,*) ", name);
    g_auto(Offer) offer = offer_for_operands(command);
    write_offer(&offer);
}

void manual_write_bash(void)
{
    g_auto(Offer) commands = offer_for_operands(NULL);
    g_autofree char *names = offer_joined(&commands);
    printf(OPENING, names);
    write_values("*", cli_global_options, GLOBAL_OPTION_COUNT);
    write_options_and_operands(NULL);
    for (CommandList command = cli_commands; *command; command++) {
        write_values((*command)->name, (*command)->options, command_option_count(*command));
        write_options_and_operands(*command);
    }
    fputs(ENDING, stdout);
}
