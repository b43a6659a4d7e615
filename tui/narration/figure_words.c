#include "tui/narration/figure_words.h"

#include "tui/text/i18n.h"

#include <math.h>

#define WAIT_MEANING                                                                              \
    N_("A task's **wait** runs from `execute()` until it starts. It is time spent in the queue, " \
       "or waiting for a new thread. Rejected tasks never start, so they are not counted: a "     \
       "short queue buys a short wait with rejections.\n\n"                                       \
       "**p95** is the time that 95 of 100 tasks do not exceed. Users feel p99, not the mean.")
#define LATENCY_MEANING                                                                        \
    N_("A task's **latency** runs from `execute()` until it ends: its wait plus its running "  \
       "time. If latency is high and the wait is low, the tasks themselves are slow, or held " \
       "up by a resource, and more threads will not help.\n\n"                                 \
       "**p95** is the time that 95 of 100 tasks do not exceed. Users feel p99, not the mean.")
#define QUEUE_MEANING                                                                            \
    N_("Tasks in the work queue, as `getQueue().size()` tells. A queue absorbs bursts. If it "   \
       "never comes back to empty, tasks arrive faster than they finish, and a longer one only " \
       "makes them wait longer.")
#define BLOCKED_MEANING                                                                           \
    N_("Tasks that have started, and now wait for a permit of a resource such as a database "     \
       "connection. Each holds a thread and does nothing, yet `getActiveCount()` counts it. The " \
       "resource sets the pace, not the pool.")

static const struct {
    const char *label, *meaning;
} words[FIGURE_COUNT] = {
    [FIGURE_OFFERED] = {NC_("figure", "offered"),
                        N_("Tasks given to `execute()` or `submit()`, whether or not the pool took "
                           "them. The JDK keeps no such count: `getTaskCount()` leaves out those "
                           "that were rejected.")},
    [FIGURE_FINISHED] = {NC_("figure", "finished"),
                         N_("Tasks that ran to an end, on a worker or on their caller. Those that "
                            "threw or were interrupted count too.")},
    [FIGURE_REJECTED_SHARE] = {NC_("figure", "rejected"),
                               N_("The share of the offered tasks that were lost: rejected with an "
                                  "exception, or silently discarded. The JDK has no getter for "
                                  "it, so count them in your `RejectedExecutionHandler`.")},
    [FIGURE_CALLER_SHARE] = {NC_("figure", "run by caller"),
                             N_("The share of the tasks that `CallerRunsPolicy` ran on the thread "
                                "that offered them. Meanwhile that thread offers nothing, which "
                                "is how the pool slows its producer.")},
    [FIGURE_THROUGHPUT] = {NC_("figure", "throughput"),
                           N_("Tasks finished a second, from the first offer to the last end. It "
                              "cannot exceed the rate at which they arrive, nor the threads "
                              "divided by a task's length.")},
    [FIGURE_WAIT_MEAN] = {NC_("figure", "mean wait"), WAIT_MEANING},
    [FIGURE_WAIT_P50] = {NC_("figure", "wait p50"), WAIT_MEANING},
    [FIGURE_WAIT_P95] = {NC_("figure", "wait p95"), WAIT_MEANING},
    [FIGURE_WAIT_P99] = {NC_("figure", "wait p99"), WAIT_MEANING},
    [FIGURE_LATENCY_MEAN] = {NC_("figure", "mean latency"), LATENCY_MEANING},
    [FIGURE_LATENCY_P50] = {NC_("figure", "latency p50"), LATENCY_MEANING},
    [FIGURE_LATENCY_P95] = {NC_("figure", "latency p95"), LATENCY_MEANING},
    [FIGURE_LATENCY_P99] = {NC_("figure", "latency p99"), LATENCY_MEANING},
    [FIGURE_LARGEST_POOL] = {NC_("figure", "most threads"),
                             N_("The most workers that the pool has held at once. It never falls, "
                                "so it tells that the pool once grew this far, and not how often "
                                "or for how long.")},
    [FIGURE_ACTIVE_MEAN] = {NC_("figure", "mean active"),
                            N_("Tasks running on the pool, averaged over time. By Little's law it "
                               "equals the throughput times a task's length, and so is the least "
                               "number of threads that could do this work.")},
    [FIGURE_QUEUE_MEAN] = {NC_("figure", "mean queue"), QUEUE_MEANING},
    [FIGURE_QUEUE_PEAK] = {NC_("figure", "longest queue"), QUEUE_MEANING},
    [FIGURE_CPU_USE] = {NC_("figure", "CPU use"),
                        N_("The share of the processors' time that tasks spend computing. Below "
                           "100%, more threads can raise throughput. At 100% they only wait for a "
                           "processor.")},
    [FIGURE_BLOCKED_MEAN] = {NC_("figure", "mean blocked"), BLOCKED_MEANING},
    [FIGURE_BLOCKED_PEAK] = {NC_("figure", "most blocked"), BLOCKED_MEANING},
    [FIGURE_DURATION] = {NC_("figure", "time taken"),
                         N_("The time from the first offer to the end of the last task.")},
};

const Figure key_figures[KEY_FIGURE_COUNT] = {
    FIGURE_THROUGHPUT,   FIGURE_REJECTED_SHARE, FIGURE_LATENCY_P99, FIGURE_WAIT_MEAN,
    FIGURE_LARGEST_POOL, FIGURE_QUEUE_PEAK,     FIGURE_DURATION,    FIGURE_CPU_USE,
    FIGURE_BLOCKED_MEAN, FIGURE_LATENCY_P50,    FIGURE_WAIT_P99,    FIGURE_ACTIVE_MEAN,
    FIGURE_CALLER_SHARE, FIGURE_OFFERED,        FIGURE_FINISHED,
};

const char *figure_label(Figure figure)
{
    return _(words[figure].label);
}

const char *figure_meaning(Figure figure)
{
    return _(words[figure].meaning);
}

bool figure_applies(const Figures *figures, Figure figure)
{
    double value = figures->of[figure];
    return figure == FIGURE_CALLER_SHARE ? value > 0 : !isnan(value);
}

// Three significant digits, but every digit before the point and at most two after it.
static ShortText rounded(double value, const char *suffix)
{
    enum { TENS = 10, HUNDREDS = 100 };
    ShortText text;
    if (value >= HUNDREDS) {
        text = count_text(llround(value));
    } else {
        Nanos unit = value >= TENS ? TENS : HUNDREDS;
        Nanos units = llround(value * (double)unit);
        text = value > 0 && units == 0 ? (ShortText){"<0.01"} : nanos_in_unit(units, unit);
    }
    g_strlcat(text.text, suffix, sizeof text.text);
    return text;
}

ShortText time_text(Nanos time)
{
    enum { MINUTES_FROM = 20 };
    if (time >= MINUTES_FROM * MINUTE)
        return rounded((double)time / (double)MINUTE, " min");
    if (time >= SECOND - MILLISECOND / 2 || time == 0)
        return rounded((double)time / (double)SECOND, " s");
    return rounded((double)time / (double)MILLISECOND, " ms");
}

ShortText amount_text(Measure measure, double value)
{
    enum { PERCENT = 100 };
    if (isnan(value))
        return (ShortText){"-"};
    if (measure == MEASURE_MILLISECONDS)
        return time_text((Nanos)(value * (double)MILLISECOND));
    if (measure == MEASURE_SHARE)
        return rounded(value * PERCENT, "%");
    if (measure == MEASURE_COUNT)
        return count_text(llround(value));
    return rounded(value, measure == MEASURE_PER_SECOND ? "/s" : "");
}

ShortText figure_text(const Figures *figures, Figure figure)
{
    return amount_text(figure_measure(figure), figures->of[figure]);
}
