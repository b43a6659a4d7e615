#include "tui/narration/narrate.h"

#include "tui/narration/blanks.h"
#include "tui/narration/names.h"
#include "tui/narration/phrase.h"
#include "tui/text/i18n.h"

static const Phrase *find_phrase(const TraceHeader *header, const Event *event, const View *view)
{
    static const Phrase bare = {.brief = "{answer}", .sentence = "{thread}: {answer}"};
    const Phrase *phrase = phrase_for(header, event, view);
    return phrase ? phrase : &bare;
}

char *narrate(const View *view)
{
    const Phrase *phrase = find_phrase(view->header, &view->last, view);
    return blanks_fill(_(phrase->sentence), view->header, &view->last);
}

char *narrate_step(const TraceHeader *header, const Event *event)
{
    return blanks_fill(_(find_phrase(header, event, NULL)->sentence), header, event);
}

char *narrate_event(const TraceHeader *header, const Event *event)
{
    return blanks_fill(_(find_phrase(header, event, NULL)->brief), header, event);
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
        return thread->deadline == FOREVER ? N_("waits for a task, with no time limit")
                                           : N_("waits for a task until {time}");
    case WAIT_SLEEP:
        return thread->task_running ? N_("sleeps in {task} until {time}")
                                    : N_("sleeps until {time}");
    case WAIT_FUTURE:
        return N_("waits for the result of {task}");
    case WAIT_TERMINATION:
        return N_("waits for the pool to terminate");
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
    facts.time = thread->deadline;
    facts.other = thread->waits == WAIT_MAIN_LOCK
                      ? as_thread_pool(&view->pools[facts.pool])->main_lock_owner
                      : thread->lock_owner;
    const char *text = wait_text(thread, facts.other);
    return text ? blanks_fill(_(text), view->header, &facts) : NULL;
}
