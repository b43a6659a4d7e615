#include "tui/stage/program/stack.h"

#include "tui/stage/program/carets.h"

#include <string.h>

enum { IN_MAIN = -1 };

static ExecutorKind executor_of(const Sheet *sheet)
{
    return sheet->view->header->pools[0].executor;
}

void printer_add(Printer *printer, PrintedKind kind, char *lead, char *text)
{
    PrintedLine line = {.kind = kind};
    line.lead = lead;
    line.text = text;
    g_array_append_val(printer->lines, line);
}

void stack_add_jdk(Printer *printer, const JdkFrame *frames)
{
    for (const JdkFrame *frame = frames; frame->method; frame++) {
        const char *class = frame->method;
        while (g_ascii_islower(*class))
            class = strchr(class, '.') + 1;
        printer_add(printer, PRINTED_JDK_FRAME, NULL,
                    frame->line == NATIVE_METHOD
                        ? g_strdup_printf("java.base/%s(Native Method)", frame->method)
                        : g_strdup_printf("java.base/%s(%.*s.java:%d)", frame->method,
                                          (int)strcspn(class, "$."), class, frame->line));
    }
}

// `lambda` counts from the start of the program.
static void add_own(Printer *printer, int lambda, Spot spot)
{
    int first = sheet_tally(printer->sheet, spot.position).line;
    printer_add(printer, PRINTED_OWN_FRAME, NULL,
                g_strconcat(lambda == IN_MAIN ? "Main.main" : "Main.lambda$main$",
                            lambda == IN_MAIN ? "" : number_text(lambda).text, "(Main.java",
                            first ? ":" : "", first ? number_text(first + spot.line).text : "", ")",
                            NULL));
}

static const Passage *passage_of(Sheet *sheet, int part)
{
    return sheet_passage(sheet, part, PASSAGE_COLUMNS);
}

// A thread's lambda is numbered after all those inside it.
static int lambda_of_thread(Sheet *sheet, const Event *event, Spot spot)
{
    uint32_t script = thread_number(event->thread);
    if (thread_role(event->thread) != THREAD_SCRIPT || script == 0 || spot.position < 0)
        return IN_MAIN;
    int closer = sheet->outline->blocks[script].closer;
    int last = closer ? closer : spot.position;
    return sheet_tally(sheet, last).lambda + passage_of(sheet, last)->lambda_count - 1;
}

static int add_caller_at(Printer *printer, const Event *event, Spot spot)
{
    int lambda = lambda_of_thread(printer->sheet, event, spot);
    add_own(printer, lambda, spot);
    if (lambda == IN_MAIN)
        return 1;
    stack_add_jdk(printer, frames_of_thread());
    return 2;
}

int stack_add_caller(Printer *printer, const Event *event)
{
    return add_caller_at(printer, event, spot_of_step(printer->sheet, event, PASSAGE_COLUMNS));
}

static const Lambda *lambda_of(Sheet *sheet, int part, int body)
{
    return part < 0 ? NULL : passage_lambda(passage_of(sheet, part), body);
}

static Handed handed_as(const Sheet *sheet, int body, bool has_future)
{
    if (!has_future)
        return HANDED_TO_EXECUTE;
    return body && body_throws(header_body(sheet->view->header, body)) ? HANDED_AS_CALLABLE
                                                                       : HANDED_AS_RUNNABLE;
}

static void add_in_lambda(Printer *printer, int part, const Lambda *lambda, int line)
{
    int position = sheet_position_of(printer->sheet, part);
    add_own(printer, sheet_tally(printer->sheet, position).lambda + lambda->number,
            (Spot){.position = position, .line = line});
}

// The frame of the task that made this child. Those beneath are taken to be a worker's.
static void add_parent(Printer *printer, int part, const Lambda *child)
{
    Sheet *sheet = printer->sheet;
    const Lambda *parent = lambda_of(sheet, part, child->outer);
    const StatementInfo *statement =
        header_statement(sheet->view->header, outline_part(sheet->outline, part)->statement);
    bool has_future = parent->outer || statement->operation == OPERATION_SUBMIT;
    add_in_lambda(printer, part, parent, child->call);
    stack_add_jdk(
        printer, frames_of_wrapper(executor_of(sheet), handed_as(sheet, parent->body, has_future)));
    stack_add_jdk(printer, frames_of_worker(executor_of(sheet)));
}

void stack_add_offer(Printer *printer, const Event *event, const Failure *task)
{
    Sheet *sheet = printer->sheet;
    Handed handed = handed_as(sheet, task->body, task->has_future);
    stack_add_jdk(printer, frames_of_offer(executor_of(sheet), handed));
    if (outline_uses_preset(sheet->outline) &&
        sheet->view->header->pools[0].preset == PRESET_SINGLE)
        stack_add_jdk(printer, frames_of_single_executor(handed));
    const Lambda *lambda = lambda_of(sheet, task->part, task->body);
    if (lambda && lambda->outer)
        add_parent(printer, task->part, lambda);
    else if (lambda)
        add_caller_at(
            printer, event,
            (Spot){.position = sheet_position_of(sheet, task->part), .line = lambda->call});
}

static void add_throw(Printer *printer, const Event *event, const Failure *failure)
{
    Sheet *sheet = printer->sheet;
    const Lambda *lambda = lambda_of(sheet, failure->part, failure->body);
    if (lambda)
        add_in_lambda(printer, failure->part, lambda, MAX(lambda->throws, lambda->call));
    stack_add_jdk(printer, frames_of_wrapper(executor_of(sheet),
                                             handed_as(sheet, failure->body, failure->has_future)));
    if (event->run.on_caller) {
        stack_add_jdk(printer, frames_of_policy(POLICY_CALLER_RUNS));
        stack_add_offer(printer, event, failure);
    } else {
        stack_add_jdk(printer, frames_of_worker(executor_of(sheet)));
    }
}

void stack_add_failure(Printer *printer, const Failure *failure)
{
    Sheet *sheet = printer->sheet;
    const Event *event = session_event(sheet->session, failure->step);
    const Lambda *lambda = lambda_of(sheet, failure->part, failure->body);
    switch (failure->thrown) {
    case THROWN_BY_TASK:
        add_throw(printer, event, failure);
        break;
    case THROWN_CANCELLATION:
        stack_add_jdk(printer, frames_of_get(executor_of(sheet), failure->thrown, false));
        if (lambda && lambda->outer)
            add_parent(printer, failure->part, lambda);
        break;
    case THROWN_STACK_OVERFLOW: // the JVM cuts the trace off long before the caller
        stack_add_jdk(printer, frames_of_policy(POLICY_DISCARD_OLDEST));
        printer_add(printer, PRINTED_JDK_FRAME, NULL, g_strdup("…"));
        break;
    default:
        if (event->kind == FACT_STORED)
            printer_add(printer, PRINTED_OWN_FRAME, NULL,
                        g_strdup_printf("%s.rejectedExecution(Main.java)",
                                        policy_class(event->rejection.policy)));
        if (executor_of(sheet) == EXECUTOR_THREAD_POOL)
            stack_add_jdk(printer, frames_of_policy(event->kind == FACT_STORED ? POLICY_CUSTOM
                                                                               : POLICY_ABORT));
        stack_add_offer(printer, event, failure);
    }
}
