#include "tui/cli/teaching/stop_picture.h"

#include "lessons/player/player.h"
#include "tui/narration/names.h"
#include "tui/screens/lesson/show.h"
#include "tui/stage/stage.h"
#include "tui/text/i18n.h"

enum { COLUMNS = 80, ROWS = 15, ROWS_WITH_OUTPUT = 30 };

char *stop_picture(const Lesson *lesson, int section)
{
    g_autofree PartSet *parts = lesson_parts(lesson, &(Problem){0});
    g_autofree Position *positions = player_locate(lesson, NULL, NULL, &(Problem){0});
    PartSet shown = parts && positions ? parts[section] & ~PART_PROGRAM : 0;
    if (!shown)
        return NULL;
    Position here = positions[section];
    g_autoptr(Stage) stage = stage_new(player_open(lesson, section, here));
    StageSetup *setup = stage_setup(stage);
    setup->parts = shown;
    setup->plan = lesson_plan(lesson, parts);
    setup->point = (StopPoint){.at = here.step, .step = here.point};
    setup->hides_header = setup->hides_scrub_bar = true;
    setup->hides_panes = !(shown & PARTS_IN_PANES);
    stage_set_level(stage, lesson_level(lesson, parts[section]));

    g_autoptr(Canvas) canvas =
        canvas_new(COLUMNS, shown & ~PARTS_OF_PROGRAM ? ROWS : ROWS_WITH_OUTPUT);
    stage_draw(stage, canvas_area(canvas), 0);
    g_autofree char *rows = canvas_text(canvas);
    return g_strdup_printf(_("At %s:\n%s"), clock_text(here.time).text, rows);
}
