#include "engine/metrics/recovery.h"

enum { PARTS = 64, ENOUGH_TASKS = 20 };

static const double ENOUGH_SHARE = 0.1; // of all the arrivals
static const double SAME_LOAD = 0.75;   // of the earlier rate
static const double CAUGHT_UP = 0.1;    // of the backlog at the resize

static bool is_resize(const Metrics *metrics, const Mark *mark)
{
    const StatementInfo *statement = header_statement(metrics->header, mark->statement);
    return statement->purpose == PURPOSE_SET && statement->setting <= SETTING_MAX;
}

// What is left of the arrivals once the backlog from before that time is gone. It may be empty.
static Period after_catching_up(const Metrics *metrics, Nanos resized)
{
    const Series *series = &metrics->series;
    Period rest = {.from = MIN(series_sample_after(series, resized), metrics->last_offer),
                   .to = metrics->last_offer};
    Period before = {.from = metrics->first_offer, .to = resized};
    double backlog = series_mean(series, LEVEL_BACKLOG, period_part(before, PARTS - 1, PARTS));
    for (int i = 0; i < PARTS; i++) {
        Period part = period_part(rest, i, PARTS);
        if (series_mean(series, LEVEL_BACKLOG, part) < MAX(CAUGHT_UP * backlog, 1))
            return (Period){.from = MIN(series_sample_after(series, part.to), rest.to),
                            .to = rest.to};
    }
    return (Period){.from = rest.to, .to = rest.to};
}

static bool shows_cure(const Metrics *metrics, Nanos resized, Period rest)
{
    const Series *series = &metrics->series;
    Period before = {.from = metrics->first_offer, .to = resized};
    double enough = MAX(ENOUGH_SHARE * series_total(series, TALLY_OFFERED), ENOUGH_TASKS);
    return series_sum(series, TALLY_OFFERED, rest) >= enough &&
           series_peak_rate(series, TALLY_OFFERED, rest) >=
               SAME_LOAD * series_peak_rate(series, TALLY_OFFERED, before);
}

Nanos recovery_time(const Metrics *metrics)
{
    for (int i = metrics->mark_count - 1; i >= 0; i--) {
        const Mark *mark = &metrics->marks[i];
        if (!is_resize(metrics, mark) || mark->time <= metrics->first_offer)
            continue;
        Period rest = after_catching_up(metrics, mark->time);
        if (shows_cure(metrics, mark->time, rest))
            return rest.from;
    }
    return metrics->first_offer;
}
