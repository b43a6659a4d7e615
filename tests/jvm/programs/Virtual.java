import java.util.concurrent.locks.LockSupport;

// A virtual thread that waits for a while. By reflection, so that every JDK compiles it.
public class Virtual {
    public static void main(String[] args) throws Exception {
        Runnable nap = () -> LockSupport.parkNanos(50_000_000);
        try {
            Object thread = Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, nap);
            ((Thread) thread).join();
        } catch (NoSuchMethodException e) {
            System.out.println("no virtual threads");
        }
    }
}
