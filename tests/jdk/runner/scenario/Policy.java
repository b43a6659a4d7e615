package scenario;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** The JDK's rejection handler, behind a note of which task it is about to drop or run. */
final class Policy implements RejectedExecutionHandler {
    private final Run run;
    private final String name;

    Policy(Run run, String name) {
        this.run = run;
        this.name = name;
    }

    @Override
    public void rejectedExecution(Runnable runnable, ThreadPoolExecutor executor) {
        Task task = run.taskOf.get(runnable);
        if (name.equals("abort")) {
            task.meet("rejected");
            new ThreadPoolExecutor.AbortPolicy().rejectedExecution(runnable, executor);
        } else if (name.equals("block")) {
            block(runnable, executor);
        } else {
            if (name.equals("discard") || executor.isShutdown()) {
                task.meet("discarded");
            } else if (name.equals("caller-runs")) {
                task.ranOnCaller = true;
            } else if (executor.getQueue().peek() != null) {
                run.taskOf.get(executor.getQueue().peek()).meet("discarded");
            }
            handleQuietly(runnable, executor);
        }
    }

    private void handleQuietly(Runnable runnable, ThreadPoolExecutor executor) {
        if (name.equals("discard")) {
            new ThreadPoolExecutor.DiscardPolicy().rejectedExecution(runnable, executor);
        } else if (name.equals("caller-runs")) {
            new ThreadPoolExecutor.CallerRunsPolicy().rejectedExecution(runnable, executor);
        } else {
            try {
                new ThreadPoolExecutor.DiscardOldestPolicy().rejectedExecution(runnable, executor);
            } catch (StackOverflowError endlessRetry) {
                run.taskOf.get(runnable).meet("rejected");
                throw endlessRetry;
            }
        }
    }

    private void block(Runnable runnable, ThreadPoolExecutor executor) {
        try {
            executor.getQueue().put(runnable);
        } catch (InterruptedException interrupt) {
            run.taskOf.get(runnable).meet("rejected");
            throw new RejectedExecutionException(interrupt);
        }
    }
}
