#include "tui/stage/source/jdk_pane.h"

#include "engine/base/platform.h"
#include "tui/narration/names.h"
#include "tui/stage/source/jdk_place.h"
#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/syntax.h"

#include <string.h>

enum { MARK_COLUMNS = 2, NUMBER_COLUMNS = 5, NARROW_BELOW = 76, STEPS_LOOKED_BACK = 64 };

// A place, and where this source has it.
typedef struct {
    const JdkPlace *place;
    JdkLine at;
} Spot;

typedef struct {
    Spot shown;      // no place if the source has nothing to show
    bool is_lit;     // it is the step's own line
    int next;        // the picked thread's next line, if that is in the same file
    const char *why; // the step has no line; NULL if it has
} Focus;

static Spot spot_of(const JdkPlace *place, const JdkSource *source)
{
    JdkLine at = place ? jdk_place_find(place, source) : (JdkLine){.line = NO_LINE};
    return (Spot){.place = at.line == NO_LINE ? NULL : place, .at = at};
}

static const char *why_no_line(const Session *session, const Event *event)
{
    Method method = site_method(event->step.site);
    if (!event->step.site)
        return _("No step yet, so no line is lit");
    if (jdk_place_of(session, event))
        return _("This JDK's source has no line that fits this step");
    if (event->kind == FACT_HALTED)
        return _("No line here: this step is the end of the run");
    if (method == METHOD_JVM)
        return _("No line here: this step is in the JVM itself");
    if (method == METHOD_SCRIPT || method == METHOD_RETRY || method == METHOD_AUTOTUNE)
        return _("No line here: this step is in the caller's own code");
    if (method == METHOD_TASK)
        return _("No line here: this step is in the task's own code");
    if (event->step.site == SITE_TIMER)
        return _("No line here: this step is a timer going off");
    return _("No line is known for this step");
}

// For a step with no line, the pane stays where its thread last was, or else at the way in.
static Spot last_spot(const Session *session, const JdkSource *source, const Event *event)
{
    for (int steps = 0; event && steps < STEPS_LOOKED_BACK; steps++) {
        Spot spot = spot_of(jdk_place_of(session, event), source);
        if (spot.place)
            return spot;
        event = session_event(session, event->previous);
    }
    bool is_scheduled = pool_is_scheduled(&session_view(session)->header->pools[0]);
    return spot_of(jdk_place_ahead(is_scheduled ? SITE_SCHEDULE_OFFER : SITE_EXECUTE_CORE), source);
}

static Focus focus_on(const Session *session, const JdkSource *source, const Event *event,
                      Site next)
{
    Spot own = spot_of(jdk_place_of(session, event), source);
    Spot ahead = spot_of(jdk_place_ahead(next), source);
    Focus focus = {.shown = own.place     ? own
                            : ahead.place ? ahead
                                          : last_spot(session, source, event),
                   .is_lit = own.place,
                   .why = own.place ? NULL : why_no_line(session, event)};
    focus.next = ahead.place && ahead.place->in == focus.shown.place->in ? ahead.at.line : NO_LINE;
    return focus;
}

// From the method's first line, and then in jumps, as the other listings scroll.
static int top_line(JdkLine at, int rows)
{
    int first = at.method.first_line, length = at.method.last_line - first + 1;
    if (length <= rows)
        return MAX(first - (rows - length) / 2, 0);
    int jump = MAX(rows * 2 / 3, 1);
    int top = (at.line - first) / jump * jump - (rows - jump) / 2;
    return first + CLAMP(top, 0, length - rows);
}

// Without the indent of the method and, in a narrow pane, with half of the rest.
static const char *trimmed(const char *line, int shared, bool is_narrow)
{
    int indent = (int)strspn(line, " ");
    shared = MIN(shared, indent);
    return line + (is_narrow ? (indent + shared + 1) / 2 : shared);
}

static void draw_lines(Area area, const JavaFile *file, const Focus *focus)
{
    JdkLine at = focus->shown.at;
    int top = top_line(at, area.height);
    int shared = (int)strspn(java_file_line(file, at.method.first_line), " ");
    for (int line = top; line < MIN(top + area.height, java_file_length(file)); line++) {
        Area row = area_row(area, line - top), code = row;
        bool is_lit = focus->is_lit && line == at.line;
        draw_text(area_take_left(&code, MARK_COLUMNS), 0, 0, ROLE_ACCENT | STYLE_BOLD,
                  is_lit                ? "▶"
                  : line == focus->next ? "▷"
                                        : "");
        draw_textf(area_take_left(&code, NUMBER_COLUMNS), 0, 0, ROLE_DIM, "%4d", line + 1);
        const char *text = trimmed(java_file_line(file, line), shared, code.width < NARROW_BELOW);
        while (is_lit && *text == ' ' && text_width(text) > code.width)
            text++;
        if (!focus->is_lit && line != focus->next)
            draw_text(code, 0, 0, ROLE_DIM, text);
        else if (java_file_has_code(file, line))
            syntax_draw(code, text);
        else
            draw_text(code, 0, 0, ROLE_COMMENT, text);
        if (is_lit)
            draw_emphasis(row, STYLE_SELECTED);
    }
}

// On the frame's lower edge: which version the run follows if it is another, and whose step it is.
static void draw_remarks(Area edge, const View *view, const JdkSource *source, const Focus *focus,
                         ThreadId thread)
{
    if (source->feature != (int)view->header->jdk) {
        int start = draw_right(edge, 0, ROLE_WARNING, _(" but this run follows JDK %d "),
                               view->header->jdk);
        edge = area_take_left(&edge, start - 1);
    }
    if (!focus->is_lit)
        return;
    const char *method = focus->shown.place->method;
    draw_textf(edge, 0, 0, ROLE_TEXT, " %s · %.*s() ", name_of_thread(view->header, thread).text,
               (int)strcspn(method, "("), method);
}

void jdk_pane_draw(Area area, const Session *session, const JdkSource *source, JdkPane pane)
{
    const View *view = session_view(session);
    const ThreadView *thread = pane.picked ? view_thread(view, pane.picked) : NULL;
    const Event *event = thread ? &thread->last : pane.step->step.site ? pane.step : &view->last;
    // The other executors share the steps of a future, and a step's pool is not known ahead.
    bool looks_ahead = thread && site_method(thread->next) < METHOD_FUTURE_RUN;
    Focus focus = focus_on(session, source, event, looks_ahead ? thread->next : SITE_NONE);

    JdkClass in = focus.shown.place ? focus.shown.place->in : JDK_POOL;
    Area inside =
        draw_boxf(area, ROLE_BORDER, "JDK %s · %s",
                  source->version ? source->version : _("of unknown version"), jdk_file_name(in));
    if (focus.why)
        draw_text(area_take_top(&inside, 1), MARK_COLUMNS, 0, ROLE_TEXT | STYLE_BOLD, focus.why);
    if (focus.shown.place)
        draw_lines(inside, source->files[in], &focus);
    draw_remarks(area_inset(area_row(area, area.height - 1), 1, 0), view, source, &focus,
                 event->thread);
}

static char *escaped_path(const char *path)
{
    g_autofree char *name = g_filename_display_name(path);
    return prose_escape(name);
}

static char *what_is_missing(const JdkSource *source)
{
    if (source->status == JDK_SOURCE_NO_JAVA)
        return g_strdup(_("No JDK was found, either in `JAVA_HOME` or on `PATH`."));
    g_autofree char *path = escaped_path(source->zip ? source->zip : source->home);
    return g_strdup_printf(source->zip ? _("ThreadPoolExecutor.java cannot be read from %s.")
                                       : _("The Java in %s came without its source, `src.zip`."),
                           path);
}

char *jdk_source_advice(const JdkSource *source)
{
    if (!platform.has_shell)
        return g_strdup(_("This shows the source of the JDK that is installed on your computer, "
                          "which a web page cannot read. poolscope in a terminal can."));
    if (source->status == JDK_SOURCE_NO_MINIZIP)
        return g_strdup(_("Reading `src.zip` takes the minizip library, which is not installed. On "
                          "Debian or Ubuntu: `sudo apt install libminizip1`"));
    g_autofree char *missing = what_is_missing(source);
    const char *on_debian =
        source->feature
            ? _("On Debian or Ubuntu, install it and then press `j` again:")
            : _("On Debian or Ubuntu, this installs a JDK with its source. If your release lacks "
                "that version, `apt search openjdk` lists those that it has.");
    return g_strdup_printf(
        "%s\n\n%s\n```\nsudo apt install openjdk-%d-source\n```\n%s", missing, on_debian,
        source->feature ? source->feature : DEFAULT_JDK,
        _("On any system, you can install a JDK that comes with `src.zip`, such "
          "as Temurin, and start poolscope with `JAVA_HOME` set to its folder."));
}
