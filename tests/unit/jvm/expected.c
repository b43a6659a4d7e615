#include "tests/unit/jvm/expected.h"

#include "tests/support/test.h"

const Expected expected_runs[] = {
    {.program = "Overload",
     .pools = "orders TERMINATED",
     .outcomes = "completed:11 completed:11 completed:11 completed:11 completed:11 completed:11 "
                 "rejected:11",
     .findings = "at-max Overload.java:11",
     .output = "rejected\nterminated: true\n"},
    {.program = "Deadlock",
     .exit_status = STOPPED,
     .pools = "pool RUNNING",
     .outcomes = "running:7 queued:8",
     .findings = "waits-on-own-pool Deadlock.java:9",
     .output = ""},
    {.program = "Stuck",
     .exit_status = STOPPED,
     .pools = "pool RUNNING",
     .outcomes = "completed:8",
     .findings = "program-stands-still Stuck.java:9",
     .output = ""},
    {.program = "Stays",
     .exit_status = STOPPED,
     .pools = "mail RUNNING, clock RUNNING",
     .outcomes = "failed:7 failed:10",
     .findings = "unseen-failures Stays.java:17, jvm-stays Stays.java:6, "
                 "periodic-task-died Stays.java:12, jvm-stays Stays.java:8",
     .output = ""},
    {.program = "Variety",
     .pools = "pool TERMINATED, blocking TERMINATED, resized TERMINATED, single TERMINATED, timer "
              "TERMINATED",
     .outcomes =
         "failed:39 completed:40 completed:45 completed:45 completed:45 completed:45 "
         "completed:51 completed:52 failed:60 cancelled:61 drained:62 completed:68 cancelled:69",
     .findings = "at-max Variety.java:45, at-max Variety.java:52, unseen-failures Variety.java:60",
     .output = "",
     .note = "Not recorded: ForkJoinPool"},
    {0},
};

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "?";
}

static char *pairs_of(const json_t *list, const char *first, const char *second)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(list); i++)
        g_string_append_printf(text, "%s%s %s", i ? ", " : "",
                               text_of(json_array_get(list, i), first),
                               text_of(json_array_get(list, i), second));
    return g_string_free(text, FALSE);
}

static char *outcomes_of(const json_t *tasks, const char *program)
{
    g_autofree char *file = g_strconcat(program, ".java", NULL);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(tasks); i++) {
        const char *source = text_of(json_array_get(tasks, i), "source");
        assert_true(g_str_has_prefix(source, file));
        g_string_append_printf(text, "%s%s%s", i ? " " : "",
                               text_of(json_array_get(tasks, i), "outcome"), source + strlen(file));
    }
    return g_string_free(text, FALSE);
}

void assert_report_is(const char *json, const Expected *expected)
{
    g_autoptr(json_t) report = json_loads(json, 0, NULL);
    assert_non_null(report);
    g_autofree char *pools = pairs_of(json_object_get(report, "pools"), "name", "state");
    g_autofree char *outcomes = outcomes_of(json_object_get(report, "tasks"), expected->program);
    g_autofree char *findings = pairs_of(json_object_get(report, "findings"), "kind", "source");
    assert_string_equal(text_of(report, "output"), expected->output);
    assert_string_equal(pools, expected->pools);
    assert_string_equal(outcomes, expected->outcomes);
    assert_string_equal(findings, expected->findings);
    assert_int_equal(json_integer_value(json_object_get(report, "exit_status")),
                     expected->exit_status);
    const json_t *notes = json_object_get(report, "notes");
    assert_int_equal(json_array_size(notes), expected->note != NULL);
    if (expected->note)
        assert_contains(json_string_value(json_array_get(notes, 0)), expected->note);
}
