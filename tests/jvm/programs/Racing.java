import java.util.Random;
import java.util.concurrent.*;

// Two threads offer tasks to a pool while a third shuts it down. Arguments: how many pools, a seed.
public class Racing {
    static BlockingQueue<Runnable> queue(Random random) {
        int kind = random.nextInt(3), capacity = 1 + random.nextInt(2);
        return kind == 0 ? new ArrayBlockingQueue<>(capacity)
            : kind == 1 ? new LinkedBlockingQueue<>(capacity) : new SynchronousQueue<>();
    }

    static void race(Random random) throws InterruptedException {
        int core = random.nextInt(3), tasks = 2 + random.nextInt(3);
        ThreadPoolExecutor pool = new ThreadPoolExecutor(core, Math.max(core + random.nextInt(2), 1),
            random.nextBoolean() ? 20 : 1_000_000, TimeUnit.MICROSECONDS, queue(random),
            new ThreadPoolExecutor.DiscardPolicy());
        boolean abruptly = random.nextBoolean();
        Semaphore offered = new Semaphore(-random.nextInt(2 * tasks));
        Runnable caller = () -> {
            for (int i = 0; i < tasks; i++) {
                offered.release();
                pool.execute(new Runnable() { @Override public void run() { } });
                if (i % 2 == 0)
                    Thread.yield();
            }
        };
        Runnable closer = () -> {
            offered.acquireUninterruptibly();
            if (abruptly)
                pool.shutdownNow();
            else
                pool.shutdown();
        };
        Thread[] threads = {new Thread(closer), new Thread(caller), new Thread(caller)};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        // The roll-back race leaves a pool that never terminates.
        pool.awaitTermination(1, TimeUnit.SECONDS);
    }

    public static void main(String[] args) throws InterruptedException {
        Random random = new Random(Long.parseLong(args[1]));
        for (int pools = Integer.parseInt(args[0]); pools > 0; pools--)
            race(random);
    }
}
