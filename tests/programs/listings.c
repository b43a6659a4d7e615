// Prints the programs of many scenarios, as they are shown on screen, as one file for javac.
// `make test-jdk` compiles it against tests/jdk/Helpers.java.
#include "engine/export/passage.h"
#include "engine/interpreter/header.h"
#include "tests/unit/program/corpus.h"

#include <stdio.h>

enum { NARROWEST = 36 };

static const char *type_of(const Outline *outline, int index)
{
    const PoolSpec *pool = &outline->header->pools[index];
    bool is_bare = pool->executor != EXECUTOR_THREAD_POOL || outline_uses_preset(outline, index);
    if (pool_is_scheduled(pool))
        return is_bare ? "ScheduledExecutorService" : "ScheduledThreadPoolExecutor";
    return is_bare ? "ExecutorService" : "ThreadPoolExecutor";
}

static void print_class(const Outline *outline, int columns)
{
    static int classes;
    printf("class Main%d extends Helpers {\n", ++classes);
    for (int i = 0; i < outline->header->pool_count; i++)
        printf("static %s %s;\n", type_of(outline, i), outline->pools[i].variable);
    puts("public static void main(String[] args) throws Exception {");
    for (int part = 0; part < (int)outline->parts->len; part++) {
        Passage *passage = passage_new(outline, part, columns);
        for (int line = 0; line < passage_length(passage); line++)
            puts(passage_line(passage, line)->code);
        passage_free(passage);
    }
    puts("}}");
}

static void print_scenario(Scenario *scenario)
{
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    Outline *outline = outline_new(header);
    print_class(outline, PASSAGE_COLUMNS);
    print_class(outline, NARROWEST);
    outline_free(outline);
    scenario_free(scenario);
}

int main(void)
{
    puts("import java.io.IOException;\nimport java.util.concurrent.*;\n"
         "import java.util.concurrent.atomic.AtomicInteger;\n"
         "import static java.util.Collections.nCopies;\n"
         "import static java.util.concurrent.TimeUnit.*;");
    corpus_visit(print_scenario);
    return 0;
}
