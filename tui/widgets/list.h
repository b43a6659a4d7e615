// A scrolling list with one selected row. It holds no items, only their number, and draws only the
// rows in view, so a million cost no more than ten. Fill in the first fields and leave the rest 0:
//
//     home->list = (List){.self = home, .count = 24, .draw_row = draw_lesson, .choose = open};
//     actions_add(set, &list_actions, &home->list);
//
// On a full screen, ↓ past the last row opens the menu, which must be in reach of the arrows.
#pragma once

#include "tui/widgets/scroll.h"

typedef struct {
    void *self;
    int count; // may be changed at any time; after that, filter again if there is a filter
    // The list draws the mark and the band of the selected row itself.
    void (*draw_row)(void *self, Area row, int item, bool selected);
    void (*choose)(void *self, int item);                      // on Enter or a click; optional
    bool (*is_heading)(void *self, int item);                  // cannot be selected; optional
    bool (*matches)(void *self, int item, const char *filter); // optional; see text_matches()
    int (*rank)(void *self, int item, const char *filter);     // optional; low ranks come first
    bool closes_screen; // choosing closes the top screen before `choose` is called
    bool lacks_focus;   // another list has the keys, so no row is marked

    int cursor; // among the rows that pass the filter
    Scroll scroll;
    GArray *filtered; // the items that pass; NULL while there is no filter
} List;

// ↑ ↓ PgUp PgDn Home End, the wheel, and Enter if the list has `choose`.
extern const ActionTable list_actions;

void list_draw(List *list, Area area);
// The selected item, or -1 if there is none.
int list_selected(List *list);
void list_select(List *list, int item);
// Keeps the items that match. "" keeps all, and frees what a filter held: do that when done.
void list_filter(List *list, const char *filter);
