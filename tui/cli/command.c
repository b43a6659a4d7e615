#include "tui/cli/command.h"

#include "engine/base/platform.h"
#include "tui/text/i18n.h"

#include <string.h>

int command_option_count(const Command *command)
{
    int count = 0;
    while (command && count < COMMAND_MAX_OPTIONS && command->options[count].name)
        count++;
    return count;
}

bool option_takes_value(const Option *option)
{
    return option->value || option->choices;
}

int command_find_option(const Command *command, const char *name)
{
    int index = command_option_count(command) - 1;
    while (index >= 0 && strcmp(command->options[index].name, name) != 0)
        index--;
    return index;
}

bool option_integer(const Arguments *arguments, int option, int64_t min, int64_t max,
                    int64_t *number)
{
    const char *value = arguments->options[option].value;
    gint64 parsed = *number;
    if (value && !g_ascii_string_to_signed(value, 10, min, max, &parsed, NULL)) {
        output_error(_("--%s takes a whole number from %lld to %lld, not \"%s\""),
                     arguments->command->options[option].name, (long long)min, (long long)max,
                     value);
        return false;
    }
    *number = parsed;
    return true;
}

bool option_real(const Arguments *arguments, int option, double min, double max, double *number)
{
    const char *value = arguments->options[option].value;
    if (!value)
        return true;
    char *end;
    double parsed = g_ascii_strtod(value, &end);
    if (end == value || *end || !(parsed >= min && parsed <= max)) {
        output_error(_("--%s takes a number from %.10g to %.10g, not \"%s\""),
                     arguments->command->options[option].name, min, max, value);
        return false;
    }
    *number = parsed;
    return true;
}

bool option_live(const Arguments *arguments, int option, bool *live)
{
    *live = arguments->options[option].value;
    if (!*live || platform.has_threads)
        return true;
    output_error("%s", _("--live needs real threads, which a web page does not have"));
    return false;
}
