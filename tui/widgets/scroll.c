#include "tui/widgets/scroll.h"

#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"

static void scroll_by(Scroll *scroll, int rows)
{
    int last_top = MAX(scroll->total - scroll->height, 0);
    scroll->top = (int)CLAMP((int64_t)scroll->top + rows, 0, last_top);
}

static bool overflows(void *self)
{
    const Scroll *scroll = self;
    return scroll->total > scroll->height;
}

void scroll_fit(Scroll *scroll, Area *area, int total)
{
    scroll->height = area->height;
    scroll->total = total;
    scroll_by(scroll, 0);
    if (overflows(scroll))
        draw_scrollbar(area_take_right(area, SCROLLBAR_COLUMNS), scroll->top, total);
}

static void move_rows(void *self, int rows)
{
    scroll_by(self, rows);
}

static void move_pages(void *self, int pages)
{
    Scroll *scroll = self;
    scroll_by(scroll, pages * MAX(scroll->height - 1, 1));
}

static const UiAction actions[] = {
    {.keys = {KEY_UP, KEY_WHEEL_UP},
     .label = N_("scroll"),
     .help = N_("Scroll up"),
     .footer = FOOTER_HIGH,
     .enabled = overflows,
     .run_with = move_rows,
     .argument = -1},
    {.keys = {KEY_DOWN, KEY_WHEEL_DOWN},
     .label = N_("scroll"),
     .help = N_("Scroll down"),
     .footer = FOOTER_HIGH,
     .enabled = overflows,
     .run_with = move_rows,
     .argument = 1},
    {.keys = {KEY_PAGE_UP}, .run_with = move_pages, .argument = -1},
    {.keys = {KEY_PAGE_DOWN, ' '}, .run_with = move_pages, .argument = 1},
    {.keys = {KEY_HOME}, .run_with = move_rows, .argument = -INT_MAX},
    {.keys = {KEY_END}, .run_with = move_rows, .argument = INT_MAX},
};

const ActionTable scroll_actions = {.group = N_("Moving"), ACTIONS(actions), .not_in_menu = true};
