// A window of prose (see prose.h) to read and scroll. Enter, Esc or q closes it.
#pragma once

#include "tui/widgets/actions.h"

// The title is N_() or a user's text. Both strings are copied.
void page_open(const char *title, const char *markup);

// Returns markup in the current language, which the page frees with g_free().
typedef char *PageWriter(void *self);

// A page that is written again when the language changes. `self` must outlive it.
void page_open_written(const char *title, PageWriter *write, void *self);

// A written page that follows the work of a screen below it, and may have keys of its own.
typedef struct {
    const char *title;
    PageWriter *write;
    int (*edition)(void *self); // it is written again when this changes
    const ActionTable *actions;
    void *self;
} PageSetup;

void page_open_with(const PageSetup *setup);
