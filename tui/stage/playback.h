// Moves a session's cursor as real time passes.
//
// Steps take no simulated time, so playing dwells on each for a moment, and lets the clock run only
// between them. The more steps there are in a short stretch of the run, the less it dwells.
#pragma once

#include "tui/stage/stage.h"

typedef enum {
    PLAYBACK_PAUSED,
    PLAYBACK_PLAYING,
    PLAYBACK_ANIMATING, // to a goal, gathering speed if that is far
    PLAYBACK_RUNNING,   // to a goal, as fast as it can
} PlaybackMode;

typedef struct {
    PlaybackMode mode;
    Goal goal;
    double speed;
    double elapsed;  // real seconds in this mode
    double dwell;    // real seconds still to spend on the latest step
    double crowding; // steps lately, by the run's clock
} Playback;

typedef enum { PLAYBACK_GOES_ON, PLAYBACK_ARRIVED, PLAYBACK_ENDED } PlaybackResult;

void playback_start(Playback *playback, PlaybackMode mode, Goal goal);
// Works for a few milliseconds at most. It pauses itself unless it goes on.
PlaybackResult playback_advance(Playback *playback, Session *session, const StageSetup *setup,
                                double seconds);
// Measures that work in steps, not by the machine's clock, so that a recording is always the same.
void playback_count_steps(bool counts);

// The speed that lies so many notches from the one nearest to `speed`.
double playback_notch(double speed, int notches);
