import java.io.PrintWriter;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;

import static java.util.concurrent.TimeUnit.*;

/**
 * Frames FILE: records the running JDK's own part of each stack trace that the console can show.
 * tui/stage/program/jdk_frames.h says what the lines mean.
 */
public class Frames {
    interface Call { void run() throws Exception; }
    interface Handing { void hand(ExecutorService pool, Runnable task) throws Exception; }

    static final Map<String, Handing> HANDINGS = new LinkedHashMap<>();
    static final Runnable NOTHING = () -> { };
    static final Runnable FAIL = () -> { throw new RuntimeException(); };
    static final Runnable HANG = () -> quietly(() -> Thread.sleep(Long.MAX_VALUE));
    static final Thread MAIN = Thread.currentThread();
    static PrintWriter out;

    static {
        HANDINGS.put("execute", (pool, task) -> pool.execute(task));
        HANDINGS.put("runnable", (pool, task) -> pool.submit(task));
        HANDINGS.put("callable", (pool, task) -> pool.submit(callable(task)));
        HANDINGS.put("delayed-runnable", (pool, task) -> timer(pool).schedule(task, 0, SECONDS));
        HANDINGS.put("delayed-callable", (pool, task) -> timer(pool).schedule(callable(task), 0, SECONDS));
        HANDINGS.put("at-rate", (pool, task) -> timer(pool).scheduleAtFixedRate(task, 0, 1, DAYS));
        HANDINGS.put("with-delay", (pool, task) -> timer(pool).scheduleWithFixedDelay(task, 0, 1, DAYS));
        HANDINGS.put("invoke-all", (pool, task) -> pool.invokeAll(Collections.singleton(callable(task))));
        HANDINGS.put("timed-invoke-all", (pool, task) -> pool.invokeAll(Collections.singleton(callable(task)), 1, DAYS));
        HANDINGS.put("async", (pool, task) -> CompletableFuture.runAsync(task, pool));
        HANDINGS.put("then-async", (pool, task) -> {
            CompletableFuture<Void> stage = CompletableFuture.completedFuture(0).thenRunAsync(task, pool);
            if (stage.isCompletedExceptionally()) throw (Exception) thrownBy(stage::get).getCause();
        });
    }

    static Callable<Object> callable(Runnable task) { return () -> { task.run(); return null; }; }

    static ScheduledExecutorService timer(ExecutorService pool) { return (ScheduledExecutorService) pool; }

    static void quietly(Call call) { thrownBy(call); }

    static Throwable thrownBy(Call call) {
        try {
            call.run();
            return null;
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** Null where this JDK has no such executor. */
    static ExecutorService open(String kind) throws Exception {
        switch (kind) {
            case "pool": return Executors.newFixedThreadPool(1);
            case "single": return Executors.newSingleThreadExecutor();
            case "scheduled": return Executors.newScheduledThreadPool(1);
            case "forkjoin": return new ForkJoinPool(1);
            case "per-task": return new AbstractExecutorService() {
                public void execute(Runnable task) { new Thread(task).start(); }
                public void shutdown() { }
                public List<Runnable> shutdownNow() { return null; }
                public boolean isShutdown() { return false; }
                public boolean isTerminated() { return false; }
                public boolean awaitTermination(long time, TimeUnit unit) { return false; }
            };
            default:
                for (java.lang.reflect.Method method : Executors.class.getMethods())
                    if (method.getName().equals("newVirtualThreadPerTaskExecutor"))
                        return (ExecutorService) method.invoke(null);
                return null;
        }
    }

    static boolean takes(String kind, String handed) {
        return kind.equals("scheduled") || !handed.matches("delayed.*|at-rate|with-delay");
    }

    /** The first run of frames that are not this program's. */
    static List<String> jdkPart(Throwable thrown) {
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().startsWith("Frames"))
                frames.add(frame.getClassName().replace("java.util.concurrent.", "") + "."
                        + frame.getMethodName() + ":" + Math.max(frame.getLineNumber(), 0));
            else if (!frames.isEmpty())
                break;
        }
        return frames;
    }

    /** Just after the first frame of that method, or 0. */
    static int past(List<String> frames, String method) {
        for (int i = 0; i < frames.size(); i++)
            if (frames.get(i).contains(method + ":")) return i + 1;
        return 0;
    }

    static List<String> through(String method, Throwable thrown) {
        return jdkPart(thrown).subList(0, past(jdkPart(thrown), method));
    }

    static void record(String situation, String message, List<String> frames) {
        out.print(situation + "|" + (message == null ? "" : message) + "|" + String.join(" ", frames) + "\n");
    }

    static void record(String situation, Throwable thrown) {
        record(situation, thrown.getCause() == null ? thrown.getMessage() : null, jdkPart(thrown));
    }

    /** Where another thread runs the task. A caller of invokeAll() may take it itself, so try again. */
    static Throwable beneath(Consumer<Runnable> start) throws Exception {
        BlockingQueue<Optional<Throwable>> seen = new LinkedBlockingQueue<>();
        while (true) {
            start.accept(() -> seen.add(Optional.of(new Throwable()).filter(t -> Thread.currentThread() != MAIN)));
            Optional<Throwable> place = seen.take();
            if (place.isPresent()) return place.get();
        }
    }

    static void runs(String kind) throws Exception {
        ExecutorService pool = open(kind);
        for (String handed : HANDINGS.keySet())
            if (takes(kind, handed))
                record("run " + kind + " " + handed, beneath(task -> quietly(() -> HANDINGS.get(handed).hand(pool, task))));
        for (String source : new String[] {"async", "then-async"}) {
            for (String next : new String[] {"follow", "hand-on"}) {
                record(next + " " + kind + " " + source, beneath(task -> {
                    Semaphore attached = new Semaphore(0);
                    Runnable first = attached::acquireUninterruptibly;
                    attach(next, task, source.equals("async") ? CompletableFuture.runAsync(first, pool)
                            : CompletableFuture.completedFuture(0).thenRunAsync(first, pool));
                    attached.release();
                }));
            }
        }
    }

    static void attach(String next, Runnable task, CompletableFuture<?> source) {
        if (next.equals("follow")) source.thenRun(task);
        else source.thenRunAsync(NOTHING, handedOn -> task.run());
    }

    /** Two stages wait for each other, so the thread that wakes from get() must take one. */
    static void stagesOnCaller() throws Exception {
        CompletableFuture.completedFuture(0).thenRun(() -> record("follow now", new Throwable()));
        for (String next : new String[] {"follow", "hand-on"}) {
            CompletableFuture<Object> source = new CompletableFuture<>();
            CyclicBarrier both = new CyclicBarrier(2);
            for (int i = 0; i < 2; i++) attach(next, () -> {
                if (Thread.currentThread() == MAIN) record(next + " get", new Throwable());
                quietly(both::await);
            }, source);
            new Thread(() -> {
                while (MAIN.getState() != Thread.State.WAITING) Thread.yield();
                source.complete(0);
            }).start();
            source.get();
        }
    }

    static void offers(String kind) throws Exception {
        ExecutorService pool = open(kind);
        pool.shutdown();
        for (String handed : HANDINGS.keySet()) {
            if (!takes(kind, handed)) continue;
            List<String> frames = jdkPart(thrownBy(() -> HANDINGS.get(handed).hand(pool, NOTHING)));
            record("offer " + kind + " " + handed, null, frames.subList(past(frames, ".reject"), frames.size()));
        }
    }

    static ThreadPoolExecutor full(RejectedExecutionHandler policy) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>(), policy);
        pool.execute(HANG);
        return pool;
    }

    static void policies() throws Exception {
        record("policy abort", null, through(".reject", thrownBy(() -> full(new ThreadPoolExecutor.AbortPolicy()).execute(NOTHING))));
        record("policy own", null, through(".reject", thrownBy(() -> full((task, pool) -> FAIL.run()).execute(NOTHING))));
        List<String> endless = jdkPart(thrownBy(() -> full(new ThreadPoolExecutor.DiscardOldestPolicy()).execute(NOTHING)));
        endless = endless.subList(endless.size() / 2, endless.size());
        int round = past(endless, ".execute");
        record("policy discard-oldest", null, endless.subList(round, round + 3));
        ThreadPoolExecutor pool = full(new ThreadPoolExecutor.CallerRunsPolicy());
        for (String handed : HANDINGS.keySet())
            if (takes("pool", handed))
                HANDINGS.get(handed).hand(pool, () -> record("caller-runs " + handed, null, through(".reject", new Throwable())));
    }

    static void gets(String kind, Future<?> failed, Future<?> pending) throws Exception {
        while (!failed.isDone()) Thread.yield();
        for (String outcome : new String[] {"failed", "timeout", "interrupted", "cancelled"}) {
            Future<?> future = outcome.equals("failed") ? failed : pending;
            if (outcome.equals("cancelled")) future.cancel(false);
            for (String limit : new String[] {"timed", "untimed"}) {
                if (outcome.equals("timeout") && limit.equals("untimed")) continue;
                if (outcome.equals("interrupted")) MAIN.interrupt();
                Throwable thrown = thrownBy(() -> { if (limit.equals("timed")) future.get(1, MILLISECONDS); else future.get(); });
                record("get " + kind + " " + outcome + " " + limit, outcome.equals("failed") ? null : thrown.getMessage(), jdkPart(thrown));
                if (kind.equals("forkjoin") && outcome.equals("failed")) record("copy " + limit, thrown.getCause());
            }
        }
    }

    static void futures() throws Exception {
        gets("future", open("pool").submit(FAIL), new FutureTask<>(NOTHING, 0));
        gets("forkjoin", open("forkjoin").submit(FAIL), ForkJoinTask.adapt(NOTHING));
        gets("stage", CompletableFuture.runAsync(FAIL, open("pool")), new CompletableFuture<>());
        CompletableFuture<Object> source = new CompletableFuture<>();
        Future<?> next = source.thenRun(NOTHING);
        source.cancel(true);
        record("cancel stage", thrownBy(next::get).getCause());
        Future<?> checked = open("forkjoin").submit(() -> { throw new java.io.IOException(); });
        while (!checked.isDone()) Thread.yield();
        Throwable wrapper = thrownBy(checked::get).getCause().getCause();
        if (wrapper instanceof RuntimeException) record("wrap forkjoin", wrapper);
    }

    static Throwable uncaught(ThreadPoolExecutor pool, Runnable task) throws Exception {
        BlockingQueue<Throwable> seen = new LinkedBlockingQueue<>();
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> seen.add(thrown));
        pool.execute(task);
        return seen.take();
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> void sneakyThrow(Throwable thrown) throws T { throw (T) thrown; }

    static void deaths() throws Exception {
        record("hook", uncaught(new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>()) {
            protected void afterExecute(Runnable task, Throwable thrown) { FAIL.run(); }
        }, NOTHING));
        Throwable checked = uncaught((ThreadPoolExecutor) open("pool"), () -> sneakyThrow(new Exception()));
        if (checked instanceof Error) record("wrap pool", checked);
        record("thread", beneath(task -> new Thread(task).start()));
    }

    static void calls() throws Exception {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(2, 2, 1, SECONDS, new SynchronousQueue<>());
        record("set core too-low", thrownBy(() -> pool.setCorePoolSize(-1)));
        record("set max too-low", thrownBy(() -> pool.setMaximumPoolSize(0)));
        record("set max conflicts", thrownBy(() -> pool.setMaximumPoolSize(1)));
        Throwable aboveMax = thrownBy(() -> pool.setCorePoolSize(3));
        if (aboveMax != null) record("set core conflicts", aboveMax);
        pool.allowCoreThreadTimeOut(true);
        record("set keepalive conflicts", thrownBy(() -> pool.setKeepAliveTime(0, SECONDS)));
        record("set coretimeout conflicts", thrownBy(() -> full((task, p) -> { }).allowCoreThreadTimeOut(true)));
        MAIN.interrupt();
        record("sleep", thrownBy(() -> Thread.sleep(1)));
    }

    static void awaits(String kind) throws Exception {
        ExecutorService pool = open(kind);
        MAIN.interrupt();
        record("await " + kind, thrownBy(() -> pool.awaitTermination(1, DAYS)));
    }

    static void invokes(String kind) throws Exception {
        for (String handed : new String[] {"invoke-all", "timed-invoke-all"}) {
            MAIN.interrupt();
            record("interrupt " + kind + " " + handed, thrownBy(() -> HANDINGS.get(handed).hand(open(kind), HANG)));
        }
    }

    /** No system has room for such a stack. */
    static void starts() throws Exception {
        ThreadFactory huge = task -> new Thread(null, task, "huge", 1L << 60);
        record("start thread", thrownBy(() -> huge.newThread(NOTHING).start()));
        record("start core", thrownBy(() -> Executors.newFixedThreadPool(1, huge).execute(NOTHING)));
        record("start max", thrownBy(() -> Executors.newCachedThreadPool(huge).execute(NOTHING)));
        record("start queue", thrownBy(() -> new ThreadPoolExecutor(0, 1, 0, SECONDS, new LinkedBlockingQueue<>(), huge).execute(NOTHING)));
        Throwable scheduled = thrownBy(() -> Executors.newScheduledThreadPool(1, huge).execute(NOTHING));
        record("start scheduled", null, through(".delayedExecute", scheduled));
        record("start worker", null, through(".addWorker", scheduled));
    }

    public static void main(String[] args) throws Exception {
        out = new PrintWriter(args[0], "UTF-8");
        out.print("# Recorded on OpenJDK " + System.getProperty("java.version") + " by `make jdk-frames`.\n");
        try {
            for (String kind : new String[] {"pool", "single", "scheduled", "forkjoin", "virtual", "per-task"}) {
                if (open(kind) == null) continue;
                if (!kind.equals("single")) runs(kind);
                if (!kind.equals("per-task")) offers(kind);
                if (!kind.equals("per-task")) awaits(kind);
                if (!kind.equals("forkjoin")) invokes(kind);
            }
            stagesOnCaller();
            policies();
            futures();
            deaths();
            calls();
            starts();
            FramesInDumps.recordAll();
        } catch (Throwable failure) {
            failure.printStackTrace();
            System.exit(1);
        }
        out.close();
        System.exit(0);
    }
}
