#include "tui/cli/reports/recorded.h"

#include "tui/cli/reports/report.h"
#include "tui/narration/recording_words.h"

// Beyond so many tasks or repeated runs, only the totals go on.
enum { ROWS_KEPT = 1000000, HOOKS_KEPT = 10000 };

struct RecordedReport {
    RecordedReportSetup setup;
    Recording *recording;
    const TraceHeader *header;
    Ledger *ledger;
    RunMetrics *metrics;
    Arrivals *arrivals;
    TaskNames task_names;
    StepNumber steps;
    FILE *output; // for JSON
};

static bool has_room_for(const Ledger *ledger, const Event *event)
{
    bool is_rerun = (event->kind == FACT_STARTED || event->kind == FACT_ENDED) &&
                    event->run.number > 1 && !event->fate;
    return ledger->rows && event->task <= ROWS_KEPT &&
           !(is_rerun && ledger->reruns->len >= ROWS_KEPT) &&
           !(event->kind == FACT_HOOK && ledger->hooks->len >= HOOKS_KEPT);
}

static void take_event(void *context, const Event *event)
{
    RecordedReport *report = context;
    if (report->setup.form == REPORT_TRACE)
        report_print_step(report->header, ++report->steps, event);
    if (report->metrics->count < report->header->pool_count)
        run_metrics_add_new_pools(report->metrics, report->header);
    if (event->kind == FACT_NONE || event->kind >= NOTE_FIRST)
        return;
    if (!has_room_for(report->ledger, event)) {
        report->ledger->fate_counts[event->fate] += event->fate != FATE_NONE;
    } else {
        if (event->kind == FACT_OFFERED)
            task_names_add(&report->task_names, report->header, event);
        ledger_apply(report->ledger, event);
    }
    run_metrics_apply(report->metrics, event);
    arrivals_apply(report->arrivals, event);
}

static void take_output(void *context, bool is_error, const char *bytes, size_t size)
{
    const RecordedReport *report = context;
    FILE *stream = !report->setup.echoes ? report->output : is_error ? stderr : stdout;
    if (stream)
        fwrite(bytes, 1, size, stream);
    if (report->setup.echoes)
        fflush(stream);
}

RecordedReport *recorded_report_new(RecordedReportSetup setup)
{
    RecordedReport *report = g_new0(RecordedReport, 1);
    report->setup = setup;
    report->recording = recording_new((RecordingSetup){
        .observer = {.on_event = take_event, .context = report}, .on_output = take_output});
    report->header = recording_header(report->recording);
    report->ledger = ledger_new(!setup.is_summary);
    report->metrics = run_metrics_new(report->header);
    report->arrivals = arrivals_new();
    report->output = setup.form == REPORT_JSON ? tmpfile() : NULL;
    return report;
}

void recorded_report_free(RecordedReport *report)
{
    if (report->output)
        fclose(report->output);
    task_names_clear(&report->task_names);
    arrivals_free(report->arrivals);
    run_metrics_free(report->metrics);
    ledger_free(report->ledger);
    recording_free(report->recording);
    g_free(report);
}

Recording *recorded_report_recording(const RecordedReport *report)
{
    return report->recording;
}

static RunSummary summary_of(const RecordingState *state)
{
    RunSummary summary = {.time = state->time,
                          .script_finished =
                              state->main_has_ended || state->ending == ENDING_JVM_EXIT,
                          .jvm_exits = state->end == END_EXITED,
                          .threads_created = state->pools[0].threads_created,
                          .tasks_created = state->tasks,
                          .ending = state->ending};
    for (int i = 0; i < RECORDED_POOL_LIMIT; i++) {
        const PoolTotals *pool = &state->pools[i];
        summary.pools[i] =
            (PoolStats){.state = run_state_of(pool->ctl),
                        .pool_size = at_least(pool->ctl, STATE_TIDYING) ? 0 : pool->size,
                        .largest_pool_size = pool->largest,
                        .queued = pool->queued,
                        .completed_task_count = pool->completed};
    }
    summary.pool = summary.pools[0];
    return summary;
}

// Changes are tried on the model, with the arrivals and the lengths that were measured.
static Advice *advice_for(const RecordedReport *report)
{
    g_autofree char *text = what_if_scenario(report->arrivals, report->recording, EVERY_POOL);
    g_autoptr(Scenario) scenario = scenario_parse_text(text, &(Problem){0});
    Advice *advice = scenario ? advice_new(scenario, NULL) : NULL;
    if (advice)
        advice_work(advice, FOREVER);
    return advice;
}

static void print_text(const Report *report)
{
    if (report->header->pool_count)
        report_print_text(report);
    g_autofree char *status = recording_status(report->recorded);
    output_print("%s%s\n", report->header->pool_count ? "\n" : "", status);
    g_auto(GStrv) caveats = recording_caveats(report->recorded);
    for (char **caveat = caveats; *caveat; caveat++)
        report_print_paragraph("! ", *caveat);
}

void recorded_report_print(const RecordedReport *report)
{
    const RecordingState *state = recording_state(report->recording);
    Report whole = {.header = report->header,
                    .ledger = report->ledger,
                    .task_names = &report->task_names,
                    .summary = summary_of(state),
                    .metrics = report->metrics,
                    .diagnosis = diagnose_all(report->metrics, true),
                    .recorded = state,
                    .output = report->output};
    if (report->header->pool_count)
        whole.figures = figures_of(report->metrics->pools[0]);
    ReportForm form = report->setup.form;
    g_autoptr(Advice) advice =
        whole.diagnosis.count && form != REPORT_CSV ? advice_for(report) : NULL;
    whole.advice = advice;
    if (form == REPORT_TRACE)
        putchar('\n');
    (form == REPORT_JSON  ? report_print_json
     : form == REPORT_CSV ? report_print_csv
                          : print_text)(&whole);
}
