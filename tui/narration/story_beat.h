// One beat of the story, on its way to a caption. Shared by the files that have the sentences.
#pragma once

#include "engine/session/session.h"
#include "tui/narration/blanks.h"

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

// Each gives a sentence that is still to be translated, or NULL if the usual one is right.
const char *story_of_schedule(Beat *beat);
const char *story_of_stage(Beat *beat);
const char *story_of_local(Beat *beat);
const char *story_of_program(Beat *beat);
