abstract class Recap {
    Runnable task;
    ThreadPoolExecutor pool;

    abstract void reply(String message);

    void run() throws Exception {
// RECAP
    }
}
