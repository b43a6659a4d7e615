// A scenario with a schedule replays, or stops with a problem.
#include "engine/interpreter/schedule_reader.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_STEPS = 1000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse((const char *)data, size, &problem);
    if (!scenario)
        return 0;
    g_autoptr(Run) run = run_new(scenario, (RunOptions){.interactive = true});
    ScheduleReader reader = schedule_reader_start(scenario);
    Move move;
    Event event;
    Nanos time = 0;
    for (int step = 0; step < MOST_STEPS && schedule_reader_step(&reader, run, &move, &event);
         step++) {
        g_assert_true(event.time >= time);
        time = event.time;
    }
    return 0;
}
