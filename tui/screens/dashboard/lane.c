#include "tui/screens/dashboard/lane.h"

#include "engine/driver/saved_run.h"
#include "tui/screens/sandbox/sandbox.h"
#include "tui/screens/sandbox/target.h"
#include "tui/text/i18n.h"

enum { STEPS_PER_CLOCK_CHECK = 256 };

Lane lane_on(Stage *stage, const char *name, const Example *example)
{
    return (Lane){.stage = stage, .name = g_strdup(name), .example = example};
}

static Stage *stage_for(Scenario *scenario)
{
    Stage *stage = stage_new(session_open(scenario, false));
    sandbox_begin(stage);
    return stage;
}

// Changes that were not saved are kept in a file.
static void release_stage(Stage *stage)
{
    sandbox_end(stage);
    stage_free(stage);
}

Lane lane_new(Scenario *scenario, const char *name)
{
    Lane lane = lane_on(stage_for(scenario), name, NULL);
    lane.owns_stage = true;
    return lane;
}

// It has the statements that the run has made, and none that were mistyped or undone. May be NULL.
static Scenario *saved_scenario(const Session *session)
{
    g_autofree char *text = session_save(session);
    return scenario_parse_text(text, &(Problem){0});
}

// A scenario that makes the same run, or NULL.
static Scenario *scenario_again(const Session *session)
{
    bool is_untouched = !session_edits(session) && !session_is_live(session);
    return is_untouched ? scenario_copy(session_scenario(session)) : saved_scenario(session);
}

Lane lane_fork(const Lane *lane, const char *name)
{
    Scenario *scenario = scenario_again(lane_session(lane));
    return scenario ? lane_new(scenario, name) : (Lane){0};
}

void lane_clear(Lane *lane)
{
    if (lane->owns_stage)
        release_stage(lane->stage);
    advice_free(lane->advice);
    g_free(lane->name);
}

const char *lane_title(const Lane *lane)
{
    return lane->example ? example_caption(lane->example, i18n_language()).title : lane->name;
}

bool lane_is_stopped(const Lane *lane)
{
    return stage_is_fenced_in(lane->stage) || session_next_time(lane_session(lane)) == FOREVER;
}

// The last step of the history that is not later than that time.
static StepNumber step_at(const Session *session, Nanos time)
{
    StepNumber low = session_first(session), high = session_last(session);
    while (low < high) {
        StepNumber middle = high - (high - low) / 2;
        if (session_event(session, middle)->time <= time)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

// The session has let that part of its history go, so the lane makes the run again.
static void start_over(Lane *lane)
{
    Scenario *scenario = scenario_again(lane_session(lane));
    if (!scenario)
        return;
    Stage *old = lane->stage;
    lane->stage = stage_for(scenario);
    if (lane->owns_stage)
        release_stage(old);
    lane->owns_stage = true;
}

static void seek_in_history(Lane *lane, Nanos time)
{
    StepNumber step = time > 0 ? step_at(lane_session(lane), time) : 0;
    if (session_first(lane_session(lane)) >= MAX(step, 1) && session_scenario(lane_session(lane))) {
        start_over(lane);
        return;
    }
    const StageSetup *setup = stage_setup(lane->stage);
    session_seek(lane_session(lane), setup->fenced ? MIN(step, setup->fence) : step);
}

bool lane_approach(Lane *lane, Nanos time, Nanos deadline)
{
    seek_in_history(lane, time);
    Session *session = lane_session(lane);
    bool is_there = true;
    for (int steps = 1; time > 0 && session_next_time(session) <= time; steps++) {
        is_there = steps % STEPS_PER_CLOCK_CHECK != 0 || nanos_now() < deadline;
        if (!is_there || stage_is_fenced_in(lane->stage) || !session_forward(session))
            break;
    }
    stage_jump(lane->stage, session_view(session)->step);
    if (is_there && !stage_is_fenced_in(lane->stage))
        session_pass_time(lane_session(lane), time);
    return is_there;
}

Diagnosis lane_diagnose(const Lane *lane)
{
    Session *session = lane_session(lane);
    return diagnose_all(session_metrics(session), session_next_time(session) == FOREVER);
}

void lane_seek_advice(Lane *lane)
{
    const Session *session = lane_session(lane);
    if (lane->advised != session || lane->advised_edits != session_edits(session)) {
        g_clear_pointer(&lane->advice, advice_free);
        lane->advised = session;
        lane->advised_edits = session_edits(session);
    }
    if (lane->advice || !session_scenario(session) || !lane_diagnose(lane).count)
        return;
    g_autoptr(Scenario) scenario = saved_scenario(session);
    lane->advice = scenario ? advice_new(scenario, NULL) : NULL;
}

bool lane_is_experimenting(const Lane *lane)
{
    return lane->advice && !advice_is_ready(lane->advice);
}

const Remedy *lane_remedy(const Lane *lane, const Finding *finding)
{
    return lane->advice ? advice_remedy(lane->advice, finding) : NULL;
}

const Metrics *lane_metrics(const Lane *lane)
{
    return session_metrics(lane_session(lane))->pools[target_pool(lane->stage)->id];
}

const Metrics *lane_whole(const Lane *lane)
{
    return stage_setup(lane->stage)->fenced
               ? lane_metrics(lane)
               : session_last_metrics(lane_session(lane))->pools[target_pool(lane->stage)->id];
}

Nanos lane_known(const Lane *lane)
{
    const Session *session = lane_session(lane);
    const Event *last = session_event(session, session_last(session));
    bool shows_future = last && !stage_setup(lane->stage)->fenced && session_now(session) > 0;
    return MAX(shows_future ? last->time : 0, session_now(session));
}

Nanos lane_worked_until(const Lane *lane)
{
    const Metrics *metrics = lane_whole(lane);
    if (!metrics->header->has_load || series_level(&metrics->series, LEVEL_BACKLOG) > 0)
        return lane_known(lane);
    Nanos last_mark = metrics->mark_count ? metrics->marks[metrics->mark_count - 1].time : 0;
    bool is_busy = series_level(&metrics->series, LEVEL_RUNNING) > 0;
    return is_busy ? lane_known(lane) : MAX(metrics_busy_period(metrics).to, last_mark);
}
