package simulation;

import java.util.Random;

/** The choices that Java leaves open. An answer that changes with them is only one of several. */
public final class Order {
    public static final Order DEFAULT = new Order(false, null);
    public static final Order WORKERS_BY_HASH = new Order(true, null);

    /** Otherwise a pool goes through its workers in the order that they joined. */
    public final boolean workersByHash;

    private final Random random;

    private Order(boolean workersByHash, Random random) {
        this.workersByHash = workersByHash;
        this.random = random;
    }

    public static Order shuffled(int trial) {
        // The first draws from neighbouring seeds are alike, hence the second generator.
        return new Order(true, new Random(new Random(trial).nextLong()));
    }

    /** The default is always the first choice, 0. */
    public int choose(int choices) {
        return random == null ? 0 : random.nextInt(choices);
    }
}
