#include "tests/jdk/shrink.h"

#include <glib.h>

typedef struct {
    const char *pattern;
    const char *replacement; // NULL makes the matched number one less
} Edit;

// Each makes the text simpler, so shrinking ends.
static const Edit EDITS[] = {
    {"^thread .*\\n(.*\\n)*?end\\n", ""},
    {"^thread .*\\n((.*\\n)*?)end\\n", "\\1"},
    {"^(?!thread|end).*\\n", ""},
    {"\\bp\\d\\.", ""},
    {"(\\w+\\.)?(join\\(|execute\\(|on-run\\(\\d, )([^()]+)\\)", "\\3"},
    {", [^,()\\n]+(\\(\\))?", ""},
    {"(?<=[ (])(sleep|cpu|io|use|throw|store|read|clear|shutdown|join\\(\\))[^,()\\n]*(, )?", ""},
    {"(?<!set|pool|store) [\\w-]+=\\S+", ""},
    {" (as p\\d|after \\w+|within \\w+|checked)", ""},
    {"\"\\w+\" ", ""},
    {"(?<!invokeAll )\\d+ x ", ""},
    {"([2-9])(?= x )", NULL},
    {"(?<=core=|max=|get |cancel |remove |then |thenAsync |\\()[1-9]\\d*", NULL},
    {"^submit", "execute"},
    {"\\b(use \\w+|cpu|io)\\b", "sleep"},
    {"\\b(?!100ms)[1-9]\\d*00ms", "100ms"},
};

static char *edited(const char *scenario, const GMatchInfo *match, const Edit *edit)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    g_autofree char *middle =
        edit->replacement
            ? g_match_info_expand_references(match, edit->replacement, NULL)
            : g_strdup_printf("%d", (int)g_ascii_strtoll(scenario + start, NULL, 10) - 1);
    return g_strdup_printf("%.*s%s%s", start, scenario, middle, scenario + end);
}

// The first simpler scenario that this edit gives and that still fails, or NULL.
static char *try_edit(const char *scenario, const Edit *edit, StillFails *still_fails,
                      void *context)
{
    g_autoptr(GRegex) regex = g_regex_new(edit->pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, scenario, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *candidate = edited(scenario, match, edit);
        if (still_fails(candidate, context))
            return g_steal_pointer(&candidate);
    }
    return NULL;
}

char *shrink_scenario(const char *scenario, StillFails *still_fails, void *context)
{
    char *smallest = g_strdup(scenario);
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (size_t i = 0; i < G_N_ELEMENTS(EDITS); i++) {
            for (char *next; (next = try_edit(smallest, &EDITS[i], still_fails, context));) {
                g_free(smallest);
                smallest = next;
                shrank = true;
            }
        }
    }
    return smallest;
}
