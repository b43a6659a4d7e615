#include "tui/screens/lesson/text.h"

#include "tui/text/i18n.h"

static void write_hint(Pages *pages, const Section *words, Reading reading)
{
    pages_addf(pages, ROLE_WARNING, _("**Hint %d of %u:** %s"), reading.hint, words->hints->len,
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
    if (reading.score)
        pages_continue(pages, ROLE_ACCENT, reading.score, 0);
    if (reading.task == TASK_SOLVED && reading.warning)
        pages_continue(pages, ROLE_WARNING, reading.warning, 0);
    if (reading.task == TASK_DEMONSTRATING)
        pages_add(pages, ROLE_ACCENT, _("Watch one way to do it."));
    if (reading.task >= TASK_DEMONSTRATED)
        pages_add_prose(pages, ROLE_TEXT, words->why->str);
}

static void write_checks(Pages *pages, const Question *checks, const CheckState *states)
{
    static const struct {
        const char *mark;
        Style style;
    } looks[] = {[CHECK_OPEN] = {"○", ROLE_TEXT},
                 [CHECK_PASSED] = {"✓", ROLE_GOOD},
                 [CHECK_FAILED] = {"✗", ROLE_BAD}};
    for (int i = 0; i < checks->answer_count; i++)
        pages_continuef(pages, looks[states[i]].style, 0, "  **%s** %s", looks[states[i]].mark,
                        checks->answers[i].text);
}

static const char *reply_to_failure(const Question *checks, const CheckState *states)
{
    for (int i = 0; i < checks->answer_count; i++)
        if (states[i] == CHECK_FAILED)
            return checks->answers[i].reply;
    return NULL;
}

// Under the checks stands one thing at a time, so that all of it stays on one page.
static void write_mend(Pages *pages, const Section *words, Reading reading)
{
    const char *reply = reply_to_failure(&words->checks, reading.mend.checks);
    if (reading.task == TASK_OPEN)
        pages_addf(pages, ROLE_ACCENT, _("**Mend the program:** %s"), words->goal_text);
    else
        pages_add(pages, ROLE_GOOD,
                  reading.task == TASK_SOLVED ? _("**✓ You mended it.**")
                                              : _("**✓ That mends it.**"));
    write_checks(pages, &words->checks, reading.mend.checks);
    if (reading.task != TASK_OPEN)
        pages_add_prose(pages, ROLE_TEXT, words->why->str);
    else if (reading.hint)
        write_hint(pages, words, reading);
    else if (reading.mend.phase == MEND_SHOWN)
        pages_add(pages, ROLE_TEXT, _("This is one way to mend it. Run it, and watch the checks."));
    else if (reply)
        pages_add(pages, ROLE_WARNING, reply);
    else if (reading.mend.phase == MEND_EDITING)
        pages_add_prose(pages, ROLE_TEXT, words->prose->str);
}

static const char *reply_to_attack(const Question *gaps, const Question *words, Reading reading)
{
    for (int i = 0; i < gaps->answer_count && reading.restored == reading.attacked; i++)
        if (reading.attacked & guard_bit(gaps->answers[i].guard) && !gaps->answers[i].is_right)
            return words->answers[i].reply;
    return NULL;
}

// As for a program to mend, one thing at a time stands under the list.
static void write_restore(Pages *pages, const Question *gaps, const Section *words, Reading reading)
{
    bool is_open = reading.task == TASK_OPEN;
    if (is_open)
        pages_addf(pages, ROLE_ACCENT, _("**Goal:** %s"), words->goal_text);
    else
        pages_add(pages, ROLE_GOOD,
                  reading.task == TASK_SOLVED ? _("**✓ You did it.**") : _("**✓ That mends it.**"));
    for (int i = 0; i < gaps->answer_count; i++) {
        bool is_back = reading.restored & guard_bit(gaps->answers[i].guard);
        if (is_open || is_back)
            pages_continuef(pages, is_back ? ROLE_TITLE : ROLE_TEXT, i + 1, "  `%d` %s %s", i + 1,
                            is_back ? "●" : "○", words->gaps.answers[i].text);
    }
    const char *reply = reply_to_attack(gaps, &words->gaps, reading);
    if (!is_open)
        pages_add_prose(pages, ROLE_TEXT, words->why->str);
    else if (reading.hint)
        write_hint(pages, words, reading);
    else if (reply)
        pages_add(pages, ROLE_WARNING, reply);
    else
        pages_add_prose(pages, ROLE_TEXT, words->prose->str);
}

void lesson_write_section(Pages *pages, const Lesson *lesson, int section, Reading reading)
{
    const Section *original = &lesson->sections[section];
    const Section *words = &lesson_words(lesson, i18n_language())->sections[section];
    if (original->is_restore) {
        write_restore(pages, &original->gaps, words, reading);
        return;
    }
    if (original->kind == SECTION_TASK) {
        (original->is_mend ? write_mend : write_task)(pages, words, reading);
        return;
    }
    bool reveals = section > 0 && original[-1].question.text;
    if (reveals)
        question_write_feedback(pages, &words[-1].question, reading.earlier, reading.is_presented);
    if (reveals && !response_is_empty(&reading.earlier) && !reading.is_presented)
        pages_break(pages, PAGE_AFTER_FEEDBACK);
    pages_add_prose(pages, ROLE_TEXT, words->prose->str);
    if (words->interview->len) {
        pages_add(pages, ROLE_ACCENT, _("**In an interview, in 30 seconds**"));
        pages_continue(pages, ROLE_TEXT, words->interview->str, 0);
    }
    if (reading.is_presented && reveals)
        question_write_replies(pages, &words[-1].question, PAGE_REPLIES);
    if (reading.is_presented && words->question.text)
        pages_break(pages, PAGE_QUESTION);
    if (words->question.text)
        question_write(pages, &words->question, original->question.answers[0].means, reading.draft);
}

char *lesson_goal_markup(const Lesson *lesson, int section)
{
    return g_strdup_printf(_("**Goal:** %s"),
                           lesson_words(lesson, i18n_language())->sections[section].goal_text);
}
