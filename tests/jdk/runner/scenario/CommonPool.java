package scenario;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;

/** The default executor of CompletableFuture, whichever this JDK picks for so many processors. */
final class CommonPool extends Pool {
    CommonPool() {
        super("common");
    }

    /** Older ForkJoinPools wait on monitors, which the clock cannot see, so only stages are played. */
    @Override
    ExecutorService service() {
        throw new InvalidScenario();
    }

    @Override
    CompletableFuture<?> runAsync(Task stage) {
        return CompletableFuture.runAsync(stage);
    }

    @Override
    CompletableFuture<?> thenRunAsync(CompletableFuture<?> source, Task stage) {
        return source.thenRunAsync(stage);
    }

    @Override
    Json figures() {
        return new Json().with("name", name);
    }
}
