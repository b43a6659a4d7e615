// Any bytes give, for each pool, a scenario that parses, or a problem with its place in those
// bytes.
#include "tests/fuzz/fuzz.h"
#include "tui/narration/import_words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Problem problem = {0};
    g_autoptr(Import) import = import_read((const char *)data, size, &problem);
    g_assert_true(import || problem.line > 0);
    for (int pick = 1; import && pick <= (int)import->pools->len; pick++) {
        problem = (Problem){0};
        g_autofree char *scenario = import_text(import, pick, &problem);
        g_assert_true(scenario ? g_utf8_validate(scenario, -1, NULL) : problem.line > 0);
    }
    return 0;
}
