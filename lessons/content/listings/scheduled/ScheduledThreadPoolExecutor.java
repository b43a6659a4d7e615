// The scheduled pool and its queue, as the source pane shows them. Like ThreadPoolExecutor.java, it
// takes the place of the JDK's class in `make test-jdk`.
package java.util.concurrent;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.AbstractQueue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

public class ScheduledThreadPoolExecutor extends ThreadPoolExecutor
    implements ScheduledExecutorService {
  private enum Repeat { NEVER, AT_FIXED_RATE, WITH_FIXED_DELAY }

  private static final AtomicLong sequencer = new AtomicLong();

  private final DelayedWorkQueue queue = (DelayedWorkQueue) getQueue();
  private volatile boolean keepDelayed = true, keepPeriodic, removeOnCancel;

  //: scheduled
  //= delayedExecute scheduled
  void delayedExecute(
      RunnableScheduledFuture<?> task) {                // @schedule.due {at:time}
    if (isShutdown()) {                                 // @schedule.state {state}
      reject(task);                                     // @reject.policy {task}
      return;
    }
    queue.add(task);                                    // @schedule.offer size {size}
    if (canRunInCurrentRunState(task)                   // @schedule.recheck {answer}
        || !remove(task))                               // +remove.task {answer}
      ensurePrestart();
    else
      task.cancel(false);                               // @scheduled-run.drop ✗ {task}
  }

  //= reExecutePeriodic
  void reExecutePeriodic(
      RunnableScheduledFuture<?> task) {
    if (!canRunInCurrentRunState(task)) {               // @repeat.check {state}
      task.cancel(false);                               // -8
      return;                                           // @scheduled-run.drop ✗ {task}
    }
    queue.add(task);                                    // @repeat.offer size {size}
    if (canRunInCurrentRunState(task)                   // @repeat.recheck {answer}
        || !remove(task))                               // +remove.task {answer}
      ensurePrestart();
    else
      task.cancel(false);
  }

  //= onShutdown
  void onShutdown() {
    for (RunnableScheduledFuture<?> task
        : queue.copy()) {                               // @on-shutdown.copy size {size}
      if (isKept(task) && !task.isCancelled())          // @on-shutdown.check=no {task} true | @on-shutdown.check {task} false
        continue;
      if (queue.remove(task))                           // @on-shutdown.remove {answer}
        task.cancel(false);                             // @scheduled-run.drop ✗ {task}
    }
    tryTerminate();
  }

  boolean isKept(RunnableScheduledFuture<?> task) {
    if (task.isPeriodic()) return keepPeriodic;
    return keepDelayed || isDue(task);                  // -8
    //8 return keepDelayed;
  }

  //=
  private class ScheduledFutureTask<V> extends FutureTask<V>
      implements RunnableScheduledFuture<V> {
    final long sequenceNumber = sequencer.getAndIncrement();
    final Repeat repeat;
    final long period;
    volatile long time;
    RunnableScheduledFuture<V> outerTask = this; // what the queue holds

    //= ScheduledFutureTask.run
    public void run() {
      if (!canRunInCurrentRunState(this)) {             // @scheduled-run.check {state}
        cancel(false);
      } else if (!isPeriodic()) {
        super.run();
      } else if (runAndReset()) {                       // +future.reset {answer}
        long from = repeat == Repeat.AT_FIXED_RATE
            ? time : System.nanoTime();
        time = from + period;                           // @scheduled-run.next {at:time}
        reExecutePeriodic(outerTask);
      }
    }                                                   // @scheduled-run.drop ✗ {task}

    //= ScheduledFutureTask.cancel
    public boolean cancel(boolean interrupt) {
      if (!super.cancel(interrupt)) return false;       // +cancel.cas {answer}
      if (removeOnCancel
          && queue.contains(outerTask))                 // @cancel.queued {answer}
        remove(outerTask);
      return true;
    }

    //=
    ScheduledFutureTask(Callable<V> body, long delay, Repeat repeat, long period) {
      super(body);
      this.time = System.nanoTime() + bounded(delay);
      this.repeat = repeat;
      this.period = bounded(period);
    }

    public boolean isPeriodic() { return repeat != Repeat.NEVER; }

    public long getDelay(TimeUnit unit) {
      return unit.convert(time - System.nanoTime(), NANOSECONDS);
    }

    public int compareTo(Delayed other) {
      if (!(other instanceof ScheduledFutureTask<?> peer))
        return Long.compare(getDelay(NANOSECONDS), other.getDelay(NANOSECONDS));
      return Long.signum(
          time == peer.time ? sequenceNumber - peer.sequenceNumber : time - peer.time);
    }
  }

  private static class DelayedWorkQueue extends AbstractQueue<Runnable>
      implements BlockingQueue<Runnable> {
    private final PriorityQueue<RunnableScheduledFuture<?>> heap = new PriorityQueue<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition available = lock.newCondition();
    private Thread leader;

    //= DelayedWorkQueue.take scheduled
    public Runnable take()
        throws InterruptedException {                   // @get-task.take=interrupted {answer}
      lock.lockInterruptibly();
      try {
        while (!isDue(heap.peek())) {
          if (heap.isEmpty())
            available.await();                          // @get-task.take=waits {answer}
          else if (leader != null)
            available.await();                          // @get-task.take=lost follower
          else
            waitAsLeader(firstDelay());                 // @get-task.take=won {duration:time}
        }
        return heap.poll();                             // @get-task.take=yes {task}
      } finally {
        if (leader == null && !heap.isEmpty())
          available.signal();
        lock.unlock();
      }
    }

    void waitAsLeader(long nanos)
        throws InterruptedException {
      Thread me = leader = Thread.currentThread();
      try {
        available.awaitNanos(nanos);
      } finally {
        if (leader == me) leader = null;
      }
    }

    //= DelayedWorkQueue.poll scheduled
    public Runnable poll(long timeout, TimeUnit unit)
        throws InterruptedException {                   // @get-task.poll=interrupted {answer}
      long end = System.nanoTime()
          + unit.toNanos(timeout);
      lock.lockInterruptibly();
      try {
        while (!isDue(heap.peek())) {
          long left = end - System.nanoTime();
          if (left <= 0) return null;                   // @get-task.poll=timed-out null
          if (heap.isEmpty() || leader != null
              || left < firstDelay())
            available.awaitNanos(left);                 // @get-task.poll=waits {duration:time} | @get-task.poll=lost {duration:time}
          else
            waitAsLeader(firstDelay());                 // @get-task.poll=won {duration:time}
        }
        return heap.poll();                             // @get-task.poll=yes {task}
      } finally {
        if (leader == null && !heap.isEmpty())
          available.signal();
        lock.unlock();
      }
    }

    //=
    // A new first task makes the leader's wait too long, so the lead is open again.
    public boolean offer(Runnable task) {
      return locked(() -> {
        heap.add((RunnableScheduledFuture<?>) task);
        if (heap.peek() == task) {
          leader = null;
          available.signal();
        }
        return true;
      });
    }

    public boolean offer(Runnable task, long timeout, TimeUnit unit) { return offer(task); }
    public void put(Runnable task) { offer(task); }
    public Runnable peek() { return locked(heap::peek); }
    public Runnable poll() { return locked(() -> isDue(heap.peek()) ? heap.poll() : null); }
    public boolean contains(Object task) { return locked(() -> heap.contains(task)); }
    public boolean remove(Object task) { return locked(() -> heap.remove(task)); }
    public int size() { return locked(heap::size); }
    public int remainingCapacity() { return Integer.MAX_VALUE; }
    public Iterator<Runnable> iterator() { return List.<Runnable>copyOf(copy()).iterator(); }
    public int drainTo(Collection<? super Runnable> to) { return drainTo(to, Integer.MAX_VALUE); }

    public int drainTo(Collection<? super Runnable> to, int most) {
      return locked(() -> {
        int moved = 0;
        for (; moved < most && isDue(heap.peek()); moved++) to.add(heap.poll());
        return moved;
      });
    }

    // In the order of the heap's array, which is not sorted.
    List<RunnableScheduledFuture<?>> copy() { return locked(() -> new ArrayList<>(heap)); }

    private long firstDelay() { return heap.peek().getDelay(NANOSECONDS); }

    private <T> T locked(Supplier<T> action) {
      lock.lock();
      try {
        return action.get();
      } finally {
        lock.unlock();
      }
    }
  }

  // No step is shown in the rest. It is what callers need.

  public ScheduledThreadPoolExecutor(int core, ThreadFactory factory,
      RejectedExecutionHandler policy) {
    super(core, Integer.MAX_VALUE, 10, MILLISECONDS, new DelayedWorkQueue(), factory, policy);
  }

  public ScheduledThreadPoolExecutor(int core, ThreadFactory factory) {
    this(core, factory, new AbortPolicy());
  }

  public ScheduledThreadPoolExecutor(int core) { this(core, Executors.defaultThreadFactory()); }

  public <V> ScheduledFuture<V> schedule(Callable<V> body, long delay, TimeUnit unit) {
    ScheduledFutureTask<V> task =
        new ScheduledFutureTask<>(body, unit.toNanos(delay), Repeat.NEVER, 0);
    return handIn(task, decorateTask(body, task));
  }

  public ScheduledFuture<?> schedule(Runnable body, long delay, TimeUnit unit) {
    return schedule(body, delay, Repeat.NEVER, 0, unit);
  }

  public ScheduledFuture<?> scheduleAtFixedRate(Runnable body, long delay, long period,
      TimeUnit unit) {
    return schedule(body, delay, Repeat.AT_FIXED_RATE, period, unit);
  }

  public ScheduledFuture<?> scheduleWithFixedDelay(Runnable body, long delay, long period,
      TimeUnit unit) {
    return schedule(body, delay, Repeat.WITH_FIXED_DELAY, period, unit);
  }

  public void execute(Runnable body) { submit(body); }
  public Future<?> submit(Runnable body) { return schedule(body, 0, NANOSECONDS); }
  public <V> Future<V> submit(Callable<V> body) { return schedule(body, 0, NANOSECONDS); }

  public <V> Future<V> submit(Runnable body, V result) {
    return submit(Executors.callable(body, result));
  }

  public void setRemoveOnCancelPolicy(boolean on) { removeOnCancel = on; }

  public void setExecuteExistingDelayedTasksAfterShutdownPolicy(boolean on) {
    keepDelayed = on;
    if (isShutdown() && !on) onShutdown();
  }

  public void setContinueExistingPeriodicTasksAfterShutdownPolicy(boolean on) {
    keepPeriodic = on;
    if (isShutdown() && !on) onShutdown();
  }

  protected <V> RunnableScheduledFuture<V> decorateTask(Runnable body,
      RunnableScheduledFuture<V> task) {
    return task;
  }

  protected <V> RunnableScheduledFuture<V> decorateTask(Callable<V> body,
      RunnableScheduledFuture<V> task) {
    return task;
  }

  boolean canRunInCurrentRunState(RunnableScheduledFuture<?> task) {
    return !isShutdown() || !isStopped() && isKept(task);
  }

  private ScheduledFuture<?> schedule(Runnable body, long delay, Repeat repeat, long period,
      TimeUnit unit) {
    requireNonNull(body);
    if (repeat != Repeat.NEVER && period <= 0) throw new IllegalArgumentException();
    ScheduledFutureTask<Object> task = new ScheduledFutureTask<>(
        Executors.callable(body), unit.toNanos(delay), repeat, unit.toNanos(period));
    return handIn(task, decorateTask(body, task));
  }

  private <V> ScheduledFuture<V> handIn(ScheduledFutureTask<V> task,
      RunnableScheduledFuture<V> decorated) {
    task.outerTask = decorated;
    delayedExecute(decorated);
    return decorated;
  }

  private static boolean isDue(Delayed task) {
    return task != null && task.getDelay(NANOSECONDS) <= 0;
  }

  // Times are compared by subtraction, which must not overflow.
  private static long bounded(long nanos) { return Math.clamp(nanos, 0, Long.MAX_VALUE / 2); }
}
