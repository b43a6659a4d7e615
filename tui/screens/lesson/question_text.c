#include "tui/screens/lesson/question_text.h"

#include "tui/terminal/draw.h"
#include "tui/text/i18n.h"
#include "tui/widgets/ui.h"

#include <string.h>

enum { FIELD_WIDTH = 34, NARROWEST_KEY = 2, WIDEST_KEY = 4 };

static const char *opening_of(const Question *question, bool is_prediction)
{
    switch (question->kind) {
    case ASK_TRACK:
        return _("**Send it down a track:** %s");
    case ASK_ORDER:
        return _("**Put in order:** %s");
    case ASK_SEVERAL:
        return _("**Tick all that hold:** %s");
    default:
        return is_prediction ? _("**Predict:** %s") : _("**Question:** %s");
    }
}

static const char *ordinal(int place)
{
    static const char *const words[ANSWER_LIMIT] = {N_("1st"), N_("2nd"), N_("3rd"),
                                                    N_("4th"), N_("5th"), N_("6th"),
                                                    N_("7th"), N_("8th"), N_("9th")};
    return _(words[place - 1]);
}

// What stands between an answer's number and its text. Free it with g_free.
static char *box_of(AskKind kind, int place)
{
    if (kind == ASK_SEVERAL)
        return g_strdup(place ? "[✓] " : "[ ] ");
    if (kind == ASK_ORDER)
        return g_strdup_printf("[%s] ", place ? ordinal(place) : "   ");
    return g_strdup("");
}

static void write_number_field(Pages *pages, const Question *question, const Response *typed)
{
    pages_continuef(pages, ROLE_TEXT, QUESTION_NUMBER_FIELD, "  %s ▶ `%s▏`%s", _("Type a number"),
                    typed->keys, question_unit(question));
}

void question_draw_keypad(Area field)
{
    static const char keys[] = "1234567890.";
    int count = (int)strlen(keys);
    int width = CLAMP((field.width - FIELD_WIDTH) / count, NARROWEST_KEY, WIDEST_KEY);
    area_take_left(&field, MIN(FIELD_WIDTH, field.width - count * width));
    for (int i = 0; i < count; i++) {
        Area key = area_take_left(&field, width);
        area_presses_key(key, keys[i]);
        key = area_take_left(&key, width - 1);
        draw_fill(key, ROLE_KEY | STYLE_SELECTED, " ");
        area_put(key, key.width / 2, 0, ROLE_KEY | STYLE_SELECTED, (gunichar)keys[i]);
    }
}

void question_write(Pages *pages, const Question *question, bool is_prediction, Draft draft)
{
    pages_addf(pages, ROLE_ACCENT, opening_of(question, is_prediction), question->text);
    if (question->kind == ASK_NUMBER) {
        write_number_field(pages, question, &draft.response);
        return;
    }
    for (int i = 0; i < question->answer_count; i++) {
        int place = response_place_of(&draft.response, i);
        g_autofree char *box = box_of(question->kind, place);
        Style style = (place ? ROLE_TITLE : ROLE_TEXT) |
                      (i == draft.selected ? STYLE_SELECTED | STYLE_BOLD : 0);
        pages_continuef(pages, style, i + 1, "  %d. %s%s%s", i + 1, box, question->answers[i].text,
                        i == draft.selected ? "  ◀" : "");
    }
}

static bool has_list_for_answer(const Question *question)
{
    return question->kind == ASK_ORDER || question->kind == ASK_SEVERAL;
}

char *question_solution_markup(const Question *question)
{
    if (!has_list_for_answer(question))
        return g_strdup(question->answers[question_right_answer(question)].text);
    GString *markup = g_string_new(NULL);
    Response solution = question_solution(question);
    for (const char *key = solution.keys; *key; key++)
        g_string_append_printf(markup, "%s%s",
                               !markup->len                  ? ""
                               : question->kind == ASK_ORDER ? " → "
                                                             : C_("between answers", "; "),
                               question->answers[*key - '1'].text);
    return g_string_free(markup, FALSE);
}

// `opening` has a place for the answer.
static void write_solution(Pages *pages, Style style, const char *opening, const Question *question)
{
    if (!has_list_for_answer(question)) {
        pages_addf(pages, style, opening, question->answers[question_right_answer(question)].text);
        return;
    }
    pages_addf(pages, style, opening, "");
    Response solution = question_solution(question);
    for (int i = 0; solution.keys[i]; i++)
        pages_continuef(pages, ROLE_TEXT, 0, "  **%s** %s",
                        question->kind == ASK_ORDER ? ordinal(i + 1) : "✓",
                        question->answers[solution.keys[i] - '1'].text);
}

static void write_mistake(Pages *pages, const Question *question, Response given, bool replies)
{
    int mistake = response_mistake(question, &given);
    if (mistake == NO_ANSWER) {
        // The unit is written in the plural.
        const char *unit = g_str_equal(given.keys, "1") ? "" : question_unit(question);
        g_autofree char *said = g_strconcat(given.keys, unit, NULL);
        pages_addf(pages, ROLE_BAD, _("**✗ You said:** %s"), said);
        return;
    }
    const Answer *answer = &question->answers[mistake];
    pages_addf(pages, ROLE_BAD,
               question->kind == ASK_ORDER ? _("**✗ Too early:** %s")
               : answer->is_right          ? _("**✗ You left out:** %s")
                                           : _("**✗ You said:** %s"),
               answer->text);
    if (replies && answer->reply)
        pages_continue(pages, ROLE_TEXT, answer->reply, 0);
}

void question_write_feedback(Pages *pages, const Question *question, Response given,
                             bool is_presented)
{
    bool is_right = response_is_right(question, &given);
    bool is_wrong = !is_right && !response_is_empty(&given);
    if (is_wrong)
        write_mistake(pages, question, given, !is_presented);
    write_solution(pages, response_is_empty(&given) ? ROLE_ACCENT : ROLE_GOOD,
                   is_right ? _("**✓ Right:** %s") : _("**Answer:** %s"), question);
    const char *reason = has_list_for_answer(question)
                             ? NULL
                             : question->answers[question_right_answer(question)].reply;
    if (reason)
        pages_continue(pages, ROLE_TEXT, reason, 0);
}

// Some of a class will have made each mistake, so all of them get their reply.
void question_write_replies(Pages *pages, const Question *question, int tag)
{
    int written = 0;
    for (int i = 0; i < question->answer_count; i++) {
        const Answer *answer = &question->answers[i];
        if (!answer->reply || (answer->is_right && !has_list_for_answer(question)))
            continue;
        if (written++ == 0)
            pages_break(pages, tag);
        if (question->kind == ASK_NUMBER)
            pages_addf(pages, ROLE_BAD, "**✗** %s", answer->text);
        else if (question->kind == ASK_ORDER)
            pages_addf(pages, ROLE_ACCENT, "**%s** %s", ordinal(answer->rank + 1), answer->text);
        else
            pages_addf(pages, answer->is_right ? ROLE_GOOD : ROLE_BAD, "**%s %d.** %s",
                       answer->is_right ? "✓" : "✗", i + 1, answer->text);
        pages_continue(pages, ROLE_TEXT, answer->reply, 0);
    }
}
