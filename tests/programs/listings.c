// listings VERSION: prints the Java that is shown on screen for many scenarios, as one file for
// that JDK's javac. `make test-exports` compiles it against tests/jdk/Helpers.java.
#include "engine/export/passage.h"
#include "engine/export/snippet.h"
#include "engine/interpreter/header.h"
#include "tests/unit/program/corpus.h"

#include <stdio.h>

enum { NARROWEST = 36 };

static Jdk jdk;
static int classes;

static const char *type_of(const Outline *outline, int index)
{
    const PoolSpec *pool = &outline->header->pools[index];
    bool is_bare = pool->executor != EXECUTOR_THREAD_POOL || outline_uses_preset(outline, index);
    if (pool_is_scheduled(pool))
        return is_bare ? "ScheduledExecutorService" : "ScheduledThreadPoolExecutor";
    return is_bare ? "ExecutorService" : "ThreadPoolExecutor";
}

static void print_methods(const TraceHeader *header)
{
    g_autoptr(GHashTable) methods = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < header->bodies->len; i++) {
        const Body *body = header->bodies->pdata[i];
        for (const Action *action = body->actions; action < body->actions + body->length; action++)
            if (action->method && g_hash_table_add(methods, GUINT_TO_POINTER(action->method)))
                printf("static void %s() { }\n", g_quark_to_string(action->method));
    }
}

static void print_class(const Outline *outline, int columns)
{
    printf("class Main%d extends Helpers {\n", ++classes);
    for (int i = 0; i < outline->header->pool_count; i++)
        printf("static %s %s;\n", type_of(outline, i), outline->pools[i].variable);
    print_methods(outline->header);
    puts("public static void main(String[] args) throws Exception {");
    for (int part = 0; part < (int)outline->parts->len; part++) {
        Passage *passage = passage_new(outline, part, columns);
        for (int line = 0; line < passage_length(passage); line++)
            puts(passage_line(passage, line)->code);
        passage_free(passage);
    }
    puts("}}");
}

// What the sandbox's form and the remedies would say of this pool.
static void print_snippets(const Outline *outline, int index)
{
    const PoolSpec *pool = &outline->header->pools[index];
    PoolSpec plain = pool_spec_default();
    g_autofree char *constructor = java_constructor(pool, jdk);
    g_autofree char *setters = java_setters(&plain, pool, jdk);
    printf("class Main%d extends Helpers {\nvoid build() {\n%s}\n", ++classes, constructor);
    printf("void set(ThreadPoolExecutor %s) {\n%s}}\n", outline->pools[index].variable, setters);
}

static void print_scenario(Scenario *given)
{
    g_autoptr(Scenario) scenario = given;
    if (!scenario_set_jdk(scenario, jdk, &(Problem){0}))
        return;
    g_autoptr(TraceHeader) header = scenario_header(scenario);
    Outline *outline = outline_new(header);
    print_class(outline, PASSAGE_COLUMNS);
    print_class(outline, NARROWEST);
    for (int i = 0; i < header->pool_count; i++)
        if (header->pools[i].executor == EXECUTOR_THREAD_POOL)
            print_snippets(outline, i);
    outline_free(outline);
}

int main(int argc, char **argv)
{
    jdk = jdk_numbered(argc > 1 ? g_ascii_strtoll(argv[1], NULL, 10) : DEFAULT_JDK);
    puts("import java.io.IOException;\nimport java.util.concurrent.*;\n"
         "import java.util.concurrent.atomic.AtomicInteger;\n"
         "import static java.util.Collections.nCopies;\n"
         "import static java.util.concurrent.TimeUnit.*;");
    corpus_visit(print_scenario);
    return 0;
}
