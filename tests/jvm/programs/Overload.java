import java.util.concurrent.*;

// Two tasks start core workers, two wait, two start extra workers, and the seventh is rejected.
public class Overload {
    public static void main(String[] args) throws Exception {
        ThreadPoolExecutor orders =
            new ThreadPoolExecutor(2, 4, 5, TimeUnit.SECONDS, new ArrayBlockingQueue<>(2));
        Semaphore go = new Semaphore(0);
        try {
            while (true)
                orders.execute(go::acquireUninterruptibly);
        } catch (RejectedExecutionException e) {
            System.out.println("rejected");
        }
        Thread.sleep(200);
        go.release(6);
        orders.shutdown();
        System.out.println("terminated: " + orders.awaitTermination(1, TimeUnit.MINUTES));
    }
}
