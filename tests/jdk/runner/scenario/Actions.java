package scenario;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import scenario.Syntax.Call;

/** What each action in a task's body does. */
final class Actions {
    private final Run run;
    private final Task task;

    Actions(Run run, Task task) {
        this.run = run;
        this.task = task;
    }

    void perform(String body) throws InterruptedException, IOException {
        for (Call action : Syntax.actions(body)) {
            if (action.verb.matches(Locals.VERBS)) {
                run.locals.perform(action, run, task.line);
            } else {
                perform(action, run.poolFor(action, task.pool));
            }
        }
    }

    private void perform(Call action, Pool pool) throws InterruptedException, IOException {
        switch (action.verb) {
            case "sleep":
                run.clock.sleep(Syntax.nanos(action.rest));
                break;
            case "io":
                run.clock.compute(Syntax.nanos(action.rest));
                break;
            case "cpu":
                run.cpus.acquireUninterruptibly();
                run.clock.compute(Syntax.nanos(action.rest));
                run.cpus.release();
                break;
            case "use":
                use(InvalidScenario.unlessNull(run.resources.get(action.words[0])), Syntax.nanos(action.words[1]));
                break;
            case "throw":
                Failure.raise(action.rest.equals("checked") ? new IOException() : new Failure());
                break;
            case "join":
            case "execute":
                offerChild(new Task(run, pool, task.line, action.rest), action.verb.equals("join"));
                break;
            case "shutdown":
                pool.service().shutdown();
                break;
            case "on-run":
                Matcher parts = Syntax.match("(\\d+),(.*)", action.rest);
                perform(Integer.parseInt(parts.group(1)) == task.startsMs.size() ? parts.group(2) : "");
                break;
            default:
                throw new InvalidScenario();
        }
    }

    private void use(Semaphore resource, long nanos) throws InterruptedException {
        resource.acquire();
        try {
            run.clock.sleep(nanos);
        } finally {
            resource.release();
        }
    }

    /** Whatever goes wrong with the child, the parent throws an exception of its own. */
    private void offerChild(Task child, boolean joins) throws InterruptedException {
        try {
            if (joins) {
                child.pool.submit(child).get();
            } else {
                child.pool.service().execute(child);
            }
        } catch (InterruptedException interrupt) {
            throw interrupt;
        } catch (Exception | StackOverflowError thrown) {
            run.noteThrown(thrown);
            throw new Failure();
        }
    }
}
