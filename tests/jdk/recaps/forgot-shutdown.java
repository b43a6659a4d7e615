abstract class Recap {
    List<Runnable> jobs;
    ThreadPoolExecutor pool;

    void run() {
// RECAP
    }
}
