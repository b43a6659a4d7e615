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

// A click on an answer carries its number.
void question_write(Pages *pages, const Question *question, bool is_prediction, Draft draft);

// With an empty response it only gives the answer. A class gets the replies later, all together.
void question_write_feedback(Pages *pages, const Question *question, Response given,
                             bool is_presented);
// On pages of their own, the first of which has this tag.
void question_write_replies(Pages *pages, const Question *question, int tag);

// The right answer, or answers, on one line of markup. Free it with g_free.
char *question_solution_markup(const Question *question);
