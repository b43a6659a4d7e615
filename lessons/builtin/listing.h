// Code to show beside a step: our Java listings in lessons/content/listings/, and the engine's own
// C.
//
// Each .java file there is a whole class, which `make test-jdk` runs in place of the JDK's class of
// that name. The .txt files are sketches, and are not run.
//
// In either, `//= TITLE [VARIANT]` opens a listing, or adds to an earlier one of that name. It ends
// at the next `//=`, which may be bare, or with the block around it. A line may end with `//` and
// tags, with `|` between them:
//
//   @SITE[=RESULT] [NOTE]   the step is taken on this line
//   +SITE[=RESULT] NOTE     the step is shown elsewhere, but has a value for this line too
//   !GUARD                  the line is struck out when that guard is off
//   -8                      the line is left out under JDK 8; this tag comes first
//
// A line that begins with `//8 ` is shown under JDK 8 alone.
//
// Listings are of the thread pool, until a line such as `//: forkjoin virtual` says otherwise. The
// other words for that line are `threadpool`, `scheduled`, `per-task` and `any`.
//
// A note has blanks for the step's values, and no prose. A variant is the setting, the policy or
// the kind of pool or task that the listing is for, where several share their sites.
//
// In C the tag is a line `STEP(SITE, …); // VARIANT`, for the line below it. That line is not
// shown, and nor are the others that only serve to observe the executor.
//
// Everything is loaded on first use, by the main thread, and is never freed.
#pragma once

#include "engine/trace/event.h"
#include "engine/trace/guards.h"
#include "engine/trace/header.h"

#include <glib.h>

#define LISTING_ANY_RESULT RESULT_COUNT

enum { LISTING_TAGS = 4 };

typedef struct {
    Site site; // SITE_NONE after the line's last tag
    Result result;
    bool is_step;
    const char *note; // may be empty
} ListingTag;

typedef struct {
    const char *code;
    int number; // in its file, for C
    ListingTag tags[LISTING_TAGS + 1];
    GuardSet guards;
} ListingLine;

typedef struct {
    const char *title;   // a method, or the path of a C file
    const char *variant; // may be empty
    const ListingLine *lines;
    int length;
    const char *executors; // for Java: the words for those that it is about
} Listing;

typedef enum { LISTING_JAVA, LISTING_JAVA_8, LISTING_C, LISTING_LANGUAGES } ListingLanguage;

static inline ListingLanguage listing_java(const TraceHeader *header)
{
    return header->jdk == JDK_8 ? LISTING_JAVA_8 : LISTING_JAVA;
}

// Of Listing.
const GPtrArray *listing_all(ListingLanguage language);

// The listing in which this step is taken: the variant's, or else one that has no variant. With ""
// any will do. NULL for the steps of scripts and task bodies, for a policy that has no listing, and
// in C for all outside the executor.
const Listing *listing_find(ListingLanguage language, Site site, const char *variant);

// Whether such a run may come to this Java listing.
bool listing_serves(const Listing *listing, const TraceHeader *header);

// The line on which the step is taken, from 0, or -1. LISTING_ANY_RESULT is for a step that is
// still to come, which is shown where it would succeed.
int listing_line_of(const Listing *listing, Site site, Result result);

// The result that tags go by: the step's own, but THREW where afterExecute() is given an exception.
// At a scheduled pool's queue, a leader has WON, a follower has LOST, and a spinner has TIMED_OUT.
Result listing_result(const Event *event);

// The line's first tag that fits the step, or NULL.
const ListingTag *listing_tag(const ListingLine *line, Site site, Result result);
