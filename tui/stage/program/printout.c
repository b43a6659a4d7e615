#include "tui/stage/program/printout.h"

#include "tui/narration/names.h"
#include "tui/stage/program/jdk_frames.h"
#include "tui/stage/program/stack.h"
#include "tui/stage/program/thread_name.h"
#include "tui/stage/program/to_string.h"
#include "tui/text/i18n.h"

#include <string.h>

// From a halt back to the addWorker() that failed, or the offer that filled the heap.
enum { STEPS_TO_CAUSE = 32 };

static const char CAUSED_BY[] = "Caused by: ";

static Jdk jdk_of(const Printer *printer)
{
    return printer->sheet->view->header->jdk;
}

static char *uncaught_lead(const Printer *printer, StepNumber step)
{
    g_autofree char *name = thread_java_name(printer->sheet, step);
    return g_strdup_printf("Exception in thread \"%s\" ", name);
}

// The listing has no try blocks, so this says why the thread lives on.
static void remark_caught(Printer *printer, const Event *event)
{
    printer_add(
        printer, PRINTED_REMARK, NULL,
        thread_role(event->thread) == THREAD_SCRIPT
            ? g_strdup_printf(_("(caught: %s goes on)"),
                              name_of_thread(printer->sheet->view->header, event->thread).text)
            : g_strdup(_("(caught)")));
}

static void print_failure(Printer *printer, PrintedKind kind, char *lead, const Failure *failure)
{
    printer_add(printer, kind, lead, failure_to_string(printer->sheet, failure));
    if (failure)
        stack_add_failure(printer, failure);
}

static void print_cause(Printer *printer, const Failure *cause)
{
    print_failure(printer, PRINTED_CAUSE, g_strdup(CAUSED_BY), cause);
}

static void print_uncaught(Printer *printer, const Event *event, StepNumber step,
                           const Failure *failure)
{
    bool is_wrapped = event->kind == FACT_HOOK && failure && failure->thrown == THROWN_CHECKED &&
                      jdk_has_situation(jdk_of(printer), "wrap pool");
    if (!is_wrapped) {
        print_failure(printer, PRINTED_EXCEPTION, uncaught_lead(printer, step), failure);
        return;
    }
    g_autofree char *checked = failure_to_string(printer->sheet, failure);
    printer_add(printer, PRINTED_EXCEPTION, uncaught_lead(printer, step),
                thrown_to_string(THROWN_ERROR, checked));
    stack_add_jdk(printer, "wrap pool");
    print_cause(printer, failure);
}

static char *situation_of(const Sheet *sheet, const Event *result, const StatementInfo *call)
{
    static const char *const outcomes[THROWN_COUNT] = {[THROWN_EXECUTION] = "failed",
                                                       [THROWN_TIMEOUT] = "timeout",
                                                       [THROWN_INTERRUPTED] = "interrupted",
                                                       [THROWN_CANCELLATION] = "cancelled"};
    bool is_too_low = (call->setting == SETTING_CORE && call->value < 0) ||
                      (call->setting == SETTING_MAX && call->value <= 0);
    switch (call->operation) {
    case OPERATION_GET:
        return g_strjoin(" ", "get", stack_future_kind(sheet, result->task, result->pool),
                         outcomes[result->logged.thrown], stack_limit_of(call), NULL);
    case OPERATION_AWAIT:
        return g_strconcat("await ", stack_kind_called(sheet, call->pool), NULL);
    case OPERATION_INVOKE_ALL:
        return g_strjoin(" ", "interrupt", stack_kind_called(sheet, call->pool),
                         call->duration.mean == FOREVER ? "invoke-all" : "timed-invoke-all", NULL);
    case OPERATION_SET:
        return g_strjoin(" ", "set", setting_name(call->setting),
                         is_too_low ? "too-low" : "conflicts", NULL);
    default:
        return g_strdup("sleep");
    }
}

// A ForkJoinTask makes a copy of what another thread threw. Before that, some versions put a
// Callable's checked exception inside an unchecked one.
static void print_fork_join_failure(Printer *printer, const Event *event, const char *limit,
                                    const Failure *cause)
{
    bool is_wrapped = cause && cause->thrown == THROWN_CHECKED &&
                      jdk_has_situation(jdk_of(printer), "wrap forkjoin");
    Thrown kept = cause && !is_wrapped ? cause->thrown : THROWN_BY_TASK;
    g_autofree char *original = failure_to_string(printer->sheet, cause);
    g_autofree char *wrapper = thrown_to_string(kept, original);
    char *copy = thrown_to_string(kept, is_wrapped ? wrapper : original);
    printer_add(printer, PRINTED_EXCEPTION, NULL, thrown_to_string(THROWN_EXECUTION, copy));
    stack_add_jdk(printer, "get forkjoin failed %s", limit);
    stack_add_caller(printer, event);
    printer_add(printer, PRINTED_CAUSE, g_strdup(CAUSED_BY), copy);
    stack_add_jdk(printer, "copy %s", limit);
    stack_add_caller(printer, event);
    if (is_wrapped) {
        printer_add(printer, PRINTED_CAUSE, g_strdup(CAUSED_BY), g_steal_pointer(&wrapper));
        stack_add_jdk(printer, "wrap forkjoin");
    }
    print_cause(printer, cause);
}

static void print_thrown_by_call(Printer *printer, const Event *event, const StatementInfo *call,
                                 const Failure *cause)
{
    Thrown thrown = event->logged.thrown;
    g_autofree char *situation = situation_of(printer->sheet, event, call);
    g_autofree char *message = thrown == THROWN_EXECUTION ? failure_to_string(printer->sheet, cause)
                                                          : jdk_message(jdk_of(printer), situation);
    // A stage keeps the exception that cancel() made. From JDK 25 on, get() wraps that in another.
    bool is_stored = thrown == THROWN_CANCELLATION && cause && cause->task.stage;
    if (g_str_has_prefix(situation, "get forkjoin failed")) {
        print_fork_join_failure(printer, event, stack_limit_of(call), cause);
    } else if (is_stored && jdk_of(printer) < JDK_25) {
        print_failure(printer, PRINTED_EXCEPTION, NULL, cause);
    } else {
        printer_add(printer, PRINTED_EXCEPTION, NULL, thrown_to_string(thrown, message));
        stack_add_jdk(printer, "%s", situation);
        stack_add_caller(printer, event);
        if (thrown == THROWN_EXECUTION || is_stored)
            print_cause(printer, cause);
    }
}

static void print_thrown_result(Printer *printer, const Event *event, const Failure *cause)
{
    const StatementInfo *call = header_statement(printer->sheet->view->header, event->statement);
    if (call)
        print_thrown_by_call(printer, event, call, cause);
    else
        printer_add(printer, PRINTED_EXCEPTION, NULL, thrown_to_string(event->logged.thrown, NULL));
    remark_caught(printer, event);
}

static void print_read(Printer *printer, const Event *event)
{
    const char *variable = printer->sheet->outline->locals[event->local.key];
    printer_add(printer, PRINTED_VALUE,
                event->task ? g_strdup_printf("#%u %s.get()", event->task, variable)
                            : g_strconcat(variable, ".get()", NULL),
                g_strdup(event_result_text(event).text));
}

// A bare "true" says little, so the call stands beside it.
static void print_value(Printer *printer, const Event *event)
{
    int part = outline_part_of(printer->sheet->outline, event->statement, 0);
    printer_add(printer, PRINTED_TEXT,
                part < 0 ? NULL : g_strdup(sheet_label(printer->sheet, part)),
                g_strdup(event_result_text(event).text));
}

static void print_hook(Printer *printer, const Event *event, const Failure *failure)
{
    char *task = event->hook.which == HOOK_TERMINATED ? NULL : g_strdup_printf("#%u", event->task);
    g_autofree char *thrown =
        event->hook.thrown ? failure_to_string(printer->sheet, failure) : g_strdup("null");
    printer_add(printer, PRINTED_TEXT, task,
                event->hook.which == HOOK_AFTER
                    ? g_strconcat("after: ", thrown, NULL)
                    : g_strdup(event->hook.which == HOOK_BEFORE ? "before" : "terminated"));
}

// Which of a new task's calls of addWorker() that is, or NULL.
static const char *way_in(const Event *gate)
{
    if (gate->gate.origin == ORIGIN_TASK)
        return gate->gate.which == GATE_ADD_CORE ? "core" : "max";
    if (gate->gate.origin == ORIGIN_SCHEDULE)
        return "scheduled";
    return gate->gate.origin == ORIGIN_QUEUE ? "queue" : NULL;
}

static void add_way_to_halt(Printer *printer, const Event *halt)
{
    Sheet *sheet = printer->sheet;
    const Event *gate = halt;
    for (int i = 0; gate && !event_asks_for_worker(gate); i++)
        gate = i < STEPS_TO_CAUSE && gate->statement == halt->statement
                   ? session_event(sheet->session, gate->previous)
                   : NULL;
    bool lacks_thread = halt->exit.ending == ENDING_OUT_OF_THREADS;
    bool for_worker = gate && gate->statement == halt->statement &&
                      as_thread_pool(&sheet->view->pools[gate->pool]);
    const TaskNote *task = history_task(sheet->history, halt->task);
    bool for_task = lacks_thread && for_worker && task && way_in(gate);
    if (lacks_thread)
        stack_add_jdk(printer, "start %s",
                      for_task     ? way_in(gate)
                      : for_worker ? "worker"
                                   : "thread");
    if (for_task)
        stack_add_offer_of(printer, halt, task);
    else if (thread_is_caller(halt->thread))
        stack_add_caller(printer, halt);
}

static void print_halt(Printer *printer, const Event *event, StepNumber step)
{
    if (event->exit.ending == ENDING_JVM_EXIT || event->exit.ending == ENDING_HORIZON) {
        printer_add(printer, PRINTED_REMARK, NULL,
                    g_strdup(event->exit.ending == ENDING_HORIZON ? _("(the program would run on)")
                                                                  : _("(the JVM has exited)")));
        return;
    }
    g_autofree char *message = event->exit.ending == ENDING_OUT_OF_HEAP
                                   ? g_strdup("Java heap space")
                                   : jdk_message(jdk_of(printer), "start thread");
    printer_add(printer, PRINTED_EXCEPTION, uncaught_lead(printer, step),
                thrown_to_string(THROWN_OUT_OF_MEMORY, message));
    add_way_to_halt(printer, event);
}

static void clear_line(void *line)
{
    g_free(((PrintedLine *)line)->lead);
    g_free(((PrintedLine *)line)->text);
}

GArray *printed_lines_new(void)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(PrintedLine));
    g_array_set_clear_func(lines, clear_line);
    return lines;
}

GArray *printout_lines(Sheet *sheet, const Printout *printout)
{
    Printer printer = {.sheet = sheet, .lines = printed_lines_new()};
    const Event *event = session_event(sheet->session, printout->step);
    const Failure *failure = history_failure(sheet->history, printout->failure);
    if (event->kind == FACT_STATS) {
        printer_add(&printer, PRINTED_TEXT, NULL, pool_to_string(sheet, event));
    } else if (event->kind == FACT_RESULT && event->logged.form == LOGGED_THROWN) {
        print_thrown_result(&printer, event, failure);
    } else if (event->kind == FACT_LOCAL) {
        print_read(&printer, event);
    } else if (event->kind == FACT_RESULT) {
        print_value(&printer, event);
    } else if (event->kind == FACT_HALTED) {
        print_halt(&printer, event, printout->step);
    } else if (event->kind == FACT_HOOK && event->hook.which != HOOK_UNCAUGHT) {
        print_hook(&printer, event, failure);
    } else if (thread_is_caller(event->thread)) {
        print_failure(&printer, PRINTED_EXCEPTION, NULL, failure);
        remark_caught(&printer, event);
    } else {
        print_uncaught(&printer, event, printout->step, failure);
    }
    stack_cut_shared_frames(&printer);
    return printer.lines;
}
