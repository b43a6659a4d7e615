abstract class Recap {
    ThreadPoolExecutor pool;
    Runnable mail;

    abstract void saveForLater(Runnable task);

    void run() {
// RECAP
    }
}
