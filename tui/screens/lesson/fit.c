#include "tui/screens/lesson/fit.h"

#include "tui/screens/lesson/mend_editor.h"
#include "tui/screens/lesson/text.h"
#include "tui/text/i18n.h"
#include "tui/widgets/prose.h"

enum { MOST_PAGES = 3, MOST_GOAL_ROWS = 2 };

static const char *fit_error(const Lesson *lesson, int index, int rows, Reading reading)
{
    g_autoptr(Pages) pages = pages_new(LESSON_COLUMNS);
    lesson_write_section(pages, lesson, index, reading);
    int count = pages_split(pages, rows);
    if (pages_tallest(pages) > rows)
        return N_("a paragraph, a reply or a question with its answers is too tall for 80×24");
    if (pages_wrap_code(pages))
        return N_("a line of code in this section is wider than 76 columns");
    if (lesson->sections[index].kind == SECTION_RECAP && count > 1)
        return N_("the recap is longer than one screen at 80×24");
    return count > MOST_PAGES + !response_is_empty(&reading.earlier)
               ? N_("this section is over three pages long at 80×24")
               : NULL;
}

static const char *task_fit_error(const Lesson *lesson, int index)
{
    g_autofree char *goal = lesson_goal_markup(lesson, index);
    int goal_rows = prose_measure(goal, LESSON_COLUMNS);
    if (goal_rows > MOST_GOAL_ROWS)
        return N_("a task's first paragraph is its goal, and has two lines at most");
    int rows = LESSON_PANE_ROWS - goal_rows - 1;
    const char *error = fit_error(lesson, index, rows, (Reading){.task = TASK_SOLVED});
    for (int hint = 0; hint <= (int)lesson->sections[index].hints->len && !error; hint++)
        error = fit_error(lesson, index, rows, (Reading){.hint = hint});
    return error;
}

static bool fills_one_page(const Lesson *lesson, int index, Reading reading)
{
    g_autoptr(Pages) pages = pages_new(LESSON_COLUMNS);
    lesson_write_section(pages, lesson, index, reading);
    return pages_height(pages) <= LESSON_PANE_ROWS;
}

static const char *mend_fit_error(const Lesson *lesson, int index)
{
    const Section *task = &lesson->sections[index];
    g_autoptr(MendListing) listing = mend_listing_new(lesson, index, task->choices->start);
    if (mend_editor_rows(listing, LESSON_COLUMNS + 2) > LESSON_EDITOR_ROWS)
        return N_("this program and its options take more than 13 rows at 80×24");
    bool fits = true;
    for (int hint = 0; hint <= (int)task->hints->len; hint++)
        fits &= fills_one_page(lesson, index, (Reading){.hint = hint});
    for (int i = 0; i < task->checks.answer_count; i++) {
        Reading failed = {0};
        failed.mend.checks[i] = CHECK_FAILED;
        fits &= fills_one_page(lesson, index, failed);
    }
    if (!fits)
        return N_(
            "the goal and the checks, with the text, a reply or a hint, are over 9 rows at 80×24");
    return fit_error(lesson, index, LESSON_PANE_ROWS, (Reading){.task = TASK_SOLVED});
}

static const char *section_fit_error(const Lesson *lesson, int index)
{
    const Section *section = &lesson->sections[index];
    if (section->is_mend)
        return mend_fit_error(lesson, index);
    if (section->is_restore)
        return fit_error(lesson, index, LESSON_PANE_ROWS, (Reading){0});
    if (section->kind == SECTION_TASK)
        return task_fit_error(lesson, index);
    int rows = section->kind == SECTION_RECAP ? LESSON_RECAP_ROWS : LESSON_PANE_ROWS;
    Reading reading = {.draft.selected = NO_ANSWER};
    const char *error = fit_error(lesson, index, rows, reading);
    for (int i = 0; index > 0 && i < section[-1].question.answer_count && !error; i++) {
        reading.earlier = question_response_with(&section[-1].question, i);
        error = fit_error(lesson, index, rows, reading);
    }
    return error;
}

void lesson_check_fit(const Lesson *lesson, Language language, Verdict *verdict)
{
    Language before = i18n_language();
    i18n_set_language(language);
    for (int i = 0; i < lesson->section_count; i++) {
        const char *error = section_fit_error(lesson, i);
        if (error)
            PROBLEM(verdict_add(verdict), lesson_words(lesson, language)->sections[i].place, error);
    }
    i18n_set_language(before);
}
