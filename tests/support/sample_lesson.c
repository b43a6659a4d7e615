#include "tests/support/sample_lesson.h"

#include "tests/support/home.h"
#include "tests/support/test.h"

char *sample_lesson(const char *old, const char *new)
{
    static const char OPENING[] = "````markdown\n";
    g_autofree char *guide = contents_of("docs/writing-lessons.md");
    const char *start = strstr(guide, OPENING) + strlen(OPENING);
    GString *text = g_string_new_len(start, strstr(start, "````") - start);
    if (old)
        assert_int_equal(g_string_replace(text, old, new, 1), 1);
    return g_string_free(text, FALSE);
}

const char SAMPLE_CHALLENGE[] = "# Lose a race\n"
                                "```pool\n"
                                "pool core=2\n"
                                "thread rival\n"
                                "  execute sleep 1s\n"
                                "end\n"
                                "execute sleep 1s\n"
                                "```\n"
                                "```task\n"
                                "at: rival before add-worker.cas\n"
                                "goal: rival at add-worker.cas lost\n"
                                "```\n"
                                "Make rival lose its CAS.\n\n"
                                "> Hint: Change ctl first.\n\n"
                                "```solution\n"
                                "main until add-worker.cas\n"
                                "rival until add-worker.cas\n"
                                "```\n"
                                "> Why: The word had changed.\n";
