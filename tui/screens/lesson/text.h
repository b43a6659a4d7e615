// What a section says, as pages in the current language. The screen draws them, and `check`
// measures them.
#pragma once

#include "lessons/format/lesson.h"
#include "lessons/player/mend.h"
#include "tui/screens/lesson/question_text.h"

// The room for text at 80×24.
enum { LESSON_COLUMNS = 78, LESSON_PANE_ROWS = 9, LESSON_RECAP_ROWS = 20 };
// While a program is edited: the least for the text, and what that leaves for the Java.
enum { LESSON_MEND_ROWS = 7, LESSON_EDITOR_ROWS = 13 };

typedef enum { TASK_OPEN, TASK_DEMONSTRATING, TASK_DEMONSTRATED, TASK_SOLVED } TaskState;

// The tags of forced page breaks. The first two are a presenter's.
enum { PAGE_REPLIES = 1, PAGE_QUESTION, PAGE_AFTER_FEEDBACK };

typedef enum { MEND_EDITING, MEND_SHOWN, MEND_RUNNING } MendPhase;

typedef struct {
    MendPhase phase;
    CheckState checks[ANSWER_LIMIT];
} MendReading;

// What the learner has done that bears on a section's text.
typedef struct {
    Response earlier; // to the question of the stop before
    Draft draft;      // for this stop's
    int hint;         // the one on show, from 1
    bool is_busy;     // room is short, so help takes the opening's place
    bool is_lost;     // the goal is out of reach, so the warning comes before all else
    bool is_presented;
    TaskState task;
    MendReading mend;
    GuardSet restored;   // the lines that are ticked
    GuardSet attacked;   // those that were at the last attack
    const char *score;   // markup about a solved challenge; optional
    const char *warning; // markup about the try; optional
} Reading;

// A task's goal is left out, since it stays above the pages; one with a list has it on the first.
void lesson_write_section(Pages *pages, const Lesson *lesson, int section, Reading reading);
char *lesson_goal_markup(const Lesson *lesson, int section);
