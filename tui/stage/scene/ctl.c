#include "tui/stage/scene/status.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { BITS = 32, STATE_BITS = BITS - COUNT_BITS, NIBBLE = 4, NAME_WIDTH = 5, GAP = 3 };

const int ctl_rows[FORM_COUNT] = {1, 3, 4};

typedef struct {
    int state_x, count_x, end;
} BitColumns;

static Style state_style(Ctl ctl)
{
    return style_of_state(run_state_of(ctl)) | STYLE_BOLD;
}

// Spaced out, there is a gap in the count before each group of four.
static BitColumns draw_bits(Area row, int x, Ctl ctl, uint32_t changed, bool is_spaced)
{
    BitColumns columns = {.state_x = x};
    for (int bit = BITS - 1; bit >= 0; bit--) {
        bool is_set = (uint32_t)ctl >> bit & 1;
        Style style = is_set ? ROLE_ACCENT | STYLE_BOLD : ROLE_DIM;
        if (bit >= COUNT_BITS)
            style = state_style(ctl);
        x = area_put(row, x, 0, changed >> bit & 1 ? ROLE_CHANGED : style, is_set ? '1' : '0');
        if (bit == COUNT_BITS)
            columns.count_x = x += is_spaced ? 2 * GAP : 1;
        else if (is_spaced && bit > 0)
            x += bit > COUNT_BITS || bit % NIBBLE == 0;
    }
    columns.end = x;
    return columns;
}

static void draw_brace(Area area, int from, int to, Style style, const char *name)
{
    int middle = (from + to - 1) / 2;
    draw_repeat(area, from, 0, style, "─", to - from);
    draw_text(area, from, 0, style, "╰");
    draw_text(area, middle, 0, style, "┬");
    draw_text(area, to - 1, 0, style, "╯");
    draw_text(area, MAX(middle - text_width(name) / 2, 0), 1, style | STYLE_BOLD, name);
}

void ctl_draw(const Scene *scene, Area area)
{
    const PoolView *pool = scene->pool;
    if (!as_thread_pool(pool)) {
        draw_text(area, 0, 0, ROLE_DIM, _("ctl is shown only for a ThreadPoolExecutor"));
        return;
    }
    bool is_news = pool->ctl_step > 0 && (pool->ctl_step >= scene->focus_step ||
                                          scene->focus->kind == FACT_WORKER_STARTED);
    uint32_t changed = is_news ? (uint32_t)(pool->ctl ^ pool->ctl_before) : 0;
    bool is_full = area.height >= ctl_rows[1];
    const char *state = run_state_name(run_state_of(pool->ctl));
    int count = worker_count_of(pool->ctl);
    if (area.height >= ctl_rows[2]) {
        Area past = area_take_top(&area, 1);
        if (pool->ctl_step > 0) {
            int end = draw_bits(past, NAME_WIDTH + 1, pool->ctl_before, 0, true).end;
            draw_textf(past, end + GAP, 0, ROLE_DIM, "0x%08X  %s", (uint32_t)pool->ctl_before,
                       _("before"));
            draw_restyle(past, ROLE_BORDER);
        }
    }
    draw_text(area, 0, 0, ROLE_TITLE, "ctl");
    BitColumns bits = draw_bits(area, NAME_WIDTH + (is_full ? 1 : -1), pool->ctl, changed, is_full);
    int x = draw_textf(area, bits.end + (is_full ? GAP : 2), 0, ROLE_TEXT, "0x%08X",
                       (uint32_t)pool->ctl);
    if (is_full) {
        area_take_top(&area, 1);
        draw_brace(area, bits.state_x, bits.state_x + 2 * STATE_BITS - 1, state_style(pool->ctl),
                   state);
        draw_brace(area, bits.count_x, bits.end, ROLE_ACCENT,
                   label_of("workerCount = %d", count).text);
        return;
    }
    x = draw_text(area, x + 2, 0, state_style(pool->ctl), state);
    draw_fitting(area, x + 1, 0, ROLE_ACCENT | STYLE_BOLD,
                 label_of(P_("%d worker", "%d workers", count), count).text,
                 number_text(count).text);
}
