#include "tui/screens/lesson/text.h"

#include "tui/text/i18n.h"

G_GNUC_PRINTF(3, 4)
static void add(Pages *pages, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pages_add(pages, style, markup);
}

static void write_verdict(Pages *pages, const Question *question, int right, Reading reading)
{
    int given = reading.earlier_answer;
    const char *truth = question->answers[right].text;
    if (given == NO_ANSWER)
        add(pages, ROLE_ACCENT, _("**Answer:** %s"), truth);
    else if (given == right)
        add(pages, ROLE_GOOD, _("**✓ Right:** %s"), truth);
    else
        add(pages, ROLE_BAD, _("**✗ You said:** %s"), question->answers[given].text);

    bool is_wrong = given != NO_ANSWER && given != right;
    if (is_wrong && !reading.is_presented && question->answers[given].reply)
        pages_continue(pages, ROLE_TEXT, question->answers[given].reply, 0);
    if (is_wrong) {
        g_autofree char *answer = g_strdup_printf(_("**Answer:** %s"), truth);
        pages_continue(pages, ROLE_GOOD, answer, 0);
    }
    if ((!is_wrong || reading.is_presented) && question->answers[right].reply)
        pages_continue(pages, ROLE_TEXT, question->answers[right].reply, 0);
}

// Some of a class will have chosen each wrong answer, so all of them get their reply.
static void write_replies(Pages *pages, const Question *question, int right)
{
    int written = 0;
    for (int i = 0; i < question->answer_count; i++) {
        const Answer *answer = &question->answers[i];
        if (i == right || !answer->reply)
            continue;
        if (written++ == 0)
            pages_turn(pages, PAGE_REPLIES);
        add(pages, ROLE_BAD, "**✗ %d.** %s", i + 1, answer->text);
        pages_continue(pages, ROLE_TEXT, answer->reply, 0);
    }
}

static void write_question(Pages *pages, const Question *question, bool is_prediction, int selected)
{
    add(pages, ROLE_ACCENT, is_prediction ? _("**Predict:** %s") : _("**Question:** %s"),
        question->text);
    for (int i = 0; i < question->answer_count; i++) {
        g_autofree char *line = g_strdup_printf("  %d. %s%s", i + 1, question->answers[i].text,
                                                i == selected ? "  ◀" : "");
        pages_continue(pages, i == selected ? ROLE_TEXT | STYLE_SELECTED | STYLE_BOLD : ROLE_TEXT,
                       line, i + 1);
    }
}

static void write_hint(Pages *pages, const Section *words, Reading reading)
{
    add(pages, ROLE_WARNING, _("**Hint %d of %u:** %s"), reading.hint, words->hints->len,
        (const char *)words->hints->pdata[reading.hint - 1]);
    if (reading.hint == (int)words->hints->len && !reading.is_busy)
        pages_continue(pages, ROLE_DIM, _("Still stuck? `A` plays a solution."), 0);
}

static void write_open_task(Pages *pages, const Section *words, Reading reading)
{
    if (reading.is_lost)
        pages_add(pages, ROLE_BAD, reading.warning);
    else if (!reading.is_busy)
        pages_add_prose(pages, ROLE_TEXT, words->prose->str);
    if (reading.hint)
        write_hint(pages, words, reading);
    if (reading.warning && !reading.is_lost)
        pages_add(pages, ROLE_WARNING, reading.warning);
}

static void write_task(Pages *pages, const Section *words, Reading reading)
{
    if (reading.task == TASK_OPEN)
        write_open_task(pages, words, reading);
    if (reading.task == TASK_SOLVED)
        pages_add(pages, ROLE_GOOD,
                  reading.warning ? _("**✓ You did it earlier.**") : _("**✓ You did it.**"));
    if (reading.task == TASK_SOLVED && reading.warning)
        pages_continue(pages, ROLE_WARNING, reading.warning, 0);
    if (reading.task == TASK_DEMONSTRATING)
        pages_add(pages, ROLE_ACCENT, _("Watch one way to do it."));
    if (reading.task >= TASK_DEMONSTRATED)
        pages_add_prose(pages, ROLE_TEXT, words->why->str);
}

void lesson_write_section(Pages *pages, const Lesson *lesson, int section, Reading reading)
{
    const Section *original = &lesson->sections[section];
    const Section *words = &lesson_words(lesson, i18n_language())->sections[section];
    if (original->kind == SECTION_TASK) {
        write_task(pages, words, reading);
        return;
    }
    bool reveals = section > 0 && original[-1].question.text;
    if (reveals)
        write_verdict(pages, &words[-1].question, original[-1].question.right, reading);
    pages_add_prose(pages, ROLE_TEXT, words->prose->str);
    if (words->interview->len) {
        pages_add(pages, ROLE_ACCENT, _("**In an interview, in 30 seconds**"));
        pages_continue(pages, ROLE_TEXT, words->interview->str, 0);
    }
    if (reading.is_presented && reveals)
        write_replies(pages, &words[-1].question, original[-1].question.right);
    if (reading.is_presented && words->question.text)
        pages_turn(pages, PAGE_QUESTION);
    if (words->question.text)
        write_question(pages, &words->question, original->question.answers[0].means,
                       reading.selected);
}

char *lesson_goal_markup(const Lesson *lesson, int section)
{
    return g_strdup_printf(_("**Goal:** %s"),
                           lesson_words(lesson, i18n_language())->sections[section].goal_text);
}
