// What each thread has been doing, against time.
#include "tui/stage/panes/timeline.h"

#include "tui/narration/names.h"
#include "tui/stage/panes/panes.h"
#include "tui/stage/scene/bands.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/waits.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum {
    NAME_MARGINS = 2, // a space on each side
    TICK_COLUMNS = 10,
    COLUMNS_PER_TASK = 10, // for a typical task, in a run that is too long to show whole
    SHORT_RUN_TASKS = 60,
    SCROLL_PARTS = 4, // it scrolls a quarter at a time, which is easier on the eye and the line
    MOST_LANES = 10,
    MOST_NAME_WIDTH = 14,
};

static bool has_lane(const ThreadView *thread)
{
    return thread->span_count > 0 && !(thread_role(thread->id) == THREAD_LEARNER && thread->ended);
}

static int rows_wanted(const View *view)
{
    int lanes = (int)view->header->scripts->len;
    for (int i = 0; i < view->header->pool_count; i++)
        lanes += MIN(view->pools[i].settings.max, MOST_LANES);
    return MIN(lanes, MOST_LANES) + 1 + FRAME_ROWS;
}

static Nanos typical_task(const Session *session)
{
    const TraceHeader *header = session_header(session);
    const Event *last = session_event(session, session_last(session));
    if (header->program && last)
        return CLAMP(last->time / 4, MILLISECOND, SECOND);
    for (uint32_t number = 1; number <= header->bodies->len; number++) {
        const Body *body = header_body(header, (int)number);
        if (body && body->length > 0 && body->actions[0].duration.mean > 0)
            return body->actions[0].duration.mean;
    }
    return SECOND;
}

static Window window_of(const Scene *scene, int columns)
{
    const View *view = scene->view;
    Nanos now = MAX(scene->now, view->last.time);
    Nanos column = round_step(typical_task(scene->session) / MAX(COLUMNS_PER_TASK, columns / 4));
    int64_t runs = view->tasks_created;
    for (int i = 0; i < view->header->pool_count; i++) {
        runs += view->pools[i].schedule ? view->pools[i].schedule->run_count : 0;
        if (scene->plan.pools[i].period)
            column = round_step(scene->plan.pools[i].period / COLUMNS_PER_TASK);
    }
    if (runs <= SHORT_RUN_TASKS && view->header->has_load == 0)
        return (Window){.column = MAX(column, round_step(now / (columns - 1) + 1))};
    int64_t page = MAX(columns / SCROLL_PARTS, 1);
    int64_t hidden = MAX(now / column - (columns - 1), 0);
    return (Window){.from = (hidden + page - 1) / page * page * column, .column = column};
}

static void draw_activity(const Scene *scene, Area lane, int from, int to, const ThreadView *thread,
                          const Span *span)
{
    Style style = span->task ? style_of_task(span->task) : ROLE_DIM;
    Area cells = area_part(lane, from, 0, MAX(to - from, 1), 1);
    switch (span->activity) {
    case ACTIVITY_TASK:
        draw_fill(cells, style | STYLE_REVERSE, " ");
        draw_fitting(cells, 0, 0, style | STYLE_REVERSE,
                     label_of("▏%s", task_label(scene, span->task).text).text,
                     label_of("▏#%u", span->task).text, cells.width > 1 ? "▏" : "");
        break;
    case ACTIVITY_BLOCKED:
        draw_fill(cells, ROLE_WARNING, "▒");
        break;
    case ACTIVITY_CALL:
        draw_fill(cells, style, "▌");
        break;
    case ACTIVITY_REFUSED:
        draw_fill(cells, ROLE_BAD | STYLE_BOLD, "✗");
        break;
    case ACTIVITY_STARTING:
    case ACTIVITY_IDLE:
        draw_fill(cells, ROLE_BORDER, "·");
        break;
    case ACTIVITY_NONE:
        draw_text(cells, 0, 0, ROLE_DIM, thread_is_worker(thread) ? "×" : "");
        break;
    }
}

// A lane remembers only so much, and a blank before that would pass for a thread at rest.
static void draw_forgotten(Area lane, const ThreadView *thread, Window window)
{
    if (thread->span_count <= VIEW_SPANS)
        return;
    int end = column_at(window, thread_span(thread, VIEW_SPANS - 1)->from);
    Area cells = area_take_left(&lane, MAX(end, 0));
    draw_fill(cells, ROLE_DIM, "┄");
    if (cells.width > text_width(_("not kept")) + 2)
        draw_textf(cells, 0, 0, ROLE_DIM, "%s ", _("not kept"));
}

// Oldest first. A call takes no time, so the wait after it begins a column later.
static void draw_lane(Area lane, const Scene *scene, const ThreadView *thread, Window window)
{
    int now = column_at(window, scene->now) + 1;
    int taken = 0;
    draw_forgotten(lane, thread, window);
    for (int age = (int)MIN(thread->span_count, VIEW_SPANS) - 1; age >= 0; age--) {
        const Span *span = thread_span(thread, age);
        int from = column_at(window, span->from);
        int to = age > 0 ? column_at(window, thread_span(thread, age - 1)->from) : now;
        bool quiet = span->activity <= ACTIVITY_IDLE;
        bool outranked = quiet || span->activity == ACTIVITY_CALL;
        if (to < 0 || from >= now || (from < 0 && span->activity == ACTIVITY_NONE))
            continue;
        from = MAX(from, outranked ? taken : 0);
        to = MIN(to, now);
        if (from >= to && (quiet || from > to) && span->activity != ACTIVITY_NONE)
            continue;
        draw_activity(scene, lane, from, to, thread, span);
        if (span->activity >= ACTIVITY_CALL)
            taken = from + 1;
    }
}

static void draw_axis(Area row, Window window)
{
    int64_t first = window.from / window.column;
    for (int x = (int)(-first % TICK_COLUMNS); x < row.width; x += TICK_COLUMNS) {
        Nanos time = (first + x) * window.column;
        ShortText label = time >= 10 * MINUTE ? clock_text(time) : nanos_text(time);
        if (x >= 0 && x + text_width(label.text) < row.width)
            draw_textf(row, x, 0, ROLE_DIM, "╵%s", time == 0 ? "0" : label.text);
    }
}

// A worker's has its pool after it, where there are several.
static Label lane_name(const View *view, const ThreadView *thread)
{
    ThreadName name = name_of_thread(view->header, thread->id);
    return thread_is_worker(thread) && view->header->pool_count > 1
               ? label_of("%s %s", name.text, pool_label(&view->header->pools[thread->pool]))
               : label_of("%s", name.text);
}

static int names_width(const Scene *scene)
{
    const View *view = scene->view;
    int width = scene_name_width(view);
    if (view->header->pool_count > 1)
        width =
            MAX(width, MIN(pools_name_width(view->header) + (int)strlen("w10 "), MOST_NAME_WIDTH));
    for (int i = 0; i < view->header->pool_count; i++)
        if (scene->plan.pools[i].repeats)
            width = MAX(width, MAX(scene_named_chip_width(scene) - 2, text_width(_("▲due ━late"))));
    return width + NAME_MARGINS;
}

void timeline_pane_draw(const Scene *scene, Area area)
{
    const View *view = scene->view;
    Area inside = draw_box(area, ROLE_BORDER, _("Timeline"));
    int name_width = names_width(scene);
    int columns = inside.width - name_width - 1;
    if (columns < 2)
        return;
    Window window = window_of(scene, columns);
    int lanes = 0;
    for (int i = 0; i < view_thread_count(view); i++)
        lanes += has_lane(view_thread_at(view, i));
    draw_axis(area_part(area_take_bottom(&inside, 1), name_width, 0, columns, 1), window);
    series_lanes_draw(scene, &inside, name_width, MIN(lanes, inside.height / 3), window);
    int surplus = lanes - inside.height;
    int pitch = inside.height >= 2 * MAX(lanes, rows_wanted(view) - FRAME_ROWS - 1) ? 2 : 1;
    for (int i = 0; i < view_thread_count(view) && inside.height > 0; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (!has_lane(thread) || (thread->ended && surplus-- > 0))
            continue;
        Area row = area_take_top(&inside, pitch);
        draw_fitting(area_part(row, 0, 0, name_width - 1, 1), 1, 0, ROLE_TITLE,
                     lane_name(view, thread).text, name_of_thread(view->header, thread->id).text);
        draw_lane(area_part(row, name_width, 0, columns, 1), scene, thread, window);
    }
}
