#include "engine/export/template.h"

#include <stdbool.h>
#include <string.h>

static const char IF[] = "//if ";
static const char UNLESS[] = "//unless ";
static const char INSERT[] = "//insert ";

static bool any_is_needed(GHashTable *needs, const char *names)
{
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    for (char **name = list; *name; name++) {
        if (g_hash_table_contains(needs, *name))
            return true;
    }
    return false;
}

static void append_line(GString *program, const char *line, GHashTable *needs)
{
    const char *wanted = strstr(line, IF);
    const char *unwanted = strstr(line, UNLESS);
    if ((wanted && !any_is_needed(needs, wanted + strlen(IF))) ||
        (unwanted && any_is_needed(needs, unwanted + strlen(UNLESS))))
        return;
    const char *mark = wanted ? wanted : unwanted;
    g_autoptr(GString) code = g_string_new_len(line, mark ? mark - line - 1 : (gssize)strlen(line));
    g_string_replace(code, "@Body", any_is_needed(needs, "task-body") ? "Body" : "Work", 0);
    g_string_append_printf(program, "%s\n", code->str);
}

static void append_part(GString *program, const char *name, const TemplatePart *parts)
{
    for (; parts->name; parts++) {
        if (g_str_equal(parts->name, name))
            g_string_append(program, parts->text->str);
    }
}

char *template_fill(const char *template, GHashTable *needs, const TemplatePart *parts)
{
    GString *program = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(template, "\n", -1);
    int skipping = 0; // how many open blocks are left out
    for (char **line = lines; line[0] && line[1]; line++) {
        if (g_str_has_prefix(*line, IF))
            skipping += skipping > 0 || !any_is_needed(needs, *line + strlen(IF));
        else if (g_str_equal(*line, "//end"))
            skipping -= skipping > 0;
        else if (skipping == 0 && g_str_has_prefix(*line, INSERT))
            append_part(program, *line + strlen(INSERT), parts);
        else if (skipping == 0)
            append_line(program, *line, needs);
    }
    return g_string_free(program, FALSE);
}
