// Every place where a thread takes a step.
//
// A site's name appears in listings, lessons and saved schedules, so it never changes. The comment
// over a row gives its results. Only the executors, the scheduler, the narration and the source
// pane may name a site in C; others go by an event's fact, or by the flags.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define METHODS(X)                              \
    X(NONE, "")                                 \
    X(SCRIPT, "script")                         \
    X(EXECUTE, "execute")                       \
    X(REJECT, "reject")                         \
    X(ADD_WORKER, "addWorker")                  \
    X(ADD_WORKER_FAILED, "addWorkerFailed")     \
    X(RUN_WORKER, "runWorker")                  \
    X(GET_TASK, "getTask")                      \
    X(WORKER_EXIT, "processWorkerExit")         \
    X(TRY_TERMINATE, "tryTerminate")            \
    X(INTERRUPT_IDLE, "interruptIdleWorkers")   \
    X(ADVANCE_STATE, "advanceRunState")         \
    X(SHUTDOWN, "shutdown")                     \
    X(SHUTDOWN_NOW, "shutdownNow")              \
    X(AWAIT, "awaitTermination")                \
    X(REMOVE, "remove")                         \
    X(PURGE, "purge")                           \
    X(SETTER, "set")                            \
    X(PRESTART, "prestartCoreThread")           \
    X(STATS, "toString")                        \
    X(FUTURE_RUN, "FutureTask.run")             \
    X(FUTURE_CANCEL, "cancel")                  \
    X(FUTURE_GET, "get")                        \
    X(TASK, "run")                              \
    X(RETRY, "retry")                           \
    X(AUTOTUNE, "autotune")                     \
    X(JVM, "JVM")                               \
    X(FJ_PUSH, "push")                          \
    X(FJ_SIGNAL, "signalWork")                  \
    X(FJ_RUN_WORKER, "runWorker")               \
    X(FJ_SCAN, "scan")                          \
    X(FJ_AWAIT_WORK, "awaitWork")               \
    X(FJ_EXEC, "doExec")                        \
    X(FJ_JOIN, "join")                          \
    X(FJ_SHUTDOWN, "shutdown")                  \
    X(SERVICE_TERMINATE, "tryTerminate")        \
    X(SERVICE_AWAIT, "awaitTermination")        \
    X(SERVICE_STATS, "toString")                \
    X(VIRTUAL_START, "start")                   \
    X(VIRTUAL_RUN, "runContinuation")           \
    X(VIRTUAL_PARK, "park")                     \
    X(VIRTUAL_UNPARK, "unpark")                 \
    X(VIRTUAL_INTERRUPT, "interrupt")           \
    X(VIRTUAL_SHUTDOWN, "shutdown")             \
    X(UNPARKER, "unparker")                     \
    X(SCHEDULE, "schedule")                     \
    X(ENSURE_PRESTART, "ensurePrestart")        \
    X(SCHEDULED_RUN, "ScheduledFutureTask.run") \
    X(REPEAT, "reExecutePeriodic")              \
    X(ON_SHUTDOWN, "onShutdown")                \
    X(SCHEDULED_CANCEL, "cancel")               \
    X(NOT_FULL, "signalNotFull")                \
    X(INVOKE_ALL, "invokeAll")                  \
    X(STAGE_ATTACH, "thenRun")                  \
    X(STAGE_FIRE, "tryFire")                    \
    X(STAGE_POST_COMPLETE, "postComplete")      \
    X(STAGE_GET, "get")                         \
    X(STAGE_CANCEL, "cancel")                   \
    X(THREAD_PER_TASK, "ThreadPerTaskExecutor")

// What the explorer must know about a step.
typedef enum {
    STEP_LOCAL = 1 << 0,     // when it happens makes no difference to other threads
    STEP_LOCKS = 1 << 1,     // takes mainLock
    STEP_UNLOCKS = 1 << 2,   // releases it
    STEP_OWN_LOCK = 1 << 3,  // a worker takes its own lock
    STEP_KEEPS_CTL = 1 << 4, // the thread goes on to use the ctl that it read
    STEP_FORGETS = 1 << 5,   // from here on, nothing depends on the method's earlier steps
    STEP_PLACES = 1 << 6,    // a worker joins the set, where any place is legal
    STEP_LEADS_ON = 1 << 7,  // what others do just before it, they could as well do just after
    STEP_OPENS_STATEMENT = 1 << 8,

    // Each of these is local too, unless the scenario has what its comment says.
    STEP_READS_SETTINGS = 1 << 9, // a setter
    STEP_READS_FLOOR = 1 << 10,   // a setter, or a floor that depends on the queue
    STEP_READS_STOP = 1 << 11,    // shutdownNow()
    STEP_MAKES_THREAD = 1 << 12,  // a factory that counts its threads
    STEP_SHRINKS_SET = 1 << 13,   // autotune, which looks at the set without mainLock
    STEP_BY_NUMBER = 1 << 14,     // statements or draws that depend on a task's number

    // Each of these can follow the step before it at once, while every guard is on.
    STEP_TURNS_AWAY = 1 << 15,   // if it brings a task to a pool that is shut down, as that lasts
    STEP_HOLDS_WORKER = 1 << 16, // an idle worker's lock is held, and the worker can only wait
    STEP_ON_WAKE_UP = 1 << 17,   // if the only interrupts are those that wake idle workers
    STEP_TERMINATES = 1 << 18,   // if nothing can tell TIDYING from TERMINATED
} StepFlag;

// clang-format off
#define SITES(X) \
    X(NONE,               "none",               NONE, 0) \
    /* A timer fires; thread is the one that set it. */ \
    X(TIMER,              "timer",              NONE, 0) \
    \
    /* A script begins a statement. */ \
    X(SCRIPT_CALL,        "script.call",        SCRIPT, STEP_BY_NUMBER | STEP_OPENS_STATEMENT) \
    /* A task is made, for execute() or submit(). */ \
    X(SCRIPT_TASK,        "script.task",        SCRIPT, STEP_BY_NUMBER) \
    X(SCRIPT_THREAD,      "script.thread",      SCRIPT, STEP_LOCAL) \
    /* `wait`, or a gap in a load. WAITS, then YES or INTERRUPTED. */ \
    X(SCRIPT_WAIT,        "script.wait",        SCRIPT, 0) \
    /* The learner acts; thread is the new one that runs the statement. */ \
    X(SCRIPT_ACT,         "script.act",         SCRIPT, 0) \
    /* A statement's logged result; statement_result() words it. */ \
    X(SCRIPT_RESULT,      "script.result",      SCRIPT, STEP_LOCAL) \
    X(SCRIPT_END,         "script.end",         SCRIPT, STEP_LOCAL) \
    \
    /* Below core? YES, NO. */ \
    X(EXECUTE_CORE,       "execute.core",       EXECUTE, 0) \
    /* After addWorker failed: still RUNNING? YES, NO */ \
    X(EXECUTE_REREAD,     "execute.reread",     EXECUTE, STEP_TURNS_AWAY) \
    /* YES, FULL, CLOSED (not RUNNING), NO (a grow-first queue declines). */ \
    X(EXECUTE_OFFER,      "execute.offer",      EXECUTE, STEP_TURNS_AWAY) \
    /* After the offer: YES, CLOSED, NO (RUNNING, but with no worker) */ \
    X(EXECUTE_RECHECK,    "execute.recheck",    EXECUTE, 0) \
    \
    /* The policy is called. */ \
    X(REJECT_POLICY,      "reject.policy",      REJECT, STEP_READS_SETTINGS) \
    X(REJECT_ABORT,       "reject.abort",       REJECT, STEP_BY_NUMBER) \
    /* isShutdown()? YES, NO. */ \
    X(REJECT_STATE,       "reject.state",       REJECT, STEP_TURNS_AWAY) \
    X(REJECT_DISCARD,     "reject.discard",     REJECT, STEP_BY_NUMBER) \
    /* YES, NO: the queue was empty. */ \
    X(REJECT_OLDEST,      "reject.oldest",      REJECT, 0) \
    /* The error that ends execute(). */ \
    X(REJECT_ERROR,       "reject.error",       REJECT, STEP_BY_NUMBER) \
    /* A grow-first pool's second, real offer. As execute.offer */ \
    X(REJECT_FORCE,       "reject.force",       REJECT, 0) \
    /* The retry policy keeps the task. YES, CLOSED. */ \
    X(REJECT_STORE,       "reject.store",       REJECT, 0) \
    /* The block policy calls put(). YES, WAITS, INTERRUPTED. */ \
    X(REJECT_PUT,         "reject.put",         REJECT, 0) \
    /* Wakes a thread that waits in put(). YES, NO (none waits any more). */ \
    X(QUEUE_ROOM,         "queue.room",         NOT_FULL, 0) \
    \
    /* May a worker be added? YES, FULL (at the limit), CLOSED. */ \
    X(ADD_CHECK,          "add-worker.check",   ADD_WORKER, STEP_KEEPS_CTL | STEP_FORGETS | \
                                                            STEP_TURNS_AWAY) \
    /* At SHUTDOWN: is there still work? YES, NO. */ \
    X(ADD_QUEUE,          "add-worker.queue",   ADD_WORKER, 0) \
    /* WON, LOST. */ \
    X(ADD_CAS,            "add-worker.cas",     ADD_WORKER, 0) \
    /* YES, NO: the factory returned null */ \
    X(ADD_NEW,            "add-worker.new",     ADD_WORKER, STEP_MAKES_THREAD | STEP_FORGETS) \
    X(ADD_LOCK,           "add-worker.lock",    ADD_WORKER, STEP_LOCKS) \
    /* YES, CLOSED. */ \
    X(ADD_JOIN,           "add-worker.join",    ADD_WORKER, STEP_PLACES) \
    X(ADD_UNLOCK,         "add-worker.unlock",  ADD_WORKER, STEP_UNLOCKS) \
    /* YES, THREW (out of threads). */ \
    X(ADD_START,          "add-worker.start",   ADD_WORKER, STEP_LOCAL) \
    X(UNDO_LOCK,          "roll-back.lock",     ADD_WORKER_FAILED, STEP_LOCKS) \
    X(UNDO_COUNT,         "roll-back.count",    ADD_WORKER_FAILED, 0) \
    X(UNDO_UNLOCK,        "roll-back.unlock",   ADD_WORKER_FAILED, STEP_UNLOCKS) \
    \
    /* A slow thread start. WAITS, then YES. */ \
    X(WORKER_STARTUP,     "run-worker.startup", RUN_WORKER, 0) \
    /* The lock goes to 0. */ \
    X(WORKER_BEGIN,       "run-worker.begin",   RUN_WORKER, 0) \
    /* YES, WAITS (an interrupter holds it) */ \
    X(WORKER_LOCK,        "run-worker.lock",    RUN_WORKER, STEP_OWN_LOCK | STEP_FORGETS) \
    /* At STOP or later? YES, NO */ \
    X(WORKER_STATE,       "run-worker.state",   RUN_WORKER, STEP_READS_STOP) \
    /* Clears the interrupt flag. YES if it was set, NO */ \
    X(WORKER_CLEAR,       "run-worker.clear",   RUN_WORKER, STEP_ON_WAKE_UP) \
    /* At STOP or later now? YES, NO */ \
    X(WORKER_RECHECK,     "run-worker.recheck", RUN_WORKER, STEP_READS_STOP) \
    /* Sets its own flag. */ \
    X(WORKER_INTERRUPT,   "run-worker.interrupt", RUN_WORKER, 0) \
    /* These two only with hooks. */ \
    X(WORKER_BEFORE,      "run-worker.before",  RUN_WORKER, STEP_LOCAL) \
    X(WORKER_AFTER,       "run-worker.after",   RUN_WORKER, STEP_LOCAL) \
    /* Counts the task and frees the lock. YES, THREW. */ \
    X(WORKER_UNLOCK,      "run-worker.unlock",  RUN_WORKER, 0) \
    /* The thread dies of an exception. */ \
    X(WORKER_UNCAUGHT,    "run-worker.uncaught", RUN_WORKER, STEP_LOCAL) \
    \
    /* YES (RUNNING), NO (SHUTDOWN), CLOSED (STOP or later) */ \
    X(GET_CHECK,          "get-task.check",     GET_TASK, STEP_KEEPS_CTL) \
    /* At SHUTDOWN: is there still work? YES, NO. */ \
    X(GET_QUEUE,          "get-task.queue",     GET_TASK, 0) \
    /* Nothing is left to do: the count goes down. */ \
    X(GET_LEAVE,          "get-task.leave",     GET_TASK, STEP_FORGETS) \
    /* Is this worker spare? YES, NO. */ \
    X(GET_SPARE,          "get-task.spare",     GET_TASK, STEP_READS_SETTINGS) \
    /* The last worker: is there still work? YES (it stays), NO. */ \
    X(GET_LAST,           "get-task.last",      GET_TASK, 0) \
    /* WON, LOST. */ \
    X(GET_CAS,            "get-task.cas",       GET_TASK, 0) \
    /* YES, WAITS, TIMED_OUT, INTERRUPTED. */ \
    X(GET_POLL,           "get-task.poll",      GET_TASK, 0) \
    X(GET_TAKE,           "get-task.take",      GET_TASK, 0) \
    \
    /* After an exception: the count goes down. */ \
    X(EXIT_COUNT,         "exit.count",         WORKER_EXIT, 0) \
    X(EXIT_LOCK,          "exit.lock",          WORKER_EXIT, STEP_LOCKS) \
    X(EXIT_REMOVE,        "exit.remove",        WORKER_EXIT, STEP_SHRINKS_SET) \
    X(EXIT_UNLOCK,        "exit.unlock",        WORKER_EXIT, STEP_UNLOCKS) \
    /* Might a replacement be wanted? YES, CLOSED (STOP or later). */ \
    X(EXIT_STATE,         "exit.state",         WORKER_EXIT, STEP_KEEPS_CTL) \
    /* Below the floor? YES, NO. */ \
    X(EXIT_FLOOR,         "exit.floor",         WORKER_EXIT, STEP_READS_FLOOR) \
    \
    /* Is the pool on its way down? YES, NO (RUNNING), CLOSED (TIDYING or later) */ \
    X(TERMINATE_CHECK,    "terminate.check",    TRY_TERMINATE, STEP_FORGETS) \
    /* At SHUTDOWN: is there still work? YES, NO. */ \
    X(TERMINATE_QUEUE,    "terminate.queue",    TRY_TERMINATE, 0) \
    /* Are workers left? YES, NO */ \
    X(TERMINATE_WORKERS,  "terminate.workers",  TRY_TERMINATE, STEP_LOCAL) \
    X(TERMINATE_LOCK,     "terminate.lock",     TRY_TERMINATE, STEP_LOCKS) \
    /* To TIDYING. WON, LOST. */ \
    X(TERMINATE_CAS,      "terminate.cas",      TRY_TERMINATE, 0) \
    X(TERMINATE_HOOK,     "terminate.hook",     TRY_TERMINATE, STEP_LOCAL) \
    X(TERMINATE_DONE,     "terminate.done",     TRY_TERMINATE, STEP_TERMINATES) \
    /* One step for each thread in awaitTermination; see woke. */ \
    X(TERMINATE_SIGNAL,   "terminate.signal",   TRY_TERMINATE, 0) \
    X(TERMINATE_UNLOCK,   "terminate.unlock",   TRY_TERMINATE, STEP_UNLOCKS) \
    \
    X(IDLE_LOCK,          "idle.lock",          INTERRUPT_IDLE, STEP_LOCKS) \
    /* Interrupted already? YES, NO */ \
    X(IDLE_FLAG,          "idle.flag",          INTERRUPT_IDLE, 0) \
    /* WON, LOST. */ \
    X(IDLE_TRY_LOCK,      "idle.try-lock",      INTERRUPT_IDLE, STEP_ON_WAKE_UP) \
    X(IDLE_INTERRUPT,     "idle.interrupt",     INTERRUPT_IDLE, STEP_HOLDS_WORKER) \
    X(IDLE_RELEASE,       "idle.release",       INTERRUPT_IDLE, STEP_HOLDS_WORKER) \
    X(IDLE_UNLOCK,        "idle.unlock",        INTERRUPT_IDLE, STEP_UNLOCKS) \
    \
    /* Must the state rise? YES, NO. */ \
    X(ADVANCE_READ,       "advance.read",       ADVANCE_STATE, STEP_KEEPS_CTL | STEP_FORGETS) \
    /* WON, LOST. */ \
    X(ADVANCE_CAS,        "advance.cas",        ADVANCE_STATE, 0) \
    X(SHUTDOWN_LOCK,      "shutdown.lock",      SHUTDOWN, STEP_LOCKS) \
    X(SHUTDOWN_UNLOCK,    "shutdown.unlock",    SHUTDOWN, STEP_UNLOCKS) \
    X(STOP_LOCK,          "stop.lock",          SHUTDOWN_NOW, STEP_LOCKS) \
    /* Begun and not yet interrupted? YES, NO. */ \
    X(STOP_STARTED,       "stop.started",       SHUTDOWN_NOW, 0) \
    X(STOP_INTERRUPT,     "stop.interrupt",     SHUTDOWN_NOW, 0) \
    /* Empties the queue. */ \
    X(STOP_DRAIN,         "stop.drain",         SHUTDOWN_NOW, 0) \
    X(STOP_UNLOCK,        "stop.unlock",        SHUTDOWN_NOW, STEP_UNLOCKS) \
    /* One step for each task that is handed back. */ \
    X(STOP_RETURN,        "stop.return",        SHUTDOWN_NOW, STEP_BY_NUMBER) \
    /* YES, WAITS, TIMED_OUT, INTERRUPTED. */ \
    X(AWAIT,              "await.wait",         AWAIT, 0) \
    /* YES, NO. */ \
    X(REMOVE,             "remove.task",        REMOVE, 0) \
    X(PURGE_SCAN,         "purge.scan",         PURGE, 0) \
    /* One step for each of those. */ \
    X(PURGE_DROP,         "purge.drop",         PURGE, STEP_LOCAL) \
    \
    /* Is the value allowed? YES, NO. */ \
    X(SET_CHECK,          "set.check",          SETTER, STEP_READS_SETTINGS) \
    X(SET_STORE,          "set.store",          SETTER, 0) \
    /* More workers than the new size? YES, NO. */ \
    X(SET_SURPLUS,        "set.surplus",        SETTER, 0) \
    /* After core grew: is there work for another? YES, NO. */ \
    X(SET_QUEUE,          "set.queue",          SETTER, 0) \
    /* Below core? YES, NO. */ \
    X(PRESTART,           "prestart.check",     PRESTART, 0) \
    X(STATS_LOCK,         "stats.lock",         STATS, STEP_LOCKS) \
    X(STATS_WORKERS,      "stats.workers",      STATS, 0) \
    X(STATS_UNLOCK,       "stats.unlock",       STATS, STEP_UNLOCKS) \
    /* Reads ctl and the queue. */ \
    X(STATS_QUEUE,        "stats.queue",        STATS, 0) \
    \
    /* Still NEW? YES, NO */ \
    X(FUTURE_CLAIM,       "future.claim",       FUTURE_RUN, 0) \
    /* NEW to COMPLETING. WON, LOST (cancelled meanwhile) */ \
    X(FUTURE_COMPLETE,    "future.complete",    FUTURE_RUN, 0) \
    X(FUTURE_PUBLISH,     "future.publish",     FUTURE_RUN, 0) \
    /* One step for each waiting thread; see woke. */ \
    X(FUTURE_WAKE,        "future.wake",        FUTURE_RUN, 0) \
    /* Waits out INTERRUPTING. YES, WAITS */ \
    X(FUTURE_LEAVE,       "future.leave",       FUTURE_RUN, 0) \
    /* After a periodic run: still NEW? YES, NO, WAITS (as future.leave). */ \
    X(FUTURE_RESET,       "future.reset",       FUTURE_RUN, 0) \
    /* WON, LOST (done already) */ \
    X(CANCEL_CAS,         "cancel.cas",         FUTURE_CANCEL, 0) \
    /* YES, NO: it has none */ \
    X(CANCEL_INTERRUPT,   "cancel.interrupt",   FUTURE_CANCEL, 0) \
    X(CANCEL_WAKE,        "cancel.wake",        FUTURE_CANCEL, 0) \
    /* YES, WAITS, TIMED_OUT, INTERRUPTED. */ \
    X(FUTURE_GET,         "future.get",         FUTURE_GET, 0) \
    \
    X(TASK_START,         "task.start",         TASK, STEP_LOCAL) \
    /* WAITS, then YES or INTERRUPTED. */ \
    X(TASK_SLEEP,         "task.sleep",         TASK, 0) \
    /* WAITS, then YES. */ \
    X(TASK_COMPUTE,       "task.compute",       TASK, 0) \
    /* YES, WAITS, INTERRUPTED. */ \
    X(TASK_ACQUIRE,       "task.acquire",       TASK, 0) \
    X(TASK_RELEASE,       "task.release",       TASK, 0) \
    /* WAITS, then YES. */ \
    X(TASK_IO,            "task.io",            TASK, 0) \
    /* A task or a statement uses a ThreadLocal. */ \
    X(TASK_LOCAL,         "task.local",         TASK, STEP_LOCAL) \
    /* YES, THREW, INTERRUPTED. */ \
    X(TASK_END,           "task.end",           TASK, STEP_LEADS_ON) \
    \
    /* WAITS, then YES or INTERRUPTED. */ \
    X(RETRY_WAIT,         "retry.wait",         RETRY, 0) \
    /* Takes the oldest stored task. YES, NO (none is left). */ \
    X(RETRY_TAKE,         "retry.take",         RETRY, 0) \
    /* Refused again. YES, CLOSED. */ \
    X(RETRY_KEEP,         "retry.keep",         RETRY, 0) \
    /* Handed back at shutdown: YES, NO (none is left). */ \
    X(RETRY_DRAIN,        "retry.drain",        RETRY, 0) \
    X(AUTOTUNE_WAIT,      "autotune.wait",      AUTOTUNE, 0) \
    /* At shutdown. YES, NO */ \
    X(AUTOTUNE_STOP,      "autotune.stop",      AUTOTUNE, 0) \
    /* Resize? YES, NO. */ \
    X(AUTOTUNE_LOOK,      "autotune.look",      AUTOTUNE, 0) \
    \
    /* A thread that keeps the JVM alive ends. */ \
    X(JVM_LEAVE,          "jvm.leave",          JVM, 0) \
    /* The JVM starts to exit. YES, NO (it is exiting already). */ \
    X(JVM_EXIT,           "jvm.exit",           JVM, 0) \
    X(JVM_HOOK,           "jvm.hook",           JVM, 0) \
    /* The run ends here. At the horizon, thread is the one whose timer lies past it. */ \
    X(JVM_HALT,           "jvm.halt",           JVM, 0) \
    \
    /* ForkJoinPool. YES, CLOSED (rejected) */ \
    X(FJ_PUSH,            "push.task",          FJ_PUSH, 0) \
    /* YES (wakes an idle worker), NO (one is to be made), FULL (neither). */ \
    X(FJ_SIGNAL,          "signal.work",        FJ_SIGNAL, 0) \
    /* YES, THREW (out of threads). */ \
    X(FJ_CREATE,          "signal.create",      FJ_SIGNAL, 0) \
    /* YES, at a queue: */ \
    X(FJ_SCAN,            "scan.look",          FJ_SCAN, 0) \
    /* At a queue. WON, LOST */ \
    X(FJ_STEAL,           "scan.steal",         FJ_SCAN, 0) \
    /* At its own queue. YES, NO. */ \
    X(FJ_POP,             "own.pop",            FJ_RUN_WORKER, 0) \
    /* YES (there is work), WAITS, CLOSED (the pool is now at STOP). */ \
    X(FJ_IDLE,            "await-work.wait",    FJ_AWAIT_WORK, 0) \
    X(FJ_LEAVE,           "await-work.leave",   FJ_RUN_WORKER, 0) \
    /* YES, NO (it was cancelled), CLOSED (at STOP: cancels it) */ \
    X(FJ_EXEC,            "exec.begin",         FJ_EXEC, 0) \
    /* YES, THREW. */ \
    X(FJ_DONE,            "exec.done",          FJ_EXEC, 0) \
    /* Is the task done? YES, NO, INTERRUPTED (at STOP). */ \
    X(JOIN_CHECK,         "join.check",         FJ_JOIN, 0) \
    /* At its own queue: is the task still there? YES, NO */ \
    X(JOIN_OWN,           "join.own",           FJ_JOIN, 0) \
    /* YES, at a thief's queue: */ \
    X(JOIN_HELP,          "join.help",          FJ_JOIN, 0) \
    X(JOIN_RETURN,        "join.return",        FJ_JOIN, 0) \
    /* As signal.work */ \
    X(JOIN_COMPENSATE,    "join.compensate",    FJ_JOIN, 0) \
    /* WAITS, then YES or INTERRUPTED */ \
    X(JOIN_WAIT,          "join.wait",          FJ_JOIN, 0) \
    /* Is nothing queued or running? YES, NO. */ \
    X(FJ_QUIET,           "close.quiet",        FJ_SHUTDOWN, 0) \
    /* At a queue. YES: cancels task. NO: it is empty; */ \
    X(FJ_STOP,            "close.stop",         FJ_SHUTDOWN, 0) \
    \
    /* Both of the other executors. Does the state rise? YES, NO. */ \
    X(SERVICE_STATE,      "close.state",        FJ_SHUTDOWN, 0) \
    X(SERVICE_TERMINATE,  "close.terminate",    SERVICE_TERMINATE, 0) \
    /* As await.wait */ \
    X(SERVICE_AWAIT,      "close.await",        SERVICE_AWAIT, 0) \
    /* One step for each further thread that waits for a task; see woke. */ \
    X(SERVICE_WAKE,       "exec.wake",          FJ_EXEC, 0) \
    X(SERVICE_STATS,      "stats.count",        SERVICE_STATS, 0) \
    \
    /* Virtual threads; task is the thread. YES, CLOSED (rejected). */ \
    X(VIRTUAL_START,      "virtual.start",      VIRTUAL_START, 0) \
    /* YES, NO (it was cancelled). */ \
    X(VIRTUAL_MOUNT,      "virtual.mount",      VIRTUAL_RUN, 0) \
    X(VIRTUAL_END,        "virtual.end",        VIRTUAL_RUN, 0) \
    /* As task.sleep */ \
    X(VIRTUAL_SLEEP,      "virtual.sleep",      TASK, 0) \
    /* YES, WAITS, INTERRUPTED. */ \
    X(VIRTUAL_JOIN,       "virtual.join",       TASK, 0) \
    /* YES (unmounts), NO (pinned), LOST (it has been unparked already). */ \
    X(VIRTUAL_PARK,       "virtual.park",       VIRTUAL_PARK, 0) \
    /* The carrier waits too. WAITS, then YES. */ \
    X(VIRTUAL_PINNED,     "virtual.pinned",     VIRTUAL_PARK, 0) \
    /* YES (it was parked), NO (pinned), LOST (it has yet to park) */ \
    X(VIRTUAL_UNPARK,     "virtual.unpark",     VIRTUAL_UNPARK, 0) \
    /* Was it waiting? YES, NO */ \
    X(VIRTUAL_INTERRUPT,  "virtual.interrupt",  VIRTUAL_INTERRUPT, 0) \
    /* Are threads alive? YES, NO. */ \
    X(VIRTUAL_LEFT,       "virtual.left",       VIRTUAL_SHUTDOWN, 0) \
    /* YES: interrupts task, which was waiting. NO: none is left waiting */ \
    X(VIRTUAL_STOP,       "virtual.stop",       VIRTUAL_SHUTDOWN, 0) \
    /* YES: task's sleep is over. WAITS: */ \
    X(UNPARKER_WAIT,      "unparker.wait",      UNPARKER, 0) \
    \
    /* ScheduledThreadPoolExecutor. The task gets its time. */ \
    X(SCHEDULE_DUE,       "schedule.due",       SCHEDULE, 0) \
    /* Still RUNNING? YES, CLOSED. */ \
    X(SCHEDULE_STATE,     "schedule.state",     SCHEDULE, 0) \
    X(SCHEDULE_OFFER,     "schedule.offer",     SCHEDULE, 0) \
    /* May it still run? YES, NO. */ \
    X(SCHEDULE_RECHECK,   "schedule.recheck",   SCHEDULE, 0) \
    /* Is a worker wanted? YES (below core), NO, FULL (core is 0, and there is none). */ \
    X(ENSURE_WORKER,      "ensure-prestart.check", ENSURE_PRESTART, 0) \
    /* May it run? YES, NO. */ \
    X(SCHEDULED_CHECK,    "scheduled-run.check", SCHEDULED_RUN, 0) \
    /* A periodic task gets the time of its next run. */ \
    X(SCHEDULED_NEXT,     "scheduled-run.next", SCHEDULED_RUN, 0) \
    /* It will not run again, and nothing has said so yet. */ \
    X(SCHEDULED_DROP,     "scheduled-run.drop", SCHEDULED_RUN, 0) \
    /* As the three of schedule. */ \
    X(REPEAT_CHECK,       "repeat.check",       REPEAT, 0) \
    X(REPEAT_OFFER,       "repeat.offer",       REPEAT, 0) \
    X(REPEAT_RECHECK,     "repeat.recheck",     REPEAT, 0) \
    /* Copies the queue. */ \
    X(SWEEP_COPY,         "on-shutdown.copy",   ON_SHUTDOWN, 0) \
    /* Must this task go? YES, NO. */ \
    X(SWEEP_CHECK,        "on-shutdown.check",  ON_SHUTDOWN, 0) \
    /* As remove.task. */ \
    X(SWEEP_REMOVE,       "on-shutdown.remove", ON_SHUTDOWN, 0) \
    /* With remove-on-cancel: is it in the queue? YES, NO. */ \
    X(CANCEL_QUEUED,      "cancel.queued",      SCHEDULED_CANCEL, 0) \
    \
    /* invokeAll with a time-out: is there time left? YES, NO. */ \
    X(INVOKE_TIME,        "invoke-all.time",    INVOKE_ALL, 0) \
    /* Is this task done? YES, NO. */ \
    X(INVOKE_DONE,        "invoke-all.done",    INVOKE_ALL, 0) \
    \
    /* CompletableFuture. YES (it waits for its source), NO (that is done already). */ \
    X(STAGE_ATTACH,       "stage.attach",       STAGE_ATTACH, 0) \
    /* YES (it is to run), NO (cancelled), THREW (its source did not end well). */ \
    X(STAGE_CLAIM,        "stage.claim",        STAGE_FIRE, 0) \
    /* WON, LOST (cancelled meanwhile). */ \
    X(STAGE_COMPLETE,     "stage.complete",     STAGE_FIRE, 0) \
    /* Takes a dependent. YES (a stage), WON (a waiting thread), LOST (put off), NO (none). */ \
    X(STAGE_POP,          "stage.pop",          STAGE_POST_COMPLETE, 0) \
    /* As future.get. */ \
    X(STAGE_GET,          "stage.get",          STAGE_GET, 0) \
    /* WON, LOST (done already). */ \
    X(STAGE_CANCEL,       "stage.cancel",       STAGE_CANCEL, 0) \
    \
    /* A thread for each task. YES, THREW (out of threads). */ \
    X(PER_TASK_START,     "per-task.start",     THREAD_PER_TASK, 0) \
    X(PER_TASK_RUN,       "per-task.run",       THREAD_PER_TASK, 0) \
    /* YES, THREW. */ \
    X(PER_TASK_DONE,      "per-task.done",      THREAD_PER_TASK, 0) \
    X(PER_TASK_LEAVE,     "per-task.leave",     THREAD_PER_TASK, 0)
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

// The methods that a thread is in, the innermost in the lowest bits. Deep paths lose their roots.
typedef uint32_t CallPath;
enum { CALL_PATH_BITS = 6, CALL_PATH_DEPTH = 5 };

// Depth 0 is the innermost method. METHOD_NONE past the outermost.
static inline Method call_path_method(CallPath path, int depth)
{
    if (depth >= CALL_PATH_DEPTH)
        return METHOD_NONE;
    return (Method)(path >> (depth * CALL_PATH_BITS) & ((1U << CALL_PATH_BITS) - 1));
}

static inline const char *site_name(Site site)
{
    return site_table[site].name;
}

static inline Method site_method(Site site)
{
    return site_table[site].method;
}

static inline bool site_is(Site site, StepFlag flag)
{
    return site_table[site].flags & flag;
}

// SITE_NONE if there is no such site.
Site site_named(const char *name);

// The name that Java gives it.
const char *method_name(Method method);
