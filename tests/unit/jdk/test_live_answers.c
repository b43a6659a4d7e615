// Real threads against the JDK's stored answers, in cases where any order of threads gives one.
#include "tests/support/test.h"
#include "tests/unit/jdk/answer.h"

static void assert_live_answer(const char *scenario, const char *options, const char *expected)
{
    g_autofree char *output = answer_output("run", scenario, options);
    g_autofree char *actual = answer_from_json(output, WITHOUT_TIMES);
    g_autofree char *difference = answer_difference(expected, actual);
    if (difference)
        fail_msg("%s%s", scenario, difference);
}

// Under a schedule the system still picks each thread, but the clock waits for them all. A running
// clock would let a busy machine change which of two things comes first.
static const char WITH_WAITING_CLOCK[] = "--json --live --schedule 'auto until main script.end'";

TEST(stored_cases_match_on_real_threads)
{
    static const char *const names[] = {"four-branches",  "discard-oldest",      "shutdown-drains",
                                        "execute-throws", "starvation-deadlock", "core-zero"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf(CASES_FOLDER "/%s.pool", names[i]);
        g_autofree char *scenario = answer_read_file(path);
        g_autofree char *expected = answer_stored(path, WITHOUT_TIMES);
        assert_live_answer(scenario, WITH_WAITING_CLOCK, expected);
    }
}

// test_answers.c holds the model to the JDK's answers to these.
TEST(whole_programs_match_on_real_threads)
{
    static const char *const names[] = {"two-pools",       "overrun",      "periodic-throws",
                                        "due-at-shutdown", "leaked-local", "block-sync-drained",
                                        "common-two-cpus", "stages"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strdup_printf(PROGRAMS_FOLDER "/%s.pool", names[i]);
        g_autofree char *scenario = answer_read_file(path);
        g_autofree char *expected = answer_of_model(scenario, WITHOUT_TIMES);
        assert_live_answer(scenario, WITH_WAITING_CLOCK, expected);
    }
}

// Each statement waits for what the next one needs, however late that comes.
TEST(the_running_clock_ends_sleeps_and_timeouts_as_the_model_does)
{
    static const char scenario[] = "pool core=2\n"
                                   "resource none 0\n"
                                   "submit use none 1s\n"
                                   "submit 3 x sleep 100ms\n"
                                   "get 1 200ms\n"
                                   "get 4\n"
                                   "shutdown\n"
                                   "await 100ms\n"
                                   "shutdownNow\n"
                                   "await 60min\n"
                                   "stats\n";
    g_autofree char *expected = answer_of_model(scenario, WITHOUT_TIMES);
    assert_contains(expected, "TERMINATED");
    assert_live_answer(scenario, "--json --live --speed 5", expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_cases_match_on_real_threads),
        cmocka_unit_test(whole_programs_match_on_real_threads),
        cmocka_unit_test(the_running_clock_ends_sleeps_and_timeouts_as_the_model_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
