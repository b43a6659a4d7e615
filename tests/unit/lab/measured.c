#include "tests/unit/lab/measured.h"

#include "engine/driver/driver.h"
#include "engine/scenario/format.h"
#include "lessons/builtin/examples.h"

#include <math.h>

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
    Metrics *metrics = scenario_measure(scenario, &(Problem){0});
    assert_non_null(metrics);
    return (Measured){.scenario = scenario,
                      .metrics = metrics,
                      .figures = figures_of(metrics),
                      .diagnosis = diagnose(metrics, true)};
}

Measured measure_with(const Scenario *scenario, const PoolSpec *pool)
{
    g_autoptr(Scenario) edited = scenario_with(scenario, pool, 0, &(Problem){0});
    g_autofree char *text = scenario_text(edited);
    return measure("%s", text);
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

void measured_clear(Measured *measured)
{
    metrics_free(measured->metrics);
    scenario_free(measured->scenario);
}

void check_near(double found, double wanted, double tolerance, const char *file, int line)
{
    if (fabs(found - wanted) <= fabs(wanted) * tolerance)
        return;
    print_error("%.10g is not within %g of %.10g\n", found, tolerance, wanted);
    _fail(file, line);
}
