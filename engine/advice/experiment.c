#include "engine/advice/experiment.h"

#include "engine/advice/candidates.h"
#include "engine/advice/trial.h"

enum {
    SHORT_RUN_TASKS = 15000,
    SHORT_RUN_TASK_LENGTHS = 20, // at least, so that a queue has time to grow
    TASKS_TO_SPEND = 2000000,    // on whole runs
    FEWEST_WHOLE_RUNS = 2,
    MOST_IDLE_SIZES = 2, // of one change, in a row, that gain nothing
    SIZES_TO_SKIP = 3,   // when there are few runs left
};

static const double WORTH_SHORTENING = 0.4;
static const double SOME_GAIN = 0.02, WORTH_MORE = 0.2;
static const double USED_UP = 0.98;
static const double FEW_LOST = 0.001;

// A pass through the candidates, on the whole run or on its short version.
typedef struct {
    double scale;
    bool has_control;
    Performance control[POOL_LIMIT]; // with nothing changed
    guint next, best;
    int runs_left;
    int idle_sizes;
    Performance previous; // of the size before
} Pass;

struct Experiment {
    const Scenario *scenario;
    PoolId pool;
    GArray *candidates;
    Pass screening, proving;
    Pass *pass; // NULL once it is over
    Trial *trial;
    char *text; // of the trial
    Remedy remedy;
};

static const Change *candidate(const Experiment *experiment, guint index)
{
    return index < experiment->candidates->len
               ? &g_array_index(experiment->candidates, Change, index)
               : NULL;
}

static void set_control(Pass *pass, const RunMetrics *metrics)
{
    for (int pool = 0; pool < metrics->count; pool++)
        pass->control[pool] = performance_of(metrics->pools[pool]);
    pass->has_control = true;
}

// A run that ended early says little of how many tasks a mended one will have.
static double tasks_of_loads(const Scenario *scenario)
{
    double tasks = 0;
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *load = scenario->statements->pdata[i];
        if (load->kind == STATEMENT_LOAD)
            tasks += ratio((double)load->lasts.mean, (double)load->duration.mean) *
                     (double)load->body->tasks;
    }
    return tasks;
}

static void plan_passes(Experiment *experiment, const RunMetrics *metrics)
{
    const Metrics *own = metrics->pools[experiment->pool];
    double offered = 0, of_loads = tasks_of_loads(experiment->scenario);
    for (int pool = 0; pool < metrics->count; pool++)
        offered += figure_value(metrics->pools[pool], FIGURE_OFFERED);
    double tasks = MAX(MAX(offered, of_loads), 1);
    double shortest = ratio(SHORT_RUN_TASK_LENGTHS * task_length(task_profile_of(own)),
                            (double)own->header->planned_length);
    double scale = MAX(SHORT_RUN_TASKS / tasks, shortest);
    experiment->screening = (Pass){.scale = scale, .runs_left = G_MAXINT};
    experiment->proving =
        (Pass){.scale = 1, .runs_left = (int)MAX(TASKS_TO_SPEND / tasks, FEWEST_WHOLE_RUNS)};
    set_control(&experiment->proving, metrics);
    bool screens = scale < WORTH_SHORTENING && tasks - of_loads < tasks * scale &&
                   experiment->candidates->len > 1;
    experiment->pass = screens ? &experiment->screening : &experiment->proving;
}

// In order of precedence: permits that are used up throughout, memory, and permits that run short
// only at peaks.
static Limit limit_met(const Scenario *scenario, const Performance *run)
{
    const MemorySpec *memory = &scenario->memory;
    Bottleneck met = run->bottleneck;
    bool is_resource = met.resource != RESOURCE_CPUS;
    if (!met.permits || met.only_at_peaks) {
        if (memory->threads && run->figures.of[FIGURE_LARGEST_POOL] >= most_threads_in(scenario))
            return (Limit){.kind = LIMIT_THREADS, .count = memory->threads};
        if (run->flaw == FLAW_OUT_OF_MEMORY && run->findings & finding_bit(FINDING_QUEUE_GROWS) &&
            memory->heap)
            return (Limit){.kind = LIMIT_HEAP, .count = memory->heap / memory->task};
    }
    if (!met.permits)
        return (Limit){0};
    return (Limit){.kind = is_resource ? LIMIT_RESOURCE : LIMIT_PROCESSORS,
                   .name = is_resource ? scenario->resources[met.resource].name : NULL,
                   .count = met.permits,
                   .utilisation = met.utilisation,
                   .only_at_peaks = met.only_at_peaks};
}

Experiment *experiment_new(const Scenario *scenario, const RunMetrics *metrics, PoolId pool,
                           Concern concern)
{
    Experiment *experiment = g_new0(Experiment, 1);
    experiment->scenario = scenario;
    experiment->pool = pool;
    experiment->candidates = candidates_for(concern, scenario, metrics->pools[pool]);
    plan_passes(experiment, metrics);
    experiment->remedy = (Remedy){.concern = concern,
                                  .before = experiment->proving.control[pool],
                                  .declared = scenario->pools[pool]};
    experiment->remedy.limit = limit_met(scenario, &experiment->remedy.before);
    return experiment;
}

void experiment_free(Experiment *experiment)
{
    trial_free(experiment->trial);
    g_array_unref(experiment->candidates);
    g_free(experiment->text);
    g_free(experiment->remedy.scenario);
    g_free(experiment);
}

// A cure that only just escapes the findings may be bettered by a larger size.
static bool is_settled(const Experiment *experiment)
{
    const Remedy *remedy = &experiment->remedy;
    const Performance *after = &remedy->after;
    bool has_room = after->delay <= task_length(after->task) &&
                    after->figures.of[FIGURE_REJECTED_SHARE] <= FEW_LOST;
    return remedy->effect == EFFECT_CURE &&
           (has_room || !experiment->scenario->load_count || remedy->concern != CONCERN_CAPACITY);
}

static Cost highest_cost(const Experiment *experiment, const RunMetrics *metrics)
{
    // A shutdown that cuts periodic tasks short does cost runs.
    Workload workload = {.has_load = experiment->scenario->load_count,
                         .is_open_ended = experiment->scenario->has_periodic &&
                                          experiment->remedy.concern == CONCERN_CAPACITY};
    Cost highest = COST_NONE;
    for (int pool = 0; pool < metrics->count; pool++) {
        Performance after = performance_of(metrics->pools[pool]);
        Cost cost = cost_of(&experiment->pass->control[pool], &after, workload);
        highest = MAX(highest, cost);
    }
    return highest;
}

static void keep_if_best(Experiment *experiment, const Performance *after, Cost cost)
{
    Pass *pass = experiment->pass;
    Remedy *remedy = &experiment->remedy;
    Effect effect = effect_of(&pass->control[experiment->pool], after, remedy->concern, cost);
    bool is_best = effect == remedy->effect ? effect >= EFFECT_RELIEF &&
                                                  performs_better(after, &remedy->after, WORTH_MORE)
                                            : effect > remedy->effect;
    if (!is_best)
        return;
    pass->best = pass->next;
    remedy->effect = effect;
    remedy->cost = cost;
    remedy->after = *after;
    Limit limit = limit_met(experiment->scenario, after);
    if (pass == &experiment->proving && effect == EFFECT_RELIEF && limit.kind)
        remedy->limit = limit;
    remedy->change = *candidate(experiment, pass->next);
    remedy->declared = experiment->scenario->pools[remedy->change.pool];
    remedy->changes_other_pool = remedy->change.pool != experiment->pool;
    remedy->drops_setters = change_drops_setters(experiment->scenario, &remedy->change);
    remedy->limits_tuner = change_limits_tuner(experiment->scenario, &remedy->change);
    g_free(remedy->scenario);
    remedy->scenario = g_steal_pointer(&experiment->text);
}

static bool is_larger_size(const Change *next, const Change *tried)
{
    return next && next->kind == tried->kind && next->pool == tried->pool;
}

// Goes on by that many sizes of the same change, or else to the next change. A cure is not given up
// for another kind of change.
static void move_on(Experiment *experiment, guint sizes)
{
    Pass *pass = experiment->pass;
    const Change *tried = candidate(experiment, pass->next), *next;
    do
        next = candidate(experiment, ++pass->next);
    while (--sizes > 0 && is_larger_size(next, tried));
    if (is_larger_size(next, tried))
        return;
    pass->idle_sizes = 0;
    pass->previous = (Performance){0};
    if (experiment->remedy.effect == EFFECT_CURE)
        pass->runs_left = 0;
}

// A size that gains nothing need not end the search. A deadlock shows no gain until it is gone, and
// a burst shows little until there are threads enough for it.
static bool may_gain_from_larger(const Experiment *experiment, const Performance *after)
{
    Pass *pass = experiment->pass;
    const Change *tried = candidate(experiment, pass->next);
    bool has_room = tried->kind == CHANGE_MORE_THREADS && tried->pool == experiment->pool &&
                    !after->bottleneck.permits && experiment->remedy.effect != EFFECT_CURE;
    bool is_first = pass->previous.figures.of[FIGURE_OFFERED] == 0;
    bool gains = is_first || has_room || after->flaw >= FLAW_DEADLOCK ||
                 performs_better(after, &pass->previous, SOME_GAIN);
    pass->idle_sizes = gains ? 0 : pass->idle_sizes + 1;
    pass->previous = *after;
    return pass->idle_sizes < MOST_IDLE_SIZES && after->bottleneck.utilisation < USED_UP;
}

static void judge(Experiment *experiment, const RunMetrics *metrics)
{
    Pass *pass = experiment->pass;
    Performance after = performance_of(metrics->pools[experiment->pool]);
    experiment->remedy.trials++;
    pass->runs_left--;
    keep_if_best(experiment, &after, highest_cost(experiment, metrics));
    if (pass == &experiment->proving && !experiment->remedy.limit.kind)
        experiment->remedy.limit = limit_met(experiment->scenario, &after);
    guint sizes = pass->runs_left <= FEWEST_WHOLE_RUNS ? SIZES_TO_SKIP : 1;
    move_on(experiment, may_gain_from_larger(experiment, &after) ? sizes : G_MAXUINT);
}

// Only a cure that fails on the whole run is worth further whole runs.
static void end_pass(Experiment *experiment)
{
    Remedy *remedy = &experiment->remedy;
    Pass *proving = &experiment->proving;
    bool has_pick = experiment->pass != proving && remedy->effect != EFFECT_NONE;
    experiment->pass = has_pick ? proving : NULL;
    if (!has_pick)
        return;
    proving->next = experiment->screening.best;
    if (remedy->effect != EFFECT_CURE)
        proving->runs_left = 1;
    remedy->effect = EFFECT_NONE;
    remedy->trials--;
}

static void start_trial(Experiment *experiment)
{
    Pass *pass = experiment->pass;
    const Change *change = candidate(experiment, pass->next);
    if (!change || pass->runs_left == 0 || is_settled(experiment)) {
        end_pass(experiment);
        return;
    }
    g_free(experiment->text);
    experiment->text = change_apply(experiment->scenario, pass->has_control ? change : NULL);
    experiment->trial = trial_new(experiment->text, pass->scale);
    // The statements need another kind of executor.
    if (!experiment->trial)
        move_on(experiment, G_MAXUINT);
}

static void end_trial(Experiment *experiment)
{
    g_autoptr(Trial) trial = g_steal_pointer(&experiment->trial);
    const RunMetrics *metrics = trial_metrics(trial);
    if (!metrics && !experiment->pass->has_control)
        experiment->pass = &experiment->proving;
    else if (!metrics)
        move_on(experiment, G_MAXUINT);
    else if (!experiment->pass->has_control)
        set_control(experiment->pass, metrics);
    else
        judge(experiment, metrics);
}

bool experiment_work(Experiment *experiment)
{
    if (experiment->pass && !experiment->trial)
        start_trial(experiment);
    else if (experiment->pass && !trial_work(experiment->trial))
        end_trial(experiment);
    return experiment->pass;
}

const Remedy *experiment_remedy(const Experiment *experiment)
{
    return &experiment->remedy;
}
