#include "tests/unit/jdk/answer.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <unistd.h>

static const char SEPARATOR[] = "; ";

static void append_value(GString *answer, const json_t *value)
{
    if (json_is_string(value)) {
        g_string_append(answer, json_string_value(value));
    } else if (json_is_number(value)) {
        g_string_append_printf(answer, "%.15g", json_number_value(value));
    } else if (json_is_boolean(value)) {
        g_string_append(answer, json_is_true(value) ? "true" : "false");
    } else if (json_is_array(value)) {
        g_autofree char *list = json_dumps(value, JSON_COMPACT);
        g_string_append(answer, list);
    } else {
        g_string_append(answer, value ? "-" : "missing");
    }
}

static void append_fields(GString *answer, const json_t *row, const char *keys, Detail detail)
{
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (char **key = list; *key; key++) {
        if (detail == WITHOUT_TIMES && g_str_has_suffix(*key, "_ms"))
            continue;
        append_value(answer, json_object_get(row, *key));
        g_string_append_c(answer, ' ');
    }
    g_string_truncate(answer, answer->len - 1);
}

static void append_row(GString *answer, const json_t *row, const char *label, const char *keys,
                       Detail detail)
{
    g_string_append(answer, label);
    append_fields(answer, row, keys, detail);
    g_string_append(answer, SEPARATOR);
}

static void append_rows(GString *answer, const json_t *rows, const char *label, const char *keys,
                        Detail detail)
{
    for (size_t i = 0; i < json_array_size(rows); i++)
        append_row(answer, json_array_get(rows, i), label, keys, detail);
}

// Task by task, since workers call their hooks in any order. terminated() has no task, and is
// first.
static void append_hooks(GString *answer, const json_t *report)
{
    const json_t *calls = json_object_get(report, "hooks");
    for (size_t task = 0; task <= json_array_size(json_object_get(report, "tasks")); task++) {
        for (size_t i = 0; i < json_array_size(calls); i++) {
            const json_t *call = json_array_get(calls, i);
            if ((size_t)json_integer_value(json_object_get(call, "task")) == task)
                append_row(answer, call, "", "hook task time_ms throwable", IN_FULL);
        }
    }
}

// The common pool's figures are left out, and so is the end of the run, which waits for its idle
// workers to leave. Those differ between JDKs in ways that are not modelled.
static void append_pools(GString *answer, json_t *report)
{
    const json_t *pools = json_object_get(report, "pools");
    for (size_t i = 0; i < json_array_size(pools); i++) {
        const json_t *pool = json_array_get(pools, i);
        if (g_strcmp0(json_string_value(json_object_get(pool, "name")), "common") == 0) {
            json_object_set_new(report, "time_ms", json_null());
            json_object_del(report, "horizon_ms");
        } else {
            append_row(answer, pool, "", "name state pool_size largest_pool_size queued completed",
                       IN_FULL);
        }
    }
}

char *answer_from_json(const char *text, Detail detail)
{
    json_auto_t *report = text ? json_loads(text, 0, NULL) : NULL;
    if (!report)
        return NULL;
    GString *answer = g_string_new(NULL);
    append_rows(answer, json_object_get(report, "tasks"), "#",
                detail == IN_FULL ? "id outcome ran_on start_ms end_ms pool name starts_ms"
                                  : "id outcome ran_on start_ms end_ms",
                detail);
    append_rows(answer, json_object_get(report, "log"), "line ", "line time_ms result", detail);
    if (detail == IN_FULL) {
        append_hooks(answer, report);
        append_pools(answer, report);
        if (json_object_get(report, "horizon_ms"))
            append_row(answer, report, "horizon_ms ", "horizon_ms", detail);
        append_row(answer, report, "jdk ", "jdk", detail);
    }
    append_fields(answer, report,
                  "state time_ms script_finished pool_size largest_pool_size threads_created "
                  "queued completed",
                  detail);
    return g_string_free(answer, FALSE);
}

char *answer_read_file(const char *path)
{
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return text;
}

char *answer_stored(const char *path, Detail detail)
{
    g_autofree char *stored = g_strdup_printf("%.*s.json", (int)(strrchr(path, '.') - path), path);
    g_autofree char *text = answer_read_file(stored);
    return answer_from_json(text, detail);
}

static void clear_stored_answer(void *element)
{
    StoredAnswer *row = element;
    g_free(row->scenario);
    g_free(row->answer);
}

GArray *answers_stored_for(int jdk)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(StoredAnswer));
    g_array_set_clear_func(rows, clear_stored_answer);
    g_autofree char *path = g_strdup_printf("tests/jdk/answers/%d.jsonl", jdk);
    g_autofree char *text = answer_read_file(path);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines; *line; line++) {
        json_auto_t *pair = json_loads(*line, 0, NULL);
        StoredAnswer row = {.scenario = g_strdup(json_string_value(json_array_get(pair, 0))),
                            .answer = g_strdup(json_string_value(json_array_get(pair, 1)))};
        g_array_append_val(rows, row);
    }
    return rows;
}

char *answer_output(const char *command, const char *scenario, const char *options)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("poolscope-XXXXXX.pool", &path, NULL);
    if (file < 0)
        return NULL;
    close(file);
    g_autofree char *line =
        g_strdup_printf(BUILD_DIR "/poolscope %s '%s' %s --lang en", command, path, options);
    g_autofree char *output = NULL;
    g_autofree char *errors = NULL;
    int status = -1;
    if (g_file_set_contents_full(path, scenario, -1, G_FILE_SET_CONTENTS_NONE, S_IRWXU, NULL))
        g_spawn_command_line_sync(line, &output, &errors, &status, NULL);
    g_unlink(path);
    return status == 0 ? g_steal_pointer(&output) : NULL;
}

char *answer_of_model(const char *scenario, Detail detail)
{
    g_autofree char *output = answer_output("run", scenario, "--json");
    return answer_from_json(output, detail);
}

char *answer_of_model_as(const char *scenario, int jdk)
{
    g_autofree char *options = g_strdup_printf("--json --jdk %d", jdk);
    g_autofree char *output = answer_output("run", scenario, options);
    return answer_from_json(output, IN_FULL);
}

char *answer_difference(const char *expected, const char *actual)
{
    if (!expected || !actual)
        return g_strdup("a run gave no answer");
    g_auto(GStrv) wanted = g_strsplit(expected, SEPARATOR, -1);
    g_auto(GStrv) found = g_strsplit(actual, SEPARATOR, -1);
    // Only the last part holds the totals, so a shorter answer differs before it ends.
    for (int i = 0; wanted[i] && found[i]; i++) {
        if (!g_str_equal(wanted[i], found[i]))
            return g_strdup_printf("expected \"%s\", found \"%s\"", wanted[i], found[i]);
    }
    return NULL;
}

static int by_name(const void *a, const void *b)
{
    return g_strcmp0(*(char *const *)a, *(char *const *)b);
}

GPtrArray *answer_scenario_files(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_suffix(name, ".pool"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    if (paths->len == 0)
        g_error("%s has no scenarios", folder);
    g_ptr_array_sort(paths, by_name);
    return paths;
}
