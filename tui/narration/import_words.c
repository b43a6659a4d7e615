#include "tui/narration/import_words.h"

#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/text/wrap.h"
#include "tui/widgets/prose.h"

#include <string.h>

enum { LINE_WIDTH = 100, COMMENT_COLUMN = 28 };

static const char ITEM[] = "#   - ";
static const char UNDER_ITEM[] = "#     ";
static const char CODE[] = "#       ";

static void append_lines(GString *page, const char *first, const char *others, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] && *lines[i]; i++)
        g_string_append_printf(page, "%s%s\n", i == 0 ? first : others, lines[i]);
}

static void append_prose(GString *page, const char *first, const char *others, const char *said)
{
    g_autofree char *printable = text_printable(said);
    g_autofree char *wrapped = wrap_text(printable, LINE_WIDTH - (int)strlen(others), 0);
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

// NULL for what stands as paragraphs.
static const char *heading(const ImportedPool *pool, NoteKind kind)
{
    static const char *const sources[] = {[IMPORT_CODE] = N_("From the code:"),
                                          [IMPORT_PROPERTIES] = N_("From the settings:"),
                                          [IMPORT_LOG] = N_("The log says:")};
    static const char *const others[NOTE_LINE + 1] = {[NOTE_CAUSE] = N_("Less likely causes:"),
                                                      [NOTE_UNKNOWN] = N_("Why unknown:"),
                                                      [NOTE_ASSUMED] = N_("Assumed:"),
                                                      [NOTE_REMEDY] = N_("What to do:")};
    const char *message = kind == NOTE_FACT ? sources[pool->kind] : others[kind];
    return message ? _(message) : NULL;
}

// Writes one note. `title` comes with a section's first note.
typedef void NoteWriter(GString *page, const char *title, bool is_item, const char *said,
                        const char *code);

static void write_comment(GString *page, const char *title, bool is_item, const char *said,
                          const char *code)
{
    if (title)
        g_string_append_printf(page, "# %s\n", title);
    append_prose(page, is_item ? ITEM : "# ", is_item ? UNDER_ITEM : "# ", said);
    append_lines(page, CODE, CODE, code ? code : "");
}

static void write_markup(GString *page, const char *title, bool is_item, const char *said,
                         const char *code)
{
    g_autofree char *escaped = prose_escape(said);
    if (title)
        g_string_append_printf(page, "# %s\n", title);
    g_string_append_printf(page, "%s%s\n", is_item ? "- " : "", escaped);
    if (code)
        g_string_append_printf(page, "```\n%s```\n", code);
}

static void write_count(GString *page, const Import *import, int pick, NoteWriter *write)
{
    const ImportedPool *pool = import->pools->pdata[pick - 1];
    const char *format =
        import->has_more ? _("Found more than %u pools, and read only so many. This is number %d.")
        : pool->kind == IMPORT_LOG ? _("Found %u pools, or states of one. This is number %d.")
                                   : _("Found %u pools. This is number %d.");
    g_autofree char *said = g_strdup_printf(format, import->pools->len, pick);
    write(page, NULL, false, said, NULL);
}

static void write_other_pools(GString *page, const Import *import, int pick, NoteWriter *write)
{
    const char *title = _("The others:");
    for (int number = 1; number <= (int)import->pools->len; number++) {
        const ImportedPool *pool = import->pools->pdata[number - 1];
        if (number == pick)
            continue;
        g_autofree char *reason = pool->refusal.message ? i18n_problem(&pool->refusal) : NULL;
        g_autofree char *said =
            reason ? g_strdup_printf(_("%s is not read: %s"), pool->label, reason)
                   : g_strdup_printf(_("import --pick %d reads %s"), number, pool->label);
        write(page, g_steal_pointer(&title), true, said, NULL);
    }
    g_string_append_c(page, '\n');
}

static void write_notes(GString *page, const Import *import, int pick, NoteKind last,
                        NoteWriter *write)
{
    const ImportedPool *pool = import->pools->pdata[pick - 1];
    for (NoteKind kind = NOTE_VERDICT; kind <= last; kind++) {
        gsize start = page->len;
        const char *title = heading(pool, kind);
        for (guint i = 0; i < pool->notes->len; i++) {
            const Note *note = &g_array_index(pool->notes, Note, i);
            g_autofree char *said = note->kind == kind ? i18n_problem(&note->says) : NULL;
            if (said)
                write(page, page->len == start ? title : NULL, title != NULL, said, note->code);
        }
        if (kind == NOTE_VERDICT && import->pools->len > 1)
            write_count(page, import, pick, write);
        if (page->len > start)
            g_string_append_c(page, '\n');
    }
    if (last == NOTE_REMEDY && import->pools->len > 1)
        write_other_pools(page, import, pick, write);
}

char *import_text(const Import *import, int pick, Problem *problem)
{
    const ImportedPool *pool = import_pick(import, pick, problem);
    if (!pool)
        return NULL;
    g_autoptr(GString) page = g_string_new(NULL);
    write_notes(page, import, pick, NOTE_REMEDY, write_comment);
    for (guint i = 0; i < pool->notes->len; i++) {
        if (g_array_index(pool->notes, Note, i).kind == NOTE_LINE)
            append_statement(page, &g_array_index(pool->notes, Note, i));
    }
    g_autoptr(Scenario) scenario = scenario_parse(page->str, page->len, problem);
    if (!scenario) {
        problem->line = 0; // a place in our text would mean nothing in theirs
        return NULL;
    }
    return g_strdup(page->str);
}

char *import_prose(const Import *import, int pick, NoteKind last)
{
    GString *prose = g_string_new(NULL);
    write_notes(prose, import, pick, last, write_markup);
    return g_strchomp(g_string_free(prose, FALSE));
}
