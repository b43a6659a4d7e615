// Any bytes give a scenario or a problem, and a scenario can be written out and read back.
#include "engine/export/export.h"
#include "engine/scenario/format.h"
#include "lessons/builtin/builtin.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Problem problem = {0};
    g_autoptr(Scenario) scenario = scenario_parse((const char *)data, size, &problem);
    g_assert_true((scenario == NULL) == (problem.message != NULL));
    if (!scenario)
        return 0;

    g_autofree char *text = scenario_text(scenario);
    g_autoptr(Scenario) again = scenario_parse_text(text, &problem);
    g_assert_nonnull(again);

    // With named tasks or a schedule an export plays the whole run, which may rightly be long.
    if (scenario->task_keys->len == 0 && !scenario->schedule)
        g_free(export_java(scenario, builtin_find(EXPORT_TEMPLATE)->text, &problem));
    return 0;
}
