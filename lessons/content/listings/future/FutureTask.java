// The future that submit() makes, as the source pane shows it. Like ThreadPoolExecutor.java, it
// takes the place of the JDK's class in `make test-jdk`.
package java.util.concurrent;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

@SuppressWarnings("unchecked")
public class FutureTask<V> implements RunnableFuture<V> {
  static final int NEW = 0, COMPLETING = 1, NORMAL = 2, EXCEPTIONAL = 3, CANCELLED = 4,
      INTERRUPTING = 5, INTERRUPTED = 6;
  private static final VarHandle STATE = handleOf("state", int.class),
      RUNNER = handleOf("runner", Thread.class);

  private final Callable<V> callable;
  private final Deque<Thread> waiters = new ConcurrentLinkedDeque<>();
  private volatile int state = NEW;
  private volatile Thread runner;
  private Object outcome;

  //: threadpool per-task
  //= FutureTask.run
  public void run() {
    if (!RUNNER.compareAndSet(this, null,
        Thread.currentThread())) return;
    if (state == NEW) {                                 // @future.claim {future:future}
      Object result;
      int ending = NORMAL;
      try {
        result = callable.call();                       // +task.end=threw {task} ✗ | +task.end {task}
      } catch (Throwable thrown) {
        result = thrown;
        ending = EXCEPTIONAL;
      }
      if (STATE.compareAndSet(this,                     // @future.complete {answer}
          NEW, COMPLETING)) {
        outcome = result;
        state = ending;                                 // @future.publish {future:future}
        finishCompletion();                             // @future.wake
      }
    }
    runner = null;
    while (state == INTERRUPTING) Thread.yield();       // @future.leave {future:future}
  }

  //: scheduled
  //= FutureTask.runAndReset periodic
  protected boolean runAndReset() {
    if (!RUNNER.compareAndSet(this, null,
        Thread.currentThread())) return false;
    try {
      if (state == NEW)                                 // @future.claim {future:future}
        callable.call();                                // +task.end=threw {task} ✗ | +task.end {task}
    } catch (Throwable thrown) {
      if (STATE.compareAndSet(this,                     // @future.complete {answer}
          NEW, COMPLETING)) {
        outcome = thrown;
        state = EXCEPTIONAL;                            // @future.publish {future:future}
        finishCompletion();                             // @future.wake
      }
    }
    runner = null;
    while (state == INTERRUPTING) Thread.yield();       // @future.reset=waits {future:future}
    return state == NEW;                                // @future.reset {future:future}
  }

  //: any
  //= FutureTask.cancel
  public boolean cancel(boolean interrupt) {
    int to = interrupt ? INTERRUPTING : CANCELLED;
    if (!STATE.compareAndSet(this, NEW, to))            // @cancel.cas {answer}
      return false;
    if (interrupt) {
      Thread thread = runner;
      if (thread != null) thread.interrupt();           // @cancel.interrupt=no null | @cancel.interrupt {other}
      state = INTERRUPTED;
    }
    finishCompletion();                                 // @cancel.wake
    return true;
  }

  //= FutureTask.get
  public V get(long timeout, TimeUnit unit)
      throws InterruptedException,
      ExecutionException, TimeoutException {
    int s = awaitDone(true, unit.toNanos(timeout));     // @future.get=waits {answer} | @future.get=interrupted {answer}
    if (s <= COMPLETING)                                // +future.get=timed-out {future:future}
      throw new TimeoutException();                     // @future.get=timed-out {duration:time}
    return report(s);                                   // @future.get=yes {future:future}
  }

  V report(int s) throws ExecutionException {
    if (s == NORMAL) return (V) outcome;
    if (s == EXCEPTIONAL)
      throw new ExecutionException(
          (Throwable) outcome);
    throw new CancellationException();
  }

  //=
  // No step is shown in the rest. It is what callers and the JDK's own subclasses need.

  public FutureTask(Callable<V> task) { callable = requireNonNull(task); }
  public FutureTask(Runnable task, V result) { this(Executors.callable(task, result)); }

  public boolean isDone() { return state > NEW; }
  public boolean isCancelled() { return state > EXCEPTIONAL; }
  protected void done() {}

  public V get() throws InterruptedException, ExecutionException {
    return report(awaitDone(false, 0));
  }

  private int awaitDone(boolean timed, long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    waiters.push(Thread.currentThread());
    try {
      while (state == NEW) {
        if (Thread.interrupted()) throw new InterruptedException();
        long left = deadline - System.nanoTime();
        if (!timed) LockSupport.park(this);
        else if (left > 0) LockSupport.parkNanos(this, left);
        else return NEW;
      }
      while (state == COMPLETING) Thread.yield();
      return state;
    } finally {
      waiters.remove(Thread.currentThread());
    }
  }

  private void finishCompletion() {
    waiters.forEach(LockSupport::unpark);
    done();
  }

  private static VarHandle handleOf(String field, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(FutureTask.class, field, type);
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }
}
