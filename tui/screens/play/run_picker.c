#include "tui/screens/play/run_picker.h"

#include "tui/screens/play/play.h"
#include "tui/screens/sandbox/controls.h"
#include "tui/screens/sandbox/kept_runs.h"
#include "tui/widgets/picker.h"

static const char *path_at(void *self, int item)
{
    return ((GPtrArray *)self)->pdata[item];
}

static void draw_run(void *self, Area row, int item, bool selected)
{
    g_autofree char *name = g_filename_display_basename(path_at(self, item));
    draw_text(row, 0, 0, selected ? STYLE_BOLD : ROLE_TEXT, name);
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

static void free_paths(void *self)
{
    g_ptr_array_unref(self);
}

void run_picker_open(void)
{
    GPtrArray *paths = kept_runs_list();
    picker_open(&(Picker){
        .title = N_("Runs that were kept for you"),
        .list = {.self = paths, .count = (int)paths->len, .draw_row = draw_run, .choose = open_run},
        .destroy = free_paths,
    });
}
