#include "tui/screens/inspect/log.h"

#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/screens/inspect/log_filter.h"
#include "tui/stage/scene/marks.h"
#include "tui/widgets/line_edit.h"
#include "tui/widgets/list.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

enum {
    TIME_COLUMNS = 11,
    THREAD_COLUMNS = 9,
    STEP_NAME_COLUMNS = 21,
    WORDS_LEAST = 40,
    SENTENCE_ROWS = 2
};

typedef struct {
    Stage *stage;
    StepNumber first; // the step of item 0
    int step_columns;
    List list;
    LineEdit words;
    LogFilter *filter;
} Log;

static const Event *event_at(const Log *log, int item)
{
    return session_event(stage_session(log->stage), log->first + (StepNumber)item);
}

static void draw_step(void *self, Area row, int item, bool selected G_GNUC_UNUSED)
{
    const Log *log = self;
    const View *view = stage_view(log->stage);
    const Event *event = event_at(log, item);
    StepNumber step = log->first + (StepNumber)item;
    draw_right(area_take_left(&row, log->step_columns), 0,
               step == view->step ? ROLE_CHANGED : ROLE_DIM, "%u", step);
    draw_right(area_take_left(&row, TIME_COLUMNS), 0, ROLE_DIM, "%s", clock_text(event->time).text);
    draw_text(area_inset(area_take_left(&row, THREAD_COLUMNS), 1, 0), 1, 0,
              style_of_thread(event->thread), name_of_thread(view->header, event->thread).text);
    if (row.width >= WORDS_LEAST + STEP_NAME_COLUMNS)
        draw_text(area_take_left(&row, STEP_NAME_COLUMNS), 0, 0, ROLE_DIM,
                  site_name(event->step.site));
    g_autofree char *words = narrate_event(view->header, event);
    draw_text(row, 0, 0, event->fate ? style_of_fate(event->fate) : ROLE_TEXT, words);
}

static bool matches(void *self, int item, const char *words G_GNUC_UNUSED)
{
    Log *log = self;
    return log_filter_passes(log->filter, event_at(log, item));
}

static void jump(void *self, int item)
{
    const Log *log = self;
    stage_jump(log->stage, log->first + (StepNumber)item);
}

// The mark goes to the first match from the cursor on, or else to the last before it.
static void refilter(Log *log)
{
    const View *view = stage_view(log->stage);
    log_filter_free(log->filter);
    log->filter = log_filter_new(view->header, log->words.text);
    list_filter(&log->list, log->words.text);
    list_select(&log->list, (int)(MAX(view->step, log->first) - log->first));
}

static bool take_input(void *self, const Input *input)
{
    Log *log = self;
    g_autofree char *before = g_strdup(log->words.text);
    if (!line_edit_filter_input(&log->words, input))
        return false;
    if (strcmp(before, log->words.text) != 0)
        refilter(log);
    return true;
}

static void draw_search(const Log *log, Area row)
{
    int shown = log->list.filtered ? (int)log->list.filtered->len : log->list.count;
    row.width = draw_right(row, 0, ROLE_DIM, _(" %d of %d steps"), shown, log->list.count);
    line_edit_draw_filter(&log->words, row, _("type to filter: #7, w3, rejected, CAS, getTask"));
}

static void draw_sentence(Log *log, Area area)
{
    int item = list_selected(&log->list);
    g_autofree char *sentence =
        item < 0 ? g_strdup(log->list.count ? _("No step so far fits all these words.")
                                            : _("No step has been taken yet."))
                 : narrate_step(stage_view(log->stage), event_at(log, item));
    draw_wrapped(area, ROLE_TEXT, sentence);
}

static void draw(void *self, Area area)
{
    Log *log = self;
    area_take_top(&area, 1);
    Area inside = area_inset(draw_box(area, ROLE_ACCENT, _("Log")), 1, 0);
    draw_search(log, area_take_top(&inside, 1));
    draw_sentence(log, area_take_bottom(&inside, SENTENCE_ROWS));
    draw_fill(area_take_top(&inside, 1), ROLE_BORDER, "─");
    draw_fill(area_take_bottom(&inside, 1), ROLE_BORDER, "─");
    list_draw(&log->list, inside);
}

static void add_actions(void *self, ActionSet *set)
{
    actions_add(set, &list_actions, &((Log *)self)->list);
}

static void destroy(void *self)
{
    Log *log = self;
    list_filter(&log->list, "");
    log_filter_free(log->filter);
    g_free(log);
}

void log_open(Stage *stage)
{
    static const ScreenType type = {.overlay = true,
                                    .takes_text = true,
                                    .draw = draw,
                                    .actions = add_actions,
                                    .input = take_input,
                                    .destroy = destroy};
    stage_pause(stage);
    const StageSetup *setup = stage_setup(stage);
    StepNumber before = session_first(stage_session(stage));
    StepNumber last = session_last(stage_session(stage));
    if (setup->fenced)
        last = CLAMP(setup->fence, stage_view(stage)->step, last);
    Log *log = g_new(Log, 1);
    *log = (Log){.stage = stage,
                 .first = before + 1,
                 .step_columns = (int)strlen(number_text(last).text),
                 .list = {.self = log,
                          .count = (int)(last - before),
                          .draw_row = draw_step,
                          .matches = matches,
                          .choose = jump,
                          .closes_screen = true}};
    refilter(log);
    ui_push(&type, log);
}
