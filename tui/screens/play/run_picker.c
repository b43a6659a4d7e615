#include "tui/screens/play/run_picker.h"

#include "tui/narration/names.h"
#include "tui/screens/dashboard/readouts.h"
#include "tui/screens/play/play.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/kept_runs.h"
#include "tui/screens/sandbox/save.h"
#include "tui/text/i18n.h"
#include "tui/widgets/picker.h"

#include <string.h>

enum { WIDTH = 76, NAME_COLUMNS = 21, ACTIONS_COLUMNS = 16 };

// A file is read when its row is first drawn, so that a full folder opens at once.
typedef struct {
    bool is_read, is_run;
    SavedRunSummary summary;
} Row;

typedef struct {
    GPtrArray *paths;
    Row *rows;
} Runs;

static const char *path_at(void *self, int item)
{
    return ((Runs *)self)->paths->pdata[item];
}

static const SavedRunSummary *summary_at(void *self, int item)
{
    Row *row = &((Runs *)self)->rows[item];
    if (!row->is_read)
        row->is_run = saved_run_summarize(path_at(self, item), &row->summary);
    row->is_read = true;
    return row->is_run ? &row->summary : NULL;
}

static void draw_run(void *self, Area row, int item, bool selected)
{
    g_autofree char *name = g_filename_display_basename(path_at(self, item));
    name[strlen(name) - strlen(SAVE_EXTENSION)] = '\0';
    draw_text(area_take_left(&row, NAME_COLUMNS), 0, 0, selected ? STYLE_BOLD : ROLE_TEXT, name);
    const SavedRunSummary *summary = summary_at(self, item);
    if (!summary)
        return;
    g_autofree char *count =
        g_strconcat(count_text(summary->actions).text, summary->is_partial ? "+" : "", NULL);
    draw_textf(area_take_left(&row, ACTIONS_COLUMNS), 0, 0, ROLE_TEXT,
               P_("%s action", "%s actions", summary->is_partial ? 2 : summary->actions), count);
    g_autofree char *pool = readout_settings(&summary->pool, SETTINGS_IN_A_ROW);
    draw_text(row, 0, 0, ROLE_DIM, pool);
}

static void open_run(void *self, int item)
{
    Problem problem = {0};
    Scenario *scenario = scenario_read(path_at(self, item), &problem);
    if (scenario)
        play_screen_open(scenario, (PlayOptions){.path = path_at(self, item)});
    else
        controls_refuse(&problem);
}

static void free_runs(void *self)
{
    Runs *runs = self;
    g_ptr_array_unref(runs->paths);
    g_free(runs->rows);
    g_free(runs);
}

void run_picker_open(void)
{
    GPtrArray *paths = kept_runs_list();
    Runs *runs = g_new(Runs, 1);
    *runs = (Runs){.paths = paths, .rows = g_new0(Row, paths->len)};
    picker_open(&(Picker){
        .title = N_("Runs that were kept for you"),
        .list = {.self = runs, .count = (int)paths->len, .draw_row = draw_run, .choose = open_run},
        .width = WIDTH,
        .destroy = free_runs,
    });
}
