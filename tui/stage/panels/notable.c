#include "tui/stage/panels/notable.h"

bool step_is_notable(const Event *event)
{
    if (event->fate || site_is(event->site, SITE_SETS_CTL) || event->result == RESULT_TIMED_OUT)
        return true;
    switch (event->site) {
    case SITE_EXECUTE_OFFER:
    case SITE_REJECT_FORCE:
    case SITE_FJ_PUSH:
    case SITE_JOIN_HELP:
    case SITE_SERVICE_STATE:
    case SITE_SERVICE_TERMINATE:
        return event->result == RESULT_YES;
    case SITE_FJ_STEAL:
        return event->result == RESULT_WON && event->other;
    case SITE_JOIN_WAIT:
        return event->result == RESULT_WAITS;
    case SITE_VIRTUAL_MOUNT:
        return event->a;
    case SITE_VIRTUAL_PARK:
    case SITE_TASK_START:
    case SITE_REJECT_STORE:
    case SITE_IDLE_INTERRUPT:
    case SITE_STOP_INTERRUPT:
    case SITE_CANCEL_INTERRUPT:
    case SITE_SET_STORE:
    case SITE_SCRIPT_RESULT:
    case SITE_JVM_EXIT:
    case SITE_JVM_HALT:
        return true;
    default:
        return false;
    }
}
