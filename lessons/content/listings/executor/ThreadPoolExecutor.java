// The thread pool as the source pane shows it: our own wording, under the JDK's names.
// `make test-jdk` runs it in place of the JDK's class, which is why it is in the JDK's package.
// lessons/builtin/listing.h explains the marks and tags.
package java.util.concurrent;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.AbstractQueuedSynchronizer;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

public class ThreadPoolExecutor extends AbstractExecutorService {
  static final int COUNT_MASK = 0x1FFFFFFF;
  static final int RUNNING = 0xE0000000, SHUTDOWN = 0, STOP = 0x20000000,
      TIDYING = 0x40000000, TERMINATED = 0x60000000;
  static final boolean ONLY_ONE = true;

  private final AtomicInteger ctl = new AtomicInteger(RUNNING);
  private final BlockingQueue<Runnable> workQueue;

  private final ReentrantLock mainLock = new ReentrantLock();
  private final Condition termination = mainLock.newCondition();
  private final Set<Worker> workers = new HashSet<>();
  private volatile int largestPoolSize;
  private long completedTaskCount;

  private volatile int corePoolSize, maximumPoolSize;
  private volatile long keepAliveTime;
  private volatile boolean allowCoreThreadTimeOut;
  private volatile ThreadFactory threadFactory;
  private volatile RejectedExecutionHandler handler;

  //= execute
  public void execute(Runnable task) {
    requireNonNull(task);
    int c = ctl.get();                                  // +execute.core {state}, {count}
    if (workerCountOf(c) < corePoolSize) {              // @execute.core {count} < {limit} {answer}
      if (addWorker(task, true)) return;                // +add-worker.check false
      c = ctl.get();                                    // @execute.reread {state}, {count}
    }
    if (isRunning(c)                                    // @execute.offer=closed {state}
        && workQueue.offer(task)) {                     // @execute.offer=yes {size}/{capacity:limit} {answer} | @execute.offer=full {found}/{limit} {answer} | @execute.offer=no {answer}
      c = ctl.get();                                    // @execute.recheck {state}, {count}
      if (!isRunning(c) && remove(task))                // !recheck-after-offer | +remove.task {answer}
        reject(task);                                   // !recheck-after-offer
      else if (workerCountOf(c) == 0)                   // !zero-worker-recheck | +execute.recheck {count}
        addWorker(null, false);                         // !zero-worker-recheck
      return;
    }
    if (addWorker(task, false)) return;                 // +add-worker.check=full {count} ≥ {limit:limit} false | +add-worker.check false
    reject(task);                                       // @reject.policy {task}
  }

  //= addWorker
  boolean addWorker(Runnable task, boolean core) {
    for (;;) {
      int c = ctl.get();                                // +add-worker.check {state}, {count}
      if (closedTo(task, c)) return false;              // @add-worker.check=closed {state}
      int limit = COUNT_MASK
          & (core ? corePoolSize : maximumPoolSize);
      if (workerCountOf(c) >= limit) return false;      // @add-worker.check=full {count} ≥ {limit:limit} | @add-worker.check=yes {count} < {limit:limit}
      if (!isRunning(c)
          && workQueue.isEmpty())                       // @add-worker.queue size {size}
        return false;
      if (ctl.compareAndSet(c, c + 1)) break;           // !ctl-cas | @add-worker.cas=lost {answer} | @add-worker.cas {answer}: {expected:count} → {count}
    }
    Worker w = null;
    boolean added = false, started = false;
    try {
      w = new Worker(task);                             // @add-worker.new=no thread null | @add-worker.new {other}
      if (w.thread == null) return false;
      mainLock.lock();                                  // @add-worker.lock=waits {answer} | @add-worker.lock
      if (!closedTo(task, ctl.get()))                   // !recheck-under-mainlock | @add-worker.join=closed {state} | +add-worker.join {state}
        added = workers.add(w);                         // @add-worker.join=yes size {pool_size}
      largestPoolSize =
          Math.max(largestPoolSize, workers.size());
      mainLock.unlock();                                // @add-worker.unlock
      if (!added) return false;
      w.thread.start();                                 // @add-worker.start=threw {answer} | @add-worker.start {other}
      started = true;
      return true;
    } finally {
      if (!started) addWorkerFailed(w);
    }
  }

  boolean closedTo(Runnable task, int c) {
    return runStateAtLeast(c,
        task == null ? STOP : SHUTDOWN);
  }

  //= addWorkerFailed
  void addWorkerFailed(Worker w) {
    mainLock.lock();                                    // @roll-back.lock=waits {answer} | @roll-back.lock
    try {
      workers.remove(w);                                // +roll-back.count size {pool_size}
      ctl.decrementAndGet();                            // @roll-back.count → {count}
      tryTerminate();
    } finally {
      mainLock.unlock();                                // @roll-back.unlock
    }
  }

  //= runWorker
  void runWorker(Worker w) {                            // @run-worker.startup {duration:time}
    Runnable task = w.firstTask;                        // +run-worker.begin {task}
    w.firstTask = null;
    w.unlock();                                         // @run-worker.begin lock → 0
    try {
      for (;; task = null) {
        if (task == null) task = getTask();             // +get-task.take=yes {task} | +get-task.poll=yes {task}
        if (task == null) break;
        w.lock();                                       // @run-worker.lock=waits {answer} | @run-worker.lock 0 → 1
        boolean stop = isStopped();                     // @run-worker.state {answer}
        if (!stop && Thread.interrupted())              // !clear-stale-interrupt | @run-worker.clear {answer}
          stop = isStopped();                           // !stop-interrupt-recheck | @run-worker.recheck {answer}
        if (stop) w.thread.interrupt();                 // @run-worker.interrupt
        try {
          beforeExecute(w.thread, task);                // @run-worker.before {task}
          try {
            task.run();                                 // +task.end=threw {task} ✗ | +task.end {task}
            afterExecute(task, null);                   // -8 | @run-worker.after=yes
          } catch (Throwable thrown) {
            afterExecute(task, thrown);                 // @run-worker.after=threw {thrown:thrown}
            //8 if (isChecked(thrown))
            //8   throw new Error(thrown);
            throw thrown;
          }
          //8 afterExecute(task, null);                 // @run-worker.after=yes
        } finally {
          w.completedTasks++;                           // +run-worker.unlock → {completed}
          w.unlock();                                   // @run-worker.unlock 1 → 0
        }
      }
    } catch (Throwable thrown) {
      processWorkerExit(w, true);
      throw thrown;                                     // @run-worker.uncaught {task}
    }
    processWorkerExit(w, false);
  }

  //= getTask
  Runnable getTask() {
    boolean timedOut = false;
    for (;;) {
      int c = ctl.get();                                // @get-task.check {state}, {count}
      if (runStateAtLeast(c, STOP) || !isRunning(c)
          && workQueue.isEmpty()) {                     // @get-task.queue size {size}
        ctl.decrementAndGet();                          // @get-task.leave → {count}
        return null;
      }
      int wc = workerCountOf(c);                        // +get-task.spare {count}
      boolean timed = allowCoreThreadTimeOut            // +get-task.spare timed: {timed:yes-no}
          || wc > corePoolSize;                         // +get-task.spare {count} > {core}?
      boolean spare = wc > maximumPoolSize              // +get-task.spare {count} > {max:limit}?
          || timed && timedOut;                         // @get-task.spare spare: {answer}
      if (spare && wc <= 1)                             // !last-worker-stays
        spare = workQueue.isEmpty();                    // !last-worker-stays | @get-task.last size {size}
      if (spare) {
        if (ctl.compareAndSet(c, c - 1))                // !ctl-cas | @get-task.cas=lost {answer} | @get-task.cas {answer}: {expected:count} → {count}
          return null;
        continue;
      }
      try {
        Runnable task = timed
            ? workQueue.poll(keepAliveTime,             // @get-task.poll=yes {task} | @get-task.poll {answer}
                             NANOSECONDS)
            : workQueue.take();                         // @get-task.take=yes {task} | @get-task.take {answer}
        if (task != null) return task;
        timedOut = true;
      } catch (InterruptedException wakeUp) {
        timedOut = false;
      }
    }
  }

  //= processWorkerExit
  void processWorkerExit(Worker w,
      boolean completedAbruptly) {
    if (completedAbruptly)
      ctl.decrementAndGet();                            // @exit.count → {count}
    mainLock.lock();                                    // @exit.lock=waits {answer} | @exit.lock
    completedTaskCount += w.completedTasks;
    workers.remove(w);                                  // @exit.remove size {pool_size}
    mainLock.unlock();                                  // @exit.unlock
    tryTerminate();
    int c = ctl.get();                                  // @exit.state {state}, {count}
    if (runStateAtLeast(c, STOP)) return;
    int min =
        allowCoreThreadTimeOut ? 0 : corePoolSize;
    if (min == 0 && !workQueue.isEmpty()) min = 1;      // +exit.floor min {limit}
    if (completedAbruptly || workerCountOf(c) < min)    // !replace-on-exit | @exit.floor {count} < {limit} {answer}
      addWorker(null, false);                           // !replace-on-exit
  }

  //= shutdown
  public void shutdown() {
    mainLock.lock();                                    // @shutdown.lock=waits {answer} | @shutdown.lock
    try {
      advanceRunState(SHUTDOWN);                        // +advance.cas=won → {state}
      interruptIdleWorkers();
      onShutdown();
    } finally {
      mainLock.unlock();                                // @shutdown.unlock
    }
    tryTerminate();
  }

  //= shutdownNow
  public List<Runnable> shutdownNow() {
    mainLock.lock();                                    // @stop.lock=waits {answer} | @stop.lock
    advanceRunState(STOP);                              // +advance.cas=won → {state}
    for (Worker w : workers)
      w.interruptIfStarted();
    List<Runnable> tasks = new ArrayList<>();
    for (Runnable task : drainQueue())                  // @stop.drain size {removed}
      tasks.add(task);                                  // @stop.return {task}
    mainLock.unlock();                                  // @stop.unlock
    tryTerminate();
    return tasks;
  }

  //= advanceRunState
  void advanceRunState(int target) {
    for (;;) {
      int c = ctl.get();                                // @advance.read {state}, {count}
      if (runStateAtLeast(c, target)) return;           // +advance.read {wanted:run-state}
      int next = ctlOf(target, workerCountOf(c));
      if (ctl.compareAndSet(c, next)) return;           // @advance.cas {answer}
    }
  }

  //= interruptIdleWorkers
  void interruptIdleWorkers(boolean onlyOne) {
    mainLock.lock();                                    // @idle.lock=waits {answer} | @idle.lock
    for (Worker w : workers) {                          // +idle.flag {other}
      if (!w.thread.isInterrupted()                     // @idle.flag=yes false | @idle.flag true
          && w.tryLock()) {                             // !trylock-before-interrupt | @idle.try-lock=won true | @idle.try-lock lock {found}: false
        w.thread.interrupt();                           // @idle.interrupt {other}
        w.unlock();                                     // !trylock-before-interrupt | @idle.release → {lock}
      }
      if (onlyOne) break;
    }
    mainLock.unlock();                                  // @idle.unlock
  }

  //= tryTerminate
  void tryTerminate() {
    for (boolean won = false; !won;) {
      int c = ctl.get();                                // +terminate.check {state}, {count}
      if (isRunning(c)                                  // @terminate.check=no true
          || runStateAtLeast(c, TIDYING))               // @terminate.check=yes false | @terminate.check true
        return;
      if (runStateLessThan(c, STOP)
          && !workQueue.isEmpty())                      // @terminate.queue size {size}
        return;
      if (workerCountOf(c) > 0) {                       // @terminate.workers {count} > 0 {answer}
        interruptIdleWorkers(ONLY_ONE);                 // !terminate-relay
        return;
      }
      mainLock.lock();                                  // @terminate.lock=waits {answer} | @terminate.lock
      won = ctl.compareAndSet(c, TIDYING);              // @terminate.cas {answer}
      try {
        if (won) terminated();                          // @terminate.hook
      } finally {
        if (won) {
          ctl.set(TERMINATED);                          // @terminate.done
          termination.signalAll();                      // @terminate.signal
        }
        mainLock.unlock();                              // @terminate.unlock
      }
    }
  }

  //= awaitTermination
  public boolean awaitTermination(long timeout,
      TimeUnit unit) throws InterruptedException {
    long left = unit.toNanos(timeout);
    mainLock.lock();
    try {
      while (!isTerminated() && left > 0)               // +await.wait {state}
        left = termination.awaitNanos(left);            // @await.wait=waits {duration:time} | @await.wait=interrupted {answer}
      return isTerminated();                            // @await.wait=timed-out {answer} | @await.wait=yes true
    } finally {
      mainLock.unlock();
    }
  }

  //= remove
  public boolean remove(Runnable task) {
    boolean found = workQueue.remove(task);             // @remove.task {task} {answer}
    tryTerminate();
    return found;
  }

  //= purge
  public void purge() {
    for (Object task : workQueue.toArray())             // @purge.scan size {removed}
      if (task instanceof Future
          && ((Future<?>) task).isCancelled())
        workQueue.remove(task);                         // @purge.drop {task}
    tryTerminate();
  }

  //= setCorePoolSize core
  public void setCorePoolSize(int n) {
    boolean ok = n >= 0 && n <= maximumPoolSize;        // -8 | @set.check {value} ≤ {bound:limit} {answer}
    //8 boolean ok = n >= 0;                            // @set.check {value} ≥ 0 {answer}
    if (!ok) throw new IllegalArgumentException();
    int growth = n - corePoolSize;
    corePoolSize = n;                                   // @set.store {value}
    if (workerCountOf(ctl.get()) > n) {                 // @set.surplus {count} > {value} {answer}
      interruptIdleWorkers();
      return;
    }
    int wanted = Math.min(growth, workQueue.size());
    for (int i = 0; i < wanted; i++)
      if (workQueue.isEmpty()                           // @set.queue size {size}
          || !addWorker(null, true)) break;
  }

  //= setMaximumPoolSize max
  public void setMaximumPoolSize(int n) {
    boolean ok = n > 0 && n >= corePoolSize;            // @set.check {value:limit} ≥ {bound} {answer}
    if (!ok) throw new IllegalArgumentException();
    maximumPoolSize = n;                                // @set.store {value:limit}
    if (workerCountOf(ctl.get()) > n)                   // @set.surplus {count} > {value:limit} {answer}
      interruptIdleWorkers();
  }

  //= setKeepAliveTime keepalive
  public void setKeepAliveTime(long time,
      TimeUnit unit) {
    boolean ok = time > 0                               // @set.check {answer}
        || time == 0 && !allowCoreThreadTimeOut;
    if (!ok) throw new IllegalArgumentException();
    long before = keepAliveTime;
    keepAliveTime = unit.toNanos(time);                 // @set.store {value:time}
    if (keepAliveTime < before)
      interruptIdleWorkers();
  }

  //= allowCoreThreadTimeOut coretimeout
  public void allowCoreThreadTimeOut(boolean on) {
    boolean ok = !on || keepAliveTime > 0;              // @set.check {answer}
    if (!ok) throw new IllegalArgumentException();
    boolean before = allowCoreThreadTimeOut;
    allowCoreThreadTimeOut = on;                        // @set.store {value:setting-value}
    if (on && !before) interruptIdleWorkers();
  }

  //= setRejectedExecutionHandler policy
  public void setRejectedExecutionHandler(
      RejectedExecutionHandler policy) {
    handler = requireNonNull(policy);                   // @set.store {value:policy}
  }

  //= setThreadFactory name
  public void setThreadFactory(
      ThreadFactory factory) {
    threadFactory = requireNonNull(factory);            // @set.store
  }

  //= prestartCoreThread
  public boolean prestartCoreThread() {
    if (workerCountOf(ctl.get()) < corePoolSize)        // @prestart.check {count} < {limit} {answer}
      return addWorker(null, true);
    return false;
  }

  //= toString
  public String toString() {
    mainLock.lock();                                    // @stats.lock=waits {answer} | @stats.lock
    int size = workers.size();                          // +stats.workers {pool_size}
    int active = getActiveCount();                      // +stats.workers {active}
    long completed = getCompletedTaskCount();           // @stats.workers {completed}
    mainLock.unlock();                                  // @stats.unlock
    int queued = workQueue.size();                      // @stats.queue {size}
    return describe(ctl.get(), size, active,            // +stats.queue {state}
        queued, completed);
  }

  //: scheduled
  //= ensurePrestart
  void ensurePrestart() {
    int count = workerCountOf(ctl.get());               // +ensure-prestart.check {count}
    if (count < corePoolSize)                           // @ensure-prestart.check=yes {count} < {limit} {answer}
      addWorker(null, true);
    else if (count == 0)                                // @ensure-prestart.check=full true | @ensure-prestart.check=no false
      addWorker(null, false);
  }

  //: threadpool
  //=
  public static class AbortPolicy implements RejectedExecutionHandler {
    //= AbortPolicy abort
    public void rejectedExecution(Runnable task,
        ThreadPoolExecutor pool) {
      throw new RejectedExecutionException("Task "      // @reject.abort {task}
          + task + " rejected from " + pool);
    }
  }

  public static class CallerRunsPolicy implements RejectedExecutionHandler {
    //= CallerRunsPolicy caller-runs
    public void rejectedExecution(Runnable task,
        ThreadPoolExecutor pool) {
      if (pool.isShutdown())                            // @reject.state {answer}
        return;                                         // @reject.discard ✗ {task}
      task.run();
    }
  }

  public static class DiscardPolicy implements RejectedExecutionHandler {
    //= DiscardPolicy discard
    public void rejectedExecution(Runnable task,
        ThreadPoolExecutor pool) {
      return;                                           // @reject.discard ✗ {task}
    }
  }

  public static class DiscardOldestPolicy implements RejectedExecutionHandler {
    //= DiscardOldestPolicy discard-oldest
    public void rejectedExecution(Runnable task,
        ThreadPoolExecutor pool) {
      if (pool.isShutdown())                            // @reject.state {answer}
        return;                                         // @reject.discard ✗ {task}
      pool.getQueue().poll();                           // @reject.oldest=no null | @reject.oldest ✗ {task}
      pool.execute(task);                               // @reject.error {thrown:thrown}
    }
  }

  @SuppressWarnings("serial")
  private final class Worker extends AbstractQueuedSynchronizer implements Runnable {
    final Thread thread;
    Runnable firstTask;
    volatile long completedTasks;

    //= addWorker
    Worker(Runnable task) {
      setState(-1);                                     // !lock-starts-negative | +add-worker.new=yes {lock}
      firstTask = task;
      thread = threadFactory.newThread(this);
    }

    //= interruptIdleWorkers
    boolean tryLock() {
      return compareAndSetState(0, 1);                  // !lock-not-reentrant
    }

    //= shutdownNow
    void interruptIfStarted() {                         // +stop.started {other}
      if (getState() >= 0 && !thread.isInterrupted())   // @stop.started {answer}
        thread.interrupt();                             // @stop.interrupt {other}
    }

    //=
    public void run() { runWorker(this); }
    void lock() { acquire(1); }
    void unlock() { release(1); }
    boolean isLocked() { return getState() != 0; }
    protected boolean tryAcquire(int holds) { return tryLock(); }

    protected boolean tryRelease(int holds) {
      setState(0);
      return true;
    }
  }

  // No step is shown in the rest. It is what callers and the JDK's own subclasses need.

  public ThreadPoolExecutor(int core, int max, long time, TimeUnit unit,
      BlockingQueue<Runnable> queue, ThreadFactory factory, RejectedExecutionHandler policy) {
    if (core < 0 || max < Math.max(core, 1) || time < 0) throw new IllegalArgumentException();
    corePoolSize = core;
    maximumPoolSize = max;
    keepAliveTime = unit.toNanos(time);
    workQueue = requireNonNull(queue);
    threadFactory = requireNonNull(factory);
    handler = requireNonNull(policy);
  }

  public ThreadPoolExecutor(int core, int max, long time, TimeUnit unit,
      BlockingQueue<Runnable> queue, ThreadFactory factory) {
    this(core, max, time, unit, queue, factory, new AbortPolicy());
  }

  public ThreadPoolExecutor(int core, int max, long time, TimeUnit unit,
      BlockingQueue<Runnable> queue, RejectedExecutionHandler policy) {
    this(core, max, time, unit, queue, Executors.defaultThreadFactory(), policy);
  }

  public ThreadPoolExecutor(int core, int max, long time, TimeUnit unit,
      BlockingQueue<Runnable> queue) {
    this(core, max, time, unit, queue, new AbortPolicy());
  }

  static int workerCountOf(int c) { return c & COUNT_MASK; }
  static int ctlOf(int state, int count) { return state + count; }
  static boolean isRunning(int c) { return c < 0; }
  static boolean runStateAtLeast(int c, int state) { return c >= state; }
  static boolean runStateLessThan(int c, int state) { return !runStateAtLeast(c, state); }

  public boolean isShutdown() { return !isRunning(ctl.get()); }
  boolean isStopped() { return runStateAtLeast(ctl.get(), STOP); }
  public boolean isTerminated() { return ctl.get() == TERMINATED; }
  public BlockingQueue<Runnable> getQueue() { return workQueue; }
  public int getCorePoolSize() { return corePoolSize; }
  public int getMaximumPoolSize() { return maximumPoolSize; }
  public int getLargestPoolSize() { return largestPoolSize; }

  public int getPoolSize() {
    return underMainLock(() -> runStateLessThan(ctl.get(), TIDYING) ? workers.size() : 0);
  }

  public int getActiveCount() {
    return underMainLock(() -> (int) workers.stream().filter(Worker::isLocked).count());
  }

  public long getCompletedTaskCount() {
    return underMainLock(
        () -> completedTaskCount + workers.stream().mapToLong(w -> w.completedTasks).sum());
  }

  public int prestartAllCoreThreads() {
    int started = 0;
    while (prestartCoreThread()) started++;
    return started;
  }

  protected void beforeExecute(Thread thread, Runnable task) {}
  protected void afterExecute(Runnable task, Throwable thrown) {}
  protected void terminated() {}
  void onShutdown() {}

  void reject(Runnable task) { handler.rejectedExecution(task, this); }
  void interruptIdleWorkers() { interruptIdleWorkers(!ONLY_ONE); }

  // A delay queue gives drainTo() only the tasks that are due.
  private List<Runnable> drainQueue() {
    List<Runnable> tasks = new ArrayList<>();
    workQueue.drainTo(tasks);
    for (Runnable notDue : new ArrayList<>(workQueue))
      if (workQueue.remove(notDue)) tasks.add(notDue);
    return tasks;
  }

  private String describe(int c, int size, int active, int queued, long completed) {
    String state = isRunning(c) ? "Running" : c == TERMINATED ? "Terminated" : "Shutting down";
    return "%s[%s, pool size = %d, active threads = %d, queued tasks = %d, completed tasks = %d]"
        .formatted(super.toString(), state, size, active, queued, completed);
  }

  private <T> T underMainLock(Supplier<T> read) {
    mainLock.lock();
    try {
      return read.get();
    } finally {
      mainLock.unlock();
    }
  }
}
