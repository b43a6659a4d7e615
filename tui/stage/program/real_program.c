#include "tui/stage/program/real_program.h"

#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/syntax.h"

#include <string.h>

enum { STEPS_SEARCHED = 2000, LEAST_NAME = 4, UNFOUND_ROWS = 3 };

static const SourceLine *line_of_statement(const TraceHeader *header, uint32_t number)
{
    return number ? header_statement(header, number)->source : NULL;
}

const SourceLine *real_source_line(const Session *session)
{
    const View *view = session_view(session);
    const SourceLine *line = NULL;
    for (StepNumber step = view->step;
         !line && step > session_first(session) && view->step - step < STEPS_SEARCHED; step--)
        line = line_of_statement(view->header, session_event(session, step)->statement);
    return line ? line : view->header->program->pools[view->last.pool].made;
}

int real_source_rows(const Session *session)
{
    const SourceLine *line = real_source_line(session);
    return source_line_code(line) ? line->file->line_count : UNFOUND_ROWS;
}

// The tasks that were submitted on this line, and are running.
static int draw_chips(Area row, int x, const View *view, const SourceLine *line)
{
    g_autofree char *name = g_strdup_printf("%s:%d", line->file_name, line->number);
    const char *word = C_("task", "runs");
    int start = x;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!thread->task_running || g_strcmp0(view_task_name(view, thread->task), name) != 0)
            continue;
        g_autofree char *chip = g_strdup_printf(" #%u ", thread->task);
        if (x + 1 + text_width(chip) + 1 + text_width(word) <= row.width)
            x = draw_text(row, x + 1, 0, theme_thread(thread->task) | STYLE_REVERSE | STYLE_BOLD,
                          chip);
    }
    return x > start ? draw_text(row, x + 1, 0, ROLE_GOOD, word) : x;
}

// A thread is known to be on a line only while it waits there, or has just stepped there.
static void draw_carets(Area row, int x, const View *view, const SourceLine *line)
{
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        const SourceLine *at = line_of_statement(view->header, thread->last.statement);
        bool is_there = !thread->ended && (thread->waits || thread->id == view->last.thread);
        if (!is_there || !at || at->file != line->file || at->number != line->number)
            continue;
        area_put(row, 0, 0, ROLE_ACCENT | STYLE_BOLD, U'▶');
        if (x + 1 + LEAST_NAME <= row.width)
            x = draw_text(row, area_put(row, x + 1, 0, ROLE_ACCENT, U'◀'), 0, ROLE_ACCENT,
                          view_thread_name(view, thread->id).text);
    }
}

static size_t common_indent(const SourceFile *file, int first, int end)
{
    size_t least = SIZE_MAX;
    for (int i = first; i < end; i++) {
        size_t indent = strspn(file->lines[i], " ");
        least = file->lines[i][indent] ? MIN(least, indent) : least;
    }
    return least;
}

static void draw_unfound(Area area, const SourceLine *line)
{
    if (line)
        draw_textf(area_take_top(&area, 1), 0, 0, ROLE_ACCENT, "▶ %s", line->name);
    area_take_left(&area, 2);
    draw_wrapped(
        area, ROLE_DIM,
        _("The source was not found. Run poolscope in the project's folder to see it here."));
}

void real_source_draw(Area area, const Session *session)
{
    const SourceLine *latest = real_source_line(session);
    if (!source_line_code(latest)) {
        draw_unfound(area, latest);
        return;
    }
    const SourceFile *file = latest->file;
    int first = MAX(MIN(latest->number - 1 - area.height / 2, file->line_count - area.height), 0);
    int end = MIN(first + area.height, file->line_count);
    int gutter = 2 + (int)strlen(number_text(end).text);
    size_t indent = common_indent(file, first, end);
    for (SourceLine line = *latest; (line.number = ++first) <= end;) {
        Area row = area_take_top(&area, 1), rest = row;
        const char *code = file->lines[line.number - 1];
        code += MIN(indent, strlen(code));
        draw_right(area_take_left(&rest, gutter), 0, ROLE_BORDER, "%d ", line.number);
        syntax_draw(rest, code);
        int x = gutter + text_width(code);
        if (line.number == latest->number)
            draw_emphasis(area_part(row, 0, 0, x, 1), STYLE_SELECTED);
        const View *view = session_view(session);
        draw_carets(row, draw_chips(row, x, view, &line), view, &line);
    }
}

static const GList *latest_output(const JavaProgram *program, StepNumber step)
{
    const GList *link = program->output.tail;
    while (link && ((const OutputLine *)link->data)->step > step)
        link = link->prev;
    return link;
}

int real_console_rows(const JavaProgram *program, StepNumber step, int most)
{
    int rows = 0;
    for (const GList *link = latest_output(program, step); link && rows < most; link = link->prev)
        rows++;
    return rows;
}

static bool is_stack_frame(const OutputLine *line)
{
    const char *text = line->text->str;
    return line->is_error &&
           (g_str_has_prefix(text, "    at ") || g_str_has_prefix(text, "    ... "));
}

// A stack trace that does not fit is shown from its first line, which says what happened.
static const GList *last_shown(const GList *latest, int rows)
{
    const GList *head = latest;
    int frames = 0;
    for (; head->prev && is_stack_frame(head->data); head = head->prev)
        frames++;
    return frames < rows ? latest : g_list_nth((GList *)head, (guint)rows - 1);
}

static Style style_of(const OutputLine *line)
{
    return is_stack_frame(line) ? ROLE_DIM : line->is_error ? ROLE_BAD : ROLE_TEXT;
}

void real_console_draw(Area area, const JavaProgram *program, StepNumber step)
{
    int rows = real_console_rows(program, step, area.height);
    const GList *link = rows ? last_shown(latest_output(program, step), rows) : NULL;
    for (; link && rows-- > 0; link = link->prev) {
        const OutputLine *line = link->data;
        draw_text(area, 0, rows, style_of(line), line->text->str);
    }
}

static int width_in_row(const GList *link)
{
    return text_width("│ ") + text_width(((const OutputLine *)link->data)->text->str) + 1;
}

void real_console_draw_row(Area row, const JavaProgram *program, StepNumber step)
{
    const GList *last = last_shown(latest_output(program, step), 1), *link = last;
    for (int room = row.width - width_in_row(link);
         link->prev && (room -= width_in_row(link->prev)) >= 0;)
        link = link->prev;
    for (int x = 0; link != last->next; link = link->next) {
        const OutputLine *line = link->data;
        x = draw_text(row, draw_text(row, x, 0, ROLE_BORDER, "│ "), 0, style_of(line),
                      line->text->str) +
            1;
    }
}
