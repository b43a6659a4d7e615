// Fits printed lines to a width, in more or less detail.
#pragma once

#include "tui/stage/program/printout.h"
#include "tui/terminal/theme.h"

typedef enum {
    DETAIL_HEADLINE, // an exception's class, and a short message
    DETAIL_PLACE,    // with its causes, and the program's own frames
    DETAIL_FIGURES,  // with the pool's figures in the message
    DETAIL_MESSAGE,  // with the whole message, and a count of the JDK's frames
    DETAIL_ALL,
    DETAIL_COUNT
} Detail;

enum { PACKAGES_FROM = 90 }; // columns; narrower frames leave out packages and modules

typedef struct {
    char *text;
    Style style;
    const char *aside; // borrowed from the line; or NULL
} ConsoleRow;

// Of ConsoleRow, from an array of PrintedLine. Free with g_array_unref.
GArray *folding_rows(const GArray *lines, Detail detail, int width);
