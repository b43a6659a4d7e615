// All that can be opened, as the lists of the contents screen.
#pragma once

#include "lessons/builtin/examples.h"
#include "tui/screens/study/tools.h"

typedef enum { TAB_LESSONS, TAB_CHALLENGES, TAB_TOOLS, TAB_COUNT } TabId;

// Strings are borrowed, and in the current language. A heading has only a title.
typedef struct {
    const char *title, *summary;
    bool done, learnt;
    ShortText score;
    // One of these.
    const CourseEntry *lesson;
    const Tool *tool;
    const Example *example;
} ContentsEntry;

const char *tab_title(TabId tab);
// An array of ContentsEntry, with the learner's progress as last refreshed.
GArray *entries_of_tab(TabId tab);

void entry_open(const ContentsEntry *entry);
// What opens it from the shell, or NULL. Free it with g_free.
char *entry_command(const ContentsEntry *entry);

// Markup in two parts, which may stand side by side. The second may be empty.
typedef struct {
    GString *about, *detail;
} Preview;

Preview entry_preview(const ContentsEntry *entry);
void preview_clear(Preview *preview);
