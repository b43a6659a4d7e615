package scenario;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** An executor of the scenario. */
abstract class Pool {
    final String name;

    Pool(String name) {
        this.name = name;
    }

    abstract ExecutorService service();

    abstract CompletableFuture<?> runAsync(Task stage);

    abstract CompletableFuture<?> thenRunAsync(CompletableFuture<?> source, Task stage);

    abstract Json figures();

    Future<?> submit(Task task) {
        task.wantsFuture = true;
        task.future = service().submit(task);
        return task.future;
    }

    /** For the statements that only a ThreadPoolExecutor has. */
    ThreadPool asThreadPool() {
        throw new InvalidScenario();
    }
}
