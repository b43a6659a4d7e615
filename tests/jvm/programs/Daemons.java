import java.util.concurrent.*;

// Four pools of daemons. When main ends, two have done all their work, one is in a deadlock, and
// one is still ticking.
public class Daemons {
    static Thread daemon(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        return thread;
    }

    static int slowly() throws InterruptedException {
        Thread.sleep(50);
        return 1;
    }

    public static void main(String[] args) throws Exception {
        ExecutorService awaited = Executors.newFixedThreadPool(2, Daemons::daemon);
        ExecutorService closed = Executors.newFixedThreadPool(1, Daemons::daemon);
        ExecutorService stuck = Executors.newFixedThreadPool(1, Daemons::daemon);
        ScheduledExecutorService clock = Executors.newScheduledThreadPool(1, Daemons::daemon);
        stuck.submit(() -> stuck.submit(Daemons::slowly).get());
        clock.scheduleAtFixedRate(() -> {}, 0, 200, TimeUnit.MILLISECONDS);
        awaited.submit(() -> awaited.submit(Daemons::slowly).get()).get();
        closed.submit(Daemons::slowly);
        closed.shutdown();
        closed.awaitTermination(1, TimeUnit.MINUTES);
        Thread.sleep(400);
    }
}
