#include "tui/widgets/list.h"

#include "tui/widgets/menu.h"
#include "tui/widgets/ui.h"

enum { MARK_COLUMNS = 2 };

static int row_count(const List *list)
{
    return list->filtered ? (int)list->filtered->len : list->count;
}

static int item_at(const List *list, int row)
{
    return list->filtered ? g_array_index(list->filtered, int, row) : row;
}

static bool is_heading(const List *list, int row)
{
    return list->is_heading && list->is_heading(list->self, item_at(list, row));
}

// The nearest row in this direction that can be selected, or -1.
static int selectable_from(const List *list, int row, int direction)
{
    for (; row >= 0 && row < row_count(list); row += direction) {
        if (!is_heading(list, row))
            return row;
    }
    return -1;
}

static void place_cursor(List *list, int64_t wanted, int direction)
{
    int row = (int)MAX(MIN(wanted, row_count(list) - 1), 0);
    int found = selectable_from(list, row, direction);
    list->cursor = found >= 0 ? found : selectable_from(list, row, -direction);
}

int list_selected(List *list)
{
    place_cursor(list, list->cursor, 1);
    return list->cursor >= 0 ? item_at(list, list->cursor) : -1;
}

void list_select(List *list, int item)
{
    int row = list->filtered ? 0 : item;
    while (row < row_count(list) && item_at(list, row) < item)
        row++;
    place_cursor(list, row, 1);
}

static int compare_ranks(const void *a, const void *b, void *ranks)
{
    return ((int *)ranks)[*(const int *)a] - ((int *)ranks)[*(const int *)b];
}

// The sort is stable, so equals keep their order.
static void sort_by_rank(List *list, const char *filter)
{
    g_autofree int *ranks = g_new(int, (size_t)list->count);
    for (int row = 0; row < row_count(list); row++)
        ranks[item_at(list, row)] = list->rank(list->self, item_at(list, row), filter);
    g_array_sort_with_data(list->filtered, compare_ranks, ranks);
}

void list_filter(List *list, const char *filter)
{
    g_clear_pointer(&list->filtered, g_array_unref);
    list->cursor = 0;
    if (!*filter || !list->matches)
        return;
    list->filtered = g_array_new(FALSE, FALSE, sizeof(int));
    for (int item = 0; item < list->count; item++) {
        if (list->matches(list->self, item, filter))
            g_array_append_val(list->filtered, item);
    }
    if (list->rank)
        sort_by_rank(list, filter);
}

static bool can_choose(void *self)
{
    List *list = self;
    return list->choose && list_selected(list) >= 0;
}

static void choose(void *self)
{
    List *list = self;
    if (!can_choose(list))
        return;
    if (list->closes_screen)
        ui_pop();
    list->choose(list->self, list_selected(list));
}

static void click_row(void *self, Click click)
{
    place_cursor(self, click.id, 1);
    choose(self);
}

static void keep_cursor_in_view(List *list, int height)
{
    list_selected(list);
    // One row of margin shows a heading with its first item.
    int margin = height > 2;
    int top = MAX(list->scroll.top, list->cursor + margin - height + 1);
    list->scroll.top = MIN(top, list->cursor - margin);
}

void list_draw(List *list, Area area)
{
    keep_cursor_in_view(list, area.height);
    scroll_fit(&list->scroll, &area, row_count(list));
    for (int y = 0; y < area.height && list->scroll.top + y < row_count(list); y++) {
        int row = list->scroll.top + y;
        Area whole = area_row(area, y);
        Area content = whole;
        if (!is_heading(list, row)) {
            area_take_left(&content, MARK_COLUMNS);
            area_on_click(whole, click_row, list, row);
        }
        bool is_marked = row == list->cursor && !list->lacks_focus;
        list->draw_row(list->self, content, item_at(list, row), is_marked);
        if (is_marked) {
            draw_text(whole, 0, 0, ROLE_KEY, "▶");
            draw_emphasis(whole, STYLE_SELECTED);
        }
    }
}

static void move_rows(void *self, int rows)
{
    List *list = self;
    list_selected(list);
    place_cursor(list, (int64_t)list->cursor + rows, rows < 0 ? -1 : 1);
}

static void move_pages(void *self, int pages)
{
    const List *list = self;
    move_rows(self, pages * MAX(list->scroll.height - 1, 1));
}

static void move_or_leave(void *self, int direction)
{
    List *list = self;
    list_selected(list);
    if (selectable_from(list, list->cursor + direction, direction) >= 0)
        move_rows(list, direction);
    else if (direction > 0 && !ui_top()->overlay)
        menu_open();
    else
        move_rows(list, -direction * INT_MAX);
}

static const UiAction actions[] = {
    {.keys = {KEY_ENTER},
     .label = NC_("list", "choose"),
     .help = N_("Choose the marked row"),
     .footer = FOOTER_ALWAYS,
     .enabled = can_choose,
     .run = choose},
    {.keys = {KEY_UP},
     .label = NC_("list", "move"),
     .help = N_("Move up"),
     .footer = FOOTER_HIGH,
     .run_with = move_or_leave,
     .argument = -1},
    {.keys = {KEY_DOWN},
     .label = NC_("list", "move"),
     .help = N_("Move down"),
     .footer = FOOTER_HIGH,
     .run_with = move_or_leave,
     .argument = 1},
    {.keys = {KEY_WHEEL_UP}, .run_with = move_rows, .argument = -1},
    {.keys = {KEY_WHEEL_DOWN}, .run_with = move_rows, .argument = 1},
    {.keys = {KEY_PAGE_UP}, .run_with = move_pages, .argument = -1},
    {.keys = {KEY_PAGE_DOWN}, .run_with = move_pages, .argument = 1},
    {.keys = {KEY_HOME}, .run_with = move_rows, .argument = -INT_MAX},
    {.keys = {KEY_END}, .run_with = move_rows, .argument = INT_MAX},
};

const ActionTable list_actions = {.group = N_("Moving"), ACTIONS(actions), .not_in_menu = true};
