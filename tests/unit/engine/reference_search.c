#include "tests/unit/engine/reference_search.h"

#include "engine/explore/fingerprint.h"
#include "engine/explore/hash.h"
#include "engine/explore/snapshot.h"
#include "engine/explore/transition.h"
#include "engine/explore/visited_set.h"

// A thread that polls can do so for ever, so a history ends after this many time-outs.
enum { TIMEOUTS_KEPT = 2 };
enum { THREADS_KEPT = 12, WIDEST = 2000 };

typedef struct {
    ThreadId thread;
    uint8_t timeouts;
    bool is_covered; // another state had this history with the same fingerprint, and follows it up
    uint64_t hash;
} History;

typedef struct {
    History of[THREADS_KEPT];
} Histories;

typedef struct {
    Snapshot *snapshot;
    Histories histories;
} Pending;

typedef struct {
    SearchState state;
    Histories histories; // of `state`
    Reduction reduction;
    GQueue pending;
    VisitedSet seen, outcomes;
    GHashTable *destinations; // of each move from each fingerprint
    Reference result;
} Search;

// A thread that has none takes a free one.
static History *history_of(Histories *histories, ThreadId thread)
{
    History *unused = NULL;
    for (History *history = histories->of; history < histories->of + THREADS_KEPT; history++) {
        if (history->thread == thread)
            return history;
        if (!history->thread && !unused)
            unused = history;
    }
    g_assert(unused);
    unused->thread = thread;
    return unused;
}

static void extend_history(void *histories, const Event *event)
{
    History *history = history_of(histories, event->thread);
    if (history->timeouts <= TIMEOUTS_KEPT) {
        history->timeouts += event->kind == FACT_TIMER;
        history->hash = HASH_PARTS(history->hash, event->step.site, event->step.result, event->task,
                                   event->other, (int64_t)hash_values(event));
    }
    if (event->has_ended)
        *history = (History){0};
}

// Not every step reports the settings that it reads.
static void add_settings(History *history, const Pool *pool)
{
    if (history->timeouts <= TIMEOUTS_KEPT)
        history->hash =
            HASH_PARTS(history->hash, pool->core_size, pool->max_size, pool->keep_alive,
                       pool->core_times_out, pool->policy->kind, (intptr_t)pool->factory);
}

// The state's fingerprint, with one thread set apart from those that could stand in for it.
static uint64_t fingerprint_marking(Search *search, ThreadRecord *record, uint64_t mark)
{
    uint64_t unmarked = record->history;
    record->history = hash_mix(unmarked, mark);
    uint64_t marked = fingerprint(&search->state, &search->reduction);
    record->history = unmarked;
    return marked;
}

static bool is_new_for_any_thread(Search *search)
{
    bool is_new = false;
    for (int i = 0; i < search->state.thread_count; i++) {
        ThreadRecord *record = &search->state.threads[i];
        History *history = history_of(&search->histories, record->id);
        if (!history->is_covered)
            history->is_covered =
                !visited_set_add(&search->seen, fingerprint_marking(search, record, history->hash));
        is_new |= !history->is_covered;
    }
    return is_new;
}

static void arrive(Search *search)
{
    SearchState *state = &search->state;
    if (runtime_next_time(state->explored.runtime) == FOREVER) {
        uint64_t outcome = monitor_outcome(&state->monitor, &state->explored) | 1;
        if (visited_set_add(&search->outcomes, outcome)) {
            search->result.findings.outcome_count++;
            search->result.findings.outcomes += outcome;
        }
    } else if (is_new_for_any_thread(search)) {
        Pending *pending = g_new(Pending, 1);
        *pending = (Pending){.snapshot = snapshot_take(state), .histories = search->histories};
        g_queue_push_tail(&search->pending, pending);
        search->result.states++;
    }
}

static bool leads_where_it_did(Search *search, uint64_t move, PropertySet broken)
{
    uint64_t destination = hash_mix(fingerprint(&search->state, &search->reduction), broken);
    void *known = g_hash_table_lookup(search->destinations, GSIZE_TO_POINTER(move));
    if (!known)
        g_hash_table_insert(search->destinations, GSIZE_TO_POINTER(move),
                            GSIZE_TO_POINTER(destination));
    return !known || known == GSIZE_TO_POINTER(destination);
}

// Returns how many places the transition offers.
static int try_transition(Search *search, const Pending *from, Transition transition)
{
    SearchState *state = &search->state;
    snapshot_restore(from->snapshot, state);
    search->histories = from->histories;
    ThreadRecord *mover = search_state_thread(state, transition.thread);
    Site site = mover ? mover->thread->site : SITE_NONE;
    bool is_checked = mover && !history_of(&search->histories, mover->id)->is_covered;
    uint64_t move = is_checked ? fingerprint_marking(search, mover, transition.place) : 0;
    if (mover)
        add_settings(history_of(&search->histories, mover->id),
                     explored_pool(&state->explored, mover->thread->pool));

    ExploreOptions options = {
        .allowed = ~0U, .observer = {.on_event = extend_history, .context = &search->histories}};
    TransitionResult made = transition_make(state, &search->reduction, &options, NULL, &transition);
    g_assert(!made.too_large);
    search->result.findings.broken |= made.broken;
    if (is_checked && !leads_where_it_did(search, move, made.broken))
        search->result.wrong_merge = site;
    arrive(search);
    return made.places;
}

static void search_from(Search *search, const Pending *from)
{
    Transition transitions[EXPLORE_THREAD_LIMIT + 1];
    snapshot_restore(from->snapshot, &search->state);
    int count = transition_choices(&search->state, &search->reduction, 0, transitions);
    for (int i = 0; i < count; i++)
        for (int places = 1; transitions[i].place < places; transitions[i].place++)
            places = try_transition(search, from, transitions[i]);
}

// Breadth-first meets a wrong merge early, and depth-first stays in the processor's cache.
static Pending *take_pending(Search *search)
{
    return search->pending.length < WIDEST ? g_queue_pop_head(&search->pending)
                                           : g_queue_pop_tail(&search->pending);
}

Reference reference_search(const Scenario *scenario, Pruning pruning, uint64_t state_limit)
{
    Search search = {.reduction = reduction_for(scenario, pruning, false),
                     .destinations = g_hash_table_new(NULL, NULL),
                     .result.is_complete = true};
    g_autoptr(Run) run = reduction_new_run(&search.reduction, scenario);
    // The explorer ignores which name the next worker will get, but a destination would show it.
    search.reduction.counts_threads |= search.reduction.names_threads;
    search_state_start(&search.state, scenario, run);
    search_state_update(&search.state);
    arrive(&search);
    for (Pending *from; (from = take_pending(&search));) {
        if (search.result.wrong_merge || search.result.states > state_limit)
            search.result.is_complete = false;
        else
            search_from(&search, from);
        snapshot_free(from->snapshot, &search.state);
        g_free(from);
    }
    g_hash_table_unref(search.destinations);
    visited_set_clear(&search.seen);
    visited_set_clear(&search.outcomes);
    search_state_clear(&search.state);
    return search.result;
}
