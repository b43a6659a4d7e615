#include "tui/narration/narrate.h"

#include "tui/narration/blanks.h"
#include "tui/narration/names.h"
#include "tui/narration/phrase.h"
#include "tui/text/i18n.h"

static const Phrase *find_phrase(const TraceHeader *header, const Event *event, const View *view)
{
    static const Phrase bare = {.brief = {"{answer}", "{answer}"},
                                .sentence = {"{thread}: {answer}", "{thread}：{answer}"}};
    const Phrase *phrase = phrase_for(header, event, view);
    return phrase ? phrase : &bare;
}

// Scripts, tasks and futures go their way whichever pool there is.
static bool is_step_of_pool(const Event *event)
{
    switch (site_method(event->step.site)) {
    case METHOD_NONE:
    case METHOD_JVM:
    case METHOD_INVOKE_ALL:
    case METHOD_FUTURE_RUN:
    case METHOD_FUTURE_CANCEL:
    case METHOD_FUTURE_GET:
    case METHOD_STAGE_ATTACH:
    case METHOD_STAGE_FIRE:
    case METHOD_STAGE_POST_COMPLETE:
    case METHOD_STAGE_GET:
    case METHOD_STAGE_CANCEL:
    case METHOD_TASK:
        return false;
    case METHOD_SCRIPT:
        return event->kind == FACT_OFFERED && !event->offer.source;
    default:
        return true;
    }
}

char *narrate_in_pool(const TraceHeader *header, PoolId pool, char *words)
{
    if (header->pool_count == 1)
        return words;
    g_autofree char *bare = words;
    return g_strdup_printf("[%s] %s", pool_label(&header->pools[pool]), bare);
}

char *narrate_with_pool(const TraceHeader *header, const Event *event, char *words)
{
    return is_step_of_pool(event) ? narrate_in_pool(header, event->pool, words) : words;
}

static char *sentence_of(const Phrase *phrase, const View *view, const Event *event)
{
    return narrate_with_pool(view->header, event,
                             blanks_fill_in(phrase->sentence[i18n_language()], view, event, NULL));
}

char *narrate(const View *view)
{
    return sentence_of(find_phrase(view->header, &view->last, view), view, &view->last);
}

char *narrate_step(const View *view, const Event *event)
{
    return sentence_of(find_phrase(view->header, event, NULL), view, event);
}

char *narrate_event(const TraceHeader *header, const Event *event)
{
    const Phrase *phrase = find_phrase(header, event, NULL);
    return narrate_with_pool(header, event,
                             blanks_fill(phrase->brief[i18n_language()], header, event));
}

char *narrate_event_in(const View *view, const Event *event)
{
    const Phrase *phrase = find_phrase(view->header, event, NULL);
    return narrate_with_pool(view->header, event,
                             blanks_fill_in(phrase->brief[i18n_language()], view, event, NULL));
}

static const char *queue_wait_text(const ThreadView *thread)
{
    if (thread->role == TAKER_LEADER)
        return N_("waits as the leader until {time}");
    if (thread->role == TAKER_SPINNER)
        return N_("spins until a task is due, at {time}");
    if (thread->deadline != FOREVER)
        return N_("waits for a task until {time}");
    return thread->role == TAKER_FOLLOWER ? N_("waits as a follower, until it is woken")
                                          : N_("waits for a task, with no time limit");
}

static const char *wait_text(const ThreadView *thread, ThreadId holder)
{
    if (thread->pinned && thread->waits > WAIT_TURN)
        return N_("is pinned by {task}, and waits along with it");
    switch (thread->waits) {
    case WAIT_MAIN_LOCK:
        return holder ? N_("waits for mainLock, held by {other}") : N_("waits for mainLock");
    case WAIT_WORKER_LOCK:
        return holder ? N_("waits for its own lock, held by {other}")
                      : N_("waits for its own lock");
    case WAIT_CANCELLER:
        return N_("waits for cancel() to finish with {task}");
    case WAIT_STARTUP:
        return N_("is starting, until {time}");
    case WAIT_COMPUTE:
        return N_("computes {task} until {time}");
    case WAIT_PROCESSOR:
    case WAIT_RESOURCE:
        return N_("waits for {resource:resource} in {task}");
    case WAIT_QUEUE:
        return queue_wait_text(thread);
    case WAIT_IO:
        return N_("reads a socket in {task} until {time}");
    case WAIT_ROOM:
        return N_("waits in put() until {pool} has room for {task}");
    case WAIT_SLEEP:
        return thread->task_running ? N_("sleeps in {task} until {time}")
                                    : N_("sleeps until {time}");
    case WAIT_FUTURE:
        return N_("waits for the result of {task}");
    case WAIT_TERMINATION:
        return N_("waits for {pool} to terminate");
    default:
        return NULL;
    }
}

char *narrate_wait(const View *view, const ThreadView *thread)
{
    if (thread->ended)
        return g_strdup(_("has ended"));
    if (!thread->started)
        return g_strdup(_("has not been started yet"));
    Event facts = thread->last;
    if (thread->awaited || !facts.task)
        facts.task = thread->awaited ? thread->awaited : thread->task;
    facts.time = thread->deadline;
    facts.other = thread->waits == WAIT_MAIN_LOCK
                      ? as_thread_pool(&view->pools[facts.pool])->main_lock_owner
                      : thread->lock_owner;
    const char *text = wait_text(thread, facts.other);
    return text ? blanks_fill_in(_(text), view, &facts, NULL) : NULL;
}

const char *narrate_next(Site site)
{
    const GPtrArray *phrases = phrases_of(PHRASE_NEXT, site);
    const Phrase *first = phrases->len ? phrases->pdata[0] : NULL;
    return first ? first->brief[i18n_language()] : method_name(site_method(site));
}
