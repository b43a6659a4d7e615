// The virtual threads that wait with no carrier: a row for each of a few, a chip for each of some
// more, and dots for a crowd.
#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/crew.h"
#include "tui/stage/panels/panel.h"
#include "tui/stage/panels/waits.h"

enum { DOT_PITCH = 2, SCALE_STEP = 10, COUNTDOWN_WIDTH = 8, CROWD_ROWS = 3 };

static Style style_of_parked(const Parked *parked)
{
    return parked->waits == WAIT_SLEEP ? ROLE_DIM : ROLE_WARNING;
}

static int place_parked(Area area, int x, int y, const Scene *scene, const Parked *parked)
{
    Chip chip = {.task = parked->task, .style = style_of_parked(parked)};
    return scene_place_task(scene, area, x, y, chip) + 1;
}

static void draw_row(Area row, const Scene *scene, const Parked *parked)
{
    area_take_left(&row, place_parked(row, 0, 0, scene, parked));
    if (parked->waits == WAIT_FUTURE) {
        draw_textf(row, 0, 0, ROLE_WARNING, _("waits: #%u"), (unsigned)parked->what);
    } else if (parked->waits == WAIT_RESOURCE) {
        draw_textf(row, 0, 0, ROLE_WARNING, _("waits: %s"),
                   scene->view->header->resources[parked->what].name);
    } else {
        TimedWait timed = {.since = parked->since, .deadline = parked->deadline};
        draw_countdown(area_take_right(&row, COUNTDOWN_WIDTH), scene, timed, ROLE_DIM);
        draw_thin_bar(row, ROLE_DIM, wait_progress(scene, timed));
    }
}

// The scale follows the most that there have been, so that the crowd is seen to shrink.
static void draw_crowd(Area area, const View *view)
{
    const VirtualView *stealing = as_virtual(view_first_pool(view));
    Area legend = area_take_bottom(&area, 1);
    int across = MAX((area.width + 1) / DOT_PITCH, 1), room = MAX(across * area.height, 1);
    int each = 1;
    while (stealing->most_parked / each > room)
        each *= SCALE_STEP;
    int in_line = 0;
    for (int i = 0; i < view->header->resource_count; i++)
        in_line += view->resources[i].waiting;
    in_line = MIN(in_line, stealing->parked_count);
    for (int dot = 0; dot * each < stealing->parked_count; dot++) {
        bool sleeps = dot * each < stealing->parked_count - in_line;
        draw_text(area, dot % across * DOT_PITCH, dot / across, sleeps ? ROLE_QUEUED : ROLE_WARNING,
                  sleeps ? "●" : "◆");
    }
    int x = draw_text(legend, 0, 0, ROLE_QUEUED, "●");
    x = draw_textf(legend, x + 1, 0, ROLE_DIM, "= %s", count_text(each).text);
    if (in_line > 0)
        draw_textf(legend, x + 2, 0, ROLE_WARNING, _("◆ %s in line"), count_text(in_line).text);
}

static void draw(Area area, const Scene *scene)
{
    const VirtualView *stealing = as_virtual(view_first_pool(scene->view));
    int count = stealing->parked_count;
    Area inside =
        area_inset(draw_boxf(area, ROLE_BORDER, _("Parked %s"), count_text(count).text), 1, 0);
    g_autofree char *resources = resources_text(scene->view);
    draw_box_note(area, ROLE_DIM, *resources ? resources : _("on the heap"));
    draw_headline(&inside, scene,
                  (Headline){.label = _("parked"), .style = ROLE_QUEUED, .rows_kept = CROWD_ROWS},
                  "%d", count);

    int pitch = scene_chip_width(scene) + 1;
    int across = (inside.width + 1) / pitch;
    if (count > stealing->parked_kept || count > across * inside.height) {
        draw_crowd(inside, scene->view);
        return;
    }
    for (int i = 0; i < count; i++) {
        if (count <= inside.height)
            draw_row(area_row(inside, i), scene, &stealing->parked[i]);
        else
            place_parked(inside, i % across * pitch, i / across, scene, &stealing->parked[i]);
    }
}

static bool spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    return event->kind == FACT_PARKED;
}

const Panel parked_panel = {
    .name = "parked",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_VIRTUAL),
    .instead_of = "queue",
    .band = BAND_FLOW,
    .least_width = 34,
    .weight = 4,
    .spotlights = spotlights,
};
