#include "engine/export/export.h"

#include "engine/export/code.h"
#include "engine/export/template.h"
#include "engine/export/unschedule.h"
#include "engine/export/writer.h"
#include "engine/interpreter/schedule_reader.h"
#include "engine/scenario/format.h"

// A Java method holds 64 KB of code, and this many statements and actions stay within it.
enum { MOST_STEPS = 1500 };

static Place place_of(const Scenario *scenario, StatementKind kind)
{
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (statement->kind == kind)
            return statement->place;
    }
    return scenario_pool_place(scenario);
}

static bool is_random(const Duration *duration)
{
    return duration->kind != DURATION_FIXED;
}

static bool refuse_what_java_lacks(const Scenario *scenario, Problem *problem)
{
    for (Guard guard = 0; guard < GUARD_COUNT; guard++) {
        if (scenario->guards_off & guard_bit(guard))
            return PROBLEM(problem, place_of(scenario, STATEMENT_GUARD),
                           N_("guard %s off has no Java equivalent: the JDK's lines cannot be "
                              "switched off; remove it to export the rest"),
                           guard_name(guard));
    }
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (statement->kind == STATEMENT_STATS &&
            scenario->pools[0].executor != EXECUTOR_THREAD_POOL)
            return PROBLEM(problem, statement->place,
                           N_("stats has no Java equivalent here: only a ThreadPoolExecutor tells "
                              "these figures; remove it to export the rest"));
    }
    if (scenario->memory.heap || scenario->memory.threads)
        return PROBLEM(problem, place_of(scenario, STATEMENT_MEMORY),
                       N_("memory has no Java equivalent: a JVM's limits are set outside the "
                          "program, as with -Xmx; remove it to export the rest"));
    return true;
}

static bool need_fixed(const Duration *duration, const char *name, Place place, Problem *problem)
{
    return !is_random(duration) ||
           PROBLEM(problem, place, N_("%s is exported only with a fixed duration"), name);
}

static bool survey_policy(Writer *writer, const PolicySpec *policy, Place place, Problem *problem)
{
    writer_need(writer, policy_name(policy->kind));
    return need_fixed(&policy->period, policy_name(policy->kind), place, problem);
}

// Notes the needs that change how other statements are written, and refuses what is out of reach.
static bool survey(Writer *writer, Problem *problem)
{
    const Scenario *scenario = writer->scenario;
    Place pool = scenario_pool_place(scenario);
    guint steps = scenario->statements->len;
    for (guint i = 0; i < scenario->bodies->len; i++) {
        const Body *body = scenario->bodies->pdata[i];
        steps += body->length;
        for (int k = 0; k < body->length; k++) {
            if (is_random(&body->actions[k].duration))
                writer_need(writer, "random-body");
        }
    }
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (!survey_policy(writer, &statement->policy, statement->place, problem))
            return false;
    }
    if (scenario->autotune.most)
        writer_need(writer, "autotune");
    if (scenario_watches_jvm(scenario))
        writer_need(writer, "jvm-end");
    else if (scenario->pools[0].executor != EXECUTOR_THREAD_POOL)
        writer_need(writer, "outlive-main");
    if (steps > MOST_STEPS)
        return PROBLEM(problem, pool,
                       N_("a Java method cannot hold more than 1,500 statements and actions; use "
                          "N x for those that repeat"));
    return survey_policy(writer, &scenario->pools[0].policy, pool, problem) &&
           need_fixed(&scenario->pools[0].startup, "startup", pool, problem) &&
           need_fixed(&scenario->autotune.every, "autotune", place_of(scenario, STATEMENT_AUTOTUNE),
                      problem);
}

// Only a run shows whether each task that a statement names exists by then.
static bool names_real_tasks(const Scenario *scenario, Problem *problem)
{
    if (scenario->task_keys->len == 0)
        return true;
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    return run_play(run, scenario, (Observer){0}, problem);
}

static void write_fork_join_pool(Writer *writer)
{
    const PoolSpec *pool = &writer->scenario->pools[0];
    writer_line(writer, "static final ForkJoinPool pool = new ForkJoinPool(");
    writer_line(writer,
                "        %d, watched(ForkJoinPool.defaultForkJoinWorkerThreadFactory), null, %s);",
                pool->core, pool->async ? "true" : "false");
}

static void write_virtual_executor(Writer *writer)
{
    writer_line(
        writer,
        "static { System.setProperty(\"jdk.virtualThreadScheduler.parallelism\", \"%d\"); }",
        writer->scenario->pools[0].core);
    writer_line(writer,
                "static final ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor();");
}

static void write_thread_pool(Writer *writer)
{
    const PoolSpec *pool = &writer->scenario->pools[0];
    g_autofree char *core = java_size(pool->core);
    g_autofree char *max = java_size(pool->max);
    g_autofree char *keep_alive =
        java_time(JAVA_IN_FILE, pool_spec_keep_alive(pool, writer->scenario->seed));
    g_autofree char *queue = java_queue(pool);
    g_autofree char *factory = java_factory(JAVA_IN_FILE, JDK_21, pool);
    g_autofree char *policy = java_policy(JAVA_IN_FILE, &pool->policy);
    writer_line(writer, "static final ThreadPoolExecutor pool = new ThreadPoolExecutor(");
    writer_line(writer, "        %s, %s, %s, %s,", core, max, keep_alive, queue);
    writer_line(writer, "        watched(%s),", factory);
    writer_line(writer, "        watched(%s))%s", policy, pool->logs_hooks ? " {" : ";");
    if (pool->grows_first)
        writer_need(writer, "eager");
    if (!pool->logs_hooks)
        return;
    writer_need(writer, "hooks");
    writer_line(writer, "    protected void beforeExecute(Thread t, Runnable r) "
                        "{ called(\"beforeExecute\", r, null); }");
    writer_line(writer, "    protected void afterExecute(Runnable r, Throwable t) "
                        "{ called(\"afterExecute\", r, t); }");
    writer_line(writer, "    protected void terminated() { called(\"terminated\", null, null); }");
    writer_line(writer, "};");
}

static const struct {
    const char *name;
    void (*write)(Writer *writer);
} EXECUTORS[] = {
    [EXECUTOR_THREAD_POOL] = {"thread-pool", write_thread_pool},
    [EXECUTOR_FORK_JOIN] = {"forkjoin", write_fork_join_pool},
    [EXECUTOR_VIRTUAL] = {"virtual", write_virtual_executor},
};

static void write_fields(Writer *writer)
{
    const Scenario *scenario = writer->scenario;
    EXECUTORS[scenario->pools[0].executor].write(writer);
    for (int i = 0; i < scenario->resource_count; i++) {
        g_autofree char *name = writer_resource(scenario, i);
        writer_line(writer, "static final Semaphore %s = new Semaphore(%d, true);", name,
                    scenario->resources[i].permits);
    }
    if (writer_needs(writer, "computeOnProcessor"))
        writer_line(writer, "static final Semaphore processors = new Semaphore(%d, true);",
                    scenario->cpus);
    if (scenario->pools[0].factory_limit != UNBOUNDED) {
        writer_need(writer, "factory-limit");
        writer_line(writer, "static final int FACTORY_LIMIT = %d;",
                    scenario->pools[0].factory_limit);
    }
    if (scenario->pools[0].startup.mean > 0) {
        g_autofree char *startup = writer_duration(writer, scenario->pools[0].startup.mean);
        writer_need(writer, "startup");
        writer_line(writer, "static final Duration STARTUP = %s;", startup);
    }
    if (writer_needs(writer, "random"))
        writer_line(writer, "static final long SEED = %" G_GINT64_FORMAT "L;",
                    (gint64)scenario->seed);
}

static void write_main(Writer *writer)
{
    const AutotuneSpec *autotune = &writer->scenario->autotune;
    if (writer->scenario->pools[0].core_times_out)
        writer_line(writer, "pool.allowCoreThreadTimeOut(true);");
    if (autotune->most) {
        g_autofree char *every = java_time(JAVA_IN_FILE, autotune->every.mean);
        writer_line(writer, "autotune(%d, %d, %s);", autotune->least, autotune->most, every);
    }
    writer_main(writer);
}

// javac reads \u escapes even in a comment, where one could end it, so no backslash gets there.
static void write_summary(Writer *writer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = writer->scenario->source.summary; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(text, letter == '\\'              ? '/'
                                      : g_unichar_isprint(letter) ? letter
                                                                  : ' ');
    }
    if (text->len > 0)
        writer_line(writer, "// %s", text->str);
}

static void write_title(Writer *writer)
{
    g_autofree char *line = pool_spec_text(&writer->scenario->pools[0]);
    g_autofree char *literal = java_string(JAVA_IN_FILE, line);
    writer_line(writer, "out.println(%s);", literal);
}

static GString *written(Writer *writer, int depth, void (*write)(Writer *))
{
    writer->code = g_string_new(NULL);
    writer->depth = depth;
    write(writer);
    return g_steal_pointer(&writer->code);
}

static char *write_program(const Scenario *scenario, const char *template, Problem *problem)
{
    g_autoptr(GHashTable) needs = g_hash_table_new(g_str_hash, g_str_equal);
    Writer writer = {.scenario = scenario, .needs = needs};
    if (!survey(&writer, problem) || !names_real_tasks(scenario, problem))
        return NULL;
    writer_need(&writer, EXECUTORS[scenario->pools[0].executor].name);
    g_autoptr(GString) summary = written(&writer, 0, write_summary);
    g_autoptr(GString) script = written(&writer, 2, write_main);
    g_autoptr(GString) fields = written(&writer, 1, write_fields);
    g_autoptr(GString) title = written(&writer, 2, write_title);
    const TemplatePart parts[] = {
        {"summary", summary}, {"script", script}, {"fields", fields}, {"title", title}, {0}};
    return template_fill(template, needs, parts);
}

char *export_java(const Scenario *scenario, const char *template, Problem *problem)
{
    if (!refuse_what_java_lacks(scenario, problem))
        return NULL;
    if (!scenario->schedule)
        return write_program(scenario, template, problem);
    g_autoptr(Scenario) plain =
        unschedule(scenario, place_of(scenario, STATEMENT_SCHEDULE), problem);
    return plain ? write_program(plain, template, problem) : NULL;
}
