#include "tui/stage/program/listing_pane.h"

#include "tui/narration/names.h"
#include "tui/stage/program/carets.h"
#include "tui/stage/program/chips.h"
#include "tui/stage/program/program.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/syntax.h"

#include <string.h>

enum {
    CARET_COLUMNS = 2,
    LEAST_DIGITS = 2,
    LEAST_BELOW_PINNED = 3, // rows, without which the constructor scrolls away too
    CHIP_COLUMN = 42,       // from the start of the code
    CHIP_AND_WORD = 13,
    LEAST_NAME = 4,
};

typedef struct {
    Sheet *sheet;
    int columns; // for code
    int digits;  // of the line numbers; 0 where they have no room
    Carets carets;
} Page;

// The rows on either side of the latest, as far as a pane could reach.
typedef struct {
    Spot spots[2 * PANE_ROWS + 1];
    int first, end; // of those in use; the latest is at PANE_ROWS
} Nearby;

static const Passage *passage_at(const Page *page, int position)
{
    return sheet_passage(page->sheet, sheet_part_at(page->sheet, position), page->columns);
}

// One row up or down. False at either end of the program.
static bool move(const Page *page, Spot *spot, int by)
{
    Spot to = {.position = spot->position, .line = spot->line + by};
    while (to.line < 0 || to.line >= passage_length(passage_at(page, to.position))) {
        to.position += by;
        if (to.position < 0 || to.position >= sheet_length(page->sheet))
            return false;
        to.line = by > 0 ? 0 : passage_length(passage_at(page, to.position)) - 1;
    }
    *spot = to;
    return true;
}

// From a part that has no lines, to the nearest line. False if the program has none at all.
static bool settle(const Page *page, Spot *spot)
{
    return passage_length(passage_at(page, spot->position)) > 0 || move(page, spot, -1) ||
           move(page, spot, 1);
}

static void gather(Nearby *nearby, const Page *page, int reach)
{
    Spot latest = page->carets.latest;
    settle(page, &latest);
    nearby->spots[PANE_ROWS] = latest;
    nearby->first = PANE_ROWS;
    nearby->end = PANE_ROWS + 1;
    for (Spot spot = latest; nearby->first > PANE_ROWS - reach && move(page, &spot, -1);)
        nearby->spots[--nearby->first] = spot;
    for (Spot spot = latest; nearby->end <= PANE_ROWS + reach && move(page, &spot, 1);)
        nearby->spots[nearby->end++] = spot;
}

static bool same_spot(Spot a, Spot b)
{
    return a.position == b.position && a.line == b.line;
}

// The first of `rows` rows, in the middle of which are the latest caret and any others that fit.
static int top_of_view(const Nearby *nearby, const Carets *carets, int rows)
{
    int from = PANE_ROWS, to = PANE_ROWS;
    for (int i = 0; i < carets->count; i++) {
        for (int at = MAX(to - rows + 1, nearby->first); at < MIN(from + rows, nearby->end); at++) {
            if (same_spot(nearby->spots[at], carets->of[i].spot)) {
                from = MIN(from, at);
                to = MAX(to, at);
            }
        }
    }
    int top = from - (rows - (to - from + 1) + 1) / 2;
    return MAX(MIN(top, nearby->end - rows), nearby->first);
}

static int line_number(const Page *page, Spot spot)
{
    int first = sheet_tally(page->sheet, spot.position).line;
    return first ? first + spot.line : 0;
}

static int gutter_width(const Page *page)
{
    return CARET_COLUMNS + page->digits;
}

static bool has_chips(const Passage *passage, int line)
{
    for (guint i = 0; i < passage->lambdas->len; i++)
        if (g_array_index(passage->lambdas, Lambda, i).call == line)
            return true;
    return false;
}

// It keeps clear of chips that are yet to come, so that it never gives way to them.
static int draw_comment(Area row, const Passage *passage, int index)
{
    const JavaLine *line = passage_line(passage, index);
    int room = row.width - line->width - (has_chips(passage, index) ? CHIP_AND_WORD - 1 : 0);
    if (!line->comment || text_width(line->comment) >= room)
        return line->width;
    return draw_text(row, line->width + 1, 0, ROLE_COMMENT, line->comment);
}

// Returns where it ends.
static int draw_line(const Page *page, Area row, Spot spot)
{
    int number = page->digits ? line_number(page, spot) : 0;
    if (number) {
        ShortText text = number_text(number);
        draw_text(row, 1 + page->digits - (int)strlen(text.text), 0, ROLE_BORDER, text.text);
    }
    int left = area_take_left(&row, gutter_width(page)).width;
    if (sheet_part_at(page->sheet, spot.position) == TYPED_HEADING)
        return left + draw_text(row, 0, 0, ROLE_COMMENT, _("// you typed, each on a new thread:"));
    const Passage *passage = passage_at(page, spot.position);
    syntax_draw(row, passage_line(passage, spot.line)->code);
    return left + draw_comment(row, passage, spot.line);
}

static int draw_carets(const Page *page, Area row, Spot spot, int end)
{
    const Carets *carets = &page->carets;
    for (int i = 0; i < carets->count; i++) {
        ThreadId thread = carets->of[i].thread;
        if (!same_spot(carets->of[i].spot, spot))
            continue;
        area_put(row, 0, 0, ROLE_ACCENT | STYLE_BOLD, U'▶');
        bool is_named = carets->count > 1 || thread != thread_id(THREAD_SCRIPT, 0);
        if (is_named && end + 1 + LEAST_NAME <= row.width)
            end = draw_text(row, area_put(row, end + 1, 0, ROLE_ACCENT, U'◀'), 0, ROLE_ACCENT,
                            name_of_thread(page->sheet->view->header, thread).text);
        if (same_spot(spot, carets->latest))
            draw_emphasis(area_part(row, 0, 0, end, 1), STYLE_SELECTED);
    }
    return end;
}

// `top` is the row of the passage's first line, which may be above the area.
static void draw_chips(const Page *page, Area area, const int *ends, int position, int top)
{
    const Passage *passage = passage_at(page, position);
    int column = MIN(gutter_width(page) + CHIP_COLUMN, area.width - CHIP_AND_WORD);
    for (guint i = 0; i < passage->lambdas->len; i++) {
        const Lambda *lambda = &g_array_index(passage->lambdas, Lambda, i);
        int first = CLAMP(top + lambda->first, 0, area.height);
        Area rows = area_part(area, 0, first, area.width, top + lambda->call + 1 - first);
        chips_draw((Margin){.area = rows, .ends = ends + first, .column = column}, page->sheet,
                   sheet_part_at(page->sheet, position), lambda);
    }
}

static void draw_rows(const Page *page, Area area, const Spot *spots)
{
    int ends[PANE_ROWS];
    for (int y = 0; y < area.height; y++) {
        Area row = area_row(area, y);
        ends[y] = draw_carets(page, row, spots[y], draw_line(page, row, spots[y]));
    }
    for (int y = 0; y < area.height && !page->sheet->hides_tasks; y++)
        if (y == 0 || spots[y].line == 0)
            draw_chips(page, area, ends, spots[y].position, y - spots[y].line);
}

static void draw_constructor(const Page *page, Area *area, int rows)
{
    for (int y = 0; y < rows; y++) {
        Area row = area_take_top(area, 1);
        Spot spot = {.line = y};
        draw_carets(page, row, spot, draw_line(page, row, spot));
    }
    draw_text(area_take_top(area, 1), gutter_width(page), 0, ROLE_DIM, "…");
}

static int digits_for(const Page *page, Spot last, int width)
{
    if (width < CARET_COLUMNS + LEAST_DIGITS + PASSAGE_COLUMNS)
        return 0;
    int number = line_number(page, last);
    int digits = MAX((int)strlen(number_text(number).text), LEAST_DIGITS);
    return number && CARET_COLUMNS + digits + PASSAGE_COLUMNS <= width ? digits : 0;
}

// The last row says so if there is more.
void listing_pane_draw_start(Sheet *sheet, Area area)
{
    area.height = MIN(area.height, PANE_ROWS);
    if (area.height <= 1 || area.width <= CARET_COLUMNS)
        return;
    Page page = {.sheet = sheet, .columns = area.width - CARET_COLUMNS};
    carets_find(&page.carets, sheet, page.columns);
    Spot spots[PANE_ROWS + 1] = {0};
    if (!settle(&page, spots))
        return;
    int rows = 1;
    for (Spot spot = spots[0]; rows <= area.height && move(&page, &spot, 1);)
        spots[rows++] = spot;
    bool goes_on = rows > area.height;
    rows = MIN(rows, area.height - goes_on);
    page.digits = digits_for(&page, spots[rows - 1], area.width);
    draw_rows(&page, area_take_top(&area, rows), spots);
    if (goes_on)
        draw_text(area, gutter_width(&page), 0, ROLE_DIM, "…");
}

void listing_pane_draw(Sheet *sheet, Area area)
{
    area.height = MIN(area.height, PANE_ROWS);
    if (area.height <= 0 || area.width <= CARET_COLUMNS)
        return;
    Page page = {.sheet = sheet, .columns = area.width - CARET_COLUMNS};
    carets_find(&page.carets, sheet, page.columns);
    Spot start = {0};
    if (!settle(&page, &start))
        return;
    Nearby nearby = {0};
    gather(&nearby, &page, area.height);

    int pinned = passage_at(&page, 0)->heading, rows = area.height - pinned - 1;
    int top = top_of_view(&nearby, &page.carets, MAX(rows, 1));
    bool sees_start = same_spot(nearby.spots[nearby.first], start);
    bool pins = rows >= LEAST_BELOW_PINNED && !(sees_start && top - nearby.first <= pinned + 1);
    if (!pins) {
        top = rows >= LEAST_BELOW_PINNED ? nearby.first
                                         : top_of_view(&nearby, &page.carets, area.height);
        rows = MIN(area.height, nearby.end - top);
    }
    page.digits = digits_for(&page, nearby.spots[top + rows - 1], area.width);
    if (pins)
        draw_constructor(&page, &area, pinned);
    draw_rows(&page, area_take_top(&area, rows), nearby.spots + top);
}

int listing_pane_rows(Sheet *sheet, int width)
{
    int rows = 0;
    for (int position = 0; position < sheet_length(sheet) && rows < PANE_ROWS; position++)
        rows += passage_length(
            sheet_passage(sheet, sheet_part_at(sheet, position), width - CARET_COLUMNS));
    return MIN(rows, PANE_ROWS);
}
