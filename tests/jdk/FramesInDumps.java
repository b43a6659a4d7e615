import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

import static java.util.concurrent.TimeUnit.*;

/** The part of Frames that records where threads stand in a thread dump. */
class FramesInDumps {
    static final Map<String, Supplier<BlockingQueue<Runnable>>> QUEUES = new LinkedHashMap<>();

    static {
        QUEUES.put("linked", () -> new LinkedBlockingQueue<>(1));
        QUEUES.put("array", () -> new ArrayBlockingQueue<>(1));
        QUEUES.put("sync", SynchronousQueue::new);
    }

    /** Returns once its stack has stopped changing. */
    static Throwable stackAtRest(Thread thread) throws Exception {
        StackTraceElement[] before, frames = {};
        do {
            before = frames;
            Thread.sleep(50);
            frames = thread.getStackTrace();
        } while (frames.length == 0 || !Arrays.equals(before, frames));
        Throwable stack = new Throwable();
        stack.setStackTrace(frames);
        return stack;
    }

    /** The message is the thread's state, and the class of what it is parked on. */
    static void record(String situation, Thread thread) throws Exception {
        List<String> frames = Frames.jdkPart(stackAtRest(thread));
        String top = frames.get(0);
        String how = top.contains(".park") ? " (parking)" : top.contains(".sleep") ? " (sleeping)"
                : top.contains(".wait") ? " (on object monitor)" : "";
        Object blocker = LockSupport.getBlocker(thread);
        Frames.record("dump " + situation,
                thread.getState() + how + (blocker == null ? "" : ";" + blocker.getClass().getName()), frames);
    }

    static void recordIn(String situation, Frames.Call call) throws Exception {
        Thread thread = new Thread(() -> Frames.quietly(call));
        thread.start();
        record(situation, thread);
    }

    static ThreadFactory keptIn(List<Thread> threads) {
        return task -> {
            threads.add(new Thread(task));
            return threads.get(threads.size() - 1);
        };
    }

    static void queues(String limit) throws Exception {
        for (String queue : QUEUES.keySet()) {
            List<Thread> workers = new ArrayList<>();
            ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 1, DAYS, QUEUES.get(queue).get(), keptIn(workers));
            pool.allowCoreThreadTimeOut(limit.equals("timed"));
            pool.prestartCoreThread();
            record("idle " + queue + " " + limit, workers.get(0));
        }
    }

    /** The second worker comes when the first already leads. */
    static void timers(String limit) throws Exception {
        for (String role : new String[] {"plain", "leader", "follower"}) {
            List<Thread> workers = new ArrayList<>();
            ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(2, keptIn(workers));
            pool.setKeepAliveTime(2, DAYS);
            pool.allowCoreThreadTimeOut(limit.equals("timed"));
            if (!role.equals("plain")) {
                pool.schedule(Frames.NOTHING, 1, DAYS);
                stackAtRest(workers.get(0));
            }
            pool.prestartCoreThread();
            record("idle " + role + " " + limit, workers.get(role.equals("follower") ? 1 : 0));
        }
    }

    /** Only the last worker to fall idle waits with a time limit. */
    static void forkJoin() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        for (String limit : new String[] {"untimed", "timed"}) {
            if (limit.equals("untimed")) pool.execute(Frames.HANG);
            else pool = new ForkJoinPool(1);
            BlockingQueue<Thread> worker = new LinkedBlockingQueue<>();
            pool.execute(() -> worker.add(Thread.currentThread()));
            record("idle forkjoin " + limit, worker.take());
        }
        BlockingQueue<Thread> joiner = new LinkedBlockingQueue<>();
        pool.execute(() -> {
            joiner.add(Thread.currentThread());
            ForkJoinTask.adapt(Frames.NOTHING).join();
        });
        record("join", joiner.take());
    }

    static void gets(String kind, Future<?> pending) throws Exception {
        recordIn("get " + kind + " untimed", pending::get);
        recordIn("get " + kind + " timed", () -> pending.get(1, DAYS));
    }

    static void calls(String kind) throws Exception {
        ExecutorService pool = Frames.open(kind);
        if (pool == null) return;
        pool.execute(Frames.HANG);
        for (String handed : new String[] {"invoke-all", "timed-invoke-all"})
            recordIn(handed + " " + kind, () -> Frames.HANDINGS.get(handed).hand(pool, Frames.HANG));
        if (kind.equals("per-task")) return;
        pool.shutdown();
        recordIn("await " + kind, () -> pool.awaitTermination(1, DAYS));
        if (pool instanceof AutoCloseable) recordIn("close " + kind, ((AutoCloseable) pool)::close);
    }

    static void recordAll() throws Exception {
        for (String limit : new String[] {"untimed", "timed"}) {
            queues(limit);
            timers(limit);
        }
        forkJoin();
        for (String name : QUEUES.keySet()) {
            BlockingQueue<Runnable> queue = QUEUES.get(name).get();
            queue.offer(Frames.NOTHING);
            recordIn("put " + name, () -> queue.put(Frames.NOTHING));
        }
        gets("future", new FutureTask<>(Frames.NOTHING, 0));
        gets("forkjoin", ForkJoinTask.adapt(Frames.NOTHING));
        gets("stage", new CompletableFuture<>());
        for (String kind : new String[] {"pool", "single", "scheduled", "forkjoin", "virtual", "per-task"})
            calls(kind);
        recordIn("sleep", () -> Thread.sleep(Long.MAX_VALUE));
        recordIn("semaphore", () -> new Semaphore(0, true).acquire());
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
            recordIn("socket", () -> socket.getInputStream().read(new byte[1], 0, 1));
        }
    }
}
