// What one caller is doing, beside its name.
#include "tui/narration/names.h"
#include "tui/stage/scene/chip.h"
#include "tui/stage/scene/machine.h"
#include "tui/stage/scene/waits.h"
#include "tui/text/i18n.h"
#include "tui/text/text.h"
#include "tui/widgets/syntax.h"

static void hold(const Machine *machine, Area *row, TaskId task, Ways ways)
{
    int width = ways == WAY_DRAINED ? machine->chip_width
                                    : chip_width_within(machine->scene, task, row->width / 3);
    scene_place(machine->scene,
                (Chip){.task = task, .area = area_take_left(row, width), .ways = ways});
    area_take_left(row, 1);
}

static const Outcome *find_outcome(const View *view, TaskId task)
{
    const Outcome *outcome = NULL;
    for (int i = 0; i < view->header->pool_count && !outcome; i++)
        outcome = pool_outcome_of(&view->pools[i], task);
    return outcome;
}

// A rejected task stays with its caller until that does something else worth showing.
static bool draw_rejection(const Machine *machine, Area row, const ThreadView *thread)
{
    const Outcome *outcome = find_outcome(machine->scene->view, thread->call.task);
    if (!outcome)
        outcome = find_outcome(machine->scene->view, thread->last.task);
    if (!outcome || outcome->fate != FATE_REJECTED || outcome->thread != thread->id)
        return false;
    const Event *event = session_event(machine->scene->session, outcome->step);
    if (!event ||
        (outcome->step < machine->scene->focus_step && event->statement != thread->last.statement))
        return false;
    Thrown thrown = event->kind == FACT_GIVEN_UP ? event->rejection.thrown : THROWN_REJECTED;
    hold(machine, &row, outcome->task, WAY_BACK);
    draw_fitting(row, 0, 0, ROLE_BAD | STYLE_BOLD, label_of("✗ %s", thrown_name(thrown)).text,
                 _("✗ exception"), "✗");
    return true;
}

static bool draw_handed_back(const Machine *machine, Area row, const ThreadView *thread)
{
    const View *view = machine->scene->view;
    TaskId tasks[VIEW_RECENT * POOL_LIMIT] = {0};
    int count = 0, pitch = machine->chip_width + 1;
    for (int pool = 0; pool < view->header->pool_count; pool++) {
        for (int age = VIEW_RECENT; age-- > 0;) {
            const Outcome *outcome = pool_outcome(&view->pools[pool], age);
            if (outcome && outcome->fate == FATE_DRAINED && outcome->thread == thread->id)
                tasks[count++] = outcome->task;
        }
    }
    int shown = count * pitch < row.width ? count : row.width / pitch - 1;
    for (int i = 0; i < shown; i++)
        hold(machine, &row, tasks[i], WAY_DRAINED);
    if (shown < count)
        draw_textf(row, 0, 0, ROLE_WARNING, "+%d", count - shown);
    else if (count > 0)
        draw_fitting(row, 0, 0, ROLE_WARNING, _("← handed back"), "←");
    return count > 0;
}

static void draw_statement(const Machine *machine, Area row, uint32_t statement, bool is_past)
{
    const Scene *scene = machine->scene;
    const char *java = program_statement_java(scene->program, scene->session, statement);
    const char *open = strchr(java, '(');
    Label call = label_of("%.*s(…)", open ? (int)(open - java) : 0, java);
    const char *dot = strchr(java, '.');
    const char *text = java;
    if (text_width(text) > row.width)
        text = dot && dot < open && text_width(dot + 1) <= row.width ? dot + 1 : call.text;
    if (is_past || text_width(text) > row.width)
        draw_fitting(row, 0, 0, ROLE_DIM, text, "");
    else
        syntax_draw(row, text);
}

static bool draw_result(const Machine *machine, Area row, const ThreadView *thread)
{
    const Scene *scene = machine->scene;
    const Event *focus = scene->focus;
    if (focus->thread != thread->id || (focus->kind != FACT_RESULT && focus->kind != FACT_STATS))
        return false;
    if (focus->kind == FACT_STATS) {
        Label stats = label_of(_("size %d, active %d, queued %d"), focus->stats.pool_size,
                               focus->stats.active, focus->stats.queued);
        draw_fitting(row, 0, 0, ROLE_TITLE, label_of("toString() → %s", stats.text).text,
                     stats.text, "toString()");
        return true;
    }
    Label result = label_of(" → %s", event_result_text(focus).text);
    if (focus->logged.thrown && text_width(result.text) > row.width)
        result = label_of(" %s", _("✗ exception"));
    Area answer = area_take_right(&row, text_width(result.text));
    draw_text(answer, 0, 0, scene->focus->logged.thrown ? ROLE_BAD | STYLE_BOLD : ROLE_TITLE,
              result.text);
    draw_statement(machine, row, scene->focus->statement, false);
    return true;
}

static Label wait_words(const Scene *scene, const ThreadView *thread)
{
    const TraceHeader *header = scene->view->header;
    const StatementInfo *statement = header_statement(header, thread->last.statement);
    Operation operation = statement ? statement->operation : OPERATION_NONE;
    if (thread->waits == WAIT_FUTURE)
        return label_of(_("%s waits for %s"),
                        operation == OPERATION_INVOKE_ALL ? "invokeAll()" : "get()",
                        task_label(scene, thread->last.task).text);
    if (thread->waits == WAIT_ROOM)
        return label_of("%s", _("blocked in put(): no room in the queue"));
    if (thread->waits == WAIT_SLEEP)
        return label_of("%s", C_("caller", "sleeps"));
    if (thread->waits == WAIT_TERMINATION &&
        (operation == OPERATION_CLOSE || header->pool_count > 1))
        return label_of(_("%s waits for %s to end"),
                        operation == OPERATION_CLOSE ? "close()" : "awaitTermination()",
                        pool_label(&header->pools[thread->last.pool]));
    return label_of(_("waits for %s"), name_of_wait(thread->waits));
}

static void draw_wait(const Machine *machine, Area row, const ThreadView *thread)
{
    Label words = wait_words(machine->scene, thread);
    Style style = thread->waits == WAIT_SLEEP ? ROLE_DIM : ROLE_WARNING;
    if (thread->deadline == FOREVER)
        draw_fitting(row, 0, 0, style, words.text,
                     thread->waits == WAIT_ROOM ? _("blocked in put()") : C_("task", "waits"));
    else
        draw_countdown(area_take_left(&row, text_width(words.text) + 16), machine->scene,
                       timed_wait_of(thread), style, words.text, C_("task", "waits"));
}

static uint32_t first_statement(const TraceHeader *header, ThreadId thread)
{
    const GArray *script =
        thread_role(thread) == THREAD_SCRIPT ? header->scripts->pdata[thread_number(thread)] : NULL;
    return script && script->len ? g_array_index(script, uint32_t, 0) : 0;
}

static void draw_unstarted(const Machine *machine, const Caller *caller)
{
    uint32_t first = first_statement(machine->scene->view->header, caller->id);
    if (first && caller->thread && caller->thread->started)
        draw_statement(machine, caller->doing, first, false);
    else if (first)
        draw_text(caller->doing, 0, 0, ROLE_DIM, _("not started"));
}

static void draw_own_task(const Machine *machine, Area row, const ThreadView *thread)
{
    hold(machine, &row, thread->task, WAY_BACK);
    const char *words = _("runs it itself");
    if (row.width > 2 * text_width(words))
        area_take_left(&row, draw_text(row, 0, 0, ROLE_WARNING | STYLE_BOLD, words) + 1);
    draw_task_progress(row, machine->scene, thread);
}

// What has come back to it, or else its statement while that is the news, or else its sleep.
static void draw_between_calls(const Machine *machine, Area row, const ThreadView *thread,
                               bool is_lit)
{
    if (draw_rejection(machine, row, thread) || draw_handed_back(machine, row, thread) ||
        draw_result(machine, row, thread))
        return;
    uint32_t statement = machine->scene->focus->statement;
    bool has_returned = thread->ended || thread->last.statement != statement;
    if (is_lit && has_returned && is_interrupting(machine)) {
        Label words = label_of(" %s", _("has returned"));
        draw_text(area_take_right(&row, text_width(words.text)), 0, 0, ROLE_TEXT, words.text);
    }
    if (thread->ended ? !is_lit : machine->scene->view->ending == ENDING_JVM_EXIT)
        draw_text(row, 0, 0, ROLE_DIM, _("has ended"));
    else if (is_lit)
        draw_statement(machine, row, statement, false);
    else if (thread->waits == WAIT_SLEEP)
        draw_wait(machine, row, thread);
    else if (thread->last.statement)
        draw_statement(machine, row, thread->last.statement, true);
}

void caller_draw_doing(const Machine *machine, const Caller *caller)
{
    const Event *focus = machine->scene->focus;
    const ThreadView *thread = caller->thread;
    Area row = caller->doing;
    bool is_lit = focus->thread == caller->id && focus->statement;
    if (thread && !thread->ended)
        area_take_right(&row, locals_draw(machine->scene, row, thread, row.width / 2));
    if (!thread || !thread->last_step) {
        draw_unstarted(machine, caller);
    } else if (thread->task_running) {
        draw_own_task(machine, row, thread);
    } else if (thread->last.kind == FACT_OFFERED) {
        hold(machine, &row, thread->last.task, WAY_REFUSED);
        draw_statement(machine, row, thread->last.statement, false);
    } else if (thread->waits == WAIT_ROOM) {
        hold(machine, &row, thread->awaited, WAY_BACK);
        draw_wait(machine, row, thread);
    } else if (is_held_up(thread) && !(is_lit && focus->kind != thread->last.kind)) {
        draw_wait(machine, row, thread);
    } else {
        draw_between_calls(machine, row, thread, is_lit);
    }
}
