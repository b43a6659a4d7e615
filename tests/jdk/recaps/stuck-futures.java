abstract class Recap {
    interface Rows {}

    ThreadPoolExecutor pool, queryPool;
    Callable<Rows> query;

    abstract void render(Rows rows);

    void run() throws Exception {
// RECAP
    }
}
