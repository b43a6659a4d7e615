#include "tui/screens/lesson/turn_menu.h"

#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/scene/marks.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { KEY_COLUMNS = 3, GAP = 2, COLUMN_LIMIT = TURN_THREAD_LIMIT + 1 };

typedef struct {
    ThreadId thread;
    Label title;
    int first, count; // among the offers; the timer's count is 0
    Label words[TURNS_PER_THREAD];
    int width;
} Column;

static void open_column(Column *column, const View *view, ThreadId thread, const char *title)
{
    column->thread = thread;
    column->title = label_of(title, name_of_thread(view->header, thread).text);
    column->width = text_width(column->title.text) + 1 + GAP;
}

static void set_words(Column *column, int row, const char *words)
{
    column->words[row] = label_of("%s", words);
    column->width = MAX(column->width, KEY_COLUMNS + text_width(words) + GAP);
}

static int fill_columns(Column *columns, const TurnMenu *menu, const View *view)
{
    int count = 0;
    for (int i = 0; i < menu->count; i++) {
        const TurnOffer *offer = &menu->offers[i];
        if (i == 0 || offer[-1].turn.thread != offer->turn.thread) {
            columns[count].first = i;
            open_column(&columns[count++], view, offer->turn.thread, _("Run %s through:"));
        }
        g_autofree char *words = narrate_event_in(view, &offer->point);
        Column *column = &columns[count - 1];
        // The figures themselves would fill a whole row.
        set_words(column, column->count++,
                  offer->point.kind == FACT_STATS ? _("prints the figures") : words);
    }
    if (menu->has_timer) {
        open_column(&columns[count], view, menu->timer.thread, _("%s waits"));
        set_words(&columns[count++], 0, _("let its time run out"));
    }
    return count;
}

// The widest give way first, and what is spare is shared out.
static void fit_columns(Column *columns, int count, int room)
{
    for (int i = 0; i < count; i++)
        room -= columns[i].width;
    for (; room < 0; room++) {
        Column *widest = columns;
        for (Column *column = columns; column < columns + count; column++)
            widest = column->width > widest->width ? column : widest;
        widest->width--;
    }
    for (int i = 0; i < count; i++)
        columns[i].width += room / count;
}

static void draw_offer(Area row, char key, const char *words)
{
    draw_textf(row, 1, 0, ROLE_KEY, "%c", key);
    draw_text(row, KEY_COLUMNS, 0, ROLE_TEXT, words);
}

void turn_menu_draw(const TurnMenu *menu, const View *view, Area area, ClickHandler *clicked,
                    void *self)
{
    Column columns[COLUMN_LIMIT] = {0};
    int count = fill_columns(columns, menu, view);
    draw_fill(area_row(area, 0), ROLE_BORDER, "─");
    area_take_left(&area, 1);
    if (count)
        fit_columns(columns, count, area.width);
    for (const Column *column = columns; column < columns + count; column++) {
        Area cells = area_take_left(&area, column->width);
        draw_textf(area_take_top(&cells, 1), 0, 0, style_of_thread(column->thread) | STYLE_BOLD,
                   " %s ", column->title.text);
        if (column->count == 0)
            draw_offer(cells, 'T', column->words[0].text);
        for (int i = 0; i < column->count; i++) {
            draw_offer(area_row(cells, i), (char)('1' + column->first + i), column->words[i].text);
            area_on_click(area_row(cells, i), clicked, self, column->first + i);
        }
    }
}
