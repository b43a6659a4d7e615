#include "tui/stage/panels/workers.h"

#include "tui/narration/names.h"
#include "tui/stage/panels/big_text.h"
#include "tui/stage/panels/bystanders.h"
#include "tui/stage/panels/panel.h"
#include "tui/stage/panels/waits.h"
#include "tui/stage/panels/worker_grid.h"
#include "tui/text/text.h"

enum {
    MOST_LISTED = 12, // rows that the panel asks for; more workers than that share them
    LEAST_LISTED = 4,
    LEAST_ALONE = 2,
    ROW_WITH_LOCK = 30, // columns in which a row says so much
    ROW_WITH_LOCK_NAME = 50,
    ROWS_EACH_MOST = 3,
    ROW_LEAST = 16,
    ROW_MOST = 90,
    LOCK_WIDTH = 8,
    LOCK_NAME_WIDTH = 9,
    COUNTDOWN_WIDTH = 7,
};

int workers_rows(const View *view)
{
    return CLAMP(MAX(view_first_pool(view)->settings.max, view_first_pool(view)->largest),
                 LEAST_LISTED, MOST_LISTED) +
           FRAME_ROWS;
}

static int rows_alone(const View *view)
{
    return CLAMP(MAX(view_first_pool(view)->settings.max, view_first_pool(view)->largest),
                 LEAST_ALONE, MOST_LISTED) +
           FRAME_ROWS;
}

static bool lock_just_changed(const View *view, const ThreadView *worker)
{
    const Event *last = &view->last;
    if (last->kind == FACT_FINISHED)
        return last->thread == worker->id;
    return last->other == worker->id &&
           (last->kind == FACT_WORKER_MADE ||
            (last->kind == FACT_WORKER_LOCK && !last->worker_lock.is_refused));
}

static void draw_lock(Area *row, const View *view, const ThreadView *worker, int row_width)
{
    static const char *const names[] = {N_("starting"), N_("free"), N_("locked")};
    Style style = worker->lock == WORKER_FREE ? ROLE_DIM : ROLE_TEXT;
    Area value = area_take_left(row, LOCK_WIDTH);
    draw_text(value, 0, 0, ROLE_DIM, "lock");
    draw_textf(value, LOCK_WIDTH / 2 + 1, 0,
               lock_just_changed(view, worker) ? ROLE_CHANGED : style | STYLE_BOLD, "%2d",
               worker->lock);
    if (row_width >= ROW_WITH_LOCK_NAME)
        draw_text(area_take_left(row, LOCK_NAME_WIDTH), 0, 0, style,
                  _(names[worker->lock - WORKER_NOT_BEGUN]));
}

static void draw_keep_alive(Area row, const Scene *scene, const ThreadView *worker)
{
    draw_countdown(area_take_right(&row, COUNTDOWN_WIDTH), scene, timed_wait_of(worker),
                   ROLE_WARNING);
    if (row.width > text_width("poll() ")) // the bar needs one column at least
        area_take_left(&row, draw_text(row, 0, 0, ROLE_DIM, "poll "));
    draw_thin_bar(row, ROLE_WARNING, 1 - wait_progress(scene, timed_wait_of(worker)));
}

static const char *errand_of(const ThreadView *worker)
{
    if (!worker->started)
        return _("not started");
    if (!worker->counted)
        return _("leaving");
    if (worker->last.step.result == RESULT_TIMED_OUT)
        return _("poll timed out");
    if (worker->waits == WAIT_QUEUE)
        return _("idle in take()");
    return method_name(site_method(worker->next));
}

static void draw_activity(Area row, const Scene *scene, const ThreadView *worker)
{
    if (worker->task) {
        Chip chip = {.task = worker->task, .style = style_of_thread(worker->id)};
        area_take_left(&row, scene_place_task(scene, row, 0, 0, chip) + 1);
    }
    if (worker->waits == WAIT_QUEUE && worker->deadline != FOREVER) {
        draw_keep_alive(row, scene, worker);
    } else if (worker->task_running || (worker->waits > WAIT_TURN && worker->waits != WAIT_QUEUE)) {
        draw_task_progress(row, scene, worker);
    } else {
        // Beside a task's chip, a stump of a word says nothing.
        const char *errand = errand_of(worker);
        if (!worker->task || text_width(errand) <= row.width)
            draw_text(row, 0, 0, worker->counted ? ROLE_DIM : ROLE_WARNING, errand);
    }
}

static const char *reason_for_leaving(LeaveReason left_by)
{
    if (left_by == LEAVE_SPARE)
        return _("not needed");
    if (left_by == LEAVE_SHUT_DOWN)
        return _("pool shut down");
    return left_by == LEAVE_THREW ? _("its task threw") : _("rolled back");
}

static void draw_departed(Area row, const ThreadView *worker)
{
    const char *reason = reason_for_leaving(worker->left_by);
    g_autofree char *text =
        g_strdup_printf(_("left at %s: %s"), clock_text(worker->left_at).text, reason);
    if (text_width(text) <= row.width)
        draw_text(row, 0, 0, ROLE_DIM, text);
    else
        draw_textf(row, 0, 0, ROLE_DIM, _("left: %s"), reason);
}

static void draw_detail(Area row, const ThreadView *worker)
{
    int x = draw_textf(row, 0, 0, ROLE_DIM, _("%s done"), count_text(worker->completed).text);
    if (worker->interrupt)
        draw_textf(row, x + 2, 0, ROLE_WARNING, _("↯ interrupted by %s"),
                   name_of_interrupt(worker->interrupt));
}

static void draw_worker(Area area, const Scene *scene, const ThreadView *worker, int name_width)
{
    Area row = area_row(area, 0);
    int end = draw_selectable_thread(row, scene, worker->id);
    if (worker->ended)
        draw_restyle(row, ROLE_DIM);
    else if (worker->interrupt)
        draw_text(row, end, 0,
                  scene->view->last.other == worker->id ? ROLE_CHANGED : ROLE_WARNING | STYLE_BOLD,
                  "↯");
    area_take_left(&row, name_width);
    area_take_right(&row, 1);
    if (worker->ended) {
        draw_departed(row, worker);
        return;
    }
    draw_detail(area_part(area, name_width, 1, row.width, 1), worker);
    if (area.width >= ROW_WITH_LOCK && !scene->details.hides_locks)
        draw_lock(&row, scene->view, worker, area.width);
    draw_activity(row, scene, worker);
}

// Those that have left keep their rows, the latest first, while no one else needs them.
static void draw_list(Area area, const Scene *scene, int living, int columns)
{
    const View *view = scene->view;
    int gone = 0;
    ThreadId newest = 0;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        gone += thread_is_worker(thread) && thread->ended;
        newest = thread->id;
    }
    int expected = MAX(MAX(view_first_pool(view)->largest, living),
                       CLAMP(view_first_pool(view)->settings.max, 1, MOST_LISTED));
    expected +=
        view_first_pool(view)->threads_created > expected; // a row for the one that was replaced
    int pitch = CLAMP(area.height / expected, 1, ROWS_EACH_MOST);
    int rows = MAX(area.height / pitch, 1);
    int skipped = gone - (rows * columns - living);
    int name_width = text_width(view_thread_name(view, newest).text) + 3;
    int place = 0;
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *worker = view_thread_at(view, i);
        if (!thread_is_worker(worker) || (worker->ended && skipped-- > 0))
            continue;
        Area column = area_column(area, place / rows, columns);
        draw_worker(area_part(column, 0, place % rows * pitch, ROW_MOST, pitch), scene, worker,
                    name_width);
        place++;
    }
}

static void draw_notes(Area area, const Scene *scene)
{
    const View *view = scene->view;
    bool names_owner =
        as_thread_pool(view_first_pool(view))->main_lock_owner && !scene->details.hides_locks;
    const TraceHeader *header = view->header;
    g_autofree char *resources = resources_text(view);
    g_autoptr(GString) note = g_string_new(resources);
    if (*resources)
        g_string_append(note, " · ");
    if (header->cpus > 0)
        g_string_append_printf(note, "CPU %d/%d · ", view->resources[RESOURCE_CPUS].in_use,
                               header->cpus);
    if (names_owner)
        g_string_append_printf(
            note, "mainLock: %s",
            header_thread_name(header, as_thread_pool(view_first_pool(view))->main_lock_owner)
                .text);
    else
        g_string_append_printf(note,
                               view_first_pool(view)->settings.core_times_out
                                   ? _("keep-alive %s, core too")
                                   : _("keep-alive %s"),
                               name_of_duration(view_first_pool(view)->keep_alive).text);
    draw_box_note(area, names_owner ? ROLE_WARNING : ROLE_DIM, note->str);
}

static void draw(Area area, const Scene *scene)
{
    const View *view = scene->view;
    int living = 0;
    for (int i = 0; i < view_thread_count(view); i++)
        living += thread_is_worker(view_thread_at(view, i)) && !view_thread_at(view, i)->ended;

    ShortText max = view_first_pool(view)->settings.max >= COUNT_MASK
                        ? (ShortText){"∞"}
                        : count_text(view_first_pool(view)->settings.max);
    Area inside = draw_boxf(area, ROLE_BORDER, _("Workers %d · core %d · max %s"),
                            worker_count_of(view_first_pool(view)->ctl),
                            view_first_pool(view)->settings.core, max.text);
    draw_notes(area, scene);
    draw_headline(
        &inside, scene,
        (Headline){.label = "workerCount", .style = ROLE_ACCENT, .rows_kept = LEAST_LISTED}, "%d",
        worker_count_of(view_first_pool(view)->ctl));
    if (inside.height == 0)
        return;
    bystanders_draw(&inside, scene, MAX(living, 1));
    if (view_first_pool(view)->threads_created == 0)
        draw_centered(inside, (inside.height - 1) / 2, ROLE_DIM, "%s",
                      worker_count_of(view_first_pool(view)->ctl) ? _("counted, but no thread yet")
                                                                  : scene_no_threads_text(view));

    int columns = MAX((living + inside.height - 1) / inside.height, 1);
    if (columns == 1 || columns * ROW_LEAST <= inside.width)
        draw_list(inside, scene, living, columns);
    else
        worker_grid_draw(inside, scene, living);
}

static bool spotlights(const View *view G_GNUC_UNUSED, const Event *event)
{
    switch (event->kind) {
    case FACT_WORKER_MADE:
    case FACT_FINISHED:
    case FACT_DEQUEUED:
    case FACT_WORKER_REMOVED:
    case FACT_INTERRUPTED:
        return true;
    case FACT_WAIT:
        return event->wait.kind == WAIT_QUEUE;
    case FACT_WORKER_LOCK:
        return event->other != event->thread;
    case FACT_STARTED:
        return !event->run.on_caller;
    default:
        return false;
    }
}

const Panel workers_panel = {
    .name = "workers",
    .draw = draw,
    .only_for = EXECUTOR_BIT(EXECUTOR_THREAD_POOL),
    .band = BAND_FLOW,
    .least_width = 36,
    .weight = 7,
    .rows = workers_rows,
    .rows_alone = rows_alone,
    .spotlights = spotlights,
};
