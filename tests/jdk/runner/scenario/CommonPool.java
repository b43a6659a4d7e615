package scenario;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import simulation.Order;

/** The default executor of CompletableFuture, whichever this JDK picks for so many processors. */
final class CommonPool extends Pool {
    /** A random probe picks each caller's queue, so which caller is served first is left open. */
    CommonPool(Order order) {
        super("common");
        try {
            Field probes = ThreadLocalRandom.class.getDeclaredField("probeGenerator");
            probes.setAccessible(true);
            ((AtomicInteger) probes.get(null)).set(order.choose(Integer.MAX_VALUE));
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    /**
     * JDK 8 draws a thread's probe anew the first time that it spins in get(), and its later tasks
     * may then overtake its earlier ones. This makes it a thread that has spun before.
     */
    private static void settleProbe() {
        try {
            Method draw = ThreadLocalRandom.class.getDeclaredMethod("nextSecondarySeed");
            draw.setAccessible(true);
            draw.invoke(null);
        } catch (ReflectiveOperationException missing) {
            throw new AssertionError(missing);
        }
    }

    /** Older ForkJoinPools wait on monitors, which the clock cannot see, so only stages are played. */
    @Override
    ExecutorService service() {
        throw new InvalidScenario();
    }

    @Override
    CompletableFuture<?> runAsync(Task stage) {
        settleProbe();
        return CompletableFuture.runAsync(stage);
    }

    @Override
    CompletableFuture<?> thenRunAsync(CompletableFuture<?> source, Task stage) {
        settleProbe();
        return source.thenRunAsync(stage);
    }

    @Override
    Json figures() {
        return new Json().with("name", name);
    }
}
