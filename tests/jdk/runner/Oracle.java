import java.util.Arrays;
import java.util.List;
import java.util.Scanner;
import java.util.function.BiFunction;
import simulation.Order;
import simulation.SimulatingLoader;

/**
 * The reference runner: plays scenarios on the java.util.concurrent of the JDK that runs it.
 *
 * <p>Each line of input is a number of trials, then the scenario's lines, with semicolons between.
 * Each line of output is the JSON result or, if the scenario has no single answer, the reason.
 */
public final class Oracle {
    private static final ClassLoader SHARED = new SimulatingLoader("scenario");

    public static void main(String[] args) throws ReflectiveOperationException {
        for (Scanner input = new Scanner(System.in); input.hasNextLine(); ) {
            List<String> request = Arrays.asList(input.nextLine().split(";"));
            System.out.println(answer(request.subList(1, request.size()), Integer.parseInt(request.get(0))));
        }
    }

    private static String answer(List<String> lines, int trials) throws ReflectiveOperationException {
        String answer = play(lines, Order.DEFAULT);
        for (int trial = 0; trial < trials; trial++) {
            if (!play(lines, Order.WORKERS_BY_HASH).equals(answer)) {
                return "hash-order";
            }
            if (!play(lines, Order.shuffled(trial)).equals(answer)) {
                return "thread-order";
            }
        }
        return answer;
    }

    @SuppressWarnings("unchecked")
    private static String play(List<String> lines, Order order) throws ReflectiveOperationException {
        // The common pool is made once for each copy of its class, so each run needs its own copy.
        boolean usesCommon = lines.stream().anyMatch(line -> line.contains("common."));
        ClassLoader loader = usesCommon ? new SimulatingLoader("scenario") : SHARED;
        Object player = loader.loadClass("scenario.Player").getConstructor().newInstance();
        return ((BiFunction<List<String>, Order, String>) player).apply(lines, order);
    }
}
