// The built-in lessons and challenges, found by their files:
// lessons/content/course/en/03-execute.md is lesson 3, named "execute". Only their headers are
// read, on first use.
#pragma once

#include "lessons/builtin/builtin.h"
#include "lessons/builtin/language.h"
#include "lessons/format/header.h"

typedef enum { KIND_LESSON, KIND_CHALLENGE, KIND_COUNT } LessonKind;

// Entries last as long as the program.
typedef struct {
    LessonKind kind;
    int number; // lessons and challenges each count from 1
    char *name;
    const BuiltinFile *original;
    const BuiltinFile *translation; // NULL if there is none
    LessonHeader *headers;          // by language; for course_header()
} CourseEntry;

typedef struct {
    const CourseEntry *entries; // by number
    int count;
} CourseList;

CourseList course_list(LessonKind kind);

// The title, chapter, summary and keywords in a language.
const LessonHeader *course_header(const CourseEntry *entry, Language language);

// "3" for lesson 3, "c3" for challenge 3.
typedef struct {
    char text[16];
} CourseLabel;

CourseLabel course_label(const CourseEntry *entry);

// By label or name, in any letter case. NULL if there is none.
const CourseEntry *course_find(const char *wanted);

// The name nearest to a misspelt one, or NULL.
const char *course_nearest_name(const char *wanted);

// The next of its kind, or NULL after the last.
const CourseEntry *course_next(const CourseEntry *entry);
// The one before, or NULL for the first.
const CourseEntry *course_previous(const CourseEntry *entry);
