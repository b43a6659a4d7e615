import java.util.concurrent.*;

/** What the programs on screen call without defining it. They are only compiled against this. */
abstract class Helpers {
    static native void work(double millis);
    static native void sleep(double millis);
    static native void compute(double millis);
    static native void readSocket(double millis);
    static native void use(Semaphore resource, double millis);
    static native long exp(double mean);
    static native long uniform(double from, double to);
    static native long lognormal(double mean, double sigma);
    static native long now();
    static native void waitFor(Future<?> child);
    static native void forkAndJoin(int children, Runnable child);
    static native void split(int levels, Runnable leaf);
    static native void forkAndJoin(ExecutorService pool, int children, Runnable child);
    static native void split(ExecutorService pool, int levels, Runnable leaf);
    static native void sneakyThrow(Exception checked);
    static native void printCancelled(java.util.List<Future<Void>> futures);
    static native void log(Exception e);
    static native Future<?> future(Object numberOrName);
    static native CompletableFuture<Void> stage(Object numberOrName);
    static native Runnable task(Object numberOrName);
    static native ThreadPoolExecutor poolOf(Object numberOrName);
    static native ExecutorService threadPerTask();
    static native ThreadFactory named(String prefix);
    static native ThreadFactory daemon(ThreadFactory factory);
    static native ThreadFactory failingAfter(int threads, ThreadFactory factory);
    static native void autotune(ThreadPoolExecutor pool, int least, int most, long every, TimeUnit unit);

    @SuppressWarnings("serial")
    static class GrowFirstQueue extends LinkedBlockingQueue<Runnable> {
        GrowFirstQueue(int capacity) { super(capacity); }
    }

    static class RetryPolicy implements RejectedExecutionHandler {
        RetryPolicy(long every, TimeUnit unit) { }

        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) { }
    }
}
