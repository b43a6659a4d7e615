import java.util.concurrent.*;

// Two pools wait for each other, with three orders still queued. A third pool is healthy.
public class Cycle {
    public static void main(String[] args) throws Exception {
        ExecutorService orders = Executors.newFixedThreadPool(1);
        ExecutorService stock = Executors.newFixedThreadPool(1);
        ExecutorService mail = Executors.newFixedThreadPool(1);
        mail.submit(() -> "open").get();
        Callable<Integer> price = () -> {
            Thread.sleep(300);
            return orders.submit(() -> 10).get();
        };
        Future<Integer> last = null;
        for (int i = 0; i < 4; i++)
            last = orders.submit(() -> stock.submit(price).get());
        System.out.println(last.get());
    }
}
