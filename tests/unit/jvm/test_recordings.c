// Stored recordings of the programs in tests/jvm/programs, which need no Java.
#include "engine/base/nanos.h"
#include "engine/recording/arrivals.h"
#include "engine/recording/recording_file.h"
#include "tests/support/process.h"
#include "tests/support/scenarios.h"
#include "tests/support/test.h"
#include "tests/unit/jvm/expected.h"
#include "tests/unit/jvm/replay.h"
#include "tui/narration/recording_words.h"

#define STORED(program) ("tests/jvm/recordings/" program ".rec")

TEST(each_is_reported_with_its_files_and_lines)
{
    for (const Expected *expected = expected_runs; expected->program; expected++) {
        g_autofree char *path = g_strdup_printf(STORED("%s"), expected->program);
        g_auto(Finished) run = RUN("run", path, "--json");
        assert_int_equal(run.status, 0);
        assert_report_is(run.out, expected);
    }
}

TEST(the_text_says_what_was_thrown_and_where)
{
    g_auto(Finished) run = RUN("run", STORED("Stays"));
    g_auto(GStrv) words = g_regex_split_simple("\\s+", run.out, 0, 0);
    g_autofree char *text = g_strjoinv(" ", words);
    assert_contains(text, "submitted at Stays.java:7. At Stays.java:17 it threw "
                          "java.lang.IllegalStateException: no address");
    assert_contains(text, "At Stays.java:12 it threw java.lang.ArithmeticException: third run");
    assert_contains(text, "The program was stopped (status 143)");
}

static char *first_remedy_scenario(const char *path)
{
    g_auto(Finished) run = RUN("run", path, "--json");
    g_autoptr(json_t) report = json_loads(run.out, 0, NULL);
    const json_t *finding = json_array_get(json_object_get(report, "findings"), 0);
    const char *scenario = json_string_value(json_object_get(finding, "remedy_scenario"));
    assert_non_null(scenario);
    return g_strdup(scenario);
}

TEST(a_remedy_is_tried_on_the_measured_tasks)
{
    g_autofree char *scenario = first_remedy_scenario(STORED("Overload"));
    assert_contains(scenario, "execute \"Overload.java:11\" sleep 2");
    g_auto(Finished) mended = RUN("run", home_write("mended.pool", scenario), "--json");
    assert_contains(mended.out, "\"outcomes\":{\"completed\":7,");
}

// Each of the four orders holds a worker while it waits, though only the first was seen to.
TEST(a_remedy_for_a_deadlock_allows_for_the_tasks_that_never_started)
{
    g_auto(Finished) run = RUN("run", STORED("Cycle"));
    assert_contains(run.out, "orders.setCorePoolSize(5);");
}

// A pool that is given children cannot be shut down where the recording ends.
TEST(a_pool_left_open_for_children_is_not_blamed_for_the_jvm)
{
    g_autofree char *scenario = first_remedy_scenario(STORED("Cycle"));
    g_auto(Finished) cured = RUN("run", home_write("cured.pool", scenario), "--json");
    assert_contains(cured.out, "\"findings\":[]");
}

static void note_arrival(void *arrivals, const Event *event)
{
    arrivals_apply(arrivals, event);
}

static char *what_if_of(const char *path, int pool)
{
    Arrivals *arrivals = arrivals_new();
    g_autoptr(Recording) recording = recording_new(
        (RecordingSetup){.observer = {.on_event = note_arrival, .context = arrivals}});
    assert_true(recording_read(recording, path, &(Problem){0}));
    char *text = arrivals_scenario(arrivals, recording, pool, &(ArrivalsGaps){0});
    arrivals_free(arrivals);
    return text;
}

TEST(daemons_get_as_far_in_the_scenario_as_they_really_did)
{
    static const char *const outcomes[] = {"completed completed", "completed", "running queued"};
    for (int pool = 0; pool < (int)G_N_ELEMENTS(outcomes); pool++) {
        g_autofree char *text = what_if_of(STORED("Daemons"), pool);
        g_auto(Played) played = play_text(text, (RunOptions){0});
        assert_string_equal(played_outcomes(&played), outcomes[pool]);
    }
    g_autofree char *ticking = what_if_of(STORED("Daemons"), 3);
    g_auto(Played) played = play_text(ticking, (RunOptions){0});
    assert_int_equal(played.summary.ending, ENDING_JVM_EXIT);
    assert_in_range(played.summary.time, 500 * MILLISECOND, 600 * MILLISECOND);
}

TEST(a_deadlock_is_told_though_the_jvm_exits_within_a_second)
{
    g_auto(Finished) run = RUN("run", STORED("Daemons"));
    assert_contains(run.out, "deadlock.");
    assert_lacks(run.out, "of their busy time");
}

TEST(a_source_file_given_to_jdk_8_gets_a_hint)
{
    g_autoptr(GArray) notices = g_array_new(FALSE, FALSE, sizeof(Notice));
    RecordingState ended = {.command = (char[]){"Main.java 3"},
                            .has_started = true,
                            .has_ended = true,
                            .jdk = 8,
                            .exit_status = 1,
                            .notices = notices};
    g_auto(GStrv) on_8 = recording_caveats(&ended);
    assert_contains(*on_8, "Compile it with javac");
    ended.jdk = 11;
    g_auto(GStrv) on_11 = recording_caveats(&ended);
    assert_string_equal(*on_11, "No ThreadPoolExecutor was seen.");
}

TEST(every_form_of_report_keeps_the_programs_text_as_text)
{
    static const char *const forms[] = {"--json", "--csv", "--trace", "--summary"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_auto(Finished) run = RUN("run", STORED("Untouched"), forms[i]);
        assert_int_equal(run.status, 0);
        assert_lacks(run.out, "\033");
        assert_contains(run.out, g_str_equal(forms[i], "--trace") ? "?[31m*odd*" : "rejected");
    }
}

TEST(racing_pools_replay_on_our_executor)
{
    ReplayTotals totals = {0};
    replay_recording(STORED("Racing"), &totals);
    assert_int_equal(totals.pools, 40);
    assert_true(totals.ctl_values > 1000);
    assert_int_equal(totals.ctl_out_of_order, 0);
    assert_int_equal(totals.replayed + totals.interrupt_races, totals.pools);
    assert_true(totals.replayed > totals.interrupt_races && totals.steps > 1000);
    g_auto(Finished) run = RUN("run", STORED("Racing"));
    assert_contains(run.out, "Only the first 16 pools are shown, of 40.");
}

// A recording in which time leaps, or the JVM is killed, just after one mark that moves a task.
typedef struct {
    Recording *recording;
    int leaps_after, marks;
    bool is_killed;
    int moves, removed;
} Disturbed;

static void count_moves(void *context, const Event *event)
{
    Disturbed *run = context;
    run->moves += event->kind == FACT_QUEUED || event->kind == FACT_DEQUEUED;
    run->removed += event->fate == FATE_REMOVED;
}

static bool disturb(void *context, const Entry *entry, Problem *problem)
{
    Disturbed *run = context;
    Entry late = *entry;
    bool is_after = run->marks >= run->leaps_after;
    if (is_after && run->is_killed && late.record.kind != RECORD_END)
        return true;
    late.record.time += is_after ? 2 * SECOND : 0;
    run->marks += late.record.kind == RECORD_MARK_ADDED || late.record.kind == RECORD_MARK_TAKEN;
    return recording_take(run->recording, &late, problem);
}

TEST(a_task_moves_once_though_its_call_is_slow_or_never_ends)
{
    enum { MOVES = 4 }; // two tasks join the queue, and leave it
    for (int i = 0; i < 2 * MOVES; i++) {
        Disturbed run = {.leaps_after = 1 + i / 2, .is_killed = i % 2};
        g_autoptr(Recording) recording =
            recording_new((RecordingSetup){.observer = {.on_event = count_moves, .context = &run}});
        run.recording = recording;
        assert_true(recording_file_read(
            STORED("Overload"), (EntryReader){.take = disturb, .context = &run}, &(Problem){0}));
        assert_int_equal(run.moves, run.is_killed ? run.leaps_after : MOVES);
        assert_int_equal(run.removed, 0);
    }
}

static void ignore_event(void *context G_GNUC_UNUSED, const Event *event G_GNUC_UNUSED)
{
}

static void must_take(Recording *recording, Record record, const char *text)
{
    Entry entry = {.record = record, .text = text, .length = text ? strlen(text) : 0};
    assert_true(recording_take(recording, &entry, &(Problem){0}));
}

TEST(a_pool_is_named_after_its_variable_as_a_scenario_can_spell_it)
{
    static const char *const names[][2] = {
        {"scheduledExecutorService", "scheduledExecutorService"},
        {"scheduledExecutorServiceForMail", "scheduledExecutorServi2"},
        {"_workers", "workers"},
        {"common", "common4"},
    };
    g_autoptr(Recording) recording =
        recording_new((RecordingSetup){.observer.on_event = ignore_event});
    for (uint32_t number = 1; number <= G_N_ELEMENTS(names); number++) {
        g_autofree char *file = g_strdup_printf("Pool%u.java", number);
        g_autofree char *source = g_strdup_printf("%s\nvar %s = Executors.newFixedThreadPool(1);",
                                                  file, names[number - 1][0]);
        must_take(recording, (Record){.kind = RECORD_SOURCE}, source);
        must_take(recording, (Record){.kind = RECORD_LINE, .subject = number, .value = 1}, file);
        must_take(recording,
                  (Record){.kind = RECORD_POOL, .thread = 1, .owner = number, .subject = number},
                  NULL);
        assert_string_equal(recording_header(recording)->pools[number - 1].label,
                            names[number - 1][1]);
    }
    Arrivals *arrivals = arrivals_new();
    g_autofree char *text = arrivals_scenario(arrivals, recording, EVERY_POOL, &(ArrivalsGaps){0});
    arrivals_free(arrivals);
    g_autoptr(Scenario) scenario = must_parse(text);
    assert_int_equal(scenario->pool_count, G_N_ELEMENTS(names));
}

static void assert_refused(const char *bytes, size_t size, const char *reason)
{
    const char *path = home_file("damaged.rec");
    assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    g_auto(Finished) run = RUN("run", path);
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "damaged.rec: ");
    assert_contains(run.err, reason);
}

TEST(a_damaged_or_newer_recording_is_refused)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents(STORED("Overload"), &bytes, &size, NULL));
    for (size_t length = strlen("poolscope recording 1\n"); length < size; length += size / 7)
        assert_refused(bytes, length, "it is cut short");
    for (size_t at = size / 7; at < size; at += size / 7) {
        bytes[at] ^= 1;
        assert_refused(bytes, size, "is damaged");
        bytes[at] ^= 1;
    }
    bytes[strlen("poolscope recording ")] = '2';
    assert_refused(bytes, size, "version 2, so it needs a newer poolscope");
}

TEST(what_only_a_scenario_can_do_is_refused)
{
    g_auto(Finished) seeded = RUN("run", STORED("Overload"), "--seed", "2");
    assert_contains(seeded.err, "--seed is for a scenario");
    g_auto(Finished) swept = RUN("sweep", STORED("Overload"), "core=1..4");
    assert_contains(swept.err, "this is a recording of a JVM");
    g_auto(Finished) checked = RUN("check", STORED("Overload"));
    assert_contains(checked.err, "this is a recording of a JVM");
    g_auto(Finished) imported = RUN("import", STORED("Overload"));
    assert_contains(imported.err, "this is a recording of a JVM");
}

TEST(a_command_that_cannot_start_says_why_and_leaves_files_alone)
{
    const char *source = home_write("Main.java", "class Main { }\n");
    g_auto(Finished) slip = RUN("java", "--save", source, "Main");
    g_autofree char *kept = contents_of(source);
    assert_contains(slip.err, "is no recording, so it is not replaced");
    assert_string_equal(kept, "class Main { }\n");

    g_auto(Finished) limit = RUN("java", "--for", "10", "Main");
    assert_contains(limit.err, "--for takes a duration");
    const char *file = home_file("never.rec");
    g_auto(Finished) no_java = process_run(
        &(Invocation){.arguments = WORDS("java", "--save", file, "-cp", "out", "Main", "--help"),
                      .environment = WORDS("JAVA_HOME=/nowhere")});
    assert_int_equal(no_java.status, 2);
    assert_contains(no_java.err, "JAVA_HOME");
    assert_false(g_file_test(file, G_FILE_TEST_EXISTS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_reported_with_its_files_and_lines),
        cmocka_unit_test(the_text_says_what_was_thrown_and_where),
        cmocka_unit_test(a_remedy_is_tried_on_the_measured_tasks),
        cmocka_unit_test(a_remedy_for_a_deadlock_allows_for_the_tasks_that_never_started),
        cmocka_unit_test(a_pool_left_open_for_children_is_not_blamed_for_the_jvm),
        cmocka_unit_test(daemons_get_as_far_in_the_scenario_as_they_really_did),
        cmocka_unit_test(a_deadlock_is_told_though_the_jvm_exits_within_a_second),
        cmocka_unit_test(a_source_file_given_to_jdk_8_gets_a_hint),
        cmocka_unit_test(every_form_of_report_keeps_the_programs_text_as_text),
        cmocka_unit_test(racing_pools_replay_on_our_executor),
        cmocka_unit_test(a_task_moves_once_though_its_call_is_slow_or_never_ends),
        cmocka_unit_test(a_pool_is_named_after_its_variable_as_a_scenario_can_spell_it),
        cmocka_unit_test(a_damaged_or_newer_recording_is_refused),
        cmocka_unit_test(what_only_a_scenario_can_do_is_refused),
        cmocka_unit_test(a_command_that_cannot_start_says_why_and_leaves_files_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
