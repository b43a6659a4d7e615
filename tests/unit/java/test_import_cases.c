// The files in `imports`, against cases.json. A case gives the `refusal` that names the file for
// what it is, or for its first pool: words of the `pool` line, options that are `unknown` (if
// empty, none is), and what it `says`. `pools` is how many are found.
#include "tests/support/patterns.h"
#include "tests/support/process.h"
#include "tests/unit/java/imported.h"

#include <jansson.h>

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void assert_pool_fits(const json_t *pool, const json_t *expected)
{
    const char *scenario = text_of(pool, "scenario");
    g_autofree char *joined = pattern_replaced(scenario, "\n# +|\n", " ");
    assert_contains(joined, text_of(expected, "says"));
    const char *start = strstr(scenario, "\npool ") + 1;
    g_autofree char *line = g_strndup(start, strcspn(start, "\n"));
    g_auto(GStrv) written = g_strsplit(line, " ", -1);
    g_auto(GStrv) wanted = g_strsplit(text_of(expected, "pool"), " ", -1);
    for (char **word = wanted; *word; word++) {
        if (!g_strv_contains((const char *const *)written, *word))
            fail_msg("%s: no %s in %s", text_of(expected, "file"), *word, line);
    }
    const json_t *options = json_object_get(expected, "unknown");
    char *unknown = json_dumps(json_object_get(pool, "unknown"), 0);
    if (options && json_array_size(options) == 0)
        assert_string_equal(unknown, "[]");
    for (size_t i = 0; i < json_array_size(options); i++) {
        g_autofree char *quoted =
            g_strdup_printf("\"%s\"", json_string_value(json_array_get(options, i)));
        assert_contains(unknown, quoted);
    }
    free(unknown);
    g_auto(Finished) run =
        process_run(&(Invocation){.arguments = WORDS("run", "-", "--json"), .input = scenario});
    assert_int_equal(run.status, 0);
    assert_lacks(run.out, "jvm-stays");
}

TEST(each_is_read_rightly_or_named_for_what_it_is)
{
    g_autofree char *index = import_case_path("cases.json");
    json_auto_t *cases = json_load_file(index, 0, NULL);
    assert_true(json_array_size(cases) > 0);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *expected = json_array_get(cases, i);
        g_autofree char *path = import_case_path(text_of(expected, "file"));
        g_auto(Finished) run = RUN("import", path, "--json");
        assert_contains(run.err, text_of(expected, "refusal"));
        assert_int_equal(run.status, *text_of(expected, "refusal") ? 2 : 0);
        if (run.status != 0)
            continue;
        json_auto_t *report = json_loads(run.out, 0, NULL);
        const json_t *pools = json_object_get(report, "pools");
        assert_int_equal(json_array_size(pools),
                         MAX(json_integer_value(json_object_get(expected, "pools")), 1));
        assert_pool_fits(json_array_get(pools, 0), expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_read_rightly_or_named_for_what_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
