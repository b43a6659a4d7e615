abstract class Recap {
    abstract static class Worker implements Lock {
        Runnable firstTask;
        Thread thread;
    }

    abstract Runnable getTask();
    abstract boolean atStop();

    void runWorker(Worker w) {
// RECAP
    }
}
