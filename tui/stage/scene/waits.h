// Bars and countdowns for a thread's wait, and for the task that it runs.
#pragma once

#include "tui/stage/scene/marks.h"

typedef struct {
    Nanos since, deadline;
} TimedWait;

static inline TimedWait timed_wait_of(const ThreadView *thread)
{
    return (TimedWait){.since = thread->since, .deadline = thread->deadline};
}

// It waits for something other than its turn, or the end of its sleep or its computing.
bool is_held_up(const ThreadView *thread);

// "1.5 s".
ShortText time_left_text(const Scene *scene, TimedWait wait);

// Words, a line that runs out, and the time that is left: as much of those as fits.
void draw_countdown(Area row, const Scene *scene, TimedWait wait, Style style, const char *words,
                    const char *fewer_words);

// A bar for the task that the thread runs, or what holds the task up.
void draw_task_progress(Area row, const Scene *scene, const ThreadView *thread);

// For a scale of time: the least of 1, 2, 5, 10, 20… that is no less than `least`.
Nanos round_step(Nanos least);
