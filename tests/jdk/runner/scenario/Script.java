package scenario;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import scenario.Syntax.Call;

/** A thread that runs some of the scenario's lines. Those that make tasks are in Offers. */
final class Script implements Runnable {
    private final Run run;
    private final List<String> lines;
    private final int from;
    private final int to;

    Script(Run run, List<String> lines, int from, int to) {
        this.run = run;
        this.lines = lines;
        this.from = from;
        this.to = to;
    }

    void start() {
        Thread thread = new Thread(this);
        run.scriptsRunning.add(thread);
        thread.start();
    }

    @Override
    public void run() {
        for (int at = from; at < to; at++) {
            Call call = lines.get(at).isEmpty() ? null : new Call(lines.get(at));
            if (call == null || call.verb.matches(Run.DECLARATIONS)) {
                continue;
            }
            if (call.verb.equals("thread")) {
                int end = at + lines.subList(at, to).indexOf("end");
                new Script(run, lines, at + 1, end).start();
                at = end;
            } else {
                perform(call, at + 1);
            }
            run.clock.giveWay();
        }
        run.scriptsRunning.remove(Thread.currentThread());
    }

    private void perform(Call call, int line) {
        Pool pool = run.poolFor(call, run.firstPool());
        try {
            if (call.verb.matches(Locals.VERBS)) {
                run.locals.perform(call, run, line);
            } else if (call.verb.matches(Offers.VERBS)) {
                new Offers(run, pool, line).perform(call);
            } else if (call.verb.matches("wait|shutdown|purge|close")) {
                command(call, pool);
            } else {
                run.log(line, query(call, pool));
            }
        } catch (InterruptedException | ExecutionException | CancellationException | TimeoutException
                | IllegalArgumentException thrown) {
            run.log(line, Failure.nameOf(thrown));
        }
    }

    private void command(Call call, Pool pool) throws InterruptedException {
        switch (call.verb) {
            case "wait":
                run.clock.sleep(Syntax.nanos(call.rest));
                break;
            case "shutdown":
                pool.service().shutdown();
                break;
            case "purge":
                pool.asThreadPool().service().purge();
                break;
            default:
                close(pool);
        }
    }

    /** ExecutorService has no close() to compile against before JDK 21. */
    private static void close(Pool pool) {
        if (!(pool.service() instanceof AutoCloseable)) {
            throw new InvalidScenario();
        }
        try {
            ((AutoCloseable) pool.service()).close();
        } catch (Exception undeclared) {
            throw new AssertionError(undeclared);
        }
    }

    /** Returns what the statement adds to the log. */
    private Object query(Call call, Pool pool) throws InterruptedException, ExecutionException, TimeoutException {
        switch (call.verb) {
            case "stats":
                return pool.service().toString().replaceFirst("^[^\\[]*", "");
            case "prestart":
                return pool.asThreadPool().service().prestartCoreThread();
            case "prestartAll":
                return pool.asThreadPool().service().prestartAllCoreThreads();
            case "await":
                return pool.service().awaitTermination(Syntax.nanos(call.rest), NANOSECONDS);
            case "set":
                pool.asThreadPool().set(call.rest.split("=")[0], call.rest.split("=")[1]);
                return "ok";
            case "shutdownNow":
                return pool.service().shutdownNow().size();
            case "remove":
                return run.task(call.rest).pool.asThreadPool().remove(run.task(call.rest));
            case "cancel":
                return futureOf(call).cancel(true);
            case "get":
                if (call.words.length > 1) {
                    futureOf(call).get(Syntax.nanos(call.words[1]), NANOSECONDS);
                } else {
                    futureOf(call).get();
                }
                return "ok";
            default:
                throw new InvalidScenario();
        }
    }

    private Future<?> futureOf(Call call) {
        return InvalidScenario.unlessNull(run.task(call.words[0]).future);
    }
}
