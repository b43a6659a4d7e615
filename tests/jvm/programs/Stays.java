import java.util.concurrent.*;

// Two exceptions that nobody sees, and then main ends without shutting the pools down.
public class Stays {
    public static void main(String[] args) throws Exception {
        ExecutorService mail = Executors.newFixedThreadPool(1);
        mail.submit(() -> fail("no address"));
        ScheduledExecutorService clock = Executors.newScheduledThreadPool(1);
        int[] runs = {0};
        clock.scheduleAtFixedRate(() -> {
            if (++runs[0] == 3)
                throw new ArithmeticException("third run");
        }, 0, 20, TimeUnit.MILLISECONDS);
    }

    static void fail(String reason) {
        throw new IllegalStateException(reason);
    }
}
