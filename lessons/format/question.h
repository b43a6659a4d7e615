// A stop's question, and whether a learner's response to it is right.
#pragma once

#include "engine/trace/guards.h"
#include "lessons/conditions/condition.h"

enum { ANSWER_LIMIT = 9, NO_ANSWER = -1 };

typedef enum {
    ASK_ONE,
    ASK_NUMBER, // typed; the answers are the right one and the likely mistakes
    ASK_TRACK,  // an answer for each way through execute(), in their order
    ASK_ORDER,  // the answers are events, and have been shuffled
    ASK_SEVERAL,
} AskKind;

typedef struct {
    char *text;
    char *reply;      // NULL if there is none
    Condition *means; // what is true at the next stop if this answer is right; may be NULL
    Guard guard;      // for a gap in the executor: the line that is missing
    bool is_right;
    int rank; // its place in the file, which for an event is its place in time
    Place place;
} Answer;

// Once it has joined its original, a translation's has the same kind, marks and order.
typedef struct {
    char *text; // NULL if the stop asks nothing
    AskKind kind;
    Answer answers[ANSWER_LIMIT];
    int answer_count;
    Place place;
} Question;

void question_clear(Question *question);

// Checks the answers against the kind, and shuffles events.
bool question_finish(Question *question, Problem *problem);
// False if the translation marks other answers, or gives other numbers.
bool question_follow(Question *translation, const Question *original);

// The first that is right, or NO_ANSWER for events.
int question_right_answer(const Question *question);
// The event that happens nth, from 0.
int question_event_at(const Question *question, int rank);
// What follows the number in every answer, or else "".
const char *question_unit(const Question *question);

// What the learner typed: a number, or the digits of answers, which count from 1. It is empty until
// then.
typedef struct {
    char keys[ANSWER_LIMIT + 1];
} Response;

static inline bool response_is_empty(const Response *response)
{
    return !response->keys[0];
}

// One that gives this answer, and nothing else.
Response question_response_with(const Question *question, int answer);
Response question_solution(const Question *question);

// Where the answer stands among those chosen, from 1; 0 if it is not there.
int response_place_of(const Response *response, int answer);
// Adds a key at the end, if there is room.
void response_add(Response *response, char key);
// Takes the answer out if it is there, and otherwise adds it.
void response_toggle(Response *response, int answer);

bool response_is_complete(const Question *question, const Response *response);
bool response_is_right(const Question *question, const Response *response);
// The answer whose reply suits a wrong response: the one chosen, the first that is wrongly ticked
// or left, or the first event to come too early. NO_ANSWER for a number that nobody foresaw.
int response_mistake(const Question *question, const Response *response);
