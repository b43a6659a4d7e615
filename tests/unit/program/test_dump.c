// The expected states and frames are those that jstack prints for the same programs.
#include "tests/support/test.h"
#include "tests/unit/program/panes.h"

static const char deadlock[] = "pool fixed(2)\nsubmit 2 x sleep 100ms, join(sleep 1s)\nget 1\n";

TEST(a_dump_folds_as_rows_get_fewer)
{
    g_autoptr(Session) session = played_to_end(deadlock);
    assert_contains(dump_text(NULL, session, 119, 0),
                    "\"main\"\n"
                    " java.lang.Thread.State: WAITING (parking)\n"
                    "  at jdk.internal.misc.Unsafe.park(java.base@21.0.10/Native Method)\n"
                    "  - parking to wait for (a java.util.concurrent.FutureTask)\n");
    assert_contains(dump_text(NULL, session, 79, 8),
                    "\n\n\"pool-1-thread-1\" and 1 more  WAITING (parking)  ← w1, w2\n"
                    "  at FutureTask.get(FutureTask.java:190)\n"
                    "  at Main.waitFor(Main.java)\n");
    assert_string_equal(dump_text(NULL, session, 79, 2),
                        "\"main\"  WAITING  at FutureTask.get\n"
                        "\"pool-1-thread-1\" and 1 more  WAITING  at FutureTask.get\n");
}

TEST(each_wait_has_its_state_and_its_call_on_every_jdk)
{
    static const int jdks[] = {8, 11, 17, 21, 25};
    static const struct {
        const char *scenario, *state, *frame;
    } cases[] = {
        {"pool fixed(1)\nexecute", "State: WAITING (parking)", "LinkedBlockingQueue.take("},
        {"pool cached\nexecute", "TIMED_WAITING (parking)", "SynchronousQueue.poll("},
        {"pool fixed(1)\nexecute sleep 5s as pack", "TIMED_WAITING (sleeping)", "Main.pack("},
        {"pool fixed(1)\nexecute sleep 1ms as a, io 5s as b", "RUNNABLE", "Main.b("},
        {"pool fixed(1)\nexecute cpu 5s as sum", "RUNNABLE\n  at Main.sum(", ".runWorker("},
        {"pool fixed(2)\nresource db 1\nexecute 2 x use db 5s", "State: WAITING",
         "Semaphore.acquire("},
        {"pool scheduled(1)\ndelay 5s:", "TIMED_WAITING (parking)", "DelayedWorkQueue.take"},
        {"pool fixed(1)\nexecute io 5s\nshutdown\nawait 9s", "TIMED_WAITING (parking)",
         ".awaitTermination("},
        {"pool core=1 queue=array(1) policy=block\nexecute 3 x io 5s", "State: WAITING",
         "ArrayBlockingQueue.put("},
        {"pool core=1 queue=sync policy=caller-runs\nexecute 2 x io 5s", "RUNNABLE",
         "CallerRunsPolicy.rejectedExecution"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases) * G_N_ELEMENTS(jdks); i++) {
        size_t at = i / G_N_ELEMENTS(jdks);
        g_autofree char *text =
            g_strdup_printf("jdk %d\n%s\n", jdks[i % G_N_ELEMENTS(jdks)], cases[at].scenario);
        g_autoptr(Session) session = played_to(text, "1s");
        assert_contains(dump_text(NULL, session, 89, 0), cases[at].state);
        assert_contains(dump_text(NULL, session, 89, 0), cases[at].frame);
    }
}

TEST(the_launcher_waits_after_main_until_the_last_thread_ends)
{
    g_autoptr(Session) idle = played_to_end("pool fixed(1)\nexecute\n");
    assert_contains(dump_text(NULL, idle, 79, 0), "\"DestroyJavaVM\"");
    assert_lacks(dump_text(NULL, idle, 79, 0), "\"main\"");
    g_autoptr(Session) ended = played_to_end("pool fixed(1)\nexecute\nshutdown\n");
    assert_string_equal(dump_text(NULL, ended, 79, 0), "(the JVM has exited)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dump_folds_as_rows_get_fewer),
        cmocka_unit_test(each_wait_has_its_state_and_its_call_on_every_jdk),
        cmocka_unit_test(the_launcher_waits_after_main_until_the_last_thread_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
