#include "tests/jdk/replay.h"

#include <jansson.h>

typedef struct {
    const Oracle *oracle;
    int played, differed;
} Replay;

static void play(Replay *replay, const char *scenario, const char *stored)
{
    g_autofree char *answer = oracle_ask(replay->oracle, scenario, 0, WITH_TIMES).answer;
    g_autofree char *difference = answer_difference(stored, answer);
    replay->played++;
    if (difference) {
        replay->differed++;
        printf("%s in\n%s\n", difference, scenario);
    }
}

static char *text_of(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return text;
}

int replay_stored_cases(const Oracle *oracle)
{
    Replay replay = {.oracle = oracle};
    g_autoptr(GPtrArray) paths = answer_scenario_files(CASES_FOLDER);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *scenario = text_of(paths->pdata[i]);
        g_autofree char *stored = answer_stored(paths->pdata[i], WITH_TIMES);
        play(&replay, scenario, stored);
    }
    g_autofree char *rows = text_of(RANDOM_ANSWERS);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(rows), "\n", -1);
    for (char **line = lines; *line; line++) {
        json_t *row = json_loads(*line, 0, NULL);
        play(&replay, json_string_value(json_array_get(row, 0)),
             json_string_value(json_array_get(row, 1)));
        json_decref(row);
    }
    printf("%d of %d stored cases give the JDK's answer.\n", replay.played - replay.differed,
           replay.played);
    return replay.differed;
}
