// Loads whose truth is known by construction: the rate is a chosen share of what the threads, the
// processors or a resource can serve. LOADS says how many to try, and FIRST_LOAD the first seed.
#include "tests/unit/lab/measured.h"

#include <math.h>
#include <stdlib.h>

enum { QUICK_SAMPLE = 60 };

// Which of a seed's numbers each is.
enum {
    DRAW_UNITS,
    DRAW_LENGTH,
    DRAW_SLEEP,
    DRAW_SPREAD,
    DRAW_PERCENT,
    DRAW_TASKS,
    DRAW_SHAPE,
    DRAW_QUEUE,
    DRAW_POLICY,
    DRAW_SPARE,
    DRAW_SHARED,
};

typedef struct {
    int seed;
    bool is_overloaded;
    LimitKind limit; // for threads, the pool's own
} Load;

static LimitKind nth_limit(int number)
{
    static const LimitKind limits[] = {LIMIT_THREADS, LIMIT_PROCESSORS, LIMIT_RESOURCE};
    return limits[(size_t)number % G_N_ELEMENTS(limits)];
}

static char *duration_of(int seed, int milliseconds)
{
    static const char *const spreads[] = {"exp(%dms)", "%dms", "lognormal(%dms, 0.7)"};
    return g_strdup_printf(spreads[pick(seed, DRAW_SPREAD, 0, 2)], milliseconds);
}

// A pool that runs tasks on so many threads. A healthy one has room for what chance queues up.
static char *pool_with(Load load, int threads)
{
    static const char *const policies[] = {"abort", "abort", "discard", "discard-oldest",
                                           "caller-runs"};
    const char *policy = policies[pick(load.seed, DRAW_POLICY, 0, G_N_ELEMENTS(policies) - 1)];
    int queue = pick(load.seed, DRAW_QUEUE, load.is_overloaded ? 1 : 100, 200);
    switch (pick(load.seed, DRAW_SHAPE, 0, 6)) {
    case 0:
        return g_strdup_printf("core=%d queue=array(%d) policy=%s", threads, queue, policy);
    case 1:
        return g_strdup_printf("core=%d max=%d", threads, 4 * threads);
    case 2:
        return g_strdup_printf("core=%d max=%d queue=linked(10000)", threads, 10 * threads);
    case 3:
        return g_strdup_printf("core=1 max=%d queue=eager(%d)", threads, queue);
    case 4:
        if (load.limit != LIMIT_THREADS || !load.is_overloaded)
            return g_strdup("cached");
        return g_strdup_printf("core=0 max=%d queue=sync", threads);
    case 5:
        if (load.is_overloaded)
            return g_strdup_printf("core=%d max=%d queue=array(%d)", (threads + 1) / 2, threads,
                                   queue);
        return g_strdup_printf("core=%d max=%d queue=array(%d)", threads, 2 * threads, queue);
    default:
        return g_strdup_printf("fixed(%d)", threads);
    }
}

// Each task holds one of `units` for `length`, and then sleeps. What is not the limit has room.
static Measured measure_load(Load load)
{
    int seed = load.seed, units = pick(seed, DRAW_UNITS, 1, load.limit == LIMIT_THREADS ? 40 : 12);
    int length = pick(seed, DRAW_LENGTH, 5, 300), sleep = pick(seed, DRAW_SLEEP, 0, 3) * length;
    int percent =
        load.is_overloaded ? pick(seed, DRAW_PERCENT, 120, 300) : pick(seed, DRAW_PERCENT, 10, 80);
    double share = percent / 100.0;
    int per_unit = (length + sleep) / length;
    int threads = units, permits = (int)ceil(units * share / per_unit / 0.6);
    LimitKind shared = nth_limit(pick(seed, DRAW_SHARED, 0, 2));
    double rate = 1000 * share * units / (length + sleep);
    if (load.limit != LIMIT_THREADS) {
        shared = load.limit;
        permits = units;
        threads = units * per_unit * pick(seed, DRAW_SPARE, 2, 5);
        rate *= per_unit;
    }
    static const char *const declarations[] = {
        [LIMIT_THREADS] = "#", [LIMIT_PROCESSORS] = "cpus", [LIMIT_RESOURCE] = "resource db"};
    static const char *const actions[] = {
        [LIMIT_THREADS] = "sleep", [LIMIT_PROCESSORS] = "cpu", [LIMIT_RESOURCE] = "use db"};
    g_autofree char *pool = pool_with(load, threads);
    g_autofree char *holds = duration_of(seed, length);
    return measure("seed %d\npool %s\n%s %d\nload rate=%.3f/s for %.3fs: %s %s, sleep %dms\n", seed,
                   pool, declarations[shared], permits, rate,
                   pick(seed, DRAW_TASKS, 1500, 4000) / rate, actions[shared], holds, sleep);
}

static double figure(const Measured *run, Figure figure)
{
    return run->figures.of[figure];
}

// A task that was lost before has to wait somewhere now, for up to its own length.
static bool is_worse(const Measured *after, const Measured *before)
{
    double lost = figure(after, FIGURE_REJECTED_SHARE);
    double lost_before = figure(before, FIGURE_REJECTED_SHARE);
    double slowest = figure(before, FIGURE_LATENCY_MEAN) * (lost < lost_before ? 2 : 1.05);
    return after->metrics->ending || metrics_unfinished(after->metrics) > 0 || lost > lost_before ||
           figure(after, FIGURE_FINISHED) < figure(before, FIGURE_FINISHED) ||
           figure(after, FIGURE_LATENCY_MEAN) > slowest;
}

// What the lab got wrong, or NULL.
static const char *mistake_in(Load load, Measured *run)
{
    if (!load.is_overloaded)
        return run->diagnosis.count ? "a healthy pool was warned about" : NULL;
    if (!run->diagnosis.count)
        return "an overload was missed";
    const Remedy *remedy = remedy_for(run);
    if (load.limit == LIMIT_THREADS && remedy->effect != EFFECT_CURE)
        return "no cure was found";
    if (load.limit != LIMIT_THREADS &&
        (!remedy_meets_limit(remedy) || remedy->limit.kind != load.limit))
        return "the limit was not named";
    if (!remedy_helps(remedy))
        return NULL;
    g_auto(Measured) mended = measure_remedy(run);
    if (is_worse(&mended, run))
        return "the remedy made it worse";
    bool is_cured = !mended.diagnosis.count && figure(&mended, FIGURE_REJECTED_SHARE) < 0.01;
    return load.limit == LIMIT_THREADS && !is_cured ? "the cure did not cure" : NULL;
}

static int from_environment(const char *name, int usual)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : usual;
}

TEST(the_lab_is_right_about_every_load)
{
    int first = from_environment("FIRST_LOAD", 1), mistakes = 0;
    for (int seed = first; seed < first + from_environment("LOADS", QUICK_SAMPLE); seed++) {
        Load load = {.seed = seed, .is_overloaded = seed % 2, .limit = nth_limit(seed)};
        g_auto(Measured) run = measure_load(load);
        const char *mistake = mistake_in(load, &run);
        if (mistake)
            print_error("%s:\n%s\n", mistake, run.scenario->source.text);
        mistakes += mistake != NULL;
    }
    assert_int_equal(mistakes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_lab_is_right_about_every_load)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
