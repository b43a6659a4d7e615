#include "engine/advice/trial.h"
#include "tests/unit/lab/measured.h"
#include "tui/narration/remedy_words.h"

static void assert_remedy(const char *text, Effect effect, const char *part)
{
    g_auto(Measured) run = measure("%s", text);
    const Remedy *remedy = remedy_for(&run);
    assert_non_null(remedy);
    if (remedy->effect != effect)
        fail_msg("the effect is %d, not %d, for\n%s", remedy->effect, effect, text);
    assert_contains(remedy->scenario, part);
    if (effect != EFFECT_CURE)
        return;
    g_auto(Measured) mended = measure_remedy(&run);
    assert_false(mended.diagnosis.kinds & concern_findings(remedy->concern));
}

static void assert_says(const char *text, const char *part)
{
    g_auto(Measured) run = measure("%s", text);
    g_auto(RemedyWords) words = remedy_words(&run.diagnosis.findings[0], remedy_for(&run));
    g_autofree char *all = g_strconcat(words.text, words.java, NULL);
    assert_contains(all, part);
}

TEST(each_kind_of_change_is_found_where_it_cures)
{
    static const char *const cases[][2] = {
        {"pool core=3 max=40 queue=linked(5000)\nload rate=25/s for 90s: sleep 240ms",
         "core=8 max=40"},
        {"pool core=0 max=4 queue=sync\nload every=10ms for 9s: sleep 80ms", "core=0 max=10"},
        {"seed 61\npool core=8 max=16 queue=linked(100)\nload rate=829/s for 0.39s: sleep "
         "exp(10ms)\n"
         "wait 0.17s\nburst 200 x sleep exp(10ms)",
         "linked(100)"},
        {"pool core=9\nresource db 2\nexecute 9 x use db 1s\nshutdown", "core=2 max=2"},
        {"pool core=2 max=8\nexecute 9 x sleep 1s\nshutdown", "core=8 max=8"},
        {"pool core=1 queue=array(1)\nexecute 9 x sleep 1s\nshutdown", "array(8)"},
        {"pool fixed(8) factory=fails(0)\nexecute 5 x sleep 1s\nshutdown", "policy=abort\n"},
        {"pool cached\nmemory threads=20\nexecute 30 x sleep 1s", "caller-runs"},
        {"pool fixed(4)\nload rate=20/s for 300s: sleep 100ms, join(sleep 100ms)", "forkjoin"},
        {"pool forkjoin parallelism=4\nload rate=99/s for 9s: sleep 100ms", "pool virtual"},
        {"pool virtual\ncpus 4\nload rate=99/s for 9s: pinned(cpu 1ms, sleep exp(99ms))  # lock",
         ": cpu 1ms, sleep exp(99ms)  # lock"},
        {"pool fixed(8)\nload rate=50/s for 60s: sleep 100ms\nwait 10s\nshutdown",
         "wait 50s\nshutdown"},
        {"pool virtual\nload every=1s for 9s: sleep 1s\nwait 4.5s\nshutdownNow", "wait 6s\n"},
        {"pool core=1\nexecute sleep 1s", "sleep 1s\nshutdown\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_remedy(cases[i][0], EFFECT_CURE, cases[i][1]);
}

TEST(what_would_undo_a_change_goes_with_it)
{
    assert_remedy("pool fixed(2)\nload rate=100/s for 60s: sleep 100ms\nwait 59.9s\nset core=1",
                  EFFECT_CURE, "\n# set core=1\n");
    assert_remedy(example_text("lab-autotune"), EFFECT_CURE, "..64 every=2s");
    assert_remedy("pool fixed(9)\nload every=20ms for 60s: sleep 100ms\nschedule\n"
                  "  main runs\n  at 5s do set core=1\n  at 6s do set max=1\n  at 7s do stats\nend",
                  EFFECT_CURE, "schedule\n  at 7s do stats\nend\n");
}

TEST(threads_are_advised_only_as_far_as_they_help)
{
    assert_remedy(example_text("lab-sizing"), EFFECT_RELIEF, "core=80 max=80");
    assert_remedy("pool fixed(4)\nresource cache 50\nresource db 6\n"
                  "load rate=200/s for 20s: use cache 50ms, use db 50ms",
                  EFFECT_RELIEF, "core=12 max=12");
}

TEST(where_no_setting_helps_the_limit_is_named)
{
    static const char *const cases[][2] = {
        {"pool cached\ncpus 4\nload rate=500/s for 9s: cpu 10ms",
         "limit is the processors, which were 100%"},
        {"pool fixed(20)\nresource db 2\nload rate=50/s for 20s: use db 100ms",
         "limit is the resource \"db\""},
        {"pool virtual\ncpus 4\nload rate=99/s for 9s: cpu 100ms", "limit is the processors"},
        {"pool virtual\nmemory heap=50KB task=1KB\nburst 99 x sleep 1s",
         "heap, which has room for 50"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Measured) run = measure("%s", cases[i][0]);
        assert_false(remedy_helps(remedy_for(&run)));
        assert_says(cases[i][0], cases[i][1]);
    }
}

TEST(a_smaller_pool_that_would_lose_tasks_is_no_remedy)
{
    g_auto(Measured) run =
        measure("pool cached\nresource db 5\nload rate=98/s for 60s: use db exp(50ms)");
    assert_found(&run, "waits-for-resource");
    assert_false(remedy_helps(remedy_for(&run)));
    g_auto(Measured) cut_off =
        measure("pool cached\ncpus 8\nload rate=110/s for 22s: cpu exp(200ms)\nwait 5s\nexit");
    assert_false(remedy_helps(remedy_for(&cut_off)));
}

TEST(slowing_the_producer_is_a_remedy_only_if_no_fewer_tasks_get_done)
{
    assert_remedy(example_text("lab-overload-fixed"), EFFECT_RELIEF, "caller-runs");
    assert_remedy(example_text("lab-overload-cached"), EFFECT_RELIEF, "caller-runs");
    assert_remedy("pool fixed(4)\ncpus 4\nload rate=500/s for 9s: cpu 10ms", EFFECT_TRADE_OFF,
                  "caller-runs");
    assert_remedy("pool core=4 queue=array(9)\nexecute 20000 x sleep 1s\nshutdown", EFFECT_RELIEF,
                  "caller-runs");
}

TEST(more_threads_than_the_jvm_can_start_are_no_remedy)
{
    g_auto(Measured) run =
        measure("pool fixed(2)\nmemory threads=12\nload every=10ms for 9s: sleep 200ms");
    g_auto(Measured) mended = measure_remedy(&run);
    assert_int_equal(mended.metrics->ending, ENDING_NONE);
    assert_int_equal(remedy_for(&run)->limit.kind, LIMIT_THREADS);
}

TEST(a_long_load_gets_the_figures_of_its_whole_run)
{
    g_auto(Measured) run = measure("pool core=8 queue=array(9)\nload rate=200/s for 600s: sleep "
                                   "exp(50ms)\nwait 200s\nload rate=400/s for 100s: sleep 50ms");
    g_auto(Measured) mended = measure_remedy(&run);
    assert_found(&mended, "");
    assert_memory_equal(&remedy_for(&run)->after.figures, &mended.figures, sizeof(Figures));
}

TEST(a_run_made_in_slices_is_the_same_run)
{
    static const char *const names[] = {"lab-retry", "lab-autotune", "lab-overload-cached",
                                        "virtual-database", "virtual-platform"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_auto(Measured) whole = measure("%s", example_text(names[i]));
        g_autoptr(Trial) trial = trial_new(example_text(names[i]), 1);
        int slices = 1;
        while (trial_work(trial))
            slices++;
        assert_true(slices > 1);
        Figures figures = figures_of(trial_metrics(trial)->pools[0]);
        assert_memory_equal(&figures, &whole.figures, sizeof figures);
    }
}

TEST(the_words_of_a_remedy_are_safe_to_follow)
{
    assert_says("pool core=1 queue=array(1) name=io-\nexecute 9 x sleep 1s\nshutdown",
                ".daemon(false)");
    assert_says("pool single\nload every=100ms for 9s: sleep 300ms", "new ThreadPoolExecutor(");
    assert_says("pool virtual\nload rate=200/s for 5s: pinned(sleep 100ms)", "JDK 25");
    assert_says(example_text("lab-overload-fixed"), "drops tasks silently");
    assert_says("pool fixed(2)\nexecute 2 x sleep 1s, join(sleep 1s)\nprestart",
                "could still deadlock");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_change_is_found_where_it_cures),
        cmocka_unit_test(what_would_undo_a_change_goes_with_it),
        cmocka_unit_test(threads_are_advised_only_as_far_as_they_help),
        cmocka_unit_test(where_no_setting_helps_the_limit_is_named),
        cmocka_unit_test(a_smaller_pool_that_would_lose_tasks_is_no_remedy),
        cmocka_unit_test(slowing_the_producer_is_a_remedy_only_if_no_fewer_tasks_get_done),
        cmocka_unit_test(more_threads_than_the_jvm_can_start_are_no_remedy),
        cmocka_unit_test(a_long_load_gets_the_figures_of_its_whole_run),
        cmocka_unit_test(a_run_made_in_slices_is_the_same_run),
        cmocka_unit_test(the_words_of_a_remedy_are_safe_to_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
