#include "tui/text/i18n.h"

#include "tui/text/catalog.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char context_end = '\004';

static Language current = LANGUAGE_EN;

static int compare_english(const void *english, const void *translation)
{
    return strcmp(english, ((const Translation *)translation)->english);
}

static const Translation *look_up(const char *english)
{
    if (current == LANGUAGE_EN)
        return NULL;
    return bsearch(english, catalog_zh, catalog_zh_size, sizeof *catalog_zh, compare_english);
}

const char *i18n_translate(const char *english)
{
    const Translation *found = look_up(english);
    if (found)
        return found->translated;
    const char *context = strchr(english, context_end);
    return context ? context + 1 : english;
}

const char *i18n_plural(const char *one, const char *many, int64_t count)
{
    const Translation *found = look_up(one);
    if (found)
        return found->translated;
    return count == 1 ? one : many;
}

Language i18n_language(void)
{
    return current;
}

void i18n_set_language(Language language)
{
    current = language;
}

Language i18n_language_named(const char *name)
{
    return g_ascii_strncasecmp(name, "zh", strlen("zh")) == 0 ? LANGUAGE_ZH : LANGUAGE_EN;
}

static const char *first_setting(const char *const *variables)
{
    for (; *variables; variables++) {
        const char *value = getenv(*variables);
        if (value && *value)
            return value;
    }
    return "C";
}

Language i18n_language_of_environment(void)
{
    return i18n_language_named(
        first_setting((const char *[]){"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", NULL}));
}

char *i18n_problem(const Problem *problem)
{
    return g_strdup_printf(_(problem->message), problem->args[0], problem->args[1],
                           problem->args[2]);
}

char *i18n_problem_in(const char *path, const Problem *problem)
{
    g_autofree char *message = i18n_problem(problem);
    if (problem->line <= 0)
        return g_strdup_printf("%s: %s", path, message);
    return g_strdup_printf("%s:%d:%d: %s", path, problem->line, MAX(problem->column, 1), message);
}
