#include "tui/cli/completion.h"

#include "engine/explore/property.h"
#include "engine/sweep/sweep.h"
#include "lessons/builtin/examples.h"
#include "lessons/library/course.h"
#include "tui/cli/cli.h"
#include "tui/text/i18n.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *before; // "--lang=", if the word begins so
    const char *rest;
} Typed;

static void offer(Typed typed, const char *word, const char *about)
{
    if (g_str_has_prefix(word, typed.rest))
        printf("%s%s%s%s\n", typed.before, word, *about ? "\t" : "", about);
}

// Labels such as c12 wait for a first letter, so that the whole course is not listed twice.
static void offer_lessons(Typed typed)
{
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++) {
            const char *title = course_header(entry, i18n_language())->title;
            offer(typed, entry->name, title);
            if (*typed.rest)
                offer(typed, course_label(entry).text, title);
        }
    }
}

static void offer_playlists(Typed typed)
{
    BuiltinFolder folder = builtin_folder("lessons/content/playlists");
    for (size_t i = 0; i < folder.count; i++) {
        g_autofree char *name = g_strdup(builtin_name(&folder.files[i]));
        offer(typed, g_strdelimit(name, ".", '\0'), "");
    }
}

static void offer_examples(Typed typed)
{
    ExampleList list = example_list();
    for (const Example *example = list.examples; example < list.examples + list.count; example++)
        offer(typed, example->name, example->english.title);
}

static void offer_parameters(Typed typed)
{
    for (Parameter parameter = 0; parameter < PARAMETER_PERMITS; parameter++) {
        g_autofree char *word = g_strconcat(sweep_parameter_word(parameter), "=", NULL);
        offer(typed, word, "");
    }
}

// The word of the usage line for the operand after `given` others, or "". Free with g_free.
static char *next_operand(const Command *command, guint given)
{
    g_auto(GStrv) words = g_strsplit(command->operands ? command->operands : "", " ", 0);
    guint count = g_strv_length(words);
    if (given < count)
        return g_strdup(words[given]);
    return g_strdup(count && strstr(words[count - 1], "...") ? words[count - 1] : "");
}

static bool offer_operands(Typed typed, CommandList commands, const Command *command, guint given)
{
    static const char *const scenario_readers[] = {"compare", "explore", "export",   "play",
                                                   "run",     "sweep",   "template", NULL};
    static const char *const playlist_readers[] = {"lesson",  "lessons", "worksheet",
                                                   "handout", "notes",   NULL};
    g_autofree char *operands = command ? next_operand(command, given) : g_strdup("COMMAND");
    if (!*operands)
        return false;
    if (g_str_equal(operands, "NAME=VALUES")) {
        offer_parameters(typed);
        return false;
    }
    for (; strstr(operands, "COMMAND") && *commands; commands++)
        offer(typed, (*commands)->name, _((*commands)->summary));
    if (strstr(operands, "NUMBER|NAME") || strstr(operands, "LESSON"))
        offer_lessons(typed);
    if (command && g_strv_contains(playlist_readers, command->name))
        offer_playlists(typed);
    if (command && g_strv_contains(scenario_readers, command->name))
        offer_examples(typed);
    return strstr(operands, "FILE") || strstr(operands, "FOLDER") || strstr(operands, "LESSON") ||
           strstr(operands, "PAGE") || (command && command->passes_rest_on);
}

static bool offer_values(Typed typed, const Option *option)
{
    g_auto(GStrv) choices = g_strsplit(option->choices ? option->choices : "", "|", 0);
    for (char **choice = choices; *choice; choice++)
        offer(typed, *choice, "");
    if (g_strcmp0(option->value, "PROPERTY") == 0) {
        for (Property property = 0; property < PROPERTY_COUNT; property++)
            offer(typed, property_name(property), "");
    }
    if (g_str_equal(option->name, "schedule"))
        offer(typed, "random", "");
    return g_strcmp0(option->value, "FILE") == 0;
}

static void offer_options(Typed typed, const Option *options, int count)
{
    for (int i = 0; i < count; i++)
        offer(typed, options[i].name, _(options[i].help));
}

static const Option *valued_option(const Command *command, const char *word)
{
    const Option *option = cli_option_named(command, word);
    return option && option_takes_value(option) ? option : NULL;
}

bool completion_print(CommandList commands, char *const *words)
{
    const Command *command = NULL;
    const Option *awaiting = NULL;
    guint given = 0;
    for (; *words && words[1]; words++) {
        if (g_str_equal(*words, "=")) // bash splits --lang=zh into three words
            continue;
        given += command && !awaiting && **words != '-';
        if (!command && !awaiting)
            command = cli_find_command(commands, *words);
        awaiting = strchr(*words, '=') ? NULL : valued_option(command, *words);
    }
    const char *last = *words ? *words : "", *equals = strchr(last, '=');
    if (awaiting)
        return offer_values((Typed){.before = "", .rest = last + (last == equals)}, awaiting);
    const Option *option = equals ? valued_option(command, last) : NULL;
    if (option) {
        g_autofree char *before = g_strndup(last, equals + 1 - last);
        return offer_values((Typed){.before = before, .rest = equals + 1}, option);
    }
    if (*last != '-')
        return offer_operands((Typed){.before = "", .rest = last}, commands, command, given);
    Typed name = {.before = "--", .rest = last + strspn(last, "-")};
    if (command)
        offer_options(name, command->options, command_option_count(command));
    offer_options(name, cli_global_options, GLOBAL_OPTION_COUNT);
    return false;
}
