// What users stored with each release still opens, whole. See tests/released/README.md.
#include "engine/base/read_file.h"
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/support/test.h"
#include "tui/cli/command.h"

#include <jansson.h>

#define RELEASES "tests/released"

// The paths that end so in every release's folder. A release with none is a mistake in the test.
static GPtrArray *released(const char *ending)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) releases = folder_list(RELEASES);
    assert_true(releases && releases->len > 0);
    for (guint i = 0; i < releases->len; i++) {
        g_autofree char *folder = g_build_filename(RELEASES, releases->pdata[i], NULL);
        g_autoptr(GPtrArray) names = folder_list(folder);
        assert_non_null(names);
        guint before = paths->len;
        for (guint j = 0; j < names->len; j++)
            if (g_str_has_suffix(names->pdata[j], ending))
                g_ptr_array_add(paths, g_build_filename(folder, names->pdata[j], NULL));
        if (paths->len == before)
            fail_msg("%s has no *%s", folder, ending);
    }
    return paths;
}

// A later report may have more fields, but no more rows.
static bool holds(json_t *report, json_t *stored)
{
    if (json_is_object(stored)) {
        for (void *at = json_object_iter(stored); at; at = json_object_iter_next(stored, at))
            if (!holds(json_object_get(report, json_object_iter_key(at)),
                       json_object_iter_value(at)))
                return false;
        return true;
    }
    if (json_is_array(stored)) {
        for (size_t i = 0; i < json_array_size(stored); i++)
            if (!holds(json_array_get(report, i), json_array_get(stored, i)))
                return false;
        return json_is_array(report) && json_array_size(report) == json_array_size(stored);
    }
    return json_equal(report, stored);
}

TEST(saved_runs_give_their_results)
{
    g_autoptr(GPtrArray) paths = released(".pool");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *beside =
            g_strdup_printf("%.*s.json", (int)(strrchr(path, '.') - path), path);
        g_auto(Finished) run = RUN("run", path, "--json");
        json_auto_t *report = json_loads(run.out, JSON_DECODE_INT_AS_REAL, NULL);
        json_auto_t *stored = json_load_file(beside, JSON_DECODE_INT_AS_REAL, NULL);
        if (run.status != STATUS_DONE || !holds(report, stored))
            fail_msg("%s does not give %s, but\n%s%s", path, beside, run.out, run.err);
    }
}

TEST(lessons_and_playlists_pass_check)
{
    for (const char *const *ending = WORDS(".md", ".playlist"); *ending; ending++) {
        g_autoptr(GPtrArray) paths = released(*ending);
        for (guint i = 0; i < paths->len; i++) {
            g_auto(Finished) run = RUN("check", paths->pdata[i]);
            if (run.status != STATUS_DONE)
                fail_msg("%s\n%s%s", (char *)paths->pdata[i], run.out, run.err);
        }
    }
}

// Titles are free to change, and a row with no status holds no score.
static char *scores_in(const char *csv)
{
    g_autofree char *untitled =
        pattern_replaced(csv, "^([^,]*,[^,]*,)(\"([^\"]|\"\")*\"|[^,]*),", "\\1");
    return pattern_replaced(untitled, "^[^,\n]*,[^,\n]*,,.*\n", "");
}

// Without the columns that have been added at the end since the model was written.
static char *columns_of(const char *csv, const char *model)
{
    int commas = 0;
    for (; *model != '\n'; model++)
        commas += *model == ',';
    g_autofree char *pattern = g_strdup_printf("^(([^,\n]*,){%d}[^,\n]*).*$", commas);
    return pattern_replaced(csv, pattern, "\\1");
}

TEST(progress_keeps_every_score)
{
    g_autoptr(GPtrArray) paths = released("progress.csv");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *folder = g_path_get_dirname(paths->pdata[i]);
        g_autofree char *original = g_build_filename(folder, "state", NULL);
        home_clear();
        g_auto(Finished) copy = process_run(
            &(Invocation){.program = "cp", .arguments = WORDS("-R", original, home_path())});
        assert_int_equal(copy.status, 0);
        g_autofree char *setting = g_strconcat("XDG_STATE_HOME=", home_file("state"), NULL);
        g_auto(Finished) run = process_run(
            &(Invocation){.arguments = WORDS("progress", "--csv"), .environment = WORDS(setting)});
        assert_int_equal(run.status, STATUS_DONE);
        g_autofree char *stored = contents_of(paths->pdata[i]);
        g_autofree char *expected = scores_in(stored);
        g_autofree char *whole = scores_in(run.out);
        g_autofree char *actual = columns_of(whole, expected);
        assert_contains(expected, ",finished,");
        assert_string_equal(actual, expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_runs_give_their_results),
        cmocka_unit_test(lessons_and_playlists_pass_check),
        cmocka_unit_test(progress_keeps_every_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
