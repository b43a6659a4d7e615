#include "tui/cli/reports/explorer.h"

#include "tui/cli/reports/data.h"
#include "tui/narration/explorer_words.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"
#include "tui/text/table.h"
#include "tui/text/wrap.h"

#include <jansson.h>
#include <stdio.h>

enum { OUTCOME_INDENT = 6 };

static void print_replay(const ExploreSearch *search, const Witness *witness, const char *path,
                         int indent)
{
    g_autofree char *quoted = g_shell_quote(path);
    g_autofree char *seed =
        search->header->seed == 1
            ? g_strdup("")
            : g_strdup_printf(" --seed %" G_GUINT64_FORMAT, (guint64)search->header->seed);
    output_print("%*spoolscope play %s%s --schedule '%s'\n", indent, "", quoted, seed,
                 witness->schedule);
}

static void print_violation(const ExploreSearch *search, const char *path)
{
    g_autoptr(GPtrArray) lines = witness_columns(search->violation, search->header, PAGE_WIDTH);
    putchar('\n');
    for (guint i = 0; i < lines->len; i++)
        output_print("%s\n", (const char *)lines->pdata[i]);
    g_autofree char *summary = witness_summary(search->violation, search->header);
    output_print("\n%s\n\n%s\n", summary, _("To watch it, add --screen and press Enter, or run:"));
    print_replay(search, search->violation, path, 2);
    if (!search->wants_all_outcomes)
        output_print(_("To search on past it, add: --allow %s\n"),
                     property_name(search->deciding.property));
}

static void print_outcomes(const ExploreSearch *search, const char *path)
{
    g_autofree char *heading = search_outcomes_heading(search);
    output_print("\n%s\n", heading);
    for (guint i = 0; i < search->outcomes->len; i++) {
        g_autofree char *summary = witness_summary(search->outcomes->pdata[i], search->header);
        g_autofree char *wrapped = wrap_text(summary, PAGE_WIDTH - OUTCOME_INDENT, OUTCOME_INDENT);
        output_print("%*u  %s\n", OUTCOME_INDENT - 2, i + 1, wrapped);
        if (search->wants_all_outcomes)
            print_replay(search, search->outcomes->pdata[i], path, OUTCOME_INDENT);
    }
    if (!search->wants_all_outcomes)
        output_print("\n%s\n", _("For a schedule that leads to each, add --outcomes or --screen."));
}

void search_print_text(const ExploreSearch *search, const char *path)
{
    g_autofree char *headline = search_headline(search);
    g_autofree char *explanation = search_explanation(search);
    g_autofree char *wrapped = wrap_text(explanation, PAGE_WIDTH, 0);
    output_print("%s\n%s\n", headline, wrapped);
    if (search->violation)
        print_violation(search, path);
    if (search->outcomes->len)
        print_outcomes(search, path);
}

static json_t *outcome_json(const Witness *witness)
{
    json_t *tasks = json_array(), *results = json_array();
    for (TaskId id = 1; id <= witness->ledger->rows->len; id++)
        json_array_append_new(tasks,
                              json_string(task_row_outcome(ledger_row(witness->ledger, id))));
    for (guint i = 0; i < witness->ledger->log->len; i++) {
        const Event *event = &g_array_index(witness->ledger->log, Event, i);
        json_array_append_new(results, json_string(event_result_text(event).text));
    }
    const PoolStats *pool = &witness->summary.pool;
    return json_pack("{ss si so so ss}", "state", run_state_name(pool->state), "pool_size",
                     pool->pool_size, "tasks", tasks, "results", results, "schedule",
                     witness->schedule);
}

static const char *reason_for(ExploreStatus status)
{
    if (status == EXPLORE_OUT_OF_MEMORY)
        return "memory";
    return status == EXPLORE_TOO_LARGE ? "too-large" : "stopped";
}

void search_print_json(const ExploreSearch *search)
{
    json_t *report = json_pack("{ss sI}", "verdict", verdict_name(search->verdict), "states",
                               (json_int_t)search->deciding.states);
    if (search->verdict == VERDICT_INCOMPLETE)
        json_object_set_new(report, "reason", json_string(reason_for(search->deciding.status)));
    if (search->violation) {
        json_object_set_new(report, "property",
                            json_string(property_name(search->deciding.property)));
        json_object_set_new(report, "steps", json_integer(search->violation->events->len));
        json_object_set_new(report, "schedule", json_string(search->violation->schedule));
    }
    if (search->outcomes->len) {
        json_t *outcomes = json_array();
        for (guint i = 0; i < search->outcomes->len; i++)
            json_array_append_new(outcomes, outcome_json(search->outcomes->pdata[i]));
        json_object_set_new(report, "outcomes", outcomes);
        json_object_set_new(report, "outcomes_complete",
                            json_boolean(search->has_all_outcomes &&
                                         search->latest.outcome_count <= EXPLORE_OUTCOME_LIMIT));
    }
    json_print(report);
}
