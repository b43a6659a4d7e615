#include "tests/jdk/features.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const char *pattern; // found in the scenario, followed by its answer
    int since;           // the first JDK that has it, if any lacks it
} Feature;

#define LATER "(?s:.*)"

static const Feature FEATURES[] = {
    {"several pools", " as p1"},
    {"a task by its name", "(get|cancel|remove|then|thenAsync) \""},
    {"join on a named pool", "p\\d\\.join"},
    {"execute in a body", "execute\\("},
    {"shutdown in a body", "[ (](p\\d\\.)?shutdown"},
    {"set core", "set core"},
    {"delay", "delay \\d"},
    {"fixed rate", "AtFixedRate"},
    {"fixed delay", "WithFixedDelay"},
    {"overrun", "AtFixedRate [1-3]00ms.*(sleep|cpu) [4-9]00ms"},
    {"on-run", "on-run"},
    {"scheduled, core 0", "scheduled\\(0"},
    {"scheduled, cancel", "scheduled" LATER "^cancel"},
    {"scheduled, remove", "scheduled" LATER "^remove"},
    {"scheduled, purge", "scheduled" LATER "purge"},
    {"scheduled, shutdown", "scheduled" LATER "shutdown$"},
    {"scheduled, shutdownNow", "scheduled" LATER "shutdownNow"},
    {"keep-delayed=off", "keep-delayed" LATER "shutdown$"},
    {"keep-periodic=on", "keep-periodic" LATER "shutdown$"},
    {"remove-on-cancel=on", "remove-on-cancel" LATER "^cancel"},
    {"cut off by the horizon", "horizon_ms"},
    {"async", "async "},
    {"then", "^then "},
    {"thenAsync", "thenAsync"},
    {"get on a stage", "get \"s"},
    {"cancel on a stage", "cancel \"s"},
    {"common, 1 or 2 cpus", "cpus [12]" LATER "common"},
    {"common, more cpus", "cpus [34]" LATER "common"},
    {"invokeAll", "invokeAll(?!.*within)"},
    {"invokeAll within", "within"},
    {"close", "close", .since = 21},
    {"block, sync queue", "sync.*=block"},
    {"block, linked queue", "linked\\(.*=block"},
    {"block, array queue", "array.*=block"},
    {"block, scheduled", "scheduled.*=block"},
    {"an interrupted script", "InterruptedException"},
    {"io", "\\bio "},
    {"throw checked", "checked"},
    {"hooks=throw", "hooks=throw"},
    {"a stored value is read", "line \\d+ \\d+ v\\d"},
    {"clear", "clear "},
    {"inheritable", "inheritable"},
};

struct Features {
    GRegex *patterns[G_N_ELEMENTS(FEATURES)];
    int counts[G_N_ELEMENTS(FEATURES)][TALLY_COUNT];
    int scenarios;
};

Features *features_new(void)
{
    Features *features = g_new0(Features, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
        features->patterns[i] = g_regex_new(FEATURES[i].pattern, G_REGEX_MULTILINE, 0, NULL);
    return features;
}

void features_free(Features *features)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
        g_regex_unref(features->patterns[i]);
    g_free(features);
}

void features_count(Features *features, const char *scenario, const char *answer, Tally tally)
{
    g_autofree char *text = g_strconcat(scenario, answer, NULL);
    features->scenarios++;
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++)
        features->counts[i][tally] += g_regex_match(features->patterns[i], text, 0, NULL);
}

bool features_report(const Features *features, int jdk)
{
    enum { TOO_FEW_TO_JUDGE = 20, ENOUGH_FOR_EVERY_FEATURE = 1000 };
    bool all_compared = true;
    printf("  %-24s %8s %10s\n", "Scenarios with", "matched", "set aside");
    for (size_t i = 0; i < G_N_ELEMENTS(FEATURES); i++) {
        int matched = features->counts[i][TALLY_MATCHED];
        int set_aside = features->counts[i][TALLY_SET_ASIDE];
        bool is_dropped = set_aside * 4 > MAX(TOO_FEW_TO_JUDGE, matched + set_aside);
        bool is_absent = matched == 0 && features->scenarios >= ENOUGH_FOR_EVERY_FEATURE &&
                         jdk >= FEATURES[i].since;
        printf("  %-24s %8d %10d%s%s\n", FEATURES[i].name, matched, set_aside,
               is_dropped ? "  too many" : "", is_absent ? "  never compared" : "");
        all_compared &= !is_dropped && !is_absent;
    }
    return all_compared;
}
