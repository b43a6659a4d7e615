#include "tui/screens/inspect/why.h"

#include "tui/narration/reasons.h"
#include "tui/stage/scene/marks.h"
#include "tui/text/text.h"
#include "tui/text/wrap.h"
#include "tui/widgets/scroll.h"
#include "tui/widgets/ui.h"

enum {
    VERDICT = -1, // marked at first: the picture is then that of the question
    MARK_COLUMNS = 2,
    LABEL_GAP = 2,
    STAGE_ROWS = 9, // that always stay in view above the window
};

typedef struct {
    Stage *stage;
    View *asked_at; // a copy, since the cursor moves
    Nanos asked_when;
    WhyAnswer *answer;
    int marked;
    Scroll scroll;
} Why;

static const Cause *cause_at(const Why *why, int index)
{
    return index == VERDICT ? &why->answer->verdict
                            : &g_array_index(why->answer->causes, Cause, index);
}

static int cause_count(const Why *why)
{
    return (int)why->answer->causes->len;
}

// The host is not told of this move, so a lesson stays at its stop.
static void mark(Why *why, int index)
{
    why->marked = CLAMP(index, VERDICT, cause_count(why) - 1);
    StepNumber step = cause_at(why, why->marked)->step;
    StageHost *host = &stage_setup(why->stage)->host;
    StageHost listening = *host;
    host->moved = NULL;
    stage_jump(why->stage, step ? step : why->asked_at->step);
    *host = listening;
    if (!step)
        session_pass_time(stage_session(why->stage), why->asked_when);
}

static void move_mark(void *self, int by)
{
    Why *why = self;
    mark(why, (int)CLAMP((int64_t)why->marked + by, VERDICT, INT_MAX));
}

static bool has_causes(void *self)
{
    return cause_count(self) > 0;
}

static bool is_on_link(void *self)
{
    const Why *why = self;
    return cause_at(why, why->marked)->step;
}

static void follow_link(void *self)
{
    const Why *why = self;
    ui_pop();
    stage_jump(why->stage, cause_at(why, why->marked)->step);
}

static void click_cause(void *self, Click click)
{
    mark(self, click.id);
    if (is_on_link(self))
        follow_link(self);
}

static bool return_to_question(void *self)
{
    mark(self, VERDICT);
    return true;
}

static void ask_another(void *self)
{
    Stage *stage = ((Why *)self)->stage;
    ui_back();
    stage_select(stage, (Selection){0});
    why_ask(stage);
}

static char *cause_label(const Cause *cause)
{
    if (cause->step)
        return g_strdup_printf(_("step %u"), cause->step);
    return g_strdup(cause->kind == CAUSE_OMITTED ? "" : C_("cause", "now"));
}

static int label_columns(const Why *why)
{
    int widest = 0;
    for (int i = 0; i < cause_count(why); i++) {
        g_autofree char *label = cause_label(cause_at(why, i));
        widest = MAX(widest, text_width(label));
    }
    return MARK_COLUMNS + widest + LABEL_GAP;
}

// Draws from row `y`, which may lie outside the area, and returns the rows that it takes.
static int draw_cause(Why *why, Area area, int y, int index)
{
    const Cause *cause = cause_at(why, index);
    bool is_verdict = index == VERDICT;
    int x = is_verdict ? 0 : label_columns(why);
    g_autofree char *text = reasons_cause(why->asked_at, cause);
    g_autoptr(GArray) lines = wrap_lines(text, area.width - x);
    Style style = is_verdict ? ROLE_TITLE : ROLE_TEXT;
    if (cause->kind == CAUSE_GUARD_OFF)
        style = ROLE_WARNING;
    for (guint i = 0; i < lines->len; i++) {
        WrappedLine line = g_array_index(lines, WrappedLine, i);
        draw_span(area, x, y + (int)i, style, text + line.start, line.end - line.start);
    }
    if (is_verdict)
        return (int)lines->len;

    g_autofree char *label = cause_label(cause);
    Area rows = area_part(area, 0, y, area.width, (int)lines->len);
    draw_text(area, MARK_COLUMNS, y, cause->step ? ROLE_ACCENT | STYLE_UNDERLINE : ROLE_DIM, label);
    area_on_click(rows, click_cause, why, index);
    if (index == why->marked) {
        draw_text(area, 0, y, ROLE_KEY, "▶");
        draw_emphasis(rows, STYLE_SELECTED);
    }
    return (int)lines->len;
}

// Draws the causes before `end`, and returns their rows. An area of no height only measures.
static int draw_causes(Why *why, Area area, int top, int end)
{
    int rows = 0;
    for (int i = 0; i < end; i++)
        rows += draw_cause(why, area, rows - top, i);
    return rows;
}

static Area measuring(Area area)
{
    area.height = 0;
    return area;
}

static void draw_list(Why *why, Area area)
{
    Area column = measuring(area);
    column.width -= SCROLLBAR_COLUMNS;
    int above = draw_causes(why, column, 0, why->marked);
    int through = draw_causes(why, column, 0, why->marked + 1);
    why->scroll.top = MIN(MAX(why->scroll.top, through - area.height), above);
    scroll_fit(&why->scroll, &area, draw_causes(why, column, 0, cause_count(why)));
    area.width = column.width;
    draw_causes(why, area, why->scroll.top, cause_count(why));
}

static void draw(void *self, Area area)
{
    Why *why = self;
    Area column = measuring(area_inset(area, 2, 0));
    int verdict_rows = draw_cause(why, column, 0, VERDICT) + has_causes(why);
    column.width -= SCROLLBAR_COLUMNS;
    int rows = verdict_rows + draw_causes(why, column, 0, cause_count(why)) + FRAME_ROWS;
    int most = MIN(area.height - STAGE_ROWS, area.height * 2 / 3);

    g_autofree char *title = reasons_question(why->asked_at, why->answer->question);
    Area box = area_take_bottom(&area, MIN(rows, most));
    Area inside = area_inset(draw_box(box, ROLE_ACCENT, title), 1, 0);
    draw_cause(why, area_take_top(&inside, verdict_rows), 0, VERDICT);
    draw_list(why, inside);
}

static const UiAction actions[] = {
    {.keys = {KEY_UP, KEY_LEFT, KEY_PAGE_UP, KEY_WHEEL_UP},
     .label = N_("see each cause"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_causes,
     .run_with = move_mark,
     .argument = -1},
    {.keys = {KEY_DOWN, KEY_RIGHT, KEY_PAGE_DOWN, KEY_WHEEL_DOWN},
     .label = N_("see each cause"),
     .footer = FOOTER_ALWAYS,
     .enabled = has_causes,
     .run_with = move_mark,
     .argument = 1},
    {.keys = {KEY_HOME}, .run_with = move_mark, .argument = -INT_MAX},
    {.keys = {KEY_END}, .run_with = move_mark, .argument = INT_MAX},
    {.keys = {KEY_ENTER},
     .label = N_("go to this step"),
     .footer = FOOTER_ALWAYS,
     .enabled = is_on_link,
     .run = follow_link},
    {.keys = {'w', KEY_ENTER},
     .label = N_("another question"),
     .footer = FOOTER_HIGH,
     .run = ask_another},
};

static void add_actions(void *self, ActionSet *set)
{
    static const ActionTable table = {.group = N_("Why?"), ACTIONS(actions)};
    actions_add(set, &table, self);
}

static void destroy(void *self)
{
    Why *why = self;
    why_answer_free(why->answer);
    view_free(why->asked_at);
    g_free(why);
}

void why_open(Stage *stage, WhyQuestion question)
{
    static const ScreenType type = {.overlay = true,
                                    .draw = draw,
                                    .actions = add_actions,
                                    .may_close = return_to_question,
                                    .destroy = destroy};
    stage_pause(stage);
    Why *why = g_new(Why, 1);
    *why = (Why){.stage = stage,
                 .asked_at = view_copy(stage_view(stage)),
                 .asked_when = session_now(stage_session(stage)),
                 .answer = why_answer(stage_session(stage), question),
                 .marked = VERDICT};
    ui_push(&type, why);
}
