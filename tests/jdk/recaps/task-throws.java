abstract class Recap {
    interface Log {
        void error(String message, Throwable cause);
    }

    ThreadPoolExecutor pool;
    Log log;

    abstract void printInvoice();

    void run() {
// RECAP
    }
}
