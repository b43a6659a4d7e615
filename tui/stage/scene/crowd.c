// More workers than there are rows: a cell for each seat, or for each few.
#include "tui/narration/names.h"
#include "tui/stage/scene/machine.h"
#include "tui/stage/scene/waits.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

static const struct {
    gunichar glyph;
    Style style;
    const char *words;
} looks[CELL_KINDS] = {
    [CELL_BUSY] = {U'■', ROLE_GOOD, N_("%s busy")},
    [CELL_BLOCKED] = {U'▲', ROLE_WARNING, N_("%s blocked")},
    [CELL_IDLE] = {U'○', ROLE_QUEUED, N_("%s idle")},
    [CELL_EMPTY] = {U'·', ROLE_BORDER},
};

void crowd_count(const View *view, const PoolView *pool, int counts[CELL_KINDS])
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (is_seated(pool, thread))
            counts[!thread->task                          ? CELL_IDLE
                   : is_held_up(thread) || thread->pinned ? CELL_BLOCKED
                                                          : CELL_BUSY]++;
    }
}

int crowd_draw_mark(Area area, int x, int y, CellKind kind)
{
    return area_put(area, x, y, looks[kind].style, looks[kind].glyph);
}

Label crowd_words(CellKind kind, int count)
{
    return label_of(_(looks[kind].words), count_text(count).text);
}

static void draw_legend(Area *area, const int counts[CELL_KINDS])
{
    Area row = {0};
    for (CellKind kind = 0; kind < CELL_EMPTY; kind++) {
        Label words = crowd_words(kind, counts[kind]);
        if (counts[kind] == 0 && kind != CELL_BUSY)
            continue;
        if (text_width(words.text) + 2 > row.width)
            row = area_take_bottom(area, 1);
        int x = crowd_draw_mark(row, 0, 0, kind);
        area_take_left(&row, draw_text(row, x + 1, 0, ROLE_TEXT, words.text) + 2);
    }
}

// They are sorted by what they do, since a crowd's shares say more than who is who.
void crowd_draw(const Machine *machine)
{
    int counts[CELL_KINDS] = {0};
    crowd_count(machine->scene->view, machine->pool, counts);
    Area area = area_inset(machine->seating.inside, 1, 0);
    draw_legend(&area, counts);
    int workers = machine->seating.workers, max = machine->pool->settings.max;
    int room = area.width * area.height, most = MAX(max >= COUNT_MASK ? room : max, workers);
    if (room == 0)
        return;
    int each = (most + room - 1) / room;
    if (each > 1 && area.height > 1) {
        Area note = area_take_bottom(&area, 1);
        each = (most + room - area.width - 1) / (room - area.width);
        draw_fitting(note, 0, 0, ROLE_DIM, label_of(_("each mark is %d workers"), each).text,
                     label_of(_("a mark is %d"), each).text);
    }
    int cells = (most + each - 1) / each;
    int pitch = cells <= (area.width + 1) / 2 * area.height ? 2 : 1;
    int columns = (area.width + pitch - 1) / pitch, rows = (cells + columns - 1) / columns;
    int top = (area.height - rows) / 2;
    CellKind kind = 0;
    for (int cell = 0, passed = 0; cell < cells; cell++) {
        while (kind < CELL_EMPTY && cell * each >= passed + counts[kind])
            passed += counts[kind++];
        crowd_draw_mark(area, cell % columns * pitch, top + cell / columns, kind);
    }
}
