#include "engine/scenario/format.h"
#include "tui/cli/command.h"
#include "tui/cli/reports/data.h"
#include "tui/cli/scenario_file.h"
#include "tui/narration/import_words.h"
#include "tui/terminal/output.h"
#include "tui/text/encoding.h"
#include "tui/text/i18n.h"

#include <stdio.h>

enum { OPTION_PICK, OPTION_JSON };

// The pool's scenario, with a line for that version if one is given. NULL and a problem if none can
// be made.
static char *scenario_for(const Import *import, int number, Jdk jdk, Problem *problem)
{
    g_autofree char *text = import_text(import, number, problem);
    if (!text || !jdk)
        return g_steal_pointer(&text);
    g_autoptr(Scenario) scenario = scenario_parse_text(text, problem);
    if (scenario && scenario_set_jdk(scenario, jdk, problem))
        return scenario_source_with_jdk(scenario);
    problem->line = 0; // it is a line of our text, and not of the file
    return NULL;
}

static json_t *pool_json(const Import *import, int number, Jdk jdk)
{
    const ImportedPool *pool = import->pools->pdata[number - 1];
    Problem problem = {0};
    g_autofree char *scenario = scenario_for(import, number, jdk, &problem);
    g_autofree char *reason = scenario ? NULL : i18n_problem(&problem);
    g_auto(GStrv) names = import_option_names(scenario ? pool->unknown : OPT_THREAD_POOL);
    json_t *unknown = json_array();
    for (char **name = names; *name; name++)
        json_array_append_new(unknown, json_string(*name));
    return json_pack("{ss? so ss ss*}", "scenario", scenario, "unknown", unknown, "source",
                     pool->label, "not_read", reason);
}

static void print_json(const Import *import, int pick, Jdk jdk)
{
    json_t *pools = json_pack("[o]", pool_json(import, pick, jdk));
    for (int number = 1; number <= (int)import->pools->len; number++) {
        if (number != pick)
            json_array_append_new(pools, pool_json(import, number, jdk));
    }
    json_print(
        json_pack("{so so*}", "pools", pools, "has_more", import->has_more ? json_true() : NULL));
}

static ExitStatus import(const Arguments *arguments)
{
    const char *path = arguments->operands[0];
    int64_t pick = 1;
    if (!option_integer(arguments, OPTION_PICK, 1, INT32_MAX, &pick))
        return STATUS_BAD_INPUT;
    Problem problem = {0};
    g_autoptr(Import) found =
        cli_check_not_recording(path, &problem) ? import_read_file(path, &problem) : NULL;
    g_autofree char *scenario =
        found ? scenario_for(found, (int)pick, arguments->jdk, &problem) : NULL;
    bool wants_json = arguments->options[OPTION_JSON].value;
    if (wants_json && found && pick <= found->pools->len)
        print_json(found, (int)pick, arguments->jdk);
    if (!scenario) {
        output_problem(path, &problem);
        // Where even the first pool is refused, so is every other.
        for (guint i = 1; found && pick == 1 && i < found->pools->len; i++) {
            if (!import_pick(found, (int)i + 1, &problem))
                output_problem(path, &problem);
        }
        return STATUS_BAD_INPUT;
    }
    if (!wants_json)
        encoding_write(scenario, stdout);
    return STATUS_DONE;
}

const Command import_command = {
    .name = "import",
    .summary = N_("Turn Java code, Spring settings or a rejection log into a scenario"),
    .description = N_(
        "FILE holds Java code that builds a pool, Spring Boot's settings as properties or YAML, or "
        "a log with a RejectedExecutionException in it, of any size and gzipped or not. For a log, "
        "the scenario opens with the likely causes and what to do. Its comments name each option "
        "that the text does not settle."),
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .options = {[OPTION_PICK] = {.name = "pick",
                                 .value = "N",
                                 .help =
                                     N_("Of several pools or kinds of rejection, read number N")},
                [OPTION_JSON] = {.name = "json",
                                 .help = N_("Print every pool as JSON, with its unknown options")}},
    .examples = {{.arguments = "app.log > incident.pool",
                  .help = N_("Explain a rejection, and keep it as a scenario")},
                 {.arguments = "PoolConfig.java | poolscope run -",
                  .help = N_("Run the pool that your code builds")}},
    .run = import,
};
