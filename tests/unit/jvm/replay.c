#include "tests/unit/jvm/replay.h"

#include "engine/interpreter/run.h"
#include "engine/recording/recording_file.h"
#include "tests/support/test.h"

#include <stdio.h>

enum { MOST = 64, CONTEXT = 20 }; // of threads or tasks in one pool's race; of steps to print

typedef enum { SAME, INTERRUPT_RACE, SECOND_SWEEP, OTHER_ORDER, DIFFERENT } Verdict;

typedef struct {
    const GArray *events;
    Run *run;
    ThreadId callers[MOST]; // as recorded, by their number in the model
    // The JDK keeps its workers in the order of their hashes, which only its loops give away.
    bool precedes[MOST][MOST];
    int ranks[MOST];
    bool is_in_set[MOST], is_interrupted[MOST];
    int queued, holds;
    Event got; // the model's latest step
} Replay;

static const Event *event_at(const Replay *replay, guint index)
{
    return &g_array_index(replay->events, Event, index);
}

static bool is_worker(ThreadId thread)
{
    return thread && thread_role(thread) == THREAD_WORKER;
}

static ThreadId in_model(Replay *replay, ThreadId thread)
{
    if (is_worker(thread))
        return thread;
    uint32_t number = 1;
    while (replay->callers[number] && replay->callers[number] != thread)
        number++;
    replay->callers[number] = thread;
    return thread_id(THREAD_SCRIPT, number);
}

// Main only waits, and a thread's own code is no step of the executor's.
static bool is_compared(const Event *event)
{
    Site site = event->step.site;
    return event->thread != thread_id(THREAD_SCRIPT, 0) && site != SITE_TIMER &&
           site != SITE_TERMINATE_SIGNAL &&
           (site_method(site) != METHOD_SCRIPT || site == SITE_SCRIPT_TASK);
}

static Scenario *scenario_for(Replay *replay, const TraceHeader *header)
{
    GString *scripts[MOST] = {0};
    for (guint i = 0; i < replay->events->len; i++) {
        const Event *event = event_at(replay, i);
        Site site = event->step.site;
        if (!is_compared(event) || is_worker(event->thread))
            continue;
        GString **script = &scripts[thread_number(in_model(replay, event->thread))];
        *script = *script ? *script : g_string_new(NULL);
        if (site == SITE_SCRIPT_TASK)
            g_string_append(*script, "execute\n");
        else if (event->step.result == RESULT_YES &&
                 (site == SITE_SHUTDOWN_LOCK || site == SITE_STOP_LOCK))
            g_string_append(*script, site == SITE_STOP_LOCK ? "shutdownNow\n" : "shutdown\n");
    }
    g_autofree char *pool = pool_spec_text(&header->pools[0]);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "jdk %d\n%s\n", header->jdk, pool);
    for (int i = 1; scripts[i]; i++) {
        g_string_append_printf(text, "thread t%d\n%send\n", i, scripts[i]->str);
        g_string_free(scripts[i], TRUE);
    }
    Scenario *scenario = scenario_parse_text(text->str, &(Problem){0});
    assert_non_null(scenario);
    return scenario;
}

static bool step(Replay *replay, ThreadId thread, int place)
{
    Move move = {.kind = MOVE_THREAD, .thread = thread, .place = place};
    bool has_moved;
    do
        has_moved = run_move(replay->run, &move, &replay->got);
    while (has_moved && !is_compared(&replay->got));
    return has_moved;
}

static int place_in_set(const Replay *replay, uint32_t worker)
{
    int place = 0;
    for (int other = 0; other < MOST; other++)
        place += replay->is_in_set[other] && replay->ranks[other] > replay->ranks[worker];
    return place;
}

static bool is_take(Site site)
{
    return site == SITE_GET_TAKE || site == SITE_GET_POLL;
}

static bool is_about_no_task(Site site)
{
    return site_method(site) == METHOD_TRY_TERMINATE || site_method(site) == METHOD_INTERRUPT_IDLE;
}

static bool is_same(const Event *real, const Event *got)
{
    // Main's wait for the end is not replayed, so nobody is there to be signalled.
    bool is_same_result =
        real->step.result == got->step.result || real->step.site == SITE_TERMINATE_DONE;
    return real->step.site == got->step.site && is_same_result && real->kind == got->kind &&
           (real->ctl == got->ctl || real->kind == FACT_REFUSED) &&
           (real->task == got->task || is_about_no_task(real->step.site)) &&
           real->other == got->other && real->fate == got->fate;
}

// In the JDK these take a lock: mainLock, or the queue's own.
static bool locks(Site site)
{
    return site_is(site, STEP_LOCKS) || site == SITE_GET_QUEUE || site == SITE_GET_LAST ||
           site == SITE_ADD_QUEUE || site == SITE_TERMINATE_QUEUE || site == SITE_EXIT_FLOOR;
}

// The step that a worker is in the middle of, if it has been interrupted.
static Site interrupted_at(const Replay *replay, guint index, ThreadId worker)
{
    if (!is_worker(worker) || !replay->is_interrupted[thread_number(worker)])
        return SITE_NONE;
    for (; index < replay->events->len; index++)
        if (event_at(replay, index)->thread == worker && is_compared(event_at(replay, index)))
            return event_at(replay, index)->step.site;
    return SITE_NONE;
}

static Verdict judge_difference(Replay *replay, guint index)
{
    const Event *real = event_at(replay, index), *got = &replay->got;
    bool looks_at_worker =
        real->step.site == SITE_IDLE_FLAG || real->step.site == SITE_STOP_STARTED;
    if (looks_at_worker && got->step.site == real->step.site && got->other != real->other) {
        bool *precedes = &replay->precedes[thread_number(real->other)][thread_number(got->other)];
        Verdict verdict = *precedes ? DIFFERENT : OTHER_ORDER;
        *precedes = true;
        return verdict;
    }
    // After drainTo(), the JDK removes whatever has come in since. Ours empties the queue once.
    if (real->step.site == SITE_STOP_RETURN && real->kind == FACT_DEQUEUED)
        return SECOND_SWEEP;
    // The real take() looks at the flag, and only later takes a task or throws. The real lock()
    // clears the flag while it waits, and sets it again after. Each of ours is one step.
    Site site =
        interrupted_at(replay, index, is_take(real->step.site) ? real->thread : real->other);
    bool meets_take = is_take(real->step.site) || looks_at_worker || real->kind == FACT_QUEUED;
    return (meets_take && is_take(site)) || (looks_at_worker && locks(site)) ? INTERRUPT_RACE
                                                                             : DIFFERENT;
}

static void note_step(Replay *replay, const Event *got)
{
    if (event_resizes_set(got) && got->other)
        replay->is_in_set[thread_number(got->other)] = got->kind == FACT_WORKER_JOINED;
    if (is_worker(got->thread))
        replay->is_interrupted[thread_number(got->thread)] = got->is_interrupted;
    if (got->kind == FACT_INTERRUPTED)
        replay->is_interrupted[thread_number(got->other)] = true;
    if (got->kind == FACT_QUEUED || got->kind == FACT_DEQUEUED || got->kind == FACT_DRAINED)
        replay->queued = got->kind == FACT_DRAINED ? 0 : got->queue.size;
    if (got->kind == FACT_MAIN_LOCK)
        replay->holds = got->main_lock.holds;
}

// Real waiters are woken in any order, and ours in turn. So where a real thread begins to wait, it
// is only checked that ours would, and ours begins when the wait is about to end.
static bool would_wait(const Replay *replay, const Event *real)
{
    if (real->wait.kind == WAIT_QUEUE)
        return replay->queued == 0;
    return real->wait.kind != WAIT_MAIN_LOCK || replay->holds > 0;
}

static bool fire_timer_of(Replay *replay, ThreadId thread)
{
    while (run_move(replay->run, &(Move){.kind = MOVE_TIMER}, &replay->got))
        if (replay->got.thread == thread)
            return true;
    return false;
}

static Verdict replay_step(Replay *replay, guint index)
{
    const Event *real = event_at(replay, index);
    ThreadId thread = in_model(replay, real->thread);
    replay->got = (Event){0};
    if (real->step.result == RESULT_WAITS)
        return would_wait(replay, real) ? SAME : DIFFERENT;
    bool has_waited = true;
    if (real->kind == FACT_QUEUED && real->other)
        has_waited = step(replay, real->other, 0) && replay->got.waits;
    int place =
        real->kind == FACT_WORKER_JOINED ? place_in_set(replay, thread_number(real->other)) : 0;
    bool has_stepped = has_waited && step(replay, thread, place);
    if (has_stepped && real->step.result == RESULT_TIMED_OUT && replay->got.waits)
        has_stepped = fire_timer_of(replay, thread) && step(replay, thread, 0);
    if (!has_stepped || !is_same(real, &replay->got))
        return judge_difference(replay, index);
    note_step(replay, &replay->got);
    return SAME;
}

static void rank_workers(Replay *replay)
{
    memset(replay->ranks, 0, sizeof replay->ranks);
    for (int rank = 1; rank < MOST; rank++) {
        for (int worker = 1; worker < MOST; worker++) {
            bool is_next = !replay->ranks[worker];
            for (int other = 1; other < MOST && is_next; other++)
                is_next = replay->ranks[other] || !replay->precedes[other][worker];
            if (is_next) {
                replay->ranks[worker] = rank;
                break;
            }
        }
    }
}

static void print_step(const char *whose, const Event *event)
{
    printf("  %-5s thread %x %s: result %d, kind %d, ctl %08x, task %u, other %x\n", whose,
           event->thread, site_name(event->step.site), event->step.result, event->kind,
           (unsigned)event->ctl, event->task, event->other);
}

static Verdict replay_once(Replay *replay, const Scenario *scenario, int64_t *steps)
{
    g_autoptr(Run) run = run_new(scenario, (RunOptions){.interactive = true});
    replay->run = run;
    memset(replay->is_in_set, 0, sizeof replay->is_in_set);
    memset(replay->is_interrupted, 0, sizeof replay->is_interrupted);
    replay->queued = replay->holds = 0;
    rank_workers(replay);
    step(replay, thread_id(THREAD_SCRIPT, 0), 0);
    *steps = 0;
    for (guint i = 0; i < replay->events->len; i++) {
        Verdict verdict = is_compared(event_at(replay, i)) ? replay_step(replay, i) : SAME;
        for (guint before = i - MIN(i, CONTEXT); verdict == DIFFERENT && before <= i; before++)
            print_step("real", event_at(replay, before));
        if (verdict == DIFFERENT)
            print_step("ours", &replay->got);
        if (verdict != SAME)
            return verdict;
        *steps += is_compared(event_at(replay, i));
    }
    return SAME;
}

static void keep_event(void *events, const Event *event)
{
    g_array_append_vals(events, event, 1);
}

static void replay_pool(const GArray *entries, uint32_t pool, ReplayTotals *totals)
{
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_autoptr(Recording) recording =
        recording_new((RecordingSetup){.observer = {.on_event = keep_event, .context = events}});
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        RecordKind kind = entry->record.kind;
        if (kind == RECORD_START || kind == RECORD_END ||
            (kind > RECORD_DUMP_END && entry->record.owner == pool))
            assert_true(recording_take(recording, entry, &(Problem){0}));
    }
    Replay replay = {.events = events};
    g_autoptr(Scenario) scenario = scenario_for(&replay, recording_header(recording));
    Verdict verdict = OTHER_ORDER;
    int64_t steps = 0;
    while (verdict == OTHER_ORDER)
        verdict = replay_once(&replay, scenario, &steps);
    if (verdict == DIFFERENT) {
        g_autofree char *line = pool_spec_text(&recording_header(recording)->pools[0]);
        printf("  that was pool %u: %s\n", pool, line);
    }
    totals->pools++;
    totals->steps += steps;
    totals->replayed += verdict == SAME;
    totals->interrupt_races += verdict == INTERRUPT_RACE;
    totals->second_sweeps += verdict == SECOND_SWEEP;
}

static bool reads_ctl(RecordKind kind)
{
    static const bool reads[RECORD_KIND_COUNT] = {
        [RECORD_EXECUTE_CORE] = true,    [RECORD_EXECUTE_REREAD] = true,
        [RECORD_EXECUTE_RECHECK] = true, [RECORD_ADD_CHECK] = true,
        [RECORD_ADD_RECHECK] = true,     [RECORD_ADD_JOIN] = true,
        [RECORD_WORKER_STATE] = true,    [RECORD_WORKER_RECHECK] = true,
        [RECORD_GET_CHECK] = true,       [RECORD_EXIT_STATE] = true,
        [RECORD_TERMINATE_CHECK] = true, [RECORD_ADVANCE_READ] = true,
        [RECORD_AWAIT_CHECK] = true};
    return reads[kind];
}

// Each read must give what was last written, and a CAS must win just if it expected that.
static void check_ctl(const GArray *entries, uint32_t pool, ReplayTotals *totals)
{
    Ctl ctl = ctl_of(STATE_RUNNING, 0);
    for (guint i = 0; i < entries->len; i++) {
        const Record *record = &g_array_index(entries, Entry, i).record;
        RecordKind kind = record->kind;
        bool is_cas = kind == RECORD_ADD_CAS || kind == RECORD_DECREMENT_CAS ||
                      kind == RECORD_TERMINATE_CAS || kind == RECORD_ADVANCE_CAS;
        if (record->owner != pool || !(is_cas || reads_ctl(kind) || kind == RECORD_DECREMENT ||
                                       kind == RECORD_TERMINATE_DONE))
            continue;
        bool is_in_order = (Ctl)record->value == ctl - (kind == RECORD_DECREMENT);
        if (is_cas)
            is_in_order = record->extra ? (Ctl)record->subject == ctl
                                        : is_in_order && (Ctl)record->subject != ctl;
        else if (kind == RECORD_TERMINATE_DONE)
            is_in_order = run_state_of(ctl) == STATE_TIDYING;
        totals->ctl_values++;
        totals->ctl_out_of_order += !is_in_order;
        ctl = (Ctl)record->value;
    }
}

static bool keep_entry(void *entries, const Entry *entry, Problem *problem G_GNUC_UNUSED)
{
    Entry copy = *entry;
    copy.text = entry->text ? g_memdup2(entry->text, entry->length + 1) : NULL;
    g_array_append_val((GArray *)entries, copy);
    return true;
}

static void clear_entry(void *entry)
{
    g_free((char *)((Entry *)entry)->text);
}

void replay_recording(const char *path, ReplayTotals *totals)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    assert_true(recording_file_read(path, (EntryReader){keep_entry, entries}, &(Problem){0}));
    for (guint i = 0; i < entries->len; i++) {
        const Record *record = &g_array_index(entries, Entry, i).record;
        if (record->kind == RECORD_POOL) {
            check_ctl(entries, record->owner, totals);
            replay_pool(entries, record->owner, totals);
        }
    }
}
