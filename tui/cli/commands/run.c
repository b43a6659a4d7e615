#include "engine/interpreter/header.h"
#include "engine/interpreter/schedule_reader.h"
#include "engine/recording/recording_file.h"
#include "tui/cli/reports/recorded.h"
#include "tui/cli/reports/report.h"
#include "tui/cli/scenario_file.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"

#include <stdio.h>

enum {
    OPTION_JSON,
    OPTION_CSV,
    OPTION_TRACE,
    OPTION_SUMMARY,
    OPTION_LIVE,
    OPTION_SPEED,
    OPTION_SEED,
    OPTION_SCHEDULE,
};

static const double SLOWEST = 0.001, FASTEST = 1e6;

typedef struct {
    const TraceHeader *header;
    Ledger *ledger;
    RunMetrics *metrics;
    TaskNames *task_names;
    StepNumber steps;
} Recorder;

static void record(void *context, const Event *event)
{
    Recorder *recorder = context;
    if (event->kind == FACT_OFFERED && recorder->ledger->rows)
        task_names_add(recorder->task_names, recorder->header, event);
    ledger_apply(recorder->ledger, event);
    run_metrics_apply(recorder->metrics, event);
}

static void record_and_trace(void *context, const Event *event)
{
    Recorder *recorder = context;
    record(recorder, event);
    report_print_step(recorder->header, ++recorder->steps, event);
}

static bool has(const Arguments *arguments, int option)
{
    return arguments->options[option].value;
}

static ExitStatus report_on_recording(const char *path, const Arguments *arguments)
{
    if (!cli_check_recording_options(arguments))
        return STATUS_BAD_INPUT;
    g_autoptr(RecordedReport) report = recorded_report_new(
        (RecordedReportSetup){.form = has(arguments, OPTION_JSON)    ? REPORT_JSON
                                      : has(arguments, OPTION_CSV)   ? REPORT_CSV
                                      : has(arguments, OPTION_TRACE) ? REPORT_TRACE
                                                                     : REPORT_TEXT,
                              .is_summary = has(arguments, OPTION_SUMMARY)});
    Problem problem = {0};
    if (!recording_read(recorded_report_recording(report), path, &problem))
        return output_problem(path, &problem);
    recorded_report_print(report);
    return STATUS_DONE;
}

static ExitStatus run_scenario(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    if (file_is_recording(path))
        return report_on_recording(path, arguments);
    RunOptions options = {.speed = 1};
    if (!option_live(arguments, OPTION_LIVE, &options.live) ||
        !option_real(arguments, OPTION_SPEED, SLOWEST, FASTEST, &options.speed))
        return STATUS_BAD_INPUT;
    g_autoptr(Scenario) scenario = cli_load_scenario(path, arguments);
    if (!scenario)
        return STATUS_BAD_INPUT;

    bool traces = has(arguments, OPTION_TRACE);
    g_autoptr(Ledger) ledger = ledger_new(!has(arguments, OPTION_SUMMARY));
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    g_autoptr(RunMetrics) metrics = run_metrics_new(header);
    g_auto(TaskNames) task_names = {0};
    Recorder recorder = {
        .header = header, .ledger = ledger, .metrics = metrics, .task_names = &task_names};
    Observer observer = {
        .on_event = traces ? record_and_trace : record, .context = &recorder, .every_step = traces};
    g_autoptr(Run) run = run_new(scenario, options);
    Problem problem = {0};
    if (!run_play(run, scenario, observer, &problem))
        return cli_run_problem(path, &problem);

    g_autoptr(Advice) advice = NULL;
    Report report = {.header = header,
                     .ledger = ledger,
                     .task_names = &task_names,
                     .summary = run_summary(run),
                     .metrics = metrics,
                     .figures = figures_of(metrics->pools[0]),
                     .diagnosis = diagnose_all(metrics, true)};
    g_clear_pointer(&run, run_free); // so that the trials can have its memory
    if (report.diagnosis.count && !has(arguments, OPTION_CSV)) {
        report.advice = advice = advice_new(scenario, options.live ? NULL : metrics);
        advice_work(advice, FOREVER);
    }
    if (traces)
        putchar('\n');
    if (has(arguments, OPTION_JSON))
        report_print_json(&report);
    else if (has(arguments, OPTION_CSV))
        report_print_csv(&report);
    else
        report_print_text(&report);
    return STATUS_DONE;
}

const Command run_command = {
    .name = "run",
    .summary = N_("Run a scenario without a screen, and report what happened"),
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options =
        {
            [OPTION_JSON] = JSON_OPTION,
            [OPTION_CSV] = {.name = "csv",
                            .help = N_("Print the tasks as CSV; with --summary, the figures"),
                            .exclusive = ONE_FORMAT},
            [OPTION_TRACE] = {.name = "trace",
                              .help = N_("Print every step before the report"),
                              .exclusive = ONE_FORMAT},
            [OPTION_SUMMARY] = {.name = "summary", .help = N_("Leave out the row for each task")},
            [OPTION_LIVE] = {.name = "live", .help = N_("Use real threads and the real clock")},
            [OPTION_SPEED] = {.name = "speed",
                              .value = "X",
                              .help = N_("With --live, make the clock run X times as fast")},
            [OPTION_SEED] = SEED_OPTION,
            [OPTION_SCHEDULE] = SCHEDULE_OPTION,
        },
    .examples =
        {
            {.arguments = "my.pool", .help = N_("See what became of each task")},
            {.arguments = "my.pool --trace", .help = N_("Follow every step of every thread")},
            {.arguments = "my.pool --live --speed 10", .help = N_("Try it on real threads")},
        },
    .run = run_scenario,
};
