#include "tui/terminal/draw.h"
#include "tui/narration/finding_words.h"
#include "tui/narration/recording_words.h"
#include "tui/screens/jvm/internal.h"
#include "tui/stage/program/real_program.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/footer.h"
#include "tui/widgets/prose.h"

enum { GAP = 2 };

// Keys are ours, so a program that asks for input would seem to ignore it.
static const char *input_hint(const JvmScreen *screen)
{
    bool takes_input = screen->jvm && !screen->race_arguments && jvm_takes_input(screen->jvm);
    return takes_input ? _("If it asks for input, press `:` first.") : NULL;
}

static const char *cursor_hint(const JvmScreen *screen)
{
    if (screen->jvm && jvm_screen_is_live(screen) && jvm_is_stopping(screen->jvm))
        return _("Stopping it…");
    if (!screen->stage)
        return input_hint(screen);
    bool is_at_end = stage_view(screen->stage)->step == session_last(stage_session(screen->stage));
    if (!jvm_screen_is_live(screen))
        return is_at_end ? _("`Space` plays it from the start.") : NULL;
    if (screen->race_arguments)
        return _("Its threads are held in the order of race one.");
    if (stage_awaits_goal(screen->stage))
        return _("Waiting for the breakpoint. `Space` gives up.");
    if (!screen->follows)
        return _("This is its past. `End` catches up.");
    return screen->holds_threads ? _("Its threads wait for you: `→` steps, `Tab` picks.")
                                 : input_hint(screen);
}

static void draw_status(const JvmScreen *screen, Area row)
{
    const RecordingState *state = jvm_screen_state(screen);
    g_autofree char *status = recording_status(state);
    Style style = !state->has_ended ? ROLE_GOOD : state->exit_status ? ROLE_WARNING : ROLE_DIM;
    area_take_left(
        &row, draw_textf(row, 0, 0, style, "%s %s", state->has_ended ? "■" : "●", status) + GAP);
    const char *hint = cursor_hint(screen);
    if (hint && prose_measure(hint, MAX(row.width, 1)) == 1)
        draw_prose(row, ROLE_DIM, hint);
}

// With the key that tells the rest.
static void draw_warning(Area row, const char *text, int more)
{
    footer_take_hint(&row, "i", _("explain"));
    g_autofree char *count = g_strdup_printf(_("and %d more"), more);
    Area after = area_take_right(&row, more ? 1 + text_width(count) : 0);
    int end = draw_text(row, 0, 0, ROLE_WARNING | STYLE_BOLD, text);
    row.width += after.width;
    if (more)
        draw_text(row, end + 1, 0, ROLE_DIM, count);
}

static void draw_findings(Area row, const Diagnosis *diagnosis)
{
    const Finding *first = diagnosis->findings;
    g_autofree char *heading = finding_heading(first);
    const SourceLine *line = first->evidence.line;
    g_autofree char *text =
        g_strconcat("⚠ ", heading, line ? " · " : NULL, line ? line->name : NULL, NULL);
    draw_warning(row, text, diagnosis->count - 1);
}

// Until there is a pool, the program's output is all there is to show.
static Area draw_without_pool(const JvmScreen *screen, Area area, int text_rows)
{
    draw_text(area_inset(area_take_top(&area, 1), 1, 0), 0, 0, ROLE_TITLE, screen->title);
    Area rows = area_take_bottom(&area, text_rows);
    Area words = area_inset(area_take_top(&area, 4), 1, 1);
    if (jvm_screen_is_live(screen))
        draw_wrapped(words, ROLE_TEXT,
                     _("Waiting for the program to make a ThreadPoolExecutor. Each pool appears "
                       "here as it is made."));
    else
        draw_wrapped(words, ROLE_TEXT,
                     _("There is no pool to show. Below is what the program printed."));
    draw_titled_rule(area_take_top(&area, 1), _("console"));
    real_console_draw(area_inset(area, 1, 0), recording_header(screen->recording)->program, 0);
    return rows;
}

void jvm_screen_draw(void *self, Area area)
{
    const JvmScreen *screen = self;
    Diagnosis diagnosis = jvm_screen_diagnose(screen);
    g_auto(GStrv) caveats = recording_caveats(jvm_screen_state(screen));
    g_autofree char *damage = screen->problem.message ? i18n_problem(&screen->problem) : NULL;
    const char *caveat = damage ? damage : *caveats;
    int rows = 1 + (diagnosis.count > 0) + (caveat != NULL);
    if (screen->stage) {
        StageSetup *setup = stage_setup(screen->stage);
        setup->title = screen->title;
        setup->is_live = screen->follows && jvm_screen_is_live(screen) && !screen->holds_threads;
        setup->opening = _("A recording of a real JVM. Space plays it, and → takes one step.");
    }
    area = screen->stage ? stage_draw(screen->stage, area, rows)
                         : draw_without_pool(screen, area, rows);
    area = area_inset(area, 1, 0);
    if (diagnosis.count)
        draw_findings(area_take_top(&area, 1), &diagnosis);
    if (caveat) {
        g_autofree char *text = g_strconcat("! ", caveat, NULL);
        draw_warning(area_take_top(&area, 1), text, MAX((int)g_strv_length(caveats) - 1, 0));
    }
    draw_status(screen, area);
}
