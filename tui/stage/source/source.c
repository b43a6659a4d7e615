#include "tui/stage/source/source.h"

#include "engine/base/platform.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/source/source_snippet.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/syntax.h"

#include <string.h>

enum {
    MARK_COLUMNS = 2,
    NOTE_GAP = 2,
    CODE_LEAST = 22, // a note never leaves the code fewer columns than this
    BRIEF_LEAST = 24,
    NARROW_BELOW = 44,
    USUAL_ROWS = 32,
};

// The rows in view, and how they are set.
typedef struct {
    int top, count;
    int indent;      // that all of them share, and that is left out when room is short
    bool is_narrow;  // what is left of each indent is halved
    int note_column; // where there is room
    int notes_end;
} Window;

static void clear_row(void *row)
{
    g_free(((SnippetRow *)row)->note);
}

static bool has_line(const Event *event)
{
    bool is_cut_off = event->kind == FACT_HALTED && event->exit.ending != ENDING_JVM_EXIT;
    return event->step.site != SITE_NONE && event->step.site != SITE_TIMER && !is_cut_off;
}

// A run that is cut off, at its horizon or by an error, leaves its thread on the last line it ran.
static const ThreadView *before_cut_off(const Session *session, const ThreadView *thread,
                                        ThreadView *copy)
{
    if (!thread || thread->last.kind != FACT_HALTED || has_line(&thread->last))
        return thread;
    const Event *event = &thread->last;
    while (event && !has_line(event))
        event = session_event(session, event->previous);
    *copy = *thread;
    copy->last = event ? *event : (Event){.thread = thread->id};
    copy->next = SITE_NONE;
    return copy;
}

// The position may point to `spare`.
static ThreadPosition locate(const Session *session, SourcePane pane, ThreadView *spare)
{
    const View *view = session_view(session);
    ThreadId stepped = view->step ? view->last.thread : thread_id(THREAD_SCRIPT, 0);
    const ThreadView *thread = view_thread(view, pane.thread ? pane.thread : stepped);
    ThreadPosition where = {.session = session,
                            .program = pane.program,
                            .view = view,
                            .thread = before_cut_off(session, thread, spare)};
    if (!where.thread)
        return where;
    where.marks_taken =
        has_line(&where.thread->last) && (where.thread->id == stepped || where.thread->ended);
    where.marks_next = where.thread->next != SITE_NONE && (pane.shows_next || !where.marks_taken);
    return where;
}

static void fill(Snippet *snippet, const ThreadPosition *where, SourceLanguage language)
{
    if (!snippet_of_task(snippet, where) && !snippet_of_listing(snippet, where, language) &&
        !snippet_of_listing(snippet, where, SOURCE_JAVA))
        snippet_of_script(snippet, where);
}

// The callers of the method on show, outermost first, as many as fit.
static char *title_of(const Snippet *snippet, const ThreadPosition *where, int room)
{
    ThreadName thread = name_of_thread(where->view->header, where->thread->id);
    Method method = site_method(position_site(where));
    if (snippet->is_script)
        return g_strdup_printf("%s · %s", thread.text, program_pane_title(where->session));

    CallPath path = where->thread->last.step.path;
    int depth = 0;
    while (depth < CALL_PATH_DEPTH && call_path_method(path, depth) != method)
        depth++;
    g_autoptr(GString) calls = g_string_new(snippet->name ? snippet->name : method_name(method));
    for (Method caller; (caller = call_path_method(path, ++depth)) > METHOD_SCRIPT;) {
        g_autofree char *longer = g_strdup_printf("%s › %s", method_name(caller), calls->str);
        if (text_width(thread.text) + text_width(" · ") + text_width(longer) > room)
            break;
        g_string_assign(calls, longer);
    }
    return g_strdup_printf("%s · %s", thread.text, calls->str);
}

static int focus_of(const Snippet *snippet)
{
    return snippet->next != NO_ROW ? snippet->next : MAX(snippet->taken, 0);
}

// It scrolls in jumps, which is easier on the eye and on a slow line than moving at every step.
// Java's values are on the lines already run, so the view leans towards those. In C, what a step
// leads to comes after it.
static int top_row(const Snippet *snippet, int count)
{
    int focus = focus_of(snippet), jump = MAX(count * 2 / 3, 1);
    int top = focus / jump * jump - (count - jump) * (snippet->origin ? 1 : 2) / 3;
    if (snippet->taken != NO_ROW && focus - snippet->taken < count)
        top = MIN(top, snippet->taken);
    return CLAMP(top, 0, (int)snippet->rows->len - count);
}

static Window window_of(const Snippet *snippet, Area area)
{
    int total = (int)snippet->rows->len;
    Window window = {.count = MIN(area.height, total), .indent = area.width};
    window.top = top_row(snippet, window.count);
    window.is_narrow = area.width < NARROW_BELOW;

    int note_width = 0;
    for (int i = window.top; i < window.top + window.count; i++) {
        const SnippetRow *row = snippet_row(snippet, i);
        if (*row->code)
            window.indent = MIN(window.indent, (int)strspn(row->code, " "));
        if (row->note)
            note_width = MAX(note_width, text_width(row->note));
    }
    // Java's notes keep one column, whichever lines are in view.
    for (int i = 0; i < total; i++)
        if (!snippet->origin || i == snippet->taken)
            window.note_column =
                MAX(window.note_column, text_width(snippet_row(snippet, i)->code) + NOTE_GAP);
    window.notes_end = window.note_column + note_width;
    if (window.notes_end <= area.width && !snippet->origin)
        window.indent = 0;
    return window;
}

static const char *code_of(const SnippetRow *row, const Window *window)
{
    int indent = (int)strspn(row->code, " ");
    int shared = MIN(indent, window->indent);
    return row->code + (window->is_narrow ? (indent + shared) / 2 : shared);
}

static void draw_marks(Area marks, const Snippet *snippet, int index)
{
    if (index == snippet->taken)
        draw_text(marks, 0, 0, ROLE_ACCENT | STYLE_BOLD, "▶");
    else if (index == snippet->next)
        draw_text(marks, 0, 0, ROLE_ACCENT | STYLE_BOLD, "▷");
    if (snippet_row(snippet, index)->struck)
        draw_text(marks, 1, 0, ROLE_BAD, "✂");
}

// Takes the note's columns off the row.
static void draw_note(Area *area, const Snippet *snippet, int index, const Window *window)
{
    const SnippetRow *row = snippet_row(snippet, index);
    int least = MIN(CODE_LEAST, text_width(code_of(row, window))) + 1;
    int width = text_width(row->note);
    int column = window->notes_end <= area->width ? window->note_column : area->width - width;
    if (column < least && index != snippet->taken)
        return;
    Style style = index == snippet->taken ? ROLE_ACCENT | STYLE_BOLD : ROLE_DIM;
    draw_text(*area, MAX(column, least), 0, row->struck ? ROLE_STRUCK : style, row->note);
    *area = area_take_left(area, MAX(column, least) - 1);
}

static void draw_row(Area area, const Snippet *snippet, int index, const Window *window)
{
    const SnippetRow *row = snippet_row(snippet, index);
    if (row->note)
        draw_note(&area, snippet, index, window);
    const char *code = code_of(row, window);
    if (row->struck)
        draw_text(area, 0, 0, ROLE_STRUCK, code);
    else
        syntax_draw(area, code);
}

static void draw_rows(Area area, const Snippet *snippet, const ThreadPosition *where)
{
    Area code = area_part(area, MARK_COLUMNS + 1, 0, area.width - MARK_COLUMNS - 2, area.height);
    Window window = window_of(snippet, code);
    for (int y = 0; y < window.count; y++) {
        int index = window.top + y;
        draw_marks(area_row(area, y), snippet, index);
        draw_row(area_row(code, y), snippet, index, &window);
        if (index == snippet->taken && !snippet->is_script &&
            window.notes_end + NOTE_GAP + BRIEF_LEAST <= code.width) {
            g_autofree char *brief = narrate_event(where->view->header, &where->thread->last);
            if (window.notes_end + NOTE_GAP + text_width(brief) <= code.width)
                draw_right(code, y, ROLE_DIM, "%s", brief);
        }
        if (index == focus_of(snippet))
            draw_emphasis(area_row(area, y), STYLE_SELECTED);
    }
}

// On the frame's lower edge: what the thread waits for, and where in the C we are.
static void draw_remarks(Area area, const Snippet *snippet, const ThreadPosition *where)
{
    Area edge = area_inset(area_row(area, area.height - 1), 1, 0);
    int x = 0;
    g_autofree char *wait = narrate_wait(where->view, where->thread);
    if (wait)
        x = draw_textf(edge, 0, 0, where->thread->ended ? ROLE_DIM : ROLE_WARNING, " %s ", wait);
    if (!snippet->origin) {
        const char *remark = _("simplified · j shows the JDK's own");
        if (!platform.has_shell || x + text_width(remark) + 2 > edge.width)
            remark = _("simplified");
        if (!snippet->is_script && x + text_width(remark) + 2 <= edge.width)
            draw_right(edge, 0, ROLE_DIM, " %s ", remark);
        return;
    }
    g_autofree char *place = g_strdup_printf(" %s:%d ", snippet->origin->title,
                                             snippet->origin->lines[focus_of(snippet)].number);
    if (x + text_width(place) <= edge.width)
        draw_right(edge, 0, ROLE_DIM, "%s", place);
}

void source_pane_draw(Area area, const Session *session, SourcePane pane)
{
    ThreadView spare;
    ThreadPosition where = locate(session, pane, &spare);
    if (!where.thread) {
        draw_box(area, ROLE_BORDER, name_of_thread(where.view->header, pane.thread).text);
        return;
    }
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(SnippetRow), USUAL_ROWS);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    g_array_set_clear_func(rows, clear_row);
    Snippet snippet = {.rows = rows, .written = written, .taken = NO_ROW, .next = NO_ROW};
    fill(&snippet, &where, pane.language);
    if (!snippet.origin)
        snippet_wrap(&snippet, area.width - FRAME_COLUMNS - MARK_COLUMNS - 1);

    g_autofree char *title = title_of(&snippet, &where, area.width - FRAME_COLUMNS);
    draw_rows(draw_box(area, ROLE_BORDER, title), &snippet, &where);
    draw_remarks(area, &snippet, &where);
}
