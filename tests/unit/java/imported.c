#include "tests/unit/java/imported.h"

#include "tests/support/patterns.h"
#include "tui/narration/import_words.h"
#include "tui/text/i18n.h"

char *import_case_path(const char *name)
{
    g_autofree char *path = g_build_filename("tests/unit/java/imports", name, NULL);
    return g_canonicalize_filename(path, NULL);
}

static char *first_imported(const char *text, Problem *problem)
{
    g_autoptr(Import) import = import_read(text, strlen(text), problem);
    return import ? import_text(import, 1, problem) : NULL;
}

char *imported(const char *text)
{
    Problem problem = {0};
    char *scenario = first_imported(text, &problem);
    if (!scenario)
        fail_msg("%s, in\n%s", i18n_problem(&problem), text);
    return scenario;
}

void assert_imports_as(const char *text, const char *pool_line)
{
    static const char *const forms[][2] = {
        {"\n", "\r\n"}, {"\\A", "\uFEFF"}, {"\n", "\n\n"},
        {"\n\\z", ""},  {" ", "\t"},       {".+", "\033[32m\\0\033[0m"},
        {" ", "　"},    {",", "，"},       {"\\(", "（"},
        {":", "："},    {"=", "＝"},       {";", "；"},
        {"\n", "  \n"}, {".+", "\\U\\0"},  {".+", "\\L\\0"},
    };
    g_autofree char *clean = imported(text);
    g_autofree char *line = g_strdup_printf("\n%s\n", pool_line);
    assert_contains(clean, line);
    g_autofree char *expected = g_utf8_casefold(clean, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *saved = pattern_replaced(text, forms[i][0], forms[i][1]);
        g_autofree char *scenario = imported(saved);
        g_autofree char *actual = g_utf8_casefold(scenario, -1);
        assert_string_equal(actual, expected);
    }
}

void assert_import_unknown(const char *text, const char *options)
{
    g_autoptr(Import) import = import_read(text, strlen(text), &(Problem){0});
    assert_non_null(import);
    const ImportedPool *pool = import_pick(import, 1, &(Problem){0});
    assert_non_null(pool);
    g_auto(GStrv) names = import_option_names(pool->unknown);
    g_autofree char *list = g_strjoinv(", ", names);
    if (!g_str_equal(list, options))
        fail_msg("\"%s\" are unknown, not \"%s\", in\n%s", list, options, text);
}

void assert_import_says(const char *text, const char *words)
{
    g_autofree char *scenario = imported(text);
    g_autofree char *joined = pattern_replaced(scenario, "\n# +", " ");
    assert_contains(joined, words);
}

void assert_import_refused(const char *text, const char *complaint)
{
    Problem problem = {0};
    g_autofree char *scenario = first_imported(text, &problem);
    assert_null(scenario);
    g_autofree char *message = i18n_problem(&problem);
    g_autofree char *placed = g_strdup_printf("%d:%d: %s", problem.line, problem.column, message);
    assert_contains(placed, complaint);
}
