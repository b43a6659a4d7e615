#include "tui/stage/program/folding.h"

#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <string.h>

enum { HANGING = 4 };

typedef struct {
    GArray *rows;
    Detail detail;
    int width;
} Folder;

// After a space or a comma, or before a bracket; failing that, within a long name.
static const char *end_of_row(const char *text, int room)
{
    const char *at = text, *gap = NULL, *dot = NULL;
    for (const char *next = at; *at; at = next) {
        if (at > text && (*at == ' ' || *at == '(' || *at == '[') && at[-1] != ' ' &&
            at[1] != '=' && at[-1] != '=')
            gap = at;
        else if (at > text && (*at == '.' || *at == '$' || *at == '@'))
            dot = at;
        room -= text_char_width(text_next(&next));
        if (room < 0 && at > text)
            return gap ? gap : dot ? dot : at;
    }
    return at;
}

// The start is never parted from what follows it.
static void add_rows(Folder *folder, Style style, const char *start, const char *text, int hanging)
{
    int indent = 0;
    do {
        const char *end = end_of_row(text, folder->width - indent - (int)strlen(start));
        GString *row = g_string_new(start);
        while ((int)row->len < indent)
            g_string_append_c(row, ' ');
        g_string_append_len(row, text, end - text);
        g_array_append_vals(folder->rows,
                            &(ConsoleRow){.text = g_string_free(row, FALSE), .style = style}, 1);
        text = end + (*end == ' ');
        start = "";
        indent = hanging;
    } while (*text);
}

static void replace_between(GString *text, const char *from, const char *to, const char *with)
{
    const char *start = strstr(text->str, from);
    const char *end = !start ? NULL : *to ? strstr(start, to) : text->str + text->len;
    if (!end)
        return;
    gssize at = start - text->str;
    g_string_insert(g_string_erase(text, at, end - start), at, with);
}

static void add_message(Folder *folder, const PrintedLine *line, const char *lead, Style style)
{
    g_autoptr(GString) text = g_string_new(line->text);
    Detail detail = line->kind == PRINTED_VALUE ? DETAIL_ALL : folder->detail;
    if (detail < DETAIL_MESSAGE) {
        g_string_replace(text, "java.util.concurrent.", "", 0);
        g_string_replace(text, "java.lang.", "", 0);
        g_string_replace(text, "java.io.", "", 0);
        replace_between(text, "Task ", " rejected from", "Task …");
        replace_between(text, "@", "[", "");
    }
    if (detail < DETAIL_FIGURES) {
        replace_between(text, " from ", "", " …");
        replace_between(text, ": possibly", "", " …");
        if (text_width(text->str) > folder->width)
            replace_between(text, ": Task", "", ": …");
    }
    add_rows(folder, style, "", g_string_prepend(text, lead)->str, 0);
}

static void add_frame(Folder *folder, const PrintedLine *line)
{
    const char *frame = line->text;
    while (folder->width < PACKAGES_FROM && g_ascii_islower(*frame))
        frame += strcspn(frame, "./") + 1;
    add_rows(folder, line->kind == PRINTED_JDK_FRAME ? ROLE_DIM : ROLE_TEXT,
             g_ascii_isalpha(*frame) ? "  at " : "  ", frame, HANGING + 1);
}

static void add_folded_frames(Folder *folder, int count)
{
    g_autofree char *text =
        g_strdup_printf(P_("… %d frame in the JDK", "… %d frames in the JDK", count), count);
    add_rows(folder, ROLE_DIM, "  ", text, HANGING);
}

static void add_line(Folder *folder, const PrintedLine *line)
{
    switch (line->kind) {
    case PRINTED_TEXT:
    case PRINTED_VALUE:
        add_message(folder, line, "", ROLE_TEXT);
        g_array_index(folder->rows, ConsoleRow, folder->rows->len - 1).aside = line->lead;
        break;
    case PRINTED_EXCEPTION:
    case PRINTED_CAUSE:
        add_message(folder, line, line->lead ? line->lead : "", ROLE_BAD);
        break;
    case PRINTED_JDK_FRAME:
    case PRINTED_KEY_FRAME:
    case PRINTED_OWN_FRAME:
        add_frame(folder, line);
        break;
    case PRINTED_REMARK:
        add_rows(folder, ROLE_DIM, "", line->text, 0);
        break;
    }
}

static void clear_row(void *row)
{
    g_free(((ConsoleRow *)row)->text);
}

GArray *folding_rows(const GArray *lines, Detail detail, int width)
{
    Folder folder = {
        .rows = g_array_new(FALSE, FALSE, sizeof(ConsoleRow)), .detail = detail, .width = width};
    g_array_set_clear_func(folder.rows, clear_row);
    guint count = detail == DETAIL_HEADLINE ? 1 : lines->len;
    int folded = 0;
    for (guint i = 0; i < count; i++) {
        const PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        if (line->kind != PRINTED_JDK_FRAME || detail == DETAIL_ALL) {
            add_line(&folder, line);
            continue;
        }
        folded++;
        if (i + 1 < count && line[1].kind == PRINTED_JDK_FRAME)
            continue;
        if (detail == DETAIL_MESSAGE)
            add_folded_frames(&folder, folded);
        folded = 0;
    }
    return folder.rows;
}
