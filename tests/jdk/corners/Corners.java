package corners;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import simulation.Clock;
import simulation.Order;

/**
 * Prints what a pool does where no scenario reaches: in a race, or when a hook or a factory fails.
 * The JDK's classes and the source pane's must print the same.
 *
 * <p>A race is forced by making the other thread's call from inside the queue, the factory, a
 * hook or mainLock, at the point where that thread could have come in.
 */
public final class Corners {
    private enum Point { OFFER, TAKEN, TIMED_OUT, FOUND_EMPTY, FOUND_WORK, NEW_THREAD, UNLOCKED, BEFORE, AFTER, TERMINATED }

    private enum Intrusion { SHUTDOWN, SHUTDOWN_NOW, EXECUTE, EXECUTE_AND_SHUTDOWN, NO_MORE_THREADS, THROW }

    private interface Script {
        void play(Corners corner) throws Exception;
    }

    private interface Action {
        void run() throws Exception;
    }

    private final Clock clock = new Clock(Order.DEFAULT, 1);
    private final Map<Point, Runnable> planned = new EnumMap<>(Point.class);
    private final List<String> log = new ArrayList<>();
    private final ThreadPoolExecutor pool;
    private boolean factoryRefuses;

    public static void printAll() throws Exception {
        for (int core = 0; core <= 2; core++) {
            for (Point point : Point.values()) {
                for (Intrusion intrusion : Intrusion.values()) {
                    new Corners(core).print("core " + core + ", " + intrusion + " at " + point,
                            corner -> corner.race(point, intrusion));
                }
            }
        }
        new Corners(1).print("a task closes its own pool", Corners::closeFromInside);
        new Corners(2).print("two workers stay for one task", Corners::stayForOneTask);
        new Corners(1).print("limits", Corners::tryLimits);
        new Corners(1).print("futures", Corners::useFutures);
    }

    @SuppressWarnings("serial")
    private Corners(int core) throws ReflectiveOperationException {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>(2) {
            @Override
            public boolean offer(Runnable task) {
                reach(Point.OFFER);
                return super.offer(task);
            }

            @Override
            public Runnable take() throws InterruptedException {
                return after(Point.TAKEN, super.take());
            }

            @Override
            public Runnable poll(long time, TimeUnit unit) throws InterruptedException {
                Runnable task = super.poll(time, unit);
                return after(task == null ? Point.TIMED_OUT : Point.TAKEN, task);
            }

            @Override
            public boolean isEmpty() {
                boolean empty = size() == 0;
                return after(empty ? Point.FOUND_EMPTY : Point.FOUND_WORK, empty);
            }
        };
        ThreadFactory factory = worker -> {
            reach(Point.NEW_THREAD);
            log.add("new thread");
            return factoryRefuses ? null : new Thread(() -> attempt("worker", worker::run));
        };
        pool = new ThreadPoolExecutor(core, Math.max(core, 1), 1, TimeUnit.SECONDS, queue, factory) {
            @Override
            protected void beforeExecute(Thread thread, Runnable task) {
                reach(Point.BEFORE);
            }

            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                log.add("afterExecute " + thrown);
                reach(Point.AFTER);
            }

            @Override
            protected void terminated() {
                log.add("terminated " + isTerminated());
                reach(Point.TERMINATED);
            }
        };
        ReentrantLock mainLock = new ReentrantLock() {
            @Override
            public void unlock() {
                super.unlock();
                if (!isHeldByCurrentThread()) {
                    reach(Point.UNLOCKED);
                }
            }
        };
        replace("mainLock", mainLock);
        replace("termination", mainLock.newCondition());
        Set<Object> workers = new LinkedHashSet<>(); // In the same order on each run.
        replace("workers", new HashSet<>() {
            private Set<Object> guarded() {
                if (!mainLock.isHeldByCurrentThread()) {
                    log.add("workers used without mainLock");
                }
                return workers;
            }

            @Override public boolean add(Object worker) { return guarded().add(worker); }
            @Override public boolean remove(Object worker) { return guarded().remove(worker); }
            @Override public boolean contains(Object worker) { return guarded().contains(worker); }
            @Override public boolean isEmpty() { return guarded().isEmpty(); }
            @Override public int size() { return guarded().size(); }
            @Override public Iterator<Object> iterator() { return guarded().iterator(); }
            @Override public Spliterator<Object> spliterator() { return guarded().spliterator(); }
        });
    }

    private void replace(String name, Object value) throws ReflectiveOperationException {
        Field field = ThreadPoolExecutor.class.getDeclaredField(name);
        field.setAccessible(true);
        field.set(pool, value);
    }

    private void print(String name, Script script) {
        play(() -> script.play(this));
        play(() -> log.add(figures() + " largest " + pool.getLargestPoolSize()));
        System.out.println(name + ": " + log);
    }

    private void play(Action action) {
        new Thread(() -> attempt("script", action)).start();
        clock.runUntil(Clock.FOREVER);
    }

    private void race(Point point, Intrusion intrusion) throws Exception {
        planned.put(point, () -> {
            switch (intrusion) {
                case SHUTDOWN -> pool.shutdown();
                case SHUTDOWN_NOW -> log.add("drained " + pool.shutdownNow().size());
                case EXECUTE -> execute("intruder");
                case EXECUTE_AND_SHUTDOWN -> {
                    execute("intruder");
                    pool.shutdown();
                }
                case NO_MORE_THREADS -> factoryRefuses = true;
                case THROW -> {
                    // Only the user's own code can throw.
                    if (EnumSet.of(Point.NEW_THREAD, Point.BEFORE, Point.AFTER, Point.TERMINATED).contains(point)) {
                        throw new IllegalStateException();
                    }
                }
            }
        });
        for (String name : List.of("A", "B", "C")) {
            execute(name);
            log.add(figures());
            clock.sleep(MILLISECONDS.toNanos(5000));
        }
        pool.shutdown();
    }

    private void closeFromInside() {
        pool.execute(() -> {
            pool.shutdown();
            log.add("interrupted " + Thread.currentThread().isInterrupted());
        });
    }

    private void stayForOneTask() {
        List.of("A", "B", "C").forEach(this::execute);
        pool.shutdown();
        planned.put(Point.FOUND_WORK, () -> clock.compute(10));
    }

    private void tryLimits() throws Exception {
        attempt("no task", () -> pool.execute(null));
        attempt("no policy", () -> pool.setRejectedExecutionHandler(null));
        attempt("no factory", () -> pool.setThreadFactory(null));
        attempt("core below 0", () -> pool.setCorePoolSize(-1));
        attempt("keep-alive below 0", () -> pool.setKeepAliveTime(-1, DAYS));
        log.add("await " + pool.awaitTermination(0, DAYS));
        pool.setCorePoolSize(0);
        pool.setMaximumPoolSize(1 << 30); // Only its low 29 bits count.
        execute("A");
    }

    private void useFutures() throws Exception {
        FutureTask<?> once = new FutureTask<>(() -> {
            clock.compute(MILLISECONDS.toNanos(10));
            log.add("ran, interrupted " + Thread.interrupted());
        }, null);
        attempt("early get", () -> once.get(0, DAYS));
        pool.execute(once);
        clock.giveWay();
        once.run();
        log.add("cancel " + once.cancel(false) + " " + once.cancel(true));
        clock.sleep(MILLISECONDS.toNanos(20));
        attempt("get", () -> once.get(0, DAYS));
        log.add("result " + pool.submit(() -> 42).get());
    }

    private void execute(String name) {
        attempt("execute " + name, () -> pool.execute(() -> {
            log.add(name + " starts, interrupted " + Thread.currentThread().isInterrupted());
            attempt(name, () -> clock.sleep(MILLISECONDS.toNanos(100)));
        }));
    }

    private void attempt(String what, Action action) {
        try {
            action.run();
        } catch (Exception thrown) {
            log.add(what + " threw " + thrown.getClass().getSimpleName());
        }
    }

    private void reach(Point point) {
        Optional.ofNullable(planned.remove(point)).ifPresent(Runnable::run);
    }

    private <T> T after(Point point, T result) {
        reach(point);
        return result;
    }

    private String figures() {
        return pool.toString().substring(pool.toString().indexOf('['));
    }
}
