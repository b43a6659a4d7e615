#include "tui/screens/lesson/goal_status.h"
#include "tui/screens/lesson/internal.h"
#include "tui/widgets/prose.h"

#include <string.h>

// Longer lines are hard to read.
enum { WIDEST_TEXT = 110 };

static void write_ending(const LessonScreen *screen, Pages *pages)
{
    int right = 0, answered = 0;
    for (int i = 0; i < screen->lesson->section_count; i++) {
        answered += !response_is_empty(&screen->responses[i]);
        right += lesson_was_right(screen, i);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    if (answered)
        g_string_printf(line, _("You predicted %d of %d.  "), right, answered);
    const CourseEntry *next = screen->next.entry;
    if (next) {
        g_autofree char *title = prose_escape(course_header(next, i18n_language())->title);
        g_string_append_printf(line, _("Next: **%s · %s**"), course_label(next).text, title);
    }
    if (line->len)
        pages_add(pages, ROLE_TEXT, line->str);
}

static const char *score_remark(const Attempt *attempt)
{
    if (attempt->state != TASK_SOLVED || !attempt->score.step_par)
        return NULL;
    return attempt->score.switches <= attempt->score.switch_par
               ? _("You made par: no way with fewer thread switches is known.")
               : _("It can be done with fewer thread switches. **Backspace** starts over.");
}

static bool is_at_dead_end(const LessonScreen *screen)
{
    return stage_setup(screen->stage)->schedule_only && screen->attempt.state == TASK_OPEN &&
           session_next_time(stage_session(screen->stage)) == FOREVER;
}

static char *loss_warning(const LessonScreen *screen)
{
    const Section *task = lesson_section(screen);
    bool is_untouched =
        !screen->branched && stage_view(screen->stage)->step <= screen->attempt.start;
    g_autofree char *loss =
        is_untouched ? NULL : goal_status_if_lost(screen->attempt.watch, task->goal);
    if (!loss)
        return NULL;
    const char *remedy = stage_setup(screen->stage)->schedule_only
                             ? _("`←` takes a step back, and **Backspace** starts over.")
                         : solution_rebuilds(task)
                             ? _("`o` tries another pool, and **Backspace** starts over.")
                             : _("**Backspace** starts over.");
    return g_strjoin("\n", loss, remedy, NULL);
}

// What there is to say of the learner's try, or NULL. It notes in the reading what kind that is.
static char *warning_for(LessonScreen *screen, Reading *reading)
{
    if (!lesson_section(screen)->goal)
        return NULL;
    if (screen->attempt.state == TASK_SOLVED)
        return goal_status_if_elsewhere(screen->attempt.watch, lesson_section(screen)->goal);
    if (screen->attempt.state != TASK_OPEN || stage_setup(screen->stage)->lost_at)
        return NULL;
    char *advice = lesson_challenge_advice(screen);
    if (advice) {
        reading->hint = 0;
        return advice;
    }
    if (is_at_dead_end(screen))
        return g_strdup(
            _("Nothing more can happen. `←` takes a step back, and **Backspace** starts over."));
    char *loss = loss_warning(screen);
    reading->is_lost = loss;
    return loss;
}

static Pages *write_pages(const LessonScreen *screen, const Pane *pane)
{
    Pages *pages = pages_new(pane->width);
    if (pane->is_what_if) {
        pages_add(pages, ROLE_WARNING,
                  _("**What if?** Try anything. **Backspace** returns to this stop, as it was."));
        return pages;
    }
    Reading reading = pane->reading;
    reading.warning = pane->warning;
    reading.score = score_remark(&screen->attempt);
    lesson_write_section(pages, screen->lesson, screen->section, reading);
    if (lesson_section(screen)->kind == SECTION_RECAP && lesson_is_last(screen) &&
        !lesson_has_ending(screen))
        write_ending(screen, pages);
    return pages;
}

static bool reads_alike(Reading one, Reading other)
{
    return g_str_equal(one.earlier.keys, other.earlier.keys) &&
           g_str_equal(one.draft.response.keys, other.draft.response.keys) &&
           one.draft.selected == other.draft.selected && one.hint == other.hint &&
           one.is_busy == other.is_busy && one.is_lost == other.is_lost && one.task == other.task &&
           one.restored == other.restored && one.attacked == other.attacked &&
           memcmp(&one.mend, &other.mend, sizeof one.mend) == 0;
}

void lesson_pane_invalidate(Pane *pane)
{
    g_clear_pointer(&pane->pages, pages_free);
    g_clear_pointer(&pane->warning, g_free);
}

void lesson_pane_clear(Pane *pane)
{
    lesson_pane_invalidate(pane);
    *pane = (Pane){0};
}

static void set_width(Pane *pane, int width)
{
    if (pane->width == width && pane->language == i18n_language() &&
        pane->reading.is_presented == stage_presenting())
        return;
    lesson_pane_clear(pane);
    pane->width = width;
    pane->language = i18n_language();
}

Pages *lesson_pane_pages(LessonScreen *screen, int width)
{
    Pane *pane = &screen->pane;
    set_width(pane, MIN(width, WIDEST_TEXT));
    static const Response none;
    Reading reading = {
        .earlier = screen->section > 0 ? screen->responses[screen->section - 1] : none,
        .draft = screen->draft,
        .hint = screen->attempt.hint,
        .is_presented = stage_presenting(),
        .task = screen->attempt.state,
        .restored = screen->restoring.chosen,
        .attacked = screen->restoring.attacked,
    };
    if (lesson_section(screen)->is_mend)
        reading.mend = lesson_mend_reading(screen);
    g_autofree char *warning = warning_for(screen, &reading);
    bool lacks_room = lesson_offers_turns(screen) || lesson_is_restoring(screen) ||
                      (stage_picked(screen->stage) && screen->branched);
    reading.is_busy = lacks_room && (screen->attempt.hint || warning);
    if (reading.is_lost && !pane->reading.is_lost)
        screen->page = 0;
    if (pane->pages && reads_alike(pane->reading, reading) &&
        g_strcmp0(pane->warning, warning) == 0 && pane->is_what_if == lesson_in_what_if(screen))
        return pane->pages;
    lesson_pane_invalidate(pane);
    pane->reading = reading;
    pane->warning = g_steal_pointer(&warning);
    pane->is_what_if = lesson_in_what_if(screen);
    pane->pages = write_pages(screen, pane);
    return pane->pages;
}
