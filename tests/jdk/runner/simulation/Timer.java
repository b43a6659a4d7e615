package simulation;

/** The end of a timed wait. Equal timers fire in the order that they were set. */
final class Timer implements Comparable<Timer> {
    final long due;
    final SimulatedThread owner;

    private final long serial;

    Timer(long due, long serial, SimulatedThread owner) {
        this.due = due;
        this.serial = serial;
        this.owner = owner;
    }

    @Override
    public int compareTo(Timer other) {
        return due != other.due ? Long.compare(due, other.due) : Long.compare(serial, other.serial);
    }
}
