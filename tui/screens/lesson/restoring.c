// The task of restoring guards: put lines back, and see whether the explorer can still break it.
#include "lessons/format/gaps.h"
#include "tui/narration/explorer_words.h"
#include "tui/screens/lesson/internal.h"

static const Question *gaps_of(const LessonScreen *screen)
{
    return &lesson_section(screen)->gaps;
}

static int lines_allowed(const LessonScreen *screen)
{
    return guards_in(gaps_needed(gaps_of(screen)));
}

static char *verdict_of(const ExploreSearch *search)
{
    if (search->verdict == VERDICT_SAFE)
        return g_strdup(_("The explorer tried every order of the threads' steps, and nothing went "
                          "wrong. The lanes show one of those orders."));
    g_autofree char *what = search->violation ? search_conclusion(search, search->violation)
                                              : search_explanation(search);
    return g_strdup_printf(_("The explorer attacked in this order. %s"), what);
}

// Shows the end of the run that the explorer found, or of an ordinary one. True if all is safe.
static bool attack(LessonScreen *screen)
{
    Restoring *restoring = &screen->restoring;
    Attack made;
    Problem problem = {0};
    if (!attack_make(&made, screen->lesson, screen->section, restoring->chosen, &problem)) {
        g_autofree char *why = i18n_problem(&problem);
        ui_toast(ROLE_BAD, "%s", why);
        return false;
    }
    attack_clear(&restoring->attack);
    restoring->attack = made;
    Session *session = attack_open(&made);
    restoring->attacked = restoring->chosen;
    restoring->end = session_view(session)->step;
    lesson_show_task_run(screen, session, player_position(session));
    screen->attempt.hint = 0;
    return made.search->verdict == VERDICT_SAFE;
}

void lesson_restore_begin(LessonScreen *screen)
{
    stage_setup(screen->stage)->schedule_only = true;
    stage_setup(screen->stage)->parts |= PART_LANES;
    attack(screen);
}

void lesson_restore_end(LessonScreen *screen)
{
    attack_clear(&screen->restoring.attack);
    screen->restoring = (Restoring){0};
}

void lesson_restore_tell_verdict(LessonScreen *screen)
{
    const Restoring *restoring = &screen->restoring;
    if (!restoring->attack.search || screen->branched ||
        stage_view(screen->stage)->step != restoring->end)
        return;
    g_autofree char *verdict = verdict_of(restoring->attack.search);
    stage_notify(screen->stage, verdict);
}

void lesson_restore_demonstrate(LessonScreen *screen)
{
    screen->restoring.chosen = gaps_needed(gaps_of(screen));
    attack(screen);
    lesson_task_conclude(screen, TASK_DEMONSTRATED);
}

static bool is_gap(void *self, int gap)
{
    return gap < gaps_of(self)->answer_count;
}

void lesson_restore_toggle(void *self, int gap)
{
    LessonScreen *screen = self;
    GuardSet bit = guard_bit(gaps_of(screen)->answers[gap].guard);
    GuardSet chosen = screen->restoring.chosen ^ bit;
    if (guards_in(chosen) <= lines_allowed(screen))
        screen->restoring.chosen = chosen;
    else if (lines_allowed(screen) == 1)
        screen->restoring.chosen = bit;
    else
        ui_toast(ROLE_WARNING, _("Only %d lines may go back. Take one out first."),
                 lines_allowed(screen));
}

static void hand_in(void *self)
{
    LessonScreen *screen = self;
    int lacking = lines_allowed(screen) - guards_in(screen->restoring.chosen);
    if (lacking)
        ui_toast(ROLE_ACCENT, _("Press a line's number to put it back. Lines still to choose: %d."),
                 lacking);
    else if (attack(screen))
        lesson_task_conclude(screen, TASK_SOLVED);
}

#define GAP(digit, text)                                                                     \
    {                                                                                        \
        .keys = {digit}, .label = N_("put back"), .help = (text), .footer = FOOTER_ALWAYS,   \
        .run_with = lesson_restore_toggle, .argument = (digit) - '1', .enabled_with = is_gap \
    }

static const UiAction restoring_actions[] = {
    GAP('1', N_("Put that line back, or take it out again")),
    GAP('2', NULL),
    GAP('3', NULL),
    GAP('4', NULL),
    GAP('5', NULL),
    GAP('6', NULL),
    {.keys = {KEY_ENTER},
     .label = N_("attack"),
     .help = N_("Let the explorer try to break your executor"),
     .footer = FOOTER_ALWAYS,
     .enabled = lesson_is_on_last_page,
     .run = hand_in},
};

void lesson_add_restore_actions(LessonScreen *screen, ActionSet *set)
{
    static const ActionTable table = {
        .group = N_("Lesson"), ACTIONS(restoring_actions), .not_in_menu = true};
    if (lesson_is_restoring(screen))
        actions_add(set, &table, screen);
}
