// A question with a few answers, chosen by the arrows and Enter or by their keys. Esc cancels.
//
//     dialog_open(&(Dialog){
//         .title = N_("Replace the file?"), .text = markup, .self = sandbox,
//         .choices = {{.label = N_("Keep it"), .key = 'n'},
//                     {.label = N_("Replace it"), .key = 'y', .run = replace}},
//     });
#pragma once

#include "tui/terminal/keys.h"

enum { DIALOG_MAX_CHOICES = 4 };

typedef struct {
    const char *label;       // N_()
    Key key;                 // optional
    void (*run)(void *self); // called with the dialog closed; NULL only closes it
} DialogChoice;

typedef struct {
    const char *title;                        // N_()
    const char *text;                         // prose, N_() or translated already; it is copied
    DialogChoice choices[DIALOG_MAX_CHOICES]; // the first is selected, so make it the safe one
    void *self;
    void (*destroy)(void *self); // optional: frees `self` once the dialog is gone
} Dialog;

void dialog_open(const Dialog *dialog);
