// ForkJoinPool and virtual threads: the shipped comparisons, and each rule by itself.
#include "engine/interpreter/virtual.h"
#include "engine/scenario/format.h"
#include "lessons/builtin/examples.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"

#define PLAY(text) g_auto(Played) played = play_text(text, (RunOptions){0})

static void assert_example(const char *name, int64_t completed, Nanos time)
{
    PLAY(example_find(name)->file->text);
    assert_int_equal(played.ledger->fate_counts[FATE_COMPLETED], completed);
    assert_int_equal(played.summary.time, time);
}

static const TaskRow *row(const Played *played, TaskId task)
{
    return ledger_row(played->ledger, task);
}

static void assert_log(const Played *played, const char *expected)
{
    g_autoptr(GString) log = g_string_new(NULL);
    for (guint i = 0; i < played->ledger->log->len; i++) {
        const Event *event = &g_array_index(played->ledger->log, Event, i);
        g_string_append_printf(log, "%s%s", i ? " " : "", event_result_text(event).text);
    }
    assert_string_equal(log->str, expected);
}

TEST(sleepers_need_no_carrier)
{
    assert_example("virtual", 10000, SECOND);
    assert_example("virtual-platform", 10000, 50 * SECOND);
}

TEST(a_million_virtual_threads_are_small)
{
    enum { MILLION = 1000000, BYTES_EACH = 208 };
    assert_example("virtual-million", MILLION, SECOND);
    size_t each = sizeof(VirtualThread) + sizeof(Future) + sizeof(HeapEntry) + sizeof(TaskRow);
    assert_true(each <= BYTES_EACH);
}

TEST(virtual_threads_do_not_lift_other_limits)
{
    assert_example("virtual-cpu", 40, 10 * SECOND);
    assert_example("virtual-cpu-fixed", 40, 10 * SECOND);
    assert_example("virtual-pinned", 40, 10 * SECOND);
    assert_example("virtual-database", 1000, 20 * SECOND);
}

TEST(nested_joins_finish_only_on_fork_join)
{
    assert_example("deadlock", 0, SECOND);
    assert_example("deadlock-forkjoin", 4, 2 * SECOND);
    assert_example("stealing-fixed", 0, 0);
    assert_example("stealing", 127, 1600 * MILLISECOND);
}

TEST(there_is_no_time_slicing)
{
    PLAY("pool virtual\ncpus 1\nexecute 4 x cpu 200ms\n");
    for (TaskId task = 1; task <= 4; task++)
        assert_int_equal(row(&played, task)->start, (task - 1) * 200 * MILLISECOND);
}

TEST(an_owner_takes_its_newest_task_unless_the_pool_is_async)
{
    // The last child fails, which leaves the others in the deque with nobody to join them.
    const char *work = "execute fork(3 x sleep 1s, throw)\n";
    for (int async = 0; async <= 1; async++) {
        g_autofree char *text =
            g_strdup_printf("pool forkjoin parallelism=1 async=%s\n%s", async ? "on" : "off", work);
        PLAY(text);
        assert_int_equal(row(&played, 4)->start, 0);
        assert_int_equal(row(&played, async ? 2 : 3)->start, SECOND);
    }
}

TEST(a_thief_takes_the_oldest_task)
{
    PLAY("pool forkjoin parallelism=2\nexecute fork(4 x cpu 1s)\n");
    assert_int_equal(row(&played, 2)->thread, thread_id(THREAD_WORKER, 2));
    assert_int_equal(row(&played, 2)->start, 0);
    assert_int_equal(row(&played, 5)->thread, thread_id(THREAD_WORKER, 1));
    assert_int_equal(row(&played, 5)->start, 0);
}

TEST(a_sleep_gets_no_spare_worker)
{
    PLAY("pool forkjoin parallelism=2\nexecute 4 x sleep 1s\n");
    assert_int_equal(played.summary.threads_created, 2);
    assert_int_equal(played.summary.time, 2 * SECOND);
}

TEST(shutdown_lets_running_tasks_fork)
{
    PLAY("pool forkjoin parallelism=2\nexecute sleep 1s, split(1, cpu 1s)\nshutdown\nexecute\n"
         "await 5s\n");
    assert_string_equal(played_outcomes(&played), "completed rejected completed completed");
    assert_log(&played, "true");
    assert_int_equal(played.summary.time, 2 * SECOND);
}

TEST(fork_join_cancels_without_interrupting_and_hands_nothing_back)
{
    PLAY("pool forkjoin parallelism=1\nsubmit 4 x sleep 1s\ncancel 1\ncancel 2\nwait 1500ms\n"
         "shutdownNow\nget 1\nget 3\nget 4\nawait 1s\n");
    assert_string_equal(played_outcomes(&played), "completed cancelled interrupted cancelled");
    assert_log(&played, "true true 0 CancellationException ok CancellationException true");
}

TEST(an_interrupt_ends_every_kind_of_virtual_wait)
{
    const char *work = "pool virtual\nresource db 0\nsubmit sleep 9s\nsubmit use db 1s\n"
                       "submit pinned(sleep 9s)\nsubmit join(cpu 2s)\nwait 1s\n";
    const char *ways[] = {"shutdownNow\n", "cancel 1\ncancel 2\ncancel 3\ncancel 4\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *text = g_strconcat(work, ways[i], NULL);
        PLAY(text);
        assert_string_equal(played_outcomes(&played),
                            "interrupted interrupted interrupted interrupted completed");
        assert_int_equal(row(&played, 4)->end, SECOND);
        assert_int_equal(played.summary.time, 2 * SECOND);
    }
}

TEST(pinned_joins_can_use_up_the_carriers)
{
    PLAY("pool virtual\ncpus 1\nexecute pinned(join(sleep 1s))\n");
    assert_string_equal(played_outcomes(&played), "running queued");
}

TEST(fork_and_pinned_work_on_a_thread_pool)
{
    PLAY("pool fixed(3)\nexecute pinned(sleep 1s, fork(4 x sleep 1s))\n");
    assert_int_equal(played.summary.pool.completed_task_count, 5);
    assert_int_equal(played.summary.time, 3 * SECOND);
}

TEST(the_deepest_nesting_fits_a_worker_stack)
{
    g_autoptr(GString) text = g_string_new("pool forkjoin parallelism=1\nresource db 1\nexecute ");
    for (int depth = 0; depth < NESTING_LIMIT; depth++)
        g_string_append(text, "fork(");
    g_string_append(text, "use db lognormal(1s, 1)");
    for (int depth = 0; depth < NESTING_LIMIT; depth++)
        g_string_append_c(text, ')');
    PLAY(text->str);
    assert_int_equal(played.summary.pool.completed_task_count, NESTING_LIMIT + 1);
}

static void assert_refused(const char *text, Place place, const char *words)
{
    Problem problem = {0};
    assert_null(scenario_parse_text(text, &problem));
    assert_contains(problem.message, words);
    assert_int_equal(problem.line, place.line);
    assert_int_equal(problem.column, place.column);
}

TEST(what_has_no_meaning_is_refused_at_its_place)
{
    assert_refused("execute\n  prestart\npool virtual", (Place){2, 3}, "no meaning");
    assert_refused("pool forkjoin\nset core=2", (Place){2, 1}, "no meaning");
    assert_refused("pool forkjoin queue=sync", (Place){1, 15}, "no meaning");
    assert_refused("pool virtual parallelism=2", (Place){1, 14}, "takes no options");
    assert_refused("pool forkjoin\nexecute split(25, cpu 1s)", (Place){2, 1}, "20,000,000");
    assert_refused("pool forkjoin\nexecute join(split(32,))", (Place){2, 22}, "nested deeper");

    g_autoptr(Scenario) scenario = must_parse("pool virtual");
    Problem problem = {0};
    assert_null(scenario_parse_action(scenario, "purge", &problem));
    assert_string_equal(problem.args[0], "purge");
}

TEST(sizes_follow_the_processors)
{
    g_autoptr(Scenario) bare = must_parse("pool ForkJoinPool()");
    g_autoptr(Scenario) sized = must_parse("POOL forkjoin asyncMode = on\ncpus 3");
    g_autofree char *line = pool_spec_text(&sized->pools[0]);
    assert_int_equal(bare->pools[0].core, DEFAULT_PROCESSORS);
    assert_string_equal(line, "pool forkjoin parallelism=3 async=on");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleepers_need_no_carrier),
        cmocka_unit_test(a_million_virtual_threads_are_small),
        cmocka_unit_test(virtual_threads_do_not_lift_other_limits),
        cmocka_unit_test(nested_joins_finish_only_on_fork_join),
        cmocka_unit_test(there_is_no_time_slicing),
        cmocka_unit_test(an_owner_takes_its_newest_task_unless_the_pool_is_async),
        cmocka_unit_test(a_thief_takes_the_oldest_task),
        cmocka_unit_test(a_sleep_gets_no_spare_worker),
        cmocka_unit_test(shutdown_lets_running_tasks_fork),
        cmocka_unit_test(fork_join_cancels_without_interrupting_and_hands_nothing_back),
        cmocka_unit_test(an_interrupt_ends_every_kind_of_virtual_wait),
        cmocka_unit_test(pinned_joins_can_use_up_the_carriers),
        cmocka_unit_test(fork_and_pinned_work_on_a_thread_pool),
        cmocka_unit_test(the_deepest_nesting_fits_a_worker_stack),
        cmocka_unit_test(what_has_no_meaning_is_refused_at_its_place),
        cmocka_unit_test(sizes_follow_the_processors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
