#include "engine/advice/effect.h"

static const double CLEAR_GAIN = 0.2;
static const double MANY_LOST = 0.01;
// Another order of the same tasks moves their waits by up to this share.
static const double NOISE = 0.02;

static double figure(const Performance *performance, Figure figure)
{
    return performance->figures.of[figure];
}

// Such a run's figures cover only the few tasks that got through.
static bool is_cut_short(const Performance *performance)
{
    return performance->flaw >= FLAW_DEADLOCK || performance->stuck > 0;
}

// Both runs' latencies include the tasks' own lengths, which differ when other tasks get to run.
static bool waits_are_longer(const Performance *before, const Performance *after, double allowance)
{
    bool is_held_up_more = after->held_up > before->held_up + allowance ||
                           figure(after, FIGURE_WAIT_P99) > figure(before, FIGURE_WAIT_P99);
    double latency = figure(before, FIGURE_LATENCY_P99) + allowance / (double)MILLISECOND;
    return after->delay > before->delay * (1 + NOISE) + allowance ||
           (is_held_up_more && figure(after, FIGURE_LATENCY_P99) > latency * (1 + NOISE));
}

Cost cost_of(const Performance *before, const Performance *after, Workload workload)
{
    const FindingSet stays = finding_bit(FINDING_JVM_STAYS);
    if (is_cut_short(before))
        return after->flaw > before->flaw || after->lost > before->lost ? COST_BREAKAGE : COST_NONE;
    if (is_cut_short(after) || after->lost > before->lost ||
        figure(after, FIGURE_REJECTED_SHARE) > figure(before, FIGURE_REJECTED_SHARE) ||
        after->findings & ~before->findings & stays)
        return COST_BREAKAGE;
    if (!workload.is_open_ended &&
        (figure(after, FIGURE_OFFERED) < figure(before, FIGURE_OFFERED) ||
         figure(after, FIGURE_FINISHED) < figure(before, FIGURE_FINISHED)))
        return COST_FEWER_TASKS;
    // Tasks that used to be lost have to wait somewhere, and a batch is meant to.
    bool saves_tasks = after->lost < before->lost;
    if (saves_tasks && !workload.has_load)
        return COST_NONE;
    double allowance = task_length(after->task) * (saves_tasks ? 1 : NOISE);
    return waits_are_longer(before, after, allowance) ? COST_LONGER_WAITS : COST_NONE;
}

bool performs_better(const Performance *performance, const Performance *than, double margin)
{
    if (is_cut_short(performance) || is_cut_short(than))
        return !is_cut_short(performance);
    if ((double)performance->lost < (double)than->lost * (1 - margin))
        return true;
    // A short wait for the few says little while many are turned away.
    return performance->lost <= than->lost &&
           figure(performance, FIGURE_REJECTED_SHARE) < MANY_LOST &&
           performance->delay < than->delay * (1 - margin);
}

// With fewer threads the same tasks wait in the queue, where they hold no thread.
static bool frees_waiting_threads(const Performance *before, const Performance *after)
{
    const FindingSet waiting =
        finding_bit(FINDING_WAITS_FOR_RESOURCE) | finding_bit(FINDING_WAITS_FOR_PROCESSOR);
    return before->findings & waiting &&
           !(after->findings & (waiting | finding_bit(FINDING_QUEUE_GROWS)));
}

Effect effect_of(const Performance *before, const Performance *after, Concern concern, Cost cost)
{
    bool is_cured = !(after->findings & concern_findings(concern));
    if (cost == COST_BREAKAGE || (concern == CONCERN_CAPACITY && is_cut_short(after)))
        return EFFECT_NONE;
    if (is_cured)
        return cost ? EFFECT_TRADE_OFF : EFFECT_CURE;
    bool gains = concern == CONCERN_CAPACITY && (performs_better(after, before, CLEAR_GAIN) ||
                                                 frees_waiting_threads(before, after));
    if (!gains || cost == COST_LONGER_WAITS)
        return EFFECT_NONE;
    return cost ? EFFECT_TRADE_OFF : EFFECT_RELIEF;
}
