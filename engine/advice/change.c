#include "engine/advice/change.h"

#include "engine/scenario/format.h"
#include "engine/scenario/schedule.h"

#include <string.h>

static bool sets_size(const Change *change)
{
    return change->kind <= CHANGE_TO_VIRTUAL && change->kind != CHANGE_FACTORY;
}

static bool undoes(const Statement *statement, const Change *change)
{
    if (!change || statement->kind != STATEMENT_SET || statement->pool != change->pool)
        return false;
    return (statement->setting <= SETTING_MAX && sets_size(change)) ||
           (statement->setting == SETTING_POLICY && change->kind == CHANGE_CALLER_RUNS);
}

bool change_drops_setters(const Scenario *scenario, const Change *change)
{
    for (guint i = 0; i < scenario->statements->len; i++)
        if (undoes(scenario->statements->pdata[i], change))
            return true;
    return false;
}

bool change_limits_tuner(const Scenario *scenario, const Change *change)
{
    return scenario->autotune.most && change->pool == 0 && sets_size(change);
}

static bool is_delayed(const Statement *statement, const Change *change)
{
    return change && change->kind == CHANGE_LATER_SHUTDOWN && statement->pool == change->pool &&
           (statement->kind == STATEMENT_SHUTDOWN || statement->kind == STATEMENT_SHUTDOWN_NOW ||
            statement->kind == STATEMENT_CLOSE);
}

static char *without_pinning(const char *statement)
{
    g_autoptr(GRegex) pinned =
        g_regex_new("\\bpinned *(\\(((?:[^()]++|(?1))*)\\))", G_REGEX_CASELESS, 0, NULL);
    char *text = g_strdup(statement);
    while (g_regex_match(pinned, text, 0, NULL)) {
        g_autofree char *outer = text;
        text = g_regex_replace(pinned, outer, -1, 0, "\\2", 0, NULL);
    }
    return text;
}

static char *tuning_from(const AutotuneSpec *tuning, int least)
{
    g_autofree char *every = duration_text(&tuning->every);
    return g_strdup_printf("autotune core=%d..%d every=%s", least, MAX(tuning->most, least), every);
}

// What stands in the statement's place, or NULL if it stays.
static char *rewrite(const Scenario *scenario, const Statement *statement, const Change *change)
{
    if (undoes(statement, change))
        return g_strconcat("# ", statement->text, NULL);
    if (is_delayed(statement, change))
        return g_strdup_printf("wait %s\n%s", nanos_text(change->delay).text, statement->text);
    if (statement->kind == STATEMENT_AUTOTUNE && change_limits_tuner(scenario, change))
        return tuning_from(&scenario->autotune, change->spec.core);
    if (change->kind == CHANGE_UNPIN && statement->body && statement->pool == change->pool)
        return without_pinning(statement->text);
    return NULL;
}

static void rewrite_lines(GStrv lines, const Scenario *scenario, const Change *change)
{
    bool has_delayed = false;
    for (guint i = 0; i < scenario->statements->len; i++) {
        const Statement *statement = scenario->statements->pdata[i];
        if (statement->is_action || (has_delayed && is_delayed(statement, change)))
            continue;
        has_delayed |= is_delayed(statement, change);
        g_autofree char *text = rewrite(scenario, statement, change);
        if (!text)
            continue;
        char **line = &lines[statement->place.line - scenario->source.first_line];
        g_autofree char *old = *line;
        const char *comment = line_comment(old);
        *line = g_strdup_printf("%.*s%s%s%s", (int)strspn(old, " \t"), old, text,
                                *comment ? "  " : "", comment);
    }
}

static void append_actions(GString *text, const Scenario *scenario, const Change *change)
{
    g_autoptr(GString) actions = g_string_new(NULL);
    for (guint i = 0; scenario->schedule && i < scenario->schedule->len; i++) {
        const ScheduleEntry *entry = schedule_entry(scenario->schedule, i);
        if (entry->kind != ENTRY_DO || undoes(entry->statement, change))
            continue;
        entry_write(g_string_append(actions, "  "), entry, scenario);
        g_string_append_c(actions, '\n');
    }
    if (actions->len)
        g_string_append_printf(text, "version %d\nschedule\n%send\n", SCENARIO_VERSION,
                               actions->str);
}

char *change_apply(const Scenario *scenario, const Change *change)
{
    g_autoptr(Scenario) copy = scenario_copy(scenario);
    if (change)
        copy->pools[change->pool] = change->spec;
    g_autofree char *declared = scenario_text(copy);
    g_auto(GStrv) lines = g_strsplit(declared, "\n", 0);
    if (change)
        rewrite_lines(lines, scenario, change);
    g_autofree char *rewritten = g_strjoinv("\n", lines);
    GString *text = g_string_new(rewritten);
    if (change && change->kind == CHANGE_ADD_SHUTDOWN && change->delay)
        g_string_append_printf(text, "wait %s\n", nanos_text(change->delay).text);
    if (change && change->kind == CHANGE_ADD_SHUTDOWN)
        g_string_append_printf(text, "%s%sshutdown\n", change->spec.label,
                               *change->spec.label ? "." : "");
    append_actions(text, scenario, change);
    return g_string_free(text, FALSE);
}
