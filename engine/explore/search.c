#include "engine/explore/search.h"

#include "engine/interpreter/header.h"
#include "engine/runtime/host.h"

enum { STATES_PER_LOOK = 256 };

static void keep_event(void *context, const Event *event)
{
    Witness *witness = context;
    g_array_append_vals(witness->events, event, 1);
    ledger_apply(witness->ledger, event);
}

// Takes the moves over.
static Witness *witness_new(const Scenario *scenario, MoveLog *moves, bool is_outcome)
{
    Witness *witness = g_new(Witness, 1);
    *witness = (Witness){.schedule = move_log_text(moves, scenario),
                         .events = g_array_new(FALSE, FALSE, sizeof(Event)),
                         .ledger = ledger_new(true)};
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    Observer keeper = {.on_event = keep_event, .context = witness};
    move_log_free(move_log_replay(moves, moves->steps, run, keeper));
    witness->summary = run_summary(run);
    witness->summary.problem = NULL; // it goes with the run
    // The search's horizon is nearer than a run's, so this run may not have reached its own.
    witness->is_cut_off = is_outcome && (witness->summary.ending == ENDING_HORIZON ||
                                         runtime_next_time(run_runtime(run)) != FOREVER);
    move_log_free(moves);
    return witness;
}

static void witness_free(void *pointer)
{
    Witness *witness = pointer;
    if (!witness)
        return;
    g_free(witness->schedule);
    g_array_unref(witness->events);
    ledger_free(witness->ledger);
    g_free(witness);
}

ExploreSearch *search_new(const Scenario *scenario, ExploreOptions options, bool wants_all_outcomes)
{
    ExploreSearch *search = g_new(ExploreSearch, 1);
    *search = (ExploreSearch){.scenario = scenario,
                              .header = scenario_header(scenario),
                              .options = options,
                              .wants_all_outcomes = wants_all_outcomes,
                              .outcomes = g_ptr_array_new_with_free_func(witness_free),
                              .explorer = explorer_new(scenario, options)};
    return search;
}

void search_free(ExploreSearch *search)
{
    g_clear_pointer(&search->explorer, explorer_free);
    witness_free(search->violation);
    g_ptr_array_unref(search->outcomes);
    header_unref(search->header);
    g_free(search);
}

void search_stop(ExploreSearch *search)
{
    if (!search->explorer)
        return;
    search->has_all_outcomes = search->latest.status == EXPLORE_COMPLETE;
    if (search->verdict == VERDICT_PENDING) {
        search->verdict = search->has_all_outcomes ? VERDICT_SAFE : VERDICT_INCOMPLETE;
        search->deciding = search->latest;
    }
    for (int i = 0; i < MIN(search->latest.outcome_count, EXPLORE_OUTCOME_LIMIT); i++)
        g_ptr_array_add(search->outcomes,
                        witness_new(search->scenario, explorer_outcome(search->explorer, i), true));
    g_clear_pointer(&search->explorer, explorer_free);
}

bool search_lacks_guard_race(const ExploreSearch *search)
{
    return search->scenario->guards_off &&
           (!search->violation || property_bit(search->deciding.property) & property_jdk_races());
}

static void note_violation(ExploreSearch *search)
{
    search->verdict = VERDICT_VIOLATION;
    search->deciding = search->latest;
    witness_free(search->violation);
    search->violation = witness_new(search->scenario, explorer_found(search->explorer), false);
    g_clear_pointer(&search->explorer, explorer_free);
    if (search->wants_all_outcomes) {
        ExploreOptions onward = search->options;
        bool wants_another = search->prefers_guard_race && search_lacks_guard_race(search);
        onward.allowed |= wants_another ? property_jdk_races() : ~(PropertySet)0;
        search->explorer = explorer_new(search->scenario, onward);
        search->latest = explorer_work(search->explorer, 0);
    }
}

static void search_on(ExploreSearch *search, uint64_t states)
{
    search->latest = explorer_work(search->explorer, states);
    if (search->latest.status == EXPLORE_FOUND)
        note_violation(search);
    else if (search->latest.status != EXPLORE_SEARCHING)
        search_stop(search);
}

bool search_work(ExploreSearch *search, Nanos duration)
{
    Nanos deadline = nanos_add(nanos_now(), duration);
    while (search->explorer && nanos_now() < deadline)
        search_on(search, STATES_PER_LOOK);
    return search->explorer;
}

void search_within(ExploreSearch *search, uint64_t states)
{
    search_on(search, states);
    search_stop(search);
}
