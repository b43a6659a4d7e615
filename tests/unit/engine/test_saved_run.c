// A saved run holds all that the learner did, and the scenario as it was written.
#include "engine/base/source.h"
#include "engine/driver/saved_run.h"
#include "tests/support/home.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/engine/learner.h"

enum { ROUNDS = 60, MOVES = 40, TO_THE_END = 1000000 };

static const char NAMES_A_TASK[] = "pool fixed(2)\nsubmit\nsubmit throw\nget 2\n";

// The task that main's `get` was about.
static TaskId task_waited_for(Session *session)
{
    while (session_forward(session))
        if (session_view(session)->last.kind == FACT_GET)
            return session_view(session)->last.task;
    return 0;
}

static Session *with_a_task_ahead_of_the_script(const char *action)
{
    Session *session = session_open(must_parse(NAMES_A_TASK), false);
    learner_act(session, action);
    while (session_view(session)->tasks_created == 0)
        assert_true(session_pick(session, thread_id(THREAD_LEARNER, 1)));
    return session;
}

TEST(a_script_skips_the_learners_tasks_when_it_counts)
{
    g_autoptr(Session) session = with_a_task_ahead_of_the_script("execute sleep 1s");
    assert_int_equal(task_waited_for(session), 3);
    g_autoptr(Session) copy = learner_reopen(session);
    assert_int_equal(task_waited_for(copy), 3);
}

TEST(the_learner_names_a_task_by_its_number)
{
    g_autoptr(Session) session = with_a_task_ahead_of_the_script("submit sleep 9s");
    assert_int_equal(task_waited_for(session), 3);
    learner_act(session, "cancel 1");
    session_seek(session, TO_THE_END);
    assert_int_equal(view_first_pool(session_view(session))->fate_counts[FATE_FAILED], 1);
    assert_true(session_now(session) < 9 * SECOND);
}

TEST(in_a_run_of_version_1_the_script_counts_every_task_as_it_did)
{
    g_autofree char *text = g_strconcat(
        NAMES_A_TASK, "version 1\nschedule\ndo submit\nyou until execute.core\nend", NULL);
    g_autoptr(Session) session = session_open(must_parse(text), false);
    assert_int_equal(task_waited_for(session), 2);
    g_autoptr(Session) copy = learner_reopen(session);
    assert_int_equal(task_waited_for(copy), 2);
}

TEST(a_run_that_has_reached_its_horizon_opens_again)
{
    g_autoptr(Session) session = session_open(
        must_parse("pool scheduled(1)\nscheduleAtFixedRate 2s: sleep 1s\nhorizon 4500ms\n"), false);
    learner_act(session, "execute");
    session_seek(session, TO_THE_END);
    assert_int_equal(session_view(session)->ending, ENDING_HORIZON);
    g_autoptr(Session) copy = learner_reopen(session);
    assert_takes_same_steps(copy, session);
}

TEST(a_scenario_keeps_its_comments_and_its_lines)
{
    const char *own = "# Mine\n\npool   core=1  max=2 # as in production\n\nexecute # one\n";
    g_autoptr(Session) session = session_open(must_parse(own), false);
    learner_act(session, "shutdown");
    g_autofree char *text = session_save(session);
    assert_true(g_str_has_prefix(text, own));
    g_autoptr(Session) copy = learner_reopen(session);
    g_autofree char *again = session_save(copy);
    assert_true(g_str_has_prefix(again, own));
    assert_contains(again, "do shutdown");
}

TEST(a_long_run_is_saved_in_a_few_lines)
{
    Scenario *scenario = must_parse("pool fixed(4)\nload rate=100/s for 20s: sleep exp(10ms)");
    assert_true(scenario_set_schedule(scenario, "random", &(Problem){0}));
    g_autoptr(Session) session = session_open(scenario, false);
    while (session_view(session)->tasks_created < 1000)
        assert_true(session_forward(session));
    learner_act(session, "set max=32");
    session_seek(session, TO_THE_END);
    g_autofree char *text = session_save(session);
    assert_in_range(strlen(text), 0, 400);
    g_autoptr(Session) copy = learner_reopen(session);
    assert_takes_same_steps(copy, session);
}

TEST(a_saved_run_may_be_larger_than_other_scenarios)
{
    g_autoptr(GString) text = g_string_new("pool fixed(1)\nversion 1\nschedule\n");
    int actions = 0;
    for (; text->len < 2 * SOURCE_SIZE_LIMIT; actions++)
        g_string_append_printf(text, "  at %ds do execute sleep 1ms, sleep 1ms, cpu 1ms\n",
                               actions);
    g_string_append(text, "end\n");
    g_autoptr(Scenario) scenario =
        scenario_read(home_write("large.pool", text->str), &(Problem){0});
    assert_non_null(scenario);
    assert_int_equal(scenario->schedule->len, actions);
}

TEST(a_journal_is_a_whole_saved_run_after_every_move)
{
    Random random = random_seeded(1);
    for (int round = 0; round < ROUNDS; round++) {
        g_autofree char *text = random_scenario(&random);
        g_autoptr(Session) session = session_open(must_parse(text), round % 10 == 0);
        const char *path = home_file("journal.pool");
        Journal *journal = journal_create(path, session, &(Problem){0});
        assert_non_null(journal);
        for (int move = 0; move < MOVES && !session_problem(session); move++) {
            learner_move_at_random(session, &random);
            assert_true(journal_update(journal, session, &(Problem){0}));
            g_autoptr(Session) copy = session_open(scenario_read(path, &(Problem){0}), false);
            assert_takes_same_steps(copy, session);
        }
        journal_delete(journal);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_skips_the_learners_tasks_when_it_counts),
        cmocka_unit_test(the_learner_names_a_task_by_its_number),
        cmocka_unit_test(in_a_run_of_version_1_the_script_counts_every_task_as_it_did),
        cmocka_unit_test(a_run_that_has_reached_its_horizon_opens_again),
        cmocka_unit_test(a_scenario_keeps_its_comments_and_its_lines),
        cmocka_unit_test(a_long_run_is_saved_in_a_few_lines),
        cmocka_unit_test(a_saved_run_may_be_larger_than_other_scenarios),
        cmocka_unit_test(a_journal_is_a_whole_saved_run_after_every_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
