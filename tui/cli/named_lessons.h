// The lessons that a command line names: by number, name, range, file, folder or playlist.
#pragma once

#include "lessons/library/playlist.h"

// A built-in lesson, or else a file. No path, once the reason is printed, if it is neither.
LessonFile cli_find_lesson(const char *wanted);

// An array of LessonFile for these operands, which end with NULL. NULL once the reason is printed.
GArray *cli_find_lessons(const char *const *operands);
// The same, but no operands mean the short track.
GArray *cli_find_lessons_or_short_track(const char *const *operands);

// NULL once the reason is printed.
Playlist *cli_load_playlist(const char *wanted);
