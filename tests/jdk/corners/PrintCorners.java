import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import simulation.SimulatingLoader;

/** Runs Corners on the simulated clock. */
public final class PrintCorners {
    /** The argument is where the classes must come from: "jrt" for the JDK, "file" for the listings. */
    public static void main(String[] args) throws ReflectiveOperationException {
        for (Class<?> type : new Class<?>[] {
            ThreadPoolExecutor.class, ScheduledThreadPoolExecutor.class, FutureTask.class}) {
            if (!SimulatingLoader.originOf(type.getName()).getProtocol().equals(args[0])) {
                throw new AssertionError(type + " does not come from " + args[0]);
            }
        }
        new SimulatingLoader("corners").loadClass("corners.Corners").getMethod("printAll").invoke(null);
        System.exit(0); // Idle workers are left waiting.
    }
}
