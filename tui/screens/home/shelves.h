// All that can be opened, as the lists of the contents screen.
#pragma once

#include "lessons/builtin/examples.h"
#include "tui/screens/study/tools.h"

typedef enum { SHELF_LESSONS, SHELF_CHALLENGES, SHELF_TOOLS, SHELF_COUNT } ShelfId;

// Strings are borrowed, and in the current language. A heading has only a title.
typedef struct {
    const char *title, *summary;
    bool done, learnt;
    ScoreText score;
    // One of these.
    const CourseEntry *lesson;
    const Tool *tool;
    const Example *example;
} ShelfEntry;

const char *shelf_title(ShelfId shelf);
// An array of ShelfEntry, with the learner's progress as last refreshed.
GArray *shelf_entries(ShelfId shelf);

void shelf_entry_open(const ShelfEntry *entry);
// What opens it from the shell, or NULL. Free it with g_free.
char *shelf_entry_command(const ShelfEntry *entry);

// Markup in two parts, which may stand side by side. The second may be empty.
typedef struct {
    GString *about, *detail;
} Preview;

Preview shelf_entry_preview(const ShelfEntry *entry);
void preview_clear(Preview *preview);
