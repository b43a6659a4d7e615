#include "tests/jdk/replay.h"

typedef struct {
    const Oracle *oracle;
    int played, differed;
} Replay;

static void play(Replay *replay, const char *scenario, const char *stored, Detail detail)
{
    g_autofree char *answer = oracle_ask(replay->oracle, scenario, 0, detail).answer;
    g_autofree char *difference = answer_difference(stored, answer);
    replay->played++;
    if (difference) {
        replay->differed++;
        printf("%s in\n%s\n", difference, scenario);
    }
}

int replay_stored_cases(const Oracle *oracle, int jdk)
{
    Replay replay = {.oracle = oracle};
    g_autoptr(GPtrArray) paths = answer_scenario_files(CASES_FOLDER);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *scenario = answer_read_file(paths->pdata[i]);
        g_autofree char *stored = answer_stored(paths->pdata[i], WITH_TIMES);
        play(&replay, scenario, stored, WITH_TIMES);
    }
    g_autoptr(GArray) rows = answers_stored_for(jdk);
    for (guint i = 0; i < rows->len; i++) {
        const StoredAnswer *row = &g_array_index(rows, StoredAnswer, i);
        play(&replay, row->scenario, row->answer, IN_FULL);
    }
    printf("%d of %d stored cases give the JDK's answer.\n", replay.played - replay.differed,
           replay.played);
    return replay.differed;
}
