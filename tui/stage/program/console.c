#include "tui/stage/program/console.h"

#include "tui/stage/program/folding.h"
#include "tui/stage/program/program.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

// What is kept of one printout.
typedef struct {
    StepNumber step; // 0 if the slot is free
    GArray *lines;
    GArray *rows[DETAIL_COUNT];
} Folded;

struct Console {
    Sheet *sheet;
    unsigned generation; // of the history
    Language language;
    int width;
    Folded kept[PANE_ROWS]; // a ring, by the printout's index
};

Console *console_new(Sheet *sheet)
{
    Console *console = g_new0(Console, 1);
    console->sheet = sheet;
    return console;
}

static void forget(Folded *folded)
{
    folded->step = 0;
    g_clear_pointer(&folded->lines, g_array_unref);
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        g_clear_pointer(&folded->rows[detail], g_array_unref);
}

static void forget_all(Console *console)
{
    for (int i = 0; i < PANE_ROWS; i++)
        forget(&console->kept[i]);
}

void console_free(Console *console)
{
    if (console)
        forget_all(console);
    g_free(console);
}

// Returns how many printouts there are so far.
static int prepare(Console *console, int width)
{
    const History *history = console->sheet->history;
    if (console->generation != history->generation || console->language != i18n_language() ||
        console->width != width)
        forget_all(console);
    console->generation = history->generation;
    console->language = i18n_language();
    console->width = width;
    return history_count(history->printouts, console->sheet->view->step);
}

static Folded *folded_at(Console *console, int index)
{
    const Printout *printout = &g_array_index(console->sheet->history->printouts, Printout, index);
    Folded *folded = &console->kept[index % PANE_ROWS];
    if (folded->step != printout->step) {
        forget(folded);
        folded->step = printout->step;
        folded->lines = printout_lines(console->sheet, printout);
    }
    return folded;
}

static const GArray *rows_of(Console *console, int index, Detail detail)
{
    Folded *folded = folded_at(console, index);
    if (!folded->rows[detail])
        folded->rows[detail] = folding_rows(folded->lines, detail, console->width);
    return folded->rows[detail];
}

static int height_of(Console *console, int index, Detail detail)
{
    return (int)rows_of(console, index, detail)->len;
}

// The printouts that are shown, by age.
typedef struct {
    Detail details[PANE_ROWS];
    int count;
    int newest; // its index
    int spare;  // rows
} Choice;

static void add_detail(Console *console, Choice *choice, int age, Detail most)
{
    int index = choice->newest - age;
    int room = choice->spare + height_of(console, index, choice->details[age]);
    for (Detail more = most; more > choice->details[age] && choice->spare >= 0; more--) {
        if (height_of(console, index, more) <= room) {
            choice->details[age] = more;
            choice->spare = room - height_of(console, index, more);
        }
    }
}

// The newest says what and where, then the older get a headline each, and what is left goes to
// detail, the newest first.
static Choice choose(Console *console, int printouts, int rows)
{
    Choice choice = {.count = 1, .newest = printouts - 1};
    choice.spare = rows - height_of(console, choice.newest, DETAIL_HEADLINE);
    add_detail(console, &choice, 0, DETAIL_FIGURES);
    for (; choice.count < printouts && choice.spare > 0; choice.count++) {
        int height = height_of(console, choice.newest - choice.count, DETAIL_HEADLINE);
        if (height > choice.spare)
            break;
        choice.spare -= height;
    }
    add_detail(console, &choice, 0, DETAIL_ALL);
    for (int age = 1; age < choice.count && (choice.spare > 0 || choice.count == printouts); age++)
        add_detail(console, &choice, age, DETAIL_ALL);
    return choice;
}

static void draw_row(Area area, const ConsoleRow *row)
{
    int end = draw_text(area, 0, 0, row->style, row->text);
    const char arrow[] = "  ← ";
    if (row->aside && end + text_width(arrow) + text_width(row->aside) <= area.width)
        draw_text(area, draw_text(area, end, 0, ROLE_DIM, arrow), 0, ROLE_DIM, row->aside);
}

void console_show(Console *console, Area area)
{
    int printouts = prepare(console, area.width);
    if (printouts == 0 || area.width <= 0 || area.height <= 0)
        return;
    Choice choice = choose(console, printouts, MIN(area.height, PANE_ROWS));
    for (int age = choice.count - 1; age >= 0; age--) {
        const GArray *rows = rows_of(console, choice.newest - age, choice.details[age]);
        for (guint i = 0; i < rows->len; i++)
            draw_row(area_take_top(&area, 1), &g_array_index(rows, ConsoleRow, i));
    }
}

int console_height(Console *console, int width)
{
    int rows = 0;
    for (int index = prepare(console, width); index-- > 0 && rows < PANE_ROWS;)
        rows += height_of(console, index, DETAIL_ALL);
    return MIN(rows, PANE_ROWS);
}
