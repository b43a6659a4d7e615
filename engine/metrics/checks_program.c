// The checks for mistakes in the program, which no size of pool can mend.
#include "engine/metrics/checks.h"

static bool has_incidents(const Incidents *incidents, Evidence *evidence)
{
    evidence->tasks = incidents->count;
    evidence->incident = &incidents->first;
    return incidents->count > 0;
}

bool check_periodic_task_died(const DiagnosedRun *run, Evidence *evidence)
{
    return has_incidents(&run->metrics->dead_series, evidence);
}

bool check_local_leak(const DiagnosedRun *run, Evidence *evidence)
{
    return has_incidents(&run->metrics->leaks, evidence);
}

// A script that offers a task or two after shutdown() means to see them rejected.
bool check_after_shutdown(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    evidence->tasks = metrics->refused_after_shutdown;
    evidence->share = ratio((double)evidence->tasks, series_total(run->series, TALLY_OFFERED));
    return evidence->tasks >= (metrics->header->has_load || run->program ? 1 : ENOUGH_TASKS);
}

static bool has_trouble(const DiagnosedRun *run, FutureTrouble trouble, Evidence *evidence)
{
    const Futures *futures = &run->metrics->futures;
    evidence->tasks = futures->counts[trouble];
    evidence->example = evidence->tasks ? futures_example(futures, trouble) : 0;
    return evidence->tasks > 0;
}

bool check_unseen_failures(const DiagnosedRun *run, Evidence *evidence)
{
    evidence->is_wrapped = pool_is_scheduled(run->pool) || run->metrics->header->has_stages;
    return run->is_over && (!run->program || run->program->is_quiet || run->program->is_over) &&
           has_trouble(run, TROUBLE_UNSEEN, evidence);
}

bool check_lost_futures(const DiagnosedRun *run, Evidence *evidence)
{
    ThreadId stuck = futures_stuck_thread(&run->metrics->futures);
    if (stuck)
        evidence->stuck = header_thread_name(run->metrics->header, stuck);
    // A scheduled pool makes futures that nobody holds, too.
    return (stuck || !pool_is_scheduled(run->pool)) && has_trouble(run, TROUBLE_DROPPED, evidence);
}

bool check_standstill(const DiagnosedRun *run, Evidence *evidence)
{
    const Standstill *standstill = run->program ? &run->program->standstill : NULL;
    if (!standstill || !run->is_over || !run->program->is_quiet)
        return false;
    evidence->threads = standstill->count;
    return standstill->count > 0 && standstill->pool == run->metrics->pool_id;
}

// A load stands for a server, which is not meant to exit.
bool check_jvm_stays(const DiagnosedRun *run, Evidence *evidence)
{
    const Metrics *metrics = run->metrics;
    const TraceHeader *header = metrics->header;
    evidence->threads = series_level(run->series, LEVEL_POOL_SIZE);
    if (run->program)
        return run->is_over && run->program->pools[metrics->pool_id].holds_jvm;
    return run->is_over && evidence->threads > 0 && !metrics->ending && !metrics->shut_down &&
           g_hash_table_size(metrics->pool_waits ? metrics->pool_waits->waiters
                                                 : metrics->futures.waiters) == 0 &&
           (header->watches_jvm ||
            !(header->has_load || header->is_open_ended || run->pool->daemon));
}
