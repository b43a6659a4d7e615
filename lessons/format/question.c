#include "lessons/format/question.h"

#include "engine/base/random.h"

#include <math.h>
#include <string.h>

enum { TRACK_COUNT = 4, LEAST_EVENTS = 3 };

void question_clear(Question *question)
{
    for (int i = 0; i < question->answer_count; i++) {
        g_free(question->answers[i].text);
        g_free(question->answers[i].reply);
        condition_free(question->answers[i].means);
    }
    g_free(question->text);
}

// The number that opens the text, such as -1, 2.5 or 1,000, or NAN. `rest` is what follows it.
static double leading_number(const char *text, const char **rest)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    const char *at = text + (*text == '\\'); // markup escapes a minus that could open a list
    if (*at == '-' || g_str_has_prefix(at, "−")) {
        g_string_append_c(digits, '-');
        at = g_utf8_next_char(at);
    }
    for (; g_ascii_isdigit(*at) || (*at && strchr(".,", *at) && g_ascii_isdigit(at[1])); at++)
        if (*at != ',')
            g_string_append_c(digits, *at);
    char *end;
    double number = g_ascii_strtod(digits->str, &end);
    if (rest)
        *rest = at;
    return end == digits->str || *end ? NAN : number;
}

static double number_of(const Question *question, int answer)
{
    return leading_number(question->answers[answer].text, NULL);
}

static int answer_typed(const Question *question, const Response *response)
{
    for (int i = 0; i < question->answer_count; i++)
        if (number_of(question, i) == leading_number(response->keys, NULL))
            return i;
    return NO_ANSWER;
}

static bool check_numbers(const Question *question, Problem *problem)
{
    for (int i = 0; i < question->answer_count; i++) {
        Response typed = question_response_with(question, i);
        if (!response_is_complete(question, &typed) || answer_typed(question, &typed) != i)
            return PROBLEM(
                problem, question->answers[i].place,
                N_("begin each answer with a number of its own, of 9 characters at most"));
    }
    return true;
}

static bool check_marks(const Question *question, Problem *problem)
{
    int marked = 0;
    for (int i = 0; i < question->answer_count; i++) {
        const Answer *answer = &question->answers[i];
        marked += answer->is_right;
        if (question->kind == ASK_ORDER && marked)
            return PROBLEM(problem, answer->place,
                           N_("write events in their true order, and mark none"));
        if (question->kind != ASK_SEVERAL && marked > 1)
            return PROBLEM(problem, answer->place,
                           N_("mark one answer with [x], or add \"ask: several\" to the stop"));
    }
    return marked || question->kind == ASK_ORDER ||
           PROBLEM(problem, question->answers[0].place, N_("mark the right answer with [x]"));
}

// Reading the list from either end would be too easy.
static bool is_in_a_row(const Question *question)
{
    for (int i = 1; i < question->answer_count; i++)
        if (abs(question->answers[i].rank - question->answers[i - 1].rank) != 1)
            return false;
    return true;
}

static void swap_answers(Question *question, int one, int other)
{
    Answer held = question->answers[one];
    question->answers[one] = question->answers[other];
    question->answers[other] = held;
}

// The order is the same each time, so that notes and worksheets agree with the screen.
static void shuffle_events(Question *question)
{
    Random random = random_seeded(g_str_hash(question->text));
    while (is_in_a_row(question))
        for (int i = 1; i < question->answer_count; i++)
            swap_answers(question, i, (int)random_below(&random, (uint32_t)i + 1));
}

bool question_finish(Question *question, Problem *problem)
{
    Place list = question->answers[0].place;
    if (question->answer_count < 2 && question->kind != ASK_NUMBER)
        return PROBLEM(problem, list, N_("a question has 2 to 9 answers"));
    if (question->kind == ASK_TRACK && question->answer_count != TRACK_COUNT)
        return PROBLEM(
            problem, list,
            N_("give an answer for each track, in this order: core, queue, extra, reject"));
    if (question->kind == ASK_ORDER && question->answer_count < LEAST_EVENTS)
        return PROBLEM(problem, list, N_("give 3 to 9 events to put in order"));
    for (int i = 1; i < question->answer_count; i++)
        if (!question->answers[i].means != !question->answers[0].means)
            return PROBLEM(problem, question->answers[question->answers[0].means ? i : 0].place,
                           N_("give every answer a `means: …`, or none of them"));
    if (!check_marks(question, problem))
        return false;
    if (question->kind == ASK_ORDER)
        shuffle_events(question);
    return question->kind != ASK_NUMBER || check_numbers(question, problem);
}

bool question_follow(Question *translation, const Question *original)
{
    bool is_marked = question_right_answer(translation) != NO_ANSWER, agrees = true;
    translation->kind = original->kind;
    for (int i = 0; i < original->answer_count; i++) {
        swap_answers(translation, i, question_event_at(translation, original->answers[i].rank));
        Answer *answer = &translation->answers[i];
        agrees &= !is_marked || answer->is_right == original->answers[i].is_right;
        agrees &=
            original->kind != ASK_NUMBER || number_of(translation, i) == number_of(original, i);
        answer->is_right = original->answers[i].is_right;
    }
    return agrees;
}

int question_right_answer(const Question *question)
{
    for (int i = 0; i < question->answer_count; i++)
        if (question->answers[i].is_right)
            return i;
    return NO_ANSWER;
}

int question_event_at(const Question *question, int rank)
{
    int i = 0;
    while (question->answers[i].rank != rank)
        i++;
    return i;
}

const char *question_unit(const Question *question)
{
    const char *unit, *other;
    leading_number(question->answers[0].text, &unit);
    for (int i = 1; i < question->answer_count; i++) {
        leading_number(question->answers[i].text, &other);
        if (!g_str_equal(unit, other))
            return "";
    }
    return unit;
}

static char key_of(int answer)
{
    return (char)('1' + answer);
}

Response question_response_with(const Question *question, int answer)
{
    Response response = {{key_of(answer)}};
    if (question->kind == ASK_NUMBER)
        g_ascii_formatd(response.keys, sizeof response.keys, "%.10g", number_of(question, answer));
    return response;
}

Response question_solution(const Question *question)
{
    if (question->kind == ASK_NUMBER)
        return question_response_with(question, question_right_answer(question));
    Response solution = {0};
    for (int i = 0; i < question->answer_count; i++)
        if (question->kind == ASK_ORDER || question->answers[i].is_right)
            response_add(&solution,
                         key_of(question->kind == ASK_ORDER ? question_event_at(question, i) : i));
    return solution;
}

int response_place_of(const Response *response, int answer)
{
    const char *at = strchr(response->keys, key_of(answer));
    return at ? (int)(at - response->keys) + 1 : 0;
}

void response_add(Response *response, char key)
{
    g_strlcat(response->keys, (char[]){key, '\0'}, sizeof response->keys);
}

void response_toggle(Response *response, int answer)
{
    char *at = strchr(response->keys, key_of(answer));
    if (at)
        memmove(at, at + 1, strlen(at));
    else
        response_add(response, key_of(answer));
}

bool response_is_complete(const Question *question, const Response *response)
{
    const char *rest;
    if (question->kind == ASK_NUMBER)
        return !isnan(leading_number(response->keys, &rest)) && !*rest;
    if (question->kind == ASK_ORDER)
        return (int)strlen(response->keys) == question->answer_count;
    return !response_is_empty(response);
}

int response_mistake(const Question *question, const Response *response)
{
    if (question->kind == ASK_NUMBER)
        return answer_typed(question, response);
    for (int i = 0; response->keys[i]; i++) {
        const Answer *chosen = &question->answers[response->keys[i] - '1'];
        if (question->kind == ASK_ORDER ? chosen->rank != i : !chosen->is_right)
            return response->keys[i] - '1';
    }
    for (int i = 0; i < question->answer_count; i++)
        if (question->answers[i].is_right && !response_place_of(response, i))
            return i;
    return NO_ANSWER;
}

bool response_is_right(const Question *question, const Response *response)
{
    if (!response_is_complete(question, response))
        return false;
    return question->kind == ASK_NUMBER
               ? answer_typed(question, response) == question_right_answer(question)
               : response_mistake(question, response) == NO_ANSWER;
}
