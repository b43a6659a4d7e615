#include "engine/trace/terms.h"

const Jdk jdk_versions[JDK_VERSION_COUNT] = {JDK_8, JDK_11, JDK_17, JDK_21, JDK_25};

Jdk jdk_numbered(int64_t number)
{
    for (int i = 0; i < JDK_VERSION_COUNT; i++)
        if (jdk_versions[i] == number)
            return jdk_versions[i];
    return (Jdk)0;
}

const char *result_name(Result result)
{
    static const char *const names[RESULT_COUNT] = {
        [RESULT_YES] = "yes",     [RESULT_NO] = "no",
        [RESULT_WON] = "won",     [RESULT_LOST] = "lost",
        [RESULT_FULL] = "full",   [RESULT_CLOSED] = "closed",
        [RESULT_WAITS] = "waits", [RESULT_TIMED_OUT] = "timed-out",
        [RESULT_THREW] = "threw", [RESULT_INTERRUPTED] = "interrupted",
    };
    return names[result];
}

const char *fate_name(Fate fate)
{
    static const char *const names[FATE_COUNT] = {
        [FATE_NONE] = "none",         [FATE_COMPLETED] = "completed",
        [FATE_FAILED] = "failed",     [FATE_INTERRUPTED] = "interrupted",
        [FATE_REJECTED] = "rejected", [FATE_DISCARDED] = "discarded",
        [FATE_DRAINED] = "drained",   [FATE_CANCELLED] = "cancelled",
        [FATE_REMOVED] = "removed",
    };
    return names[fate];
}

const char *thrown_name(Thrown thrown)
{
    static const char *const names[] = {
        [THROWN_NOTHING] = "ok",
        [THROWN_BY_TASK] = "RuntimeException",
        [THROWN_REJECTED] = "RejectedExecutionException",
        [THROWN_ILLEGAL_ARGUMENT] = "IllegalArgumentException",
        [THROWN_NULL_POINTER] = "NullPointerException",
        [THROWN_INTERRUPTED] = "InterruptedException",
        [THROWN_TIMEOUT] = "TimeoutException",
        [THROWN_CANCELLATION] = "CancellationException",
        [THROWN_EXECUTION] = "ExecutionException",
        [THROWN_STACK_OVERFLOW] = "StackOverflowError",
        [THROWN_OUT_OF_MEMORY] = "OutOfMemoryError",
        [THROWN_CHECKED] = "IOException",
        [THROWN_ERROR] = "Error",
    };
    return names[thrown];
}
