// Each stated limit, through the command line, in a process with little memory and little time.
#include "engine/base/sanitizers.h"
#include "engine/base/source.h"
#include "engine/scenario/scenario.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tui/cli/command.h"

// A sanitizer needs terabytes of addresses, and is slow.
#if WITH_ASAN || WITH_TSAN
#define SMALL ""
#define QUICK ""
#else
// The limit is on addresses, of which glibc would reserve 64 MB for each thread's arena.
#define SMALL "export MALLOC_ARENA_MAX=1; ulimit -v 524288; "
#define QUICK SMALL "ulimit -t 1; "
#endif

static void assert_ends(const char *script, ExitStatus status, const char *words)
{
    g_auto(Finished) run = process_shell(script);
    assert_contains(status == STATUS_BAD_INPUT ? run.err : run.out, words);
    assert_int_equal(run.status, status);
}

static void assert_refused_by_all(const char *scenario, const char *words)
{
    home_write("a.pool", scenario);
    for (const char *const *command = WORDS(
             "run a.pool", "run --live a.pool", "play a.pool", "explore a.pool", "check a.pool",
             "export --java a.pool", "compare basics a.pool", "sweep a.pool core=1..2");
         *command; command++) {
        g_autofree char *script = g_strdup_printf(QUICK "poolscope %s", *command);
        assert_ends(script, STATUS_BAD_INPUT, words);
    }
}

static void assert_stopped(const char *scenario, const char *words)
{
    home_write("a.pool", scenario);
    assert_ends(QUICK "poolscope run a.pool", STATUS_BAD_INPUT, words);
}

TEST(a_file_may_hold_one_mebibyte_and_no_more)
{
    g_autoptr(GString) text = g_string_new("pool core=1\n");
    while (text->len < SOURCE_SIZE_LIMIT)
        g_string_append_c(text, '\n');
    home_write("a.pool", text->str);
    assert_ends(QUICK "poolscope run a.pool --json", STATUS_DONE, "RUNNING");
    assert_refused_by_all(g_string_append_c(text, '\n')->str, "1 MiB");

    assert_ends(QUICK "yes | poolscope run -", STATUS_BAD_INPUT, "1 MiB");
    assert_ends(QUICK "yes | head -c 2000000 | poolscope import -", STATUS_BAD_INPUT, "1 MiB");
    assert_ends(QUICK "cp a.pool a.md; poolscope check a.md", STATUS_BAD_INPUT, "1 MiB");
    assert_ends(QUICK "poolscope lesson /dev/zero", STATUS_BAD_INPUT, "1 MiB");
}

static char *nested_joins(const char *pool, int depth)
{
    GString *text = g_string_new(pool);
    g_string_append(text, "\nexecute 2 x ");
    for (int i = 0; i < depth; i++)
        g_string_append(text, "join(");
    g_string_append(text, "sleep lognormal(1s, 1)");
    for (int i = 0; i < depth; i++)
        g_string_append_c(text, ')');
    return g_string_free(text, FALSE);
}

TEST(tasks_nest_32_deep_on_one_stack_and_no_deeper)
{
    g_autofree char *deepest =
        nested_joins("pool core=1 queue=sync policy=caller-runs", NESTING_LIMIT);
    home_write("a.pool", deepest);
    assert_ends(QUICK "poolscope run a.pool --json", STATUS_DONE, "\"completed\":66");
    g_autofree char *deeper = nested_joins("pool core=1", NESTING_LIMIT + 1);
    assert_refused_by_all(deeper, "limit of 32");
    g_autofree char *far_deeper = nested_joins("pool core=1", 150000);
    assert_refused_by_all(far_deeper, "limit of 32");
}

TEST(too_many_tasks_are_refused_however_they_are_made)
{
    assert_refused_by_all("pool core=1\nexecute 20000001 x", "20000000");
    for (const char *const *lines =
             WORDS("execute 15000000 x\nsubmit 15000000 x", "execute split(30, cpu 1ms)",
                   "load rate=1000000/s for 1min", "thread a\nburst 20000000 x\nend\nexecute",
                   "execute fork(65536 x fork(65536 x fork(65536 x fork(65536 x cpu 1ms))))");
         *lines; lines++) {
        g_autofree char *scenario = g_strconcat("pool core=1\n", *lines, NULL);
        assert_refused_by_all(scenario, "20,000,000");
    }
}

TEST(no_number_wraps)
{
    static const char *const lines[] = {
        "pool core=%s",
        "pool core=1 max=%s",
        "pool core=1 queue=array(%s)",
        "pool core=1 factory=fails(%s)",
        "pool core=1 keepalive=%smin",
        "pool forkjoin parallelism=%s",
        "pool core=1\nresource db %s",
        "pool core=1\ncpus %s",
        "pool core=1\nmemory heap=%sGB",
        "pool core=1\nmemory threads=%s",
        "pool core=1\nautotune core=1..%s every=1s",
        "pool core=1\nexecute %s x",
        "pool core=1\nexecute sleep exp(%ss)",
        "pool core=1\nexecute split(%s, cpu 1s)",
        "pool core=1\nset core=%s",
        "pool core=1\nsubmit\nget %s",
        "pool core=1\nload rate=%s/s for 1s",
    };
    // Each would become 1 if it wrapped.
    for (const char *const *number = WORDS("4294967297", "18446744073709551617"); *number; number++)
        for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
            g_autofree char *scenario = g_strdup_printf(lines[i], *number);
            assert_stopped(scenario, "a.pool:");
        }
}

TEST(a_run_without_end_or_without_time_is_stopped_with_its_cause)
{
    assert_stopped("pool core=1 queue=sync policy=retry(1ms)\nresource r 0\nexecute 2 x use r 1s",
                   "can never end");
    assert_stopped("pool core=1\nexecute 100 x sleep 5000000min", "200 years");
    assert_stopped("pool core=1\nload every=exp(0s) for 1s", "never pass");
    assert_stopped("pool core=1\nautotune core=1..4 every=0s", "never pass");
    assert_stopped("pool core=1 policy=retry(uniform(0s, 0s))", "never pass");
}

TEST(ten_thousand_threads_fit_and_the_next_fails_as_in_a_jvm)
{
    home_write("a.pool", "pool cached\nexecute 5000 x join(sleep 1s)");
    assert_ends(SMALL "poolscope run a.pool --json --summary", STATUS_DONE,
                "\"largest_pool_size\":10000");
    home_write("a.pool", "pool cached\nexecute 10001 x sleep 1s");
    assert_ends(QUICK "poolscope run a.pool", STATUS_DONE, "at 10,001 the JVM");
    home_write("a.pool", "pool cached\nresource none 0\nexecute 600 x use none 1s");
    assert_ends(QUICK "poolscope run a.pool --live", STATUS_DONE, "at 513 the JVM");
}

TEST(a_machine_that_runs_out_of_memory_gets_a_message)
{
#if WITH_ASAN || WITH_TSAN
    skip();
#endif
    for (const char *const *scenario = WORDS("pool core=1\nexecute 20000000 x sleep 1s",
                                             "pool cached\nexecute 9000 x sleep 1s");
         *scenario; scenario++) {
        home_write("a.pool", *scenario);
        assert_ends("ulimit -v 65536; poolscope run a.pool", STATUS_BAD_INPUT, "out of memory");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_may_hold_one_mebibyte_and_no_more),
        cmocka_unit_test(tasks_nest_32_deep_on_one_stack_and_no_deeper),
        cmocka_unit_test(too_many_tasks_are_refused_however_they_are_made),
        cmocka_unit_test(no_number_wraps),
        cmocka_unit_test(a_run_without_end_or_without_time_is_stopped_with_its_cause),
        cmocka_unit_test(ten_thousand_threads_fit_and_the_next_fails_as_in_a_jvm),
        cmocka_unit_test(a_machine_that_runs_out_of_memory_gets_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
