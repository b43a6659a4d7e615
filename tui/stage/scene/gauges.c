#include "tui/narration/names.h"
#include "tui/stage/scene/status.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"

enum { GAUGE_WIDTH = 38, WIDEST_GAUGE = 64, MOST_ROWS = 2, MOST_NAMED = 3, MOST_PIPS = 12 };

static int gauges_count(const TraceHeader *header)
{
    return header->resource_count + (header->cpus > 0) + (header->memory.heap > 0) +
           (header->memory.threads > 0);
}

static bool shows_jvm(const Scene *scene)
{
    return scene->plan.parts & PART_JVM || scene->view->header->watches_jvm;
}

int gauges_rows(const Scene *scene)
{
    int count = gauges_count(scene->view->header);
    int across = MAX(scene->area.width / GAUGE_WIDTH, 1);
    return MIN((count + across - 1) / across, MOST_ROWS) + shows_jvm(scene);
}

typedef struct {
    const char *name;
    int64_t used, limit;
    Label reading;
    bool ran_out; // this limit ended the run
} Gauge;

// A few permits are drawn one by one.
static void draw_gauge(Area row, const Gauge *gauge)
{
    Style style = gauge->used >= gauge->limit ? ROLE_WARNING : ROLE_GOOD;
    area_take_left(&row, draw_text(row, 0, 0, ROLE_TITLE, gauge->name) + 1);
    const char *reading = gauge->ran_out ? " OutOfMemoryError " : gauge->reading.text;
    int room = row.width - text_width(reading) - 3, x = 0;
    if (gauge->limit <= MOST_PIPS && 2 * gauge->limit <= room)
        for (int i = 0; i < gauge->limit; i++)
            x = area_put(row, x, 0, i < gauge->used ? style : ROLE_DIM,
                         i < gauge->used ? U'■' : U'□') +
                1;
    else if (room > 0)
        x = draw_bar(row, 0, 0, MIN(room, row.width / 2), style,
                     MIN((double)gauge->used / (double)gauge->limit, 1)) +
            1;
    if (gauge->ran_out)
        style = ROLE_BAD | STYLE_BOLD | STYLE_REVERSE;
    else if (gauge->used < gauge->limit)
        style = ROLE_TEXT;
    draw_text(row, x, 0, style, reading);
}

static Gauge resource_gauge(const View *view, int resource)
{
    ResourceSpec spec = header_resource(view->header, resource);
    ResourceView use = view->resources[resource];
    if (resource == RESOURCE_CPUS && !as_thread_pool(view_first_pool(view)) && !use.in_use)
        for (int i = 0; i < view_thread_count(view); i++)
            use.in_use += thread_is_worker(view_thread_at(view, i)) &&
                          view_thread_at(view, i)->task &&
                          view_thread_at(view, i)->waits <= WAIT_COMPUTE;
    Label reading = label_of("%d/%d", use.in_use, spec.permits);
    if (use.waiting)
        reading = label_of(_("%d/%d, %d wait"), use.in_use, spec.permits, use.waiting);
    return (Gauge){
        .name = spec.name, .used = use.in_use, .limit = spec.permits, .reading = reading};
}

static Gauge heap_gauge(const View *view)
{
    const MemorySpec *memory = &view->header->memory;
    int64_t unfinished = view->tasks_created;
    for (int i = 0; i < view->header->pool_count; i++)
        for (int fate = FATE_COMPLETED; fate < FATE_COUNT; fate++)
            unfinished -= view->pools[i].fate_counts[fate];
    bool ran_out = view->ending == ENDING_OUT_OF_HEAP;
    int64_t used = ran_out ? memory->heap : unfinished * memory->task;
    return (Gauge){.name = _("memory"),
                   .used = used,
                   .limit = memory->heap,
                   .reading = label_of("%.0f%%", 100.0 * (double)used / (double)memory->heap),
                   .ran_out = ran_out};
}

static Gauge thread_gauge(const View *view)
{
    int limit = view->header->memory.threads, alive = 0;
    for (int i = 0; i < view_thread_count(view); i++)
        alive += view_thread_at(view, i)->started && !view_thread_at(view, i)->ended;
    return (Gauge){.name = _("threads in the JVM"),
                   .used = alive,
                   .limit = limit,
                   .reading = label_of("%d/%d", alive, limit),
                   .ran_out = view->ending == ENDING_OUT_OF_THREADS};
}

static bool keeps_jvm_alive(const ThreadView *thread)
{
    ThreadRole role = thread_role(thread->id);
    return thread->started && !thread->ended &&
           (role == THREAD_SCRIPT || (role == THREAD_WORKER && !thread->daemon));
}

static Label jvm_status(const View *view)
{
    if (view->ending || view->jvm_exiting)
        return label_of("%s", view->ending ? _("has exited") : _("is exiting"));
    g_autoptr(GString) names = g_string_new(NULL);
    int count = 0;
    for (int i = 0; i < view_thread_count(view) && count <= MOST_NAMED; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        if (keeps_jvm_alive(thread))
            g_string_append_printf(names, ", %s",
                                   count++ < MOST_NAMED ? view_thread_name(view, thread->id).text
                                                        : "…");
    }
    return count ? label_of(_("kept alive by %s"), names->str + strlen(", "))
                 : label_of("%s", _("nothing keeps it alive"));
}

static void draw_jvm(Area row, const View *view)
{
    int x = draw_text(row, 0, 0, ROLE_TITLE, "JVM ");
    x = draw_text(row, x, 0, ROLE_WARNING | (view->ending ? STYLE_REVERSE | STYLE_BOLD : 0),
                  jvm_status(view).text);
    if (view_first_pool(view)->settings.daemon)
        x = draw_fitting(row, x, 0, ROLE_TEXT, label_of(" · %s", _("workers are daemons")).text,
                         "");
    if (view->header->has_exit_hook && !view->jvm_exiting && !view->ending)
        draw_fitting(row, x, 0, ROLE_TEXT, label_of(" · %s", _("shutdown hook not started")).text,
                     "");
}

void gauges_draw(const Scene *scene, Area area)
{
    const View *view = scene->view;
    const TraceHeader *header = view->header;
    if (shows_jvm(scene))
        draw_jvm(area_take_bottom(&area, 1), view);
    Gauge gauges[RESOURCE_LIMIT + 3];
    int count = 0;
    if (header->memory.heap)
        gauges[count++] = heap_gauge(view);
    if (header->memory.threads)
        gauges[count++] = thread_gauge(view);
    for (int i = 0; i < header->resource_count; i++)
        gauges[count++] = resource_gauge(view, i);
    if (header->cpus)
        gauges[count++] = resource_gauge(view, RESOURCE_CPUS);
    int across = MIN(MAX(area.width / GAUGE_WIDTH, 1), count);
    for (int i = 0; i < count; i++) {
        int width = MIN(area.width / across, WIDEST_GAUGE);
        draw_gauge(area_part(area, i % across * width, i / across, width, 1), &gauges[i]);
    }
}
