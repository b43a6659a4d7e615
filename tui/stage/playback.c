#include "tui/stage/playback.h"

#include "tui/stage/panels/notable.h"

#include <math.h>

enum { STEPS_PER_CLOCK_CHECK = 64, STEPS_PER_SLICE = 20000 /* about as long as work_slice */ };

static const Nanos work_slice = 6 * MILLISECOND;

// In real seconds at normal speed.
static const double plain_dwell = 0.045;
static const double notable_dwell = 0.42;
static const double longest_animated_gap = 1.2;
static const double steady_seconds = 2.0; // then an animation's speed doubles every second
static const double crowded = 150;        // steps in a second of the run, at which dwelling halves
static const double few_copies = 20;

static bool counts_steps;

void playback_count_steps(bool counts)
{
    counts_steps = counts;
}

void playback_start(Playback *playback, PlaybackMode mode, Goal goal)
{
    *playback = (Playback){.mode = mode, .goal = goal, .speed = playback->speed};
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

// A statement with thousands of copies tells at once that a crowd is coming.
static double weight_of(const View *view)
{
    const StatementInfo *statement = header_statement(view->header, view->last.statement);
    bool has_copies = statement && statement->purpose == PURPOSE_OFFER;
    return has_copies ? MAX(sqrt(statement->copies / few_copies), 1) : 1;
}

static void dwell_on(Playback *playback, const View *view, Nanos gap)
{
    playback->crowding = playback->crowding * exp(-(double)gap / SECOND) + weight_of(view);
    double pace = pace_of(playback);
    double dwell = step_is_notable(&view->last) ? notable_dwell : plain_dwell;
    playback->dwell = dwell / (pace * MAX(pace, 1)) / (1 + pow(playback->crowding / crowded, 3));
}

// Spends real seconds on the dwell, then on the clock. True if the next step is due.
static bool wait_for_step(Playback *playback, Session *session, double *seconds)
{
    double dwelt = MIN(playback->dwell, *seconds);
    playback->dwell -= dwelt;
    *seconds -= dwelt;
    if (playback->dwell > 0)
        return false;
    Nanos next = session_next_time(session);
    Nanos now = session_now(session);
    if (next == FOREVER || next <= now)
        return true;

    double rate = pace_of(playback) * SECOND;
    if (playback->mode == PLAYBACK_ANIMATING)
        rate = MAX(rate, (double)(next - session_view(session)->last.time) / longest_animated_gap);
    double needed = (double)(next - now) / rate;
    if (needed > *seconds) {
        session_pass_time(session, now + (Nanos)(*seconds * rate));
        return false;
    }
    *seconds -= needed;
    return true;
}

static bool is_at_bound(const Playback *playback, const StageSetup *setup, StepNumber step)
{
    return (playback->goal.step > 0 && step >= playback->goal.step) ||
           (playback->goal.fenced && setup->fenced && step >= setup->fence);
}

static PlaybackResult take_step(Playback *playback, Session *session, const StageSetup *setup)
{
    Nanos before = session_view(session)->last.time;
    if (!session_forward(session))
        return PLAYBACK_ENDED;
    const View *view = session_view(session);
    if (playback->goal.reached && playback->goal.reached(playback->goal.context, view))
        return PLAYBACK_ARRIVED;
    if (is_at_bound(playback, setup, view->step))
        return PLAYBACK_ARRIVED;

    if (playback->mode != PLAYBACK_RUNNING && !setup->flows)
        dwell_on(playback, view, view->last.time - before);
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
    playback->elapsed += seconds;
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
    if (result != PLAYBACK_GOES_ON)
        playback->mode = PLAYBACK_PAUSED;
    return result;
}
