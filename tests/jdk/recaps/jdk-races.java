class Recap {
    interface Producers { void stop(); }
    interface Log { void warn(String format, Object value); }

    Producers producers;
    Log log;
    ThreadPoolExecutor pool;

    void run() throws Exception {
// RECAP
    }
}
