// The snippet for a step of a script: its own statements, each as a line of Java.
#include "tui/stage/source/source_snippet.h"

#include "engine/base/order.h"
#include "tui/narration/blanks.h"

enum { STATEMENTS_AROUND = 40, STEPS_LOOKED_BACK = 4096 };

// -1 before the thread has begun a statement.
static int index_in(const GArray *statements, uint32_t number)
{
    if (statements->len == 0)
        return -1;
    const uint32_t *first = &g_array_index(statements, uint32_t, 0);
    const uint32_t *found = bsearch(&number, first, statements->len, sizeof number, compare_uint32);
    return found ? (int)(found - first) : -1;
}

static char *script_note(const TraceHeader *header, const Event *last)
{
    if (last->step.site == SITE_SCRIPT_RESULT || event_reads_local(last))
        return blanks_fill("{result}", header, last);
    return last->step.site == SITE_SCRIPT_TASK ? blanks_fill("{task}", header, last) : NULL;
}

static bool has_copies_left(const ThreadPosition *where, const StatementInfo *statement)
{
    int made = 0;
    const Event *event = &where->thread->last;
    for (int looked = 0; event && event->statement == where->thread->last.statement; looked++) {
        if (looked == STEPS_LOOKED_BACK)
            return true;
        made += event->step.site == SITE_SCRIPT_TASK && !event->offer.parent;
        event = session_event(where->session, event->previous);
    }
    return made < statement->copies;
}

// A load stands both in its own thread's script and in the one that starts that thread.
static bool is_the_load(const ThreadPosition *where, const StatementInfo *statement)
{
    return statement->purpose == PURPOSE_LOAD &&
           where->thread->last.step.site != SITE_SCRIPT_THREAD;
}

// Whether the thread's next step belongs to the statement after this one.
static bool moves_on(const ThreadPosition *where)
{
    const ThreadView *thread = where->thread;
    const StatementInfo *statement = header_statement(where->view->header, thread->last.statement);
    if (!statement || is_the_load(where, statement) || thread->last.step.site == SITE_SCRIPT_ACT)
        return false;
    if (thread->next == SITE_SCRIPT_WAIT)
        return thread->last.step.result != RESULT_WAITS && thread->last.step.site != SITE_TIMER;
    if (thread->next == SITE_SCRIPT_TASK)
        return !has_copies_left(where, statement);
    return thread->next != SITE_SCRIPT_RESULT && thread->next != SITE_TASK_LOCAL;
}

static char *java_at(const ThreadPosition *where, const GArray *statements, int index)
{
    if (index < 0)
        return g_strdup("autotune(…);");
    if (index >= (int)statements->len)
        return g_strdup("return;");
    uint32_t number = g_array_index(statements, uint32_t, index);
    const StatementInfo *statement = header_statement(where->view->header, number);
    const char *call = program_statement_java(where->program, where->session, number);
    if (!*call)
        return g_strdup("");
    return statement->copies > 1 && statement->operation != OPERATION_INVOKE_ALL
               ? g_strdup_printf("%s; // ×%d", call, statement->copies)
               : g_strconcat(call, ";", NULL);
}

static void add_statements(Snippet *snippet, const ThreadPosition *where, const GArray *statements)
{
    const ThreadView *thread = where->thread;
    int end = (int)statements->len;
    int current = index_in(statements, thread->last.statement);
    int taken = thread->last.step.site == SITE_SCRIPT_END ? end : current;
    // The tuner is declared, not a statement, but main starts it before its first.
    bool starts_tuner =
        thread->id == thread_id(THREAD_SCRIPT, 0) && where->view->header->autotune.most;
    int first = starts_tuner ? -1 : 0;
    int next = thread->last_step ? MAX(current + moves_on(where), 0) : first;
    if (thread->next == SITE_SCRIPT_END)
        next = end;
    int from = MAX((where->marks_next ? next : taken) - STATEMENTS_AROUND, first);
    for (int i = from; i <= MIN(end, from + 2 * STATEMENTS_AROUND); i++) {
        char *java = java_at(where, statements, i);
        g_ptr_array_add(snippet->written, java);
        int row = snippet_add(snippet, java);
        if (i == current)
            snippet_row(snippet, row)->note = script_note(where->view->header, &thread->last);
        if (i == taken && where->marks_taken)
            snippet->taken = row;
        if (i == next && where->marks_next)
            snippet->next = row;
    }
}

void snippet_of_script(Snippet *snippet, const ThreadPosition *where)
{
    const ThreadView *thread = where->thread;
    snippet->is_script = true;
    if (thread_role(thread->id) == THREAD_SCRIPT) {
        add_statements(snippet, where,
                       where->view->header->scripts->pdata[thread_number(thread->id)]);
    } else if (thread->last.statement) {
        g_autoptr(GArray) typed = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        add_statements(snippet, where, g_array_append_val(typed, thread->last.statement));
    }
}
