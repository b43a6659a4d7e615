// The table that makes each check a kind of finding, and the pass over it. A new kind needs a row
// here, its check (see checks.h), and its words in tui/narration/finding_words.c.
#include "engine/metrics/diagnosis.h"

#include "engine/metrics/checks.h"
#include "engine/metrics/recovery.h"

static const struct {
    const char *name;
    FindingCheck *check;
    Concern concern;
    bool for_any_executor;
    bool reads_queue; // so it does not apply while the queue holds tasks that are not yet due
} rules[FINDING_KIND_COUNT] = {
    [FINDING_NO_WORKER] = {"no-worker", check_no_worker, CONCERN_CAPACITY},
    [FINDING_WAITS_ON_OWN_POOL] = {"waits-on-own-pool", check_waits_on_own_pool, CONCERN_CAPACITY},
    [FINDING_WAIT_CYCLE] = {"pools-wait-for-each-other", check_wait_cycle, CONCERN_CAPACITY,
                            .for_any_executor = true},
    [FINDING_WAITS_FOR_RESOURCE] = {"waits-for-resource", check_waits_for_resource,
                                    CONCERN_CAPACITY},
    [FINDING_WAITS_FOR_PROCESSOR] = {"waits-for-processor", check_waits_for_processor,
                                     CONCERN_CAPACITY},
    [FINDING_MAX_UNREACHABLE] = {"max-unreachable", check_max_unreachable, CONCERN_CAPACITY,
                                 .reads_queue = true},
    [FINDING_THREADS_EXHAUSTED] = {"threads-exhausted", check_threads_exhausted, CONCERN_CAPACITY,
                                   .for_any_executor = true},
    [FINDING_QUEUE_GROWS] = {"queue-grows", check_queue_grows, CONCERN_CAPACITY,
                             .reads_queue = true, .for_any_executor = true},
    [FINDING_AT_MAX] = {"at-max", check_at_max, CONCERN_CAPACITY, .reads_queue = true},
    [FINDING_LONG_WAITS] = {"long-waits", check_long_waits, CONCERN_CAPACITY, .reads_queue = true,
                            .for_any_executor = true},
    [FINDING_STARTS_LATE] = {"starts-late", check_starts_late, CONCERN_CAPACITY},
    [FINDING_PERIODIC_TASK_DIED] = {"periodic-task-died", check_periodic_task_died, CONCERN_CODE},
    [FINDING_LOCAL_LEAK] = {"thread-local-leak", check_local_leak, CONCERN_CODE,
                            .for_any_executor = true},
    [FINDING_AFTER_SHUTDOWN] = {"offered-after-shutdown", check_after_shutdown,
                                CONCERN_EARLY_SHUTDOWN, .for_any_executor = true},
    [FINDING_UNSEEN_FAILURES] = {"unseen-failures", check_unseen_failures, CONCERN_CODE,
                                 .for_any_executor = true},
    [FINDING_LOST_FUTURES] = {"lost-futures", check_lost_futures, CONCERN_CODE},
    [FINDING_STANDSTILL] = {"program-stands-still", check_standstill, CONCERN_CODE},
    [FINDING_JVM_STAYS] = {"jvm-stays", check_jvm_stays, CONCERN_NO_SHUTDOWN},
};

static void place_finding(Finding *finding, const JavaProgram *program)
{
    const PoolLines *pool = &program->pools[finding->pool];
    Evidence *evidence = &finding->evidence;
    const TaskFailure *failure = java_program_failure(
        program, evidence->incident ? evidence->incident->task : evidence->example);
    const SourceLine *thrown = !failure          ? NULL
                               : failure->thrown ? failure->thrown
                                                 : failure->offered;
    const SourceLine *const lines[FINDING_KIND_COUNT] = {
        [FINDING_WAITS_ON_OWN_POOL] = pool->worker_waits,
        [FINDING_WAIT_CYCLE] = pool->worker_waits,
        [FINDING_AT_MAX] = pool->refused,
        [FINDING_AFTER_SHUTDOWN] = pool->refused_after_shutdown,
        [FINDING_PERIODIC_TASK_DIED] = thrown,
        [FINDING_UNSEEN_FAILURES] = thrown,
        [FINDING_LOST_FUTURES] = pool->dropped,
        [FINDING_STANDSTILL] = program->standstill.some[0].line};
    evidence->line = lines[finding->kind] ? lines[finding->kind] : pool->made;
    evidence->failure = failure;
}

// A deadlock, or a wait for a future that is lost, says more than the standstill that it causes.
static void drop_explained_standstill(Diagnosis *diagnosis)
{
    bool is_explained = false;
    for (int i = 0; i < diagnosis->count; i++)
        is_explained |= diagnosis->findings[i].evidence.is_deadlock ||
                        *diagnosis->findings[i].evidence.stuck.text;
    if (!is_explained)
        return;
    int kept = 0;
    for (int i = 0; i < diagnosis->count; i++)
        if (diagnosis->findings[i].kind != FINDING_STANDSTILL)
            diagnosis->findings[kept++] = diagnosis->findings[i];
    diagnosis->count = kept;
    diagnosis->kinds &= ~finding_bit(FINDING_STANDSTILL);
}

static void add_findings(Diagnosis *diagnosis, const Metrics *metrics, bool is_over)
{
    DiagnosedRun run = {.metrics = metrics,
                        .series = &metrics->series,
                        .pool = &metrics->pool,
                        .arrivals = {.from = recovery_time(metrics), .to = metrics->last_offer},
                        .is_over = is_over,
                        .program = metrics->header->program};
    bool is_deadlocked = false;
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        Finding finding = {.kind = kind, .pool = metrics->pool_id};
        bool applies = rules[kind].for_any_executor || run.pool->executor == EXECUTOR_THREAD_POOL;
        applies &= !(rules[kind].reads_queue && metrics->holds_tasks_back);
        // Behind a deadlock any queue fills, and more threads are not what is lacking.
        applies &= !(is_deadlocked && kind >= FINDING_QUEUE_GROWS && kind <= FINDING_LONG_WAITS);
        if (!applies || !rules[kind].check(&run, &finding.evidence))
            continue;
        is_deadlocked |= finding.evidence.is_deadlock && metrics->ending != ENDING_OUT_OF_HEAP;
        finding.evidence.header = metrics->header;
        if (run.program)
            place_finding(&finding, run.program);
        diagnosis->kinds |= finding_bit(kind);
        if (diagnosis->count < FINDING_LIMIT)
            diagnosis->findings[diagnosis->count++] = finding;
    }
}

Diagnosis diagnose(const Metrics *metrics, bool is_over)
{
    Diagnosis diagnosis = {0};
    add_findings(&diagnosis, metrics, is_over);
    return diagnosis;
}

Diagnosis diagnose_all(const RunMetrics *run, bool is_over)
{
    Diagnosis diagnosis = {0};
    for (int pool = 0; pool < run->count; pool++)
        add_findings(&diagnosis, run->pools[pool], is_over);
    drop_explained_standstill(&diagnosis);
    return diagnosis;
}

bool diagnosis_shares_remedy(const Diagnosis *diagnosis, int index)
{
    const Finding *finding = &diagnosis->findings[index], *next = finding + 1;
    Concern concern = finding_concern(finding->kind);
    return index + 1 < diagnosis->count && concern != CONCERN_CODE && next->pool == finding->pool &&
           finding_concern(next->kind) == concern;
}

const char *finding_name(FindingKind kind)
{
    return rules[kind].name;
}

Concern finding_concern(FindingKind kind)
{
    return rules[kind].concern;
}

FindingSet concern_findings(Concern concern)
{
    FindingSet kinds = 0;
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        kinds |= rules[kind].concern == concern ? finding_bit(kind) : 0;
    return kinds;
}
