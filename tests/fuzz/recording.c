// A recording is refused, or else each of its steps can be folded, told and diagnosed.
#include "engine/recording/recording_file.h"
#include "engine/session/session.h"
#include "tests/fuzz/fuzz.h"
#include "tui/narration/finding_words.h"
#include "tui/narration/narrate.h"
#include "tui/narration/recording_words.h"

#include <stdio.h>

typedef struct {
    Recording *recording;
    Session *session;
    Arrivals *arrivals;
} Reading;

static void take_event(void *context, const Event *event)
{
    Reading *reading = context;
    if (!reading->session)
        reading->session = session_new(recording_header(reading->recording), (Driver){0});
    // The report on the command line trusts the events that records are turned into.
    Problem problem = {0};
    if (!session_extend(reading->session, event, &problem))
        g_error("%s: %s", site_name(event->step.site), problem.args[1]);
    session_seek(reading->session, session_last(reading->session));
    arrivals_apply(reading->arrivals, event);
    g_free(narrate(session_view(reading->session)));
}

static void conclude(const Reading *reading)
{
    Diagnosis diagnosis = diagnose_all(session_last_metrics(reading->session), true);
    for (int i = 0; i < diagnosis.count; i++)
        g_free(finding_evidence(&diagnosis.findings[i]));
    g_free(what_if_scenario(reading->arrivals, reading->recording, EVERY_POOL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    g_assert_true(fwrite(data, 1, size, file) == size && fflush(file) == 0);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", fileno(file));
    Reading reading = {.arrivals = arrivals_new()};
    reading.recording =
        recording_new((RecordingSetup){.observer = {.on_event = take_event, .context = &reading}});
    recording_read(reading.recording, path, &(Problem){0});
    recording_flush(reading.recording, INT64_MAX);
    if (reading.session)
        conclude(&reading);
    session_free(reading.session);
    recording_free(reading.recording);
    arrivals_free(reading.arrivals);
    fclose(file);
    return 0;
}
