// What an import found, in the user's language. Free each result with g_free().
#pragma once

#include "engine/import/import.h"

// The scenario of a pool, counted from 1, with the notes as its comments; or NULL and a problem.
char *import_text(const Import *import, int pick, Problem *problem);

// The notes alone, as prose, down to those of kind `last`, which must come before NOTE_LINE.
char *import_prose(const Import *import, int pick, NoteKind last);
