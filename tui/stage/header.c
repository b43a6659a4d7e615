// The top row: the title, and how the run is going.
#include "engine/driver/driver.h"
#include "tui/narration/names.h"
#include "tui/stage/internal.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { SEPARATOR_COLUMNS = 3 };

static const char *mode_text(const Stage *stage)
{
    if (stage->playback.mode == PLAYBACK_RUNNING)
        return _("skipping ahead");
    if (stage_is_moving(stage))
        return _("playing");
    if (stage->picked)
        return _("you pick");
    if (stage->setup.is_live)
        return C_("mode", "live");
    return view_is_at_rest(stage_view(stage)) ? _("at rest") : _("paused");
}

static char *guards_text(GuardSet off, int room)
{
    int count = __builtin_popcount(off);
    const char *name = name_of_guard(g_bit_nth_lsf(off, -1));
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
    const char *title = setup->title ? setup->title : "";
    int kept = MIN(text_width(title), TITLE_KEPT);
    g_autofree char *guards = off ? guards_text(off, room - badge_width("") - kept) : NULL;
    int x = draw_text(area_part(row, 0, 0, room - badge_width(guards), 1), 0, 0, ROLE_TITLE, title);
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
enum {
    FIELD_SPEED,
    FIELD_CLOCK,
    FIELD_STEP,
    FIELD_LEVEL,
    FIELD_MODE,
    FIELD_RUNTIME,
    FIELD_JDK,
    FIELD_COUNT
};

typedef struct {
    const char *text; // NULL if it is left out
    Style style;
    int least_width; // so that parts do not come and go as their text changes
} StatusField;

static int status_width(const StatusField parts[FIELD_COUNT])
{
    int width = 1 - SEPARATOR_COLUMNS;
    for (const StatusField *part = parts; part < parts + FIELD_COUNT; part++)
        if (part->text)
            width += MAX(text_width(part->text), part->least_width) + SEPARATOR_COLUMNS;
    return width;
}

// The title comes before the rest. A lesson, whose text says what matters, has a quiet header.
static void make_room(const Stage *stage, StatusField parts[FIELD_COUNT], int width)
{
    static const int least_first[] = {FIELD_RUNTIME, FIELD_STEP, FIELD_MODE, FIELD_LEVEL,
                                      FIELD_CLOCK};
    bool is_quiet = stage->setup.has_text || stage_presenting();
    if (is_quiet || stage_level(stage) != DETAIL_STEP)
        parts[FIELD_STEP].text = NULL;
    if (is_quiet && !stage->picked && stage->playback.mode != PLAYBACK_PLAYING)
        parts[FIELD_MODE].text = NULL;
    if (is_quiet && (stage_level(stage) == DETAIL_STORY || stage->picked))
        parts[FIELD_LEVEL].text = NULL;
    int room = width - title_width(stage);
    for (size_t i = 0; i < G_N_ELEMENTS(least_first); i++) {
        bool is_runtime = least_first[i] == FIELD_RUNTIME;
        if (is_runtime
                ? !session_is_live(stage->session) && (is_quiet || status_width(parts) > room)
                : status_width(parts) > room)
            parts[least_first[i]].text = NULL;
    }
}

static void draw_stops(const Stage *stage, Area *row)
{
    const StageSetup *setup = &stage->setup;
    if (setup->stop_count < 2 || row->width < title_width(stage) + setup->stop_count + 4)
        return;
    Area dots = area_take_right(row, setup->stop_count + 2);
    draw_repeat(dots, 0, 0, ROLE_DIM, "○", setup->stop_count);
    draw_text(dots, draw_repeat(dots, 0, 0, ROLE_ACCENT, "●", setup->stop), 0, ROLE_TITLE, "◆");
}

void header_draw(const Stage *stage, Area row)
{
    enum { USUAL_WIDTH = 8 };
    bool live = session_is_live(stage->session);
    const JavaProgram *program = stage_view(stage)->header->program;
    g_autofree char *speed =
        stage_speed(stage) != 1 ? g_strdup_printf("%g×", stage_speed(stage)) : NULL;
    g_autofree char *step = g_strdup_printf(_("step %s"), count_text(stage_view(stage)->step).text);
    g_autofree char *jdk = program ? g_strdup_printf(_("real JDK %d"), program->jdk)
                                   : g_strdup_printf("JDK %d", stage_view(stage)->header->jdk);
    ShortText clock = clock_text(session_now(stage->session));
    StatusField parts[FIELD_COUNT] = {
        [FIELD_SPEED] = {.text = speed, .style = ROLE_WARNING | STYLE_BOLD},
        [FIELD_CLOCK] = {.text = clock.text, .style = ROLE_TEXT},
        [FIELD_STEP] = {.text = step, .style = ROLE_DIM, .least_width = USUAL_WIDTH},
        [FIELD_LEVEL] = {.text = stage_level(stage) == DETAIL_STEP && !stage->setup.has_text
                                     ? NULL
                                     : name_of_level(stage_level(stage)),
                         .style = ROLE_DIM},
        [FIELD_MODE] = {.text = mode_text(stage),
                        .style = stage_would_pause(stage) || stage->picked ? ROLE_ACCENT : ROLE_DIM,
                        .least_width = USUAL_WIDTH},
        [FIELD_RUNTIME] = {.text = program ? NULL
                                   : live  ? _("real threads")
                                           : _("simulated"),
                           .style = live ? ROLE_GOOD : ROLE_DIM},
        [FIELD_JDK] = {.text = jdk, .style = program ? ROLE_GOOD : ROLE_DIM},
    };
    row = area_inset(row, 1, 0);
    make_room(stage, parts, row.width);
    int whole = row.width;
    for (const StatusField *part = parts; part < parts + FIELD_COUNT; part++) {
        if (!part->text)
            continue;
        if (row.width < whole)
            draw_text(area_take_right(&row, SEPARATOR_COLUMNS), 1, 0, ROLE_BORDER, "·");
        draw_text(area_take_right(&row, text_width(part->text)), 0, 0, part->style, part->text);
    }
    area_take_right(&row, 1);
    draw_stops(stage, &row);
    draw_title(stage, row);
}
