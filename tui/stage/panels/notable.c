#include "tui/stage/panels/notable.h"

bool step_is_notable(const Event *event)
{
    if (event->fate || event_changes_ctl(event))
        return true;
    switch (event->kind) {
    case FACT_QUEUED:
    case FACT_PARKED:
    case FACT_STARTED:
    case FACT_SETTING:
    case FACT_RESULT:
    case FACT_STATS:
    case FACT_EXITING:
    case FACT_HALTED:
    case NOTE_LOST_CAS:
        return true;
    case FACT_STORED:
        return thread_role(event->thread) != THREAD_SERVICE;
    case FACT_INTERRUPTED:
        return thread_role(event->other) == THREAD_WORKER;
    case FACT_DEQUEUED:
        return event_is_steal(event) && event->other;
    case FACT_WAIT:
    case FACT_GET:
        return event->wait.outcome == RESULT_TIMED_OUT;
    case FACT_JOIN:
        return event->wait.outcome == RESULT_WAITS && event->waits;
    case FACT_MOUNTED:
        return event->mount.resumes;
    default:
        return false;
    }
}
