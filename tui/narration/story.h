// The captions of the story level: one line each, in words that a newcomer already has.
#pragma once

#include "engine/session/session.h"

// For a step that ends a story beat. With reasons, it may speak of core and max. Free with g_free.
char *story_caption(const Session *session, StepNumber step, bool gives_reasons);
