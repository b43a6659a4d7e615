// What a shell offers for an operand or for an option's value.
#pragma once

#include "tui/cli/command.h"

#include <glib.h>

typedef struct {
    const char *word;
    const char *about; // "" if the word explains itself
} OfferedWord;

typedef struct {
    GArray *words; // of OfferedWord; no word needs quoting
    bool files;
} Offer;

// With NULL, the commands themselves.
Offer offer_for_operands(const Command *command);
Offer offer_for_value(const Option *option);

// The words with spaces between. Free it with g_free().
char *offer_joined(const Offer *offer);

void offer_clear(Offer *offer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Offer, offer_clear)
