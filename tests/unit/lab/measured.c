#include "tests/unit/lab/measured.h"

#include "engine/base/random.h"
#include "engine/driver/driver.h"
#include "lessons/builtin/examples.h"

#include <math.h>

int pick(int seed, int which, int low, int high)
{
    return low + (int)(hash_mix((uint64_t)seed, (uint64_t)which) % (uint64_t)(high - low + 1));
}

const char *example_text(const char *name)
{
    const Example *example = example_find(name);
    assert_non_null(example);
    return example->file->text;
}

Measured measure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Scenario *scenario = must_parse(text);
    RunMetrics *run = scenario_measure(scenario, &(Problem){0});
    assert_non_null(run);
    return (Measured){.scenario = scenario,
                      .run = run,
                      .metrics = run->pools[0],
                      .figures = figures_of(run->pools[0]),
                      .diagnosis = diagnose_all(run, true)};
}

const Remedy *remedy_for(Measured *measured)
{
    assert_true(measured->diagnosis.count > 0);
    if (!measured->advice)
        measured->advice = advice_new(measured->scenario, measured->run);
    advice_work(measured->advice, FOREVER);
    return advice_remedy(measured->advice, &measured->diagnosis.findings[0]);
}

Measured measure_remedy(Measured *measured)
{
    const Remedy *remedy = remedy_for(measured);
    if (!remedy_helps(remedy))
        fail_msg("no remedy for\n%s", measured->scenario->source.text);
    return measure("%s", remedy->scenario);
}

void assert_found(const Measured *measured, const char *wanted)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < measured->diagnosis.count; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "",
                               finding_name(measured->diagnosis.findings[i].kind));
    if (!g_str_equal(names->str, wanted))
        fail_msg("found \"%s\", not \"%s\", for\n%s", names->str, wanted,
                 measured->scenario->source.text);
}

void assert_findings(const char *scenario, const char *wanted)
{
    g_auto(Measured) run = measure("%s", scenario);
    assert_found(&run, wanted);
}

void measured_clear(Measured *measured)
{
    advice_free(measured->advice);
    run_metrics_free(measured->run);
    scenario_free(measured->scenario);
}

void check_near(double found, double wanted, double tolerance, const char *file, int line)
{
    if (fabs(found - wanted) <= fabs(wanted) * tolerance)
        return;
    print_error("%.10g is not within %g of %.10g\n", found, tolerance, wanted);
    _fail(file, line);
}
