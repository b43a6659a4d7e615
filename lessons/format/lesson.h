// A lesson, loaded from its Markdown. docs/writing-lessons.md is the format.
//
// A translation is a Lesson with the same sections that holds only words. All text is markup, as
// markdown.h describes it.
#pragma once

#include "engine/scenario/scenario.h"
#include "lessons/builtin/language.h"
#include "lessons/format/choices.h"
#include "lessons/format/header.h"
#include "lessons/format/question.h"

enum { SECTION_LIMIT = 200 };

typedef enum { SECTION_STOP, SECTION_TASK, SECTION_RECAP } SectionKind;

typedef struct {
    SectionKind kind;
    Place place;
    char *title;
    GPtrArray *former_titles; // from `was:`, in either language
    GString *prose;
    GString *notes;     // for the teacher
    GString *interview; // the 30-second answer

    Excerpt pool;      // the scenario that starts here; no text if the one before goes on
    int pool_section;  // the section that its scenario starts in
    Moment *at;        // NULL to stay where the section before was
    Excerpt show;      // the panels' names; no text to keep those of the section before
    GPtrArray *claims; // of Condition
    Question question;

    // A task's.
    Condition *goal;
    char *goal_text;
    GPtrArray *hints;
    Excerpt solution;
    GString *why; // shown once it is solved

    // A task to mend the program has these in place of the goal and the solution.
    bool is_mend;
    Choices *choices; // NULL in a translation
    Question checks;  // its answers must all hold when the run has ended

    // So has a task to restore guards: its answers are the executor's missing lines.
    bool is_restore;
    Question gaps;
} Section;

typedef struct Lesson Lesson;
struct Lesson {
    LessonHeader header;
    Section *sections;
    int section_count;
    Jdk jdk;             // that its scenarios prefer: the chosen one, as it was read
    Lesson *translation; // into Chinese; NULL if there is none
};

// NULL and a problem if the text is wrong.
Lesson *lesson_parse(const char *bytes, size_t size, Problem *problem);

// Adds the translation. False and a problem, with a place in it, unless the two line up.
bool lesson_translate(Lesson *lesson, const char *bytes, size_t size, Problem *problem);

void lesson_free(Lesson *lesson);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lesson, lesson_free)

// The words in that language, or else the original's.
const Lesson *lesson_words(const Lesson *lesson, Language language);

// A challenge is a lesson that opens with its task, unless that is to mend the program.
bool lesson_is_challenge(const Lesson *lesson);

// A fresh copy of the scenario that a section plays in.
Scenario *lesson_scenario(const Lesson *lesson, int section, Problem *problem);
// The same for a task to mend the program, with these options.
Scenario *lesson_mended_scenario(const Lesson *lesson, int section, Picks picks, Problem *problem);
