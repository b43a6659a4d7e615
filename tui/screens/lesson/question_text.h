// A question and the feedback on it, as text in the current language. Each takes the question from
// lesson_words().
#pragma once

#include "lessons/format/question.h"
#include "tui/screens/lesson/pages.h"

// A response that is still being made.
typedef struct {
    Response response;
    int selected; // the answer that the arrows have marked, or NO_ANSWER
} Draft;

// The id of the row in which a number is typed. An answer's row has the answer's number.
enum { QUESTION_NUMBER_FIELD = ANSWER_LIMIT + 1 };

void question_write(Pages *pages, const Question *question, bool is_prediction, Draft draft);
// Keys to click, beside that field.
void question_draw_keypad(Area field);

// With an empty response it only gives the answer. A class gets the replies later, all together.
void question_write_feedback(Pages *pages, const Question *question, Response given,
                             bool is_presented);
// On pages of their own, the first of which has this tag.
void question_write_replies(Pages *pages, const Question *question, int tag);

// The right answer, or answers, on one line of markup. Free it with g_free.
char *question_solution_markup(const Question *question);
