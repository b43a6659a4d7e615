package simulation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import simulation.SimulatedThread.Wait;

/** The default schedule of the scenario language: one thread at a time, on a simulated clock. */
public final class Clock {
    public static final long FOREVER = Long.MAX_VALUE;

    /** close() waits a day at a time, which would keep a run going for ever. */
    private static final long LONGEST_TIMER = TimeUnit.DAYS.toNanos(1) - 1;

    /** Scenarios with a spinning worker must keep their durations to multiples of this. */
    private static final long SPIN_STEP = TimeUnit.MILLISECONDS.toNanos(10);

    private static final int LOOKS_IN_A_SPIN = 500;

    /** Thrown into the threads that still wait when the run is over, so that they end. */
    public static final class RunIsOver extends Error {
        private static final long serialVersionUID = 1;
    }

    final int processors;

    private final Order order;
    private final Map<Thread, SimulatedThread> threads = new LinkedHashMap<>();
    private final List<SimulatedThread> runnable = new ArrayList<>();
    private final Queue<SimulatedThread> gaveWay = new ArrayDeque<>();
    private final TreeSet<Timer> timers = new TreeSet<>();
    /** Otherwise they see a change only once no other thread can run. */
    private final boolean spinnersLookAtOnce;
    private SimulatedThread running;
    private long now;
    private long timersSet;
    private int looksWithoutProgress;
    private boolean isOver;

    /** From here on, the JDK's calls about threads and time come to this clock. */
    public Clock(Order order, int processors) {
        this.order = order;
        this.processors = processors;
        spinnersLookAtOnce = order.choose(2) == 1;
        Redirects.clock = this;
    }

    /** In nanoseconds, as all times here are. */
    public long now() {
        return now;
    }

    /** Runs until no thread can and no timer is pending. False if the horizon came first. */
    public boolean runUntil(long horizon) {
        while (true) {
            if (!runnable.isEmpty()) {
                giveTurn(runnable.remove(order.choose(runnable.size())));
            } else if (!gaveWay.isEmpty()) {
                giveTurn(gaveWay.remove());
            } else if (timers.isEmpty()) {
                return true;
            } else if (timers.first().due > horizon) {
                now = horizon;
                return false;
            } else {
                now = timers.first().due;
                wake(timers.first().owner);
            }
        }
    }

    public void endAllThreads() {
        isOver = true;
        for (SimulatedThread thread : threads.values()) {
            if (thread.wait != Wait.NONE && !thread.isIdleInForkJoinPool()) {
                wake(thread);
            }
        }
        runUntil(FOREVER);
    }

    /** Lets every other thread run until it blocks. No time passes. */
    public void giveWay() {
        endIfOver(running);
        gaveWay.add(running);
        block(Wait.TURN, FOREVER);
    }

    public void sleep(long nanos) throws InterruptedException {
        if (!running.isInterrupted) {
            block(Wait.SLEEP, nanos);
        }
        if (clearInterrupt()) {
            throw new InterruptedException();
        }
    }

    /** Like sleep, but an interrupt only leaves the flag set. */
    public void compute(long nanos) {
        block(Wait.COMPUTE, nanos);
    }

    /** Says that the running thread does real work, and so is not spinning. */
    public void noteProgress() {
        looksWithoutProgress = 0;
        running.spinsSince = 0;
        for (SimulatedThread thread : threads.values()) {
            if (thread.wait == Wait.SPIN && spinnersLookAtOnce) {
                wake(thread);
            } else if (thread.wait == Wait.SPIN) {
                setTimer(thread, 0);
            }
        }
    }

    void start(Thread thread) {
        if (!isOver) {
            runnable.add(simulated(thread));
        }
    }

    void park(long nanos) {
        if (!running.hasPermit && !running.isInterrupted && nanos > 0) {
            block(Wait.PARK, nanos);
        }
        running.hasPermit = false;
    }

    void unpark(Thread thread) {
        SimulatedThread target = simulated(thread);
        target.hasPermit = true;
        if (target.wait == Wait.PARK) {
            wake(target);
        }
    }

    void interrupt(Thread thread) {
        SimulatedThread target = simulated(thread);
        target.isInterrupted = true;
        if (target.wait == Wait.PARK || target.wait == Wait.SLEEP) {
            wake(target);
        }
    }

    boolean isInterrupted(Thread thread) {
        return simulated(thread).isInterrupted;
    }

    /**
     * A worker with no keep-alive spins until a delayed task is due. Each round of it comes here
     * before it takes the queue's lock, so this is where others get a turn, and time passes.
     */
    boolean clearInterrupt() {
        if (++looksWithoutProgress > LOOKS_IN_A_SPIN) {
            block(Wait.SPIN, SPIN_STEP);
        }
        boolean wasInterrupted = running.isInterrupted;
        running.isInterrupted = false;
        return wasInterrupted;
    }

    private SimulatedThread simulated(Thread thread) {
        return threads.computeIfAbsent(thread, SimulatedThread::new);
    }

    private void giveTurn(SimulatedThread thread) {
        running = thread;
        looksWithoutProgress = 0;
        thread.takeTurn();
        if (thread.wait != Wait.SPIN) {
            noteProgress();
        }
    }

    private void block(Wait wait, long nanos) {
        SimulatedThread self = running;
        endIfOver(self);
        self.wait = wait;
        setTimer(self, nanos);
        self.endTurn();
        endIfOver(self);
    }

    /** An idle fork/join worker is left to time out, since on JDK 8 it would spin after a throw. */
    private void endIfOver(SimulatedThread self) {
        if (isOver && !self.isIdleInForkJoinPool()) {
            throw new RunIsOver();
        }
    }

    private void setTimer(SimulatedThread thread, long nanos) {
        if (thread.timer != null) {
            timers.remove(thread.timer);
        }
        if (nanos <= LONGEST_TIMER) {
            timersSet++;
            thread.timer = new Timer(now + nanos, thread.wait == Wait.SPIN ? spinSerial(thread) : timersSet, thread);
            timers.add(thread.timer);
        }
    }

    /** A spinner has no real timer. Among others that are due it stands by when it began, or first, or last. */
    private long spinSerial(SimulatedThread thread) {
        if (thread.spinsSince == 0) {
            thread.spinsSince = timersSet;
        }
        long[] places = {thread.spinsSince, -timersSet, timersSet};
        return places[order.choose(places.length)];
    }

    private void wake(SimulatedThread thread) {
        setTimer(thread, FOREVER);
        thread.wait = Wait.NONE;
        runnable.add(thread);
    }
}
