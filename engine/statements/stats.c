#include "engine/statements/statement.h"

static void run(const Invocation *call)
{
    PoolStats stats = call->interpreter->executor->stats(call->interpreter);
    REMEMBER(hash_mix(hash_mix((uint64_t)stats.set_size << 32 | (uint32_t)stats.active_count,
                               (uint64_t)stats.queued << 32 | (uint32_t)stats.state),
                      (uint64_t)stats.completed_task_count));
    STEP(SITE_SCRIPT_RESULT);
    ANNOUNCE(RESULT_YES, .ctl = ctl_of(stats.state, 0), .a = stats.set_size,
             .b = stats.active_count, .c = stats.queued, .value = stats.completed_task_count);
}

static const char *state_in_to_string(RunState state)
{
    if (state == STATE_RUNNING)
        return "Running";
    return state == STATE_TERMINATED ? "Terminated" : "Shutting down";
}

static ResultText to_string(const Event *event)
{
    ResultText result;
    g_snprintf(result.text, sizeof result.text,
               "[%s, pool size = %d, active threads = %d, queued tasks = %d, "
               "completed tasks = %" G_GINT64_FORMAT "]",
               state_in_to_string(run_state_of(event->ctl)), event->a, event->b, event->c,
               (gint64)event->value);
    return result;
}

static void write_java(Writer *writer, const Statement *stats)
{
    writer_log(writer, stats, writer_call(writer, "stats", NULL));
}

const Verb stats_verb = {
    .word = "stats",
    .java_name = "toString",
    .traits = VERB_READS_COMPLETED,
    .run = run,
    .result = to_string,
    .write_java = write_java,
};
