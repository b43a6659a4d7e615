class Recap {
    Runnable reminder, heartbeat, sync;
    void run() throws Exception {
// RECAP
    }
}
