#include "engine/advice/trial.h"

#include "engine/interpreter/header.h"
#include "engine/interpreter/schedule_reader.h"

enum { EVENTS_AT_A_TIME = 4096 };

struct Trial {
    Scenario *scenario;
    Run *run;
    ScheduleReader reader;
    RunMetrics *metrics;
    int events_left;
};

static Nanos scaled(Nanos time, double scale)
{
    return (Nanos)((double)time * scale);
}

static void shorten(Scenario *scenario, double scale)
{
    for (guint i = 0; i < scenario->statements->len; i++) {
        Statement *statement = scenario->statements->pdata[i];
        if (statement->kind != STATEMENT_LOAD && statement->kind != STATEMENT_WAIT)
            continue;
        Duration *length =
            statement->kind == STATEMENT_LOAD ? &statement->lasts : &statement->duration;
        length->mean = scaled(length->mean, scale);
        length->spread = scaled(length->spread, scale);
    }
    for (guint i = 0; scenario->schedule && i < scenario->schedule->len; i++) {
        ScheduleEntry *entry = schedule_entry(scenario->schedule, i);
        entry->at = scaled(entry->at, scale);
    }
}

Trial *trial_new(const char *text, double scale)
{
    Scenario *scenario = scenario_parse_text(text, &(Problem){0});
    if (!scenario)
        return NULL;
    if (scale < 1)
        shorten(scenario, scale);
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){.scenario = scenario,
                     .run = run_new(scenario, (RunOptions){0}),
                     .reader = schedule_reader_start(scenario),
                     .metrics = run_metrics_new(header)};
    return trial;
}

void trial_free(Trial *trial)
{
    if (!trial)
        return;
    run_metrics_free(trial->metrics);
    run_free(trial->run);
    scenario_free(trial->scenario);
    g_free(trial);
}

static void observe(void *context, const Event *event)
{
    Trial *trial = context;
    run_metrics_apply(trial->metrics, event);
    if (--trial->events_left == 0)
        runtime_pause(run_runtime(trial->run));
}

static bool follow_schedule(Trial *trial)
{
    Move move;
    Event event;
    for (int i = 0; i < EVENTS_AT_A_TIME && !schedule_reader_is_done(&trial->reader); i++) {
        if (!schedule_reader_step(&trial->reader, trial->run, &move, &event))
            return false;
        run_metrics_apply(trial->metrics, &event);
    }
    return true;
}

bool trial_work(Trial *trial)
{
    if (!schedule_reader_is_done(&trial->reader))
        return follow_schedule(trial);
    trial->events_left = EVENTS_AT_A_TIME;
    run_to_end(trial->run, (Observer){.on_event = observe, .context = trial});
    return trial->events_left <= 0;
}

// A learner's statement may come too late for a JVM that has stopped, and that is a result.
const RunMetrics *trial_metrics(const Trial *trial)
{
    return run_problem(trial->run) ? NULL : trial->metrics;
}
