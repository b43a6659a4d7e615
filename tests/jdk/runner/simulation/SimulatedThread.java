package simulation;

import java.util.concurrent.locks.LockSupport;

/** A platform thread that runs only while the clock gives it the turn. */
final class SimulatedThread {
    /** What a thread waits in, which decides what ends the wait besides its timer. */
    enum Wait { NONE, PARK, SLEEP, COMPUTE, TURN, SPIN }

    final Thread thread;
    Wait wait = Wait.NONE;
    Timer timer;
    /** The serial of its first timer since it last did real work, or 0. */
    long spinsSince;
    boolean hasPermit;
    boolean isInterrupted;

    private boolean hasTurn;

    SimulatedThread(Thread thread) {
        this.thread = thread;
    }

    /** Returns once it waits or has ended. The JVM notifies a thread's monitor when it ends. */
    void takeTurn() {
        synchronized (thread) {
            hasTurn = true;
            if (thread.getState() == Thread.State.NEW) {
                thread.start();
            }
            thread.notifyAll();
            while (hasTurn && thread.isAlive()) {
                awaitNotice();
            }
        }
    }

    /** Called by the thread itself. Returns at its next turn. */
    void endTurn() {
        synchronized (thread) {
            hasTurn = false;
            thread.notifyAll();
            while (!hasTurn) {
                awaitNotice();
            }
        }
    }

    boolean isIdleInForkJoinPool() {
        Object blocker = LockSupport.getBlocker(thread);
        return blocker != null && blocker.getClass().getName().endsWith(".ForkJoinPool");
    }

    private void awaitNotice() {
        try {
            thread.wait();
        } catch (InterruptedException real) {
            throw new AssertionError("an interrupt was not redirected", real);
        }
    }
}
