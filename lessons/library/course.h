// The built-in lessons, challenges and incidents, found by their files:
// lessons/content/course/en/03-execute.md is lesson 3, named "execute". Only their headers are
// read, on first use.
#pragma once

#include "lessons/builtin/builtin.h"
#include "lessons/builtin/language.h"
#include "lessons/format/header.h"

typedef enum { KIND_LESSON, KIND_CHALLENGE, KIND_INCIDENT, KIND_COUNT } LessonKind;

// "lesson", "challenge" or "incident", as files and reports write it.
const char *course_kind_name(LessonKind kind);

// Entries last as long as the program.
typedef struct {
    LessonKind kind;
    int number; // each kind counts from 1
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

// "3" for lesson 3, "c3" for challenge 3, "i3" for incident 3.
typedef struct {
    char text[16];
} CourseLabel;

CourseLabel course_label(const CourseEntry *entry);

// By label or name, in any letter case. NULL if there is none.
const CourseEntry *course_find(const char *wanted);

// The name nearest to a misspelt one, or NULL.
const char *course_nearest_name(const char *wanted);

// Entries in the order in which they are taken.
typedef struct {
    const CourseEntry *const *entries;
    int count;
} CourseOrder;

// The challenges, or for either other kind the lessons with each incident at its chapter's end.
CourseOrder course_order(LessonKind kind);
// The part of that order that is the entry's chapter.
CourseOrder course_chapter(const CourseEntry *entry);
// -1 if it is not there.
int course_place_in(CourseOrder order, const CourseEntry *entry);

// Its neighbours in that order, or NULL at an end.
const CourseEntry *course_next(const CourseEntry *entry);
const CourseEntry *course_previous(const CourseEntry *entry);
