// compare JAVA VERSION model|store|export|replay SEED COUNT TRIALS
// Checks poolscope against a real JDK. `make test-jdk` runs it.
#include "tests/jdk/exported.h"
#include "tests/jdk/features.h"
#include "tests/jdk/generate/scenario.h"
#include "tests/jdk/oracle.h"
#include "tests/jdk/replay.h"
#include "tests/jdk/shrink.h"

#include <jansson.h>
#include <stdlib.h>

enum { MOST_REPORTED = 8 };

typedef struct {
    Oracle oracle;
    int jdk;
    uint64_t seed;
    int count;
    int trials;       // of other orders, which an answer must survive to be reported or stored
    bool we_answered; // in the case being shrunk, which must keep its kind of failure
} Comparison;

static char *their_answer(const Comparison *comparison, const char *scenario, int trials)
{
    return oracle_ask(&comparison->oracle, scenario, trials, IN_FULL).answer;
}

static bool differs(const char *scenario, void *context)
{
    const Comparison *comparison = context;
    g_autofree char *ours = answer_of_model_as(scenario, comparison->jdk);
    if ((ours != NULL) != comparison->we_answered)
        return false;
    g_autofree char *theirs = their_answer(comparison, scenario, 0);
    if (!theirs || g_strcmp0(ours, theirs) == 0)
        return false;
    g_autofree char *stable = their_answer(comparison, scenario, comparison->trials);
    return stable != NULL;
}

static void report(Comparison *comparison, const char *scenario)
{
    g_autofree char *small = shrink_scenario(scenario, differs, comparison);
    g_autofree char *ours = answer_of_model_as(small, comparison->jdk);
    g_autofree char *theirs = their_answer(comparison, small, 0);
    printf("\nSeed %" G_GUINT64_FORMAT " differs on JDK %d. Shrunk:\n%s  JDK:  %s\n  ours: %s\n",
           comparison->seed - 1, comparison->jdk, small, theirs, ours ? ours : "no answer");
    fflush(stdout);
}

// The next valid scenario whose answer survives so many trials, and that answer.
static char *next_case(Comparison *comparison, int trials, char **answer)
{
    while (true) {
        g_autofree char *scenario = generate_scenario(comparison->seed++, comparison->jdk);
        *answer = their_answer(comparison, scenario, trials);
        if (*answer)
            return g_steal_pointer(&scenario);
    }
}

// Every scenario is compared. One that differs is set aside only if the JDK has several answers.
static int compare_model(Comparison *comparison)
{
    g_autoptr(Features) features = features_new();
    int matched = 0;
    int differences[VERDICT_COUNT] = {0};
    const int *faults = &differences[VERDICT_ANSWERED];
    while (matched + *faults < comparison->count && *faults < MOST_REPORTED) {
        g_autofree char *theirs = NULL;
        g_autofree char *scenario = next_case(comparison, 0, &theirs);
        g_autofree char *ours = answer_of_model_as(scenario, comparison->jdk);
        if (g_strcmp0(ours, theirs) == 0) {
            matched++;
            features_count(features, scenario, theirs, TALLY_MATCHED);
            continue;
        }
        Reply reply = oracle_ask(&comparison->oracle, scenario, comparison->trials, IN_FULL);
        g_free(reply.answer);
        differences[reply.verdict]++;
        comparison->we_answered = ours != NULL;
        if (reply.verdict == VERDICT_ANSWERED)
            report(comparison, scenario);
        else
            features_count(features, scenario, theirs, TALLY_SET_ASIDE);
    }
    printf("%d of %d random scenarios match JDK %d. Set aside: %d that depend on the order of "
           "threads, %d on the hash order of workers.\n",
           matched, matched + *faults, comparison->jdk, differences[VERDICT_THREAD_ORDER],
           differences[VERDICT_HASH_ORDER]);
    return *faults + !features_report(features, comparison->jdk);
}

static void print_row(const char *scenario, const char *answer)
{
    json_auto_t *row = json_pack("[ss]", scenario, answer);
    json_dumpf(row, stdout, JSON_COMPACT);
    putchar('\n');
}

// A named program is stored with its answer under the default schedule, if this JDK can run it.
static void print_answers(Comparison *comparison)
{
    g_autoptr(GPtrArray) paths = answer_scenario_files(PROGRAMS_FOLDER);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *scenario = answer_read_file(paths->pdata[i]);
        g_autofree char *answer = their_answer(comparison, scenario, 0);
        if (answer)
            print_row(scenario, answer);
        else
            fprintf(stderr, "JDK %d cannot run %s.\n", comparison->jdk, (char *)paths->pdata[i]);
    }
    for (int i = 0; i < comparison->count; i++) {
        g_autofree char *answer = NULL;
        g_autofree char *scenario = next_case(comparison, comparison->trials, &answer);
        print_row(scenario, answer);
    }
}

static int compare_exports(Comparison *comparison, const char *java)
{
    g_autoptr(GPtrArray) scenarios = g_ptr_array_new_with_free_func(g_free);
    while ((int)scenarios->len < comparison->count) {
        g_autofree char *answer = NULL;
        g_autofree char *scenario = next_case(comparison, 0, &answer);
        if (!exported_suits_real_clock(scenario, comparison->jdk))
            continue;
        g_autofree char *stable = their_answer(comparison, scenario, comparison->trials);
        if (stable)
            g_ptr_array_add(scenarios, g_steal_pointer(&scenario));
    }
    return exported_compare(java, comparison->jdk, scenarios);
}

static int number(const char *text)
{
    return (int)g_ascii_strtoll(text, NULL, 10);
}

int main(int argc, char **argv)
{
    enum { JAVA = 1, VERSION, MODE, SEED, COUNT, TRIALS, ARGUMENTS };
    if (argc != ARGUMENTS) {
        fputs("usage: compare JAVA VERSION model|store|export|replay SEED COUNT TRIALS\n", stderr);
        return 2;
    }
    Comparison comparison = {.oracle = oracle_start(argv[JAVA], number(argv[VERSION])),
                             .jdk = number(argv[VERSION]),
                             .seed = g_ascii_strtoull(argv[SEED], NULL, 10),
                             .count = number(argv[COUNT]),
                             .trials = number(argv[TRIALS])};
    int differed = 0;
    if (g_str_equal(argv[MODE], "store"))
        print_answers(&comparison);
    else if (g_str_equal(argv[MODE], "export"))
        differed = compare_exports(&comparison, argv[JAVA]);
    else if (g_str_equal(argv[MODE], "replay"))
        differed = replay_stored_cases(&comparison.oracle, comparison.jdk);
    else
        differed = compare_model(&comparison);
    oracle_stop(&comparison.oracle);
    return differed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
