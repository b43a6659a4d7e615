abstract class Recap {
    interface Rows {}

    abstract Rows query();
    abstract void render(Rows rows);

    void run() throws Exception {
// RECAP
    }
}
