import java.util.concurrent.*;

// The only worker waits for a task that is queued behind it.
public class Deadlock {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        Future<String> page = pool.submit(() -> {
            Future<String> title = pool.submit(() -> "title");
            return title.get();
        });
        System.out.println(page.get());
    }
}
