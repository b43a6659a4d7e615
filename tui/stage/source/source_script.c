// The snippet for a step of a script: its own lines in the scenario.
#include "tui/stage/source/source_snippet.h"

#include "tui/narration/blanks.h"

enum { STATEMENTS_AROUND = 40, STEPS_LOOKED_BACK = 4096 };

static int compare_statement(const void *number, const void *statement)
{
    return (int)*(const uint32_t *)number - (int)(*(const Statement *const *)statement)->number;
}

// -1 before the thread has begun a statement.
static int index_in(const GPtrArray *statements, uint32_t number)
{
    if (statements->len == 0)
        return -1;
    gpointer *found =
        bsearch(&number, statements->pdata, statements->len, sizeof(gpointer), compare_statement);
    return found ? (int)(found - statements->pdata) : -1;
}

static char *script_note(const Scenario *scenario, const Event *last)
{
    if (last->site == SITE_SCRIPT_RESULT)
        return blanks_fill("{result}", scenario, last);
    return last->site == SITE_SCRIPT_TASK ? blanks_fill("{task}", scenario, last) : NULL;
}

static bool has_copies_left(const ThreadPosition *where, const Statement *statement)
{
    int made = 0;
    const Event *event = &where->thread->last;
    for (int looked = 0; event && event->statement == statement->number; looked++) {
        if (looked == STEPS_LOOKED_BACK)
            return true;
        made += event->site == SITE_SCRIPT_TASK && !event->b;
        event = session_event(where->session, event->previous);
    }
    return statement->body && made < statement->count;
}

// Whether the thread's next step belongs to the statement after this one.
static bool moves_on(const ThreadPosition *where)
{
    const ThreadView *thread = where->thread;
    const Statement *statement = scenario_statement(where->view->scenario, thread->last.statement);
    if (!statement || statement->kind == STATEMENT_LOAD || thread->last.site == SITE_SCRIPT_ACT)
        return false;
    if (thread->next == SITE_SCRIPT_WAIT)
        return thread->last.result != RESULT_WAITS && thread->last.site != SITE_TIMER;
    if (thread->next == SITE_SCRIPT_TASK)
        return !has_copies_left(where, statement);
    return thread->next != SITE_SCRIPT_RESULT;
}

static const char *text_at(const GPtrArray *statements, int index)
{
    if (index < 0)
        return "autotune";
    return index < (int)statements->len ? ((const Statement *)statements->pdata[index])->text
                                        : "end";
}

static void add_statements(Snippet *snippet, const ThreadPosition *where,
                           const GPtrArray *statements)
{
    const ThreadView *thread = where->thread;
    int end = (int)statements->len;
    int current = index_in(statements, thread->last.statement);
    int taken = thread->last.site == SITE_SCRIPT_END ? end : current;
    // The tuner is declared, not a statement, but main starts it before its first.
    bool starts_tuner =
        thread->id == thread_id(THREAD_SCRIPT, 0) && where->view->scenario->autotune.most;
    int first = starts_tuner ? -1 : 0;
    int next = thread->last_step ? MAX(current + moves_on(where), 0) : first;
    if (thread->next == SITE_SCRIPT_END)
        next = end;
    int from = MAX((where->marks_next ? next : taken) - STATEMENTS_AROUND, first);
    for (int i = from; i <= MIN(end, from + 2 * STATEMENTS_AROUND); i++) {
        int row = snippet_add(snippet, text_at(statements, i));
        if (i == current)
            snippet_row(snippet, row)->note = script_note(where->view->scenario, &thread->last);
        if (i == taken && where->marks_taken)
            snippet->taken = row;
        if (i == next && where->marks_next)
            snippet->next = row;
    }
}

void snippet_of_script(Snippet *snippet, const ThreadPosition *where)
{
    const Scenario *scenario = where->view->scenario;
    const ThreadView *thread = where->thread;
    g_autoptr(GPtrArray) typed = g_ptr_array_new();
    snippet->syntax = SYNTAX_SCENARIO;
    if (thread_role(thread->id) == THREAD_SCRIPT) {
        const Script *script = g_ptr_array_index(scenario->scripts, thread_number(thread->id));
        add_statements(snippet, where, script->statements);
    } else if (thread->last.statement) {
        g_ptr_array_add(typed, (gpointer)scenario_statement(scenario, thread->last.statement));
        add_statements(snippet, where, typed);
    }
}
