#include "tui/stage/panes/panes.h"
#include "tui/stage/program/real_program.h"
#include "tui/text/i18n.h"

enum { PROGRAM_LEAST_ROWS = 3, CONSOLE_LEAST_ROWS = 2, CARD_PADDING = 2 };

static Area draw_title(Area area, const char *title)
{
    draw_titled_rule(area_take_top(&area, 1), title);
    return area;
}

static bool prints_trace(const Event *event)
{
    return event->fate == FATE_REJECTED ||
           (event->kind == FACT_HOOK && event->hook.which == HOOK_UNCAUGHT) ||
           (event->kind == FACT_RESULT && event->logged.thrown);
}

static void draw_console(const Scene *scene, Area area)
{
    area = draw_title(area, _("console"));
    area_take_left(&area, 1);
    if (console_rows(scene->program, scene->session, area.width) == 0)
        draw_text(area, 0, 0, ROLE_BORDER, _("nothing printed yet"));
    console_draw(scene->program, area, scene->session);
}

void java_pane_draw(const Scene *scene, Area area)
{
    int output = console_rows(scene->program, scene->session, area.width - 1);
    // With room for only one of them, a stack trace that has just been printed comes first.
    if (area.height <= PROGRAM_LEAST_ROWS + CONSOLE_LEAST_ROWS && output > 0 &&
        !scene->view->header->program && prints_trace(scene->focus)) {
        draw_console(scene, area);
        return;
    }
    Area code = draw_title(area, program_pane_title(scene->session));
    int program = program_pane_rows(scene->program, scene->session, area.width);
    int room = MAX(code.height - program, code.height * 2 / 5);
    room = MIN(MIN(room, output + 1), code.height - PROGRAM_LEAST_ROWS);
    if (output == 0 && code.height - program >= CONSOLE_LEAST_ROWS) {
        draw_console(scene, area_take_bottom(&code, CONSOLE_LEAST_ROWS));
    } else if (output > 0 && room >= CONSOLE_LEAST_ROWS) {
        draw_console(scene, area_take_bottom(&code, room));
    } else if (output > 0 && scene->view->header->program) {
        Area row = area_take_bottom(&code, 1);
        area_take_left(&row, draw_textf(row, 1, 0, ROLE_DIM, "%s ", _("console")));
        real_console_draw_row(row, scene->view->header->program, scene->view->step);
    }
    program_pane_draw(scene->program, code, scene->session);
}

static void draw_dump(const Scene *scene, Area area)
{
    area = draw_title(area, _("thread dump"));
    area_take_left(&area, 1);
    dump_draw(scene->program, area, scene->session);
}

static void draw_listing(const Scene *scene, Area area)
{
    (scene->view->step ? program_pane_draw : program_pane_draw_start)(scene->program, area,
                                                                      scene->session);
}

static void draw_program(const Scene *scene, Area area)
{
    draw_listing(scene, draw_title(area, program_pane_title(scene->session)));
}

// Of the console or the dump, with its title.
static int printout_rows(ProgramPane *program, const Session *session, int width, PartSet printout)
{
    if (!printout)
        return 0;
    int rows = (printout == PART_DUMP ? dump_rows : console_rows)(program, session, width - 1);
    return 1 + MAX(rows, 1);
}

int program_card_rows(ProgramPane *program, const Session *session, int width, PartSet wanted)
{
    width -= FRAME_COLUMNS;
    return program_pane_rows(program, session, width) + FRAME_ROWS + CARD_PADDING +
           printout_rows(program, session, width, wanted & PART_CONSOLE) +
           printout_rows(program, session, width, wanted & PART_DUMP);
}

// The padding and then the frame give way to the code, and the code to the console.
void program_card_draw(const Scene *scene, Area area, PartSet wanted)
{
    int rows = program_card_rows(scene->program, scene->session, area.width, wanted);
    int inside = area.width - FRAME_COLUMNS;
    int output = printout_rows(scene->program, scene->session, inside, wanted & PART_CONSOLE);
    int dump = printout_rows(scene->program, scene->session, inside, wanted & PART_DUMP);
    bool is_padded = rows <= area.height;
    rows -= is_padded ? 0 : CARD_PADDING;
    bool is_framed = rows <= area.height;
    if (is_framed)
        area = area_inset(
            draw_box(area_take_top(&area, rows), ROLE_BORDER, program_pane_title(scene->session)),
            1, 0);
    if (dump)
        draw_dump(scene, area_take_bottom(&area, dump));
    if (output)
        draw_console(scene, area_take_bottom(&area, output));
    if (is_framed)
        draw_listing(scene, area_inset(area, 0, is_padded ? CARD_PADDING / 2 : 0));
    else
        draw_program(scene, area);
}

// With its title.
static int rows_wanted(const Scene *scene, Part pane, int width)
{
    if (pane == PART_PROGRAM)
        return 1 + program_pane_rows(scene->program, scene->session, width);
    return printout_rows(scene->program, scene->session, width, pane);
}

// Each gets its fair share, and what the others leave of theirs.
void program_panes_draw(const Scene *scene, Area area, PartSet wanted)
{
    static const struct {
        Part part;
        void (*draw)(const Scene *scene, Area area);
    } panes[] = {
        {PART_PROGRAM, draw_program}, {PART_CONSOLE, draw_console}, {PART_DUMP, draw_dump}};
    enum { COUNT = G_N_ELEMENTS(panes) };
    int wishes[COUNT], rows[COUNT] = {0};
    for (int i = 0; i < COUNT; i++)
        wishes[i] = wanted & panes[i].part ? rows_wanted(scene, panes[i].part, area.width) : 0;
    for (int turn = 0, left = area.height; turn < COUNT * area.height && left > 0; turn++) {
        if (rows[turn % COUNT] < wishes[turn % COUNT]) {
            rows[turn % COUNT]++;
            left--;
        }
    }
    for (int i = 0; i < COUNT; i++)
        if (rows[i])
            panes[i].draw(scene, area_take_top(&area, rows[i]));
}
