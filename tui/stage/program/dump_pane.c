#include "tui/stage/program/dump_pane.h"

#include "tui/narration/names.h"
#include "tui/stage/program/dump.h"
#include "tui/stage/program/folding.h"
#include "tui/stage/program/jdk_frames.h"
#include "tui/stage/program/program.h"
#include "tui/stage/program/thread_name.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

#include <string.h>

typedef enum {
    FORM_ROW,    // the name, the state and one method
    FORM_BRIEF,  // the name and the state, over the key frames and the program's
    FORM_SPACED, // with the state on its own line, a count of the other frames, and a gap
    FORM_WHOLE,
    FORM_LIMIT
} Form;

static const char STATE_LEAD[] = "java.lang.Thread.State: ";
static const char MODULE[] = "java.base/";

typedef struct {
    const DumpEntry *entry;
    GArray *frames[FORM_LIMIT]; // of ConsoleRow; NULL for FORM_ROW
    Form form;
} Block;

typedef struct {
    Sheet *sheet;
    GArray *entries;
    Block blocks[PANE_ROWS + 1];
    int count;
    int left_out; // threads
} Dump;

// jstack gives a frame's module inside the brackets, with its version.
static void move_modules(GArray *lines, Jdk jdk)
{
    g_autofree char *release = jdk_release(jdk);
    for (guint i = 0; i < lines->len; i++) {
        PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        if (!g_str_has_prefix(line->text, MODULE))
            continue;
        g_autofree char *printed = line->text;
        const char *method = printed + strlen(MODULE), *place = strchr(method, '(') + 1;
        line->text =
            g_strdup_printf("%.*sjava.base@%s/%s", (int)(place - method), method, release, place);
    }
}

// A key frame that would take two rows gives up its file and line.
static void shorten_key_frames(GArray *lines, int width)
{
    for (guint i = 0; i < lines->len; i++) {
        PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        g_autoptr(GArray) alone =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *line), line, 1);
        g_autoptr(GArray) rows =
            line->kind == PRINTED_KEY_FRAME ? folding_rows(alone, DETAIL_ALL, width) : NULL;
        if (rows && rows->len > 1)
            *strchr(line->text, '(') = '\0';
    }
}

static void dump_open(Dump *dump, Sheet *sheet, int width)
{
    dump->sheet = sheet;
    dump->entries = dump_entries(sheet, PANE_ROWS, &dump->left_out);
    dump->count = (int)dump->entries->len;
    for (int i = 0; i < dump->count; i++) {
        Block *block = &dump->blocks[i];
        *block = (Block){.entry = &g_array_index(dump->entries, DumpEntry, i)};
        GArray *lines = block->entry->lines;
        if (width >= PACKAGES_FROM)
            move_modules(lines, sheet->view->header->jdk);
        block->frames[FORM_WHOLE] = folding_rows(lines, DETAIL_ALL, width);
        shorten_key_frames(lines, width);
        block->frames[FORM_SPACED] = folding_rows(lines, DETAIL_MESSAGE, width);
        block->frames[FORM_BRIEF] = folding_rows(lines, DETAIL_PLACE, width);
    }
}

static void dump_close(Dump *dump)
{
    for (guint i = 0; i < dump->entries->len; i++)
        for (Form form = FORM_BRIEF; form < FORM_LIMIT; form++)
            g_array_unref(dump->blocks[i].frames[form]);
    g_array_unref(dump->entries);
}

static int block_rows(const Block *block, Form form)
{
    if (form == FORM_ROW)
        return 1;
    return 1 + (int)block->frames[form]->len + 2 * (form >= FORM_SPACED) +
           (form == FORM_WHOLE && block->entry->blocker);
}

// The last needs no gap.
static int rows_in(const Dump *dump, Form form)
{
    int rows = (dump->left_out > 0) - (form >= FORM_SPACED);
    for (int i = 0; i < dump->count; i++)
        rows += block_rows(&dump->blocks[i], form);
    return rows;
}

static bool is_in_task(const Block *block)
{
    return block->entry->first && block->entry->first->task_running;
}

// All get the fullest form that fits them all. Threads that are in a task get the spare rows first.
static void choose_forms(Dump *dump, int rows)
{
    while (dump->count > 1 && rows_in(dump, FORM_ROW) > rows)
        dump->left_out += dump->blocks[--dump->count].entry->count;
    Form form = FORM_WHOLE;
    while (form > FORM_ROW && rows_in(dump, form) > rows)
        form--;
    int spare = rows - rows_in(dump, form);
    for (int i = 0; i < dump->count; i++)
        dump->blocks[i].form = form;
    // Blocks with gaps and blocks without do not mix.
    bool can_grow = form == FORM_ROW || form == FORM_SPACED;
    for (int turn = 0; can_grow && turn < 2 * dump->count; turn++) {
        Block *block = &dump->blocks[turn % dump->count];
        int more = block_rows(block, form + 1) - block_rows(block, form);
        if (is_in_task(block) == (turn < dump->count) && more <= spare) {
            block->form = form + 1;
            spare -= more;
        }
    }
}

static char *quoted_name(const Sheet *sheet, const ThreadView *thread)
{
    g_autofree char *name = thread ? thread_dumped_name(sheet, thread) : g_strdup("DestroyJavaVM");
    return g_strconcat("\"", name, "\"", NULL);
}

static int draw_names(const Dump *dump, Area row, const DumpEntry *entry)
{
    g_autofree char *name = quoted_name(dump->sheet, entry->first);
    int x = draw_text(row, 0, 0, ROLE_TITLE, name);
    if (entry->is_daemon)
        x = draw_text(row, x, 0, ROLE_TEXT, " daemon");
    if (entry->count > 1)
        x = draw_textf(row, x + 1, 0, ROLE_ACCENT, _("and %s more"),
                       count_text(entry->count - 1).text);
    return x;
}

// Returns where it ends. The lead is left out if it has no room.
static int draw_state(Area row, int x, const char *lead, const char *state)
{
    if (!state)
        return draw_text(row, x, 0, ROLE_GOOD, "Carrying virtual thread");
    if (x + text_width(lead) + text_width(state) <= row.width)
        x = draw_text(row, x, 0, ROLE_DIM, lead);
    return draw_text(row, x, 0, g_str_equal(state, "RUNNABLE") ? ROLE_GOOD : ROLE_WARNING, state);
}

// Which workers of the scene these are, where that has room.
static void draw_aside(const Dump *dump, Area row, int x, const DumpEntry *entry)
{
    if (!entry->first || !thread_is_worker(entry->first))
        return;
    const View *view = dump->sheet->view;
    const char *gap = entry->count > 2 ? " … " : ", ";
    g_autofree char *aside = g_strconcat("  ← ", view_thread_name(view, entry->first->id).text,
                                         entry->count > 1 ? gap : NULL,
                                         view_thread_name(view, entry->last->id).text, NULL);
    if (x + text_width(aside) <= row.width)
        draw_text(row, x, 0, ROLE_DIM, aside);
}

// The class and the method of the first frame that is never folded.
static void draw_method(Area row, int x, const GArray *lines)
{
    for (guint i = 0; i < lines->len; i++) {
        const PrintedLine *line = &g_array_index(lines, PrintedLine, i);
        if (line->kind == PRINTED_JDK_FRAME)
            continue;
        const char *method = line->text;
        while (g_ascii_islower(*method))
            method += strcspn(method, "./") + 1;
        int length = (int)strcspn(method, "(");
        const char *inner = memchr(method, '$', strcspn(method, "."));
        int skipped =
            inner && x + (int)strlen("  at ") + length > row.width ? (int)(inner + 1 - method) : 0;
        draw_textf(row, x, 0, ROLE_TEXT, "  at %.*s", length - skipped, method + skipped);
        return;
    }
}

static void draw_block(const Dump *dump, Area area, const Block *block)
{
    const DumpEntry *entry = block->entry;
    Area row = area_take_top(&area, 1);
    int x = draw_names(dump, row, entry);
    if (block->form == FORM_ROW) {
        g_autofree char *word =
            entry->state ? g_strndup(entry->state, strcspn(entry->state, " ")) : NULL;
        draw_method(row, draw_state(row, x + 2, "", word), entry->lines);
        return;
    }
    if (block->form == FORM_BRIEF)
        x = draw_state(row, x + 2, "", entry->state);
    else
        draw_state(area_take_top(&area, 1), 1, STATE_LEAD, entry->state);
    draw_aside(dump, row, x, entry);
    const GArray *frames = block->frames[block->form];
    for (guint i = 0; i < frames->len; i++) {
        const ConsoleRow *frame = &g_array_index(frames, ConsoleRow, i);
        draw_text(area_take_top(&area, 1), 0, 0, frame->style, frame->text);
        if (i == 0 && block->form == FORM_WHOLE && entry->blocker)
            draw_textf(area_take_top(&area, 1), 0, 0, ROLE_DIM, "  - parking to wait for (a %s)",
                       area.width < PACKAGES_FROM ? strrchr(entry->blocker, '.') + 1
                                                  : entry->blocker);
    }
}

// The brief form has no gaps of its own.
static bool has_room_for_gaps(const Dump *dump, int rows)
{
    return dump->blocks[0].form == FORM_BRIEF &&
           rows_in(dump, FORM_BRIEF) + dump->count - 1 <= rows;
}

void dump_pane_draw(Sheet *sheet, Area area)
{
    if (area.width <= 0 || area.height <= 0)
        return;
    Dump dump = {0};
    dump_open(&dump, sheet, area.width);
    choose_forms(&dump, area.height);
    bool adds_gaps = has_room_for_gaps(&dump, area.height);
    for (const Block *block = dump.blocks; block < dump.blocks + dump.count; block++)
        draw_block(&dump, area_take_top(&area, block_rows(block, block->form) + adds_gaps), block);
    if (dump.count == 0)
        draw_text(area, 0, 0, ROLE_DIM, _("(the JVM has exited)"));
    else if (dump.left_out)
        draw_textf(area, 0, 0, ROLE_DIM, P_("… %d more thread", "… %d more threads", dump.left_out),
                   dump.left_out);
    dump_close(&dump);
}

int dump_pane_rows(Sheet *sheet, int width)
{
    Dump dump;
    dump_open(&dump, sheet, width);
    int rows = CLAMP(rows_in(&dump, FORM_WHOLE), 1, PANE_ROWS);
    dump_close(&dump);
    return rows;
}

int dump_pane_folded_rows(Sheet *sheet, int width, int height)
{
    Dump dump = {0};
    dump_open(&dump, sheet, width);
    choose_forms(&dump, height);
    bool adds_gaps = has_room_for_gaps(&dump, height);
    int rows = dump.left_out > 0;
    for (const Block *block = dump.blocks; block < dump.blocks + dump.count; block++)
        rows += block_rows(block, block->form) + adds_gaps;
    dump_close(&dump);
    return MIN(MAX(rows, 1), height);
}
