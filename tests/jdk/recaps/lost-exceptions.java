abstract class Recap {
    interface Logger {
        void error(String message, Throwable cause);
    }

    ThreadPoolExecutor pool;
    Logger log;

    abstract void sendReceipt();
    abstract void sendInvoice();

    void run() throws InterruptedException {
// RECAP
    }
}
