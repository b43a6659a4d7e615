// What to do about a finding, in plain text in the current language.
#pragma once

#include "engine/advice/remedy.h"

typedef struct {
    const char *label;
    ShortText before, after;
} RemedyRow;

enum { REMEDY_ROWS = 9 };

typedef struct {
    char *text;
    char *java; // lines that each end with a line break; may be empty
    // The figures that the change moved, the most telling first, after a row of headings.
    int row_count;
    RemedyRow rows[REMEDY_ROWS];
} RemedyWords;

// The remedy is NULL if nothing was tried.
RemedyWords remedy_words(const Finding *finding, const Remedy *remedy);
void remedy_words_clear(RemedyWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RemedyWords, remedy_words_clear)

// The gist, for a row or two: "Raise core to 8. latency p99: 22 s → 0.4 s". Free with g_free.
char *remedy_brief(const Finding *finding, const Remedy *remedy);
