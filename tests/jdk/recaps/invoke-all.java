class Recap {
    ExecutorService pool;
    List<Callable<Integer>> questions;
    void log(Throwable e) {}
    void run() throws Exception {
// RECAP
    }
}
