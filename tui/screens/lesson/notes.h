// What a teacher sees and a class must not: notes, answers and minutes. All is in the current
// language, and to be freed with g_free.
#pragma once

#include "lessons/library/playlist.h"

// Plain text: "3 · execute(): four ways in", and "Stop 2 of 9 · Below core".
char *notes_lesson_heading(const LessonFile *file, const Lesson *lesson);
char *notes_stop_heading(const Lesson *lesson, int section);

// These two are markup, which is empty if there is nothing to say.
// A stop's notes, then its question and answer, or its task and hints.
char *notes_on_stop(const Lesson *lesson, int section);
// The minutes and the notes that a playlist gives one of its lessons.
char *notes_on_item(const Playlist *playlist, guint index);

// Appends markup as a paragraph of its own, unless it is empty.
void notes_append(GString *markup, const char *paragraph);
