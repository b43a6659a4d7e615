package scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/** Subclasses of the JDK's classes that only watch what those do. */
final class Hooks {
    boolean isStopped;

    private final Run run;
    /** "log", "throw" or null. */
    private final String option;

    Hooks(Run run, String option) {
        this.run = run;
        this.option = option;
    }

    ThreadPoolExecutor newExecutor(int core, int max, long keepAlive, BlockingQueue<Runnable> queue) {
        return new ThreadPoolExecutor(core, max, keepAlive, NANOSECONDS, queue) {
            @Override
            protected <T> RunnableFuture<T> newTaskFor(Runnable runnable, T value) {
                return noteFuture(runnable, super.newTaskFor(runnable, value));
            }

            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
                return noteFuture(callable, super.newTaskFor(callable));
            }

            @Override
            protected void beforeExecute(Thread worker, Runnable runnable) {
                log("beforeExecute", runnable, null);
            }

            @Override
            protected void afterExecute(Runnable runnable, Throwable thrown) {
                after(runnable, thrown);
            }

            @Override
            protected void terminated() {
                log("terminated", null, null);
            }

            @Override
            public List<Runnable> shutdownNow() {
                return noteDrained(super::shutdownNow);
            }
        };
    }

    ThreadPoolExecutor newScheduledExecutor(int core) {
        return new ScheduledThreadPoolExecutor(core) {
            @Override
            protected <T> RunnableScheduledFuture<T> decorateTask(Runnable runnable, RunnableScheduledFuture<T> entry) {
                run.taskOf.get(runnable).entry = entry;
                return noteFuture(runnable, entry);
            }

            @Override
            protected <T> RunnableFuture<T> newTaskFor(Callable<T> callable) {
                return noteFuture(callable, super.newTaskFor(callable));
            }

            @Override
            protected void beforeExecute(Thread worker, Runnable runnable) {
                log("beforeExecute", runnable, null);
            }

            @Override
            protected void afterExecute(Runnable entry, Throwable thrown) {
                if (!((Future<?>) entry).isDone() && !getQueue().contains(entry)) {
                    run.taskOf.get(entry).meet("discarded");
                }
                after(entry, thrown);
            }

            @Override
            protected void terminated() {
                log("terminated", null, null);
            }

            @Override
            public List<Runnable> shutdownNow() {
                return noteDrained(super::shutdownNow);
            }
        };
    }

    /** Its peek() does not show the task that discard-oldest takes from a thread in put(). */
    @SuppressWarnings("serial")
    BlockingQueue<Runnable> newSynchronousQueue() {
        return new SynchronousQueue<Runnable>() {
            @Override
            public Runnable poll() {
                Runnable taken = super.poll();
                if (taken != null && !isStopped) {
                    run.taskOf.get(taken).meet("discarded");
                }
                return taken;
            }
        };
    }

    private <F extends Future<?>> F noteFuture(Object work, F future) {
        Task task = run.taskOf.get(work);
        run.taskOf.put(future, task);
        if (task.wantsFuture && task.future == null) {
            task.future = future;
        }
        return future;
    }

    private List<Runnable> noteDrained(Supplier<List<Runnable>> shutdownNow) {
        isStopped = true;
        List<Runnable> drained = shutdownNow.get();
        drained.forEach(runnable -> run.taskOf.get(runnable).meet("drained"));
        return drained;
    }

    private void after(Runnable runnable, Throwable thrown) {
        log("afterExecute", runnable, thrown);
        if ("throw".equals(option)) {
            throw new Failure();
        }
    }

    private void log(String hook, Runnable runnable, Throwable thrown) {
        if (option != null) {
            run.hookCalls.add(new Json().with("hook", hook).with("time_ms", run.nowMs())
                    .with("task", runnable == null ? null : run.taskOf.get(runnable).id)
                    .with("throwable", thrown == null ? null : Failure.nameOf(thrown)));
        }
    }
}
