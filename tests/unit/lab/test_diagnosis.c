#include "tests/support/home.h"
#include "tests/unit/lab/measured.h"
#include "tui/narration/finding_words.h"

enum { SEEDS = 40 };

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
        "pool cached\nresource db 2\nload rate=30/s for 60s: use db exp(50ms)",
        "pool cached\ncpus 2\nload rate=30/s for 60s: cpu exp(50ms)",
        "pool core=8 max=16\nload rate=60/s for 30s: sleep exp(100ms)",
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
        g_auto(Measured) mended = measure_remedy(&run);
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
        assert_false(remedy_helps(remedy_for(&run)));
        assert_string_equal(remedy_for(&run)->limit.name, "db");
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
    assert_findings("pool core=1\nexecute sleep 1s\nopen-ended", "");
    assert_findings("pool core=1\nexecute sleep 1s\non-exit\nshutdown\nend", "jvm-stays");
    assert_findings("pool cached\nmemory threads=20\nexecute 30 x sleep 1s", "threads-exhausted");
    assert_findings("pool cached\ncpus 4\nload rate=500/s for 9s: cpu 10ms", "waits-for-processor");
    assert_findings("pool cached\ncpus 1\nload rate=120/s for 9s: cpu 10ms, sleep 5s",
                    "waits-for-processor");
    assert_findings("pool fixed(8) factory=fails(0)\nexecute 5 x sleep 1s\nshutdown", "no-worker");
    assert_findings("pool cached factory=fails(1)\nexecute 5 x sleep 1s\nshutdown", "no-worker");
    assert_findings("pool fixed(8)\nload rate=50/s for 60s: sleep 100ms\nwait 10s\nshutdown",
                    "offered-after-shutdown");
    assert_findings("pool core=2 max=50 queue=linked(500)\nload rate=100/s for 60s: sleep 100ms",
                    "long-waits");
    assert_findings("pool core=100 queue=array(50) policy=caller-runs\n"
                    "load every=8ms for 60s: sleep 1s",
                    "at-max");
}

TEST(a_setter_clears_a_finding_only_if_the_run_shows_the_cure)
{
    const char *overloaded = "pool fixed(2)\nload rate=40/s for 120s: sleep 100ms";
    static const char *const cases[][2] = {
        {"wait 10s\nset max=16\nset core=16", ""},
        {"wait 10s\nset max=16\nset core=16\nwait 109.9s\nset max=17", ""},
        {"wait 119.9s\nset core=1", "queue-grows at-max"},
        {"wait 119.9s\nset max=99\nset core=99", "queue-grows"},
        {"wait 10s\nset max=3\nset core=3", "queue-grows at-max"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Measured) run = measure("%s\n%s", overloaded, cases[i][0]);
        assert_found(&run, cases[i][1]);
    }
    assert_findings("pool core=2 queue=array(9)\nload rate=5/s for 200s: sleep 100ms\n"
                    "load rate=60/s for 20s: sleep 100ms\nwait 40s\nset core=2",
                    "at-max");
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

TEST(a_spike_that_drains_is_found_if_its_waits_were_long)
{
    const char *format =
        "seed %d\npool fixed(4)\nload rate=15/s for 90s: sleep exp(100ms)\nwait 20s\n%s";
    static const char *const spikes[] = {"load rate=80/s for 5s: sleep exp(100ms)",
                                         "burst 280 x sleep exp(100ms)"};
    for (int seed = 1; seed <= SEEDS; seed++) {
        g_auto(Measured) run = measure(format, seed, spikes[seed % 2]);
        assert_found(&run, "long-waits");
        g_auto(Measured) mended = measure_remedy(&run);
        assert_true(mended.figures.of[FIGURE_WAIT_P99] < run.figures.of[FIGURE_WAIT_P99] / 3);
        g_auto(Measured) slight = measure(format, seed, "burst 20 x sleep 100ms");
        assert_found(&slight, "");
    }
}

TEST(every_kind_of_finding_has_its_words_and_its_row_in_the_manual)
{
    g_autofree char *manual = contents_of("docs/lab.md");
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
        cmocka_unit_test(a_setter_clears_a_finding_only_if_the_run_shows_the_cure),
        cmocka_unit_test(evidence_names_the_task_and_who_waits_for_it),
        cmocka_unit_test(a_short_run_is_judged_too),
        cmocka_unit_test(a_spike_that_drains_is_found_if_its_waits_were_long),
        cmocka_unit_test(every_kind_of_finding_has_its_words_and_its_row_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
