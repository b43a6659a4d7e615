import java.util.concurrent.*;

// A hang that is no fault of the pool's.
public class Stuck {
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        CountDownLatch done = new CountDownLatch(2);
        pool.execute(done::countDown);
        done.await();
    }
}
