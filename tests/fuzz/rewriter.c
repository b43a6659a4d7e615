// Any bytes are rewritten as each watched class, or refused.
#include "engine/bytecode/rewriter.h"

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (int i = 0; i < WATCHED_CLASS_COUNT; i++) {
        Rewritten result;
        if (class_rewrite(&watched_classes[i], data, size, &result))
            g_assert_true(result.class_file.size > size && result.wrappers.size > 0);
        rewritten_clear(&result);
    }
    return 0;
}
