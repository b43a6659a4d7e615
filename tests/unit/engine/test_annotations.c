// The annotations tell the explorer which states are the same. A wrong one loses outcomes silently,
// so the explorer is compared with a search that does not trust them.
//
// `make test-annotations` checks that these tests notice the loss of each annotation.
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/engine/reference_search.h"

// The most states that a search may take.
enum { CHOSEN_STATES = 100000, GENERATED_STATES = 1500 };
enum { REFERENCE_FACTOR = 20 }; // the reference may take this many times as many
enum { GENERATED_COUNT = 100 };

typedef struct {
    const char *text;
    Pruning pruning; // PRUNE_GENTLY stops between steps that PRUNE_FULLY takes together
} Case;

typedef struct {
    Findings findings;
    bool is_complete;
    uint64_t states;
} Explored;

static Explored explore(const Scenario *scenario, Pruning pruning, uint64_t state_limit)
{
    g_autoptr(Explorer) explorer =
        explorer_new(scenario, (ExploreOptions){.allowed = ~0U, .pruning = pruning});
    ExploreProgress progress = explorer_work(explorer, state_limit);
    Explored explored = {
        .findings = {.outcome_count = progress.outcome_count, .broken = progress.seen},
        .is_complete =
            progress.status == EXPLORE_COMPLETE && progress.outcome_count <= EXPLORE_OUTCOME_LIMIT,
        .states = progress.states};
    for (int i = 0; explored.is_complete && i < progress.outcome_count; i++)
        explored.findings.outcomes += explorer_outcome_key(explorer, i);
    return explored;
}

static void assert_same(const char *text, const Findings *found, const Findings *wanted)
{
    if (found->outcomes != wanted->outcomes)
        fail_msg("outcomes differ, %d for %d, in\n%s", found->outcome_count, wanted->outcome_count,
                 text);
    if (found->broken != wanted->broken)
        fail_msg("violations differ, %#x for %#x, in\n%s", found->broken, wanted->broken, text);
}

static void assert_agree(const char *text, const Explored *explored, const Reference *reference)
{
    if (reference->wrong_merge)
        fail_msg("merged states differ at %s in\n%s", site_name(reference->wrong_merge), text);
    if (explored->is_complete && reference->is_complete)
        assert_same(text, &explored->findings, &reference->findings);
}

static Explored assert_loses_nothing(Case tried)
{
    g_autoptr(Scenario) scenario = must_parse(tried.text);
    Explored explored = explore(scenario, tried.pruning, CHOSEN_STATES);
    Reference reference =
        reference_search(scenario, tried.pruning, REFERENCE_FACTOR * CHOSEN_STATES);
    assert_agree(tried.text, &explored, &reference);
    if (!explored.is_complete || !reference.is_complete)
        fail_msg("too many states in\n%s", tried.text);
    return explored;
}

TEST(thirty_outcomes_come_of_stats_beside_two_callers)
{
    const char *text = "pool core=1 max=2 queue=array(1) keepalive=1s\n"
                       "thread a\nexecute 2 x\nend\nthread a\nstats\nend\nexecute\n";
    assert_int_equal(assert_loses_nothing((Case){.text = text}).findings.outcome_count, 30);
}

// The comment over each says what a thread must remember in it. With factory=fails(0) tasks stay in
// the queue, which keeps a search small.
static const Case chosen[] = {
    // execute(): whether it saw RUNNING, and whether its recheck saw a worker
    {"pool core=1 queue=sync\nthread a\nshutdown\nend\nexecute 2 x\n"},
    {"pool core=1 factory=fails(0)\nthread a\nshutdown\nend\nexecute\n", PRUNE_GENTLY},
    {"pool core=1 queue=array(1) policy=retry(1s) factory=fails(0)\n"
     "thread a\nshutdownNow\nend\nexecute 2 x\n"},
    // addWorker(), getTask(), processWorkerExit(), tryTerminate(), shutdown(): the ctl that it read
    {"pool core=2\nthread a\nprestart\nend\nprestart\n"},
    {"pool core=1 max=2 queue=sync factory=fails(1)\nexecute 2 x\nset max=2\n"},
    {"pool core=0 max=1\nexecute 2 x\n"},
    {"pool core=1\nthread a\nprestart\nend\nshutdown\n"},
    // Whether the worker that it has built is a daemon
    {"pool core=1\nthread a\nset daemon=on\nend\nprestart\n"},
    // getTask(): whether it has timed out, and the keep-alive time that it read
    {"pool core=1 coretimeout=on keepalive=1s\nprestart\nset keepalive=2s\n"},
    // The policy that it read, and discard-oldest's round
    {"pool core=1 queue=eager(1)\nshutdown\nthread a\nset policy=discard\nend\nexecute\n"},
    {"pool core=1 queue=sync policy=discard-oldest factory=fails(0)\nexecute\n"},
    // setCorePoolSize(): by how much core grew, and how many workers it still wants
    {"pool core=0 max=1 factory=fails(0)\nthread a\nset core=1\nend\nexecute\nset core=1\n"},
    {"guard zero-worker-recheck off\npool core=0 max=2 factory=fails(1)\n"
     "thread a\nset core=2\nend\nexecute 2 x\n"},
    // shutdownNow(): the order of the drained tasks, and their number
    {"guard zero-worker-recheck off\npool core=0 max=1\n"
     "thread a\nexecute\nend\nexecute\nshutdownNow\n",
     PRUNE_GENTLY},
    {"pool core=0 max=1 policy=retry(1s) factory=fails(0)\n"
     "execute\nthread a\nshutdownNow\nend\nshutdownNow\n"},
    // The figures of toString()
    {"pool core=0 max=1\nthread a\nstats\nend\nexecute\n"},
    {"pool core=0 max=1\nexecute\nstats\n", PRUNE_GENTLY},
    // A statement's result, until it is logged
    {"pool core=1\nthread a\nshutdown\nend\nawait 1s\n", PRUNE_GENTLY},
    {"pool core=1\nsubmit\nget 1 1s\n", PRUNE_GENTLY},
    // How far a script or a task has come, and how the task ends
    {"pool core=1\nwait 1s\nwait 1s\n"},
    {"pool core=1\nexecute sleep 1s, sleep 1s\nshutdownNow\n"},
    // Whether a task threw, which its fate shows
    {"pool core=1 hooks=log\nexecute sleep 1s, throw\nshutdownNow\n", PRUNE_GENTLY},
    {"pool core=1\nsubmit sleep 1s, throw\nshutdownNow\nget 1\n"},
    // How many children it has forked
    {"pool core=1 queue=sync policy=caller-runs\nexecute fork(2 x )\nexecute\n"},
    // The retry thread: whether it was alone
    {"pool core=1 queue=sync policy=retry(1s) factory=fails(0)\nexecute\nwait 1s\n"},
    // The autotuner: the queue that it saw, the core that it wants, and whether max must rise
    {"pool core=1 factory=fails(0)\nautotune core=2..2 every=1s\nexecute\nremove 1\n"},
    {"pool core=1 max=4 factory=fails(0)\nautotune core=1..4 every=1s\nexecute\nset core=2\n"},
    {"pool core=1 factory=fails(0)\nautotune core=2..2 every=1s\nset max=2\n"},
};

TEST(chosen_scenarios_lose_nothing)
{
    for (size_t i = 0; i < G_N_ELEMENTS(chosen); i++)
        assert_loses_nothing(chosen[i]);
}

// Between them, these pass each REMEMBER_ONLY and STEP_FORGETS with something to forget.
static const Case forgetful[] = {
    {"pool core=1\nthread a\nshutdownNow\nend\nexecute\nshutdown\n"},
    {"pool core=0 max=1\nthread a\nset core=1\nend\nexecute 2 x\n"},
    {"pool core=0 max=1\nthread a\nshutdown\nend\nexecute\n"},
    {"pool core=1 queue=array(1) policy=retry(1s) factory=fails(0)\n"
     "thread a\nshutdownNow\nend\nexecute 2 x\n"},
    {"pool core=0 max=1 queue=array(1) policy=discard-oldest factory=fails(0)\n"
     "thread a\nexecute\nend\nexecute 2 x\n"},
    {"pool core=1\nautotune core=1..1 every=1s\nexecute shutdown, sleep 1s\n"},
    {"pool core=1 factory=fails(0)\nautotune core=2..2 every=1s\nexecute\n"},
    {"pool core=1\nexecute sleep 1s, sleep 1s\nshutdownNow\n", PRUNE_GENTLY},
    {"pool core=1\nthread a\nprestart\nprestart\nend\nthread a\nprestart\nprestart\nend\n",
     PRUNE_GENTLY},
    {"pool core=1\nthread a\nprestart\nend\nthread a\nprestart\nend\n", PRUNE_GENTLY},
};

// To forget too little costs only states. A new step changes the count too, and may be worth it.
TEST(state_count_stays_as_low_as_it_is)
{
    uint64_t states = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(forgetful); i++) {
        g_autoptr(Scenario) scenario = must_parse(forgetful[i].text);
        states += explore(scenario, forgetful[i].pruning, CHOSEN_STATES).states;
    }
    assert_int_equal(states, 10530);
}

static void compare_generated(char *(*generate)(Random *random))
{
    Random random = random_seeded(1);
    for (int compared = 0; compared < GENERATED_COUNT;) {
        g_autofree char *text = generate(&random);
        g_autoptr(Scenario) scenario = must_parse(text);
        Pruning pruning = random_below(&random, 3) ? PRUNE_FULLY : PRUNE_GENTLY;
        Explored explored = explore(scenario, pruning, GENERATED_STATES);
        if (!explored.is_complete)
            continue;
        Reference reference =
            reference_search(scenario, pruning, REFERENCE_FACTOR * GENERATED_STATES);
        assert_agree(text, &explored, &reference);
        compared += reference.is_complete;
    }
}

TEST(generated_scenarios_lose_nothing)
{
    compare_generated(tiny_scenario);
}

TEST(generated_programs_lose_nothing)
{
    compare_generated(tiny_program);
}

// The reference joins steps as the explorer does, so joins are checked by searches that make none.
// False if the scenario is too large for that.
static bool compare_with_single_steps(const char *text, uint64_t state_limit)
{
    g_autoptr(Scenario) scenario = must_parse(text);
    Explored joined = explore(scenario, PRUNE_FULLY, state_limit);
    bool has_compared = false;
    for (Pruning less = PRUNE_GENTLY; joined.is_complete && less <= PRUNE_NOTHING; less++) {
        Explored single = explore(scenario, less, REFERENCE_FACTOR * state_limit);
        if (!single.is_complete)
            break;
        // A mistake in the scenario stops every thread where it stands, even between joined steps.
        if (single.findings.broken & property_bit(PROPERTY_SCENARIO_ERROR))
            single.findings.outcomes = joined.findings.outcomes;
        assert_same(text, &joined.findings, &single.findings);
        has_compared = true;
    }
    return has_compared;
}

// The comment over each says why a join that is made elsewhere would lose something in it.
TEST(steps_stay_apart_where_others_can_come_between)
{
    static const char *const texts[] = {
        // The pool still runs
        "pool core=1 queue=sync policy=caller-runs\nthread a\nshutdown\nend\nexecute 2 x\n",
        // An interrupt is not one for idle workers
        "guard stop-interrupt-recheck off\npool core=1\nexecute sleep 1s\nshutdownNow\n",
        "pool core=1\nsubmit\nsubmit sleep 1s\ncancel 1\n",
        // No lock keeps a worker from its task between the look at its flag and the interrupt
        "guard trylock-before-interrupt off\npool core=1\nexecute sleep 1s\nshutdown\n",
        // TIDYING can be seen
        "pool core=1\nthread a\nstats\nend\nshutdown\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (!compare_with_single_steps(texts[i], CHOSEN_STATES / REFERENCE_FACTOR))
            fail_msg("too many states in\n%s", texts[i]);
}

TEST(joined_steps_lose_nothing_in_generated_scenarios)
{
    char *(*const generators[])(Random *) = {tiny_shutdown, tiny_scenario, tiny_program};
    Random random = random_seeded(2);
    for (int compared = 0; compared < GENERATED_COUNT;) {
        g_autofree char *text = generators[compared % G_N_ELEMENTS(generators)](&random);
        compared += compare_with_single_steps(text, GENERATED_STATES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chosen_scenarios_lose_nothing),
        cmocka_unit_test(generated_scenarios_lose_nothing),
        cmocka_unit_test(generated_programs_lose_nothing),
        cmocka_unit_test(steps_stay_apart_where_others_can_come_between),
        cmocka_unit_test(joined_steps_lose_nothing_in_generated_scenarios),
        cmocka_unit_test(thirty_outcomes_come_of_stats_beside_two_callers),
        cmocka_unit_test(state_count_stays_as_low_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
