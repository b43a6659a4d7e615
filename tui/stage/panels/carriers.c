// The carriers with what is mounted on each, under the virtual threads that wait for one.
#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/crew.h"
#include "tui/stage/panels/panel.h"

enum { ROW_LEAST = 22 };

static void draw(Area area, const Scene *scene)
{
    const View *view = scene->view;
    const VirtualView *stealing = as_virtual(view_first_pool(view));
    int mounted = view_first_pool(view)->active;
    g_autofree char *title = g_strdup_printf(_("Carriers · %d of %d in use"), mounted,
                                             view_first_pool(view)->settings.core);
    Area inside = crew_draw_frame(area, scene, title);
    g_autofree char *note =
        g_strdup_printf(_("virtual threads: %s"), count_text(stealing->alive).text);
    draw_box_note(area, ROLE_DIM, note);
    draw_headline(&inside, scene,
                  (Headline){.label = _("mounted"),
                             .style = ROLE_ACCENT,
                             .rows_kept = 1 + view_first_pool(view)->settings.core},
                  "%d/%d", mounted, view_first_pool(view)->settings.core);

    Area ready = area_take_top(&inside, 1);
    area_take_left(&ready, draw_text(ready, 1, 0, ROLE_DIM, C_("virtual threads", "ready")) + 1);
    area_take_right(&ready, 1);
    crew_draw_queued(ready, scene, 0, pool_queue_count(view_first_pool(scene->view)));
    area_take_top(&inside, inside.height > MAX(view_first_pool(view)->largest,
                                               view_first_pool(view)->settings.core));
    crew_draw(inside, scene, (CrewRows){.draw = crew_draw_hand, .least_width = ROW_LEAST});
}

const Panel carriers_panel = {
    .name = "carriers",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_VIRTUAL),
    .instead_of = "workers",
    .band = BAND_FLOW,
    .leftmost = true,
    .least_width = 46,
    .weight = 1,
    .rows = crew_rows,
    .spotlights = crew_spotlights,
};
