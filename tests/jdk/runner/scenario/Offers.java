package scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import scenario.Syntax.Call;
import simulation.Clock;

/** The statements that make tasks. */
final class Offers {
    static final String VERBS = "execute|submit|async|then|thenAsync|invokeAll|delay|schedule\\w+";

    private final Run run;
    private final Pool pool;
    private final int line;

    Offers(Run run, Pool pool, int line) {
        this.run = run;
        this.pool = pool;
        this.line = line;
    }

    void perform(Call call) throws InterruptedException {
        if (call.verb.startsWith("then")) {
            Matcher parts = Syntax.match("(\\S+):(.*)", call.rest);
            attach(call.verb, run.task(parts.group(1)), parts.group(2));
        } else if (call.verb.matches("delay|schedule\\w+")) {
            Matcher parts = Syntax.match("(\\S+)(?: after (\\S+))?:(.*)", call.rest);
            long after = parts.group(2) == null ? 0 : Syntax.nanos(parts.group(2));
            goOnAfter(() -> schedule(call.verb, Syntax.nanos(parts.group(1)), after, parts.group(3)));
        } else {
            Matcher parts = Syntax.match("(?:(\\d+) x)?(.*?)(?: ?within (\\S+))?", call.rest);
            int copies = parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1));
            if (call.verb.equals("invokeAll")) {
                run.log(line, invokeAll(copies, parts.group(2), parts.group(3)));
            } else {
                offerCopies(call.verb, copies, parts.group(2));
            }
        }
    }

    /** The script goes on whatever the call throws. The task's outcome tells what happened. */
    private void goOnAfter(Runnable call) {
        try {
            call.run();
        } catch (Exception | StackOverflowError thrown) {
            run.noteThrown(thrown);
        }
    }

    private void offerCopies(String verb, int copies, String body) {
        for (int left = copies; left > 0; left--) {
            goOnAfter(() -> offer(verb, new Task(run, pool, line, body)));
            if (left > 1) {
                run.clock.giveWay();
            }
        }
    }

    private void offer(String verb, Task task) {
        if (verb.equals("execute")) {
            pool.service().execute(task);
        } else if (verb.equals("submit")) {
            pool.submit(task);
        } else {
            makeStage(task, () -> pool.runAsync(task));
        }
    }

    private void schedule(String verb, long nanos, long after, String body) {
        ScheduledThreadPoolExecutor scheduler = pool.asThreadPool().scheduler();
        Task task = new Task(run, pool, line, body);
        task.wantsFuture = true;
        task.isPeriodic = !verb.equals("delay");
        if (!task.isPeriodic) {
            scheduler.schedule(task, nanos, NANOSECONDS);
        } else if (run.horizon == Clock.FOREVER || nanos == 0) {
            throw new InvalidScenario();
        } else if (verb.equals("scheduleAtFixedRate")) {
            scheduler.scheduleAtFixedRate(task, after, nanos, NANOSECONDS);
        } else {
            scheduler.scheduleWithFixedDelay(task, after, nanos, NANOSECONDS);
        }
    }

    private void attach(String verb, Task source, String body) {
        if (!(source.future instanceof CompletableFuture)) {
            throw new InvalidScenario();
        }
        CompletableFuture<?> future = (CompletableFuture<?>) source.future;
        boolean isAsync = verb.equals("thenAsync");
        Task stage = new Task(run, isAsync ? pool : source.pool, line, body);
        stage.runsOnAnyThread = !isAsync;
        makeStage(stage, () -> isAsync ? pool.thenRunAsync(future, stage) : future.thenRun(stage));
    }

    /** Until the call returns no thread could name the stage's future. If it throws, there is none. */
    private void makeStage(Task stage, Supplier<CompletableFuture<?>> call) {
        try {
            stage.future = call.get();
        } catch (RejectedExecutionException | StackOverflowError rejected) {
            stage.future = new CompletableFuture<>();
        }
    }

    /** How many were cancelled, or what was thrown. */
    private Object invokeAll(int copies, String body, String within) throws InterruptedException {
        // Each task is made when the JDK asks for it.
        List<Callable<Object>> tasks = new AbstractList<Callable<Object>>() {
            @Override
            public Callable<Object> get(int index) {
                Task task = new Task(run, pool, line, body);
                Callable<Object> callable = Executors.callable(task);
                task.wantsFuture = true;
                run.taskOf.put(callable, task);
                return callable;
            }

            @Override
            public int size() {
                return copies;
            }
        };
        try {
            List<Future<Object>> futures = within == null ? pool.service().invokeAll(tasks)
                    : pool.service().invokeAll(tasks, Syntax.nanos(within), NANOSECONDS);
            return futures.stream().filter(Future::isCancelled).count();
        } catch (RuntimeException | StackOverflowError thrown) {
            run.noteThrown(thrown);
            return Failure.nameOf(thrown);
        }
    }
}
