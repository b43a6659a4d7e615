// Pasting on screen. Pasted text never acts as keys. If it is a scenario, or Java, Spring
// properties or a log that the importer understands, the learner is offered to open it.
#pragma once

// For ui_set_paste_handler().
void paste_offer(const char *text);
