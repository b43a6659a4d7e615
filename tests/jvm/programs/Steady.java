import java.util.concurrent.*;

// Tasks a second through two workers. Arguments: nanoseconds of work in each, and how many.
public class Steady {
    static long round(ExecutorService pool, long nanos, int tasks) throws InterruptedException {
        CountDownLatch done = new CountDownLatch(tasks);
        Runnable task = () -> {
            if (nanos > 0)
                for (long begun = System.nanoTime(); System.nanoTime() - begun < nanos; ) { }
            done.countDown();
        };
        long start = System.nanoTime();
        for (int i = 0; i < tasks; i++)
            pool.execute(task);
        done.await();
        return System.nanoTime() - start;
    }

    public static void main(String[] args) throws InterruptedException {
        long nanos = Long.parseLong(args[0]), best = Long.MAX_VALUE;
        int tasks = Integer.parseInt(args[1]), rounds = Math.min(tasks, 8);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        System.out.println("started");
        for (int i = 0; i < rounds; i++)
            best = Math.min(best, round(pool, nanos, tasks / rounds));
        pool.shutdown();
        System.out.println(tasks / rounds * 1_000_000_000L / best);
    }
}
