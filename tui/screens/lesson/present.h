// The lesson screen before a class. Each click can be taken back, and whatever is for the teacher
// alone goes to the cue, which `poolscope notes --follow` shows.
#pragma once

#include "tui/screens/lesson/internal.h"

// N_(): what PgDn does now, in a word or two.
const char *present_click_label(const LessonScreen *screen);
// PgUp. At a lesson's start it crosses to the lesson before.
void present_click_back(LessonScreen *screen);

// Posts the cue if the presenter has moved, or withdraws it outside presenter mode.
void present_post_cue(const LessonScreen *screen);
// The next one is posted whatever it says, as when the lesson has been read again.
void present_forget_cue(void);
void present_withdraw_cue(void);
