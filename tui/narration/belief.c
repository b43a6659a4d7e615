#include "tui/narration/belief.h"

#include "tui/text/i18n.h"

enum { STATE = 1 << BELIEF_STATE, COUNT = 1 << BELIEF_COUNT, EMPTY = 1 << BELIEF_EMPTY_QUEUE };
enum { STEPS_SEARCHED = 12 };

// What a thread that stands before this step still relies on.
static const uint8_t relied_on[SITE_COUNT] = {
    [SITE_EXECUTE_OFFER] = STATE,
    [SITE_EXECUTE_RECHECK] = STATE,
    [SITE_ADD_QUEUE] = STATE | COUNT,
    [SITE_ADD_CAS] = STATE | COUNT,
    [SITE_ADD_NEW] = STATE,
    [SITE_ADD_LOCK] = STATE,
    [SITE_ADD_JOIN] = STATE,
    [SITE_REJECT_OLDEST] = STATE,
    [SITE_WORKER_CLEAR] = STATE,
    [SITE_WORKER_RECHECK] = STATE,
    [SITE_GET_QUEUE] = STATE,
    [SITE_GET_LEAVE] = STATE | EMPTY,
    [SITE_GET_SPARE] = STATE | COUNT,
    [SITE_GET_LAST] = STATE | COUNT,
    [SITE_GET_CAS] = STATE | COUNT | EMPTY,
    [SITE_GET_POLL] = STATE,
    [SITE_GET_TAKE] = STATE,
    [SITE_EXIT_FLOOR] = STATE | COUNT,
    [SITE_TERMINATE_QUEUE] = STATE | COUNT,
    [SITE_TERMINATE_WORKERS] = STATE | COUNT | EMPTY,
    [SITE_TERMINATE_LOCK] = STATE | COUNT | EMPTY,
    [SITE_TERMINATE_CAS] = STATE | COUNT | EMPTY,
    [SITE_ADVANCE_CAS] = STATE | COUNT,
    [SITE_SCHEDULE_OFFER] = STATE,
    [SITE_SCHEDULE_RECHECK] = STATE,
    [SITE_REPEAT_OFFER] = STATE,
    [SITE_REPEAT_RECHECK] = STATE,
};

static bool reads_ctl(Site site)
{
    return site_is(site, STEP_KEEPS_CTL) || site == SITE_EXECUTE_CORE ||
           site == SITE_EXECUTE_REREAD || site == SITE_REJECT_STATE || site == SITE_WORKER_STATE ||
           site == SITE_SCHEDULE_STATE || site == SITE_REPEAT_CHECK || site == SITE_TERMINATE_CHECK;
}

Belief belief_of(const Session *session, const ThreadView *thread)
{
    unsigned relies =
        thread_may_step(thread) || thread->waits == WAIT_MAIN_LOCK ? relied_on[thread->next] : 0;
    StepNumber step = thread->last_step, saw_empty = 0;
    const Event *event = relies ? session_event(session, step) : NULL;
    for (int i = 0; event && !reads_ctl(event->step.site); i++) {
        if (event->kind == NOTE_QUEUE && event->queue.size == 0)
            saw_empty = step;
        step = event->previous;
        event =
            i < STEPS_SEARCHED && event->kind != FACT_WAIT ? session_event(session, step) : NULL;
    }
    if (!event)
        return (Belief){0};

    const PoolView *pool = &session_view(session)->pools[event->pool];
    Belief belief = {.ctl = event->ctl, .read_at = step, .is_stale = true};
    if (run_state_of(event->ctl) != run_state_of(pool->ctl))
        belief.kind = BELIEF_STATE;
    else if (relies & COUNT && event->ctl != pool->ctl)
        belief.kind = BELIEF_COUNT;
    else if (relies & EMPTY && saw_empty)
        return (Belief){
            .kind = BELIEF_EMPTY_QUEUE, .read_at = saw_empty, .is_stale = pool->queued > 0};
    else
        belief = (Belief){.kind = relies & COUNT ? BELIEF_COUNT : BELIEF_STATE,
                          .ctl = event->ctl,
                          .read_at = step};
    return belief;
}

char *belief_text(Belief belief)
{
    int count = worker_count_of(belief.ctl);
    if (belief.kind == BELIEF_COUNT)
        return g_strdup_printf(P_("%d worker", "%d workers", count), count);
    return g_strdup(belief.kind == BELIEF_STATE ? run_state_name(run_state_of(belief.ctl))
                                                : _("queue empty"));
}
