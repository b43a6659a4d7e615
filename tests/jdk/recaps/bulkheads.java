class Recap {
    void buildReport() {}
    void replyTryAgainLater() {}
    void run() throws Exception {
// RECAP
    }
}
