// The reference to commands and keys, written once for any notation.
#pragma once

#include "tui/cli/command.h"

// Each of these prints one part of a page, and escapes what its notation would misread.
typedef struct {
    void (*section)(const char *title);
    void (*subsection)(const char *title);
    void (*paragraph)(const char *text);
    void (*usage)(const char *line);
    void (*begin_table)(const char *term_heading);
    // `term` is what the user types; it is "" for what only the menu offers.
    void (*row)(const char *term, const char *meaning);
    void (*begin_examples)(void);
    void (*example)(const char *line, const char *meaning);
    void (*end_examples)(void);
} Notation;

void reference_write(const Notation *notation);
