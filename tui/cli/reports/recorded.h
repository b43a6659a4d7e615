// The report on a real JVM's run, gathered as its records come in.
#pragma once

#include "engine/recording/recording.h"
#include "tui/terminal/output.h"

typedef enum { REPORT_TEXT, REPORT_TRACE, REPORT_JSON, REPORT_CSV } ReportForm;

typedef struct {
    ReportForm form;
    bool is_summary;
    bool echoes; // the program's output goes to our own, as it comes
} RecordedReportSetup;

typedef struct RecordedReport RecordedReport;

RecordedReport *recorded_report_new(RecordedReportSetup setup);
void recorded_report_free(RecordedReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordedReport, recorded_report_free)

// The one to give the records to.
Recording *recorded_report_recording(const RecordedReport *report);

void recorded_report_print(const RecordedReport *report);
