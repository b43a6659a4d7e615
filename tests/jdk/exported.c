#include "tests/jdk/exported.h"

#include "engine/base/random.h"
#include "tests/unit/jdk/answer.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <stdio.h>

// The programs mostly sleep, so more of them than processors can run at once.
enum { PER_PROCESSOR = 3, SHIFT_TRIALS = 12, SHIFT_MS = 30 };

typedef struct {
    const char *java;
    const char *scenario;
    char *difference;
} Trial;

GPtrArray *exported_fixed_scenarios(void)
{
    static const char *const folders[] = {CASES_FOLDER, "tests/jdk/further"};
    GPtrArray *scenarios = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autoptr(GPtrArray) paths = answer_scenario_files(folders[i]);
        for (guint k = 0; k < paths->len; k++) {
            char *text = NULL;
            if (g_file_get_contents(paths->pdata[k], &text, NULL, NULL))
                g_ptr_array_add(scenarios, text);
        }
    }
    return scenarios;
}

static gboolean shift_duration(const GMatchInfo *match, GString *text, void *random)
{
    g_autofree char *number = g_match_info_fetch(match, 0);
    int shifted = (int)g_ascii_strtoll(number, NULL, 10) + (int)random_below(random, 2 * SHIFT_MS);
    g_string_append_printf(text, "%d", MAX(0, shifted - SHIFT_MS));
    return FALSE;
}

bool exported_is_well_spaced(const char *scenario)
{
    g_autoptr(GRegex) durations = g_regex_new("\\d+(?=ms)", 0, 0, NULL);
    g_autofree char *answer = answer_of_model(scenario, WITHOUT_TIMES);
    if (g_regex_match_simple("\\b0ms", scenario, 0, 0))
        return false;
    Random random = random_seeded(1);
    for (int i = 0; i < SHIFT_TRIALS; i++) {
        g_autofree char *shifted =
            g_regex_replace_eval(durations, scenario, -1, 0, 0, shift_duration, &random, NULL);
        g_autofree char *other = answer_of_model(shifted, WITHOUT_TIMES);
        if (g_strcmp0(answer, other) != 0)
            return false;
    }
    return true;
}

// The reference runner has no JVM of its own to exit, so only these answers say whether it does.
static char *answer_with_exit(const char *report)
{
    g_autofree char *answer = answer_from_json(report, WITHOUT_TIMES);
    if (!answer)
        return NULL;
    json_auto_t *fields = json_loads(report, 0, NULL);
    g_autofree char *exits = json_dumps(json_object_get(fields, "jvm_exits"), JSON_ENCODE_ANY);
    return g_strdup_printf("%s jvm_exits=%s", answer, exits ? exits : "missing");
}

static char *answer_of_jvm(const char *java, const char *program)
{
    g_autofree char *folder = g_dir_make_tmp("poolscope-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "Scenario.java", NULL);
    const char *arguments[] = {java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", path, "--json",
                               NULL};
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    if (g_file_set_contents(path, program, -1, NULL))
        g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                     &errors, NULL, NULL);
    g_unlink(path);
    g_rmdir(folder);
    char *answer = answer_with_exit(output);
    if (!answer && errors)
        fputs(errors, stderr);
    return answer;
}

static void run_trial(void *item, void *unused G_GNUC_UNUSED)
{
    Trial *trial = item;
    g_autofree char *program = answer_output("export", trial->scenario, "--java");
    g_autofree char *report = answer_output("run", trial->scenario, "--json");
    g_autofree char *ours = answer_with_exit(report);
    g_autofree char *theirs = program ? answer_of_jvm(trial->java, program) : NULL;
    g_free(trial->difference);
    trial->difference = answer_difference(ours, theirs);
}

int exported_compare(const char *java, const GPtrArray *scenarios)
{
    g_autofree Trial *trials = g_new0(Trial, scenarios->len);
    GThreadPool *runners =
        g_thread_pool_new(run_trial, NULL, (int)g_get_num_processors() * PER_PROCESSOR, TRUE, NULL);
    for (guint i = 0; i < scenarios->len; i++) {
        trials[i] = (Trial){.java = java, .scenario = scenarios->pdata[i]};
        g_thread_pool_push(runners, &trials[i], NULL);
    }
    g_thread_pool_free(runners, FALSE, TRUE);

    int differed = 0;
    int repeated = 0;
    for (guint i = 0; i < scenarios->len; i++) {
        if (!trials[i].difference)
            continue;
        // Its neighbours may have kept a thread from the processor, so it gets a run alone.
        repeated++;
        run_trial(&trials[i], NULL);
        if (trials[i].difference) {
            differed++;
            printf("\nThe exported program differs: %s\n%s", trials[i].difference,
                   trials[i].scenario);
        }
        g_free(trials[i].difference);
    }
    printf("%d of %u exported programs match the model (%d were run a second time, alone).\n",
           (int)scenarios->len - differed, scenarios->len, repeated);
    return differed;
}
