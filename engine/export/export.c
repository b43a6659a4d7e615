#include "engine/export/export.h"

#include "engine/export/fields.h"
#include "engine/export/identifier.h"
#include "engine/export/template.h"
#include "engine/export/unschedule.h"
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
            scenario->pools[statement->pool].executor != EXECUTOR_THREAD_POOL)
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

static bool check_policy(Writer *writer, const PolicySpec *policy, Place place, Problem *problem)
{
    writer_need(writer, policy_name(policy->kind));
    return need_fixed(&policy->period, policy_name(policy->kind), place, problem);
}

static bool check_pool(Writer *writer, int index, Problem *problem)
{
    const PoolSpec *pool = &writer->scenario->pools[index];
    Place place = {writer->scenario->source.pool_lines[index], 1};
    writer_need(writer, pool_kind_need(pool));
    bool has_daemons =
        pool->executor != EXECUTOR_THREAD_POOL || pool->daemon || writer->scenario->sets_daemon;
    if (has_daemons && !scenario_watches_jvm(writer->scenario))
        writer_need(writer, "outlive-main");
    return check_policy(writer, &pool->policy, place, problem) &&
           need_fixed(&pool->startup, "startup", place, problem);
}

static bool needs_its_task(const Action *action)
{
    return is_random(&action->duration) || action->only_run ||
           (action->kind == ACTION_LOCAL && action->local.use == LOCAL_READ);
}

// Notes the needs that change how other statements are written, and refuses what is out of reach.
static bool check_needs(Writer *writer, Problem *problem)
{
    const Scenario *scenario = writer->scenario;
    guint steps = scenario->statements->len;
    bool cancels = false;
    for (guint i = 0; i < scenario->bodies->len; i++) {
        const Body *body = scenario->bodies->pdata[i];
        steps += body->length;
        for (int k = 0; k < body->length; k++)
            if (needs_its_task(&body->actions[k]))
                writer_need(writer, "task-body");
    }
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        cancels |= statement->kind == STATEMENT_CANCEL || statement->kind == STATEMENT_INVOKE_ALL;
        if (statement->kind == STATEMENT_THEN && scenario->pool_count > 1)
            writer_need(writer, "task-body");
        if (!check_policy(writer, &statement->policy, statement->place, problem))
            return false;
    }
    for (int i = 0; i < scenario->pool_count; i++)
        if (!check_pool(writer, i, problem))
            return false;
    if (writer_needs(writer, policy_name(POLICY_CALLER_RUNS)) && cancels)
        writer_need(writer, "interrupted-caller");
    if (scenario->autotune.most)
        writer_need(writer, "autotune");
    if (scenario_watches_jvm(scenario))
        writer_need(writer, "jvm-end");
    if (steps > MOST_STEPS)
        return PROBLEM(problem, scenario_pool_place(scenario),
                       N_("a Java method cannot hold more than 1,500 statements and actions; use "
                          "N x for those that repeat"));
    return need_fixed(&scenario->autotune.every, "autotune", place_of(scenario, STATEMENT_AUTOTUNE),
                      problem);
}

static bool may_meet_horizon(const Scenario *scenario)
{
    for (int i = 0; i < scenario->pool_count; i++)
        if (pool_is_scheduled(&scenario->pools[i]))
            return true;
    return scenario->horizon != FOREVER;
}

static void shorten_lateness(void *context, const Event *event)
{
    Writer *writer = context;
    if (event->time > writer->horizon)
        writer->lateness = MIN(writer->lateness, (event->time - writer->horizon) / 2);
}

// A real program is a little late, so it stops halfway from the horizon to the model's next event.
static void note_horizon(Writer *writer, Nanos horizon)
{
    const Nanos look_ahead = 400 * MILLISECOND;
    g_autoptr(Scenario) longer = scenario_copy(writer->scenario);
    longer->horizon = horizon + look_ahead;
    writer->horizon = horizon;
    writer->lateness = look_ahead / 2;
    writer_need(writer, "horizon");
    g_autoptr(Run) run = run_new(longer, (RunOptions){0});
    run_to_end(run, (Observer){.on_event = shorten_lateness, .context = writer});
}

// Only a run shows whether each task that a statement names exists by then, and when the horizon
// ends the run.
static bool dry_run(Writer *writer, Problem *problem)
{
    const Scenario *scenario = writer->scenario;
    if (scenario->task_keys->len == 0 && !may_meet_horizon(scenario))
        return true;
    g_autoptr(Run) run = run_new(scenario, (RunOptions){0});
    if (!run_play(run, scenario, (Observer){0}, problem))
        return false;
    RunSummary summary = run_summary(run);
    if (summary.ending == ENDING_HORIZON)
        note_horizon(writer, summary.time);
    return true;
}

static void write_main(Writer *writer)
{
    writer_setup(writer);
    writer_main(writer);
}

// javac reads \u escapes even in a comment, where one could end it, so no backslash of the user's
// gets there. Letters beyond ASCII are escaped, since before JDK 18 a file's encoding is a guess.
static void write_summary(Writer *writer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = writer->scenario->source.summary; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\\' || !g_unichar_isprint(letter))
            g_string_append_c(text, letter == '\\' ? '/' : ' ');
        else if (letter > '~')
            java_append_escaped(text, letter);
        else
            g_string_append_c(text, *at);
    }
    if (text->len > 0)
        writer_line(writer, "// %s", text->str);
}

static void write_title(Writer *writer)
{
    for (int i = 0; i < writer->scenario->pool_count; i++) {
        if (writer->scenario->pools[i].is_common)
            continue;
        g_autofree char *line = pool_spec_text(&writer->scenario->pools[i]);
        g_autofree char *literal = java_string(JAVA_IN_FILE, line);
        writer_line(writer, "out.println(%s);", literal);
    }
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
    if (!check_needs(&writer, problem) || !dry_run(&writer, problem))
        return NULL;
    g_autoptr(Identifiers) identifiers = identifiers_new(JAVA_IN_FILE);
    for (int i = 0; i < scenario->pool_count; i++)
        writer.pools[i] = identifier_for(identifiers, scenario->pools[i].label, "pool");
    for (int key = 0; key < scenario->local_count; key++)
        writer.locals[key] = identifier_for(identifiers, scenario->locals[key].name, "local");
    g_autoptr(GString) summary = written(&writer, 0, write_summary);
    g_autoptr(GString) script = written(&writer, 2, write_main);
    g_autoptr(GString) fields = written(&writer, 1, writer_fields);
    g_autoptr(GString) title = written(&writer, 3, write_title);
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
