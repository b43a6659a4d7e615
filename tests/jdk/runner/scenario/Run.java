package scenario;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import scenario.Syntax.Call;
import simulation.Clock;
import simulation.Order;

/** What a scenario declares, and what its threads share while it runs. */
final class Run {
    static final int JDK = Integer.parseInt(System.getProperty("java.specification.version").replace("1.", ""));
    static final String DECLARATIONS = "jdk|cpus|horizon|pool|resource|inheritable";

    private static final int DEFAULT_CPUS = 8;

    final Order order;
    final Clock clock;
    final Map<String, Pool> pools = new LinkedHashMap<>();
    final Map<String, Semaphore> resources = new HashMap<>();
    final Locals locals = new Locals();
    final List<Task> tasks = new ArrayList<>();
    /** From all that may stand for a task in a queue. */
    final Map<Object, Task> taskOf = new IdentityHashMap<>();
    final Set<Thread> scriptsRunning = new HashSet<>();
    final List<Json> log = new ArrayList<>();
    final List<Json> hookCalls = new ArrayList<>();
    Semaphore cpus = new Semaphore(Integer.MAX_VALUE);
    long horizon = Clock.FOREVER;
    boolean isInvalid;
    boolean isOver;

    Run(List<String> lines, Order order) {
        this.order = order;
        int processors = lines.stream().filter(line -> line.startsWith("cpus "))
                .map(line -> Integer.parseInt(new Call(line).rest)).findFirst().orElse(DEFAULT_CPUS);
        clock = new Clock(order, processors);
        lines.stream().filter(line -> !line.isEmpty()).forEach(line -> declare(new Call(line)));
        if (lines.stream().anyMatch(line -> line.contains("common."))) {
            pools.put("common", new CommonPool(order));
        }
    }

    private void declare(Call line) {
        switch (line.verb) {
            case "pool":
                Pool pool = new ThreadPool(this, line.words);
                pools.put(pool.name, pool);
                break;
            case "resource":
                resources.put(line.words[0], new Semaphore(Integer.parseInt(line.words[1]), true));
                break;
            case "cpus":
                cpus = new Semaphore(Integer.parseInt(line.rest), true);
                break;
            case "horizon":
                horizon = Syntax.nanos(line.rest);
                break;
            case "inheritable":
                locals.makeInheritable(line.rest);
                break;
            default:
                break;
        }
    }

    /** A report's totals describe it, so it cannot be the common pool, which gives no figures. */
    Pool firstPool() {
        return InvalidScenario.unlessNull(
                pools.values().stream().filter(pool -> pool instanceof ThreadPool).findFirst().orElse(null));
    }

    Pool poolFor(Call call, Pool otherwise) {
        return call.pool == null ? otherwise : InvalidScenario.unlessNull(pools.get(call.pool));
    }

    /** By its number, or the latest with a name in quotes. */
    Task task(String id) {
        return InvalidScenario.unlessNull(tasks.stream()
                .filter(task -> id.equals(String.valueOf(task.id)) || id.equals('"' + task.name + '"'))
                .reduce(null, (earlier, later) -> later));
    }

    long nowMs() {
        return clock.now() / 1_000_000;
    }

    void log(int line, Object result) {
        log.add(new Json().with("line", line).with("time_ms", nowMs()).with("result", String.valueOf(result)));
    }

    /** Futures swallow what is thrown, so a fault in the runner itself must stop it from here. */
    void noteThrown(Throwable thrown) {
        if (thrown instanceof InvalidScenario) {
            isInvalid = true;
        } else if (!isOver && !Failure.isPartOfScenario(thrown)) {
            thrown.printStackTrace();
            System.exit(2);
        }
    }
}
