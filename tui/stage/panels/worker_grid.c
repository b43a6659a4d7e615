#include "tui/stage/panels/worker_grid.h"

#include "tui/stage/panels/waits.h"

typedef enum { CELL_BUSY, CELL_BLOCKED, CELL_IDLE, CELL_KINDS } CellKind;

static const struct {
    gunichar glyph;
    Style style;
    const char *legend;
} looks[CELL_KINDS] = {
    [CELL_BUSY] = {U'●', ROLE_GOOD, N_("%d busy")},
    [CELL_BLOCKED] = {U'◆', ROLE_WARNING, N_("%d blocked")},
    [CELL_IDLE] = {U'·', ROLE_DIM, N_("%d idle")},
};

static CellKind kind_of(const ThreadView *worker)
{
    if (!worker->task)
        return CELL_IDLE;
    return is_held_up(worker) ? CELL_BLOCKED : CELL_BUSY;
}

static void draw_legend(Area row, const int counts[CELL_KINDS])
{
    int x = 0;
    for (CellKind kind = 0; kind < CELL_KINDS; kind++) {
        if (counts[kind] == 0)
            continue;
        x = area_put(row, x, 0, looks[kind].style, looks[kind].glyph);
        g_autofree char *legend = g_strdup_printf(_(looks[kind].legend), counts[kind]);
        x = draw_text(row, x + 1, 0, ROLE_TEXT, legend) + 1;
    }
}

void worker_grid_draw(Area area, const Scene *scene, int living)
{
    const View *view = scene->view;
    Area legend = area_take_bottom(&area, 1);
    int pitch = living * 2 <= (area.width - 1) * area.height ? 2 : 1;
    int across = MAX(area.width / pitch, 1);
    int cells = MAX(across * area.height, 1);
    int share = (living + cells - 1) / cells; // past one each, a cell stands for several
    int counts[CELL_KINDS] = {0};
    int seen = 0;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *worker = view_thread_at(view, i);
        if (!thread_is_worker(worker) || worker->ended)
            continue;
        CellKind kind = kind_of(worker);
        counts[kind]++;
        bool stepped = view->last.thread == worker->id;
        int place = seen / share;
        if (seen++ % share != 0 && !stepped)
            continue;
        Area cell = area_part(area, place % across * pitch, place / across, 1, 1);
        area_put(cell, 0, 0, stepped ? ROLE_CHANGED : looks[kind].style, looks[kind].glyph);
        scene_offer(scene, cell, (Selection){.kind = SELECTED_THREAD, .thread = worker->id});
    }
    draw_legend(legend, counts);
}
