#include "tui/screens/lesson/inside.h"
#include "tui/widgets/prose.h"

// Longer lines are hard to read.
enum { WIDEST_TEXT = 110 };

static void write_ending(const LessonScreen *screen, Pages *pages)
{
    int right = 0, answered = 0;
    for (int i = 0; i < screen->lesson->section_count; i++) {
        answered += screen->answers[i] != NO_ANSWER;
        right += screen->answers[i] != NO_ANSWER &&
                 screen->answers[i] == screen->lesson->sections[i].question.right;
    }
    g_autoptr(GString) line = g_string_new(NULL);
    if (answered)
        g_string_printf(line, _("You predicted %d of %d.  "), right, answered);
    const CourseEntry *next = screen->next.entry;
    if (next) {
        g_autofree char *title = prose_escape(course_header(next, i18n_language())->title);
        g_string_append_printf(line, _("Next: **%d · %s**"), next->number, title);
    }
    if (line->len)
        pages_add(pages, ROLE_TEXT, line->str);
}

static bool is_at_dead_end(const LessonScreen *screen)
{
    return stage_setup(screen->stage)->schedule_only && screen->attempt.state == TASK_OPEN &&
           session_next_time(stage_session(screen->stage)) == FOREVER;
}

// What the explorer advises, or else that the learner is stuck. NULL if neither.
static char *warning_for(const LessonScreen *screen, bool *is_advice)
{
    char *advice = lesson_task_advice(screen);
    *is_advice = advice;
    if (advice || !is_at_dead_end(screen))
        return advice;
    return g_strdup(
        _("Nothing more can happen. `←` takes a step back, and **Backspace** starts over."));
}

static Pages *write_pages(const LessonScreen *screen, const Pane *pane)
{
    Pages *pages = pages_new(pane->width);
    if (pane->is_what_if) {
        pages_add(pages, ROLE_WARNING,
                  _("**What if?** Try anything. **Backspace** returns to this stop, as it was."));
        return pages;
    }
    lesson_write_section(pages, screen->lesson, screen->section, pane->reading);
    if (pane->warning)
        pages_add(pages, ROLE_WARNING, pane->warning);
    if (lesson_section(screen)->kind == SECTION_RECAP && lesson_is_last(screen))
        write_ending(screen, pages);
    return pages;
}

static bool reads_alike(Reading one, Reading other)
{
    return one.earlier_answer == other.earlier_answer && one.selected == other.selected &&
           one.hint == other.hint && one.is_busy == other.is_busy && one.task == other.task;
}

void lesson_pane_turn(Pane *pane)
{
    g_clear_pointer(&pane->pages, pages_free);
    g_clear_pointer(&pane->warning, g_free);
}

void lesson_pane_clear(Pane *pane)
{
    lesson_pane_turn(pane);
    *pane = (Pane){0};
}

static void set_measure(Pane *pane, int width)
{
    if (pane->width == width && pane->language == i18n_language())
        return;
    lesson_pane_clear(pane);
    pane->width = width;
    pane->language = i18n_language();
}

Pages *lesson_pane_pages(LessonScreen *screen, int width)
{
    Pane *pane = &screen->pane;
    set_measure(pane, MIN(width, WIDEST_TEXT));
    bool is_advice;
    g_autofree char *warning = warning_for(screen, &is_advice);
    Reading reading = {
        .earlier_answer = screen->section > 0 ? screen->answers[screen->section - 1] : NO_ANSWER,
        .selected = screen->selected,
        .hint = is_advice ? 0 : screen->attempt.hint,
        .is_busy =
            stage_picked(screen->stage) && screen->branched && (screen->attempt.hint || warning),
        .task = screen->attempt.state,
    };
    if (pane->pages && reads_alike(pane->reading, reading) &&
        g_strcmp0(pane->warning, warning) == 0 && pane->is_what_if == lesson_in_what_if(screen))
        return pane->pages;
    lesson_pane_turn(pane);
    pane->reading = reading;
    pane->warning = g_steal_pointer(&warning);
    pane->is_what_if = lesson_in_what_if(screen);
    pane->pages = write_pages(screen, pane);
    return pane->pages;
}

static int opening_rows(LessonScreen *screen, int section)
{
    int *rows = &screen->pane.opening_rows[section];
    if (!*rows) {
        g_autoptr(Pages) pages = pages_new(screen->pane.width);
        lesson_write_section(pages, screen->lesson, section,
                             (Reading){.earlier_answer = NO_ANSWER, .selected = NO_ANSWER});
        *rows = pages_height(pages);
    }
    return *rows;
}

int lesson_pane_least_rows(LessonScreen *screen)
{
    if (lesson_in_task(screen))
        return opening_rows(screen, screen->section);
    const Lesson *lesson = screen->lesson;
    int rows = 0;
    for (int i = 0; !screen->branched && i < lesson->section_count && rows < LESSON_PANE_ROWS; i++)
        if (lesson->sections[i].kind == SECTION_STOP &&
            screen->panels[i] == stage_setup(screen->stage)->panels)
            rows = MAX(rows, opening_rows(screen, i));
    return rows;
}
