#include "tui/narration/reasons.h"

#include "tui/narration/blanks.h"
#include "tui/narration/names.h"
#include "tui/narration/narrate.h"
#include "tui/narration/phrase.h"
#include "tui/text/i18n.h"

char *reasons_question(const View *view, WhyQuestion question)
{
    Event facts = {.pool = question.pool,
                   .task = question.task,
                   .other = question.thread,
                   .ctl = ctl_of(question.state, 0)};
    const Blank key[] = {{"key", question.key}, {0}};
    const char *text = question.kind == QUESTION_FATE
                           ? phrase_sentence(PHRASE_FATE, question.fate, view->header, &facts)
                           : phrase_sentence(PHRASE_QUESTION, question.kind, view->header, &facts);
    return blanks_fill_in(text, view, &facts, key);
}

static char *sentence_of(const View *view, const Cause *cause)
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
    Event subject = {.pool = cause->pool,
                     .thread = cause->thread,
                     .other = cause->other,
                     .task = cause->task,
                     .ctl = cause->ctl};
    const char *text = phrase_sentence(PHRASE_CAUSE, cause->kind, view->header, &subject);
    char *words = blanks_fill_in(text, view, &subject, figures);
    return cause_is_about_pool(cause) ? narrate_in_pool(view->header, cause->pool, words) : words;
}

static char *thread_standing(const View *view, const Cause *cause)
{
    g_autofree char *wait = narrate_wait(view, view_thread(view, cause->thread));
    if (!wait)
        return sentence_of(view, cause);
    g_autofree char *name =
        blanks_fill("{thread}", view->header, &(Event){.thread = cause->thread});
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
        return sentence_of(view, cause);
    }
}
