#include "engine/bytecode/probes.h"

#include <string.h>

// clang-format off
#define ROW(in, what, which, record, how, ...) \
    {.method = (in), .target = (what), .nth = (which), .kind = RECORD_##record, \
     .style = PROBE_##how, __VA_ARGS__}
#define READ_CTL(in, which, record, ...) ROW(in, "AtomicInteger.get", which, record, ATOMIC, __VA_ARGS__)
#define WRITE_CTL(in, how, record, ...) \
    ROW(in, "AtomicInteger." how, 0, record, ATOMIC, .lookup = LOOKUP_CTL, __VA_ARGS__)
#define MAIN_LOCK(in, part) \
    ROW(in, "ReentrantLock.lock", 0, part##_LOCK, LOCK), \
    ROW(in, "ReentrantLock.unlock", 0, part##_UNLOCK, ATOMIC)
#define QUEUE(in, call, which, record, ...) \
    ROW(in, "BlockingQueue." call, which, record, AROUND, .lookup = LOOKUP_HASH, __VA_ARGS__)
#define CALLED(in, record) ROW(in, NULL, 0, record, ENTRY, .lookup = LOOKUP_LINE)
#define SETTER(in, field, record) \
    CALLED(in, CALL_SETTER), ROW(in, field, 0, record, STORE, .lookup = LOOKUP_SETTING)
#define MARK(in, what, record, how, more) ROW(in, what, 0, MARK_##record, how, .flags = PROBE_FREE | (more))
#define AWAITS \
    MARK(NULL, "Condition.await", WAITS, BEFORE, 0), \
    MARK(NULL, "Condition.awaitNanos", WAITS, BEFORE, 0)

static const Probe pool_probes[] = {
    ROW("<init>", "ThreadFactory;L", 0, POOL, EXIT, .lookup = LOOKUP_POOL, .flags = PROBE_ALWAYS),
    SETTER("setCorePoolSize", "corePoolSize", CORE),
    SETTER("setMaximumPoolSize", "maximumPoolSize", MAX),
    SETTER("setKeepAliveTime", "keepAliveTime", KEEP_ALIVE),
    SETTER("allowCoreThreadTimeOut", "allowCoreThreadTimeOut", CORE_TIMEOUT),
    SETTER("setRejectedExecutionHandler", "handler", HANDLER),
    READ_CTL("setCorePoolSize", 0, SET_SURPLUS),
    READ_CTL("setMaximumPoolSize", 0, SET_SURPLUS),

    ROW("execute", NULL, 0, CALL_EXECUTE, ENTRY, .lookup = LOOKUP_TASK),
    READ_CTL("execute", 1, EXECUTE_CORE, .flags = PROBE_BRIEF),
    READ_CTL("execute", 2, EXECUTE_REREAD),
    QUEUE("execute", "offer", 0, EXECUTE_OFFER, .flags = PROBE_BRIEF),
    READ_CTL("execute", 3, EXECUTE_RECHECK, .flags = PROBE_BRIEF),
    ROW("reject", ".rejectedExecution", 0, REJECT, AROUND),

    ROW("addWorker", NULL, 0, ADD_WORKER, ENTRY, .lookup = LOOKUP_PRESENCE),
    READ_CTL("addWorker", 1, ADD_CHECK),
    QUEUE("addWorker", "isEmpty", 0, ADD_QUEUE),
    WRITE_CTL("compareAndIncrementWorkerCount", "compareAndSet", ADD_CAS),
    READ_CTL("addWorker", 2, ADD_RECHECK),
    MAIN_LOCK("addWorker", ADD),
    READ_CTL("addWorker", 3, ADD_JOIN),
    ROW("addWorker", ".start", 0, ADD_START, BEFORE),
    MAIN_LOCK("addWorkerFailed", UNDO),
    ROW("decrementWorkerCount", NULL, 0, DECREMENT_BEGINS, ENTRY),
    WRITE_CTL("decrementWorkerCount", "addAndGet", DECREMENT, .flags = PROBE_OPTIONAL),
    WRITE_CTL("compareAndDecrementWorkerCount", "compareAndSet", DECREMENT_CAS),

    ROW("runWorker", "$Worker.unlock", 1, WORKER_BEGIN, ATOMIC),
    ROW("runWorker", "$Worker.lock", 0, WORKER_LOCK, LOCK, .flags = PROBE_BRIEF),
    READ_CTL("runWorker", 1, WORKER_STATE, .flags = PROBE_BRIEF),
    ROW("runWorker", "Thread.interrupted", 0, WORKER_CLEAR, ATOMIC, .flags = PROBE_BRIEF),
    READ_CTL("runWorker", 2, WORKER_RECHECK),
    ROW("runWorker", "Thread.isInterrupted", 0, WORKER_FLAG, ATOMIC, .flags = PROBE_FREE),
    ROW("runWorker", "Thread.interrupt", 0, WORKER_INTERRUPT, ATOMIC),
    ROW("runWorker", ".beforeExecute", 0, WORKER_BEFORE, BEFORE),
    ROW("runWorker", "Runnable.run", 0, RUN, AROUND),
    ROW("runWorker", ".afterExecute", 0, WORKER_AFTER, BEFORE),
    ROW("runWorker", "$Worker.unlock", 0, WORKER_UNLOCK, ATOMIC, .flags = PROBE_BRIEF),

    READ_CTL("getTask", 0, GET_CHECK, .flags = PROBE_BRIEF),
    QUEUE("getTask", "isEmpty", 1, GET_QUEUE),
    QUEUE("getTask", "isEmpty", 2, GET_LAST),
    QUEUE("getTask", "poll", 0, GET_POLL, .flags = PROBE_BRIEF),
    QUEUE("getTask", "take", 0, GET_TAKE, .flags = PROBE_BRIEF),

    ROW("processWorkerExit", NULL, 0, WORKER_EXIT, ENTRY),
    MAIN_LOCK("processWorkerExit", EXIT),
    ROW("processWorkerExit", "HashSet.remove", 0, EXIT_REMOVE, AFTER),
    READ_CTL("processWorkerExit", 0, EXIT_STATE),
    QUEUE("processWorkerExit", "isEmpty", 0, EXIT_QUEUE),

    READ_CTL("tryTerminate", 0, TERMINATE_CHECK),
    QUEUE("tryTerminate", "isEmpty", 0, TERMINATE_QUEUE),
    MAIN_LOCK("tryTerminate", TERMINATE),
    WRITE_CTL("tryTerminate", "compareAndSet", TERMINATE_CAS),
    WRITE_CTL("tryTerminate", "set", TERMINATE_DONE),

    MAIN_LOCK("interruptIdleWorkers", IDLE),
    ROW("interruptIdleWorkers", "Thread.isInterrupted", 0, IDLE_FLAG, ATOMIC, .lookup = LOOKUP_THREAD),
    ROW("interruptIdleWorkers", "$Worker.tryLock", 0, IDLE_TRY_LOCK, ATOMIC),
    ROW("interruptIdleWorkers", "Thread.interrupt", 0, IDLE_INTERRUPT, ATOMIC),
    ROW("interruptIdleWorkers", "$Worker.unlock", 0, IDLE_RELEASE, ATOMIC),

    READ_CTL("advanceRunState", 0, ADVANCE_READ),
    WRITE_CTL("advanceRunState", "compareAndSet", ADVANCE_CAS),
    CALLED("shutdown", CALL_SHUTDOWN),
    MAIN_LOCK("shutdown", SHUTDOWN),
    CALLED("shutdownNow", CALL_SHUTDOWN_NOW),
    MAIN_LOCK("shutdownNow", STOP),
    ROW("interruptWorkers", ".interruptIfStarted", 0, STOP_WORKER, ATOMIC, .lookup = LOOKUP_WORKER),
    QUEUE("drainQueue", "drainTo", 0, STOP_DRAIN),
    QUEUE("drainQueue", "remove", 0, STOP_REMOVE),

    // mainLock is held here, unrecorded, so a thread must not be held as well.
    CALLED("awaitTermination", CALL_AWAIT),
    READ_CTL("awaitTermination", 0, AWAIT_CHECK, .flags = PROBE_FREE),
    ROW("awaitTermination", "Condition.awaitNanos", 0, AWAIT_WAIT, BEFORE, .flags = PROBE_FREE),
    ROW("awaitTermination", NULL, 0, AWAIT_ENDS, EXIT),

    CALLED("remove", CALL_REMOVE),
    QUEUE("remove", "remove", 0, REMOVE),
    CALLED("purge", CALL_PURGE),
    ROW("purge", ".tryTerminate", 0, PURGED, BEFORE, .flags = PROBE_FREE),
    CALLED("prestartCoreThread", CALL_PRESTART),
    READ_CTL("prestartCoreThread", 0, PRESTART),
    CALLED("prestartAllCoreThreads", CALL_PRESTART_ALL),
    READ_CTL("ensurePrestart", 0, ENSURE_WORKER),
};

static const Probe worker_probes[] = {
    ROW("<init>", ".newThread", 0, ADD_NEW, AFTER, .lookup = LOOKUP_THREAD),
    ROW("interruptIfStarted", "Thread.isInterrupted", 0, STOP_FLAG, ATOMIC, .flags = PROBE_FREE),
    ROW("interruptIfStarted", "Thread.interrupt", 0, STOP_INTERRUPT, ATOMIC, .flags = PROBE_FREE),
};

static const Probe caller_runs_probes[] = {
    ROW("rejectedExecution", ".isShutdown", 0, REJECT_STATE, ATOMIC),
    ROW("rejectedExecution", "Runnable.run", 0, RUN, AROUND),
};

static const Probe discard_oldest_probes[] = {
    ROW("rejectedExecution", ".isShutdown", 0, REJECT_STATE, ATOMIC),
    QUEUE("rejectedExecution", "poll", 0, REJECT_OLDEST),
};

static const Probe scheduled_probes[] = {
    ROW("delayedExecute", NULL, 0, CALL_SCHEDULE, ENTRY, .lookup = LOOKUP_TASK),
    ROW("delayedExecute", ".isShutdown", 1, SCHEDULE_STATE, ATOMIC),
    QUEUE("delayedExecute", "add", 0, SCHEDULE_OFFER),
    ROW("delayedExecute", ".isShutdown", 2, SCHEDULE_CLOSED, ATOMIC, .flags = PROBE_OPTIONAL),
    ROW("delayedExecute", ".canRunInCurrentRunState", 0, SCHEDULE_RECHECK, ATOMIC),
    ROW("reExecutePeriodic", ".canRunInCurrentRunState", 1, REPEAT_CHECK, ATOMIC),
    QUEUE("reExecutePeriodic", "add", 0, REPEAT_OFFER),
    ROW("reExecutePeriodic", ".canRunInCurrentRunState", 2, REPEAT_RECHECK, ATOMIC),
    QUEUE("onShutdown", "remove", 0, SWEEP_REMOVE),
    ROW(NULL, "executeExistingDelayedTasksAfterShutdown", 0, KEEP_DELAYED, STORE, .lookup = LOOKUP_SETTING),
    ROW(NULL, "continueExistingPeriodicTasksAfterShutdown", 0, KEEP_PERIODIC, STORE, .lookup = LOOKUP_SETTING),
    ROW(NULL, "removeOnCancel", 0, REMOVE_ON_CANCEL, STORE, .lookup = LOOKUP_SETTING),
};

static const Probe scheduled_future_probes[] = {
    ROW("<init>", NULL, 0, FUTURE_PERIOD, EXIT, .lookup = LOOKUP_SCHEDULE, .flags = PROBE_ALWAYS),
    ROW("setNextRunTime", NULL, 0, FUTURE_DUE, EXIT, .lookup = LOOKUP_SCHEDULE),
    ROW("run", ".canRunInCurrentRunState", 0, FUTURE_CHECK, ATOMIC, .flags = PROBE_FREE),
};

static const Probe future_probes[] = {
    ROW(NULL, "Callable.call", 0, FUTURE_CALL, AROUND, .flags = PROBE_FREE),
    ROW("finishCompletion", NULL, 0, FUTURE_DONE, ENTRY, .lookup = LOOKUP_FUTURE_STATE),
    CALLED("cancel", FUTURE_CANCEL),
    ROW("cancel", "Thread.interrupt", 0, FUTURE_INTERRUPT, BEFORE, .lookup = LOOKUP_THREAD, .flags = PROBE_FREE),
    CALLED("awaitDone", FUTURE_WAIT),
    ROW("awaitDone", NULL, 0, FUTURE_WAIT_ENDS, EXIT, .lookup = LOOKUP_FUTURE_STATE),
    CALLED("report", FUTURE_REPORT),
};

// Such a task catches its own exception, so the pool sees it end well.
static const Probe stage_probes[] = {
    ROW("run", ".completeThrowable", 0, STAGE_FAILS, BEFORE, .lookup = LOOKUP_THROWABLE,
        .flags = PROBE_FREE | PROBE_ALWAYS),
};

// Its two locks are apart, so a call takes effect where it uses the count.
static const Probe linked_queue_probes[] = {
    MARK(NULL, "AtomicInteger.getAndIncrement", ADDED, ATOMIC, 0),
    MARK(NULL, "AtomicInteger.getAndDecrement", TAKEN, ATOMIC, 0),
    MARK(NULL, "AtomicInteger.getAndAdd", LOOKED, ATOMIC, 0),
    MARK(NULL, "AtomicInteger.get", LOOKED, ATOMIC, PROBE_BRIEF),
    AWAITS,
};

static const Probe array_queue_probes[] = {
    MARK("enqueue", NULL, ADDED, ENTRY, 0),
    MARK("dequeue", NULL, TAKEN, ENTRY, 0),
    MARK(NULL, "ReentrantLock.unlock", LOOKED, BEFORE, PROBE_BRIEF),
    AWAITS,
};

static const Probe locked_queue_probes[] = {
    MARK(NULL, "ReentrantLock.unlock", LOOKED, BEFORE, 0),
    AWAITS,
};

// These are for a handler that calls put(). The pool's own calls are ordered without marks.
static const Probe sync_queue_probes[] = {
    MARK("put", NULL, WAITS, ENTRY, 0),
    MARK("put", NULL, ADDED, EXIT, 0),
};

#define WATCH(class, table, ...) \
    {.name = CONCURRENT class, .probes = (table), .probe_count = sizeof(table) / sizeof *(table), __VA_ARGS__}

const WatchedClass watched_classes[WATCHED_CLASS_COUNT] = {
    WATCH("ThreadPoolExecutor", pool_probes, .has_number = true),
    WATCH("ThreadPoolExecutor$Worker", worker_probes),
    WATCH("ThreadPoolExecutor$CallerRunsPolicy", caller_runs_probes, .owner_slot = 2),
    WATCH("ThreadPoolExecutor$DiscardOldestPolicy", discard_oldest_probes, .owner_slot = 2),
    WATCH("ScheduledThreadPoolExecutor", scheduled_probes),
    WATCH("ScheduledThreadPoolExecutor$ScheduledFutureTask", scheduled_future_probes),
    WATCH("ScheduledThreadPoolExecutor$DelayedWorkQueue", locked_queue_probes, .has_number = true),
    WATCH("FutureTask", future_probes, .has_number = true),
    WATCH("CompletableFuture$AsyncSupply", stage_probes),
    WATCH("CompletableFuture$AsyncRun", stage_probes),
    WATCH("LinkedBlockingQueue", linked_queue_probes, .has_number = true),
    WATCH("ArrayBlockingQueue", array_queue_probes, .has_number = true),
    WATCH("LinkedBlockingDeque", locked_queue_probes, .has_number = true),
    WATCH("PriorityBlockingQueue", locked_queue_probes, .has_number = true),
    WATCH("SynchronousQueue", sync_queue_probes, .has_number = true),
};
// clang-format on

const WatchedClass *watched_class_named(const char *name)
{
    for (int i = 0; i < WATCHED_CLASS_COUNT; i++)
        if (strcmp(name, watched_classes[i].name) == 0)
            return &watched_classes[i];
    return NULL;
}
