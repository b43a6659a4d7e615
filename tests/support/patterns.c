#include "tests/support/patterns.h"

#include "tests/support/test.h"

#include <stdio.h>

char *pattern_replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    assert_non_null(regex);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

void pattern_check(const char *text, const char *pattern, const char *file, int line)
{
    if (g_regex_match_simple(pattern, text, 0, 0))
        return;
    fprintf(stderr, "Expected a match for \"%s\" in:\n%s\n", pattern, text);
    _fail(file, line);
}
