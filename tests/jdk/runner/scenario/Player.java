package scenario;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import simulation.Order;

/** From a scenario's lines to its JSON result, or "invalid". */
public final class Player implements BiFunction<List<String>, Order, String> {
    @Override
    public String apply(List<String> text, Order order) {
        List<String> lines =
                text.stream().map(line -> line.replaceFirst("#.*", "").trim()).collect(Collectors.toList());
        Run run;
        try {
            run = new Run(lines, order);
        } catch (IllegalArgumentException | InvalidScenario refused) {
            return "invalid";
        }
        Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> run.noteThrown(thrown));
        new Script(run, lines, 0, lines.size()).start();
        boolean endedByItself = run.clock.runUntil(run.horizon);
        String result = run.isInvalid ? "invalid" : Report.of(run, endedByItself);
        run.isOver = true;
        run.clock.endAllThreads();
        return result;
    }
}
