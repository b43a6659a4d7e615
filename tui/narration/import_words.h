// What an import found, in the user's language. Free each result with g_free().
#pragma once

#include "engine/import/import.h"

// A scenario, with the notes as its comments. NULL and a problem if it is past a limit.
char *import_text(const Import *import, Problem *problem);

// The notes alone, as prose, down to those of kind `last`, which must come before NOTE_LINE.
char *import_prose(const Import *import, NoteKind last);
