// What a screen lets the user do. These tables alone drive the keys, the footer, the menu and the
// help, so none of them can fall out of step.
//
//     static const UiAction time_actions[] = {
//         {.keys = {KEY_LEFT, 'p'}, .label = N_("step"), .help = N_("Go one step back"),
//          .footer = FOOTER_HIGH, .enabled = has_past, .run_with = step_by, .argument = -1},
//         {.keys = {KEY_RIGHT, 'n'}, .label = N_("step"), .help = N_("Go one step on"),
//          .footer = FOOTER_HIGH, .run_with = step_by, .argument = 1},
//     };
//     static const ActionTable time_table = {.group = N_("Time"), ACTIONS(time_actions)};
//
// Neighbours with one label share a place in the footer: "←→ step", "1-3 answer". A key runs the
// first enabled action that has it, and the common actions (m ↓ L ? q Esc) come last.
#pragma once

#include "tui/terminal/keys.h"

#include <glib.h>

enum { ACTION_MAX_KEYS = 4 };

// The footer has five places. They go to the highest, and among equals to the earliest.
typedef enum {
    FOOTER_NEVER,
    FOOTER_LOW, // only to make up three
    FOOTER_NORMAL,
    FOOTER_HIGH,
    FOOTER_ALWAYS, // q is the last of these, so a screen with four of its own hides it
    FOOTER_PINNED, // "? more" and a window's Esc, which stand at the end
} FooterPriority;

typedef struct {
    Key keys[ACTION_MAX_KEYS]; // the first is shown; with none, only the menu has it
    const char *label;         // N_(): a word or two for the footer
    const char *help;          // N_(): up to 50 columns, for the menu and help; NULL hides it there
    FooterPriority footer;
    bool (*enabled)(void *self);              // NULL means always
    const char *(*current_label)(void *self); // N_(), in place of `label`: "play" or "pause"
    void (*run)(void *self);
    void (*run_with)(void *self, int argument); // in place of `run`
    int argument;
    bool (*enabled_with)(void *self, int argument); // in place of `enabled`
} UiAction;

typedef struct {
    const char *group; // N_(): the heading in the menu and help; tables may share one
    const UiAction *actions;
    size_t count;
    bool not_in_menu; // for keys that only move about, which a menu cannot usefully offer
} ActionTable;

#define ACTIONS(array) .actions = (array), .count = G_N_ELEMENTS(array)

typedef struct {
    const UiAction *action;
    const ActionTable *table;
    void *self;
    FooterPriority footer; // the action's own, unless the screen has changed it for now
} BoundAction;

enum { ACTION_SET_CAPACITY = 128 };

// The actions of a screen at one moment.
typedef struct {
    BoundAction items[ACTION_SET_CAPACITY];
    int count;
} ActionSet;

// Adds a table, whose callbacks will be given `self`.
void actions_add(ActionSet *set, const ActionTable *table, void *self);

// For a screen that knows better than a shared table what matters now. The first gives a priority
// to what this key runs, and the second lowers all from the nth action on to at most that.
void actions_set_footer(ActionSet *set, Key key, FooterPriority priority);
void actions_limit_footer(ActionSet *set, int first, FooterPriority priority);

// The action that this key runs now, or NULL.
const BoundAction *actions_find(const ActionSet *set, Key key);
// Whether any action has this key, enabled or not.
bool actions_have_key(const ActionSet *set, Key key);
// The first of the action's keys that no earlier action takes from it, or KEY_NONE.
Key actions_key_of(const ActionSet *set, const BoundAction *bound);
// Brings the actions of each group together, and otherwise keeps their order.
void actions_sort_by_group(ActionSet *set);

bool bound_action_enabled(const BoundAction *bound);
void bound_action_run(const BoundAction *bound);
