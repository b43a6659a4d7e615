// A lesson with its translation, from the built-in course or from disk. On disk, NAME.zh.md
// translates NAME.md, and zh/NAME.md translates en/NAME.md.
#pragma once

#include "lessons/format/lesson.h"
#include "lessons/library/course.h"

typedef struct {
    const CourseEntry *entry; // NULL for a file on disk
    char *path;               // of the original
    char *translation_path;   // NULL if there is none
    // Both halves of a lesson that is made up in memory; `path` then only names it.
    char *text, *translated_text;
    // To play only a part: where it opens, and the section after its last (0 for none).
    int first_section, end_section;
} LessonFile;

// Going by its extension.
bool path_is_lesson(const char *path);

LessonFile lesson_file_built_in(const CourseEntry *entry);

// The path may be that of either half of a pair.
LessonFile lesson_file_at(const char *path);

// A built-in one, or a file under a folder named "incidents".
bool lesson_file_is_incident(const LessonFile *file);

LessonFile lesson_file_copy(const LessonFile *file);
void lesson_file_clear(LessonFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LessonFile, lesson_file_clear)

// A problem, and which of several files has it.
typedef struct {
    const char *path; // lasts as long as the program
    Problem problem;
} Fault;

// Reads it afresh. NULL and a fault if either half is wrong.
Lesson *lesson_file_load(const LessonFile *file, Fault *fault);

// The same for a caller that has no use for the problem.
Lesson *lesson_file_peek(const LessonFile *file);
