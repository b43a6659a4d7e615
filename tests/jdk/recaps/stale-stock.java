import java.net.*;

class Recap {
    URL url;
    byte[] download(URLConnection from) throws java.io.IOException { return null; }
    void run() throws Exception {
// RECAP
    }
}
