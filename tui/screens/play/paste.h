// Pasting on screen. Pasted text never acts as keys. If it is a scenario, or Java, Spring
// properties or a log that the importer understands, the learner is offered to open it.
#pragma once

#include "engine/import/import.h"

// For ui_set_paste_handler().
void paste_offer(const char *text);
// The same offer for what was read from a file. It takes the import over, and borrows the path.
void paste_offer_import(Import *import, const char *path);
