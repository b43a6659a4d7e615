// Any bytes give a scenario that parses, or a problem with its place in those bytes.
#include "tests/fuzz/fuzz.h"
#include "tui/narration/import_words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Problem problem = {0};
    g_autoptr(Import) import = import_read((const char *)data, size, 1, &problem);
    g_autofree char *scenario = import ? import_text(import, &problem) : NULL;
    g_assert_true(scenario ? g_utf8_validate(scenario, -1, NULL) : problem.line > 0);
    return 0;
}
