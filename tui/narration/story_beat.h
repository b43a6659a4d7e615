// One beat of the story, on its way to a caption. Shared by the files that choose the caption.
#pragma once

#include "engine/session/session.h"
#include "tui/narration/blanks.h"
#include "tui/narration/story_line.h"

enum { MOST_BEAT_BLANKS = 3 };

typedef struct {
    const Session *session;
    const View *view; // at this step, or a little later
    StepNumber step;
    const Event *event;
    const PoolSpec *pool;
    bool gives_reasons;
    Blank blanks[MOST_BEAT_BLANKS + 1]; // that the sentence needs besides the event's own
} Beat;

static inline void beat_add_blank(Beat *beat, const char *name, int64_t value)
{
    Blank *blank = beat->blanks;
    while (blank->name)
        blank++;
    *blank = (Blank){.name = name, .value = value};
}

// Whether the step was taken inside that method.
bool beat_is_within(const Event *event, Method method);

// Each gives STORY_NONE if the usual caption is right.
StoryLine story_of_schedule(Beat *beat);
StoryLine story_of_stage(Beat *beat);
StoryLine story_of_local(Beat *beat);
StoryLine story_of_program(Beat *beat);
