#include "tests/jdk/exported.h"

#include "engine/base/random.h"
#include "tests/unit/jdk/answer.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// The programs mostly sleep, so more of them than processors can run at once.
enum { PER_PROCESSOR = 3, SHIFT_TRIALS = 12, SHIFT_MS = 30, LONGEST_MS = 20000, MOST_TASKS = 50 };

#define PROGRAMS BUILD_DIR "/jdk/%d/exports"

typedef struct {
    char *scenario;
    char *class;
    bool is_run;
    char *difference;
} Trial;

typedef struct {
    const char *java;
    int jdk;
    char *folder;
    GPtrArray *trials;
} Batch;

static void trial_free(void *item)
{
    Trial *trial = item;
    g_free(trial->scenario);
    g_free(trial->class);
    g_free(trial->difference);
    g_free(trial);
}

static void drop_times(json_t *row)
{
    json_object_set_new(
        row, "runs", json_integer((json_int_t)json_array_size(json_object_get(row, "starts_ms"))));
    const char *key;
    json_t *value;
    json_object_foreach(row, key, value)
    {
        if (json_is_array(value) || (json_is_number(value) && g_str_has_suffix(key, "_ms")))
            json_object_set_new(row, key, json_true());
    }
}

// Workers call their hooks in any order, and are numbered as they come.
static json_t *hooks_by_task(const json_t *calls)
{
    json_t *tasks = json_object();
    for (size_t i = 0; i < json_array_size(calls); i++) {
        const json_t *call = json_array_get(calls, i);
        g_autofree char *task = json_dumps(json_object_get(call, "task"), JSON_ENCODE_ANY);
        if (!json_object_get(tasks, task))
            json_object_set_new(tasks, task, json_array());
        json_array_append_new(
            json_object_get(tasks, task),
            json_pack("[OO]", json_object_get(call, "hook"), json_object_get(call, "throwable")));
    }
    return tasks;
}

// All that a report says, less the metrics and findings, which an export does not work out, and
// what a JVM cannot be held to: its times, and how many workers the common pool starts.
static json_t *results_in(const char *text)
{
    json_t *report = text ? json_loads(text, 0, NULL) : NULL;
    json_object_del(report, "metrics");
    json_object_del(report, "findings");
    json_object_del(report, "time_ms");
    json_object_set_new(report, "hooks", hooks_by_task(json_object_get(report, "hooks")));
    size_t i;
    json_t *row;
    json_array_foreach(json_object_get(report, "tasks"), i, row) drop_times(row);
    json_array_foreach(json_object_get(report, "log"), i, row) json_object_del(row, "time_ms");
    json_array_foreach(json_object_get(report, "pools"), i, row)
    {
        json_object_del(row, "metrics");
        if (g_strcmp0(json_string_value(json_object_get(row, "name")), "common") == 0) {
            json_object_del(row, "pool_size");
            json_object_del(row, "largest_pool_size");
        }
    }
    return report;
}

static char *output_of(const char *command, const char *scenario, const char *format, int jdk)
{
    g_autofree char *options = g_strdup_printf("%s --jdk %d", format, jdk);
    return answer_output(command, scenario, options);
}

static json_t *results_of_model(const char *scenario, int jdk)
{
    g_autofree char *report = output_of("run", scenario, "--json", jdk);
    return results_in(report);
}

static char *difference_of(json_t *ours, json_t *theirs)
{
    if (!ours || !theirs)
        return g_strdup("a run gave no answer");
    const char *key;
    json_t *wanted;
    json_object_foreach(ours, key, wanted)
    {
        json_t *found = json_object_get(theirs, key);
        size_t row = 0;
        while (json_equal(json_array_get(wanted, row), json_array_get(found, row)))
            row++;
        if (json_equal(wanted, found))
            continue;
        bool has_row = json_array_get(wanted, row) && json_array_get(found, row);
        g_autofree char *expected =
            json_dumps(has_row ? json_array_get(wanted, row) : wanted, JSON_ENCODE_ANY);
        g_autofree char *actual =
            json_dumps(has_row ? json_array_get(found, row) : found, JSON_ENCODE_ANY);
        return g_strdup_printf("in %s, expected %s, found %s", key, expected,
                               actual ? actual : "nothing");
    }
    return json_equal(ours, theirs) ? NULL : g_strdup("it reports a field that the model does not");
}

static gboolean shift_duration(const GMatchInfo *match, GString *text, void *random)
{
    g_autofree char *duration = g_match_info_fetch(match, 0);
    double length = g_ascii_strtod(duration, NULL) * (g_str_has_suffix(duration, "ms") ? 1 : 1000);
    int shift = (int)random_below(random, 2 * SHIFT_MS) - SHIFT_MS;
    g_string_append_printf(text, "%dms", MAX(0, (int)length + shift));
    return FALSE;
}

static bool is_short(const char *scenario, int jdk)
{
    g_autofree char *text = output_of("run", scenario, "--json --summary", jdk);
    json_auto_t *report = text ? json_loads(text, 0, NULL) : NULL;
    json_int_t tasks = json_integer_value(json_object_get(report, "queued")) +
                       json_integer_value(json_object_get(report, "completed"));
    return report && tasks <= MOST_TASKS &&
           json_number_value(json_object_get(report, "time_ms")) <= LONGEST_MS;
}

// These calls give no other thread time to settle, so whether a queue is full is down to chance.
static bool races_for_room(const char *scenario)
{
    return g_regex_match_simple("queue=(sync|\\w+\\()", scenario, 0, 0) &&
           g_regex_match_simple("invokeAll|execute\\(", scenario, 0, 0);
}

bool exported_suits_real_clock(const char *scenario, int jdk)
{
    if (g_regex_match_simple("(?<![\\d.])0m?s", scenario, 0, 0) || races_for_room(scenario) ||
        !is_short(scenario, jdk))
        return false;
    g_autoptr(GRegex) durations = g_regex_new("\\b[\\d.]+m?s\\b", 0, 0, NULL);
    json_auto_t *results = results_of_model(scenario, jdk);
    json_object_del(results, "horizon_ms");
    Random random = random_seeded(1);
    for (int i = 0; i < SHIFT_TRIALS; i++) {
        g_autofree char *shifted =
            g_regex_replace_eval(durations, scenario, -1, 0, 0, shift_duration, &random, NULL);
        json_auto_t *others = results_of_model(shifted, jdk);
        json_object_del(others, "horizon_ms");
        if (!json_equal(results, others))
            return false;
    }
    return true;
}

// Each gets a package, so that one call of javac compiles them all. Returns false if there is no
// export, as where the scenario needs a later JDK.
static bool add_trial(Batch *batch, const char *scenario, bool is_run)
{
    g_autofree char *program = output_of("export", scenario, "--java", batch->jdk);
    if (!program)
        return false;
    guint number = batch->trials->len;
    g_autofree char *folder = g_strdup_printf("%s/s%u", batch->folder, number);
    g_autofree char *path = g_build_filename(folder, "Scenario.java", NULL);
    g_autofree char *source = g_strdup_printf("package s%u; %s", number, program);
    if (g_mkdir_with_parents(folder, S_IRWXU) != 0 || !g_file_set_contents(path, source, -1, NULL))
        g_error("cannot write %s", path);
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){.scenario = g_strdup(scenario),
                     .class = g_strdup_printf("s%u.Scenario", number),
                     .is_run = is_run};
    g_ptr_array_add(batch->trials, trial);
    return true;
}

// Those that were written for a real clock are all run. Returns how many lack the export they need.
static int add_folder(Batch *batch, const char *folder, bool is_for_real_clock)
{
    int missing = 0;
    g_autoptr(GPtrArray) paths = answer_scenario_files(folder);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *text = answer_read_file(paths->pdata[i]);
        bool is_run = is_for_real_clock || exported_suits_real_clock(text, batch->jdk);
        if (!add_trial(batch, text, is_run) && is_for_real_clock && is_short(text, batch->jdk)) {
            printf("%s cannot be exported.\n", (char *)paths->pdata[i]);
            missing++;
        }
    }
    return missing;
}

// They must be plain ASCII, and give no warning.
static bool compile(const Batch *batch)
{
    g_autofree char *javac = g_strconcat(batch->java, "c", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, javac, "-encoding", "US-ASCII", "-Xlint:all", "-Werror", NULL);
    for (guint i = 0; i < batch->trials->len; i++) {
        g_autofree char *path = g_strdup_printf("%s/s%u/Scenario.java", batch->folder, i);
        g_strv_builder_add(words, path);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    int status = -1;
    g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, NULL);
    return status == 0;
}

// JDK 8 starts workers for a core above max, and each leaves as soon as it runs. How many are there
// at once is down to chance. Later versions refuse that core.
static bool races_above_max(const char *scenario, int jdk)
{
    if (jdk != 8 || !strstr(scenario, "set core="))
        return false;
    json_auto_t *accepting = results_of_model(scenario, jdk);
    json_auto_t *refusing = results_of_model(scenario, 11);
    return !json_equal(json_object_get(accepting, "log"), json_object_get(refusing, "log"));
}

static void drop_largest_size(json_t *report)
{
    json_object_del(report, "largest_pool_size");
    json_object_del(json_array_get(json_object_get(report, "pools"), 0), "largest_pool_size");
}

static void run_trial(void *item, void *context)
{
    Trial *trial = item;
    const Batch *batch = context;
    const char *arguments[] = {batch->java,        "-XX:TieredStopAtLevel=1",
                               "-XX:+UseSerialGC", "-cp",
                               batch->folder,      trial->class,
                               "--json",           NULL};
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &errors,
                 NULL, NULL);
    json_auto_t *ours = results_of_model(trial->scenario, batch->jdk);
    json_auto_t *theirs = results_in(output);
    if (!theirs && errors)
        fputs(errors, stderr);
    if (races_above_max(trial->scenario, batch->jdk)) {
        drop_largest_size(ours);
        drop_largest_size(theirs);
    }
    g_free(trial->difference);
    trial->difference = difference_of(ours, theirs);
}

static int run_trials(Batch *batch)
{
    int run = 0, differed = 0, repeated = 0;
    GThreadPool *runners = g_thread_pool_new(
        run_trial, batch, (int)g_get_num_processors() * PER_PROCESSOR, TRUE, NULL);
    for (guint i = 0; i < batch->trials->len; i++) {
        Trial *trial = batch->trials->pdata[i];
        run += trial->is_run && g_thread_pool_push(runners, trial, NULL);
    }
    g_thread_pool_free(runners, FALSE, TRUE);

    for (guint i = 0; i < batch->trials->len; i++) {
        Trial *trial = batch->trials->pdata[i];
        if (!trial->difference)
            continue;
        // Its neighbours may have kept a thread from the processor, so it gets a run alone.
        repeated++;
        run_trial(trial, batch);
        if (trial->difference) {
            differed++;
            printf("\n%s differs %s\n%s", trial->class, trial->difference, trial->scenario);
        }
    }
    printf("%u exported programs compile on JDK %d. Of the %d that suit a real clock, %d match the "
           "model (%d were run a second time, alone).\n",
           batch->trials->len, batch->jdk, run, run - differed, repeated);
    return differed;
}

int exported_compare(const char *java, int jdk, const GPtrArray *further)
{
    g_autofree char *folder = g_strdup_printf(PROGRAMS, jdk);
    g_autoptr(GPtrArray) trials = g_ptr_array_new_with_free_func(trial_free);
    Batch batch = {.java = java, .jdk = jdk, .folder = folder, .trials = trials};
    int missing = add_folder(&batch, CASES_FOLDER, true);
    missing += add_folder(&batch, "tests/jdk/further", true);
    add_folder(&batch, PROGRAMS_FOLDER, false);
    add_folder(&batch, "lessons/content/examples", false);
    for (guint i = 0; i < further->len; i++) {
        if (!add_trial(&batch, further->pdata[i], true)) {
            printf("This cannot be exported:\n%s", (char *)further->pdata[i]);
            missing++;
        }
    }
    return missing + (compile(&batch) ? run_trials(&batch) : 1);
}
