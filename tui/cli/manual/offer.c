#include "tui/cli/manual/offer.h"

#include "engine/explore/property.h"
#include "lessons/builtin/examples.h"
#include "lessons/library/course.h"
#include "tui/cli/commands/list.h"

#include <string.h>

static Offer offer_new(bool files)
{
    return (Offer){.words = g_array_new(FALSE, FALSE, sizeof(OfferedWord)), .files = files};
}

static void add_word(Offer *offer, const char *word, const char *about)
{
    OfferedWord offered = {.word = g_intern_string(word), .about = about};
    g_array_append_val(offer->words, offered);
}

static void add_commands(Offer *offer)
{
    for (CommandList command = cli_commands; *command; command++)
        add_word(offer, (*command)->name, (*command)->summary);
}

static void add_lessons(Offer *offer)
{
    for (LessonKind kind = 0; kind < KIND_COUNT; kind++) {
        CourseList list = course_list(kind);
        for (const CourseEntry *entry = list.entries; entry < list.entries + list.count; entry++)
            add_word(offer, entry->name, course_header(entry, LANGUAGE_EN)->title);
    }
}

static void add_playlists(Offer *offer)
{
    BuiltinFolder folder = builtin_folder("lessons/content/playlists");
    for (size_t i = 0; i < folder.count; i++) {
        g_autofree char *name = g_strdup(builtin_name(&folder.files[i]));
        add_word(offer, g_strdelimit(name, ".", '\0'), "A playlist");
    }
}

static void add_examples(Offer *offer)
{
    ExampleList list = example_list();
    for (const Example *example = list.examples; example < list.examples + list.count; example++)
        add_word(offer, example->name, example->english.title);
}

Offer offer_for_operands(const Command *command)
{
    static const char *const scenario_readers[] = {"compare", "explore", "export",   "play",
                                                   "run",     "sweep",   "template", NULL};
    static const char *const playlist_readers[] = {"lesson",  "lessons", "worksheet",
                                                   "handout", "notes",   NULL};
    const char *operands = !command ? "COMMAND" : command->operands ? command->operands : "";
    Offer offer = offer_new(strstr(operands, "FILE") || strstr(operands, "FOLDER") ||
                            strstr(operands, "LESSON"));
    if (strstr(operands, "COMMAND"))
        add_commands(&offer);
    if (strstr(operands, "NUMBER|NAME") || strstr(operands, "LESSON"))
        add_lessons(&offer);
    if (command && g_strv_contains(playlist_readers, command->name))
        add_playlists(&offer);
    if (command && g_strv_contains(scenario_readers, command->name))
        add_examples(&offer);
    return offer;
}

Offer offer_for_value(const Option *option)
{
    Offer offer = offer_new(g_strcmp0(option->value, "FILE") == 0);
    g_auto(GStrv) choices = g_strsplit(option->choices ? option->choices : "", "|", 0);
    for (char **choice = choices; *choice; choice++)
        add_word(&offer, *choice, "");
    if (g_strcmp0(option->value, "PROPERTY") == 0) {
        for (Property property = 0; property < PROPERTY_COUNT; property++)
            add_word(&offer, property_name(property), "");
    }
    if (strcmp(option->name, "schedule") == 0)
        add_word(&offer, "random", "");
    return offer;
}

char *offer_joined(const Offer *offer)
{
    GString *joined = g_string_new(NULL);
    for (guint i = 0; i < offer->words->len; i++)
        g_string_append_printf(joined, i ? " %s" : "%s",
                               g_array_index(offer->words, OfferedWord, i).word);
    return g_string_free(joined, FALSE);
}

void offer_clear(Offer *offer)
{
    g_clear_pointer(&offer->words, g_array_unref);
}
