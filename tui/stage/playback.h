// Moves a session's cursor as real time passes.
//
// Steps take no simulated time, so playing holds each beat for long enough to read its caption, and
// lets the clock run between them. Where there are too many to read, it hurries, with no captions.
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
    DetailLevel level;
    double elapsed;  // real seconds in this mode, apart from reading
    double hold;     // real seconds before the next step may be taken
    double crowding; // beats lately, by the run's clock
    Nanos last_beat;
    int beats, beats_left; // on the way to a goal that is a step; otherwise 0
    StepNumber told;       // the beat whose caption is on show, or 0
} Playback;

typedef enum { PLAYBACK_GOES_ON, PLAYBACK_ARRIVED, PLAYBACK_ENDED } PlaybackResult;

void playback_start(Playback *playback, const Session *session, PlaybackMode mode, Goal goal);

// Works for a few milliseconds at most. It pauses itself unless it goes on.
PlaybackResult playback_advance(Playback *playback, Session *session, const StageSetup *setup,
                                double seconds);

// Single steps go by too fast to be told, so at that level the captions are the story's.
static inline DetailLevel playback_told_level(const Playback *playback)
{
    return playback->level == DETAIL_STEP ? DETAIL_STORY : playback->level;
}

// Measures that work in steps, not by the machine's clock, so that a recording is always the same.
void playback_count_steps(bool counts);

// The speed that lies so many notches from the one nearest to `speed`.
double playback_notch(double speed, int notches);
