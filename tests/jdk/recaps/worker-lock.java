abstract class Recap {
    ThreadFactory factory;

    abstract void runWorker(Worker w);

// RECAP
}
