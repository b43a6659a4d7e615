// What the lab's figures are called, what they mean, and their values rounded for reading.
#pragma once

#include "engine/metrics/figures.h"
#include "tui/narration/names.h"

// In the current language. The meaning is prose.
const char *figure_label(Figure figure);
const char *figure_meaning(Figure figure);

// "18,012", "12.5", "3.2%", "298/s", "1.25 s"; "-" for NAN.
ShortText amount_text(Measure measure, double value);
ShortText figure_text(const Figures *figures, Figure figure);
ShortText time_text(Nanos time);

// False for one that does not apply to this run, and would only take up room.
bool figure_applies(const Figures *figures, Figure figure);

// The figures worth a row when runs are set side by side, the most telling first.
enum { KEY_FIGURE_COUNT = 15 };
extern const Figure key_figures[KEY_FIGURE_COUNT];
