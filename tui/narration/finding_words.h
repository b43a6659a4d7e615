// A finding in plain words, in the current language. All of it is plain text, not markup.
#pragma once

#include "engine/metrics/diagnosis.h"

// "The queue keeps growing"
const char *finding_title(FindingKind kind);

// The title, after its pool's name if the run has several. Free these two with g_free.
char *finding_heading(const Finding *finding);
char *finding_evidence(const Finding *finding);

// What to do about any finding of a kind, for where no trial has a better answer. Both are NULL if
// it depends on the run.
typedef struct {
    const char *text;
    const char *java; // lines that each end with a line break
} GeneralAdvice;

GeneralAdvice finding_advice(FindingKind kind);

// The same, as it holds for this one.
GeneralAdvice advice_for_finding(const Finding *finding);
