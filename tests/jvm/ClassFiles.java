import java.io.InputStream;
import java.nio.file.*;

// Copies the classes that the agent rewrites out of this JDK, as seeds for the fuzzer.
public class ClassFiles {
    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"ThreadPoolExecutor", "ThreadPoolExecutor$Worker",
                "ThreadPoolExecutor$CallerRunsPolicy", "ScheduledThreadPoolExecutor", "FutureTask",
                "LinkedBlockingQueue", "ArrayBlockingQueue", "CompletableFuture$AsyncRun"})
            try (InputStream in = Object.class.getResourceAsStream("/java/util/concurrent/" + name + ".class")) {
                Files.copy(in, Paths.get(args[0], name), StandardCopyOption.REPLACE_EXISTING);
            }
    }
}
