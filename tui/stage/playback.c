#include "tui/stage/playback.h"

#include <math.h>

enum { STEPS_PER_CLOCK_CHECK = 64, STEPS_PER_SLICE = 20000 /* about as long as work_slice */ };

static const Nanos work_slice = 6 * MILLISECOND;

// In real seconds at normal speed.
static const double step_hold = 0.05;
static const double reading_holds[] = {[DETAIL_STORY] = 1.5, [DETAIL_METHOD] = 2.4};
static const double hurried_hold = 0.5;  // enough to follow a task with the eye
static const double longest_hurry = 5.0; // for all the beats on the way to a stop
static const double longest_animated_gap = 1.2;
static const double steady_seconds = 6.0; // then an animation's speed doubles every second

static const double crowded = 20; // beats in a second of the run, which are too many to tell
enum {
    FEW_COPIES = 12,
    ALL_TOLD = 9,
    FIRST_TOLD = 6,
    LAST_TOLD = 2,
    MANY_BEATS = 40,
    STEPS_COUNTED = 20000
};

static bool counts_steps;

void playback_count_steps(bool counts)
{
    counts_steps = counts;
}

static int count_beats(const Playback *playback, const Session *session)
{
    StepNumber from = session_view(session)->step, to = playback->goal.step;
    if (to > session_last(session) || to - MIN(to, from) > STEPS_COUNTED)
        return STEPS_COUNTED;
    int beats = 0;
    for (StepNumber step = from + 1; step <= to; step++)
        beats += beat_ends_at(session, step, playback_told_level(playback));
    return beats;
}

void playback_start(Playback *playback, const Session *session, PlaybackMode mode, Goal goal)
{
    *playback =
        (Playback){.mode = mode, .goal = goal, .speed = playback->speed, .level = playback->level};
    if (mode == PLAYBACK_ANIMATING)
        playback->beats = playback->beats_left = count_beats(playback, session);
}

double playback_notch(double speed, int notches)
{
    static const double speeds[] = {0.1, 0.25, 0.5, 1, 2, 4, 10, 30, 100, 1000};
    int last = G_N_ELEMENTS(speeds) - 1;
    int nearest = 0;
    while (nearest < last && speed * speed > speeds[nearest] * speeds[nearest + 1])
        nearest++;
    return speeds[CLAMP(nearest + notches, 0, last)];
}

static double pace_of(const Playback *playback)
{
    const double most_doublings = 30;
    if (playback->mode != PLAYBACK_ANIMATING)
        return playback->speed;
    return playback->speed * exp2(CLAMP(playback->elapsed - steady_seconds, 0, most_doublings));
}

// A statement with many copies tells at once that a crowd is coming.
static double weight_of(const View *view)
{
    const StatementInfo *statement = header_statement(view->header, view->last.statement);
    bool has_copies = statement && statement->purpose == PURPOSE_OFFER;
    return has_copies && statement->copies > FEW_COPIES ? crowded * sqrt(statement->copies) / 4 : 1;
}

static bool can_be_read(const Playback *playback, const View *view)
{
    if (playback->speed > 1 || view->header->has_load)
        return false;
    // On a long way to a stop, the first beats set the pattern and the last ones make the point.
    int passed = playback->beats - playback->beats_left;
    bool nears_goal = playback->beats < STEPS_COUNTED && playback->beats_left < LAST_TOLD;
    if (playback->beats > 0)
        return playback->beats <= ALL_TOLD || nears_goal ||
               passed <= (playback->beats < MANY_BEATS ? FIRST_TOLD : LAST_TOLD);
    return playback->crowding < crowded;
}

static void hold_beat(Playback *playback, const View *view)
{
    Nanos gap = view->last.time - playback->last_beat;
    playback->last_beat = view->last.time;
    playback->crowding = playback->crowding * exp(-(double)gap / SECOND) + weight_of(view);
    playback->beats_left--;
    playback->told = can_be_read(playback, view) ? view->step : 0;
    double pace = pace_of(playback);
    if (playback->told)
        playback->hold = reading_holds[playback_told_level(playback)] / playback->speed;
    else if (playback->beats > 0)
        playback->hold = MIN(hurried_hold, longest_hurry / playback->beats) / pace;
    else
        playback->hold =
            hurried_hold / (pace * MAX(pace, 1)) / (1 + pow(playback->crowding / crowded, 2));
}

static void hold_step(Playback *playback, const Session *session)
{
    const View *view = session_view(session);
    if (beat_ends_at(session, view->step, playback_told_level(playback)))
        hold_beat(playback, view);
    else if (playback->level == DETAIL_STEP && playback->speed <= 1 &&
             playback->beats <= ALL_TOLD && playback->crowding < crowded && !view->header->has_load)
        playback->hold = step_hold / playback->speed;
}

// Spends real seconds on the hold and on the clock, which run together. True if the next step is
// due.
static bool wait_for_step(Playback *playback, Session *session, double *seconds)
{
    Nanos next = session_next_time(session), now = session_now(session);
    double rate = pace_of(playback) * SECOND;
    if (playback->mode == PLAYBACK_ANIMATING && next != FOREVER)
        rate = MAX(rate, (double)(next - session_view(session)->last.time) / longest_animated_gap);
    double on_clock = next == FOREVER || next <= now ? 0 : (double)(next - now) / rate;
    double needed = MAX(on_clock, playback->hold), spent = MIN(needed, *seconds);
    playback->hold = MAX(playback->hold - spent, 0);
    *seconds -= spent;
    if (spent < needed && on_clock > 0)
        session_pass_time(session, now + (Nanos)((double)(next - now) * spent / needed));
    return spent >= needed;
}

static bool is_at_bound(const Playback *playback, const StageSetup *setup, StepNumber step)
{
    return (playback->goal.step > 0 && step >= playback->goal.step) ||
           (playback->goal.fenced && setup->fenced && step >= setup->fence);
}

static PlaybackResult take_step(Playback *playback, Session *session, const StageSetup *setup)
{
    if (!session_forward(session))
        return PLAYBACK_ENDED;
    const View *view = session_view(session);
    if (playback->goal.reached && playback->goal.reached(playback->goal.context, view))
        return PLAYBACK_ARRIVED;
    if (is_at_bound(playback, setup, view->step))
        return PLAYBACK_ARRIVED;

    if (playback->mode != PLAYBACK_RUNNING && !setup->flows)
        hold_step(playback, session);
    return PLAYBACK_GOES_ON;
}

static bool is_slice_over(int steps, Nanos deadline)
{
    if (counts_steps)
        return steps > STEPS_PER_SLICE;
    return steps % STEPS_PER_CLOCK_CHECK == 0 && nanos_now() > deadline;
}

PlaybackResult playback_advance(Playback *playback, Session *session, const StageSetup *setup,
                                double seconds)
{
    playback->elapsed += playback->told ? 0 : seconds;
    Nanos deadline = nanos_now() + work_slice;
    PlaybackResult result = is_at_bound(playback, setup, session_view(session)->step)
                                ? PLAYBACK_ARRIVED
                                : PLAYBACK_GOES_ON;
    for (int steps = 1; result == PLAYBACK_GOES_ON; steps++) {
        if (is_slice_over(steps, deadline))
            break;
        if (playback->mode != PLAYBACK_RUNNING && !wait_for_step(playback, session, &seconds))
            break;
        result = take_step(playback, session, setup);
    }
    if (result == PLAYBACK_ENDED && playback->goal.is_awaited && session_may_grow(session))
        return PLAYBACK_GOES_ON;
    if (result != PLAYBACK_GOES_ON)
        playback->mode = PLAYBACK_PAUSED;
    return result;
}
