class Recap {
    ExecutorService prices;
    int findPrice() { return 0; }
    void render(int price) {}
    void run() throws Exception {
// RECAP
    }
}
