// `poolscope java` on the real JDK of $JAVA_HOME. `make test-jvm` runs this, with the compiled
// programs in $CLASSES, Spring's jars in $SPRING and the number of racing pools in $POOLS.
#include "engine/base/nanos.h"
#include "tests/support/pty.h"
#include "tests/support/test.h"
#include "tests/unit/jvm/expected.h"
#include "tests/unit/jvm/replay.h"

#include <stdio.h>

enum { POOLS_IN_RUN = 250 };

static const char *environment[3];
static const char *classes; // and their sources

#define RUN_JAVA(...) \
    process_run(&(Invocation){.arguments = WORDS("java", __VA_ARGS__), .environment = environment})
#define SHOW(...)            \
    pty_start(&(PtyOptions){ \
        .arguments = WORDS(__VA_ARGS__), .width = 120, .height = 36, .environment = environment})

static Finished run_shell(const char *script)
{
    g_autofree char *whole =
        g_strdup_printf("export '%s' '%s'\n%s", environment[0], environment[1], script);
    return process_shell(whole);
}

// One that never ends is stopped once its last finding is on screen.
static void record_until_diagnosed(const Expected *expected, const char *file)
{
    g_autoptr(Pty) pty =
        SHOW("java", "--save", file, "-Xverify:all", "-cp", classes, expected->program);
    pty_wait_for(pty, strchr(expected->findings, ',') ? "and 3 more" : "⚠");
    pty_press(pty, "q");
    pty_wait_for(pty, "The program is still running");
    pty_press(pty, "y");
    assert_int_equal(pty_wait_for_exit(pty), STOPPED);
}

TEST(programs_are_recorded_and_diagnosed)
{
    const char *file = home_file("run.rec");
    for (const Expected *expected = expected_runs; expected->program; expected++) {
        if (expected->exit_status == STOPPED) {
            record_until_diagnosed(expected, file);
        } else {
            g_auto(Finished) live = RUN_JAVA("--json", "--save", file, "-Xverify:all", "-cp",
                                             classes, expected->program);
            assert_report_is(live.out, expected);
        }
        g_auto(Finished) saved = RUN("run", file, "--json");
        assert_report_is(saved.out, expected);
    }
}

TEST(a_time_limit_stops_the_program)
{
    g_auto(Finished) run = RUN_JAVA("--json", "--for", "1s", "-cp", classes, "Deadlock");
    assert_int_equal(run.status, STOPPED);
    assert_contains(run.out, "\"exit_status\":143");
}

TEST(ctrl_c_stops_the_program_as_it_does_without_us)
{
    g_autoptr(Pty) pty = SHOW("java", "Deadlock");
    pty_wait_for(pty, "⚠");
    pty_press(pty, "C-c");
    assert_int_equal(pty_wait_for_exit(pty), 130);
    assert_lacks(pty_output(pty), "The program goes on");
}

TEST(input_output_traces_and_status_are_as_without_it)
{
    g_auto(Finished) plain = run_shell("echo Ann | $JAVA_HOME/bin/java Untouched");
    g_auto(Finished) recorded = run_shell("echo Ann | poolscope java Untouched");
    assert_contains(plain.out, "hello, Ann");
    assert_contains(plain.err, "ThreadPoolExecutor.runWorker");
    assert_string_equal(recorded.out, plain.out);
    assert_true(g_str_has_prefix(recorded.err, plain.err));
    assert_int_equal(plain.status, 7);
    assert_int_equal(recorded.status, 7);
}

TEST(the_screen_passes_on_typed_input_and_keeps_output_as_text)
{
    g_autoptr(Pty) pty = SHOW("java", "Untouched");
    pty_wait_for(pty, "name?");
    assert_contains(pty_screen(pty), "If it asks for input, press : first.");
    pty_press(pty, ": B o Enter");
    pty_wait_for(pty, "The program ended (status 7)");
    pty_press(pty, "o");
    pty_wait_for(pty, "hello, Bo");
    pty_press(pty, "q q");
    assert_int_equal(pty_wait_for_exit(pty), 7);
    assert_lacks(pty_output(pty), "\033]0;title");
    assert_lacks(pty_output(pty), "\033[31m*odd");
}

// The program has more to tell than the ring holds, so it must give up on us to finish.
TEST(the_program_outlives_a_viewer_that_dies_or_stalls)
{
    g_auto(Finished) killed =
        run_shell("mkfifo out; poolscope java Steady 0 4000000 > out & exec < out\n"
                  "read first; kill -9 $!; cat");
    assert_true(g_ascii_strtoll(killed.out, NULL, 10) > 0);
    g_auto(Finished) stalled = run_shell(
        "rm out; mkfifo out; poolscope java --summary Steady 0 4000000 > out & exec < out\n"
        "read first; kill -STOP $!; jvm=$(cat /proc/$!/task/$!/children)\n"
        "until grep -q zombie /proc/${jvm% }/status; do sleep 0.1; done; kill -CONT $!; cat; wait "
        "$!");
    assert_true(g_ascii_strtoll(stalled.out, NULL, 10) > 0);
    assert_contains(stalled.err, "Recording stopped early");
    assert_int_equal(stalled.status, 0);
}

TEST(held_threads_step_as_they_are_picked)
{
    g_autoptr(Pty) pty = SHOW("java", "--step", "Overload");
    pty_wait_for(pty, "#1");
    pty_wait_for(pty, "Its threads wait for you");
    assert_lacks(pty_screen(pty), "workerCount = 1");
    pty_press(pty, "Tab");
    pty_press_until(pty, "Right", "workerCount = 1");
    pty_press(pty, "Left");
    pty_wait_for(pty, "This is its past");
    pty_press(pty, "Right");
    pty_wait_for(pty, "Its threads wait for you");
    pty_press(pty, "Esc");
    pty_press_until(pty, "+", "1000×");
    pty_press(pty, "Space");
    pty_wait_for(pty, "The program ended (status 0)");
}

TEST(a_breakpoint_holds_the_picture_of_a_running_program)
{
    g_autoptr(Pty) pty = SHOW("java", "Prompted");
    pty_wait_for(pty, "number?");
    pty_press(pty, ": 1 Enter");
    pty_wait_for(pty, "got 1");
    pty_press(pty, "b");
    pty_select(pty, "a task throws");
    pty_press(pty, "Enter");
    pty_wait_for(pty, "Waiting for the breakpoint");
    pty_press(pty, ": x Enter");
    pty_wait_for(pty, "This is its past");
    pty_press(pty, "C-d");
    pty_wait_for(pty, "The program ended (status 0)");
    assert_contains(pty_screen(pty), "pool RUNNING");
}

TEST(the_last_lesson_forces_the_rollback_race)
{
    g_autoptr(Pty) pty = SHOW("lesson", "jdk-races");
    pty_wait_for(pty, "JDK");
    pty_press(pty, "J");
    pty_wait_for(pty, "terminated: false, queued: 1, workers: 0");
    pty_wait_for(pty, "The program ended (status 0)");
    assert_contains(pty_screen(pty), "Tasks get no worker · Rollback.java:");
}

TEST(the_pool_that_times_virtual_threads_is_neither_shown_nor_held)
{
    g_auto(Finished) run = RUN_JAVA("--json", "Virtual");
    if (strstr(run.out, "no virtual threads"))
        skip();
    assert_contains(run.out, "Not recorded: VirtualThread");
    assert_contains(run.out, "No ThreadPoolExecutor was seen");
    g_autoptr(Pty) pty = SHOW("java", "--step", "Virtual");
    pty_wait_for(pty, "The program ended (status 0)");
}

TEST(a_frameworks_pool_is_named_by_the_users_lines)
{
    g_autofree char *path = g_strconcat(classes, ":", g_getenv("SPRING"), NULL);
    g_auto(Finished) run = RUN_JAVA("--json", "-Xverify:all", "-cp", path, "Shop");
    assert_contains(run.out, "mail 2");
    assert_contains(run.out, "\"id\":3,\"outcome\":\"completed\"");
    assert_contains(run.out, "\"source\":\"Shop.java:35\"");
    assert_contains(run.out, "\"largest_pool_size\":2");
}

TEST(racing_pools_replay_on_our_executor)
{
    const char *file = home_file("race.rec");
    int64_t wanted = g_ascii_strtoll(g_getenv("POOLS"), NULL, 10);
    ReplayTotals totals = {0};
    for (int seed = 1; totals.pools < wanted; seed++) {
        g_auto(Finished) run = RUN_JAVA("--json", "--summary", "--save", file, "Racing",
                                        number_text(POOLS_IN_RUN).text, number_text(seed).text);
        assert_int_equal(run.status, 0);
        replay_recording(file, &totals);
        assert_int_equal(totals.pools, seed * POOLS_IN_RUN);
    }
    printf("%d pools: %d replayed whole, %d up to an interrupt race, %d up to a second sweep\n%lld "
           "steps; %lld of %lld ctl values out of order\n",
           totals.pools, totals.replayed, totals.interrupt_races, totals.second_sweeps,
           (long long)totals.steps, (long long)totals.ctl_out_of_order,
           (long long)totals.ctl_values);
    assert_int_equal(totals.ctl_out_of_order, 0);
    assert_int_equal(totals.replayed + totals.interrupt_races + totals.second_sweeps, totals.pools);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_are_recorded_and_diagnosed),
        cmocka_unit_test(a_time_limit_stops_the_program),
        cmocka_unit_test(ctrl_c_stops_the_program_as_it_does_without_us),
        cmocka_unit_test(input_output_traces_and_status_are_as_without_it),
        cmocka_unit_test(the_screen_passes_on_typed_input_and_keeps_output_as_text),
        cmocka_unit_test(the_program_outlives_a_viewer_that_dies_or_stalls),
        cmocka_unit_test(held_threads_step_as_they_are_picked),
        cmocka_unit_test(a_breakpoint_holds_the_picture_of_a_running_program),
        cmocka_unit_test(the_last_lesson_forces_the_rollback_race),
        cmocka_unit_test(the_pool_that_times_virtual_threads_is_neither_shown_nor_held),
        cmocka_unit_test(a_frameworks_pool_is_named_by_the_users_lines),
        cmocka_unit_test(racing_pools_replay_on_our_executor),
    };
    classes = g_getenv("CLASSES");
    g_autofree char *home = g_strconcat("JAVA_HOME=", g_getenv("JAVA_HOME"), NULL);
    g_autofree char *class_path = g_strconcat("CLASSPATH=", classes, NULL);
    environment[0] = home;
    environment[1] = class_path;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
