#include "engine/driver/driver.h"
#include "tui/stage/internal.h"
#include "tui/widgets/ui.h"

enum { LOOK_AHEAD_STEPS = 1500, FOLLOWABLE_STEPS = 100, LONGEST_BEAT = 5000 };

static const double lag_seconds = 0.3;
static const double beat_seconds = 0.6;

static bool presenting;

// A short simulated run is worked out at once, so that the scrub bar has its whole length.
static void look_ahead(Session *session)
{
    StepNumber here = session_view(session)->step;
    if (session_is_live(session) || !session_scenario(session) || session_last(session) > here)
        return;
    Nanos now = session_now(session);
    session_seek(session, here + LOOK_AHEAD_STEPS);
    session_seek(session, here);
    session_pass_time(session, now);
}

Stage *stage_new(Session *session)
{
    Stage *stage = g_new(Stage, 1);
    *stage = (Stage){
        .setup = {.parts = PARTS_ALL},
        .session = session,
        .program = program_pane_new(),
        .playback = {.speed = 1, .level = DETAIL_STEP},
    };
    placements_init(&stage->placements);
    motion_init(&stage->motion);
    look_ahead(session);
    return stage;
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    session_free(stage->session);
    motion_clear(&stage->motion);
    throttle_clear(&stage->throttle);
    placements_clear(&stage->placements);
    program_pane_free(stage->program);
    jdk_source_free(stage->jdk_source);
    g_free(stage->notice);
    g_free(stage);
}

StageSetup *stage_setup(Stage *stage)
{
    return &stage->setup;
}

Session *stage_session(const Stage *stage)
{
    return stage->session;
}

const View *stage_view(const Stage *stage)
{
    return session_view(stage->session);
}

void stage_notify(Stage *stage, const char *notice)
{
    g_free(stage->notice);
    stage->notice = g_strdup(notice);
}

static void tell_host(const Stage *stage, void (*callback)(void *self))
{
    if (callback)
        callback(stage->setup.host.self);
}

static void cancel_animation(Stage *stage)
{
    stage->motion.cut = true;
    stage->lag_left = stage->beat_left = 0;
    stage_notify(stage, NULL);
}

Session *stage_swap_session(Stage *stage, Session *session)
{
    Session *old = stage->session;
    stage->session = session;
    look_ahead(session);
    stage->setup.floor = 0;
    stage->picked = 0;
    stage->selection = (Selection){0};
    stage_pause(stage);
    cancel_animation(stage);
    return old;
}

Instant stage_instant(const Stage *stage)
{
    return (Instant){.step = stage_view(stage)->step, .now = session_now(stage->session)};
}

void stage_stepped(Stage *stage, Instant from)
{
    stage->clock_lag = session_now(stage->session) - from.now;
    stage->lag_left = stage->clock_lag > 0;
    stage->beat_left = stage_view(stage)->last.kind == FACT_INTERRUPTED;
    stage->needs_frame = true;
    stage_notify(stage, NULL);
    tell_host(stage, stage->setup.host.moved);
}

void stage_jumped(Stage *stage)
{
    cancel_animation(stage);
    tell_host(stage, stage->setup.host.moved);
}

static void play_on(Stage *stage, double seconds)
{
    Instant from = stage_instant(stage);
    PlaybackMode mode = stage->playback.mode;
    bool was_live = session_is_live(stage->session);
    PlaybackResult result =
        playback_advance(&stage->playback, stage->session, &stage->setup, seconds);
    const View *view = stage_view(stage);
    bool moved = view->step != from.step;
    if (mode == PLAYBACK_RUNNING) {
        cancel_animation(stage);
    } else if (moved) {
        // Tasks could not be followed if the next ones set off before they had arrived.
        stage->motion.cut |= view->step - from.step > FOLLOWABLE_STEPS;
        stage->needs_frame = true;
        stage->beat_left = view->last.kind == FACT_INTERRUPTED;
        stage_notify(stage, NULL);
    }
    if (was_live && !session_is_live(stage->session))
        ui_toast(
            ROLE_WARNING, "%s",
            _("Real threads have switched too often to save more, so the run goes on simulated."));
    stage->resumes = result == PLAYBACK_ENDED && mode == PLAYBACK_PLAYING;

    if (moved || result == PLAYBACK_ARRIVED)
        tell_host(stage, stage->setup.host.moved);
    if (result == PLAYBACK_ENDED)
        tell_host(stage, stage->setup.host.ended);
}

void stage_tick(Stage *stage, double seconds)
{
    motion_pass(&stage->motion,
                seconds * (stage_is_moving(stage) && !stage->playback.told ? 2 : 1));
    throttle_pass(&stage->throttle, seconds);
    stage->lag_left = MAX(stage->lag_left - seconds / lag_seconds, 0);
    stage->beat_left = MAX(stage->beat_left - seconds / beat_seconds, 0);
    stage->needs_frame = false;
    if (stage_is_moving(stage))
        play_on(stage, seconds);
}

int stage_frame_ms(const Stage *stage)
{
    if (stage->playback.mode == PLAYBACK_RUNNING)
        return 1;
    if (stage_is_moving(stage))
        return throttle_frame_ms(&stage->throttle);
    bool decorating =
        stage->motion.moving || stage->needs_frame || stage->lag_left > 0 || stage->beat_left > 0;
    return decorating ? UI_FRAME_MS : 0;
}

static void start(Stage *stage, PlaybackMode mode, Goal goal)
{
    stage->picked = 0;
    stage->resumes = stage->acting = false;
    playback_start(&stage->playback, stage->session, mode, goal);
}

void stage_play(Stage *stage)
{
    start(stage, PLAYBACK_PLAYING, (Goal){.fenced = true});
}

void stage_pause(Stage *stage)
{
    stage->playback.mode = PLAYBACK_PAUSED;
    stage->resumes = false;
}

void stage_resume(Stage *stage)
{
    if (stage->resumes)
        stage_play(stage);
}

bool stage_would_pause(const Stage *stage)
{
    return (stage_is_moving(stage) && !stage->acting) || stage->resumes;
}

void stage_toggle(Stage *stage)
{
    if (stage_would_pause(stage))
        stage_pause(stage);
    else
        stage_play(stage);
}

void stage_animate_to(Stage *stage, Goal goal)
{
    start(stage, PLAYBACK_ANIMATING, goal);
}

void stage_run_to(Stage *stage, Goal goal)
{
    start(stage, PLAYBACK_RUNNING, goal);
}

void stage_hurry(Stage *stage)
{
    if (stage->playback.mode == PLAYBACK_ANIMATING)
        stage->playback.mode = PLAYBACK_RUNNING;
}

bool stage_is_moving(const Stage *stage)
{
    return stage->playback.mode != PLAYBACK_PAUSED;
}

bool stage_awaits_goal(const Stage *stage)
{
    return stage_is_moving(stage) && stage->playback.goal.is_awaited;
}

bool stage_is_fenced_in(const Stage *stage)
{
    return stage->setup.fenced && stage_view(stage)->step >= stage->setup.fence;
}

static bool is_at_beat(const Stage *stage)
{
    return beat_ends_at(stage->session, stage_view(stage)->step, stage_level(stage));
}

bool stage_step(Stage *stage)
{
    stage_pause(stage);
    if (stage_obeys_pick(stage))
        return stage_step_picked(stage);
    Instant from = stage_instant(stage);
    bool has_ended = false;
    for (int i = 0; i < LONGEST_BEAT && !stage_is_fenced_in(stage); i++) {
        has_ended = !session_forward(stage->session);
        if (has_ended || is_at_beat(stage))
            break;
    }
    bool moved = stage_view(stage)->step > from.step;
    if (moved)
        stage_stepped(stage, from);
    if (has_ended)
        tell_host(stage, stage->setup.host.ended);
    return moved;
}

bool stage_step_back(Stage *stage)
{
    stage_pause(stage);
    StepNumber step = stage_view(stage)->step;
    if (step <= MAX(session_first(stage->session), stage->setup.floor))
        return false;
    DetailLevel level = stage->picked ? DETAIL_STEP : stage_level(stage);
    StepNumber before = beat_before(stage->session, step - 1, level);
    bool is_far = !before && step > session_first(stage->session) + FOLLOWABLE_STEPS;
    session_seek(stage->session,
                 MAX(is_far ? step - FOLLOWABLE_STEPS : before, stage->setup.floor));
    stage_stepped(stage, stage_instant(stage));
    return true;
}

void stage_jump(Stage *stage, StepNumber step)
{
    stage_pause(stage);
    session_seek(stage->session, MAX(step, stage->setup.floor));
    stage_jumped(stage);
}

DetailLevel stage_level(const Stage *stage)
{
    return stage->playback.level;
}

void stage_set_level(Stage *stage, DetailLevel level)
{
    if (level != stage->playback.level)
        stage->playback.told = 0;
    stage->playback.level = level;
}

double stage_speed(const Stage *stage)
{
    return stage->playback.speed;
}

void stage_set_speed(Stage *stage, double speed)
{
    stage->playback.speed = playback_notch(speed, 0);
    stage->playback.hold = 0;
}

bool stage_presenting(void)
{
    return presenting;
}

void stage_set_presenting(bool wanted)
{
    if (wanted == presenting)
        return;
    presenting = wanted;
    theme_set_default(presenting ? THEME_CONTRAST : THEME_AUTO);
}
