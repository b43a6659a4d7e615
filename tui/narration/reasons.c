#include "tui/narration/reasons.h"

#include "tui/narration/blanks.h"
#include "tui/narration/cause_texts.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/text/i18n.h"

static const char *question_text(WhyQuestion question)
{
    static const char *const by_fate[FATE_COUNT] = {
        [FATE_COMPLETED] = N_("Why did {task} run where it did?"),
        [FATE_FAILED] = N_("Why did {task} fail?"),
        [FATE_INTERRUPTED] = N_("Why was {task} interrupted?"),
        [FATE_REJECTED] = N_("Why was {task} rejected?"),
        [FATE_DISCARDED] = N_("Why was {task} discarded?"),
        [FATE_DRAINED] = N_("Why was {task} handed back?"),
        [FATE_CANCELLED] = N_("Why was {task} cancelled?"),
        [FATE_REMOVED] = N_("Why was {task} removed?"),
    };
    static const char *const by_kind[QUESTION_KIND_COUNT] = {
        [QUESTION_TASK] = N_("What became of {task}, and why?"),
        [QUESTION_WAITS] = N_("Why does {task} still wait?"),
        [QUESTION_RUNS] = N_("Why has {task} not finished?"),
        [QUESTION_REFUSED] = N_("Why did the pool refuse {task}?"),
        [QUESTION_THREAD] = N_("Why is {other} here?"),
        [QUESTION_LEFT] = N_("Why did {other} leave?"),
        [QUESTION_STOPPED] = N_("Why did {task} stop repeating?"),
        [QUESTION_LATE] = N_("Why did {task} start late?"),
        [QUESTION_BLOCKED] = N_("What is {other} waiting for, and why?"),
        [QUESTION_LOCAL] = N_("Where did {key:local} on {other} come from?"),
        [QUESTION_READ] = N_("Why did {other} read that for {key:local}?"),
        [QUESTION_STATE] = N_("Why did {pool} enter {state}?"),
        [QUESTION_NOT_STATE] = N_("Why has {pool} not entered {state}?"),
        [QUESTION_NO_GROWTH] = N_("Why does {pool} not grow?"),
        [QUESTION_NOT_TERMINATED] = N_("Why has {pool} not terminated?"),
        [QUESTION_NO_JVM_EXIT] = N_("Why would the JVM not exit?"),
    };
    return question.kind == QUESTION_FATE ? by_fate[question.fate] : by_kind[question.kind];
}

char *reasons_question(const View *view, WhyQuestion question)
{
    Event facts = {.pool = question.pool,
                   .task = question.task,
                   .other = question.thread,
                   .ctl = ctl_of(question.state, 0)};
    const Blank key[] = {{"key", question.key}, {0}};
    return blanks_fill_in(_(question_text(question)), view, &facts, key);
}

static char *fill(const char *text, const View *view, const Cause *cause)
{
    const Blank figures[] = {
        {"other_task", cause->other_task},
        {"core", cause->core},
        {"max", cause->max},
        {"capacity", cause->capacity},
        {"number", cause->number},
        {"waited", cause->waited},
        {"due", cause->time},
        {"key", cause->key},
        {"value", cause->value},
        {"policy", cause->policy},
        {"source", cause->source},
        {"resource", cause->resource},
        {"ending", cause->ending},
        {0},
    };
    Event subject = {
        .thread = cause->thread, .other = cause->other, .task = cause->task, .ctl = cause->ctl};
    char *words = blanks_fill_in(text, view, &subject, figures);
    return cause_is_about_pool(cause) ? narrate_in_pool(view->header, cause->pool, words) : words;
}

static char *thread_standing(const View *view, const Cause *cause)
{
    g_autofree char *wait = narrate_wait(view, view_thread(view, cause->thread));
    if (!wait)
        return fill(cause->task ? _("{thread} is at work on {task}.")
                                : _("{thread} is ready to take its next step."),
                    view, cause);
    g_autofree char *name = fill("{thread}", view, cause);
    return g_strdup_printf(C_("thread, what it waits for", "%s %s."), name, wait);
}

char *reasons_cause(const View *view, const Cause *cause)
{
    switch (cause->kind) {
    case CAUSE_STEP:
        return narrate_step(view, &cause->event);
    case CAUSE_THREAD:
        return thread_standing(view, cause);
    case CAUSE_GUARD_OFF:
        return g_strdup_printf(_("The guard “%s” is off, which may be how this came about."),
                               name_of_guard(cause->guard));
    default:
        return fill(_(cause_text(cause)), view, cause);
    }
}
