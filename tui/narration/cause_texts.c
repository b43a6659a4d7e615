#include "tui/narration/cause_texts.h"

#include "tui/text/i18n.h"

static const char *const cause_texts[CAUSE_KIND_COUNT] = {
    [CAUSE_FORGOTTEN] =
        N_("That was too long ago: this part of the run's history has been let go."),
    [CAUSE_NOT_YET] = N_("It does not exist yet at this point of the run."),
    [CAUSE_OMITTED] = N_("… and {number} more like these."),
    [CAUSE_SATURATED] = N_("The queue was full, with {capacity:tasks}, and the workers were at max "
                           "{max:limit}. So {task} went to {policy:policy}."),
    [CAUSE_NO_TAKER] = N_("No worker was waiting at the SynchronousQueue, and the workers were at "
                          "max {max:limit}. So {task} went to {policy:policy}."),
    [CAUSE_CLOSED] = N_("The pool was already at {state}, and only a RUNNING pool accepts tasks. "
                        "So {task} went to {policy:policy}."),
    [CAUSE_NO_THREAD] = N_("{task} needed a new worker, and no thread could be had for it."),
    [CAUSE_DISPLACED] = N_("{other_task:task} found the pool full, and DiscardOldestPolicy made "
                           "room by dropping the head of the queue, which was {task}."),
    [CAUSE_DRAINED] =
        N_("{task} had not started when {thread} shut the pool down, so it was handed back unrun."),
    [CAUSE_CANCELLED] = N_("{thread} cancelled the future of {task} before it started."),
    [CAUSE_REMOVED] = N_("{thread} took {task} out of the queue with remove()."),
    [CAUSE_THREW] = N_("The body of {task} threw an exception on {thread}."),
    [CAUSE_CHILD_FAILED] = N_("{task} needed its child {other_task:task}, which gave no result."),
    [CAUSE_INTERRUPTED] = N_("{source:interrupt} interrupted {thread}, and {task} was in a wait "
                             "that an interrupt ends."),
    [CAUSE_VIRTUAL_INTERRUPTED] = N_("{source:interrupt} interrupted the virtual thread of {task}, "
                                     "which was in a wait that an interrupt ends."),
    [CAUSE_RAN_FIRST] = N_(
        "{thread} was made for {task}, and ran it as its first task, with no turn in the queue."),
    [CAUSE_RAN_QUEUED] =
        N_("{task} went through the queue, and {thread} started it after {waited:time}."),
    [CAUSE_RAN_ON_CALLER] = N_(
        "The pool had no room for {task}, so CallerRunsPolicy had {thread}, the caller, run it."),
    [CAUSE_STILL_RUNS] =
        N_("{task} is running on {thread}. The pool never hurries a task, however long it takes."),
    [CAUSE_IN_HAND] =
        N_("{thread} has {task} in hand, and is a few steps away from dealing with it."),
    [CAUSE_STORED] =
        N_("The pool refused {task}, and the retry policy is keeping it for a later try."),
    [CAUSE_ALL_BUSY] =
        N_("No worker is free: the pool has {count:workers}, each with a task of its own."),
    [CAUSE_STARVED] = N_("Every worker is waiting for another task's result, so none is left to "
                         "run tasks. Unless the pool grows, this is a deadlock."),
    [CAUSE_NO_WORKER] = N_("The pool has no worker to take {task} from the queue."),
    [CAUSE_WORKER_COMING] = N_("{thread} is free, but has not got to the queue yet. A task keeps "
                               "its place until a worker really takes it."),
    [CAUSE_STOPPED] =
        N_("The pool is at {state}, where workers no longer take tasks from the queue."),
    [CAUSE_AT_HEAD] = N_("{task} is at the head of the queue."),
    [CAUSE_AHEAD] = N_("{task} has {number:tasks} ahead of it in the queue."),
    [CAUSE_GROWTH_CLOSED] = N_("The pool is at {state}, and grows only while it is RUNNING."),
    [CAUSE_FACTORY_SPENT] =
        N_("The thread factory gives no more threads: it stops after {number}."),
    [CAUSE_AT_MAX] = N_("The pool cannot grow: it has {count:workers}, and max is {max:limit}."),
    [CAUSE_BELOW_CORE] = N_("Workers are made only as tasks arrive. With {count:workers} the pool "
                            "is below core {core}, so the next task will add one."),
    [CAUSE_GROWS_FIRST] = N_("This pool grows towards max {max:limit} when a task arrives and no "
                             "worker looks free, and at no other time."),
    [CAUSE_UNBOUNDED] = N_("The pool grows past core {core} only when the queue is full, and this "
                           "queue has no limit. Max {max:limit} will never be used."),
    [CAUSE_QUEUE_HAS_ROOM] =
        N_("The pool grows past core {core} only when the queue is full, and it holds just "
           "{number} of {capacity}. Busy workers are no reason."),
    [CAUSE_TAKER_WAITS] = N_("{thread} is waiting at the SynchronousQueue, so the next task goes "
                             "to it and needs no new worker."),
    [CAUSE_NEXT_GROWS] = N_("Only execute() makes the pool grow. With {count:workers} and max "
                            "{max:limit}, it will add one if a task arrives now."),
    [CAUSE_BORN_BELOW_CORE] =
        N_("{thread} was made for {task}, which arrived while the pool was below core {core}."),
    [CAUSE_BORN_EXTRA] = N_("{thread} was made for {task}, which the queue would not take while "
                            "the pool was below max {max:limit}."),
    [CAUSE_BORN_FOR_QUEUE] =
        N_("{thread} was made because a task had been queued and the pool had no worker at all."),
    [CAUSE_BORN_TO_REPLACE] = N_("{thread} was made to replace {other}, which was leaving."),
    [CAUSE_BORN_PRESTARTED] =
        N_("{thread} was prestarted, ahead of any task, while the pool was below core {core}."),
    [CAUSE_BORN_OF_RESIZE] =
        N_("{thread} was made because core rose to {core} while tasks were queued."),
    [CAUSE_LEFT_ABOVE_CORE] =
        N_("{thread} was idle for a whole keep-alive, and the pool had {count:workers} where core "
           "is {core}. Any worker may be the one to go."),
    [CAUSE_LEFT_CORE_TIMES_OUT] = N_("{thread} was idle for a whole keep-alive, and "
                                     "allowCoreThreadTimeOut lets even the last ones go."),
    [CAUSE_LEFT_ABOVE_MAX] = N_("The pool had {count:workers} where max is {max}, so {thread} left "
                                "as soon as it looked for a task."),
    [CAUSE_LEFT_SHUT_DOWN] = N_("The pool was at {state}, and had no more work to give {thread}."),
    [CAUSE_LEFT_THROWN] =
        N_("{task} threw an exception that nothing caught, and that ends the worker that runs it."),
    [CAUSE_ROLLED_BACK] =
        N_("{thread} never ran: addWorker could not finish adding it, and rolled back."),
    [CAUSE_CALLER] =
        N_("{thread} is not one of the pool's workers, but a thread that calls the pool."),
    [CAUSE_STARTS_RUNNING] = N_("Every pool starts at RUNNING, with no workers."),
    [CAUSE_CALLED_SHUTDOWN] = N_("{thread} called shutdown()."),
    [CAUSE_CALLED_STOP] = N_("{thread} called shutdownNow()."),
    [CAUSE_NOTHING_LEFT] = N_(
        "The pool had been shut down, and {thread} found no worker left and no work to wait for."),
    [CAUSE_NO_SHUTDOWN] =
        N_("Nobody has shut the pool down. A pool never ends by itself, however idle it is."),
    [CAUSE_NO_STOP] =
        N_("Only shutdownNow() leads to STOP. It is a branch, which shutdown() passes by."),
    [CAUSE_WENT_TO_STOP] = N_("shutdownNow() took the pool straight from RUNNING to STOP."),
    [CAUSE_TERMINATED] = N_("It has: the pool is TERMINATED."),
    [CAUSE_TERMINATING] =
        N_("No worker or task holds it up any more. A thread has only to finish tryTerminate()."),
    [CAUSE_WORK_LEFT] =
        N_("shutdown() lets queued work finish, and the queue still holds {number:tasks}."),
    [CAUSE_STRANDED] = N_("The queue still holds {number:tasks}, and the pool has no worker. If "
                          "none is added, only shutdownNow() can end it."),
    [CAUSE_WORKERS_LEFT] =
        N_("A pool terminates only when its count is 0, and it still has {count:workers}."),
    [CAUSE_SLEEPER] = N_("{thread} went to sleep on the empty queue after the shutdown's "
                         "interrupts, and nothing in the pool will wake it."),
    [CAUSE_IGNORES_INTERRUPT] = N_("{thread} has been interrupted, but {task} only computes and "
                                   "never looks at the flag. The pool cannot force it."),
    [CAUSE_RUN_ENDED] = "{ending:ending}",
    [CAUSE_JVM_EXITING] =
        N_("The JVM is exiting, and halts when its shutdown hooks have finished."),
    [CAUSE_CALLERS_HOLD_JVM] =
        N_("The JVM exits when only daemon threads are left, and {thread} has not ended."),
    [CAUSE_WORKERS_HOLD_JVM] = N_("The pool's threads are not daemons, and it has {number:workers} "
                                  "alive. Even one that is idle keeps the JVM running."),
    [CAUSE_HOOK_TOO_LATE] = N_("The shutdown hook cannot help: it starts only once the JVM is "
                               "exiting, which the workers prevent."),
    [CAUSE_JVM_FREE] = N_("It would exit: no thread is left but daemons."),
    [CAUSE_RAN_SUBMITTED] = N_("{task} came from outside, and {thread} was the first worker to "
                               "find it in its submission queue."),
    [CAUSE_RAN_BY_OWNER] = N_("Nobody stole {task}, so {thread} took it from its own deque."),
    [CAUSE_RAN_BY_JOINER] = N_("{task} was still in the deque of {thread} when its parent joined "
                               "it, so {thread} ran it on the spot."),
    [CAUSE_RAN_BY_THIEF] =
        N_("{thread} had run out of work, and {task} was the oldest task in the deque of {other}."),
    [CAUSE_RAN_BY_HELPER] = N_("{thread} was joining {other_task:task}. In place of blocking it "
                               "helped {other}, by stealing {task}."),
    [CAUSE_RAN_VIRTUAL] = N_("{task} had a virtual thread of its own. {thread} was just the "
                             "carrier that was free when it last needed one."),
    [CAUSE_ONLY_WHEN_CLOSED] = N_("The executor had been shut down. Its queues have no limit, so "
                                  "that is the only reason for which it rejects."),
    [CAUSE_CANCELLED_BY_STOP] =
        N_("{task} had not started at shutdownNow(), and a ForkJoinPool cancels such tasks."),
    [CAUSE_TAKER_ON_THE_WAY] = N_(
        "{task} is queued, and no thread has come to it yet, although the pool has one to spare."),
    [CAUSE_CARRIERS_PINNED] = N_("No carrier is free, and {number} of the {core} only wait, pinned "
                                 "inside synchronized. JDK 21 adds none to make up for them."),
    [CAUSE_PARKED] =
        N_("{task} is parked until what it waits for has happened. Meanwhile it holds no carrier."),
    [CAUSE_PARKED_FOR_PERMIT] =
        N_("{task} is parked in the line for {resource:resource}, which has room for "
           "{resource:permits}. More threads make no more room."),
    [CAUSE_PINNED] = N_("{task} waits inside synchronized, which pins it in JDK 21, so {thread} "
                        "has to wait along with it."),
    [CAUSE_JOINS] = N_("{task} is in join(), waiting for a child. Meanwhile {thread} runs "
                       "{other_task:task} on top of it."),
    [CAUSE_PARALLELISM] = N_("The pool aims at {core} active workers, its parallelism. Only a join "
                             "that blocks can add a spare: a sleep or a long queue never does."),
    [CAUSE_CARRIER_COUNT] = N_("There are at most {core} carriers, one for each processor. A "
                               "mounted thread keeps its carrier until it waits or ends."),
    [CAUSE_BORN_TO_STEAL] = N_("{thread} was made because there was work to steal, nobody was "
                               "idle, and the pool was below its parallelism of {core}."),
    [CAUSE_BORN_TO_STAND_IN] =
        N_("{thread} was made to stand in for {other}, which was about to block."),
    [CAUSE_BORN_TO_CARRY] = N_("{thread} was made because a virtual thread could run, no carrier "
                               "was idle, and there were fewer than {core}."),
    [CAUSE_THREADS_ALIVE] =
        N_("The executor terminates once its last virtual thread has ended. Alive now: {number}."),
    [CAUSE_NOT_QUIET] = N_("The pool terminates once all its workers have run out of work and "
                           "left. It has {count:workers}, and {number:tasks} queued."),
    [CAUSE_FELL_QUIET] = N_("The pool had been shut down, and {thread}, the last worker at work, "
                            "found nothing left to do."),
    [CAUSE_NO_TIDYING] = N_("Only a ThreadPoolExecutor has that state."),
    [CAUSE_SOURCE_PENDING] = N_("{task} is a stage that follows {other_task:task}, which is not "
                                "done. Until then it is in no queue, and holds no thread."),
    [CAUSE_SOURCE_LOST] =
        N_("{task} follows {other_task:task}, which was dropped without a result. Its "
           "CompletableFuture is never told, so {task} waits in vain."),
    [CAUSE_NOT_FIRED_YET] = N_("{other_task:task} has ended, but its dependents are fired one "
                               "after another, and no thread has come to {task} yet."),
    [CAUSE_SOURCE_FAILED] = N_("{task} never ran. It follows {other_task:task}, which failed or "
                               "was cancelled, and that passes down a chain of stages."),
    [CAUSE_RAN_BY_ATTACHER] = N_("{other_task:task} was done already when {thread} called "
                                 "thenRun(), so {thread} ran {task} inside that call."),
    [CAUSE_RAN_BY_COMPLETER] = N_("thenRun() uses no pool. {thread} completed {other_task:task}, "
                                  "so it went on to run {task}, which follows that."),
    [CAUSE_RAN_BY_GETTER] = N_("{thread} woke from get(), and such a thread helps to fire the "
                               "stages that are left. It got to {task} first."),
    [CAUSE_RAN_BY_PASSER_BY] = N_("Any thread that finds {other_task:task} done may fire the "
                                  "stages that are left on it. {thread} got to {task} first."),
    [CAUSE_NOT_HANDED_IN] = N_(
        "invokeAll() hands its tasks in one at a time, and {thread} has not come to {task} yet."),
    [CAUSE_CANCELLED_BY_INVOKE_ALL] =
        N_("invokeAll() was cut short, by its deadline or by an exception. It then cancels every "
           "task that is not done, such as {task}."),
    [CAUSE_CHILD_REJECTED] = N_("{task} handed in a child, {other_task:task}, which was rejected. "
                                "The exception came out of that call."),
    [CAUSE_WAITS_FOR_TASK] = N_("{thread} needs the result of {task}, which is not done. It can do "
                                "nothing else meanwhile."),
    [CAUSE_WAITS_FOR_SERIES] = N_("{thread} is in get() on {task}, which is periodic. That never "
                                  "gives a result: it throws once the series has ended."),
    [CAUSE_WAITS_IN_VAIN] = N_("{thread} needs the result of {task}, which was dropped without "
                               "one. Nothing tells its future, so no result will come."),
    [CAUSE_READS_SOCKET] = N_("{thread} is reading a socket in {task}. On a platform thread no "
                              "interrupt ends that: only the data does."),
    [CAUSE_LOCAL_UNSET] = N_("{key:local} has no value on the thread that read it. A ThreadLocal "
                             "belongs to a thread, and no pool copies it from the caller."),
    [CAUSE_LOCAL_OF_SCRIPT] = N_("{thread} stored “{value:text}” itself, in its own code. Any task "
                                 "that runs on this thread sees it too."),
    [CAUSE_LOCAL_OF_TASK] = N_("{other_task:task} stored “{value:text}” itself. The value stays on "
                               "the thread until it is cleared or the thread ends."),
    [CAUSE_LOCAL_LEFT_BEHIND] =
        N_("{other_task:task} stored “{value:text}” on {thread} and never cleared it. Threads are "
           "reused, so later tasks there see it: a leak."),
    [CAUSE_LOCAL_INHERITED] = N_("“{value:text}” was copied from {other}, which made this thread. "
                                 "That happens once, and not again for each task."),
    [CAUSE_WAITS_FOR_ROOM] = N_("The queue could not take {task}, and the policy calls put(). So "
                                "{thread} waits until a worker makes room."),
    [CAUSE_WAITS_FOR_END] = N_("{thread} waits for the pool to terminate."),
    [CAUSE_ALL_WAIT] = N_("No worker is free: each is waiting for the result of another task."),
    [CAUSE_DEADLOCKED] = N_("Every worker waits for a task that only another waiting worker could "
                            "run. Unless one of the pools grows, this is a deadlock."),
    [CAUSE_IO_IGNORES_INTERRUPT] = N_("{thread} has been interrupted, but {task} is reading a "
                                      "socket, which no interrupt ends. The pool cannot force it."),
    [CAUSE_LEFT_HOOK_THREW] =
        N_("afterExecute threw an exception, and that ends the worker just as a task's would."),
    [CAUSE_COMMON_POOL] =
        N_("The common pool belongs to the JVM. It ignores shutdown(), and never terminates."),
    [CAUSE_THREAD_PER_TASK] = N_("With one or two processors, this JDK starts a new thread for "
                                 "each task in place of the common pool, with no limit."),
    [CAUSE_RAN_ON_OWN_THREAD] = N_(
        "{thread} was started for {task} alone. Here each task gets a thread that ends with it."),
    [CAUSE_NO_POOL] =
        N_("There is no pool here. The program starts a new thread for each task, with no limit."),
    [CAUSE_NOT_DUE] =
        N_("{task} is not due until {due:time}. No worker takes it before then, however idle."),
    [CAUSE_NEXT_RUN_NOT_DUE] = N_("Run {number} of {task} is not due until {due:time}. No worker "
                                  "takes it before then, however idle."),
    [CAUSE_OVERDUE] = N_("{task} has been due since {due:time}."),
    [CAUSE_RAN_WHEN_DUE] =
        N_("{task} waited in the queue until it was due, and {thread} took it on time."),
    [CAUSE_LATE_BEHIND_ITSELF] =
        N_("{task} started {waited:time} late: its run before was not over at {due:time}, when "
           "this one was due. Runs never overlap."),
    [CAUSE_LATE_BEHIND_OTHER] =
        N_("{task} started {waited:time} late, since {thread} was busy with {other_task:task}. A "
           "scheduled pool adds no worker because a task is due."),
    [CAUSE_LATE_FOR_WORKER] =
        N_("{task} was due at {due:time}, but {thread} came for it only {waited:time} later. That "
           "time is the earliest start, and no promise."),
    [CAUSE_SERIES_THREW] = N_("Run {number} of {task} threw, and one exception ends a periodic "
                              "task for good. Nothing is printed: only get() will tell."),
    [CAUSE_SERIES_CANCELLED] = N_("{thread} cancelled the future of {task}. A run that has begun "
                                  "goes on to its end, but there is no other."),
    [CAUSE_SERIES_SHUT_DOWN] = N_("The pool was shut down. That cancels periodic tasks such as "
                                  "{task}, unless the pool is set to keep them going."),
    [CAUSE_SERIES_DROPPED] = N_("The pool was shut down during a run of {task}. JDK 8 then neither "
                                "queues the task again nor cancels it."),
    [CAUSE_SERIES_DRAINED] = N_("{task} was waiting for its next run when {thread} called "
                                "shutdownNow(), so it was handed back."),
    [CAUSE_DELAYED_SHUT_DOWN] = N_(
        "The pool was shut down, and it is set not to keep delayed tasks. So it cancelled {task}."),
    [CAUSE_NO_RUN_AT_STOP] = N_("shutdownNow() had stopped the pool. From then on it cancels a "
                                "task such as {task} in place of running it."),
    [CAUSE_LEADER] = N_("{thread} took the lead: it waits until {due:time}, when the task that was "
                        "first in the queue is due. The others need no timer for it."),
    [CAUSE_FOLLOWER] = N_("No task was due, and another worker was the leader. So {thread} sets no "
                          "timer, and waits until the lead is passed on to it."),
    [CAUSE_NOTHING_DUE] = N_("No task was due, so {thread} waits. It may time out, so it looks "
                             "again at {due:time}, when its keep-alive is over."),
    [CAUSE_SPINNER] = N_("With a keep-alive of 0, poll() returns at once, yet the last worker may "
                         "not leave while a task is queued. So {thread} spins."),
    [CAUSE_BORN_FOR_SCHEDULE] = N_("{thread} was made because a task went into the queue while the "
                                   "pool was below core {core}, due or not."),
    [CAUSE_NEVER_PAST_CORE] =
        N_("A scheduled pool never grows past core {core}, or past one worker if core is 0. Its "
           "queue has no limit, and max plays no part."),
    [CAUSE_SERIES_KEPT] = N_("The pool is set to keep periodic tasks going after shutdown(). It "
                             "cannot terminate until {task} is cancelled or throws."),
    [CAUSE_DELAYED_KEPT] = N_("After shutdown(), delayed tasks still run at their time. The last "
                              "of them, {task}, is not due until {due:time}."),
    [CAUSE_CANCELLED_KEPT] = N_("{task} is cancelled, but it stays in the queue until it is due, "
                                "at {due:time}. The pool waits for that."),
};

const char *cause_text(const Cause *cause)
{
    int workers = worker_count_of(cause->ctl);
    if (cause->kind == CAUSE_ALL_BUSY && workers == 1)
        return N_("The pool's only worker is busy with a task.");
    if (cause->kind == CAUSE_BELOW_CORE && workers == 0)
        return N_("Workers are made only as tasks arrive. The pool has none, so the next task will "
                  "add one.");
    if (cause->kind == CAUSE_NEXT_GROWS && workers == 0)
        return N_("Only execute() makes the pool grow. It has no worker, and will add one if a "
                  "task arrives now.");
    if (cause->kind == CAUSE_NOT_QUIET && cause->number == 0 && workers > 0)
        return N_("The pool terminates once all its workers have left. Nothing is queued, but it "
                  "still has {count:workers}.");
    return cause_texts[cause->kind];
}
