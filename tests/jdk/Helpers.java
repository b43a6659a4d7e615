import java.util.concurrent.*;

/** What the programs on screen call without defining it. They are only compiled against this. */
abstract class Helpers {
    static native void work(double millis);
    static native void sleep(double millis);
    static native void compute(double millis);
    static native void use(Semaphore resource, double millis);
    static native long exp(double mean);
    static native long uniform(double from, double to);
    static native long lognormal(double mean, double sigma);
    static native long now();
    static native void waitFor(Future<?> child);
    static native void forkAndJoin(int children, Runnable child);
    static native void split(int levels, Runnable leaf);
    static native Future<?> future(int number);
    static native Runnable task(int number);
    static native ThreadFactory failingAfter(int threads, ThreadFactory factory);
    static native void autotune(ThreadPoolExecutor pool, int least, int most, long every, TimeUnit unit);

    @SuppressWarnings("serial")
    static class GrowFirstQueue extends LinkedBlockingQueue<Runnable> {
        GrowFirstQueue(int capacity) { super(capacity); }
    }

    record RetryPolicy(long every, TimeUnit unit) implements RejectedExecutionHandler {
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) { }
    }
}
