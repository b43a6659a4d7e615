// The presenter's cue: a small file in the state folder, by which a second terminal follows the
// class. It is no record: each cue replaces the last, and the file goes when the lesson closes.
#pragma once

#include "lessons/builtin/language.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *lesson, *stop;      // plain headings
    char *next_click, *notes; // markup
} CueWords;

typedef struct {
    CueWords in[LANGUAGE_COUNT];
    int64_t began; // by g_get_real_time()
} Cue;

void cue_clear(Cue *cue);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cue, cue_clear)

// A failure is not reported, since the class would see the report.
void cue_post(const Cue *cue);
// Leaves another presenter's alone.
void cue_withdraw(void);

// False, with the cue empty, unless a presenter that still runs has posted one.
bool cue_read(Cue *cue);
