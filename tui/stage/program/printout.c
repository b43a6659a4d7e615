#include "tui/stage/program/printout.h"

#include "tui/stage/program/stack.h"
#include "tui/stage/program/to_string.h"
#include "tui/text/i18n.h"

#include <string.h>

// From a halt back to the addWorker() that failed, or the offer that filled the heap.
enum { STEPS_TO_CAUSE = 32 };

static char *uncaught_lead(const Printer *printer, const Event *event, StepNumber step)
{
    g_autofree char *name = thread_java_name(printer->sheet, event->thread, step);
    return g_strdup_printf("Exception in thread \"%s\" ", name);
}

// The listing has no try blocks, so this says why the thread lives on.
static void remark_caught(Printer *printer, const Event *event)
{
    printer_add(printer, PRINTED_REMARK, NULL,
                thread_role(event->thread) == THREAD_SCRIPT
                    ? g_strdup_printf(_("(caught: %s goes on)"),
                                      view_thread_name(printer->sheet->view, event->thread).text)
                    : g_strdup(_("(caught)")));
}

static void print_failure(Printer *printer, PrintedKind kind, char *lead, const Failure *failure)
{
    printer_add(printer, kind, lead, failure_to_string(printer->sheet, failure));
    if (failure)
        stack_add_failure(printer, failure);
}

static void print_execution_exception(Printer *printer, const Event *event, const JdkFrame *frames,
                                      const Failure *cause)
{
    g_autofree char *original = failure_to_string(printer->sheet, cause);
    bool is_copied = as_fork_join(view_first_pool(printer->sheet->view));
    g_autofree char *copy = thrown_to_string(cause ? cause->thrown : THROWN_BY_TASK, original);
    printer_add(printer, PRINTED_EXCEPTION, NULL,
                thrown_to_string(THROWN_EXECUTION, is_copied ? copy : original));
    stack_add_jdk(printer, frames);
    int shared = 1 + stack_add_caller(printer, event);
    if (is_copied) {
        printer_add(printer, PRINTED_CAUSE, g_strdup("Caused by: "), g_steal_pointer(&copy));
        stack_add_jdk(printer, frames_of_copy());
        printer_add(printer, PRINTED_JDK_FRAME, NULL, g_strdup_printf("... %d more", shared));
    }
    print_failure(printer, PRINTED_CAUSE, g_strdup("Caused by: "), cause);
}

static const JdkFrame *frames_of_call(const Sheet *sheet, const StatementInfo *call, Thrown thrown)
{
    ExecutorKind executor = sheet->view->header->pools[0].executor;
    switch (call->operation) {
    case OPERATION_GET:
        return frames_of_get(executor, thrown, call->duration.mean != FOREVER);
    case OPERATION_AWAIT:
        return frames_of_await(executor);
    case OPERATION_SET:
        return frames_of_setter(call->setting);
    default:
        return frames_of_sleep();
    }
}

static const char *message_of_call(const StatementInfo *call)
{
    if (call->operation == OPERATION_SLEEP)
        return "sleep interrupted";
    bool is_about_time =
        call->setting == SETTING_KEEP_ALIVE || call->setting == SETTING_CORE_TIMEOUT;
    return call->operation == OPERATION_SET && is_about_time
               ? "Core threads must have nonzero keep alive times"
               : NULL;
}

static void print_thrown_by_call(Printer *printer, const Event *event, const Failure *cause)
{
    const StatementInfo *call = header_statement(printer->sheet->view->header, event->statement);
    Thrown thrown = event->logged.thrown;
    if (!call) {
        printer_add(printer, PRINTED_EXCEPTION, NULL, thrown_to_string(thrown, NULL));
    } else if (thrown == THROWN_EXECUTION) {
        print_execution_exception(printer, event, frames_of_call(printer->sheet, call, thrown),
                                  cause);
    } else {
        printer_add(printer, PRINTED_EXCEPTION, NULL,
                    thrown_to_string(thrown, message_of_call(call)));
        stack_add_jdk(printer, frames_of_call(printer->sheet, call, thrown));
        stack_add_caller(printer, event);
    }
    remark_caught(printer, event);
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

static void add_way_to_halt(Printer *printer, const Event *halt)
{
    Sheet *sheet = printer->sheet;
    const Event *gate = halt;
    for (int i = 0; gate && !event_asks_for_worker(gate); i++)
        gate = i < STEPS_TO_CAUSE && gate->statement == halt->statement
                   ? session_event(sheet->session, gate->previous)
                   : NULL;
    bool lacks_thread = halt->exit.ending == ENDING_OUT_OF_THREADS;
    bool for_worker =
        gate && gate->statement == halt->statement && as_thread_pool(view_first_pool(sheet->view));
    const TaskNote *task = history_task(sheet->history, halt->task);
    if (lacks_thread)
        stack_add_jdk(printer, for_worker ? frames_of_add_worker() : frames_of_start());
    if (lacks_thread && for_worker)
        stack_add_jdk(printer, frames_of_gate(gate->gate.which, gate->gate.origin));
    if (lacks_thread && for_worker && task)
        stack_add_offer(
            printer, halt,
            &(Failure){.part = task->part, .body = task->body, .has_future = task->has_future});
    else if (thread_is_caller(halt->thread))
        stack_add_caller(printer, halt);
}

static void print_halt(Printer *printer, const Event *event, StepNumber step)
{
    if (event->exit.ending == ENDING_JVM_EXIT) {
        printer_add(printer, PRINTED_REMARK, NULL, g_strdup(_("(the JVM has exited)")));
        return;
    }
    const char *message = event->exit.ending == ENDING_OUT_OF_HEAP
                              ? "Java heap space"
                              : "unable to create native thread: possibly out of memory or "
                                "process/resource limits reached";
    printer_add(printer, PRINTED_EXCEPTION, uncaught_lead(printer, event, step),
                thrown_to_string(THROWN_OUT_OF_MEMORY, message));
    add_way_to_halt(printer, event);
}

static void clear_line(void *line)
{
    g_free(((PrintedLine *)line)->lead);
    g_free(((PrintedLine *)line)->text);
}

GArray *printout_lines(Sheet *sheet, const Printout *printout)
{
    Printer printer = {.sheet = sheet, .lines = g_array_new(FALSE, FALSE, sizeof(PrintedLine))};
    g_array_set_clear_func(printer.lines, clear_line);
    const Event *event = session_event(sheet->session, printout->step);
    const Failure *failure = history_failure(sheet->history, printout->failure);
    if (event->kind == FACT_STATS) {
        printer_add(&printer, PRINTED_TEXT, NULL, pool_to_string(sheet, event));
    } else if (event->kind == FACT_RESULT && event->logged.form == LOGGED_THROWN) {
        print_thrown_by_call(&printer, event, failure);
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
        print_failure(&printer, PRINTED_EXCEPTION, uncaught_lead(&printer, event, printout->step),
                      failure);
    }
    return printer.lines;
}
