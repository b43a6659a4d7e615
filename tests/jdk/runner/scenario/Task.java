package scenario;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.regex.Matcher;

/** A task as the JDK gets it, and the record of what befalls it. */
final class Task implements Runnable {
    final int id;
    final String name;
    final Pool pool;
    final int line;
    final List<Long> startsMs = new ArrayList<>();
    /** What its caller holds. Null after execute(). */
    Future<?> future;
    /** What a scheduled pool queues in its place. */
    Future<?> entry;
    /** Its future is the first that a pool makes for it, even if the pool then rejects it. */
    boolean wantsFuture;
    boolean isPeriodic;
    /** A {@code then} stage, which no pool is asked to run. */
    boolean runsOnAnyThread;
    boolean ranOnCaller;

    private final Run run;
    private final String body;
    private String outcome;
    private Long firstEndMs;
    private boolean isRunning;

    Task(Run run, Pool pool, int line, String nameAndBody) {
        Matcher parts = Syntax.match("(?:\"(.*?)\")?(.*)", nameAndBody);
        this.run = run;
        this.pool = pool;
        this.line = line;
        name = parts.group(1);
        body = parts.group(2);
        run.tasks.add(this);
        run.taskOf.put(this, this);
        id = run.tasks.size();
    }

    /** Only the first outcome counts. */
    void meet(String newOutcome) {
        if (outcome() == null) {
            outcome = newOutcome;
        }
    }

    @Override
    public void run() {
        run.clock.noteProgress();
        startsMs.add(run.nowMs());
        ranOnCaller |= runsOnAnyThread && run.scriptsRunning.contains(Thread.currentThread());
        isRunning = true;
        try {
            new Actions(run, this).perform(body);
            endWell("completed");
        } catch (InterruptedException interrupt) {
            endWell("interrupted");
        } catch (Throwable thrown) {
            run.noteThrown(thrown);
            meet("failed");
            Failure.raise(thrown);
        } finally {
            isRunning = false;
            firstEndMs = firstEndMs != null ? firstEndMs : run.nowMs();
        }
    }

    Json figures() {
        boolean hasStarted = !startsMs.isEmpty();
        return new Json().with("id", id).with("pool", pool.name).with("name", name)
                .with("outcome", outcome() != null ? outcome : isRunning ? "running" : "queued")
                .with("ran_on", !hasStarted ? null : ranOnCaller ? "caller" : "pool")
                .with("start_ms", hasStarted ? startsMs.get(0) : null)
                .with("end_ms", firstEndMs)
                .with("starts_ms", startsMs);
    }

    private void endWell(String how) {
        if (!isPeriodic) {
            meet(how);
        }
    }

    /** The JDK tells nobody when it cancels a future or fails a stage, so this looks. */
    private String outcome() {
        if (outcome == null && (isPeriodic && !isRunning || startsMs.isEmpty())) {
            if (future != null && future.isCancelled() || entry != null && entry.isCancelled()) {
                outcome = "cancelled";
            } else if (future instanceof CompletableFuture && future.isDone()) {
                outcome = "failed";
            }
        }
        return outcome;
    }
}
