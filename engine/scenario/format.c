#include "engine/scenario/format.h"

#include "engine/base/source.h"
#include "engine/scenario/parser.h"
#include "engine/scenario/schedule.h"

#include <string.h>

const char *line_comment(const char *line)
{
    g_autofree char *narrow = source_narrow(line);
    return g_utf8_offset_to_pointer(line, g_utf8_pointer_to_offset(narrow, comment_in(narrow)));
}

// `pool` is the one that a pool line declares.
static void write_line(GString *text, const Scenario *scenario, const char *line, LineRole role,
                       int pool)
{
    const ScenarioSource *source = &scenario->source;
    g_autofree char *now = role == LINE_POOL ? pool_spec_text(&scenario->pools[pool]) : NULL;
    bool still_holds = role == LINE_KEPT || (now && g_str_equal(now, source->pools[pool])) ||
                       (role == LINE_GUARD && scenario->guards_off == source->guards_off) ||
                       (role == LINE_SEED && scenario->seed == source->seed) ||
                       (role == LINE_JDK && scenario->jdk == source->jdk);
    if (still_holds)
        g_string_append(text, line);
    else if (now)
        g_string_append_printf(text, "%s%s%s", now, *line_comment(line) ? "  " : "",
                               line_comment(line));
    else
        g_string_append(text, line_comment(line));
}

static bool has_new_jdk(const Scenario *scenario)
{
    return scenario->jdk != (scenario->source.jdk ? scenario->source.jdk : DEFAULT_JDK);
}

static void write_changes(GString *text, const Scenario *scenario)
{
    const ScenarioSource *source = &scenario->source;
    for (Guard guard = 0; guard < GUARD_COUNT && scenario->guards_off != source->guards_off;
         guard++)
        if (scenario->guards_off & guard_bit(guard))
            g_string_append_printf(text, "guard %s off\n", guard_name(guard));
    if (scenario->seed != source->seed && scenario->seed != 1)
        g_string_append_printf(text, "seed %" G_GUINT64_FORMAT "\n", (guint64)scenario->seed);
    if (has_new_jdk(scenario))
        g_string_append_printf(text, "jdk %d\n", scenario->jdk);
}

char *scenario_text(const Scenario *scenario)
{
    g_auto(GStrv) lines = g_strsplit(scenario->source.text, "\n", 0);
    const guint8 *roles = scenario->source.line_roles->data;
    guint last_statement = 0;
    for (guint i = 0; lines[i]; i++)
        if (roles[i] != LINE_SCHEDULE && *lines[i] && line_comment(lines[i]) != lines[i])
            last_statement = i;

    GString *text = g_string_new(NULL);
    int pool = 0;
    for (guint i = 0; lines[i]; i++) {
        size_t before = text->len;
        write_line(text, scenario, lines[i], roles[i], pool);
        pool += roles[i] == LINE_POOL;
        if (text->len > before || i < last_statement)
            g_string_append_c(text, '\n');
    }
    write_changes(text, scenario);
    return g_string_free(text, FALSE);
}

char *scenario_source_with_jdk(const Scenario *scenario)
{
    if (!has_new_jdk(scenario))
        return g_strdup(scenario->source.text);
    g_auto(GStrv) lines = g_strsplit(scenario->source.text, "\n", 0);
    GString *text = g_string_new(NULL);
    bool is_written = false;
    for (guint i = 0; lines[i]; i++) {
        if (!is_written && *lines[i] && line_comment(lines[i]) != lines[i]) {
            g_string_append_printf(text, "jdk %d\n", scenario->jdk);
            is_written = true;
        }
        if (scenario->source.line_roles->data[i] != LINE_JDK)
            g_string_append_printf(text, "%s%s", lines[i], lines[i + 1] ? "\n" : "");
    }
    return g_string_free(text, FALSE);
}

static void write_goal(GString *text, const ScheduleEntry *entry)
{
    g_string_append(text, site_name(entry->site));
    if (entry->count > 1)
        g_string_append_printf(text, " x%d", entry->count);
}

void entry_write(GString *text, const ScheduleEntry *entry, const Scenario *scenario)
{
    ThreadName thread = thread_name(&scenario->threads, entry->thread);
    switch (entry->kind) {
    case ENTRY_THREAD_UNTIL:
        write_goal(g_string_append(g_string_append(text, thread.text), " until "), entry);
        break;
    case ENTRY_AUTO_UNTIL:
    case ENTRY_RANDOM_UNTIL:
        g_string_append_printf(text, "%s until %s ",
                               entry->kind == ENTRY_AUTO_UNTIL ? "auto" : "random", thread.text);
        write_goal(text, entry);
        break;
    case ENTRY_THREAD_RUNS:
        g_string_append_printf(text, "%s runs", thread.text);
        break;
    case ENTRY_TIMER:
        g_string_append(text, "timer");
        break;
    case ENTRY_RANDOM:
        g_string_append(text, "random");
        break;
    case ENTRY_PLACE:
        g_string_append_printf(text, "place %d", entry->count);
        break;
    case ENTRY_DO:
        if (entry->at)
            g_string_append_printf(text, "at %s ", nanos_text(entry->at).text);
        g_string_append_printf(text, "do %s%s",
                               entry->statement->is_skipped_by_script ? "" : "counted ",
                               entry->statement->text);
        break;
    }
}
