#include "tui/stage/panels/crew.h"

#include "tui/narration/names.h"
#include "tui/stage/panels/waits.h"
#include "tui/stage/panels/worker_grid.h"
#include "tui/stage/panels/workers.h"
#include "tui/text/text.h"

enum {
    ROWS_EACH_MOST = 2,
    EXTRA_ROWS = 3, // for the shared queues, the deques' ends and a spare worker
};

int crew_rows(const View *view)
{
    return workers_rows(view) + EXTRA_ROWS;
}

bool crew_spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    return event->kind == FACT_QUEUED || event_is_steal(event) || event->kind == FACT_MOUNTED ||
           event->kind == FACT_STARTED;
}

int crew_name_width(const View *view)
{
    ThreadId last =
        thread_id(THREAD_WORKER, (uint32_t)MAX(view_first_pool(view)->threads_created, 1));
    return text_width(view_thread_name(view, last).text) + 2;
}

static void draw_member(Area rows, const Scene *scene, const ThreadView *worker, CrewRowDraw *draw)
{
    draw_selectable_thread(rows, scene, worker->id);
    area_take_left(&rows, crew_name_width(scene->view));
    draw(rows, scene, worker);
}

void crew_draw(Area area, const Scene *scene, CrewRows rows)
{
    const View *view = scene->view;
    int count = 0;
    for (int i = 0; i < view_thread_count(view); i++)
        count += thread_is_worker(view_thread_at(view, i));
    if (area.height == 0)
        return;
    if (count == 0)
        draw_centered(area, (area.height - 1) / 2, ROLE_DIM, "%s", scene_no_threads_text(view));
    int columns = MAX((count + area.height - 1) / area.height, 1);
    if (columns > 1 && columns * rows.least_width > area.width) {
        worker_grid_draw(area, scene, view_first_pool(view)->set_size);
        return;
    }
    int pitch = CLAMP(area.height / MAX(MAX(count, view_first_pool(view)->settings.core), 1), 1,
                      ROWS_EACH_MOST);
    int each = columns > 1 ? (count + columns - 1) / columns : area.height;
    for (int i = 0, place = 0; i < view_thread_count(view); i++) {
        if (!thread_is_worker(view_thread_at(view, i)))
            continue;
        Area column = area_column(area, place / each, columns);
        draw_member(area_part(column, 0, place % each * pitch, column.width - 1, pitch), scene,
                    view_thread_at(view, i), rows.draw);
        place++;
    }
}

// A task that is made, started or unparked is in no queue for a step or two.
static TaskId arriving_task(const View *view)
{
    const Event *last = &view->last;
    bool arrives = last->kind == FACT_OFFERED || last->kind == FACT_VIRTUAL_MADE ||
                   (last->kind == FACT_UNPARKED && !last->park.is_pinned);
    return arrives ? last->task : 0;
}

Area crew_draw_frame(Area area, const Scene *scene, const char *title)
{
    const View *view = scene->view;
    Area inside = draw_box(area, ROLE_BORDER, title);
    RunState state = run_state_of(view_first_pool(view)->ctl);
    if (state != STATE_RUNNING) {
        Area edge = area_row(area, area.height - 1);
        int end = draw_textf(edge, 1, 0, style_of_state(state) | STYLE_BOLD, " %s ",
                             run_state_name(state));
        scene_offer(scene, area_part(edge, 1, 0, end - 1, 1),
                    (Selection){.kind = SELECTED_STATE, .state = state});
    }
    int width = scene_chip_width(scene);
    Area entrance = area_part(area, area.width - width - 2, 0, width, 1);
    if (scene->placements)
        scene->placements->entrance = entrance;
    if (arriving_task(view))
        scene_place_task(scene, entrance, 0, 0,
                         (Chip){.task = arriving_task(view), .style = ROLE_ACCENT});
    return inside;
}

static void draw_pinned(Area row, const Scene *scene, const ThreadView *carrier)
{
    area_take_left(&row, draw_text(row, 0, 0, ROLE_BAD | STYLE_BOLD, _("pinned")) + 1);
    TimedWait timed = {.since = carrier->next_wait.since, .deadline = carrier->next_wait.deadline};
    if (timed.deadline != FOREVER)
        draw_thin_bar(row, ROLE_BAD, wait_progress(scene, timed));
}

static const char *errand_of(const ThreadView *worker)
{
    if (worker->ended || !worker->counted)
        return C_("worker", "left");
    if (worker->task)
        return "";
    return worker->waits == WAIT_QUEUE ? C_("worker", "idle") : _("looks for work");
}

void crew_draw_hand(Area row, const Scene *scene, const ThreadView *worker)
{
    row = area_row(row, 0);
    if (worker->task) {
        Chip chip = {.task = worker->task, .style = style_of_thread(worker->id)};
        area_take_left(&row, scene_place_task(scene, row, 0, 0, chip) + 1);
    }
    if (worker->pinned)
        draw_pinned(row, scene, worker);
    else if (worker->waits == WAIT_FUTURE)
        draw_textf(row, 0, 0, ROLE_WARNING, _("waits: #%u"), worker->last.task);
    else if (worker->task_running && site_method(worker->next) == METHOD_FJ_JOIN)
        draw_text(row, 0, 0, ROLE_DIM, "join()");
    else if (worker->task_running && worker->waits > WAIT_TURN)
        draw_task_progress(row, scene, worker);
    else
        draw_text(row, 0, 0, ROLE_DIM, errand_of(worker));
}

static TaskId queued_at(const PoolView *stealing, int deque, int index)
{
    for (; index >= queue_view_size(pool_queue(stealing, deque)); deque++)
        index -= queue_view_size(pool_queue(stealing, deque));
    return queue_view_task(pool_queue(stealing, deque), index);
}

void crew_draw_queued(Area row, const Scene *scene, int first, int end)
{
    const PoolView *stealing = view_first_pool(scene->view);
    int size = 0;
    for (int i = first; i < end; i++)
        size += queue_view_size(pool_queue(stealing, i));
    int pitch = scene_chip_width(scene) + 1;
    int shown = size;
    if (size * pitch > row.width + 1)
        shown = MAX((row.width - text_width(count_text(size).text) - 1) / pitch, 0);

    draw_fill(row, ROLE_BORDER, "·");
    int older = (shown + 1) / 2, x = 0;
    for (int i = 0; i <= shown; i++) {
        if (i == older && shown < size)
            x = draw_textf(row, x, 0, ROLE_QUEUED | STYLE_BOLD, "+%s ",
                           count_text(size - shown).text);
        if (i == shown)
            break;
        Chip chip = {.task = queued_at(stealing, first, i < older ? i : size - shown + i),
                     .style = ROLE_QUEUED};
        x = draw_text(row, scene_place_task(scene, row, x, 0, chip), 0, ROLE_TEXT, " ");
    }
}
