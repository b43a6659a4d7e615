#include "tui/cli/reports/data.h"
#include "tui/cli/reports/sweep.h"

#include <stdio.h>

static const char *column_name(const Sweep *sweep)
{
    if (sweep->parameter == PARAMETER_STARTUP)
        return "startup_ms";
    return sweep->parameter == PARAMETER_KEEP_ALIVE ? "keepalive_ms" : sweep_parameter_name(sweep);
}

static json_t *json_of_point(const SweepPoint *point, Jdk jdk)
{
    json_t *value = point->choice ? json_string(point->choice) : json_of_number(point->value);
    json_t *findings = json_array();
    for (FindingKind kind = 0; kind < FINDING_KIND_COUNT; kind++)
        if (point->findings & finding_bit(kind))
            json_array_append_new(findings, json_string(finding_name(kind)));
    return json_pack("{so so so ss? ss*}", "value", value, "metrics",
                     json_of_figures(&point->figures), "findings", findings, "flaw",
                     flaw_name(point->flaw), "error", error_of_ending(point->ending, jdk));
}

static json_t *json_of_sizing(Sizing sizing)
{
    return json_pack("{so so so so so so}", "cpus",
                     sizing.cpus ? json_integer(sizing.cpus) : json_null(), "compute_ms",
                     json_of_number(sizing.task.computes / (double)MILLISECOND), "wait_ms",
                     json_of_number(sizing.task.sleeps / (double)MILLISECOND), "threads",
                     json_of_number(sizing.to_fill_processors), "threads_to_keep_up",
                     json_of_number(sizing.to_keep_up), "threads_to_use_up_resource",
                     json_of_number(sizing.to_use_up_resource));
}

void sweep_print_json(const Sweep *sweep)
{
    json_t *points = json_array();
    for (int i = 0; i < sweep_count(sweep); i++)
        json_array_append_new(points, json_of_point(sweep_point(sweep, i), sweep->scenario->jdk));
    const SweepPoint *knee = sweep_knee(sweep);
    json_print(json_pack("{ss so so so}", "parameter", column_name(sweep), "knee",
                         knee ? json_of_number(knee->value) : json_null(), "formula",
                         json_of_sizing(sweep_sizing(sweep)), "points", points));
}

void sweep_print_csv(const Sweep *sweep)
{
    const SweepPoint *knee = sweep_knee(sweep);
    csv_print_text(column_name(sweep));
    fputs(",knee,", stdout);
    csv_print_figure_names();
    puts(",flaw");
    for (int i = 0; i < sweep_count(sweep); i++) {
        const SweepPoint *point = sweep_point(sweep, i);
        if (point->choice)
            csv_print_text(point->choice);
        else
            csv_print_number(point->value);
        printf(",%d,", point == knee);
        csv_print_figures(&point->figures, point->findings);
        printf(",%s\n", point->flaw ? flaw_name(point->flaw) : "");
    }
}
