#include "tui/cli/cli.h"
#include "tui/cli/commands/list.h"
#include "tui/cli/manual/manual.h"
#include "tui/cli/manual/offer.h"

#include <stdio.h>

// A function that _arguments calls to complete one word.
static void write_completer(const char *name, const Offer *offer)
{
    printf("\n_poolscope_%s() {\n    local found=1 names=(\n", name);
    for (guint i = 0; i < offer->words->len; i++) {
        const OfferedWord *offered = &g_array_index(offer->words, OfferedWord, i);
        g_autofree char *about = g_shell_quote(offered->about);
        printf("        %s:%s\n", offered->word, about);
    }
    printf("    )\n    _describe name names && found=0\n%s    return found\n}\n",
           offer->files ? "    _files && found=0\n" : "");
}

static void write_option(const Option *option)
{
    g_autoptr(GString) spec = g_string_new(option->help);
    g_string_replace(spec, "]", "\\]", 0);
    g_autofree char *start =
        g_strdup_printf("*--%s%s[", option->name, option_takes_value(option) ? "=" : "");
    g_string_append_c(g_string_prepend(spec, start), ']');
    if (option_takes_value(option)) {
        g_auto(Offer) offer = offer_for_value(option);
        g_autofree char *words = offer_joined(&offer);
        g_string_append_printf(spec, offer.files ? ":%s:_files" : ":%s:(%s)", option->name, words);
    }
    g_autofree char *quoted = g_shell_quote(spec->str);
    printf(" \\\n        %s", quoted);
}

static void write_case(const Command *command)
{
    printf("    %s) _arguments $common", command->name);
    for (int i = 0; i < command_option_count(command); i++)
        write_option(&command->options[i]);
    printf(" \\\n        '*: :_poolscope_%s' ;;\n", command->name);
}

void manual_write_zsh(void)
{
    puts("#compdef poolscope");
    g_auto(Offer) commands = offer_for_operands(NULL);
    write_completer("commands", &commands);
    for (CommandList command = cli_commands; *command; command++) {
        g_auto(Offer) offer = offer_for_operands(*command);
        write_completer((*command)->name, &offer);
    }
    fputs("\n_poolscope() {\n"
          "    local curcontext=$curcontext state line common=(",
          stdout);
    for (int i = 0; i < GLOBAL_OPTION_COUNT; i++)
        write_option(&cli_global_options[i]);
    puts(")\n"
         "    _arguments -C -A '-*' $common ': :_poolscope_commands' '*:: :->command' && return\n"
         "    [[ $state == command ]] || return\n"
         "    case $words[1] in");
    for (CommandList command = cli_commands; *command; command++)
        write_case(*command);
    puts("    esac\n}\n\n_poolscope \"$@\"");
}
