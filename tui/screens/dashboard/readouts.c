#include "engine/scenario/format.h"
#include "tui/narration/figure_words.h"
#include "tui/narration/names.h"
#include "tui/screens/dashboard/internal.h"
#include "tui/screens/sandbox/target.h"
#include "tui/text/i18n.h"

enum { SPREAD_ROWS = 5, SPREAD_COLUMNS = 10 };

static const struct {
    const char *name, *meaning;
} getters[GETTER_COUNT] = {
    [GETTER_POOL_SIZE] = {"getPoolSize",
                          N_("The workers in the pool now, busy or idle. It starts at 0, since "
                             "threads are made only as tasks arrive.")},
    [GETTER_ACTIVE] = {"getActiveCount",
                       N_("The workers whose lock is held: those inside a task, even one that only "
                          "waits, and those that have not begun yet. Near max for long, it means "
                          "that nothing is spare.")},
    [GETTER_LARGEST] = {"getLargestPoolSize", NULL},
    [GETTER_TASKS] =
        {"getTaskCount",
         N_("Completed plus active plus queued. Rejected tasks are not in it, nor those "
            "that a caller ran. The parts are read one after another, so on a real JVM "
            "it is only about right.")},
    [GETTER_COMPLETED] =
        {"getCompletedTaskCount",
         N_("The tasks that workers have finished with, those that threw or had been "
            "cancelled too. Read it twice, and the difference gives the "
            "throughput.")},
};

const char *getter_name(Getter getter)
{
    return getters[getter].name;
}

const char *getter_meaning(Getter getter)
{
    return getter == GETTER_LARGEST ? figure_meaning(FIGURE_LARGEST_POOL)
                                    : _(getters[getter].meaning);
}

static int64_t getter_value(const PoolView *pool, Getter getter)
{
    switch (getter) {
    case GETTER_POOL_SIZE:
        return run_state_of(pool->ctl) >= STATE_TIDYING ? 0 : pool->set_size;
    case GETTER_ACTIVE:
        return pool->active;
    case GETTER_LARGEST:
        return pool->largest;
    case GETTER_TASKS:
        return pool->completed + pool->active + pool->queued;
    default:
        return pool->completed;
    }
}

static void draw_pair(Area row, int topic, const char *label, const char *value)
{
    int x = draw_right(row, 0, STYLE_BOLD, "%s", value);
    draw_text(area_part(row, 0, 0, MAX(x - 1, 0), row.height), 0, 0, ROLE_DIM, label);
    area_on_click(row, topic_click, NULL, topic);
}

void readout_draw(Area row, const Figures *figures, Figure figure)
{
    draw_pair(row, TOPIC_FIGURES + (int)figure, figure_label(figure),
              figure_text(figures, figure).text);
}

static ShortText bound_text(int bound)
{
    return bound == UNBOUNDED ? (ShortText){"∞"} : number_text(bound);
}

char *readout_settings(const PoolSpec *pool, SettingsForm form)
{
    static const char *const formats[] = {[SETTINGS_IN_TWO_ROWS] = "core=%d max=%s\n%s %s",
                                          [SETTINGS_IN_A_ROW] = "core=%d max=%s %s %s",
                                          [SETTINGS_BRIEF] = "%d/%s %s %s",
                                          [SETTINGS_WITH_CAPACITY] = "%d/%s q=%s %s",
                                          [SETTINGS_WITHOUT_QUEUE] = "%d/%s%.0s %s"};
    if (pool->executor != EXECUTOR_THREAD_POOL)
        return pool_spec_text(pool);
    g_autofree char *queue = form == SETTINGS_WITH_CAPACITY
                                 ? g_strdup(bound_text(pool->capacity).text)
                                 : queue_text(pool);
    return g_strdup_printf(formats[form], pool->core, bound_text(pool->max).text, queue,
                           policy_name(pool->policy.kind));
}

static void draw_spread(Area area, const Figures *figures)
{
    static const char *const percentiles[] = {"p50", "p95", "p99"};
    const struct {
        const char *title;
        Figure mean;
    } columns[] = {{C_("figure", "latency"), FIGURE_LATENCY_MEAN},
                   {C_("figure", "wait"), FIGURE_WAIT_MEAN}};
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        Area column = area_take_right(&area, SPREAD_COLUMNS);
        draw_right(column, 0, ROLE_DIM, "%s", columns[i].title);
        for (int y = 1; y < SPREAD_ROWS; y++)
            draw_right(column, y, STYLE_BOLD, "%s",
                       figure_text(figures, columns[i].mean + (Figure)y - 1).text);
        area_on_click(column, topic_click, NULL, TOPIC_FIGURES + (int)columns[i].mean);
    }
    draw_text(area, 0, 1, ROLE_DIM, C_("figure", "mean"));
    for (int i = 0; i < (int)G_N_ELEMENTS(percentiles); i++)
        draw_text(area, 0, 2 + i, ROLE_DIM, percentiles[i]);
}

static void draw_getters(Area area, const PoolView *pool)
{
    for (Getter getter = 0; getter < GETTER_COUNT; getter++)
        draw_pair(area_row(area, getter), TOPIC_GETTERS + (int)getter, getter_name(getter),
                  count_text(getter_value(pool, getter)).text);
}

static void draw_totals(Area area, const Figures *figures)
{
    static const Figure shown[] = {FIGURE_THROUGHPUT,  FIGURE_REJECTED_SHARE, FIGURE_CALLER_SHARE,
                                   FIGURE_CPU_USE,     FIGURE_BLOCKED_MEAN,   FIGURE_QUEUE_PEAK,
                                   FIGURE_ACTIVE_MEAN, FIGURE_QUEUE_MEAN,     FIGURE_OFFERED,
                                   FIGURE_FINISHED,    FIGURE_DURATION};
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        if (figure_applies(figures, shown[i]))
            readout_draw(area_take_top(&area, 1), figures, shown[i]);
}

// The longest getter's name leaves little room in a narrow box.
static int margin_of(Area box)
{
    return box.width > READOUT_COLUMNS;
}

// Cuts a part off the bottom of the frame, and returns its inside.
static Area take_section(Area *box, int rows, const char *title)
{
    Area section = area_take_bottom(box, rows + 1);
    Area heading = area_take_top(&section, 1);
    draw_divider(heading, ROLE_BORDER);
    draw_textf(heading, 1, 0, ROLE_TITLE, " %s ", title);
    return area_inset(section, margin_of(section) + 1, 0);
}

void readouts_draw(Area area, const Lane *lane)
{
    enum { SETTINGS_ROWS = 2 };
    const PoolView *pool = target_pool(lane->stage);
    const Metrics *metrics = lane_metrics(lane);
    Figures figures = figures_of(metrics);
    const char *label = pool->settings.label;
    g_autofree char *title =
        g_strconcat(label, *label ? " · " : "", run_state_name(run_state_of(pool->ctl)), NULL);
    Area inside = area_inset(draw_box(area, ROLE_BORDER, title), margin_of(area), 0);
    g_autofree char *settings = readout_settings(&metrics->pool, SETTINGS_IN_TWO_ROWS);
    g_auto(GStrv) lines = g_strsplit(settings, "\n", SETTINGS_ROWS);
    for (int y = 0; lines[y]; y++)
        draw_text(inside, 0, y, ROLE_CODE, lines[y]);

    area = area_inset(area, 0, 1);
    if (metrics->pool.executor == EXECUTOR_THREAD_POOL)
        draw_getters(take_section(&area, GETTER_COUNT, _("The JDK's getters")), pool);
    Area part = take_section(&area, area.height - SETTINGS_ROWS - 1, _("So far"));
    draw_spread(area_take_top(&part, SPREAD_ROWS), &figures);
    area_take_top(&part, part.height > SPREAD_ROWS);
    draw_totals(part, &figures);
}
