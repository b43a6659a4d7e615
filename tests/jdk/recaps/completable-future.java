class Recap {
    ExecutorService net, office;
    int fetchOrder() { return 0; }
    int addTax(int order) { return order; }
    void print(int order) {}
    void log(Throwable e) {}
    void run() throws Exception {
// RECAP
    }
}
