// Lessons for tests to load, spoil and take. Free each with g_free.
#pragma once

// The whole lesson that docs/writing-lessons.md shows, with `old` replaced by `new` unless NULL.
char *sample_lesson(const char *old, const char *new);

// A challenge: make rival lose its CAS.
extern const char SAMPLE_CHALLENGE[];

// A lesson of the program to mend that the same page shows.
char *sample_mend(const char *old, const char *new);

// And its challenge to put a guard back.
char *sample_restore(const char *old, const char *new);

// Four stops that each ask in another way: a track, a number, an order and several.
char *sample_questions(const char *old, const char *new);
