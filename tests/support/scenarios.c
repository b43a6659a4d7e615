#include "tests/support/scenarios.h"

#include "tests/support/test.h"

Scenario *must_parse(const char *text)
{
    Problem problem = {0};
    Scenario *scenario = scenario_parse_text(text, &problem);
    if (!scenario)
        fail_msg("%d:%d: %s [%s] in\n%s", problem.line, problem.column, problem.message,
                 problem.args[0], text);
    assert_non_null(scenario);
    return scenario;
}

static void record(void *ledger, const Event *event)
{
    ledger_apply(ledger, event);
}

Played play_text(const char *text, RunOptions options)
{
    Played played = {.scenario = must_parse(text), .ledger = ledger_new(true)};
    g_autoptr(Run) run = run_new(played.scenario, options);
    run_play(run, played.scenario, (Observer){.on_event = record, .context = played.ledger},
             &played.problem);
    played.summary = run_summary(run);
    played.summary.problem = NULL;
    return played;
}

void played_clear(Played *played)
{
    ledger_free(played->ledger);
    scenario_free(played->scenario);
}

const char *played_outcomes(const Played *played)
{
    static GString *text;
    text = text ? g_string_truncate(text, 0) : g_string_new("");
    for (TaskId id = 1; id <= played->ledger->rows->len; id++)
        g_string_append_printf(text, id > 1 ? " %s" : "%s",
                               task_row_outcome(ledger_row(played->ledger, id)));
    return text->str;
}

const char *played_log(const Played *played)
{
    static GString *text;
    text = text ? g_string_truncate(text, 0) : g_string_new("");
    for (guint i = 0; i < played->ledger->log->len; i++) {
        const Event *event = &g_array_index(played->ledger->log, Event, i);
        g_string_append_printf(text, "%s%s%s", i ? " " : "", event_result_text(event).text,
                               event->kind == FACT_LOCAL && event->local.is_leaked ? "!" : "");
    }
    return text->str;
}
