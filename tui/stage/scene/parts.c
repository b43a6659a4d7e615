#include "tui/stage/scene/parts.h"

#include "tui/stage/charts/charts.h"

#define CHART(chart) (PART_CHARTS | 1 << (CHART_SHIFT + (chart)))

static const struct {
    const char *name;
    PartSet parts;
} words[] = {
    {"ctl", PART_CTL},
    {"states", PART_STATES},
    {"execute", PART_GATES},
    {"queue", PART_QUEUE},
    {"workers", PART_WORKERS},
    {"outcomes", PART_OUTCOMES},
    {"locks", PART_WORKERS | PART_LOCKS},
    {"lanes", PART_LANES},
    {"basic", PART_BASIC},
    {"tree", PART_QUEUE},
    {"deques", PART_WORKERS},
    {"parked", PART_QUEUE},
    {"carriers", PART_WORKERS},
    {"java", PART_PROGRAM},
    {"console", PART_CONSOLE},
    {"dump", PART_DUMP},
    {"source", PART_SOURCE},
    {"timeline", PART_TIMELINE},
    {"log", PART_LOG},
    {"charts", PART_CHARTS},
    {"threads-chart", CHART(CHART_THREADS)},
    {"queue-chart", CHART(CHART_QUEUE)},
    {"throughput-chart", CHART(CHART_THROUGHPUT)},
    {"resources-chart", CHART(CHART_RESOURCE)},
    {"processors-chart", CHART(CHART_CPU)},
    {"latency-chart", CHART(CHART_LATENCY)},
    {"rejections-chart", CHART(CHART_REJECTIONS)},
    {"all", PARTS_ALL},
};

PartSet parts_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(name, words[i].name) == 0)
            return words[i].parts;
    return 0;
}

const char **parts_names(void)
{
    const char **names = g_new0(const char *, G_N_ELEMENTS(words) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        names[i] = words[i].name;
    return names;
}
