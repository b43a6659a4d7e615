#include "lessons/conditions/fields.h"

#include "engine/base/source.h"
#include "engine/base/spelling.h"

#include <string.h>

static void excerpt_clear(void *excerpt)
{
    g_free(((Excerpt *)excerpt)->text);
}

GArray *excerpt_lines(Excerpt excerpt)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Excerpt));
    g_array_set_clear_func(lines, excerpt_clear);
    for (const char *at = excerpt.text; *at; excerpt.place.line++) {
        size_t length = strcspn(at, "\n");
        g_autofree char *text = g_strndup(at, length);
        g_autofree char *narrowed = g_strstrip(source_narrow(text));
        if (*narrowed && *narrowed != '#') {
            Excerpt line = {g_steal_pointer(&text), excerpt.place};
            g_array_append_val(lines, line);
        }
        at += length + (at[length] == '\n');
    }
    return lines;
}

bool problem_unknown_word(Problem *problem, Place place, const char *word, const char *const *known)
{
    Spelling spelling = {.word = word};
    for (const char *const *candidate = known; *candidate; candidate++)
        spelling_consider(&spelling, *candidate);
    if (spelling.best)
        return PROBLEM(problem, place, N_("\"%s\" is not known here; did you mean \"%s\"?"), word,
                       spelling.best);
    g_autofree char *list = g_strjoinv(", ", (char **)known);
    if (strlen(list) >= PROBLEM_ARG_SIZE)
        return PROBLEM(problem, place, N_("\"%s\" is not known here; see docs/writing-lessons.md"),
                       word);
    return PROBLEM(problem, place, N_("\"%s\" is not known here; use one of: %s"), word, list);
}

int field_read(Excerpt line, const char *const *names, Excerpt *value, Problem *problem)
{
    g_autofree char *narrowed = source_narrow(line.text);
    char *colon = strchr(narrowed, ':');
    if (!colon) {
        PROBLEM(problem, line.place, N_("write this line as \"name: value\", such as \"%s: …\""),
                names[0]);
        return -1;
    }
    // Narrowing keeps the number of characters, and the value keeps its own punctuation.
    glong start = g_utf8_pointer_to_offset(narrowed, colon + 1 + strspn(colon + 1, " "));
    *colon = '\0';
    const char *name = g_strstrip(narrowed);
    for (int i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(name, names[i]) != 0)
            continue;
        value->text = g_strchomp(g_strdup(g_utf8_offset_to_pointer(line.text, start)));
        value->place = (Place){line.place.line, line.place.column + (int)start};
        return i;
    }
    problem_unknown_word(problem, line.place, name, names);
    return -1;
}

bool field_number(const char *text, int most, int *number)
{
    g_autofree char *narrowed = g_strstrip(source_narrow(text));
    gint64 value = 0;
    bool is_good = g_ascii_string_to_signed(narrowed, 10, 1, most, &value, NULL);
    *number = (int)value;
    return is_good;
}
