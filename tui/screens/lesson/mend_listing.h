// A program to mend as Java, with the place of each choice in it. The places are found by writing
// the Java for every option, and seeing where the texts differ.
#pragma once

#include "lessons/player/verify.h"

typedef struct {
    size_t start, end;          // in the text; never empty
    const char *parameter;      // Java's name for what it sets, or NULL
    char *labels[OPTION_LIMIT]; // each option's Java; NULL for one that Java refuses here
} Spot;

typedef struct {
    char *text;
    Spot spots[CHOICE_LIMIT];
    int spot_count;
} MendListing;

// Stands where an option writes nothing.
#define MEND_NOTHING " ⋯ "

// The picks must make a scenario that can be read.
MendListing *mend_listing_new(const Lesson *lesson, int section, Picks picks);
void mend_listing_free(MendListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MendListing, mend_listing_free)

typedef struct {
    size_t start, end;
    int indent; // of a row that continues a line
} ListingRow;

// An array of ListingRow.
GArray *mend_listing_rows(const MendListing *listing, int columns);

// Each choice must have a place of its own, and options that a learner can tell apart.
void mend_listing_check(const Lesson *lesson, int section, Verdict *verdict);
