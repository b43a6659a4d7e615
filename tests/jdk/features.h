// Counts scenarios by what they use, so that a feature cannot drop out of the comparison unseen.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum { TALLY_MATCHED, TALLY_SET_ASIDE, TALLY_COUNT } Tally;

typedef struct Features Features;

Features *features_new(void);
void features_free(Features *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Features, features_free)

// `answer` is the JDK's, in the form of answer.h.
void features_count(Features *features, const char *scenario, const char *answer, Tally tally);

// Prints the counts. False if more than a quarter of any feature's scenarios were set aside, or if
// a long comparison never used a feature that this JDK has.
bool features_report(const Features *features, int jdk);
