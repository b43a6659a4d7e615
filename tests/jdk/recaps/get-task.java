abstract class Recap {
    BlockingQueue<Runnable> queue;
    int core, max;
    long keepAlive;
    TimeUnit unit;

    abstract boolean atStop();
    abstract boolean isShutdown();
    abstract int workerCount();
    abstract boolean casCount(int expected, int wanted);
    abstract Runnable leave();

    Runnable getTask() {
// RECAP
    }
}
