#include "tui/screens/inspect/breakpoint.h"

#include "tui/narration/names.h"
#include "tui/screens/inspect/breakpoint_goal.h"
#include "tui/text/text.h"
#include "tui/widgets/picker.h"
#include "tui/widgets/prompt.h"
#include "tui/widgets/syntax.h"
#include "tui/widgets/ui.h"

enum { KINDS_WIDTH = 50 };

// NULL if it runs; otherwise what is wrong, to free with g_free.
static char *run_to(Stage *stage, const Breakpoint *breakpoint)
{
    Problem problem = {0};
    return breakpoint_run_to(stage, breakpoint, &problem) ? NULL : i18n_problem(&problem);
}

static char *submit_task(void *self, const char *text)
{
    g_autofree char *word = g_strstrip(g_strdup(text));
    TaskId task = task_named(word);
    if (!task)
        task = view_task_called(stage_view(self), word);
    if (!task)
        return g_strdup(_("Type a task's number, such as 7."));
    return run_to(self, &(Breakpoint){.kind = BREAK_TASK, .task = task});
}

static char *submit_condition(void *self, const char *text)
{
    Breakpoint breakpoint = {.kind = BREAK_CONDITION};
    g_strlcpy(breakpoint.condition, text, sizeof breakpoint.condition);
    return run_to(self, &breakpoint);
}

// A line of a listing on which a step is taken, or the listing's heading.
typedef struct {
    const Listing *listing;
    int line;
} LineChoice;

enum { HEADING = -1 };

typedef struct {
    Stage *stage;
    GArray *rows; // of LineChoice
} Lines;

static LineChoice line_at(const Lines *lines, int item)
{
    return g_array_index(lines->rows, LineChoice, item);
}

static const ListingTag *step_tag(const ListingLine *line)
{
    for (const ListingTag *tag = line->tags; tag->site; tag++)
        if (tag->is_step)
            return tag;
    return NULL;
}

static void draw_line(void *self, Area row, int item, bool selected G_GNUC_UNUSED)
{
    LineChoice choice = line_at(self, item);
    if (choice.line == HEADING) {
        draw_text(row, 0, 0, ROLE_TITLE, choice.listing->title);
        return;
    }
    const ListingLine *line = &choice.listing->lines[choice.line];
    row.width = draw_right(row, 0, ROLE_DIM, "%s", site_name(step_tag(line)->site)) - 1;
    syntax_draw(row, line->code + strspn(line->code, " "));
}

static bool is_heading(void *self, int item)
{
    return line_at(self, item).line == HEADING;
}

static bool line_matches(void *self, int item, const char *filter)
{
    const Lines *lines = self;
    if (is_heading(self, item)) {
        while (++item < (int)lines->rows->len && !is_heading(self, item))
            if (line_matches(self, item, filter))
                return true;
        return false;
    }
    LineChoice choice = line_at(lines, item);
    const ListingLine *line = &choice.listing->lines[choice.line];
    g_autofree char *text =
        g_strjoin(" ", choice.listing->title, line->code, site_name(step_tag(line)->site), NULL);
    return text_matches(text, filter);
}

static void choose_line(void *self, int item)
{
    LineChoice choice = line_at(self, item);
    g_free(
        run_to(((Lines *)self)->stage,
               &(Breakpoint){.kind = BREAK_LINE, .listing = choice.listing, .line = choice.line}));
}

static void free_lines(void *self)
{
    g_array_unref(((Lines *)self)->rows);
    g_free(self);
}

// It opens on the line that the source pane marks.
static void offer_lines(Stage *stage)
{
    Lines *lines = g_new(Lines, 1);
    *lines = (Lines){.stage = stage, .rows = g_array_new(false, false, sizeof(LineChoice))};
    const Event *last = &stage_view(stage)->last;
    const Listing *shown = source_pane_listing(stage_session(stage));
    const GPtrArray *listings = listing_all(listing_java(stage_view(stage)->header));
    int selected = 0;
    for (guint i = 0; i < listings->len; i++) {
        const Listing *listing = g_ptr_array_index(listings, i);
        if (!listing_serves(listing, stage_view(stage)->header))
            continue;
        for (int line = HEADING; line < listing->length; line++) {
            if (listing == shown &&
                line == listing_line_of(shown, last->step.site, listing_result(last)))
                selected = (int)lines->rows->len;
            if (line == HEADING || step_tag(&listing->lines[line]))
                g_array_append_vals(lines->rows, &(LineChoice){.listing = listing, .line = line},
                                    1);
        }
    }
    picker_open(&(Picker){.title = N_("Run until this line"),
                          .list = {.self = lines,
                                   .count = (int)lines->rows->len,
                                   .draw_row = draw_line,
                                   .is_heading = is_heading,
                                   .matches = line_matches,
                                   .choose = choose_line},
                          .selected = selected,
                          .destroy = free_lines});
}

static void draw_kind(void *self G_GNUC_UNUSED, Area row, int item, bool selected G_GNUC_UNUSED)
{
    static const char *const names[BREAK_KIND_COUNT] = {
        [BREAK_REJECTION] = N_("the pool refuses a task"),
        [BREAK_STATE] = N_("the run state changes"),
        [BREAK_WORKER_EXIT] = N_("a worker leaves"),
        [BREAK_LOST_CAS] = N_("a thread loses a CAS"),
        [BREAK_INTERRUPT] = N_("a thread is interrupted"),
        [BREAK_THROW] = N_("a task throws"),
        [BREAK_TASK] = N_("a certain task moves on…"),
        [BREAK_LINE] = N_("a line of the source is reached…"),
        [BREAK_CONDITION] = N_("a condition of your own comes true…"),
    };
    draw_text(row, 0, 0, ROLE_TEXT, _(names[item]));
}

static void ask_for_task(Stage *stage)
{
    Selection selection = stage_selection(stage);
    TaskId next = stage_view(stage)->tasks_created + 1;
    g_autofree char *number =
        g_strdup_printf("%u", selection.kind == SELECTED_TASK ? selection.task : next);
    prompt_open(&(Prompt){.title = N_("Run until this task moves on"),
                          .hint = N_("It pauses when the task is made, placed, taken, started or "
                                     "ended. `B` then runs to the next of those."),
                          .initial = number,
                          .self = stage,
                          .submit = submit_task});
}

static void ask_for_condition(Stage *stage)
{
    const Breakpoint *latest = breakpoint_latest();
    prompt_open(&(Prompt){.title = N_("Run until this comes true"),
                          .hint = N_("Such as `queued >= 5`, `task 7 is rejected`, "
                                     "`workers = 0 and state = SHUTDOWN` or `w2 at get-task.cas`"),
                          .initial = latest ? latest->condition : NULL,
                          .self = stage,
                          .submit = submit_condition});
}

static void choose_kind(void *self, int item)
{
    if (item == BREAK_TASK)
        ask_for_task(self);
    else if (item == BREAK_LINE)
        offer_lines(self);
    else if (item == BREAK_CONDITION)
        ask_for_condition(self);
    else
        g_free(run_to(self, &(Breakpoint){.kind = (BreakKind)item}));
}

void breakpoint_choose(Stage *stage)
{
    const Breakpoint *latest = breakpoint_latest();
    stage_pause(stage);
    picker_open(&(Picker){
        .title = N_("Run until"),
        .list = {.self = stage,
                 .count = BREAK_KIND_COUNT,
                 .draw_row = draw_kind,
                 .choose = choose_kind},
        .selected = latest ? (int)latest->kind : 0,
        .width = KINDS_WIDTH,
    });
}

bool breakpoint_can_repeat(void)
{
    return breakpoint_latest();
}

void breakpoint_repeat(Stage *stage)
{
    Breakpoint again = *breakpoint_latest();
    g_autofree char *error = run_to(stage, &again);
    if (error)
        ui_toast(ROLE_BAD, "%s", error);
}
