#include "engine/advice/advice.h"

#include "engine/advice/experiment.h"
#include "engine/advice/trial.h"

struct Advice {
    Scenario *scenario;
    Trial *control; // while the scenario is being run as it is
    Experiment *experiments[POOL_LIMIT][CONCERN_COUNT];
    bool is_ready;
};

static void plan_experiments(Advice *advice, const RunMetrics *metrics)
{
    Diagnosis diagnosis = diagnose_all(metrics, true);
    for (int i = 0; i < diagnosis.count; i++) {
        PoolId pool = diagnosis.findings[i].pool;
        Concern concern = finding_concern(diagnosis.findings[i].kind);
        if (concern != CONCERN_CODE && !advice->experiments[pool][concern])
            advice->experiments[pool][concern] =
                experiment_new(advice->scenario, metrics, pool, concern);
    }
}

Advice *advice_new(const Scenario *scenario, const RunMetrics *metrics)
{
    Advice *advice = g_new0(Advice, 1);
    advice->scenario = scenario_copy(scenario);
    if (metrics && !scenario->schedule) {
        plan_experiments(advice, metrics);
    } else {
        g_autofree char *text = change_apply(scenario, NULL);
        advice->control = trial_new(text, 1);
    }
    return advice;
}

void advice_free(Advice *advice)
{
    if (!advice)
        return;
    for (int pool = 0; pool < POOL_LIMIT; pool++)
        for (Concern concern = 0; concern < CONCERN_COUNT; concern++)
            g_clear_pointer(&advice->experiments[pool][concern], experiment_free);
    trial_free(advice->control);
    scenario_free(advice->scenario);
    g_free(advice);
}

static void run_control(Advice *advice)
{
    if (trial_work(advice->control))
        return;
    g_autoptr(Trial) control = g_steal_pointer(&advice->control);
    if (trial_metrics(control))
        plan_experiments(advice, trial_metrics(control));
}

// False if every experiment is over.
static bool run_experiment(Advice *advice)
{
    for (int pool = 0; pool < advice->scenario->pool_count; pool++)
        for (Concern concern = 0; concern < CONCERN_COUNT; concern++)
            if (advice->experiments[pool][concern] &&
                experiment_work(advice->experiments[pool][concern]))
                return true;
    return false;
}

bool advice_work(Advice *advice, Nanos duration)
{
    Nanos deadline = nanos_add(nanos_now(), duration);
    do {
        if (advice->control)
            run_control(advice);
        else
            advice->is_ready = !run_experiment(advice);
    } while (!advice->is_ready && nanos_now() < deadline);
    return !advice->is_ready;
}

bool advice_is_ready(const Advice *advice)
{
    return advice->is_ready;
}

const Remedy *advice_remedy(const Advice *advice, const Finding *finding)
{
    const Experiment *experiment =
        advice->experiments[finding->pool][finding_concern(finding->kind)];
    return advice->is_ready && experiment ? experiment_remedy(experiment) : NULL;
}
