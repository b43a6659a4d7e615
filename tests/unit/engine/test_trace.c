// What the readers of a trace can rely on, whatever made it.
#include "engine/driver/driver.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

enum { ROUNDS = 300, STEP_BOUND = 3000 };

static const char *const other_executors[] = {
    "pool forkjoin parallelism=3\nsubmit split(3, cpu 1s)\nstats\nget 1\nshutdown\nexecute",
    "pool virtual\ncpus 2\nresource db 1\nsubmit 3 x use db 1s, cpu 1s\n"
    "execute pinned(sleep 1s), fork(2 x sleep 1s), throw\ncancel 2\nwait 3500ms\nshutdownNow",
};

static Session *generated_session(Random *random, int round)
{
    size_t choice = (size_t)round % 10;
    g_autofree char *text = choice < G_N_ELEMENTS(other_executors)
                                ? g_strdup(other_executors[choice])
                                : (round % 2 ? random_program : random_scenario)(random);
    Scenario *scenario = must_parse(text);
    scenario->seed = (uint64_t)round;
    assert_true(scenario_set_schedule(scenario, round % 3 ? "random" : "", &(Problem){0}));
    return session_open(scenario, false);
}

static void must_append(Session *session, const Event *event)
{
    Problem problem = {0};
    if (!session_extend(session, event, &problem))
        fail_msg("%s, at %s", problem.args[1], site_name(event->step.site));
    session_seek(session, session_last(session));
}

static void assert_same_pool(const PoolView *pool, const PoolView *expected)
{
    assert_int_equal(pool->ctl, expected->ctl);
    assert_int_equal(pool->set_size, expected->set_size);
    assert_int_equal(pool->active, expected->active);
    assert_int_equal(pool->completed, expected->completed);
    assert_int_equal(pool->queued, expected->queued);
    assert_int_equal(pool->settings.core, expected->settings.core);
    assert_int_equal(pool->call.task, expected->call.task);
    assert_int_equal(pool->rejection_count, expected->rejection_count);
    assert_memory_equal(pool->fate_counts, expected->fate_counts, sizeof pool->fate_counts);
}

static void assert_same_view(const View *view, const View *expected)
{
    for (int i = 0; i < view->header->pool_count; i++)
        assert_same_pool(&view->pools[i], &expected->pools[i]);
    assert_int_equal(view_thread_count(view), view_thread_count(expected));
    for (int i = 0; i < view_thread_count(view); i++) {
        const ThreadView *thread = view_thread_at(view, i), *twin = view_thread_at(expected, i);
        assert_int_equal(thread->task, twin->task);
        assert_int_equal(thread->lock, twin->lock);
        assert_int_equal(thread->waits, twin->waits);
        assert_int_equal(thread->interrupt, twin->interrupt);
        assert_int_equal(thread->span_count, twin->span_count);
        assert_int_equal(thread->call.task, twin->call.task);
    }
}

static void assert_same_metrics(const Metrics *metrics, const Metrics *expected)
{
    assert_int_equal(metrics->last_end, expected->last_end);
    assert_int_equal(metrics->largest_pool_size, expected->largest_pool_size);
    assert_int_equal(metrics->last_offer, expected->last_offer);
    assert_memory_equal(&metrics->waits, &expected->waits, sizeof metrics->waits);
}

static Event without_notes(Event event)
{
    event.step = (StepNote){0};
    if (event.kind >= NOTE_FIRST)
        event.kind = FACT_NONE;
    return event;
}

TEST(the_facts_alone_give_the_same_view_and_metrics)
{
    Random random = random_seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(Session) run = generated_session(&random, round);
        g_autoptr(Session) read = session_new(session_header(run), (Driver){0});
        while (session_last(run) < STEP_BOUND && session_forward(run)) {
            Event fact = without_notes(session_view(run)->last);
            must_append(read, &fact);
            assert_same_view(session_view(read), session_view(run));
        }
        for (int i = 0; i < session_header(run)->pool_count; i++)
            assert_same_metrics(session_metrics(read)->pools[i], session_metrics(run)->pools[i]);
    }
}

TEST(a_trace_without_a_driver_can_be_read_but_not_changed)
{
    g_autoptr(Session) run = session_open(must_parse("pool fixed(2)\nexecute 3 x sleep 1s"), false);
    g_autoptr(Session) read = session_new(session_header(run), (Driver){0});
    while (session_forward(run))
        must_append(read, &session_view(run)->last);
    StepNumber last = session_last(run);
    session_seek(run, last / 2);
    session_seek(read, last / 2);
    assert_same_view(session_view(read), session_view(run));

    g_clear_pointer(&run, session_free);
    assert_false(session_act(read, "shutdown", &(Problem){0}));
    assert_false(session_fire_timer(read));
    session_seek(read, last + 1);
    assert_int_equal(session_view(read)->step, last);
    assert_false(session_forward(read));
    assert_int_equal(view_first_pool(session_view(read))->completed, 3);
}

static void assert_refused(Session *session, Event event, const char *field)
{
    Problem problem = {0};
    StepNumber last = session_last(session);
    assert_false(session_extend(session, &event, &problem));
    assert_string_equal(problem.args[1], field);
    assert_int_equal(session_last(session), last);
}

TEST(an_event_that_refers_to_nothing_is_refused_by_its_field)
{
    g_autoptr(Session) run = session_open(must_parse("pool fixed(1)\nexecute"), false);
    g_autoptr(Session) read = session_new(session_header(run), (Driver){0});
    ThreadId main = thread_id(THREAD_SCRIPT, 0);
    assert_refused(read, (Event){.thread = main, .pool = 1}, "pool");
    assert_refused(read, (Event){.thread = main, .task = 5}, "task");
    assert_refused(read, (Event){.thread = main, .statement = 99}, "statement");
    assert_refused(read, (Event){.thread = main, .kind = EVENT_KIND_COUNT}, "kind");
    assert_refused(read, (Event){.thread = main, .previous = 1}, "previous");
    assert_refused(read, (Event){.thread = main, .kind = FACT_PERMIT, .permit.resource = 3},
                   "resource");
}

TEST(a_scenario_runs_each_statement_on_its_own_pool)
{
    g_autoptr(Session) session =
        session_open(must_parse("pool fixed(1)\npool core=2 queue=array(1) as b\n"
                                "execute 3 x sleep 1s\nb.execute 4 x sleep 1s\nb.shutdown"),
                     false);
    session_seek(session, STEP_BOUND);

    const PoolView *pools = session_view(session)->pools;
    assert_int_equal(pools[0].ctl, ctl_of(STATE_RUNNING, 1));
    assert_int_equal(pools[0].fate_counts[FATE_COMPLETED], 3);
    assert_int_equal(pools[1].ctl, ctl_of(STATE_TERMINATED, 0));
    assert_int_equal(pools[1].largest, 2);
    assert_int_equal(pools[1].fate_counts[FATE_COMPLETED], 3);
    assert_int_equal(pools[1].fate_counts[FATE_REJECTED], 1);
    assert_int_equal(session_metrics(session)->pools[0]->last_end, 3 * SECOND);
}

TEST(a_periodic_task_has_one_fate_and_a_rerun_for_each_later_run)
{
    g_autoptr(Session) session = session_open(
        must_parse("pool scheduled(1)\nscheduleAtFixedRate 2s: sleep 1s, on-run(2, throw)"), false);
    g_autoptr(Ledger) ledger = ledger_new(true);
    while (session_forward(session))
        ledger_apply(ledger, &session_view(session)->last);
    assert_int_equal(view_first_pool(session_view(session))->fate_counts[FATE_COMPLETED], 0);
    assert_int_equal(view_first_pool(session_view(session))->fate_counts[FATE_FAILED], 1);
    assert_int_equal(session_view(session)->running, 0);
    assert_int_equal(ledger_row(ledger, 1)->end, SECOND);
    assert_int_equal(ledger->reruns->len, 1);
    assert_int_equal(g_array_index(ledger->reruns, Rerun, 0).start, 2 * SECOND);
    assert_int_equal(g_array_index(ledger->reruns, Rerun, 0).end, 3 * SECOND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_facts_alone_give_the_same_view_and_metrics),
        cmocka_unit_test(a_trace_without_a_driver_can_be_read_but_not_changed),
        cmocka_unit_test(an_event_that_refers_to_nothing_is_refused_by_its_field),
        cmocka_unit_test(a_scenario_runs_each_statement_on_its_own_pool),
        cmocka_unit_test(a_periodic_task_has_one_fate_and_a_rerun_for_each_later_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
