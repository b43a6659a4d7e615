#include "engine/driver/checkpoints.h"
#include "engine/driver/saved_run.h"
#include "engine/interpreter/header.h"
#include "engine/interpreter/interpreter.h"
#include "engine/runtime/host.h"
#include "engine/session/session.h"
#include "engine/trace/fields.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/engine/learner.h"

enum { ROUNDS = 300, STEP_BOUND = 3000 };

static void assert_pool_matches(const PoolView *pool, const PoolStats *run_says)
{
    assert_int_equal(run_state_of(pool->ctl), run_says->state);
    assert_int_equal(pool->queued, run_says->queued);
    // test_forkjoin_and_virtual.c has the executors whose getters count in other ways.
    if (pool_steals(pool))
        return;
    assert_int_equal(pool->set_size, run_says->set_size);
    assert_int_equal(pool->largest, run_says->largest_pool_size);
    assert_int_equal(pool->completed, run_says->completed_task_count);
    if (as_thread_pool(pool))
        assert_int_equal(pool->active, run_says->active_count);
}

static void assert_leader_matches(const View *view, const Run *run, PoolId id)
{
    const Interpreter *interpreter = run_runtime(run)->visitor.context;
    const ScheduledPool *scheduled = interpreter->pools[id].scheduled;
    if (!scheduled)
        return;
    assert_int_equal(as_thread_pool(&view->pools[id])->leader, rt_id(scheduled->queue.leader));
    if (scheduled->queue.heap.count)
        assert_int_equal(queue_view_due(pool_queue(&view->pools[id], 0), 0)->at,
                         heap_earliest(&scheduled->queue.heap)->deadline);
}

static void assert_view_matches_run(const View *view, const Run *run)
{
    RunSummary run_says = run_summary(run);
    for (int i = 0; i < view->header->pool_count; i++) {
        assert_pool_matches(&view->pools[i], &run_says.pools[i]);
        assert_leader_matches(view, run, (PoolId)i);
    }
    assert_int_equal(view_first_pool(view)->threads_created, run_says.threads_created);
    int running = 0;
    for (int i = 0; i < view_thread_count(view); i++)
        running += view_thread_at(view, i)->task_running;
    assert_int_equal(view->running, running);
    for (int i = 0; i < view_thread_count(view) && !view->ending; i++) {
        const ThreadView *thread = view_thread_at(view, i);
        const Thread *ready = runtime_ready_thread(run_runtime(run), thread->id);
        assert_int_equal(thread_may_step(thread), ready != NULL);
        if (ready) {
            assert_int_equal(thread->next, ready->site);
            assert_int_equal(thread->interrupt, ready->interrupt);
        }
    }
}

TEST(the_view_agrees_with_the_executor_at_every_step_of_any_schedule)
{
    Random random = random_seeded(1);
    for (int round = 0; round < 4 * ROUNDS; round++) {
        g_autofree char *text = (round % 4 ? random_program : random_scenario)(&random);
        g_autoptr(Scenario) scenario = must_parse(text);
        scenario->seed = (uint64_t)round;
        assert_true(scenario_set_schedule(scenario, round % 3 ? "random" : "", &(Problem){0}));
        g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
        g_autoptr(TraceHeader) header = scenario_header(scenario);
        g_autoptr(View) view = view_new(header);
        ScheduleReader reader = schedule_reader_start(scenario);
        Move move;
        for (Event event;
             view->step < STEP_BOUND && schedule_reader_step(&reader, run, &move, &event);) {
            const ThreadView *stepper = view_thread(view, event.thread);
            assert_true(event.kind == FACT_TIMER || event.kind == FACT_HALTED ||
                        event.step.site == stepper->next);
            assert_null(event_invalid_field(&event, header, view->tasks_created));
            view_apply(view, &event);
            assert_view_matches_run(view, run);
        }
    }
}

static uint64_t pool_digest(const PoolView *pool)
{
    uint64_t hash =
        hash_mix((uint32_t)pool->ctl, (uint64_t)pool->outcome_count << 32 | pool->call.task);
    for (int queue = 0; queue < pool_queue_count(pool); queue++)
        for (int i = 0; i < queue_view_size(pool_queue(pool, queue)); i++)
            hash = hash_mix(hash, queue_view_task(pool_queue(pool, queue), i));
    return hash;
}

static uint64_t digest(const View *view)
{
    uint64_t hash = view->step;
    for (int i = 0; i < view->header->pool_count; i++)
        hash = hash_mix(hash, pool_digest(&view->pools[i]));
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i);
        int64_t parts[] = {thread->id,   thread->next,     thread->waits,     thread->task,
                           thread->lock, thread->deadline, thread->last.time, thread->span_count};
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
            hash = hash_mix(hash, (uint64_t)parts[part]);
    }
    return hash;
}

TEST(a_step_looks_the_same_however_it_is_reached)
{
    enum { STEPS = 20000 };
    g_autoptr(Session) session =
        session_open(must_parse("pool core=2 max=6 keepalive=50ms queue=array(9)\n"
                                "load rate=100/s for 60s: sleep exp(40ms)\n"),
                     false);
    static uint64_t digests[STEPS];
    for (StepNumber step = 0; step < STEPS; step++) {
        digests[step] = digest(session_view(session));
        assert_true(session_forward(session));
    }
    Random random = random_seeded(2);
    for (int jump = 0; jump < 500; jump++) {
        StepNumber step = random_below(&random, STEPS);
        session_seek(session, step);
        assert_int_equal(digest(session_view(session)), digests[step]);
    }
}

TEST(main_is_known_to_have_ended_however_many_workers_end_after_it)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool cached\nexecute 20 x sleep 1s\n"), false);
    while (session_forward(session)) {
    }
    assert_true(session_view(session)->ended_count > VIEW_ENDED_THREADS);
    const ThreadView *caller = view_thread(session_view(session), thread_id(THREAD_SCRIPT, 0));
    assert_true(caller && caller->ended);
}

TEST(a_saved_run_replays_exactly)
{
    Random random = random_seeded(3);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_scenario(&random);
        g_autoptr(Session) session = session_open(must_parse(text), false);
        for (int i = 0; i < 40; i++)
            learner_move_at_random(session, &random);
        g_autofree char *saved = session_save(session);
        g_autoptr(Session) again = session_open(must_parse(saved), false);
        g_autofree char *saved_unplayed = session_save(again);
        assert_string_equal(saved_unplayed, saved);
        session_seek(session, session_last(session));
        session_seek(again, session_last(session));
        if (digest(session_view(again)) != digest(session_view(session)))
            fail_msg("this replays differently:\n%s", saved);
    }
}

TEST(a_refused_action_changes_nothing)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool core=1\nexecute 2 x sleep 1s\n"), false);
    session_seek(session, STEP_BOUND);
    StepNumber last = session_last(session);
    session_seek(session, 0);
    while (session_view(session)->tasks_created == 0)
        assert_true(session_forward(session));
    Problem problem = {0};
    assert_false(session_act(session, "get 2", &problem));
    assert_contains(problem.message, "there is no task");
    assert_false(session_fire_timer(session));
    assert_false(session_pick(session, thread_id(THREAD_WORKER, 1)));
    assert_int_equal(session_last(session), last);
    assert_int_equal(session_edits(session), 0);
}

TEST(a_long_run_lets_its_early_history_go_and_can_still_branch)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool core=4\nload rate=1000/s for 10min: sleep 1ms\n"), false);
    while (session_first(session) == 0)
        assert_true(session_forward(session));
    assert_in_range(session_last(session), 1500000, 2500000);
    assert_null(session_event(session, session_first(session)));
    session_seek(session, 0);
    assert_int_equal(session_view(session)->step, session_first(session));
    learner_act(session, "shutdown");
    while (run_state_of(view_first_pool(session_view(session))->ctl) != STATE_TERMINATED)
        assert_true(session_forward(session));
}

// Takes random steps, and sums up what each showed.
static uint64_t walk(Run *run, const View *from, int steps)
{
    g_autoptr(View) view = view_copy(from);
    uint64_t hash = 0;
    for (Event event; steps-- > 0 && run_move(run, &(Move){.kind = MOVE_RANDOM}, &event);) {
        view_apply(view, &event);
        hash = hash_mix(hash, digest(view));
    }
    assert_view_matches_run(view, run);
    return hash;
}

TEST(a_run_that_is_put_back_goes_on_as_it_did)
{
    Random random = random_seeded(4);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_program(&random);
        g_autoptr(Scenario) scenario = must_parse(text);
        g_autoptr(Run) run = run_new(scenario, (RunOptions){.interactive = true});
        g_autoptr(TraceHeader) header = scenario_header(scenario);
        g_autoptr(View) view = view_new(header);
        RunCheckpoint start = run_save(run, NULL);
        Event event;
        for (uint32_t steps = random_below(&random, 150);
             steps > 0 && run_move(run, &(Move){.kind = MOVE_DEFAULT}, &event); steps--)
            view_apply(view, &event);
        RunCheckpoint middle = run_save(run, &start);
        uint64_t expected = walk(run, view, STEP_BOUND / 10);

        run_restore(run, &start);
        g_autoptr(View) empty = view_new(header);
        walk(run, empty, STEP_BOUND / 10);
        checkpoint_free(start.runtime);
        run_restore(run, &middle);
        if (walk(run, view, STEP_BOUND / 10) != expected)
            fail_msg("this goes on differently:\n%s", text);
        checkpoint_free(middle.runtime);
    }
}

TEST(branches_from_checkpoints_replay_exactly)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool core=2 max=9 keepalive=3ms queue=array(9) policy=discard\n"
                                "load rate=1000/s for 10min: sleep exp(4ms)\n"),
                     false);
    session_seek(session, 2 * CHECKPOINT_INTERVAL + 50);
    StepNumber last = session_last(session);
    session_seek(session, 2 * CHECKPOINT_INTERVAL - 50);
    assert_false(session_act(session, "get 999999", &(Problem){0}));
    session_seek(session, last + 50);
    session_seek(session, last);
    learner_act(session, "set core=5");
    session_seek(session, CHECKPOINT_INTERVAL + 50);
    learner_act(session, "execute 30 x sleep 1s");
    session_seek(session, last);
    session_seek(session, last - 20);
    learner_act(session, "submit throw");
    session_seek(session, last + 1000);

    g_autoptr(Session) again = learner_reopen(session);
    session_seek(again, last + 1000);
    assert_int_equal(digest(session_view(again)), digest(session_view(session)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_agrees_with_the_executor_at_every_step_of_any_schedule),
        cmocka_unit_test(a_step_looks_the_same_however_it_is_reached),
        cmocka_unit_test(main_is_known_to_have_ended_however_many_workers_end_after_it),
        cmocka_unit_test(a_saved_run_replays_exactly),
        cmocka_unit_test(a_refused_action_changes_nothing),
        cmocka_unit_test(a_long_run_lets_its_early_history_go_and_can_still_branch),
        cmocka_unit_test(a_run_that_is_put_back_goes_on_as_it_did),
        cmocka_unit_test(branches_from_checkpoints_replay_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
