#include "tui/stage/program/jdk_frames.h"

#include <stddef.h>

#define LANG "java.lang."
#define CONCURRENT "java.util.concurrent."
#define POOL CONCURRENT "ThreadPoolExecutor"
#define FORK_JOIN_POOL CONCURRENT "ForkJoinPool"
#define FORK_JOIN_TASK CONCURRENT "ForkJoinTask"
#define FUTURE CONCURRENT "FutureTask"
#define PER_TASK CONCURRENT "ThreadPerTaskExecutor"
#define SYNCHRONIZER CONCURRENT "locks.AbstractQueuedSynchronizer"

// Room for the longest list, and its end.
typedef JdkFrame Frames[12];

static const Frames no_frames;

// clang-format off
#define REJECT {POOL ".reject", 841}, {POOL ".execute", 1376}
#define DISCARD_OLDEST(line) {POOL "$DiscardOldestPolicy.rejectedExecution", line}, REJECT
#define FORK_JOIN_REJECT {FORK_JOIN_POOL ".submissionQueue", 2351}, {FORK_JOIN_POOL ".poolSubmit", 2368}
#define PER_TASK_REJECT {PER_TASK ".ensureNotShutdown", 107}
#define RUNNABLE_ADAPTER {CONCURRENT "Executors$RunnableAdapter.call", 572}
#define FUTURE_RUN {FUTURE ".run", 317}
#define FORK_JOIN_EXEC(wrapper, line) {FORK_JOIN_TASK "$" wrapper ".exec", line}, {FORK_JOIN_TASK ".doExec", 387}
#define FORK_JOIN_REPORT(line) {FORK_JOIN_TASK ".reportExecutionException", line}
#define FORK_JOIN_CANCELLED {FORK_JOIN_TASK ".uncheckedThrow", 602}, FORK_JOIN_REPORT(582)
#define AWAIT_NANOS {SYNCHRONIZER "$ConditionObject.awaitNanos", 1783}
#define START {LANG "Thread.start0", NATIVE_METHOD}

const JdkFrame *frames_of_policy(PolicyKind policy)
{
    static const Frames frames[POLICY_CUSTOM + 1] = {
        [POLICY_ABORT] = {{POOL "$AbortPolicy.rejectedExecution", 2081}, REJECT},
        [POLICY_CALLER_RUNS] = {{POOL "$CallerRunsPolicy.rejectedExecution", 2053}, REJECT},
        [POLICY_DISCARD_OLDEST] = {{CONCURRENT "SynchronousQueue.poll", 352},
                                   DISCARD_OLDEST(2140), DISCARD_OLDEST(2141), DISCARD_OLDEST(2141)},
        [POLICY_CUSTOM] = {REJECT},
    };
    return frames[policy < POLICY_CUSTOM ? policy : POLICY_CUSTOM];
}

const JdkFrame *frames_of_offer(ExecutorKind executor, Handed handed)
{
    static const Frames frames[EXECUTOR_COUNT][HANDED_COUNT] = {
        [EXECUTOR_THREAD_POOL] = {
            [HANDED_AS_RUNNABLE] = {{CONCURRENT "AbstractExecutorService.submit", 123}},
            [HANDED_AS_CALLABLE] = {{CONCURRENT "AbstractExecutorService.submit", 145}}},
        [EXECUTOR_FORK_JOIN] = {
            {FORK_JOIN_REJECT, {FORK_JOIN_POOL ".execute", 2847}},
            {FORK_JOIN_REJECT, {FORK_JOIN_POOL ".submit", 2898}},
            {FORK_JOIN_REJECT, {FORK_JOIN_POOL ".submit", 2877}}},
        [EXECUTOR_VIRTUAL] = {
            {PER_TASK_REJECT, {PER_TASK ".start", 270}, {PER_TASK ".execute", 278}},
            {PER_TASK_REJECT, {PER_TASK ".submit", 284}, {PER_TASK ".submit", 293}},
            {PER_TASK_REJECT, {PER_TASK ".submit", 284}}},
    };
    return frames[executor][handed];
}

const JdkFrame *frames_of_single_executor(Handed handed)
{
    static const Frames frames[HANDED_COUNT] = {
        {{CONCURRENT "Executors$DelegatedExecutorService.execute", 754}},
        {{CONCURRENT "Executors$DelegatedExecutorService.submit", 785}},
        {{CONCURRENT "Executors$DelegatedExecutorService.submit", 790}},
    };
    return frames[handed];
}

const JdkFrame *frames_of_wrapper(ExecutorKind executor, Handed handed)
{
    static const Frames frames[EXECUTOR_COUNT][HANDED_COUNT] = {
        [EXECUTOR_THREAD_POOL] = {
            [HANDED_AS_RUNNABLE] = {RUNNABLE_ADAPTER, FUTURE_RUN},
            [HANDED_AS_CALLABLE] = {FUTURE_RUN}},
        [EXECUTOR_FORK_JOIN] = {
            {FORK_JOIN_EXEC("RunnableExecuteAction", 1423)},
            {FORK_JOIN_EXEC("AdaptedRunnableAction", 1403)},
            {FORK_JOIN_EXEC("AdaptedCallable", 1456)}},
        [EXECUTOR_VIRTUAL] = {
            {{PER_TASK "$TaskRunner.run", 314}},
            {RUNNABLE_ADAPTER, FUTURE_RUN},
            {FUTURE_RUN}},
    };
    return frames[executor][handed];
}

const JdkFrame *frames_of_worker(ExecutorKind executor)
{
    static const Frames frames[EXECUTOR_COUNT] = {
        [EXECUTOR_THREAD_POOL] = {{POOL ".runWorker", 1144}, {POOL "$Worker.run", 642},
                                  {LANG "Thread.run", 1583}},
        [EXECUTOR_FORK_JOIN] = {{FORK_JOIN_POOL "$WorkQueue.topLevelExec", 1312},
                                {FORK_JOIN_POOL ".scan", 1843}, {FORK_JOIN_POOL ".runWorker", 1808},
                                {CONCURRENT "ForkJoinWorkerThread.run", 188}},
        [EXECUTOR_VIRTUAL] = {{LANG "VirtualThread.run", 329}},
    };
    return frames[executor];
}

const JdkFrame *frames_of_thread(void)
{
    static const Frames frames = {{LANG "Thread.run", 1583}};
    return frames;
}

const JdkFrame *frames_of_get(ExecutorKind executor, Thrown thrown, bool is_timed)
{
    static const Frames of_future[THROWN_COUNT][2] = {
        [THROWN_EXECUTION] = {{{FUTURE ".report", 122}, {FUTURE ".get", 191}},
                              {{FUTURE ".report", 122}, {FUTURE ".get", 205}}},
        [THROWN_CANCELLATION] = {{{FUTURE ".report", 121}, {FUTURE ".get", 191}},
                                 {{FUTURE ".report", 121}, {FUTURE ".get", 205}}},
        [THROWN_INTERRUPTED] = {{{FUTURE ".awaitDone", 471}, {FUTURE ".get", 190}},
                                {{FUTURE ".awaitDone", 471}, {FUTURE ".get", 203}}},
        [THROWN_TIMEOUT][true] = {{FUTURE ".get", 204}},
    };
    static const Frames of_fork_join[THROWN_COUNT][2] = {
        [THROWN_EXECUTION] = {{FORK_JOIN_REPORT(581), {FORK_JOIN_TASK ".get", 993}},
                              {FORK_JOIN_REPORT(581), {FORK_JOIN_TASK ".get", 1021}}},
        [THROWN_CANCELLATION] = {{FORK_JOIN_CANCELLED, {FORK_JOIN_TASK ".get", 993}},
                                 {FORK_JOIN_CANCELLED, {FORK_JOIN_TASK ".get", 1021}}},
        [THROWN_INTERRUPTED] = {{FORK_JOIN_REPORT(577), {FORK_JOIN_TASK ".get", 993}},
                                {FORK_JOIN_REPORT(577), {FORK_JOIN_TASK ".get", 1021}}},
        [THROWN_TIMEOUT][true] = {FORK_JOIN_REPORT(579), {FORK_JOIN_TASK ".get", 1021}},
    };
    return (executor == EXECUTOR_FORK_JOIN ? of_fork_join : of_future)[thrown][is_timed];
}

const JdkFrame *frames_of_copy(void)
{
    static const Frames frames = {
        {"jdk.internal.reflect.DirectConstructorHandleAccessor.newInstance", 62},
        {LANG "reflect.Constructor.newInstanceWithCaller", 502},
        {LANG "reflect.Constructor.newInstance", 486},
        {FORK_JOIN_TASK ".getThrowableException", 540},
        FORK_JOIN_REPORT(580),
    };
    return frames;
}

const JdkFrame *frames_of_await(ExecutorKind executor)
{
    static const Frames frames[EXECUTOR_COUNT] = {
        [EXECUTOR_THREAD_POOL] = {AWAIT_NANOS, {POOL ".awaitTermination", 1475}},
        [EXECUTOR_FORK_JOIN] = {AWAIT_NANOS, {FORK_JOIN_POOL ".awaitTermination", 3544}},
        [EXECUTOR_VIRTUAL] = {{SYNCHRONIZER ".tryAcquireSharedNanos", 1167},
                              {CONCURRENT "CountDownLatch.await", 276},
                              {PER_TASK ".awaitTermination", 181}},
    };
    return frames[executor];
}

const JdkFrame *frames_of_sleep(void)
{
    static const Frames frames = {{LANG "Thread.sleep0", NATIVE_METHOD}, {LANG "Thread.sleep", 509}};
    return frames;
}

const JdkFrame *frames_of_setter(Setting setting)
{
    static const Frames frames[SETTING_COUNT] = {
        [SETTING_CORE] = {{POOL ".setCorePoolSize", 1561}},
        [SETTING_MAX] = {{POOL ".setMaximumPoolSize", 1686}},
        [SETTING_KEEP_ALIVE] = {{POOL ".setKeepAliveTime", 1722}},
        [SETTING_CORE_TIMEOUT] = {{POOL ".allowCoreThreadTimeOut", 1664}},
    };
    return frames[setting];
}

const JdkFrame *frames_of_start(void)
{
    static const Frames frames = {START, {LANG "Thread.start", 1526}};
    return frames;
}

const JdkFrame *frames_of_add_worker(void)
{
    static const Frames frames = {START, {LANG "Thread.start", 1553}, {LANG "System$2.start", 2577},
                                  {"jdk.internal.vm.SharedThreadContainer.start", 152},
                                  {POOL ".addWorker", 953}};
    return frames;
}

const JdkFrame *frames_of_gate(Gate gate, WorkerOrigin origin)
{
    static const Frames below_core = {{POOL ".execute", 1364}};
    static const Frames for_queue = {{POOL ".execute", 1373}};
    static const Frames below_max = {{POOL ".execute", 1375}};
    if (origin == ORIGIN_TASK)
        return gate == GATE_ADD_CORE ? below_core : below_max;
    return origin == ORIGIN_QUEUE ? for_queue : no_frames;
}
// clang-format on
