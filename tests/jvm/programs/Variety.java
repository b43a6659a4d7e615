import java.util.concurrent.*;

// The less usual ways to use a pool, and an executor that is not recorded.
public class Variety {
    static final TimeUnit MS = TimeUnit.MILLISECONDS;

    static class Logged extends ThreadPoolExecutor {
        Logged() {
            super(1, 1, 0, MS, new LinkedBlockingQueue<>());
            setThreadFactory(task -> {
                Thread thread = new Thread(task);
                thread.setUncaughtExceptionHandler((dead, e) -> { });
                return thread;
            });
        }

        @Override protected void afterExecute(Runnable task, Throwable thrown) { }
    }

    static void finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        pool.awaitTermination(60_000, MS);
    }

    static void nap() {
        java.util.concurrent.locks.LockSupport.parkNanos(30_000_000);
    }

    static void put(Runnable task, ThreadPoolExecutor pool) {
        try {
            pool.getQueue().put(task);
        } catch (InterruptedException e) {
            throw new RejectedExecutionException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        ThreadPoolExecutor logged = new Logged();
        logged.execute(() -> { throw new IllegalStateException(); });
        CompletableFuture.supplyAsync(() -> 1, logged).get();
        finish(logged);

        ThreadPoolExecutor blocking = new ThreadPoolExecutor(1, 1, 0, MS, new ArrayBlockingQueue<>(1), Variety::put);
        for (int i = 0; i < 4; i++)
            blocking.submit(Variety::nap);
        finish(blocking);

        ThreadPoolExecutor resized = new ThreadPoolExecutor(1, 1, 10, MS, new SynchronousQueue<>());
        resized.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
        Semaphore go = new Semaphore(0);
        resized.execute(go::acquireUninterruptibly);
        resized.execute(go::release);
        resized.setMaximumPoolSize(3);
        resized.setCorePoolSize(2);
        resized.prestartAllCoreThreads();
        finish(resized);

        ExecutorService single = Executors.newSingleThreadExecutor();
        CountDownLatch begun = new CountDownLatch(1);
        single.submit(() -> { begun.countDown(); Thread.sleep(60_000); return 0; });
        single.submit(Variety::nap).cancel(true);
        single.execute(Variety::nap);
        begun.await();
        single.shutdownNow();
        finish(single);

        ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
        timer.schedule(Variety::nap, 10, MS).get();
        timer.schedule(Variety::nap, 60_000, MS).cancel(false);
        finish(timer);

        ForkJoinPool other = new ForkJoinPool(1);
        other.execute(Variety::nap);
        finish(other);
    }
}
