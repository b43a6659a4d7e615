// A ForkJoinPool's workers, each with its deque: the base at the left, where thieves take, and the
// top at the right, beside the owner's hand.
#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/crew.h"
#include "tui/stage/panels/panel.h"

enum { HAND_LEAST = 16, HEAD_ROWS = 2, END_WIDTH = 2, ROW_LEAST = 40 };

static Area take_hand(Area *row)
{
    return area_take_right(row, MAX(row->width * 2 / 5, HAND_LEAST));
}

static const Steal *fresh_steal(const View *view)
{
    const Steal *steal = steal_at(pool_steals(view_first_pool(view)), 0);
    return steal && steal->step == view->step ? steal : NULL;
}

static bool top_was_used(const View *view, ThreadId owner)
{
    const Event *last = &view->last;
    bool at_top = last->kind == FACT_QUEUED ||
                  (last->kind == FACT_DEQUEUED &&
                   (last->queue.how == DEQUEUE_JOINED || last->queue.how == DEQUEUE_OWN_NEWEST));
    return at_top && last->thread == owner;
}

static void draw_deque(Area row, const Scene *scene, ThreadId owner)
{
    const Steal *steal = fresh_steal(scene->view);
    int index = view_thread(scene->view, owner)->deque;
    draw_text(area_take_left(&row, END_WIDTH), 0, 0,
              steal && steal->queue == index ? ROLE_CHANGED : ROLE_DIM, "←");
    draw_text(area_take_right(&row, END_WIDTH + 1), 1, 0,
              top_was_used(scene->view, owner) ? ROLE_CHANGED : ROLE_DIM, "↔");
    crew_draw_queued(row, scene, index, index + 1);
}

// The tasks that are in join() further down the worker's stack, the nearest first.
static void draw_stack(Area row, const ThreadView *worker)
{
    int x = worker->nested_tasks ? draw_text(row, 0, 0, ROLE_DIM, _("in join:")) : 0;
    for (int i = worker->nested_tasks - 1; i >= 0; i--)
        x = draw_textf(row, x, 0, ROLE_DIM, " #%u", worker->outer_tasks[i]);
}

static void draw_worker(Area rows, const Scene *scene, const ThreadView *worker)
{
    draw_stack(area_part(rows, END_WIDTH, 1, rows.width, 1), worker);
    Area row = area_row(rows, 0);
    crew_draw_hand(take_hand(&row), scene, worker);
    draw_deque(row, scene, worker->id);
}

static void draw_head(Area area, const Scene *scene)
{
    Area submitted = area_row(area, 0), ends = area_row(area, 1);
    area_take_left(&submitted, draw_text(submitted, 1, 0, ROLE_DIM, _("submitted")) + 1);
    area_take_right(&submitted, 1);
    crew_draw_queued(submitted, scene, 0, SUBMISSION_QUEUES);

    bool async = view_first_pool(scene->view)->settings.async;
    area_take_left(&ends, crew_name_width(scene->view));
    area_take_right(&ends, 1);
    Area rest = ends;
    take_hand(&rest);
    draw_text(ends, 0, 0, ROLE_DIM, async ? _("base: all take here") : _("base: thieves"));
    draw_text(ends, rest.width - END_WIDTH, 0, ROLE_DIM,
              async ? _("top: push") : _("top: the owner"));
}

// The latest steal from a worker stays in view until the next.
static void draw_note(Area area, const View *view)
{
    const StealLog *stealing = pool_steals(view_first_pool(view));
    const Steal *steal;
    for (int age = 0; (steal = steal_at(stealing, age)) && !steal->victim;)
        age++;
    g_autofree char *note =
        steal ? g_strdup_printf(_("steal %s: #%u, w%u → w%u"),
                                count_text(stealing->steal_count).text, steal->task,
                                thread_number(steal->victim), thread_number(steal->thief))
              : resources_text(view);
    draw_box_note(area, steal && steal == fresh_steal(view) ? ROLE_CHANGED : ROLE_DIM, note);
}

static void draw(Area area, const Scene *scene)
{
    const View *view = scene->view;
    g_autofree char *title =
        g_strdup_printf(_("Deques · parallelism %d"), view_first_pool(view)->settings.core);
    Area inside = crew_draw_frame(area, scene, title);
    draw_note(area, view);
    draw_headline(&inside, scene,
                  (Headline){.label = _("steals"),
                             .style = ROLE_ACCENT,
                             .rows_kept = HEAD_ROWS + MAX(view_first_pool(view)->settings.core,
                                                          view_first_pool(view)->largest)},
                  "%" G_GINT64_FORMAT, pool_steals(view_first_pool(view))->steal_count);
    draw_head(area_take_top(&inside, HEAD_ROWS), scene);
    crew_draw(inside, scene, (CrewRows){.draw = draw_worker, .least_width = ROW_LEAST});
}

const Panel deques_panel = {
    .name = "deques",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_FORK_JOIN),
    .instead_of = "workers",
    .band = BAND_FLOW,
    .leftmost = true,
    .least_width = 46,
    .weight = 1,
    .rows = crew_rows,
    .spotlights = crew_spotlights,
};
