#include "tui/narration/phrase.h"

#include "engine/trace/fields.h"
#include "tui/narration/blanks.h"
#include "tui/text/i18n.h"

#include <string.h>

static bool is_about(const Phrase *phrase, Site site)
{
    if (phrase->flag)
        return site_is(site, phrase->flag);
    // The first may be SITE_NONE, for the words at step 0.
    for (int i = 1; i < MOST_PHRASE_SITES && phrase->sites[i]; i++)
        if (phrase->sites[i] == site)
            return true;
    return phrase->sites[0] == site;
}

const GPtrArray *phrases_of(PhraseKind kind, Site site)
{
    static GPtrArray *known[PHRASE_NEXT + 1][SITE_COUNT];
    GPtrArray **phrases = &known[kind][site];
    if (*phrases)
        return *phrases;
    *phrases = g_ptr_array_new();
    for (const Phrase *phrase = phrase_table; phrase < phrase_table + phrase_table_size; phrase++)
        if (phrase->kind == kind && is_about(phrase, site))
            g_ptr_array_add(*phrases, (gpointer)phrase);
    return *phrases;
}

static bool holds_in_view(Circumstance circumstance, const View *view)
{
    const Event *event = &view->last;
    const PoolView *pool = &view->pools[event->pool];
    if (circumstance.kind == IF_REFUSED_FOR)
        return (int)pool->call.reason == circumstance.value;
    if (circumstance.kind == IF_OTHER_BUSY) {
        const ThreadView *other = view_thread(view, event->other);
        return other && other->task_running;
    }
    if (circumstance.kind == IF_STILL_QUEUED)
        return pool_has_queued(pool, event->task);
    Ctl found = pool->ctl_step == view->step ? pool->ctl_before : pool->ctl;
    return found != (event->kind == FACT_COUNTED ? event->cas.expected : event->worker.expected);
}

static bool is_one_of(const StatementInfo *statement, int operations)
{
    return statement && operations >> statement->operation & 1;
}

// NULL for a child, which another task made.
static const StatementInfo *maker_of(const TraceHeader *header, const Body *body)
{
    const StatementInfo *statement = body ? header_statement(header, body->statement) : NULL;
    return statement && statement->body == body->number ? statement : NULL;
}

static bool holds(Circumstance circumstance, const TraceHeader *header, const Event *event,
                  const View *view)
{
    int value = circumstance.value;
    switch (circumstance.kind) {
    case IF_NOTHING:
        return false;
    case IF_KIND_IS:
        return event->kind == value;
    case IF_FIELD_IS: {
        const EventField *field =
            event_field_named(event, circumstance.field, strlen(circumstance.field));
        return field && event_field_value(event, field) == value;
    }
    case IF_STATE_IS:
        return run_state_of(event->ctl) == value;
    case IF_COUNT_IS:
        return worker_count_of(event->ctl) == value;
    case IF_OVER_CORE:
        return worker_count_of(event->ctl) > event->spare.core;
    case IF_OVER_MAX:
        return worker_count_of(event->ctl) > event->spare.max;
    case IF_NOT_ADMITTED:
        return at_least(event->ctl, event->task ? STATE_SHUTDOWN : STATE_STOP);
    case IF_HAS_TASK:
        return event->task;
    case IF_HAS_OTHER:
        return event->other;
    case IF_OTHER_IS_SELF:
        return event->other == event->thread;
    case IF_WOKE:
        return event->woke;
    case IF_ON_WORKER:
        return thread_role(event->thread) == THREAD_WORKER;
    case IF_NEXT_IS:
        return (int)event->step.next == value;
    case IF_CALLED_FROM:
        return (int)call_path_method(event->step.path, 1) == value;
    case IF_HAS_PARENT:
        return event->offer.parent;
    case IF_STATEMENT_IS:
        return is_one_of(header_statement(header, event->statement), value);
    case IF_MADE_BY:
        return is_one_of(maker_of(header, body_in_event(header, event)), value);
    case IF_DUE_LATER:
        return event->due.at > event->time;
    case IF_ABOVE_BOUND:
        return event->setting.value > event->setting.bound;
    case IF_QUEUE_IS:
        return (int)header->pools[event->pool].queue == value;
    case IF_COMMON_POOL:
        return header->pools[event->pool].is_common;
    case IF_SEVERAL_POOLS:
        return header->pool_count > 1;
    case IF_HOOK_THROWS:
        return header->pools[event->pool].hook_throws;
    case IF_JDK_IS:
        return (int)header->jdk == value;
    case IF_EXECUTOR_IS:
        return (int)header->pools[event->pool].executor == value;
    case IF_GUARD_OFF:
        return header->guards_off & guard_bit((Guard)value);
    case IF_REFUSED_FOR:
    case IF_OTHER_BUSY:
    case IF_STILL_QUEUED:
    case IF_OVERWROTE:
        break;
    }
    return view && holds_in_view(circumstance, view);
}

static bool fits(const Phrase *phrase, const TraceHeader *header, const Event *event,
                 const View *view)
{
    if (!event)
        return !phrase->when.kind && !phrase->also.kind && !phrase->unless.kind;
    return (phrase->result == ANY_RESULT || phrase->result == event->step.result) &&
           (!phrase->when.kind || holds(phrase->when, header, event, view)) &&
           (!phrase->also.kind || holds(phrase->also, header, event, view)) &&
           !holds(phrase->unless, header, event, view);
}

const Phrase *phrase_for(const TraceHeader *header, const Event *event, const View *view)
{
    const GPtrArray *phrases = phrases_of(PHRASE_STEP, event->step.site);
    for (guint i = 0; i < phrases->len; i++)
        if (fits(phrases->pdata[i], header, event, view))
            return phrases->pdata[i];
    return NULL;
}

const char *phrase_sentence(PhraseKind kind, int subject, const TraceHeader *header,
                            const Event *event)
{
    for (const Phrase *phrase = phrase_table; phrase < phrase_table + phrase_table_size; phrase++)
        if (phrase->kind == kind && phrase->subject == subject && fits(phrase, header, event, NULL))
            return phrase->sentence[i18n_language()];
    g_assert_not_reached(); // the build makes sure that each subject has a plain phrase
}
