class Recap {
    ScheduledExecutorService clock;
    AtomicLong lastSuccess;
    void backUp() throws java.io.IOException {}
    void log(Throwable e) {}
    void run() throws Exception {
// RECAP
    }
}
