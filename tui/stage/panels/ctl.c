// ctl as 32 bits, split into the run state and the worker count.
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/panel.h"
#include "tui/text/text.h"

enum { CTL_BITS = 32, STATE_BITS = CTL_BITS - COUNT_BITS, NIBBLE = 4, FIGURES_GAP = 3 };

typedef struct {
    uint32_t word;
    uint32_t lit; // the bits that have just changed
    RunState state;
    int count;
} Bits;

static Bits bits_of(const Scene *scene)
{
    const View *view = scene->view;
    bool fresh = view_first_pool(view)->ctl_step > 0 &&
                 (view_first_pool(view)->ctl_step == view->step || scene->ctl_glows);
    return (Bits){
        .word = (uint32_t)view_first_pool(view)->ctl,
        .lit =
            fresh ? (uint32_t)(view_first_pool(view)->ctl ^ view_first_pool(view)->ctl_before) : 0,
        .state = run_state_of(view_first_pool(view)->ctl),
        .count = worker_count_of(view_first_pool(view)->ctl)};
}

static Style bit_style(Bits bits, int bit)
{
    if (bits.lit >> bit & 1)
        return ROLE_CHANGED;
    if (bit >= COUNT_BITS)
        return style_of_state(bits.state) | STYLE_BOLD;
    bool significant = bit == 0 || bits.count >> bit;
    return significant ? ROLE_ACCENT | STYLE_BOLD : ROLE_DIM;
}

static const char *bit_text(Bits bits, int bit)
{
    return bits.word >> bit & 1 ? "1" : "0";
}

// Returns the column after the last bit.
static int draw_bits(Area area, int x, Bits bits, bool grouped)
{
    for (int bit = CTL_BITS - 1; bit >= 0; bit--) {
        x = draw_text(area, x, 0, bit_style(bits, bit), bit_text(bits, bit));
        if (bit == COUNT_BITS || (grouped && bit > 0 && bit % NIBBLE == 0))
            x++;
    }
    return x;
}

static void draw_brace(Area row, Style style, const char *label)
{
    draw_fill(row, ROLE_BORDER, "─");
    draw_text(row, 0, 0, ROLE_BORDER, "╰");
    draw_text(row, row.width - 1, 0, ROLE_BORDER, "╯");
    const char *gap = text_width(label) + 4 <= row.width ? " " : "";
    draw_centered(row, 0, style, "%s%s%s", gap, label, gap);
}

static void draw_count_brace(Area row, Bits bits)
{
    g_autofree char *label = g_strdup_printf("workerCount %d", bits.count);
    draw_brace(row, bits.lit & COUNT_MASK ? ROLE_CHANGED : ROLE_TITLE, label);
}

static Style state_style(Bits bits)
{
    return bits.lit >> COUNT_BITS ? ROLE_CHANGED : style_of_state(bits.state) | STYLE_BOLD;
}

static void draw_one_row(Area area, Bits bits)
{
    int x = draw_bits(area, draw_text(area, 1, 0, ROLE_TITLE, "ctl "), bits, false);
    x = draw_textf(area, x + 2, 0, ROLE_TEXT, "0x%08X", bits.word);
    if (area.width - x < text_width("  TERMINATED · workerCount 0"))
        return;
    x = draw_text(area, x + 2, 0, state_style(bits), run_state_name(bits.state));
    draw_textf(area, x, 0, ROLE_DIM, " · workerCount %d", bits.count);
}

// The bits over their braces, from column `left`, and the word's value beside them.
static void draw_annotated(Area area, int left, Bits bits, bool grouped)
{
    int end = draw_bits(area, left, bits, grouped);
    int count_left = left + STATE_BITS + 1;

    draw_count_brace(area_part(area, count_left, 1, end - count_left, 1), bits);
    draw_textf(area, end + FIGURES_GAP, 0, ROLE_TEXT, "0x%08X", bits.word);
    draw_textf(area, end + FIGURES_GAP, 1, ROLE_DIM, "%d", (Ctl)bits.word);
    if (area.height == 2) {
        draw_right(area_part(area, 0, 1, left + STATE_BITS, 1), 0, state_style(bits), "runState %d",
                   bits.state);
        return;
    }
    draw_text(area, left, 1, ROLE_BORDER, "╰┬╯");
    int x = draw_text(area, left, 2, state_style(bits), run_state_name(bits.state));
    draw_textf(area, x, 2, ROLE_DIM, " (runState %d)", bits.state);
}

// The state's bits, and as many of the count's lowest as fit.
static void draw_large(Area area, Bits bits, int scale)
{
    int cell = big_text_width(1, scale);
    int low_bits = MIN(area.width / cell - STATE_BITS - 1, COUNT_BITS);
    int height = big_text_height(scale);
    area = area_centered(area, (STATE_BITS + 1 + low_bits) * cell, area.height);
    int x = 0;
    for (int bit = CTL_BITS - 1; bit >= 0; bit = bit == COUNT_BITS ? low_bits - 1 : bit - 1) {
        bool lit = bits.lit >> bit & 1;
        if (lit)
            draw_repeat(area, x, height, ROLE_WARNING, "▲", cell - scale);
        x = draw_big_text(area, x, scale, lit ? ROLE_WARNING : bit_style(bits, bit),
                          bit_text(bits, bit));
        if (bit == COUNT_BITS && low_bits < COUNT_BITS)
            draw_text(area, x + scale - 1, height / 2, ROLE_DIM, "···");
        x += bit == COUNT_BITS ? cell : 0;
    }
    Area braces = area_row(area, height + 1);
    draw_brace(area_take_left(&braces, STATE_BITS * cell - scale), state_style(bits),
               run_state_name(bits.state));
    draw_count_brace(area_part(braces, cell + scale, 0, low_bits * cell - scale, 1), bits);
}

static void draw_enlarged(Area inside, Bits bits)
{
    enum { ROWS_BELOW = 3, SMALL_WIDTH = 53, LEAST_BITS = 9 };
    int scale = 3;
    while (scale > 1 && (big_text_height(scale) + ROWS_BELOW > inside.height ||
                         big_text_width(LEAST_BITS, scale) > inside.width))
        scale--;
    inside = area_centered(inside, inside.width, big_text_height(scale) + ROWS_BELOW);
    draw_large(inside, bits, scale);
    Area below = area_centered(area_take_bottom(&inside, 1), SMALL_WIDTH, 1);
    draw_textf(below, draw_bits(below, 0, bits, true) + FIGURES_GAP, 0, ROLE_TEXT, "0x%08X",
               bits.word);
}

static void draw(Area area, const Scene *scene)
{
    enum { GROUPED_WIDTH = 54 };
    Bits bits = bits_of(scene);
    if (area.height == 1) {
        draw_one_row(area, bits);
    } else if (area.height < BOXED_HEAD_ROWS) {
        draw_text(area, 1, 0, ROLE_TITLE, "ctl");
        int left = text_width(" runState -1") - STATE_BITS;
        draw_annotated(area_take_top(&area, 2), left, bits, area.width >= left + GROUPED_WIDTH);
    } else {
        Area inside = draw_box(area, ROLE_BORDER, "ctl");
        if (inside.height > BOXED_HEAD_ROWS)
            draw_enlarged(inside, bits);
        else
            draw_annotated(inside, 1, bits, inside.width > GROUPED_WIDTH);
    }
}

static bool spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    return event_changes_ctl(event);
}

const Panel ctl_panel = {
    .name = "ctl",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_THREAD_POOL),
    .band = BAND_HEAD,
    .least_width = 62,
    .spotlights = spotlights,
};
