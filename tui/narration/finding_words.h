// A finding in plain words, in the current language. All of it is plain text, not markup.
#pragma once

#include "engine/metrics/diagnosis.h"

// "The queue keeps growing"
const char *finding_title(FindingKind kind);

// Free with g_free.
char *finding_evidence(const Finding *finding);

// What to do about any finding of a kind, for where no trial has a better answer. Both are NULL if
// it depends on the run.
typedef struct {
    const char *text;
    const char *java; // lines that each end with a line break
} GeneralAdvice;

GeneralAdvice finding_advice(FindingKind kind);
