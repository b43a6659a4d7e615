package simulation;

import java.lang.reflect.Field;
import java.util.concurrent.TimeUnit;
import sun.misc.Unsafe;

/**
 * All that java.util.concurrent asks of the JVM about threads and time. SimulatingLoader sends each
 * such call to the method of the same name here, with its receiver as the first argument.
 */
public final class Redirects {
    /** The JDK gives a time of zero other meanings. */
    private static final long ORIGIN = TimeUnit.SECONDS.toNanos(1);

    static Clock clock;

    private Redirects() {}

    public static long nanoTime() {
        return ORIGIN + clock.now();
    }

    public static long currentTimeMillis() {
        return TimeUnit.NANOSECONDS.toMillis(nanoTime());
    }

    public static int availableProcessors(Object runtime) {
        return clock.processors;
    }

    public static void start(Object thread) {
        clock.start((Thread) thread);
    }

    public static void start(Object container, Thread thread) {
        clock.start(thread);
    }

    public static void interrupt(Object thread) {
        clock.interrupt((Thread) thread);
    }

    public static boolean isInterrupted(Object thread) {
        return clock.isInterrupted((Thread) thread);
    }

    public static boolean interrupted() {
        return clock.clearInterrupt();
    }

    public static void park(Object unsafe, boolean isDeadline, long time) {
        if (isDeadline) {
            clock.park(TimeUnit.MILLISECONDS.toNanos(time) - nanoTime());
        } else {
            clock.park(time == 0 ? Clock.FOREVER : time);
        }
    }

    public static void unpark(Object unsafe, Object thread) {
        if (thread != null) {
            clock.unpark((Thread) thread);
        }
    }

    /** JDK 8 hands this out only to classes that its own loader has loaded. */
    public static Unsafe getUnsafe() throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return (Unsafe) instance.get(null);
    }
}
