class Recap {
    ExecutorService pool;
    ThreadLocal<String> user;
    void sendReceipt() {}
    void run() throws Exception {
// RECAP
    }
}
