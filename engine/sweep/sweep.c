#include "engine/sweep/sweep.h"

#include "engine/driver/driver.h"
#include "engine/sweep/parallel.h"

#include <math.h>
#include <string.h>

static const double NEARLY_BEST = 0.99;

void sweep_free(Sweep *sweep)
{
    for (int i = 0; i < sweep_count(sweep); i++) {
        g_free(sweep_point(sweep, i)->problem);
        g_free(sweep_point(sweep, i)->choice);
    }
    g_array_unref(sweep->points);
    g_free(sweep);
}

static void set_capacity(PoolSpec *pool, int capacity)
{
    pool->capacity = capacity;
    if (capacity == 0) {
        pool->queue = QUEUE_SYNC;
        pool->grows_first = false;
    } else if (pool->queue == QUEUE_SYNC) {
        pool->queue = QUEUE_LINKED;
    }
}

const Statement *sweep_leading_load(const Sweep *sweep)
{
    const GPtrArray *statements = sweep->scenario->statements;
    const Statement *first = NULL;
    for (guint i = 0; i < statements->len; i++) {
        const Statement *load = statements->pdata[i];
        if (load->kind != STATEMENT_LOAD)
            continue;
        if (load->pool == sweep->pool)
            return load;
        first = first ? first : load;
    }
    return first;
}

static void set_rate(const Sweep *sweep, Scenario *scenario, double rate)
{
    double stretch = (double)SECOND / rate / (double)sweep_leading_load(sweep)->duration.mean;
    for (guint i = 0; i < scenario->statements->len; i++) {
        Statement *load = scenario->statements->pdata[i];
        if (load->kind != STATEMENT_LOAD)
            continue;
        Duration *gap = &load->duration;
        gap->mean = MAX(llround(MIN((double)gap->mean * stretch, (double)DURATION_LIMIT)), 1);
        gap->spread = llround(MIN((double)gap->spread * stretch, 2 * (double)gap->mean));
    }
}

static void set_parameter(const Sweep *sweep, Scenario *scenario, const SweepPoint *point)
{
    PoolSpec *pool = &scenario->pools[sweep->pool];
    double value = point->value;
    if (point->choice) {
        *pool = point->pool;
        return;
    }
    switch (sweep->parameter) {
    case PARAMETER_CORE:
        pool->core = (int)value;
        pool->max =
            pool->executor == EXECUTOR_THREAD_POOL ? MAX(pool->max, pool->core) : pool->core;
        break;
    case PARAMETER_MAX:
        pool->max = (int)value;
        pool->core = MIN(pool->core, pool->max);
        break;
    case PARAMETER_THREADS:
        pool->core = pool->max = (int)value;
        break;
    case PARAMETER_QUEUE:
        set_capacity(pool, (int)value);
        break;
    case PARAMETER_KEEP_ALIVE:
        pool->keep_alive = duration_fixed(llround(value * (double)MILLISECOND));
        break;
    case PARAMETER_STARTUP:
        pool->startup = duration_fixed(llround(value * (double)MILLISECOND));
        break;
    case PARAMETER_RATE:
        set_rate(sweep, scenario, value);
        break;
    case PARAMETER_CPUS:
        scenario_set_cpus(scenario, (int)value);
        break;
    default:
        scenario->resources[sweep->resource].permits = (int)value;
        break;
    }
}

typedef struct {
    Sweep *sweep;
    void (*progress)(int done, int count);
} Work;

static void measure_point(void *context, int index)
{
    const Sweep *sweep = ((const Work *)context)->sweep;
    SweepPoint *point = sweep_point(sweep, index);
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_copy(sweep->scenario);
    set_parameter(sweep, scenario, point);
    g_autoptr(RunMetrics) run = scenario_measure(scenario, &problem);
    if (!run) {
        point->problem = g_memdup2(&problem, sizeof problem);
        return;
    }
    for (int pool = 0; pool < run->count; pool++) {
        Performance performance = performance_of(run->pools[pool]);
        point->findings |= performance.findings;
        point->flaw = MAX(point->flaw, performance.flaw);
    }
    const Metrics *metrics = run->pools[sweep->pool];
    point->figures = figures_of(metrics);
    point->ending = metrics->ending;
    point->task = task_profile_of(metrics);
    point->arrivals = series_rate(&metrics->series, TALLY_OFFERED, metrics_arrival_period(metrics));
}

static void pass_progress_on(void *context, int done)
{
    const Work *work = context;
    if (work->progress)
        work->progress(done, sweep_count(work->sweep));
}

const SweepPoint *sweep_run(Sweep *sweep, void (*progress)(int done, int count))
{
    parallel_for(&(Loop){.count = sweep_count(sweep),
                         .run = measure_point,
                         .progress = pass_progress_on,
                         .context = &(Work){.sweep = sweep, .progress = progress}});
    for (int i = 0; i < sweep_count(sweep); i++)
        if (sweep_point(sweep, i)->problem)
            return sweep_point(sweep, i);
    return NULL;
}

static bool has_broken_down(const Sweep *sweep, int index)
{
    return sweep_point(sweep, index)->flaw >= FLAW_DEADLOCK;
}

static double throughput_at(const Sweep *sweep, int index)
{
    return has_broken_down(sweep, index) ? 0
                                         : sweep_point(sweep, index)->figures.of[FIGURE_THROUGHPUT];
}

static double least_on_plateau(const Sweep *sweep)
{
    double best = 0;
    for (int i = 0; i < sweep_count(sweep); i++)
        best = MAX(best, throughput_at(sweep, i));
    return NEARLY_BEST * best;
}

int sweep_plateau(const Sweep *sweep)
{
    double least = least_on_plateau(sweep);
    int first = 0;
    while (throughput_at(sweep, first) < least)
        first++;
    return first;
}

static double slope_between(const Sweep *sweep, int from, int to)
{
    return (throughput_at(sweep, to) - throughput_at(sweep, from)) /
           (sweep_point(sweep, to)->value - sweep_point(sweep, from)->value);
}

bool sweep_levels_off(const Sweep *sweep)
{
    int plateau = sweep_plateau(sweep), last = sweep_count(sweep) - 1;
    // On a long straight line, the last few points are within 1% too.
    return sweep_is_curve(sweep) && plateau > 0 && plateau < last &&
           slope_between(sweep, plateau, last) < slope_between(sweep, 0, plateau) / 2;
}

const SweepPoint *sweep_knee(const Sweep *sweep)
{
    int plateau = sweep_plateau(sweep);
    bool starts_flawed = plateau == 0 && sweep_is_curve(sweep) && sweep_point(sweep, 0)->flaw;
    if (!sweep_levels_off(sweep) && !starts_flawed)
        return NULL;
    double least = least_on_plateau(sweep);
    for (int i = plateau; i < sweep_count(sweep); i++)
        if (!sweep_point(sweep, i)->flaw && throughput_at(sweep, i) >= least)
            return sweep_point(sweep, i);
    return NULL;
}

Sizing sweep_sizing(const Sweep *sweep)
{
    const SweepPoint *point = sweep_point(sweep, sweep_plateau(sweep));
    TaskProfile task = point->task;
    int cpus = sweep->parameter == PARAMETER_CPUS ? (int)point->value : sweep->scenario->cpus;
    ResourceSpec resource =
        task.resource < 0 ? (ResourceSpec){0} : sweep->scenario->resources[task.resource];
    if (sweep->parameter == PARAMETER_PERMITS && sweep->resource == task.resource)
        resource.permits = (int)point->value;
    bool is_loaded = sweep->scenario->load_count && point->arrivals > 0;
    return (Sizing){
        .task = task,
        .cpus = cpus,
        .arrivals = point->arrivals,
        .to_fill_processors = threads_to_fill(cpus, task),
        .resource = resource,
        .to_use_up_resource = threads_to_use_up(resource.permits, task),
        // The rule knows nothing of threads that wait for other tasks.
        .to_keep_up = is_loaded && sweep->scenario->nesting == 0
                          ? point->arrivals * task_length(task) / (double)SECOND
                          : NAN,
    };
}
