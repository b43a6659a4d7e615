#include "tui/cli/scenario_file.h"

#include "engine/base/read_file.h"
#include "engine/base/spelling.h"
#include "engine/import/import.h"
#include "engine/recording/recording_file.h"
#include "lessons/builtin/examples.h"
#include "tui/terminal/output.h"
#include "tui/text/i18n.h"

static const char *nearest_example(const char *name)
{
    Spelling spelling = {.word = name};
    ExampleList list = example_list();
    for (int i = 0; i < list.count; i++)
        spelling_consider(&spelling, list.examples[i].name);
    return spelling.best;
}

// An imported scenario quotes its source in comments, so one with a `pool` line keeps its problem.
static void suggest_import(const char *bytes, size_t size, Problem *problem)
{
    g_autoptr(Import) import =
        import_is_needless(bytes) ? NULL : import_read(bytes, size, &(Problem){0});
    if (import && import_pick(import, 1, &(Problem){0}))
        *problem = (Problem){
            .line = problem->line,
            .column = problem->column,
            .message = N_("this is not a scenario, but `poolscope import` can make one from it")};
}

bool cli_check_not_recording(const char *path, Problem *problem)
{
    return !file_is_recording(path) ||
           PROBLEM(
               problem, (Place){0},
               N_("this is a recording of a JVM. For a scenario, open it with `poolscope play`, "
                  "press W, and save that with Ctrl-S"));
}

static Scenario *parse_file(const char *path, Problem *problem)
{
    const Example *example = example_find(path);
    if (example && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return scenario_parse(example->file->text, example->file->size, problem);
    const char *meant = g_file_test(path, G_FILE_TEST_EXISTS) ? NULL : nearest_example(path);
    if (meant) {
        PROBLEM(problem, (Place){0}, N_("there is no such file or example; did you mean \"%s\"?"),
                meant);
        return NULL;
    }
    if (!cli_check_not_recording(path, problem))
        return NULL;
    size_t size;
    g_autofree char *bytes = file_read_up_to(path, scenario_size_limit, &size, problem);
    if (!bytes)
        return NULL;
    Scenario *scenario = scenario_parse(bytes, size, problem);
    if (!scenario)
        suggest_import(bytes, size, problem);
    return scenario;
}

ExitStatus cli_run_problem(const char *path, const Problem *problem)
{
    if (problem->line > 0)
        return output_problem(path, problem);
    Problem in_option = *problem;
    in_option.line = 1;
    return output_problem("--schedule", &in_option);
}

Scenario *cli_load_scenario(const char *path, const Arguments *arguments)
{
    Problem problem = {0};
    g_autoptr(Scenario) scenario = parse_file(path, &problem);
    if (!scenario || (arguments->jdk && !scenario_set_jdk(scenario, arguments->jdk, &problem))) {
        output_problem(path, &problem);
        return NULL;
    }
    int64_t seed = (int64_t)scenario->seed;
    int seed_option = command_find_option(arguments->command, "seed");
    if (seed_option >= 0 && !option_integer(arguments, seed_option, 0, INT64_MAX, &seed))
        return NULL;
    scenario->seed = (uint64_t)seed;

    int schedule_option = command_find_option(arguments->command, "schedule");
    const char *schedule = schedule_option >= 0 ? arguments->options[schedule_option].value : NULL;
    if (schedule && !scenario_set_schedule(scenario, schedule, &problem)) {
        cli_run_problem(path, &problem);
        return NULL;
    }
    return g_steal_pointer(&scenario);
}

bool cli_check_recording_options(const Arguments *arguments)
{
    static const char *const names[] = {"live", "speed", "seed", "schedule"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        int option = command_find_option(arguments->command, names[i]);
        if (option >= 0 && arguments->options[option].value) {
            output_error(_("--%s is for a scenario, and this is a recording of a JVM"), names[i]);
            return false;
        }
    }
    return true;
}
