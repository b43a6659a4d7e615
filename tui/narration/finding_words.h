// A finding in plain words, in the current language. All of it is plain text, not markup.
#pragma once

#include "engine/metrics/diagnosis.h"

// "The queue keeps growing"
const char *finding_title(FindingKind kind);

typedef struct {
    char *evidence;
    char *remedy;
    char *java; // lines that each end with a line break
} FindingWords;

FindingWords finding_words(const Finding *finding);
void finding_words_clear(FindingWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FindingWords, finding_words_clear)
