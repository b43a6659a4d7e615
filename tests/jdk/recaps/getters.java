abstract class Recap {
    ThreadPoolExecutor pool;
    ScheduledExecutorService monitor;
    LongAdder rejections;

    abstract void gauge(String name, long value);

    void run() {
// RECAP
    }
}
