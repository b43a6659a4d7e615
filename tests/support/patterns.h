// Regular expressions in GLib's syntax, for tests.
#pragma once

// `^` and `$` match at each line. Free the result with g_free().
char *pattern_replaced(const char *text, const char *pattern, const char *replacement);

#define assert_matches(text, pattern) pattern_check(text, pattern, __FILE__, __LINE__)
void pattern_check(const char *text, const char *pattern, const char *file, int line);
