package scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.reflect.Field;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import scenario.Syntax.Call;

/** A ThreadPoolExecutor or a scheduled one, built from the words of a {@code pool} line. */
final class ThreadPool extends Pool {
    private final Run run;
    private final Hooks hooks;
    private final ThreadPoolExecutor executor;
    private int threadsCreated;

    ThreadPool(Run run, String[] words) {
        super(words.length > 2 && words[words.length - 2].equals("as") ? words[words.length - 1] : "pool");
        this.run = run;
        Map<String, String> options = Syntax.options(words);
        hooks = new Hooks(run, options.get("hooks"));
        executor = build(new Call(words[0]), options);
        executor.setThreadFactory(worker -> {
            threadsCreated++;
            return new Thread(worker);
        });
        options.putIfAbsent("policy", "abort");
        for (String key : "max keepalive coretimeout policy keep-delayed keep-periodic remove-on-cancel".split(" ")) {
            if (options.containsKey(key)) {
                set(key, options.get(key));
            }
        }
        if (!run.order.workersByHash) {
            keepWorkersInOrder();
        }
    }

    private ThreadPoolExecutor build(Call kind, Map<String, String> options) {
        if (kind.verb.equals("scheduled")) {
            return hooks.newScheduledExecutor(Integer.parseInt(kind.rest));
        }
        int core = Integer.parseInt(kind.verb.equals("fixed") ? kind.rest : options.get("core"));
        int max = options.containsKey("max") ? Integer.parseInt(options.get("max")) : core;
        long keepAlive = Syntax.nanos(kind.verb.equals("fixed") ? "0s" : "60s");
        return hooks.newExecutor(core, max, keepAlive, queue(new Call(options.getOrDefault("queue", "linked"))));
    }

    private BlockingQueue<Runnable> queue(Call kind) {
        int capacity = kind.rest.isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(kind.rest);
        return kind.verb.equals("sync") ? hooks.newSynchronousQueue()
                : kind.verb.equals("array") ? new ArrayBlockingQueue<>(capacity) : new LinkedBlockingQueue<>(capacity);
    }

    /** Workers are a HashSet, so any order is legal. That of joining is the same on each run. */
    private void keepWorkersInOrder() {
        try {
            Field workers = ThreadPoolExecutor.class.getDeclaredField("workers");
            workers.setAccessible(true);
            workers.set(executor, new LinkedHashSet<>());
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    void set(String key, String value) {
        switch (key) {
            case "core":
                executor.setCorePoolSize(Integer.parseInt(value));
                break;
            case "max":
                executor.setMaximumPoolSize(Integer.parseInt(value));
                break;
            case "keepalive":
                executor.setKeepAliveTime(Syntax.nanos(value), NANOSECONDS);
                break;
            case "coretimeout":
                executor.allowCoreThreadTimeOut(value.equals("on"));
                break;
            case "policy":
                executor.setRejectedExecutionHandler(new Policy(run, value));
                break;
            case "keep-delayed":
                scheduler().setExecuteExistingDelayedTasksAfterShutdownPolicy(value.equals("on"));
                break;
            case "keep-periodic":
                scheduler().setContinueExistingPeriodicTasksAfterShutdownPolicy(value.equals("on"));
                break;
            case "remove-on-cancel":
                scheduler().setRemoveOnCancelPolicy(value.equals("on"));
                break;
            default:
                throw new InvalidScenario();
        }
    }

    ScheduledThreadPoolExecutor scheduler() {
        if (!(executor instanceof ScheduledThreadPoolExecutor)) {
            throw new InvalidScenario();
        }
        return (ScheduledThreadPoolExecutor) executor;
    }

    /** Asks for what the caller holds: the future if that is a Runnable, or else the task itself. */
    boolean remove(Task task) {
        boolean removed = executor.remove(task.future instanceof Runnable ? (Runnable) task.future : task);
        if (removed) {
            task.meet("removed");
        }
        return removed;
    }

    @Override
    ThreadPoolExecutor service() {
        return executor;
    }

    @Override
    ThreadPool asThreadPool() {
        return this;
    }

    @Override
    CompletableFuture<?> runAsync(Task stage) {
        return CompletableFuture.runAsync(stage, executorFor(stage));
    }

    @Override
    CompletableFuture<?> thenRunAsync(CompletableFuture<?> source, Task stage) {
        return source.thenRunAsync(stage, executorFor(stage));
    }

    private Executor executorFor(Task stage) {
        return wrapper -> {
            run.taskOf.put(wrapper, stage);
            executor.execute(wrapper);
        };
    }

    @Override
    Json figures() {
        String state = executor.isTerminated() ? "TERMINATED"
                : !executor.isShutdown() ? "RUNNING" : hooks.isStopped ? "STOP" : "SHUTDOWN";
        return new Json().with("name", name).with("state", state)
                .with("pool_size", executor.getPoolSize())
                .with("largest_pool_size", executor.getLargestPoolSize())
                .with("threads_created", threadsCreated)
                .with("queued", executor.getQueue().size())
                .with("completed", executor.getCompletedTaskCount());
    }
}
