class Sum extends RecursiveTask<Long> {
    static final int THRESHOLD = 1000;
    int from, to;

    Sum(int from, int to) {}

    long sumDirectly() { return 0; }

// RECAP
}
