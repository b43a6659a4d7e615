#include "engine/explore/explore.h"
#include "engine/scenario/format.h"
#include "lessons/builtin/guard_race.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

#define CALLER(body) "thread caller\n execute " body "\nend\n"
#define CLOSER(statement) "thread closer\n " statement "\nend\n"
#define POOL(core, max) "pool core=" #core " max=" #max " queue=array(1)\n"
#define OFF(guard) "guard " guard " off\n"
#define SAFE PROPERTY_COUNT

static void keep_last(void *last, const Event *event)
{
    *(Event *)last = *event;
}

// The schedule's text, followed on a fresh run, must come to the very step that the moves end on.
static void assert_replays(const char *text, const MoveLog *moves)
{
    g_autoptr(Scenario) scenario = must_parse(text);
    Event expected = {0}, event = {0};
    g_autoptr(Run) direct = run_new(scenario, (RunOptions){0});
    move_log_free(move_log_replay(moves, moves->steps, direct,
                                  (Observer){.on_event = keep_last, .context = &expected}));

    g_autofree char *schedule = move_log_text(moves, scenario);
    assert_true(scenario_set_schedule(scenario, schedule, &(Problem){0}));
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    ScheduleReader reader = schedule_reader_start(scenario);
    StepNumber steps = 0;
    for (Move move; !schedule_reader_is_done(&reader); steps++)
        assert_true(schedule_reader_step(&reader, run, &move, &event));
    assert_int_equal(steps, moves->steps);
    assert_int_equal(event.step.site, expected.step.site);
    assert_int_equal(event.thread, expected.thread);
    assert_int_equal(event.previous, expected.previous);
}

static void assert_verdict(const char *text, PropertySet allowed, Property expected)
{
    g_autoptr(Scenario) scenario = must_parse(text);
    g_autoptr(Explorer) explorer = explorer_new(scenario, (ExploreOptions){.allowed = allowed});
    ExploreProgress progress = explorer_work(explorer, UINT64_MAX);
    Property found = progress.status == EXPLORE_FOUND ? progress.property : SAFE;
    if (found != expected)
        fail_msg("found %s in\n%s", found == SAFE ? "nothing" : property_name(found), text);
    assert_int_equal(progress.status, expected == SAFE ? EXPLORE_COMPLETE : EXPLORE_FOUND);
    if (expected != SAFE) {
        g_autoptr(MoveLog) moves = explorer_found(explorer);
        assert_replays(text, moves);
    }
}

TEST(finds_both_races_of_the_jdk)
{
    const char *rollback = POOL(1, 1) CALLER("") CALLER("") "shutdown\n";
    assert_verdict(rollback, 0, PROPERTY_JDK_ROLLBACK_RACE);
    assert_verdict(rollback, property_bit(PROPERTY_JDK_ROLLBACK_RACE), SAFE);
    const char *oldest =
        "pool core=1 queue=array(1) policy=discard-oldest\n" CLOSER("shutdown") "execute 3 x\n";
    assert_verdict(oldest, 0, PROPERTY_JDK_DISCARD_OLDEST_RACE);
    assert_verdict(oldest, property_bit(PROPERTY_JDK_DISCARD_OLDEST_RACE), SAFE);
}

TEST(each_guard_closes_its_race)
{
    static const Property without[GUARD_COUNT] = {
        [GUARD_RECHECK_AFTER_OFFER] = PROPERTY_TASK_LOST,
        [GUARD_ZERO_WORKER_RECHECK] = PROPERTY_TASK_LOST,
        [GUARD_LOCK_STARTS_NEGATIVE] = PROPERTY_TASK_INTERRUPTED,
        [GUARD_TRYLOCK_BEFORE_INTERRUPT] = PROPERTY_TASK_INTERRUPTED,
        [GUARD_LOCK_NOT_REENTRANT] = PROPERTY_TASK_INTERRUPTED,
        [GUARD_LAST_WORKER_STAYS] = PROPERTY_TASK_LOST,
        [GUARD_CTL_CAS] = PROPERTY_COUNT_ABOVE_MAX,
        [GUARD_RECHECK_UNDER_MAINLOCK] = PROPERTY_LATE_WORKER,
        [GUARD_TERMINATE_RELAY] = PROPERTY_NEVER_TERMINATES,
        [GUARD_REPLACE_ON_EXIT] = PROPERTY_TASK_LOST,
        [GUARD_CLEAR_STALE_INTERRUPT] = PROPERTY_TASK_INTERRUPTED,
        [GUARD_STOP_INTERRUPT_RECHECK] = PROPERTY_STOP_MISSES_TASK,
    };
    for (int guard = 0; guard < GUARD_COUNT; guard++) {
        const char *text = guard_race_text((Guard)guard);
        g_autoptr(Scenario) scenario = must_parse(text);
        assert_true(scenario->guards_off & guard_bit((Guard)guard));
        assert_verdict(text, property_jdk_races(), without[guard]);
        scenario->guards_off = 0;
        scenario_drop_schedule(scenario);
        g_autofree char *guarded = scenario_text(scenario);
        assert_verdict(guarded, property_jdk_races(), SAFE);
    }
}

TEST(some_guards_close_a_second_race)
{
    assert_verdict(OFF("ctl-cas") POOL(1, 1) CALLER("") "shutdown\n", 0, PROPERTY_STATE_FALLS);
    assert_verdict(POOL(0, 1) CALLER("") CALLER(""), 0, SAFE);
    assert_verdict(OFF("replace-on-exit") POOL(0, 1) CALLER("") CALLER(""), 0, PROPERTY_TASK_LOST);
}

TEST(replacement_covers_for_the_last_worker_leaving)
{
    assert_verdict(OFF("last-worker-stays") POOL(0, 1) CALLER("") CALLER("") "shutdown\n",
                   property_jdk_races(), SAFE);
}

TEST(without_the_recheck_under_the_lock_no_task_is_lost)
{
    assert_verdict(OFF("recheck-under-mainlock") POOL(1, 1) CALLER("") CALLER("") "shutdown\n",
                   property_bit(PROPERTY_LATE_WORKER), SAFE);
}

TEST(finds_tasks_and_callers_that_wait_for_ever)
{
    assert_verdict("pool core=1\nsubmit join()\n", 0, PROPERTY_DEADLOCK);
    assert_verdict("pool core=1 queue=sync policy=discard\nsubmit 2 x\nget 2\n", 0,
                   PROPERTY_DEADLOCK);
    assert_verdict("pool core=1 factory=fails(0)\nexecute\n", 0, PROPERTY_TASK_LOST);
}

TEST(the_retry_thread_may_end_and_come_back_at_any_step)
{
    assert_verdict("pool core=1 queue=sync policy=retry(1s) daemon=on\nexecute 3 x\n", 0, SAFE);
}

TEST(random_scenarios_break_nothing_that_the_guards_protect)
{
    Random random = random_seeded(5);
    for (int round = 0; round < 60; round++) {
        g_autofree char *text = random_scenario(&random);
        g_autoptr(Scenario) scenario = must_parse(text);
        PropertySet allowed = property_jdk_races() | property_bit(PROPERTY_DEADLOCK) |
                              property_bit(PROPERTY_SCENARIO_ERROR);
        // Neither a null thread nor Tomcat's second offer is followed by a look for workers.
        if (scenario->pools[0].factory_limit != UNBOUNDED || scenario->pools[0].grows_first)
            allowed |= property_bit(PROPERTY_TASK_LOST) | property_bit(PROPERTY_NEVER_TERMINATES);
        g_autoptr(Explorer) explorer = explorer_new(scenario, (ExploreOptions){.allowed = allowed});
        ExploreProgress progress = explorer_work(explorer, 5000);
        if (progress.status == EXPLORE_FOUND)
            fail_msg("%s in\n%s", property_name(progress.property), text);
        assert_true(progress.status == EXPLORE_SEARCHING || progress.status == EXPLORE_COMPLETE);
    }
}

TEST(gives_up_honestly)
{
    g_autoptr(Scenario) wide = must_parse(POOL(2, 4) CALLER("3 x") CALLER("3 x") "shutdownNow\n");
    g_autoptr(Explorer) short_of_memory =
        explorer_new(wide, (ExploreOptions){.allowed = ~0U, .memory_limit = 1 << 20});
    ExploreProgress progress = explorer_work(short_of_memory, UINT64_MAX);
    assert_int_equal(progress.status, EXPLORE_OUT_OF_MEMORY);
    assert_in_range(progress.bytes, 1 << 18, 1 << 20);

    g_autoptr(Scenario) many = must_parse("pool core=1 factory=fails(0) queue=sync\nburst 65 x\n");
    g_autoptr(Explorer) too_many = explorer_new(many, (ExploreOptions){0});
    assert_int_equal(explorer_work(too_many, UINT64_MAX).status, EXPLORE_TOO_LARGE);
}

typedef struct {
    bool pairs[SITE_COUNT][RESULT_COUNT][SITE_COUNT];
    uint64_t outcomes; // a sum, since they come in any order
    PropertySet broken;
    uint64_t states;
} Coverage;

// The pruned search never lets a thread queue for a lock, so those rounds are left out.
static void note_pair(void *context, const Event *event)
{
    bool queues = event->waits == WAIT_MAIN_LOCK || event->waits == WAIT_WORKER_LOCK;
    if (!queues)
        ((Coverage *)context)->pairs[event->step.site][event->step.result][event->step.next] = true;
}

static Coverage *cover(const Scenario *scenario, Pruning pruning)
{
    Coverage *coverage = g_new0(Coverage, 1);
    ExploreOptions options = {.allowed = ~0U,
                              .pruning = pruning,
                              .observer = {.on_event = note_pair, .context = coverage}};
    g_autoptr(Explorer) explorer = explorer_new(scenario, options);
    ExploreProgress progress = explorer_work(explorer, UINT64_MAX);
    assert_int_equal(progress.status, EXPLORE_COMPLETE);
    assert_in_range(progress.outcome_count, 1, EXPLORE_OUTCOME_LIMIT);
    for (int i = 0; i < progress.outcome_count; i++)
        coverage->outcomes += explorer_outcome_key(explorer, i);
    coverage->broken = progress.seen;
    coverage->states = progress.states;
    return coverage;
}

static void assert_same_coverage(const char *text, Pruning reference)
{
    g_autoptr(Scenario) scenario = must_parse(text);
    g_autofree Coverage *whole = cover(scenario, reference);
    g_autofree Coverage *pruned = cover(scenario, PRUNE_FULLY);
    for (int site = 0; site < SITE_COUNT; site++)
        for (int result = 0; result < RESULT_COUNT; result++)
            for (int next = 0; next < SITE_COUNT; next++)
                if (whole->pairs[site][result][next] != pruned->pairs[site][result][next])
                    fail_msg("%s %s then %s differs in\n%s", site_name((Site)site),
                             result_name((Result)result), site_name((Site)next), text);
    if (whole->outcomes != pruned->outcomes || whole->broken != pruned->broken)
        fail_msg("the outcomes or the violations differ in\n%s", text);
    assert_true(pruned->states < whole->states);
}

TEST(pruning_keeps_every_outcome_and_every_pair_of_steps)
{
    static const char *const small[] = {
        POOL(0, 1) "execute\n",
        POOL(0, 1) "execute 2 x\n",
        POOL(1, 1) CALLER("") CALLER(""),
        POOL(1, 1) CALLER("") "shutdown\n",
        POOL(1, 1) "execute sleep 1s\nshutdownNow\n",
        POOL(1, 1) "submit sleep 1s\ncancel 1\nget 1\n",
        POOL(1, 1) "execute throw\nexecute\n",
        POOL(1, 1) "execute\nset coretimeout=on\n",
        POOL(1, 1) "execute\nstats\n",
        "pool core=1 queue=sync policy=caller-runs\nexecute 3 x\n",
        OFF("lock-starts-negative") POOL(1, 1) "execute\nshutdown\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(small); i++)
        assert_same_coverage(small[i], PRUNE_NOTHING);
}

TEST(joined_steps_and_symmetry_lose_nothing_on_larger_scenarios)
{
    static const char *const larger[] = {
        POOL(1, 1) CALLER("") CALLER("") "shutdown\n",
        POOL(1, 2) "execute 3 x\n",
        POOL(2, 2) "prestartAll\nexecute\nshutdown\n",
        POOL(2, 2) "submit join(sleep 1s)\nshutdownNow\n",
        "pool core=1 queue=array(1) policy=discard-oldest\n" CLOSER("shutdown") "execute 3 x\n",
        "pool core=1 queue=sync policy=retry(1s)\nexecute 2 x\nshutdown\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(larger); i++)
        assert_same_coverage(larger[i], PRUNE_GENTLY);
}

#define TWO_POOLS "pool single as a\npool single as b\n"

TEST(finds_pools_that_wait_for_each_other)
{
    assert_verdict(TWO_POOLS "a.execute b.join()\nb.execute a.join()\n", 0, PROPERTY_DEADLOCK);
    assert_verdict(TWO_POOLS "a.execute b.join()\nb.execute\nb.shutdown\n", property_jdk_races(),
                   SAFE);
}

TEST(searches_a_scheduled_pool)
{
    const char *late = "pool scheduled(1)\n" CLOSER("shutdown") "delay 1s:\n";
    assert_verdict(late, 0, PROPERTY_JDK_SCHEDULE_RACE);
    assert_verdict(late, property_jdk_races(), SAFE);
    assert_verdict("pool scheduled(2)\n" CLOSER("shutdown") "scheduleAtFixedRate 1s:\n", 0, SAFE);
    assert_verdict(
        "pool scheduled(1) remove-on-cancel=on\ndelay 1s:\n" CLOSER("shutdown") "cancel 1\n", 0,
        SAFE);
}

TEST(finds_that_a_blocking_policy_can_strand_a_task)
{
    assert_verdict("pool core=1 queue=array(1) policy=block\n" CLOSER("shutdown") "execute\n", 0,
                   PROPERTY_TASK_LOST);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_both_races_of_the_jdk),
        cmocka_unit_test(each_guard_closes_its_race),
        cmocka_unit_test(some_guards_close_a_second_race),
        cmocka_unit_test(replacement_covers_for_the_last_worker_leaving),
        cmocka_unit_test(without_the_recheck_under_the_lock_no_task_is_lost),
        cmocka_unit_test(finds_tasks_and_callers_that_wait_for_ever),
        cmocka_unit_test(the_retry_thread_may_end_and_come_back_at_any_step),
        cmocka_unit_test(random_scenarios_break_nothing_that_the_guards_protect),
        cmocka_unit_test(gives_up_honestly),
        cmocka_unit_test(pruning_keeps_every_outcome_and_every_pair_of_steps),
        cmocka_unit_test(joined_steps_and_symmetry_lose_nothing_on_larger_scenarios),
        cmocka_unit_test(finds_pools_that_wait_for_each_other),
        cmocka_unit_test(searches_a_scheduled_pool),
        cmocka_unit_test(finds_that_a_blocking_policy_can_strand_a_task),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
