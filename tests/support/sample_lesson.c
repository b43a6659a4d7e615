#include "tests/support/sample_lesson.h"

#include "tests/support/home.h"
#include "tests/support/test.h"

// The example in the guide that begins so.
static char *documented(const char *beginning)
{
    static const char OPENING[] = "````markdown\n";
    g_autofree char *guide = contents_of("docs/writing-lessons.md");
    g_autofree char *wanted = g_strconcat(OPENING, beginning, NULL);
    const char *start = strstr(guide, wanted) + strlen(OPENING);
    return g_strndup(start, strstr(start, "````") - start);
}

static char *spoiled(const char *original, const char *old, const char *new)
{
    GString *text = g_string_new(original);
    if (old)
        assert_int_equal(g_string_replace(text, old, new, 1), 1);
    return g_string_free(text, FALSE);
}

char *sample_lesson(const char *old, const char *new)
{
    g_autofree char *text = documented("---");
    return spoiled(text, old, new);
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

char *sample_mend(const char *old, const char *new)
{
    g_autofree char *section = documented("# Six mails");
    g_autofree char *text = g_strconcat(section, "## Recap\nDone.\n", NULL);
    return spoiled(text, old, new);
}

char *sample_restore(const char *old, const char *new)
{
    g_autofree char *text = documented("# One place, two callers");
    return spoiled(text, old, new);
}

char *sample_questions(const char *old, const char *new)
{
    return spoiled(
        "# Ask\n```pool\npool core=2 max=4 queue=array(2)\nexecute 3 x sleep 3s\nwait 200ms\n"
        "execute sleep 2s\nwait 200ms\nexecute sleep 1s\nexecute 2 x sleep 2s\n```\n"
        "## Track\n```stop\nat: 100ms\nshow: execute, queue, workers\nask: track\n```\n"
        "Where does #4 go?\n\n"
        "- [ ] Core `means: task 4 took core`\n  > It is at core.\n"
        "- [x] Queue `means: task 4 took queue`\n  > There was room.\n"
        "- [ ] Extra `means: task 4 took extra`\n"
        "- [ ] Out `means: task 4 took reject`\n"
        "## Number\n```stop\nat: 300ms\nask: number\n```\n"
        "The queue is full.\n\nHow many will there be?\n\n"
        "- [x] 4 workers `means: workers = 4`\n"
        "- [ ] 2 workers `means: workers = 2`\n  > It grows.\n"
        "## Order\n```stop\nat: 500ms\nask: order\n```\n"
        "What ends first?\n\n"
        "- [ ] Five ends `means: task 5 is completed`\n"
        "- [ ] Six ends `means: task 6 is completed`\n"
        "- [ ] One ends `means: task 1 is completed`\n  > It takes longest.\n"
        "## Several\n```stop\nat: 4s\nask: several\n```\n"
        "What holds at the end?\n\n"
        "- [x] Four were made `means: threads created = 4`\n"
        "- [ ] None was rejected `means: rejected = 0`\n  > One was.\n"
        "- [x] Two stay `means: workers = 2`\n  > Core stays.\n"
        "## End\n```stop\nat: end\n```\nDone.\n",
        old, new);
}
