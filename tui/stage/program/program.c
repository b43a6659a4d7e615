#include "tui/stage/program/program.h"

#include "tui/stage/program/console.h"
#include "tui/stage/program/dump_pane.h"
#include "tui/stage/program/listing_pane.h"
#include "tui/stage/program/real_program.h"

struct ProgramPane {
    Sheet *sheet;
    Console *console;
    bool hides_tasks;
};

ProgramPane *program_pane_new(void)
{
    return g_new0(ProgramPane, 1);
}

static void clear(ProgramPane *pane)
{
    g_clear_pointer(&pane->console, console_free);
    g_clear_pointer(&pane->sheet, sheet_free);
}

void program_pane_free(ProgramPane *pane)
{
    if (pane)
        clear(pane);
    g_free(pane);
}

// A new session may have the old one's address, but not its header's, which the sheet holds.
static void follow(ProgramPane *pane, const Session *session)
{
    if (!pane->sheet || pane->sheet->session != session ||
        pane->sheet->outline->header != session_header(session)) {
        clear(pane);
        pane->sheet = sheet_new(session_header(session));
        pane->console = console_new(pane->sheet);
    }
    sheet_follow(pane->sheet, session);
    pane->sheet->hides_tasks = pane->hides_tasks;
}

void program_pane_hide_tasks(ProgramPane *pane, bool hidden)
{
    pane->hides_tasks = hidden;
}

static const JavaProgram *real_program(const Session *session)
{
    return session_header(session)->program;
}

const char *program_pane_title(const Session *session)
{
    const SourceLine *line = real_program(session) ? real_source_line(session) : NULL;
    return line ? line->file_name : real_program(session) ? "Java" : "Main.java";
}

void program_pane_draw(ProgramPane *pane, Area area, const Session *session)
{
    if (real_program(session)) {
        real_source_draw(area, session);
        return;
    }
    follow(pane, session);
    listing_pane_draw(pane->sheet, area);
}

void program_pane_draw_start(ProgramPane *pane, Area area, const Session *session)
{
    if (real_program(session)) {
        real_source_draw(area, session);
        return;
    }
    follow(pane, session);
    listing_pane_draw_start(pane->sheet, area);
}

int program_pane_rows(ProgramPane *pane, const Session *session, int width)
{
    if (real_program(session))
        return MIN(real_source_rows(session), PANE_ROWS);
    follow(pane, session);
    return listing_pane_rows(pane->sheet, width);
}

void console_draw(ProgramPane *pane, Area area, const Session *session)
{
    if (real_program(session)) {
        real_console_draw(area, real_program(session), session_view(session)->step);
        return;
    }
    follow(pane, session);
    console_show(pane->console, area);
}

int console_rows(ProgramPane *pane, const Session *session, int width)
{
    if (real_program(session))
        return real_console_rows(real_program(session), session_view(session)->step, PANE_ROWS);
    follow(pane, session);
    return console_height(pane->console, width);
}

void dump_draw(ProgramPane *pane, Area area, const Session *session)
{
    follow(pane, session);
    dump_pane_draw(pane->sheet, area);
}

int dump_rows(ProgramPane *pane, const Session *session, int width)
{
    follow(pane, session);
    return dump_pane_rows(pane->sheet, width);
}

int dump_folded_rows(ProgramPane *pane, const Session *session, int width, int height)
{
    follow(pane, session);
    return dump_pane_folded_rows(pane->sheet, width, height);
}

const char *program_statement_java(ProgramPane *pane, const Session *session, uint32_t statement)
{
    if (real_program(session))
        return statement ? header_statement(session_header(session), statement)->text : "";
    follow(pane, session);
    int part = outline_part_of(pane->sheet->outline, statement, 0);
    return part < 0 ? "" : sheet_label(pane->sheet, part);
}
