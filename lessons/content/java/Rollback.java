import java.util.concurrent.*;

// The roll-back race. Nothing here forces it: poolscope does, by holding the threads.
public class Rollback {
    public static void main(String[] args) throws InterruptedException {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1));
        Runnable task = () -> System.out.println("a task ran");
        Runnable caller = () -> {
            try {
                pool.execute(task);
                System.out.println("accepted");
            } catch (RejectedExecutionException e) {
                System.out.println("rejected");
            }
        };
        Thread[] threads = {
            new Thread(caller, "a"),
            new Thread(caller, "b"),
            new Thread(() -> pool.shutdown(), "closer")};
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        boolean ended = pool.awaitTermination(1, TimeUnit.SECONDS);
        System.out.println("terminated: " + ended + ", queued: " + pool.getQueue().size()
            + ", workers: " + pool.getPoolSize());
    }
}
