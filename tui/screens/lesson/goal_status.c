#include "tui/screens/lesson/goal_status.h"

#include "lessons/conditions/outlook.h"
#include "tui/narration/names.h"
#include "tui/text/i18n.h"

static const struct {
    const char *phrase, *format;
} counts[] = {
    {"threads created", N_("threads made: %s")},
    {"largest", N_("most workers at once: %s")},
    {"workers", N_("workers: %s")},
    {"pool size", N_("workers: %s")},
    {"tasks", N_("tasks handed in: %s")},
    {"queued", N_("tasks in the queue: %s")},
    {"running", N_("tasks running: %s")},
    {"completed", N_("tasks completed: %s")},
    {"failed", N_("tasks failed: %s")},
    {"interrupted", N_("tasks interrupted: %s")},
    {"rejected", N_("tasks rejected: %s")},
    {"discarded", N_("tasks discarded: %s")},
    {"drained", N_("tasks drained: %s")},
};

static char *describe_figure(Watch *watch, const Condition *figure)
{
    double value = watch_value(watch, figure);
    RunState state = run_state_of(view_first_pool(watch_record(watch)->view)->ctl);
    // A figure that is stuck short of its mark says less than the reason why.
    if (figure->unit == UNIT_STATE ||
        (state == STATE_TERMINATED && figure->trait->trends & TREND_WITH_POOL))
        return g_strdup_printf(_("the pool is %s"), run_state_name(state));
    if (g_str_equal(figure->trait->phrase, "time"))
        return g_strdup(_("its time has passed"));
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (g_str_equal(figure->trait->phrase, counts[i].phrase))
            return g_strdup_printf(_(counts[i].format), count_text((int64_t)value).text);
    return NULL;
}

// How things stand with the subject of a part that does not hold. NULL if there are no plain words.
static char *describe(Watch *watch, const Condition *part)
{
    while (part->kind == CONDITION_COMPARE || part->kind == CONDITION_NOT)
        part = condition_part(part, 0);
    if (part->kind != CONDITION_TRAIT || part->among != AMONG_ONE)
        return NULL;
    uint32_t subject = part->query.subject;
    if (!subject)
        return describe_figure(watch, part);
    const RunRecord *record = watch_record(watch);
    const TaskRow *row = part->of_task ? ledger_row(record->ledger, subject) : NULL;
    if (row && row->fate)
        return g_strdup_printf(_("#%u: %s"), subject, name_of_fate(row->fate));
    if (!part->of_task && thread_role(subject) == THREAD_WORKER &&
        run_record_thread_is_gone(record, subject))
        return g_strdup_printf(_("%s has left"), view_thread_name(record->view, subject).text);
    return NULL;
}

// In brackets, or empty.
static char *aside_on(Watch *watch, const Condition *part)
{
    g_autofree char *words = describe(watch, part);
    return words ? g_strdup_printf(C_("aside", " (%s)"), words) : g_strdup("");
}

char *goal_status_if_lost(Watch *watch, const Condition *goal)
{
    const Condition *obstacle = outlook_obstacle(watch, goal);
    if (!obstacle)
        return NULL;
    g_autofree char *aside = aside_on(watch, obstacle);
    return g_strdup_printf(_("**✗ This run can no longer meet the goal**%s."), aside);
}

char *goal_status_if_elsewhere(Watch *watch, const Condition *goal)
{
    if (watch_holds(watch, goal))
        return NULL;
    if (!watch_last_held(watch, goal))
        return g_strdup(_("The picture shows another moment, at which the goal is not met."));
    const Condition *part = goal;
    for (guint i = 0; goal->kind == CONDITION_ALL_OF && i < goal->parts->len && part == goal; i++)
        if (!watch_holds(watch, condition_part(goal, i)))
            part = condition_part(goal, i);
    g_autofree char *aside = aside_on(watch, part);
    return g_strdup_printf(_("The run has gone on since, and no longer meets the goal%s."), aside);
}
