// The manual's Markdown pages, as md4c reads them.
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    GPtrArray *blocks;  // of CodeBlock
    GPtrArray *links;   // the targets of links and images
    GPtrArray *anchors; // of its headings, as GitHub makes them
} Page;

typedef struct {
    char *language;
    GString *text;
} CodeBlock;

// Every page at the top and under docs/. They last as long as the program.
const GPtrArray *pages_all(void);
