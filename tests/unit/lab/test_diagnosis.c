#include "engine/base/random.h"
#include "tests/unit/lab/measured.h"
#include "tui/narration/finding_words.h"

enum { SEEDS = 40 };

static int pick(int seed, int which, int low, int high)
{
    return low + (int)(hash_mix((uint64_t)seed, (uint64_t)which) % (uint64_t)(high - low + 1));
}

// A pool of random size, whose threads would be this many per cent busy.
static Measured pool_given(int tasks, int threads, int seed, const char *queue, int percent)
{
    static const char *const spreads[] = {"exp(%dms)", "%dms", "lognormal(%dms, 0.5)"};
    int length = pick(seed, 2, 5, 400);
    g_autofree char *duration = g_strdup_printf(spreads[seed % 3], length);
    double rate = threads * 10.0 * percent / length;
    return measure("seed %d\npool core=%d queue=%s\nload rate=%.3f/s for %.3fs: sleep %s", seed,
                   threads, queue, rate, tasks / rate, duration);
}

static Measured loaded_pool(int seed, const char *queue, int percent)
{
    return pool_given(pick(seed, 3, 1500, 3000), pick(seed, 1, 1, 40), seed, queue, percent);
}

static void assert_findings(const char *text, const char *wanted)
{
    g_auto(Measured) run = measure("%s", text);
    assert_found(&run, wanted);
}

TEST(a_pool_with_room_to_spare_gets_no_finding)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        g_auto(Measured) run =
            loaded_pool(seed, seed % 2 ? "linked" : "array(200)", pick(seed, 4, 10, 85));
        assert_found(&run, "");
    }
}

TEST(sound_programs_get_no_finding)
{
    static const char *const programs[] = {
        "pool core=2",
        "pool fixed(4)\nexecute 1000 x sleep 1s\nshutdown",
        "pool fixed(4)\nload every=100ms for 60s: sleep 400ms",
        "pool cached\nload rate=100/s for 20s: sleep exp(200ms)",
        "pool cached\nexecute 5 x sleep 1s",
        "pool core=2 daemon=on\nexecute sleep 1s",
        "pool core=2 max=16 queue=eager(999)\nload rate=100/s for 20s: sleep exp(50ms)",
        "pool core=8\nresource db 6\nload rate=60/s for 30s: use db exp(50ms)",
        "pool core=4\nexecute join(sleep 1s)\nwait 2s\nshutdown",
        "pool core=1\nsubmit throw\nget 1\nget 1\nshutdown",
        "pool core=1\nexecute throw\nshutdown",
        "pool core=2\nexecute join(throw)\nwait 1s\nshutdown",
        "pool core=1\nsubmit 2 x sleep 1s\nshutdownNow\ncancel 2",
        "pool core=1\nsubmit 2 x sleep 1s\ncancel 2\npurge\nshutdown",
        "pool core=1\nshutdown\nsubmit",
        "pool core=1\nsubmit cpu 1s, throw\ncancel 1\nshutdown",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++)
        assert_findings(programs[i], "");
    assert_findings(example_text("lab-steady"), "");
}

TEST(overload_is_found_and_its_remedy_cures_it)
{
    for (int seed = 1; seed <= SEEDS; seed++) {
        bool is_bounded = seed % 2;
        g_auto(Measured) run =
            loaded_pool(seed, is_bounded ? "array(50)" : "linked", pick(seed, 4, 120, 300));
        assert_found(&run, is_bounded ? "at-max" : "queue-grows at-max");
        g_auto(Measured) mended = measure_with(run.scenario, &run.diagnosis.findings[0].mended);
        assert_found(&mended, "");
    }
}

TEST(overload_that_sets_in_late_is_found)
{
    assert_findings("pool fixed(4)\nload rate=20/s for 100s: sleep exp(100ms)\n"
                    "wait 80s\nload rate=60/s for 20s: sleep exp(100ms)",
                    "queue-grows");
    assert_findings("pool fixed(10)\nload rate=50/s for 20s: sleep 100ms\n"
                    "wait 17s\nload rate=300/s for 3s: sleep 100ms",
                    "queue-grows");
}

TEST(a_resize_that_cures_the_pool_clears_its_finding)
{
    const char *format = "pool core=2 queue=array(20)\nload rate=50/s for 60s: sleep exp(100ms)\n"
                         "wait %s\nset max=12\nset core=12";
    g_auto(Measured) in_time = measure(format, "20s");
    g_auto(Measured) too_late = measure(format, "70s");
    assert_found(&in_time, "");
    assert_found(&too_late, "at-max");
}

TEST(the_other_executors_get_only_advice_that_fits_them)
{
    assert_findings("pool forkjoin parallelism=2\nsubmit join(throw)\nget 1", "");
    assert_findings("pool forkjoin parallelism=2\nsubmit fork(3 x throw)", "unseen-failures");
    assert_findings("pool virtual\nresource db 5\nexecute 500 x use db 1s", "");
    static const char *const overloaded[] = {"pool forkjoin parallelism=2", "pool virtual"};
    for (size_t i = 0; i < G_N_ELEMENTS(overloaded); i++) {
        g_auto(Measured) run =
            measure("%s\nresource db 2\nload rate=50/s for 20s: use db 100ms", overloaded[i]);
        assert_found(&run, "queue-grows");
        assert_int_equal(run.diagnosis.findings[0].remedy, REMEDY_LIMIT_INTAKE);
    }
}

TEST(each_kind_of_trouble_is_told_apart)
{
    assert_findings("pool core=2 max=8\nexecute 9 x sleep 1s\nshutdown", "max-unreachable");
    assert_findings("pool core=2 max=8\nload rate=50/s for 20s: sleep 100ms",
                    "max-unreachable queue-grows");
    assert_findings("pool core=1 queue=array(1)\nexecute 3 x sleep 1s\nshutdown", "at-max");
    assert_findings("pool core=9\nresource db 2\nexecute 9 x use db 1s\nshutdown",
                    "waits-for-resource");
    assert_findings("pool fixed(2)\nburst 2 x sleep 1s, join(sleep 1s)", "waits-on-own-pool");
    assert_findings("pool core=1\nsubmit 2 x throw\nget 1\nshutdown", "unseen-failures");
    assert_findings("pool core=1\nsubmit 2 x sleep 1s\nshutdownNow", "lost-futures");
    assert_findings("pool core=1\nsubmit 2 x sleep 1s\nremove 2\nshutdown", "lost-futures");
    assert_findings("pool core=1\nexecute sleep 1s", "jvm-stays");
    assert_findings("pool core=1\nexecute sleep 1s\non-exit\nshutdown\nend", "jvm-stays");
    assert_findings("pool cached\nmemory threads=20\nexecute 30 x sleep 1s", "threads-exhausted");
}

TEST(evidence_names_the_task_and_who_waits_for_it)
{
    g_auto(Measured) run =
        measure("pool core=1 queue=array(1) policy=discard\nsubmit 9000 x sleep 1s\nget 8000");
    assert_found(&run, "at-max lost-futures");
    const Finding *finding = &run.diagnosis.findings[1];
    assert_int_equal(finding->evidence.tasks, 8998);
    assert_int_equal(finding->evidence.example, 3);
    assert_string_equal(finding->evidence.stuck.text, "main");
}

static Remedy last_remedy(const char *text)
{
    g_auto(Measured) run = measure("%s", text);
    assert_true(run.diagnosis.count > 0);
    return run.diagnosis.findings[run.diagnosis.count - 1].remedy;
}

TEST(more_threads_are_advised_only_where_they_help)
{
    assert_int_equal(last_remedy(example_text("lab-autotune")), REMEDY_TUNE_SOONER);
    assert_int_equal(last_remedy(example_text("lab-sizing")), REMEDY_FILL_PROCESSORS);
    assert_int_equal(last_remedy(example_text("lab-overload-fixed")), REMEDY_PUSH_BACK);
    assert_int_equal(last_remedy(example_text("lab-overload-bounded")), REMEDY_LESS_WORK);
    assert_int_equal(
        last_remedy("pool fixed(20)\nresource db 2\nload rate=50/s for 20s: use db 100ms"),
        REMEDY_PUSH_BACK);
}

TEST(a_short_run_is_judged_too)
{
    enum { RUNS = 200 };
    int missed = 0, false_alarms = 0;
    for (int seed = 1; seed <= RUNS; seed++) {
        int tasks = pick(seed, 3, 30, 100), threads = pick(seed, 1, 1, 8);
        g_auto(Measured) overloaded =
            pool_given(tasks, threads, seed, "linked", pick(seed, 4, 150, 200));
        g_auto(Measured) healthy =
            pool_given(tasks, threads, seed, "linked", pick(seed, 4, 10, 70));
        missed += !overloaded.diagnosis.count ||
                  !g_str_equal(finding_name(overloaded.diagnosis.findings[0].kind), "queue-grows");
        false_alarms += healthy.diagnosis.count;
    }
    assert_in_range(missed, 0, RUNS / 10);
    assert_int_equal(false_alarms, 0);
}

TEST(threads_are_not_advised_past_what_a_resource_can_serve)
{
    g_auto(Measured) run = measure("pool fixed(4)\nresource cache 50\nresource db 6\n"
                                   "load rate=200/s for 20s: use cache 50ms, use db 50ms");
    assert_int_equal(run.diagnosis.findings[0].remedy, REMEDY_USE_UP_RESOURCE);
    assert_int_equal(run.diagnosis.findings[0].mended.core, 12);
    g_auto(Measured) mended = measure_with(run.scenario, &run.diagnosis.findings[0].mended);
    assert_near(mended.figures.of[FIGURE_THROUGHPUT], 120, 0.01);
    assert_found(&mended, "queue-grows at-max");
}

TEST(a_thread_held_by_a_waiting_task_is_named_as_the_cause)
{
    static const struct {
        const char *pool, *task;
        Remedy remedy;
    } cases[] = {
        {"virtual", "pinned(sleep 100ms)", REMEDY_UNPIN},
        {"virtual", "cpu 100ms", REMEDY_LIMIT_INTAKE},
        {"forkjoin parallelism=4", "sleep 100ms", REMEDY_BLOCK_ELSEWHERE},
        {"forkjoin parallelism=4", "cpu 100ms", REMEDY_LIMIT_INTAKE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf("pool %s\ncpus 4\nload rate=99/s for 9s: %s",
                                                cases[i].pool, cases[i].task);
        assert_int_equal(last_remedy(text), cases[i].remedy);
    }
}

TEST(a_spike_that_drains_is_found_if_its_waits_were_long)
{
    const char *format =
        "seed %d\npool fixed(4)\nload rate=15/s for 90s: sleep exp(100ms)\nwait 20s\n%s";
    static const char *const spikes[] = {"load rate=80/s for 5s: sleep exp(100ms)",
                                         "burst 280 x sleep exp(100ms)"};
    for (int seed = 1; seed <= SEEDS; seed++) {
        g_auto(Measured) run = measure(format, seed, spikes[seed % 2]);
        assert_found(&run, "long-waits");
        g_auto(Measured) mended = measure_with(run.scenario, &run.diagnosis.findings[0].mended);
        assert_true(mended.figures.of[FIGURE_WAIT_P99] < run.figures.of[FIGURE_WAIT_P99] / 3);
        g_auto(Measured) slight = measure(format, seed, "burst 20 x sleep 100ms");
        assert_found(&slight, "");
    }
}

TEST(every_kind_of_finding_has_its_words_and_its_row_in_the_manual)
{
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents("docs/lab.md", &manual, NULL, NULL));
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++) {
        g_autofree char *row = g_strdup_printf("| `%s` |", finding_name(kind));
        assert_contains(manual, row);
        assert_true(*finding_title(kind));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pool_with_room_to_spare_gets_no_finding),
        cmocka_unit_test(sound_programs_get_no_finding),
        cmocka_unit_test(overload_is_found_and_its_remedy_cures_it),
        cmocka_unit_test(overload_that_sets_in_late_is_found),
        cmocka_unit_test(a_resize_that_cures_the_pool_clears_its_finding),
        cmocka_unit_test(the_other_executors_get_only_advice_that_fits_them),
        cmocka_unit_test(each_kind_of_trouble_is_told_apart),
        cmocka_unit_test(evidence_names_the_task_and_who_waits_for_it),
        cmocka_unit_test(more_threads_are_advised_only_where_they_help),
        cmocka_unit_test(a_short_run_is_judged_too),
        cmocka_unit_test(threads_are_not_advised_past_what_a_resource_can_serve),
        cmocka_unit_test(a_thread_held_by_a_waiting_task_is_named_as_the_cause),
        cmocka_unit_test(a_spike_that_drains_is_found_if_its_waits_were_long),
        cmocka_unit_test(every_kind_of_finding_has_its_words_and_its_row_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
