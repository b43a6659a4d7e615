#include "engine/trace/event.h"

#include <glib.h>
#include <stdio.h>

static const char *state_in_to_string(RunState state)
{
    if (state == STATE_RUNNING)
        return "Running";
    return state == STATE_TERMINATED ? "Terminated" : "Shutting down";
}

ResultText event_result_text(const Event *event)
{
    ResultText result;
    if (event->kind == FACT_STATS)
        snprintf(result.text, sizeof result.text,
                 "[%s, pool size = %d, active threads = %d, queued tasks = %d, "
                 "completed tasks = %d]",
                 state_in_to_string(run_state_of(event->ctl)), event->stats.pool_size,
                 event->stats.active, event->stats.queued, event->stats.completed);
    else if (event->kind == FACT_LOCAL)
        snprintf(result.text, sizeof result.text, "%s",
                 event->local.value ? g_quark_to_string(event->local.value) : "null");
    else if (event->logged.form == LOGGED_NUMBER)
        snprintf(result.text, sizeof result.text, "%d", event->logged.number);
    else if (event->logged.form == LOGGED_TRUTH)
        snprintf(result.text, sizeof result.text, "%s", event->logged.number ? "true" : "false");
    else
        snprintf(result.text, sizeof result.text, "%s", thrown_name(event->logged.thrown));
    return result;
}
