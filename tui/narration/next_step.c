#include "tui/narration/narrate.h"
#include "tui/text/i18n.h"

// NOLINTBEGIN(bugprone-suspicious-missing-comma): NC_() joins two strings
static const char *const actions[SITE_COUNT] = {
    [SITE_SCRIPT_CALL] = N_("its call"),
    [SITE_SCRIPT_TASK] = N_("make a task"),
    [SITE_SCRIPT_THREAD] = N_("start a thread"),
    [SITE_SCRIPT_WAIT] = NC_("next", "sleep"),
    [SITE_SCRIPT_RESULT] = NC_("next", "return"),
    [SITE_SCRIPT_END] = NC_("next", "end"),
    [SITE_EXECUTE_CORE] = N_("below core?"),
    [SITE_EXECUTE_REREAD] = N_("reread ctl"),
    [SITE_EXECUTE_OFFER] = "offer()",
    [SITE_EXECUTE_RECHECK] = N_("reread ctl"),
    [SITE_REJECT_STATE] = N_("read ctl"),
    [SITE_REJECT_OLDEST] = N_("drop oldest"),
    [SITE_ADD_CHECK] = N_("room for one?"),
    [SITE_ADD_QUEUE] = N_("queue empty?"),
    [SITE_ADD_CAS] = N_("count + 1"),
    [SITE_ADD_NEW] = "new Worker",
    [SITE_ADD_JOIN] = N_("add to the set"),
    [SITE_ADD_START] = "start()",
    [SITE_UNDO_COUNT] = N_("count - 1"),
    [SITE_WORKER_BEGIN] = N_("lock to 0"),
    [SITE_WORKER_LOCK] = N_("lock itself"),
    [SITE_WORKER_STATE] = N_("STOP?"),
    [SITE_WORKER_CLEAR] = N_("clear flag"),
    [SITE_WORKER_RECHECK] = N_("STOP?"),
    [SITE_WORKER_INTERRUPT] = N_("set its flag"),
    [SITE_WORKER_UNLOCK] = N_("unlock itself"),
    [SITE_GET_CHECK] = N_("read ctl"),
    [SITE_GET_QUEUE] = N_("queue empty?"),
    [SITE_GET_LEAVE] = N_("count - 1"),
    [SITE_GET_SPARE] = N_("is it spare?"),
    [SITE_GET_LAST] = N_("queue empty?"),
    [SITE_GET_CAS] = N_("count - 1"),
    [SITE_GET_POLL] = "poll()",
    [SITE_GET_TAKE] = "take()",
    [SITE_EXIT_COUNT] = N_("count - 1"),
    [SITE_EXIT_REMOVE] = N_("leave the set"),
    [SITE_EXIT_STATE] = N_("read ctl"),
    [SITE_EXIT_FLOOR] = N_("replace it?"),
    [SITE_TERMINATE_CHECK] = N_("read ctl"),
    [SITE_TERMINATE_QUEUE] = N_("queue empty?"),
    [SITE_TERMINATE_WORKERS] = N_("workers left?"),
    [SITE_TERMINATE_CAS] = "→ TIDYING",
    [SITE_TERMINATE_HOOK] = "terminated()",
    [SITE_TERMINATE_DONE] = "→ TERMINATED",
    [SITE_IDLE_FLAG] = N_("read a flag"),
    [SITE_IDLE_TRY_LOCK] = "tryLock()",
    [SITE_IDLE_INTERRUPT] = "interrupt()",
    [SITE_IDLE_RELEASE] = "unlock()",
    [SITE_ADVANCE_READ] = N_("read ctl"),
    [SITE_ADVANCE_CAS] = N_("set the state"),
    [SITE_STOP_STARTED] = N_("read a lock"),
    [SITE_STOP_INTERRUPT] = "interrupt()",
    [SITE_STOP_DRAIN] = N_("empty the queue"),
    [SITE_REMOVE] = "remove()",
    [SITE_TASK_START] = N_("begin the task"),
    [SITE_TASK_END] = N_("end the task"),
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const char *narrate_next(Site site)
{
    if (site_is(site, STEP_LOCKS | STEP_UNLOCKS))
        return site_is(site, STEP_LOCKS) ? _("take mainLock") : _("free mainLock");
    return actions[site] ? _(actions[site]) : method_name(site_method(site));
}
