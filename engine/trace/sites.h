// Every place where a thread takes a step.
//
// A site's name appears in listings, lessons and saved schedules, so it never changes. The comment
// over a row gives its results, then what the event's a, b, c, value and other hold.
#pragma once

#include <stdbool.h>

#define METHODS(X)                            \
    X(NONE, "")                               \
    X(SCRIPT, "script")                       \
    X(EXECUTE, "execute")                     \
    X(REJECT, "reject")                       \
    X(ADD_WORKER, "addWorker")                \
    X(ADD_WORKER_FAILED, "addWorkerFailed")   \
    X(RUN_WORKER, "runWorker")                \
    X(GET_TASK, "getTask")                    \
    X(WORKER_EXIT, "processWorkerExit")       \
    X(TRY_TERMINATE, "tryTerminate")          \
    X(INTERRUPT_IDLE, "interruptIdleWorkers") \
    X(ADVANCE_STATE, "advanceRunState")       \
    X(SHUTDOWN, "shutdown")                   \
    X(SHUTDOWN_NOW, "shutdownNow")            \
    X(AWAIT, "awaitTermination")              \
    X(REMOVE, "remove")                       \
    X(PURGE, "purge")                         \
    X(SETTER, "set")                          \
    X(PRESTART, "prestartCoreThread")         \
    X(STATS, "toString")                      \
    X(FUTURE_RUN, "FutureTask.run")           \
    X(FUTURE_CANCEL, "cancel")                \
    X(FUTURE_GET, "get")                      \
    X(TASK, "run")                            \
    X(RETRY, "retry")                         \
    X(AUTOTUNE, "autotune")                   \
    X(JVM, "JVM")                             \
    X(FJ_PUSH, "push")                        \
    X(FJ_SIGNAL, "signalWork")                \
    X(FJ_RUN_WORKER, "runWorker")             \
    X(FJ_SCAN, "scan")                        \
    X(FJ_AWAIT_WORK, "awaitWork")             \
    X(FJ_EXEC, "doExec")                      \
    X(FJ_JOIN, "join")                        \
    X(FJ_SHUTDOWN, "shutdown")                \
    X(SERVICE_TERMINATE, "tryTerminate")      \
    X(SERVICE_AWAIT, "awaitTermination")      \
    X(SERVICE_STATS, "toString")              \
    X(VIRTUAL_START, "start")                 \
    X(VIRTUAL_RUN, "runContinuation")         \
    X(VIRTUAL_PARK, "park")                   \
    X(VIRTUAL_UNPARK, "unpark")               \
    X(VIRTUAL_INTERRUPT, "interrupt")         \
    X(VIRTUAL_SHUTDOWN, "shutdown")           \
    X(UNPARKER, "unparker")

typedef enum {
    SITE_LOCAL = 1 << 0,     // when it happens makes no difference to other threads
    SITE_SETS_CTL = 1 << 1,  // the event's ctl is the word as the step left it
    SITE_KEEPS_CTL = 1 << 2, // the thread goes on to use the ctl that it read
    SITE_LOCKS = 1 << 3,     // takes mainLock. YES: a = holds. WAITS: other = the owner
    SITE_UNLOCKS = 1 << 4,   // releases mainLock. a = holds left
} SiteFlag;

// clang-format off
#define SITES(X) \
    X(NONE,               "none",               NONE, 0) \
    /* A timer fires; thread is the one that set it. a = its WaitKind */\
    X(TIMER,              "timer",              NONE, 0) \
    \
    /* A script begins a statement. */ \
    X(SCRIPT_CALL,        "script.call",        SCRIPT, SITE_LOCAL) \
    /* A task is made, for execute() or submit(). a = 1 if submitted, b = its parent, \
     * c = its body's number */ \
    X(SCRIPT_TASK,        "script.task",        SCRIPT, SITE_LOCAL) \
    /* other = the thread that it starts */ \
    X(SCRIPT_THREAD,      "script.thread",      SCRIPT, SITE_LOCAL) \
    /* `wait`, or a gap in a load. WAITS, then YES or INTERRUPTED. value = duration */ \
    X(SCRIPT_WAIT,        "script.wait",        SCRIPT, 0) \
    /* The learner acts; thread is the new one that runs the statement. */ \
    X(SCRIPT_ACT,         "script.act",         SCRIPT, 0) \
    /* A statement's logged result; statement_result() words it. */ \
    X(SCRIPT_RESULT,      "script.result",      SCRIPT, SITE_LOCAL) \
    X(SCRIPT_END,         "script.end",         SCRIPT, SITE_LOCAL) \
    \
    /* Below core? YES, NO. a = core */ \
    X(EXECUTE_CORE,       "execute.core",       EXECUTE, 0) \
    /* After addWorker failed: still RUNNING? YES, NO */ \
    X(EXECUTE_REREAD,     "execute.reread",     EXECUTE, 0) \
    /* YES, FULL, CLOSED (not RUNNING), NO (a grow-first queue declines). a = size afterwards, \
     * b = capacity, other = the worker that a hand-off reached */ \
    X(EXECUTE_OFFER,      "execute.offer",      EXECUTE, 0) \
    /* After the offer: YES, CLOSED, NO (RUNNING, but with no worker) */ \
    X(EXECUTE_RECHECK,    "execute.recheck",    EXECUTE, 0) \
    \
    /* The policy is called. a = PolicyKind */ \
    X(REJECT_POLICY,      "reject.policy",      REJECT, 0) \
    X(REJECT_ABORT,       "reject.abort",       REJECT, SITE_LOCAL) \
    /* isShutdown()? YES, NO. a = PolicyKind */ \
    X(REJECT_STATE,       "reject.state",       REJECT, 0) \
    X(REJECT_DISCARD,     "reject.discard",     REJECT, SITE_LOCAL) \
    /* YES: task = the one dropped. NO: the queue was empty. a = size afterwards, \
     * b = the newcomer */ \
    X(REJECT_OLDEST,      "reject.oldest",      REJECT, 0) \
    /* The error that ends execute(). a = Thrown */ \
    X(REJECT_ERROR,       "reject.error",       REJECT, SITE_LOCAL) \
    /* A grow-first pool's second, real offer. As execute.offer */ \
    X(REJECT_FORCE,       "reject.force",       REJECT, 0) \
    /* The retry policy keeps the task. YES, CLOSED. a = how many it now keeps */ \
    X(REJECT_STORE,       "reject.store",       REJECT, 0) \
    \
    /* May a worker be added? YES, FULL (at the limit), CLOSED. a = the limit, b = Limit */ \
    X(ADD_CHECK,          "add-worker.check",   ADD_WORKER, SITE_KEEPS_CTL) \
    /* At SHUTDOWN: is there still work? YES, NO. a = queue size */ \
    X(ADD_QUEUE,          "add-worker.queue",   ADD_WORKER, 0) \
    /* WON, LOST. a = the ctl that it expected */ \
    X(ADD_CAS,            "add-worker.cas",     ADD_WORKER, SITE_SETS_CTL) \
    /* YES: other = the new worker, a = its lock. NO: the factory returned null */ \
    X(ADD_NEW,            "add-worker.new",     ADD_WORKER, SITE_LOCAL) \
    X(ADD_LOCK,           "add-worker.lock",    ADD_WORKER, SITE_LOCKS) \
    /* YES, CLOSED. other = the worker, a = set size afterwards */ \
    X(ADD_JOIN,           "add-worker.join",    ADD_WORKER, 0) \
    X(ADD_UNLOCK,         "add-worker.unlock",  ADD_WORKER, SITE_UNLOCKS) \
    /* YES, THREW (out of threads). other = the worker */ \
    X(ADD_START,          "add-worker.start",   ADD_WORKER, SITE_LOCAL) \
    X(UNDO_LOCK,          "roll-back.lock",     ADD_WORKER_FAILED, SITE_LOCKS) \
    /* other = the worker, if it had a thread, a = set size afterwards */ \
    X(UNDO_COUNT,         "roll-back.count",    ADD_WORKER_FAILED, SITE_SETS_CTL) \
    X(UNDO_UNLOCK,        "roll-back.unlock",   ADD_WORKER_FAILED, SITE_UNLOCKS) \
    \
    /* A slow thread start. WAITS, then YES. value = duration */ \
    X(WORKER_STARTUP,     "run-worker.startup", RUN_WORKER, 0) \
    /* The lock goes to 0. task = the first task */ \
    X(WORKER_BEGIN,       "run-worker.begin",   RUN_WORKER, 0) \
    /* YES, WAITS (an interrupter holds it) */ \
    X(WORKER_LOCK,        "run-worker.lock",    RUN_WORKER, 0) \
    /* At STOP or later? YES, NO */ \
    X(WORKER_STATE,       "run-worker.state",   RUN_WORKER, 0) \
    /* Clears the interrupt flag. YES if it was set, NO */ \
    X(WORKER_CLEAR,       "run-worker.clear",   RUN_WORKER, 0) \
    /* At STOP or later now? YES, NO */ \
    X(WORKER_RECHECK,     "run-worker.recheck", RUN_WORKER, 0) \
    /* Sets its own flag. */ \
    X(WORKER_INTERRUPT,   "run-worker.interrupt", RUN_WORKER, 0) \
    /* These two only with hooks. After: a = the Thrown that it receives */ \
    X(WORKER_BEFORE,      "run-worker.before",  RUN_WORKER, SITE_LOCAL) \
    X(WORKER_AFTER,       "run-worker.after",   RUN_WORKER, SITE_LOCAL) \
    /* Counts the task and frees the lock. YES, THREW. value = this worker's count */ \
    X(WORKER_UNLOCK,      "run-worker.unlock",  RUN_WORKER, 0) \
    /* The thread dies of an exception. task = the one that threw, a = Thrown */ \
    X(WORKER_UNCAUGHT,    "run-worker.uncaught", RUN_WORKER, SITE_LOCAL) \
    \
    /* YES (RUNNING), NO (SHUTDOWN), CLOSED (STOP or later) */ \
    X(GET_CHECK,          "get-task.check",     GET_TASK, SITE_KEEPS_CTL) \
    /* At SHUTDOWN: is there still work? YES, NO. a = queue size */ \
    X(GET_QUEUE,          "get-task.queue",     GET_TASK, 0) \
    /* Nothing is left to do: the count goes down. */ \
    X(GET_LEAVE,          "get-task.leave",     GET_TASK, SITE_SETS_CTL) \
    /* Is this worker spare? YES, NO. a = core, b = max, c = IdleFlag bits */ \
    X(GET_SPARE,          "get-task.spare",     GET_TASK, 0) \
    /* The last worker: is there still work? YES (it stays), NO. a = queue size */ \
    X(GET_LAST,           "get-task.last",      GET_TASK, 0) \
    /* WON, LOST. a = the ctl that it expected */ \
    X(GET_CAS,            "get-task.cas",       GET_TASK, SITE_SETS_CTL) \
    /* YES (task; b = 1 if handed over), WAITS, TIMED_OUT, INTERRUPTED. a = size afterwards, \
     * value = keep-alive */ \
    X(GET_POLL,           "get-task.poll",      GET_TASK, 0) \
    X(GET_TAKE,           "get-task.take",      GET_TASK, 0) \
    \
    /* After an exception: the count goes down. */ \
    X(EXIT_COUNT,         "exit.count",         WORKER_EXIT, SITE_SETS_CTL) \
    X(EXIT_LOCK,          "exit.lock",          WORKER_EXIT, SITE_LOCKS) \
    /* a = set size afterwards */ \
    X(EXIT_REMOVE,        "exit.remove",        WORKER_EXIT, SITE_LOCAL) \
    X(EXIT_UNLOCK,        "exit.unlock",        WORKER_EXIT, SITE_UNLOCKS) \
    /* Might a replacement be wanted? YES, CLOSED (STOP or later). a = 1 after an exception */ \
    X(EXIT_STATE,         "exit.state",         WORKER_EXIT, SITE_KEEPS_CTL) \
    /* Below the floor? YES, NO. a = the floor, b = queue size */ \
    X(EXIT_FLOOR,         "exit.floor",         WORKER_EXIT, 0) \
    \
    /* Is the pool on its way down? YES, NO (RUNNING), CLOSED (TIDYING or later) */ \
    X(TERMINATE_CHECK,    "terminate.check",    TRY_TERMINATE, SITE_KEEPS_CTL) \
    /* At SHUTDOWN: is there still work? YES, NO. a = queue size */ \
    X(TERMINATE_QUEUE,    "terminate.queue",    TRY_TERMINATE, 0) \
    /* Are workers left? YES, NO */ \
    X(TERMINATE_WORKERS,  "terminate.workers",  TRY_TERMINATE, SITE_LOCAL) \
    X(TERMINATE_LOCK,     "terminate.lock",     TRY_TERMINATE, SITE_LOCKS) \
    /* To TIDYING. WON, LOST. a = the ctl that it expected */ \
    X(TERMINATE_CAS,      "terminate.cas",      TRY_TERMINATE, SITE_SETS_CTL) \
    X(TERMINATE_HOOK,     "terminate.hook",     TRY_TERMINATE, SITE_LOCAL) \
    X(TERMINATE_DONE,     "terminate.done",     TRY_TERMINATE, SITE_SETS_CTL) \
    /* One step for each thread in awaitTermination; see woke. */ \
    X(TERMINATE_SIGNAL,   "terminate.signal",   TRY_TERMINATE, 0) \
    X(TERMINATE_UNLOCK,   "terminate.unlock",   TRY_TERMINATE, SITE_UNLOCKS) \
    \
    /* In the four after the lock, other = the worker and a = InterruptSource. */ \
    X(IDLE_LOCK,          "idle.lock",          INTERRUPT_IDLE, SITE_LOCKS) \
    /* Interrupted already? YES, NO */ \
    X(IDLE_FLAG,          "idle.flag",          INTERRUPT_IDLE, 0) \
    /* WON, LOST. b = the lock as it was found */ \
    X(IDLE_TRY_LOCK,      "idle.try-lock",      INTERRUPT_IDLE, 0) \
    X(IDLE_INTERRUPT,     "idle.interrupt",     INTERRUPT_IDLE, 0) \
    X(IDLE_RELEASE,       "idle.release",       INTERRUPT_IDLE, 0) \
    X(IDLE_UNLOCK,        "idle.unlock",        INTERRUPT_IDLE, SITE_UNLOCKS) \
    \
    /* Must the state rise? YES, NO. a = the RunState wanted */ \
    X(ADVANCE_READ,       "advance.read",       ADVANCE_STATE, SITE_KEEPS_CTL) \
    /* WON, LOST. a = the ctl that it expected */ \
    X(ADVANCE_CAS,        "advance.cas",        ADVANCE_STATE, SITE_SETS_CTL) \
    X(SHUTDOWN_LOCK,      "shutdown.lock",      SHUTDOWN, SITE_LOCKS) \
    X(SHUTDOWN_UNLOCK,    "shutdown.unlock",    SHUTDOWN, SITE_UNLOCKS) \
    X(STOP_LOCK,          "stop.lock",          SHUTDOWN_NOW, SITE_LOCKS) \
    /* Begun and not yet interrupted? YES, NO. other = the worker, b = its lock */ \
    X(STOP_STARTED,       "stop.started",       SHUTDOWN_NOW, 0) \
    /* other = the worker, a = InterruptSource */ \
    X(STOP_INTERRUPT,     "stop.interrupt",     SHUTDOWN_NOW, 0) \
    /* Empties the queue. b = how many it took */ \
    X(STOP_DRAIN,         "stop.drain",         SHUTDOWN_NOW, 0) \
    X(STOP_UNLOCK,        "stop.unlock",        SHUTDOWN_NOW, SITE_UNLOCKS) \
    /* One step for each task that is handed back. */ \
    X(STOP_RETURN,        "stop.return",        SHUTDOWN_NOW, SITE_LOCAL) \
    /* YES, WAITS, TIMED_OUT, INTERRUPTED. value = the time-out */ \
    X(AWAIT,              "await.wait",         AWAIT, 0) \
    /* YES, NO. a = size afterwards */ \
    X(REMOVE,             "remove.task",        REMOVE, 0) \
    /* a = size afterwards, b = how many were cancelled */ \
    X(PURGE_SCAN,         "purge.scan",         PURGE, 0) \
    /* One step for each of those. */ \
    X(PURGE_DROP,         "purge.drop",         PURGE, SITE_LOCAL) \
    \
    /* Is the value allowed? YES, NO. a = Setting, value = the value, b = the bound that it met */ \
    X(SET_CHECK,          "set.check",          SETTER, 0) \
    /* a = Setting, value = the value */ \
    X(SET_STORE,          "set.store",          SETTER, 0) \
    /* More workers than the new size? YES, NO. a = Setting, value = the size */ \
    X(SET_SURPLUS,        "set.surplus",        SETTER, 0) \
    /* After core grew: is there work for another? YES, NO. a = queue size */ \
    X(SET_QUEUE,          "set.queue",          SETTER, 0) \
    /* Below core? YES, NO. a = core */ \
    X(PRESTART,           "prestart.check",     PRESTART, 0) \
    X(STATS_LOCK,         "stats.lock",         STATS, SITE_LOCKS) \
    /* a = set size, b = active, value = completed */ \
    X(STATS_WORKERS,      "stats.workers",      STATS, 0) \
    X(STATS_UNLOCK,       "stats.unlock",       STATS, SITE_UNLOCKS) \
    /* Reads ctl and the queue. a = queue size */ \
    X(STATS_QUEUE,        "stats.queue",        STATS, 0) \
    \
    /* In all of these a = the FutureState afterwards. Still NEW? YES, NO */ \
    X(FUTURE_CLAIM,       "future.claim",       FUTURE_RUN, 0) \
    /* NEW to COMPLETING. WON, LOST (cancelled meanwhile) */ \
    X(FUTURE_COMPLETE,    "future.complete",    FUTURE_RUN, 0) \
    X(FUTURE_PUBLISH,     "future.publish",     FUTURE_RUN, 0) \
    /* One step for each waiting thread; see woke. */ \
    X(FUTURE_WAKE,        "future.wake",        FUTURE_RUN, 0) \
    /* Waits out INTERRUPTING. YES, WAITS */ \
    X(FUTURE_LEAVE,       "future.leave",       FUTURE_RUN, 0) \
    /* WON, LOST (done already) */ \
    X(CANCEL_CAS,         "cancel.cas",         FUTURE_CANCEL, 0) \
    /* YES: other = the runner. NO: it has none */ \
    X(CANCEL_INTERRUPT,   "cancel.interrupt",   FUTURE_CANCEL, 0) \
    X(CANCEL_WAKE,        "cancel.wake",        FUTURE_CANCEL, 0) \
    /* YES, WAITS, TIMED_OUT, INTERRUPTED. value = the time-out */ \
    X(FUTURE_GET,         "future.get",         FUTURE_GET, 0) \
    \
    /* a = 1 under caller-runs, b = 1 if the flag is set, c = its body's \
     * number, value = how long it waited */ \
    X(TASK_START,         "task.start",         TASK, 0) \
    /* WAITS, then YES or INTERRUPTED. value = duration */ \
    X(TASK_SLEEP,         "task.sleep",         TASK, 0) \
    /* WAITS, then YES. value = duration */ \
    X(TASK_COMPUTE,       "task.compute",       TASK, 0) \
    /* YES, WAITS, INTERRUPTED. a = the resource, or RESOURCE_CPUS; b = permits in use, \
     * c = how many wait */ \
    X(TASK_ACQUIRE,       "task.acquire",       TASK, 0) \
    X(TASK_RELEASE,       "task.release",       TASK, 0) \
    /* YES, THREW, INTERRUPTED. a = 1 under caller-runs, b = 1 if submitted, \
     * value = time since the offer */ \
    X(TASK_END,           "task.end",           TASK, 0) \
    \
    /* WAITS, then YES or INTERRUPTED. value = the period */ \
    X(RETRY_WAIT,         "retry.wait",         RETRY, 0) \
    /* Takes the oldest stored task. YES, NO (none is left). a = how many stay */ \
    X(RETRY_TAKE,         "retry.take",         RETRY, 0) \
    /* Refused again. YES, CLOSED. a = how many it now keeps */ \
    X(RETRY_KEEP,         "retry.keep",         RETRY, 0) \
    /* Handed back at shutdown: YES, NO (none is left). a = how many stay */ \
    X(RETRY_DRAIN,        "retry.drain",        RETRY, 0) \
    X(AUTOTUNE_WAIT,      "autotune.wait",      AUTOTUNE, 0) \
    /* At shutdown. YES: other = the thread that it interrupts. NO */ \
    X(AUTOTUNE_STOP,      "autotune.stop",      AUTOTUNE, 0) \
    /* Resize? YES, NO. a = core, b = the core that it wants, c = queue size */ \
    X(AUTOTUNE_LOOK,      "autotune.look",      AUTOTUNE, 0) \
    \
    /* A thread that keeps the JVM alive ends. a = how many are left */ \
    X(JVM_LEAVE,          "jvm.leave",          JVM, 0) \
    /* The JVM starts to exit. YES, NO (it is exiting already). a = 1 on a signal */ \
    X(JVM_EXIT,           "jvm.exit",           JVM, 0) \
    /* other = a shutdown hook's thread */ \
    X(JVM_HOOK,           "jvm.hook",           JVM, 0) \
    /* The run ends here. a = Ending */ \
    X(JVM_HALT,           "jvm.halt",           JVM, 0) \
    \
    /* ForkJoinPool. Where a step is at a queue, a = its size afterwards, b = its index and \
     * other = its owner, if it has one. At a queue: YES, CLOSED (rejected) */ \
    X(FJ_PUSH,            "push.task",          FJ_PUSH, 0) \
    /* YES (wakes an idle worker), NO (one is to be made), FULL (neither). a = active workers, \
     * b = parallelism */ \
    X(FJ_SIGNAL,          "signal.work",        FJ_SIGNAL, 0) \
    /* YES, THREW (out of threads). other = the worker, a = workers afterwards, b = parallelism */ \
    X(FJ_CREATE,          "signal.create",      FJ_SIGNAL, 0) \
    /* YES, at a queue: task = its oldest. NO: all are empty */ \
    X(FJ_SCAN,            "scan.look",          FJ_SCAN, 0) \
    /* At a queue. WON, LOST */ \
    X(FJ_STEAL,           "scan.steal",         FJ_SCAN, 0) \
    /* At its own queue. YES, NO. c = 1 in async mode */ \
    X(FJ_POP,             "own.pop",            FJ_RUN_WORKER, 0) \
    /* YES (there is work), WAITS, CLOSED (the pool is now at STOP). a = tasks queued */ \
    X(FJ_IDLE,            "await-work.wait",    FJ_AWAIT_WORK, 0) \
    /* a = workers afterwards */ \
    X(FJ_LEAVE,           "await-work.leave",   FJ_RUN_WORKER, 0) \
    /* YES, NO (it was cancelled), CLOSED (at STOP: cancels it) */ \
    X(FJ_EXEC,            "exec.begin",         FJ_EXEC, 0) \
    /* YES, THREW. a = the FutureState */ \
    X(FJ_DONE,            "exec.done",          FJ_EXEC, 0) \
    /* Is the task done? YES, NO, INTERRUPTED (at STOP). a = the FutureState */ \
    X(JOIN_CHECK,         "join.check",         FJ_JOIN, 0) \
    /* At its own queue: is the task still there? YES, NO */ \
    X(JOIN_OWN,           "join.own",           FJ_JOIN, 0) \
    /* YES, at a thief's queue: task = the one taken, c = the one joined. NO */ \
    X(JOIN_HELP,          "join.help",          FJ_JOIN, 0) \
    X(JOIN_RETURN,        "join.return",        FJ_JOIN, 0) \
    /* As signal.work */ \
    X(JOIN_COMPENSATE,    "join.compensate",    FJ_JOIN, 0) \
    /* WAITS, then YES or INTERRUPTED */ \
    X(JOIN_WAIT,          "join.wait",          FJ_JOIN, 0) \
    /* Is nothing queued or running? YES, NO. a = busy workers, b = tasks queued */ \
    X(FJ_QUIET,           "close.quiet",        FJ_SHUTDOWN, 0) \
    /* At a queue. YES: cancels task. NO: it is empty; c = 1 if its owner is interrupted */ \
    X(FJ_STOP,            "close.stop",         FJ_SHUTDOWN, 0) \
    \
    /* Both of the other executors. Does the state rise? YES, NO. a = the RunState afterwards */ \
    X(SERVICE_STATE,      "close.state",        FJ_SHUTDOWN, 0) \
    X(SERVICE_TERMINATE,  "close.terminate",    SERVICE_TERMINATE, 0) \
    /* As await.wait */ \
    X(SERVICE_AWAIT,      "close.await",        SERVICE_AWAIT, 0) \
    /* One step for each further thread that waits for a task; see woke. */ \
    X(SERVICE_WAKE,       "exec.wake",          FJ_EXEC, 0) \
    /* a = workers, b = busy workers, c = tasks queued */ \
    X(SERVICE_STATS,      "stats.count",        SERVICE_STATS, 0) \
    \
    /* Virtual threads; task is the thread. YES, CLOSED (rejected). a = threads alive */ \
    X(VIRTUAL_START,      "virtual.start",      VIRTUAL_START, 0) \
    /* YES, NO (it was cancelled). a = 1 if it has run before, b = the action that it is at, \
     * c = its body's number */ \
    X(VIRTUAL_MOUNT,      "virtual.mount",      VIRTUAL_RUN, 0) \
    /* a = threads alive */ \
    X(VIRTUAL_END,        "virtual.end",        VIRTUAL_RUN, 0) \
    /* As task.sleep */ \
    X(VIRTUAL_SLEEP,      "virtual.sleep",      TASK, 0) \
    /* YES, WAITS, INTERRUPTED. a = the FutureState of b, the child */ \
    X(VIRTUAL_JOIN,       "virtual.join",       TASK, 0) \
    /* YES (unmounts), NO (pinned), LOST (it has been unparked already). a = its WaitKind */ \
    X(VIRTUAL_PARK,       "virtual.park",       VIRTUAL_PARK, 0) \
    /* The carrier waits too. WAITS, then YES. a = its WaitKind */ \
    X(VIRTUAL_PINNED,     "virtual.pinned",     VIRTUAL_PARK, 0) \
    /* YES (it was parked), NO (pinned), LOST (it has yet to park) */ \
    X(VIRTUAL_UNPARK,     "virtual.unpark",     VIRTUAL_UNPARK, 0) \
    /* Was it waiting? YES, NO */ \
    X(VIRTUAL_INTERRUPT,  "virtual.interrupt",  VIRTUAL_INTERRUPT, 0) \
    /* Are threads alive? YES, NO. a = how many */ \
    X(VIRTUAL_LEFT,       "virtual.left",       VIRTUAL_SHUTDOWN, 0) \
    /* YES: interrupts task, which was waiting. NO: none is left waiting */ \
    X(VIRTUAL_STOP,       "virtual.stop",       VIRTUAL_SHUTDOWN, 0) \
    /* YES: task's sleep is over. WAITS: value = how long until task's is, or FOREVER */ \
    X(UNPARKER_WAIT,      "unparker.wait",      UNPARKER, 0)
// clang-format on

#define METHOD_ENUMERATOR(id, name) METHOD_##id,
#define SITE_ENUMERATOR(id, name, method, flags) SITE_##id,
typedef enum __attribute__((packed)) { METHODS(METHOD_ENUMERATOR) METHOD_COUNT } Method;
typedef enum __attribute__((packed)) { SITES(SITE_ENUMERATOR) SITE_COUNT } Site;

typedef struct {
    const char *name;
    Method method;
    unsigned flags;
} SiteInfo;

extern const SiteInfo site_table[SITE_COUNT];

static inline const char *site_name(Site site)
{
    return site_table[site].name;
}

static inline Method site_method(Site site)
{
    return site_table[site].method;
}

static inline bool site_is(Site site, SiteFlag flag)
{
    return site_table[site].flags & flag;
}

// SITE_NONE if there is no such site.
Site site_named(const char *name);

// The name that Java gives it.
const char *method_name(Method method);
