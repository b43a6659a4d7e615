#include "tui/screens/sandbox/completion.h"

#include <string.h>

typedef struct {
    const char *typed;
    const char *word; // the last, unfinished one
    GPtrArray *lines;
} Completion;

static void offer(const Completion *completion, const char *word, const char *ending)
{
    if (g_ascii_strncasecmp(word, completion->word, strlen(completion->word)) == 0)
        g_ptr_array_add(completion->lines,
                        g_strdup_printf("%.*s%s%s", (int)(completion->word - completion->typed),
                                        completion->typed, word, ending));
}

static void offer_each(const Completion *completion, const char *words, const char *ending)
{
    g_auto(GStrv) each = g_strsplit(words, " ", 0);
    for (char **word = each; *word; word++)
        offer(completion, *word, ending);
}

static void offer_list(const Completion *completion, WordList list, const char *ending)
{
    g_autofree const char **words = scenario_words(list);
    for (const char **word = words; *word; word++)
        offer(completion, *word, ending);
}

static bool matches(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}

static void offer_arguments(const Completion *completion, const Scenario *scenario,
                            const char *before)
{
    if (matches(before, "policy *= *$")) {
        offer_list(completion, WORDS_POLICIES, "");
    } else if (matches(before, "queue *= *$")) {
        offer_each(completion, "array( linked sync eager(", "");
    } else if (matches(before, "((coretimeout|daemon) *= *|^ *guard +\\S+ +)$")) {
        offer_each(completion, "off on", "");
    } else if (matches(before, "(^ *|\\.)set +$")) {
        offer_list(completion, WORDS_SETTINGS, "=");
    } else if (matches(before, "^ *pool( .*)? $")) {
        offer_list(completion, WORDS_SETTINGS, "=");
        offer(completion, "queue", "=");
        if (matches(before, "^ *pool +$"))
            offer_each(completion,
                       "fixed( cached single scheduled( forkjoin virtual thread-per-task", "");
    } else if (matches(before, "(^ *|\\.)load +$")) {
        offer_each(completion, "rate every", "=");
    } else if (matches(before, "^ *guard +$")) {
        for (Guard guard = 0; guard < GUARD_COUNT; guard++)
            offer(completion, guard_name(guard), " ");
    } else if (matches(before, "\\buse +$")) {
        for (int i = 0; i < scenario->resource_count; i++)
            offer(completion, scenario->resources[i].name, " ");
    } else if (matches(before, "^ *jdk +$")) {
        offer_each(completion, "8 11 17 21 25", "");
    } else if (matches(before, "\\b(store|read|clear|inheritable) +$")) {
        for (int i = 0; i < scenario->local_count; i++)
            offer(completion, scenario->locals[i].name, "");
    } else if (matches(before, "((^ *|\\.)(execute|submit|burst|async|invokeAll) |\\d *x "
                               "|[,:]|(join|execute)\\(|\\pL\\.) *$")) {
        offer_list(completion, WORDS_ACTIONS, "");
    }
}

void completion_add(const Scenario *scenario, const char *typed, GPtrArray *lines)
{
    Completion completion = {.typed = typed, .word = typed + strlen(typed), .lines = lines};
    while (completion.word > typed && !strchr(" =,(:.", completion.word[-1]))
        completion.word--;
    g_autofree char *before = g_strndup(typed, completion.word - typed);
    if (matches(before, "^ *$")) {
        for (int i = 0; i < scenario->pool_count; i++)
            if (*scenario->pools[i].label)
                offer(&completion, scenario->pools[i].label, ".");
        offer_list(&completion, WORDS_STATEMENTS, " ");
        offer_each(&completion, COMPLETION_DECLARATIONS, " ");
    } else if (matches(before, "^ *[^ ]+\\.$")) {
        offer_list(&completion, WORDS_STATEMENTS, " ");
    } else {
        offer_arguments(&completion, scenario, before);
    }
}
