// compare JAVA model|store|export|replay SEED COUNT TRIALS: checks poolscope against a real JDK.
// `make test-jdk` runs it.
#include "tests/jdk/exported.h"
#include "tests/jdk/generate.h"
#include "tests/jdk/oracle.h"
#include "tests/jdk/replay.h"
#include "tests/jdk/shrink.h"

#include <jansson.h>
#include <stdlib.h>

// A rare order may escape a few trials, so what is reported or stored must survive many more.
enum { THOROUGH = 40, MOST_REPORTED = 8 };

typedef struct {
    Oracle oracle;
    uint64_t seed;
    int count;
    int trials;
    int verdicts[VERDICT_COUNT];
    bool we_answered; // in the case being shrunk, which must keep its kind of failure
} Comparison;

static char *their_answer(const Comparison *comparison, const char *scenario, int effort)
{
    return oracle_ask(&comparison->oracle, scenario, comparison->trials * effort, WITH_TIMES)
        .answer;
}

static bool differs(const char *scenario, void *context)
{
    const Comparison *comparison = context;
    g_autofree char *ours = answer_of_model(scenario, WITH_TIMES);
    g_autofree char *theirs = their_answer(comparison, scenario, 0);
    if (!theirs || (ours != NULL) != comparison->we_answered || g_strcmp0(ours, theirs) == 0)
        return false;
    g_autofree char *stable = their_answer(comparison, scenario, THOROUGH);
    return stable != NULL;
}

static void report(Comparison *comparison, const char *scenario)
{
    g_autofree char *small = shrink_scenario(scenario, differs, comparison);
    g_autofree char *ours = answer_of_model(small, WITH_TIMES);
    g_autofree char *theirs = their_answer(comparison, small, 0);
    printf("\nSeed %" G_GUINT64_FORMAT " differs. Shrunk:\n%s  JDK:  %s\n  ours: %s\n",
           comparison->seed - 1, small, theirs, ours ? ours : "no answer");
    fflush(stdout);
}

// The next scenario that has a single answer, and that answer.
static char *next_case(Comparison *comparison, int effort, char **answer)
{
    while (true) {
        g_autofree char *scenario = generate_scenario(comparison->seed++);
        Reply reply =
            oracle_ask(&comparison->oracle, scenario, comparison->trials * effort, WITH_TIMES);
        comparison->verdicts[reply.verdict]++;
        *answer = reply.answer;
        if (reply.answer)
            return g_steal_pointer(&scenario);
    }
}

static int compare_model(Comparison *comparison)
{
    int agreed = 0;
    int differed = 0;
    while (agreed + differed < comparison->count && differed < MOST_REPORTED) {
        g_autofree char *theirs = NULL;
        g_autofree char *scenario = next_case(comparison, 1, &theirs);
        g_autofree char *ours = answer_of_model(scenario, WITH_TIMES);
        if (g_strcmp0(ours, theirs) == 0) {
            agreed++;
            continue;
        }
        Reply reply =
            oracle_ask(&comparison->oracle, scenario, comparison->trials * THOROUGH, WITH_TIMES);
        g_free(reply.answer);
        comparison->verdicts[reply.verdict]++;
        if (reply.verdict == VERDICT_ANSWERED) {
            differed++;
            comparison->we_answered = ours != NULL;
            report(comparison, scenario);
        }
    }
    printf("%d of %d random scenarios match the JDK. Set aside: %d that depend on the order of "
           "threads, %d on the hash order of workers, %d invalid.\n",
           agreed, agreed + differed, comparison->verdicts[VERDICT_THREAD_ORDER],
           comparison->verdicts[VERDICT_HASH_ORDER], comparison->verdicts[VERDICT_INVALID]);
    return differed;
}

static void print_answers(Comparison *comparison)
{
    for (int i = 0; i < comparison->count; i++) {
        g_autofree char *answer = NULL;
        g_autofree char *scenario = next_case(comparison, THOROUGH, &answer);
        json_t *row = json_pack("[ss]", scenario, answer);
        json_dumpf(row, stdout, JSON_COMPACT);
        putchar('\n');
        json_decref(row);
    }
}

static int compare_exports(Comparison *comparison, const char *java)
{
    g_autoptr(GPtrArray) scenarios = exported_fixed_scenarios();
    for (guint goal = scenarios->len + comparison->count; scenarios->len < goal;) {
        g_autofree char *answer = NULL;
        g_autofree char *scenario = next_case(comparison, THOROUGH, &answer);
        if (exported_is_well_spaced(scenario))
            g_ptr_array_add(scenarios, g_steal_pointer(&scenario));
    }
    return exported_compare(java, scenarios);
}

int main(int argc, char **argv)
{
    enum { JAVA = 1, MODE, SEED, COUNT, TRIALS, ARGUMENTS };
    if (argc != ARGUMENTS) {
        fputs("usage: compare JAVA model|store|export|replay SEED COUNT TRIALS\n", stderr);
        return 2;
    }
    Comparison comparison = {.oracle = oracle_start(argv[JAVA]),
                             .seed = g_ascii_strtoull(argv[SEED], NULL, 10),
                             .count = (int)g_ascii_strtoll(argv[COUNT], NULL, 10),
                             .trials = (int)g_ascii_strtoll(argv[TRIALS], NULL, 10)};
    int differed = 0;
    if (g_str_equal(argv[MODE], "store"))
        print_answers(&comparison);
    else if (g_str_equal(argv[MODE], "export"))
        differed = compare_exports(&comparison, argv[JAVA]);
    else if (g_str_equal(argv[MODE], "replay"))
        differed = replay_stored_cases(&comparison.oracle);
    else
        differed = compare_model(&comparison);
    oracle_stop(&comparison.oracle);
    return differed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
