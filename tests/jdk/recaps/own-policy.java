abstract class Recap {
    ThreadPoolExecutor pool;
    ScheduledExecutorService timer;

    abstract void saveForLater(Queue<Runnable> tasks);

    void run() throws Exception {
// RECAP
    }
}
