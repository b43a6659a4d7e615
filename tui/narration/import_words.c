#include "tui/narration/import_words.h"

#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/text/wrap.h"
#include "tui/widgets/prose.h"

#include <string.h>

enum { PAGE_WIDTH = 100, COMMENT_COLUMN = 28 };

static const char ITEM[] = "#   - ";
static const char UNDER_ITEM[] = "#     ";
static const char CODE[] = "#       ";

static void append_lines(GString *page, const char *first, const char *others, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] && *lines[i]; i++)
        g_string_append_printf(page, "%s%s\n", i == 0 ? first : others, lines[i]);
}

static void append_prose(GString *page, const char *first, const char *others, const Note *note)
{
    g_autofree char *said = i18n_problem(&note->says);
    g_autofree char *printable = text_printable(said);
    g_autofree char *wrapped = wrap_text(printable, PAGE_WIDTH - (int)strlen(others), 0);
    append_lines(page, first, others, wrapped);
}

static void append_statement(GString *page, const Note *note)
{
    int length = (int)strcspn(note->code, "\n");
    if (note->says.message)
        g_string_append_printf(page, "%-*.*s  # %s%s\n", COMMENT_COLUMN, length, note->code,
                               _(note->says.message), note->code + length);
    else
        g_string_append_printf(page, "%s\n", note->code);
}

static const char *heading(const Import *import, NoteKind kind)
{
    static const char *const sources[] = {[IMPORT_CODE] = N_("From the code:"),
                                          [IMPORT_PROPERTIES] = N_("From the settings:"),
                                          [IMPORT_LOG] = N_("The log says:")};
    if (kind == NOTE_FACT)
        return _(sources[import->kind]);
    return kind == NOTE_ASSUMED ? _("Assumed:") : _("What to do:");
}

static void append_section(GString *page, const Import *import, NoteKind kind)
{
    gsize start = page->len;
    for (guint i = 0; i < import->notes->len; i++) {
        const Note *note = &g_array_index(import->notes, Note, i);
        if (note->kind != kind)
            continue;
        if (kind == NOTE_LINE) {
            append_statement(page, note);
        } else if (kind == NOTE_VERDICT) {
            append_prose(page, "# ", "# ", note);
        } else {
            if (page->len == start)
                g_string_append_printf(page, "# %s\n", heading(import, kind));
            append_prose(page, ITEM, UNDER_ITEM, note);
            append_lines(page, CODE, CODE, note->code ? note->code : "");
        }
    }
    if (kind != NOTE_LINE && page->len > start)
        g_string_append_c(page, '\n');
}

char *import_text(const Import *import, Problem *problem)
{
    g_autoptr(GString) page = g_string_new(NULL);
    for (NoteKind kind = NOTE_VERDICT; kind <= NOTE_LINE; kind++)
        append_section(page, import, kind);
    g_autoptr(Scenario) scenario = scenario_parse(page->str, page->len, problem);
    if (!scenario) {
        problem->line = 0; // a place in our text would mean nothing in theirs
        return NULL;
    }
    return g_strdup(page->str);
}

char *import_prose(const Import *import, NoteKind last)
{
    GString *prose = g_string_new(NULL);
    for (NoteKind kind = NOTE_VERDICT; kind <= last; kind++) {
        gsize start = prose->len;
        for (guint i = 0; i < import->notes->len; i++) {
            const Note *note = &g_array_index(import->notes, Note, i);
            if (note->kind != kind)
                continue;
            g_autofree char *said = i18n_problem(&note->says);
            g_autofree char *escaped = prose_escape(said);
            if (kind != NOTE_VERDICT && prose->len == start)
                g_string_append_printf(prose, "\n# %s\n", heading(import, kind));
            g_string_append_printf(prose, "%s%s\n", kind == NOTE_VERDICT ? "" : "- ", escaped);
            if (note->code)
                g_string_append_printf(prose, "```\n%s%s```\n", note->code,
                                       g_str_has_suffix(note->code, "\n") ? "" : "\n");
        }
    }
    return g_strchomp(g_string_free(prose, FALSE));
}
