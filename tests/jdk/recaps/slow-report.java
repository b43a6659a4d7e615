abstract class Recap {
    abstract double fetchRate();
    abstract long sumSales();
    abstract void show(long sales, double rate);

    void run() throws Exception {
// RECAP
    }
}
