import java.net.Socket;

class Recap {
    ExecutorService pool;
    java.net.SocketAddress bank;
    void run() throws Exception {
// RECAP
    }
}
