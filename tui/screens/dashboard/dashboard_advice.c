#include "engine/driver/driver.h"
#include "lessons/format/markup_table.h"
#include "tui/narration/finding_words.h"
#include "tui/narration/names.h"
#include "tui/narration/remedy_words.h"
#include "tui/screens/dashboard/internal.h"
#include "tui/text/text.h"
#include "tui/widgets/footer.h"
#include "tui/widgets/page.h"
#include "tui/widgets/prose.h"
#include "tui/widgets/ui.h"

#include <string.h>

enum { WIDE_ROW = 100 }; // enough for the name of an error and two hints

static bool awaits_trials(const Lane *lane, const Finding *finding)
{
    return lane_is_experimenting(lane) && finding_concern(finding->kind) != CONCERN_CODE;
}

static void write_cell(GString *markup, Alignment alignment, const char *text)
{
    markup_table_begin_cell(markup, alignment);
    g_string_append(markup, text);
}

static void write_remedy(GString *markup, const Finding *finding, const Remedy *remedy)
{
    g_auto(RemedyWords) words = remedy_words(finding, remedy);
    g_autofree char *text = prose_escape(words.text);
    g_string_append_printf(markup, "\n**→** %s%s", text, words.row_count ? "\n" : "");
    for (const RemedyRow *row = words.rows; row < words.rows + words.row_count; row++) {
        markup_table_begin_row(markup);
        write_cell(markup, ALIGN_LEFT, row->label);
        write_cell(markup, ALIGN_RIGHT, row->before.text);
        write_cell(markup, ALIGN_RIGHT, row->after.text);
    }
    g_string_append_c(markup, '\n');
    if (*words.java)
        g_string_append_printf(markup, "%s```java\n%s```\n", words.row_count ? "\n" : "",
                               words.java);
}

static char *diagnosis_markup(const Diagnosis *diagnosis, const Lane *lane)
{
    GString *markup = g_string_new(NULL);
    for (int i = 0; i < diagnosis->count; i++) {
        const Finding *finding = &diagnosis->findings[i];
        g_autofree char *plain = finding_evidence(finding);
        g_autofree char *evidence = prose_escape(plain);
        g_autofree char *title = finding_heading(finding);
        g_autofree char *heading = prose_escape(title);
        g_string_append_printf(markup, "%s# %s\n%s\n", i ? "\n" : "", heading, evidence);
        if (diagnosis_shares_remedy(diagnosis, i))
            continue;
        if (awaits_trials(lane, finding))
            g_string_append_printf(markup, "\n**→** %s\n",
                                   _("Trying changes on the same arrivals…"));
        else
            write_remedy(markup, finding, lane_remedy(lane, finding));
    }
    if (!diagnosis->count)
        g_string_append(
            markup, _("No trouble has shown so far. The lab looks for a queue that keeps growing, "
                      "a pool at its max or unable to reach it, threads that only wait, failures "
                      "and futures that are lost, and a JVM that will not exit."));
    return g_strchomp(g_string_free(markup, FALSE));
}

char *dashboard_diagnosis_markup(const Diagnosis *diagnosis)
{
    return diagnosis_markup(diagnosis, &(Lane){0});
}

static char *write_diagnosis(void *self)
{
    Diagnosis diagnosis = lane_diagnose(dashboard_lane(self));
    return diagnosis_markup(&diagnosis, dashboard_lane(self));
}

// The first that helps, or NULL.
static const Remedy *remedy_to_open(const Lane *lane)
{
    Diagnosis diagnosis = lane_diagnose(lane);
    for (int i = 0; i < diagnosis.count; i++)
        if (remedy_helps(lane_remedy(lane, &diagnosis.findings[i])))
            return lane_remedy(lane, &diagnosis.findings[i]);
    return NULL;
}

// It may be asked for before it is known whether there is one.
static bool may_have_remedy(void *self)
{
    Dashboard *board = self;
    const Lane *lane = dashboard_lane(board);
    return dashboard_can_add_lane(board) &&
           (board->lags || lane_is_experimenting(lane) || remedy_to_open(lane));
}

static bool has_remedy(void *self)
{
    return dashboard_can_add_lane(self) && remedy_to_open(dashboard_lane(self));
}

static void ask_for_remedy(void *self)
{
    ((Dashboard *)self)->remedy_is_due = true;
}

static void leave_for_remedy(void *self)
{
    ui_pop();
    ask_for_remedy(self);
}

static int diagnosis_edition(void *self)
{
    return lane_is_experimenting(dashboard_lane(self));
}

static void open_diagnosis(void *self)
{
    static const UiAction actions[] = {{.keys = {'r'},
                                        .label = NC_("lab", "see the remedy"),
                                        .footer = FOOTER_ALWAYS,
                                        .enabled = has_remedy,
                                        .run = leave_for_remedy}};
    static const ActionTable table = {ACTIONS(actions)};
    page_open_with(&(PageSetup){.title = N_("Diagnosis"),
                                .write = write_diagnosis,
                                .edition = diagnosis_edition,
                                .actions = &table,
                                .self = self});
}

static const UiAction actions[] = {
    {.keys = {'i'}, .help = N_("Read the diagnosis, with its remedies"), .run = open_diagnosis},
    {.keys = {'r'},
     .help = N_("Open the remedy beside this run"),
     .enabled = may_have_remedy,
     .run = ask_for_remedy},
};

const ActionTable advice_actions = {.group = N_("The lab"), ACTIONS(actions)};

// Where nothing helps, the diagnosis says why.
static void open_remedy(Dashboard *board)
{
    if (!has_remedy(board)) {
        open_diagnosis(board);
        return;
    }
    Scenario *scenario =
        scenario_parse_text(remedy_to_open(dashboard_lane(board))->scenario, &(Problem){0});
    Nanos time = dashboard_is_over(board) ? FOREVER : board->now;
    board->focus = board->count++;
    *dashboard_lane(board) = lane_new(scenario, C_("lab", "remedy"));
    dashboard_go_to(board, time);
}

void dashboard_advise(Dashboard *board, Nanos duration)
{
    Lane *lane = dashboard_lane(board);
    if (lane_is_experimenting(lane) && advice_work(lane->advice, duration))
        return;
    bool is_due = board->remedy_is_due;
    board->remedy_is_due = false;
    if (is_due && !ui_top()->overlay)
        open_remedy(board);
}

// What has cut the run off, or NULL. Free it with g_free().
static char *ending_of(const Lane *lane, bool in_full)
{
    const Problem *problem = session_problem(lane_session(lane));
    if (problem && lane_is_stopped(lane))
        return i18n_problem(problem);
    const View *view = stage_view(lane->stage);
    Ending ending = view_ends_calmly(view) ? ENDING_NONE : view->ending;
    if (!in_full && ending == ENDING_OUT_OF_HEAP)
        return g_strdup(_("Out of heap"));
    if (!in_full && ending == ENDING_OUT_OF_THREADS)
        return g_strdup(_("Out of threads"));
    return ending ? g_strdup(name_of_ending(ending)) : NULL;
}

// Half a sentence is worse than none, and a key shows all of it.
static void draw_summary(Area area, const Lane *lane, const Finding *finding)
{
    g_autofree char *remedy = awaits_trials(lane, finding)
                                  ? g_strdup(_("Trying changes on the same arrivals…"))
                                  : remedy_brief(finding, lane_remedy(lane, finding));
    g_autofree char *evidence = finding_evidence(finding);
    g_autofree char *text = g_strdup_printf("%s\n→ %s", evidence, remedy);
    g_autofree char *both = prose_escape(text);
    const char *choices[] = {both, strchr(both, '\n') + 1};
    area = area_inset(area, 2, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (prose_measure(choices[i], area.width) <= area.height) {
            draw_prose(area, ROLE_TEXT, choices[i]);
            return;
        }
    }
}

static void click_diagnosis(void *self, Click click)
{
    Dashboard *board = self;
    board->focus = click.id;
    lane_seek_advice(dashboard_lane(board));
    open_diagnosis(board);
}

void diagnosis_draw(Area area, Dashboard *board, int index)
{
    const Lane *lane = &board->lanes[index];
    bool is_alone = board->count == 1;
    Diagnosis diagnosis = lane_diagnose(lane);
    g_autofree char *ending = ending_of(lane, is_alone);
    area_on_click(area, click_diagnosis, board, index);
    Area row = area_take_top(&area, 1);
    if (is_alone && has_remedy(board) && (!ending || row.width >= WIDE_ROW))
        footer_take_hint(&row, "r", C_("lab", "see the remedy"));
    if (is_alone && diagnosis.count)
        footer_take_hint(&row, "i", _("what to do"));
    else if (is_alone && !ending)
        footer_take_hint(&row, "w", _("what the figures mean"));
    int x = ending ? draw_textf(row, 0, 0, ROLE_BAD | STYLE_BOLD, "✗ %s", ending) + 2 : 0;
    const Finding *first_named = NULL;
    for (int i = 0; i < diagnosis.count; i++) {
        g_autofree char *title = finding_heading(&diagnosis.findings[i]);
        if (x > 0 && x + 2 + text_width(title) > row.width)
            continue;
        x = draw_textf(row, x, 0, ROLE_WARNING | STYLE_BOLD, "⚠ %s", title) + 2;
        first_named = first_named ? first_named : &diagnosis.findings[i];
    }
    if (diagnosis.count && area.height > 0)
        draw_summary(area, lane, first_named ? first_named : &diagnosis.findings[0]);
    else if (!diagnosis.count && !ending && stage_view(lane->stage)->tasks_created)
        draw_textf(row, 0, 0, ROLE_GOOD, "✓ %s", _("No trouble found"));
}
