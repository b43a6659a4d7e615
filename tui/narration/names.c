#include "tui/narration/names.h"

#include "tui/text/i18n.h"

#include <inttypes.h>

const char *name_of_fate(Fate fate)
{
    static const char *const names[FATE_COUNT] = {
        [FATE_NONE] = NC_("fate", "unfinished"),   [FATE_COMPLETED] = NC_("fate", "completed"),
        [FATE_FAILED] = NC_("fate", "failed"),     [FATE_INTERRUPTED] = NC_("fate", "interrupted"),
        [FATE_REJECTED] = NC_("fate", "rejected"), [FATE_DISCARDED] = NC_("fate", "discarded"),
        [FATE_DRAINED] = NC_("fate", "drained"),   [FATE_CANCELLED] = NC_("fate", "cancelled"),
        [FATE_REMOVED] = NC_("fate", "removed"),
    };
    return _(names[fate]);
}

const char *name_of_ending(Ending ending)
{
    static const char *const sentences[] = {
        [ENDING_JVM_EXIT] = N_("The JVM has exited. Whatever was still running or queued is gone."),
        [ENDING_OUT_OF_HEAP] = N_("OutOfMemoryError: waiting tasks have filled the heap."),
        [ENDING_OUT_OF_THREADS] = N_("OutOfMemoryError: the JVM cannot make another thread."),
        [ENDING_HORIZON] =
            N_("We stop watching here, at the horizon. The program itself would go on."),
        [ENDING_UNRECORDED] = N_("The recording ends here, with the program still running."),
        [ENDING_PROBLEM] = N_("The run stops here, at a fault in the scenario."),
    };
    return ending ? _(sentences[ending]) : "";
}

const char *name_of_setting(Setting setting)
{
    static const char *const names[SETTING_COUNT] = {
        [SETTING_CORE] = "corePoolSize",        [SETTING_MAX] = "maximumPoolSize",
        [SETTING_KEEP_ALIVE] = "keepAliveTime", [SETTING_CORE_TIMEOUT] = "allowCoreThreadTimeOut",
        [SETTING_POLICY] = "handler",           [SETTING_FACTORY] = "threadFactory",
    };
    return names[setting];
}

const char *name_of_result(Result result)
{
    static const char *const names[RESULT_COUNT] = {
        [RESULT_YES] = NC_("result", "yes"),
        [RESULT_NO] = NC_("result", "no"),
        [RESULT_WON] = NC_("result", "won"),
        [RESULT_LOST] = NC_("result", "lost"),
        [RESULT_FULL] = NC_("result", "full"),
        [RESULT_CLOSED] = NC_("result", "closed"),
        [RESULT_WAITS] = NC_("result", "waits"),
        [RESULT_TIMED_OUT] = NC_("result", "timed out"),
        [RESULT_INTERRUPTED] = NC_("result", "interrupted"),
        [RESULT_THREW] = NC_("result", "throws"),
    };
    return _(names[result]);
}

const char *name_of_future_state(FutureState state)
{
    static const char *const names[] = {
        [FUTURE_NEW] = "NEW",
        [FUTURE_COMPLETING] = "COMPLETING",
        [FUTURE_NORMAL] = "NORMAL",
        [FUTURE_EXCEPTIONAL] = "EXCEPTIONAL",
        [FUTURE_CANCELLED] = "CANCELLED",
        [FUTURE_INTERRUPTING] = "INTERRUPTING",
        [FUTURE_INTERRUPTED] = "INTERRUPTED",
    };
    return names[state];
}

const char *name_of_interrupt(InterruptSource source)
{
    static const char *const names[] = {
        [INTERRUPT_NONE] = "",
        [INTERRUPT_SHUTDOWN] = "shutdown()",
        [INTERRUPT_RELAY] = "tryTerminate()",
        [INTERRUPT_SETTER] = "set…()",
        [INTERRUPT_STOP] = "shutdownNow()",
        [INTERRUPT_CANCEL] = "cancel(true)",
    };
    return names[source];
}

const char *name_of_wait(WaitKind kind)
{
    static const char *const names[WAIT_COUNT] = {
        [WAIT_TURN] = NC_("wait", "its turn"),
        [WAIT_MAIN_LOCK] = "mainLock",
        [WAIT_WORKER_LOCK] = NC_("wait", "its own lock"),
        [WAIT_CANCELLER] = "cancel()",
        [WAIT_STARTUP] = NC_("wait", "start-up"),
        [WAIT_COMPUTE] = NC_("wait", "computing"),
        [WAIT_PROCESSOR] = NC_("wait", "a processor"),
        [WAIT_IO] = NC_("wait", "a socket"),
        [WAIT_ROOM] = NC_("wait", "room in the queue"),
        [WAIT_QUEUE] = NC_("wait", "a task"),
        [WAIT_SLEEP] = NC_("wait", "a timer"),
        [WAIT_RESOURCE] = NC_("wait", "a resource"),
        [WAIT_FUTURE] = NC_("wait", "a result"),
        [WAIT_TERMINATION] = NC_("wait", "termination"),
    };
    return kind ? _(names[kind]) : "";
}

const char *name_of_guard(Guard guard)
{
    static const char *const names[GUARD_COUNT] = {
        [GUARD_RECHECK_AFTER_OFFER] = NC_("guard", "Recheck after queueing"),
        [GUARD_ZERO_WORKER_RECHECK] = NC_("guard", "Check for no workers"),
        [GUARD_LOCK_STARTS_NEGATIVE] = NC_("guard", "Workers start locked"),
        [GUARD_TRYLOCK_BEFORE_INTERRUPT] = NC_("guard", "Lock, then interrupt"),
        [GUARD_LOCK_NOT_REENTRANT] = NC_("guard", "Non-reentrant lock"),
        [GUARD_LAST_WORKER_STAYS] = NC_("guard", "The last worker stays"),
        [GUARD_CTL_CAS] = NC_("guard", "CAS on ctl"),
        [GUARD_RECHECK_UNDER_MAINLOCK] = NC_("guard", "Recheck under mainLock"),
        [GUARD_TERMINATE_RELAY] = NC_("guard", "Wake-up relay"),
        [GUARD_REPLACE_ON_EXIT] = NC_("guard", "Replace lost workers"),
        [GUARD_CLEAR_STALE_INTERRUPT] = NC_("guard", "Clear old interrupts"),
        [GUARD_STOP_INTERRUPT_RECHECK] = NC_("guard", "Recheck for STOP"),
    };
    return _(names[guard]);
}

ShortText name_of_duration(Nanos duration)
{
    ShortText name = {"∞"};
    if (duration >= FOREVER - 1)
        return name;
    const char *format = _("%s s");
    Nanos unit = SECOND;
    if (duration > MINUTE && duration % MINUTE == 0) {
        format = _("%s min");
        duration /= MINUTE / SECOND;
    } else if (duration > 0 && duration < SECOND) {
        format = _("%s ms");
        unit = MILLISECOND;
    }
    Nanos grain = duration < 10 * MICROSECOND ? 1
                  : duration < MILLISECOND    ? MICROSECOND
                  : duration < SECOND         ? 100 * MICROSECOND
                                              : MILLISECOND;
    Nanos rounded = nanos_add(duration, grain / 2) / grain * grain;
    g_snprintf(name.text, sizeof name.text, format, nanos_in_unit(rounded, unit).text);
    return name;
}

ShortText clock_text(Nanos time)
{
    enum { SECONDS_A_MINUTE = 60, MINUTES_AN_HOUR = 60 };
    ShortText text;
    int64_t seconds = time / SECOND, minutes = time / MINUTE;
    if (time < 10 * MINUTE)
        g_snprintf(text.text, sizeof text.text, "%d.%03d s", (int)seconds,
                   (int)(time % SECOND / MILLISECOND));
    else
        g_snprintf(text.text, sizeof text.text, "%" PRId64 ":%02d:%02d", minutes / MINUTES_AN_HOUR,
                   (int)(minutes % MINUTES_AN_HOUR), (int)(seconds % SECONDS_A_MINUTE));
    return text;
}

ShortText count_text(int64_t count)
{
    enum { THOUSAND = 1000 };
    ShortText text;
    if (count < THOUSAND)
        g_snprintf(text.text, sizeof text.text, "%" PRId64, count);
    else
        g_snprintf(text.text, sizeof text.text, "%s,%03d", count_text(count / THOUSAND).text,
                   (int)(count % THOUSAND));
    return text;
}

TaskId task_named(const char *word)
{
    guint64 number;
    return g_ascii_string_to_unsigned(word + (*word == '#'), 10, 1, INT32_MAX, &number, NULL)
               ? (TaskId)number
               : 0;
}

ThreadName name_of_thread(const TraceHeader *header, ThreadId thread)
{
    ThreadName name = header_thread_name(header, thread);
    if (thread_role(thread) == THREAD_LEARNER)
        g_strlcpy(name.text, C_("thread", "you"), sizeof name.text);
    return name;
}
