// Texts about pools that import does not read, each named for what it is.
#include "engine/base/source.h"
#include "engine/import/importers.h"

// The first that matches is used.
static const struct {
    const char *pattern;
    const char *message;
} FORMS[] = {
    {"<(Executor|Connector)\\s",
     N_("this is Tomcat's server.xml, and import reads no XML; its pool is "
        "`pool core=minSpareThreads max=maxThreads queue=eager`, with the numbers of the Executor "
        "if the Connector names one")},
    {"<(beans?|task:executor|task:scheduler|dubbo:\\w++)\\s",
     N_("this is Spring's XML, and import reads no XML; give the pool as Java, or write a pool "
        "line with its numbers")},
    {"event\\s++executor\\s++terminated",
     N_("this task went to a Netty event loop that was already shut down; that is no "
        "ThreadPoolExecutor, so look for what called shutdownGracefully() on its group")},
    {"QueuedThreadPool[^{}]{0,200}+\\{\\w++,\\s*+\\d++<=",
     N_("this is Jetty's QueuedThreadPool, which poolscope does not model; its figures are "
        "min<=threads<=max, i for idle threads and q for queued tasks, so it is saturated if "
        "threads is at max and i is 0")},
    {"java\\.lang\\.Thread\\.State:|^Full thread dump",
     N_("this is a thread dump, which import does not read; it holds no pool's settings, so give "
        "the code that builds the pool")},
    {"rejected\\s++execution\\s++(\\(|of\\s++(coordinating|primary|replica))",
     N_("this is a rejection by Elasticsearch that has no figures of a thread pool; "
        "GET _cat/thread_pool shows them")},
    {"(RejectedExecution|TaskRejected)Exception(:|$)",
     N_("this rejection lacks the pool's figures; if the log has a part that reads "
        "\"[Running, pool size = …, completed tasks = …]\", include it")},
};

void import_name_other_form(const char *text, Problem *problem)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS) && !problem->message; i++) {
        g_autoptr(GRegex) regex = g_regex_new(
            FORMS[i].pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        int start = 0;
        if (g_regex_match(regex, text, 0, &match) && g_match_info_fetch_pos(match, 0, &start, NULL))
            PROBLEM(problem, source_place(text, text + start), FORMS[i].message);
    }
}
