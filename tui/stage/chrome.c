#include "engine/driver/driver.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/stage/inside.h"
#include "tui/stage/panels/notable.h"
#include "tui/text/text.h"
#include "tui/widgets/prose.h"

enum { SEPARATOR_COLUMNS = 3 };

static const char *mode_text(const Stage *stage)
{
    if (stage->playback.mode == PLAYBACK_RUNNING)
        return _("skipping ahead");
    if (stage_is_moving(stage))
        return _("playing");
    if (stage->picked)
        return _("you pick");
    return view_is_at_rest(stage_view(stage)) ? _("at rest") : _("paused");
}

static char *guards_text(GuardSet off, int room)
{
    int count = __builtin_popcount(off);
    const char *name = guard_name(g_bit_nth_lsf(off, -1));
    if (count == 1 && text_width(name) + 2 <= room)
        return g_strconcat("✂ ", name, NULL);
    return g_strdup_printf(P_("✂ %d guard off", "✂ %d guards off", count), count);
}

static int badge_width(const char *text)
{
    return text ? text_width(text) + 3 : 0;
}

static int draw_badge(Area row, int x, Style style, const char *text)
{
    return text ? draw_textf(row, x + 1, 0, style | STYLE_REVERSE | STYLE_BOLD, " %s ", text) : x;
}

static void draw_title(const Stage *stage, Area row)
{
    enum { TITLE_KEPT = 10 };
    const StageSetup *setup = &stage->setup;
    GuardSet off = stage_view(stage)->header->guards_off;
    int room = row.width - badge_width(setup->label);
    g_autofree char *guards = off ? guards_text(off, room - badge_width("") - TITLE_KEPT) : NULL;
    int x = draw_text(area_part(row, 0, 0, room - badge_width(guards), 1), 0, 0, ROLE_TITLE,
                      setup->title ? setup->title : "");
    draw_badge(row, draw_badge(row, x, ROLE_WARNING, setup->label), ROLE_BAD, guards);
}

static int title_width(const Stage *stage)
{
    GuardSet off = stage_view(stage)->header->guards_off;
    g_autofree char *guards = off ? guards_text(off, INT_MAX) : NULL;
    return text_width(stage->setup.title ? stage->setup.title : "") +
           badge_width(stage->setup.label) + badge_width(guards);
}

// From right to left.
enum { PART_SPEED, PART_CLOCK, PART_STEP, PART_MODE, PART_RUNTIME, PART_COUNT };

typedef struct {
    const char *text; // NULL if it is left out
    Style style;
    int least_width; // so that parts do not come and go as their text changes
} StatusPart;

static int status_width(const StatusPart parts[PART_COUNT])
{
    int width = 1 - SEPARATOR_COLUMNS;
    for (const StatusPart *part = parts; part < parts + PART_COUNT; part++)
        if (part->text)
            width += MAX(text_width(part->text), part->least_width) + SEPARATOR_COLUMNS;
    return width;
}

// A title with badges, or a challenge's, comes before the step, "simulated" and the clock.
static void make_room(const Stage *stage, StatusPart parts[PART_COUNT], int width)
{
    static const int least_first[] = {PART_STEP, PART_RUNTIME, PART_CLOCK};
    const StageSetup *setup = &stage->setup;
    if (!setup->label && !setup->schedule_only && !stage_view(stage)->header->guards_off)
        return;
    int room = width - title_width(stage);
    for (size_t i = 0; i < G_N_ELEMENTS(least_first) && status_width(parts) > room; i++)
        if (least_first[i] != PART_RUNTIME || !session_is_live(stage->session))
            parts[least_first[i]].text = NULL;
}

void chrome_draw_header(const Stage *stage, Area row)
{
    enum { USUAL_WIDTH = 8 };
    bool live = session_is_live(stage->session);
    g_autofree char *speed =
        stage_speed(stage) != 1 ? g_strdup_printf("%g×", stage_speed(stage)) : NULL;
    g_autofree char *step = g_strdup_printf(_("step %s"), count_text(stage_view(stage)->step).text);
    ShortText clock = clock_text(session_now(stage->session));
    StatusPart parts[PART_COUNT] = {
        [PART_SPEED] = {.text = speed, .style = ROLE_WARNING | STYLE_BOLD},
        [PART_CLOCK] = {.text = clock.text, .style = ROLE_TEXT},
        [PART_STEP] = {.text = step, .style = ROLE_DIM, .least_width = USUAL_WIDTH},
        [PART_MODE] = {.text = mode_text(stage),
                       .style = stage_is_moving(stage) || stage->picked ? ROLE_ACCENT : ROLE_DIM,
                       .least_width = USUAL_WIDTH},
        [PART_RUNTIME] = {.text = live ? _("real threads") : _("simulated"),
                          .style = live ? ROLE_GOOD : ROLE_DIM},
    };
    row = area_inset(row, 1, 0);
    make_room(stage, parts, row.width);
    int whole = row.width;
    for (const StatusPart *part = parts; part < parts + PART_COUNT; part++) {
        if (!part->text)
            continue;
        if (row.width < whole)
            draw_text(area_take_right(&row, SEPARATOR_COLUMNS), 1, 0, ROLE_BORDER, "·");
        draw_text(area_take_right(&row, text_width(part->text)), 0, 0, part->style, part->text);
    }
    area_take_right(&row, 1);
    draw_title(stage, row);
}

// What has cut the run off, once the cursor has got there. NULL otherwise.
static char *ending_text(const Session *session)
{
    const View *view = session_view(session);
    const Problem *problem = session_problem(session);
    if (problem && view->step == session_last(session)) {
        g_autofree char *message = i18n_problem(problem);
        return problem->line
                   ? g_strdup_printf(_("The run stops at line %d: %s"), problem->line, message)
                   : g_strdup_printf(_("The run stops: %s"), message);
    }
    return view->ending ? g_strdup(name_of_ending(view->ending)) : NULL;
}

void chrome_draw_sentence(const Stage *stage, Area area)
{
    if (area.height == 0)
        return;
    const View *view = stage_view(stage);
    Style style = stage->notice ? ROLE_WARNING : ROLE_BAD;
    g_autofree char *text = stage->notice ? g_strdup(stage->notice) : ending_text(stage->session);
    if (!text) {
        bool opens = view->step == 0 && stage->setup.opening;
        text = opens ? g_strdup(stage->setup.opening) : narrate(view);
        style = step_is_notable(&view->last) ? ROLE_TITLE : ROLE_TEXT;
    }
    draw_wrapped(area_inset(area, 1, 0), style, text);
}

typedef struct {
    StepNumber first, last;
    int width;
} Track;

static Track track_of(const Stage *stage)
{
    const StageSetup *setup = &stage->setup;
    Track track = {.first = session_first(stage->session),
                   .last = session_last(stage->session),
                   .width = stage->scrub_width};
    if (setup->mark_count > 0)
        track.last = MAX(setup->marks[setup->mark_count - 1], stage_view(stage)->step);
    track.last = MAX(track.last, track.first + 1);
    return track;
}

static int column_of(Track track, StepNumber step)
{
    return (int)((int64_t)(MAX(step, track.first) - track.first) * (track.width - 1) /
                 (track.last - track.first));
}

// A click on a mark goes to that very step.
static void click_track(void *self, Click click)
{
    Stage *stage = self;
    const StageSetup *setup = &stage->setup;
    Track track = track_of(stage);
    int64_t gaps = MAX(track.width - 1, 1);
    StepNumber step =
        track.first +
        (StepNumber)((click.x * (int64_t)(track.last - track.first) + gaps - 1) / gaps);
    for (int i = 0; i < setup->mark_count; i++) {
        if (column_of(track, setup->marks[i]) == click.x)
            step = setup->marks[i];
    }
    stage_jump(stage, setup->fenced ? MIN(step, setup->fence) : step);
}

void chrome_draw_scrub_bar(Stage *stage, Area row)
{
    const StageSetup *setup = &stage->setup;
    row = area_inset(row, 1, 0);
    StepNumber first = session_first(stage->session);
    if (first > 0)
        area_take_left(&row, 1 + draw_textf(row, 0, 0, ROLE_WARNING,
                                            _("history before step %s was let go"),
                                            count_text(first).text));
    stage->scrub_width = row.width;
    Track track = track_of(stage);
    StepNumber step = stage_view(stage)->step;
    int here = column_of(track, step);
    draw_repeat(row, draw_repeat(row, 0, 0, ROLE_ACCENT, "━", here), 0, ROLE_BORDER, "─",
                row.width);
    for (int i = 0; i < setup->mark_count; i++) {
        bool passed = setup->marks[i] <= step;
        draw_text(row, column_of(track, setup->marks[i]), 0, passed ? ROLE_ACCENT : ROLE_DIM,
                  passed ? "●" : "○");
    }
    draw_text(row, here, 0, ROLE_KEY, "◆");
    area_on_click(row, click_track, stage, 0);
}
