#include "tui/stage/program/stack.h"

#include "tui/stage/program/carets.h"
#include "tui/stage/program/jdk_frames.h"
#include "tui/stage/program/to_string.h"

enum { IN_MAIN = -1, POOLS_PART = 0, SETUP_PART = 1 };

static const char *const HANDED[HANDED_COUNT] = {
    [HANDED_TO_EXECUTE] = "execute",
    [HANDED_AS_RUNNABLE] = "runnable",
    [HANDED_AS_CALLABLE] = "callable",
    [HANDED_AS_DELAYED_RUNNABLE] = "delayed-runnable",
    [HANDED_AS_DELAYED_CALLABLE] = "delayed-callable",
    [HANDED_AT_RATE] = "at-rate",
    [HANDED_WITH_DELAY] = "with-delay",
    [HANDED_TO_INVOKE_ALL] = "invoke-all",
    [HANDED_TO_TIMED_INVOKE_ALL] = "timed-invoke-all",
    [HANDED_TO_RUN_ASYNC] = "async",
    [HANDED_TO_THEN_RUN] = "async", // where its source is not known
    [HANDED_TO_THEN_RUN_ASYNC] = "then-async",
};

static const char *kind_of(const Sheet *sheet, int pool)
{
    static const char *const kinds[] = {[EXECUTOR_THREAD_POOL] = "pool",
                                        [EXECUTOR_FORK_JOIN] = "forkjoin",
                                        [EXECUTOR_VIRTUAL] = "virtual",
                                        [EXECUTOR_THREAD_PER_TASK] = "per-task"};
    const PoolSpec *spec = &sheet->view->header->pools[pool];
    return pool_is_scheduled(spec) ? "scheduled" : kinds[spec->executor];
}

const char *stack_kind_called(const Sheet *sheet, int pool)
{
    bool is_wrapped = sheet->view->header->pools[pool].preset == PRESET_SINGLE &&
                      outline_uses_preset(sheet->outline, pool);
    return is_wrapped ? "single" : kind_of(sheet, pool);
}

const char *stack_future_kind(const Sheet *sheet, TaskId task, PoolId pool)
{
    const TaskNote *note = history_task(sheet->history, task);
    if (note && note->stage)
        return "stage";
    return as_fork_join(&sheet->view->pools[pool]) ? "forkjoin" : "future";
}

const char *stack_limit_of(const StatementInfo *call)
{
    return call->duration.mean == FOREVER ? "untimed" : "timed";
}

void printer_add(Printer *printer, PrintedKind kind, char *lead, char *text)
{
    PrintedLine line = {.kind = kind};
    line.lead = lead;
    line.text = text;
    g_array_append_val(printer->lines, line);
}

void stack_add_jdk(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *situation = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) frames = jdk_frames(printer->sheet->view->header->jdk, situation);
    for (char **frame = frames; *frame; frame++)
        printer_add(printer, PRINTED_JDK_FRAME, NULL, g_strdup(*frame));
}

static void add_own(Printer *printer, const char *method, Spot spot)
{
    int first = sheet_tally(printer->sheet, spot.position).line;
    printer_add(printer, PRINTED_OWN_FRAME, NULL,
                g_strconcat(method, "(Main.java", first ? ":" : "",
                            first ? number_text(first + spot.line).text : "", ")", NULL));
}

// `lambda` counts from the start of the program. JDK 8 knows no method for one inside another.
static void add_in_main(Printer *printer, int lambda, bool is_nested, Spot spot)
{
    bool has_method = !is_nested || printer->sheet->view->header->jdk > JDK_8;
    g_autofree char *method =
        g_strdup_printf("Main.lambda$%s$%d", has_method ? "main" : "null", lambda);
    add_own(printer, lambda == IN_MAIN ? "Main.main" : method, spot);
}

static const Passage *passage_of(Sheet *sheet, int part)
{
    return sheet_passage(sheet, part, PASSAGE_COLUMNS);
}

static int lambda_of_thread(Sheet *sheet, const Event *event, Spot spot)
{
    uint32_t script = thread_number(event->thread);
    if (thread_role(event->thread) != THREAD_SCRIPT || script == 0 || spot.position < 0)
        return IN_MAIN;
    const ThreadBlock *block = &sheet->outline->blocks[script];
    if (javac_numbers_outer_lambdas_first(sheet->view->header->jdk))
        return sheet_tally(sheet, block->opener ? block->opener : spot.position).lambda;
    int last = block->closer ? block->closer : spot.position;
    return sheet_tally(sheet, last).lambda + passage_of(sheet, last)->lambda_count - 1;
}

static void add_caller_at(Printer *printer, const Event *event, Spot spot)
{
    int lambda = lambda_of_thread(printer->sheet, event, spot);
    const Outline *outline = printer->sheet->outline;
    // A load's thread has no block, and may stand in another's.
    bool is_nested = lambda != IN_MAIN && !outline->blocks[thread_number(event->thread)].opener &&
                     outline_part(outline, spot.position)->script;
    add_in_main(printer, lambda, is_nested, spot);
    if (lambda != IN_MAIN)
        stack_add_jdk(printer, "thread");
}

void stack_add_caller(Printer *printer, const Event *event)
{
    add_caller_at(printer, event, spot_of_step(printer->sheet, event, PASSAGE_COLUMNS));
}

static void add_in_lambda(Printer *printer, int part, const Lambda *lambda, int line)
{
    int position = sheet_position_of(printer->sheet, part);
    const Part *maker = outline_part(printer->sheet->outline, part);
    bool is_nested = lambda->outer || maker->script ||
                     header_statement(printer->sheet->view->header, maker->statement)->thread;
    add_in_main(printer, sheet_tally(printer->sheet, position).lambda + lambda->number, is_nested,
                (Spot){.position = position, .line = line});
}

// From where a stage is run or handed on, which is `verb`, outwards. False if that is within the
// call that made it.
static bool add_firing(Printer *printer, const Event *event, const TaskNote *stage,
                       const char *verb)
{
    const Sheet *sheet = printer->sheet;
    const TaskNote *source = history_task(sheet->history, stage->source);
    if (!thread_is_caller(event->thread)) {
        stack_add_jdk(printer, "%s %s %s", verb,
                      kind_of(sheet, source ? source->pool : stage->pool),
                      source && source->began_with == STAGE_THEN_ASYNC ? "then-async" : "async");
        return true;
    }
    const StatementInfo *running = header_statement(sheet->view->header, event->statement);
    if (!running || running->operation != OPERATION_GET)
        return false;
    stack_add_jdk(printer, "%s get", verb);
    stack_add_caller(printer, event);
    return true;
}

// What is beneath a task's own frame, unless a policy has made its caller run it.
static void add_runner(Printer *printer, const Event *event, const TaskNote *task)
{
    Sheet *sheet = printer->sheet;
    Handed handed = sheet_handed(sheet, task);
    if (handed != HANDED_TO_THEN_RUN) {
        stack_add_jdk(printer, "run %s %s", kind_of(sheet, task->pool), HANDED[handed]);
    } else if (!add_firing(printer, event, task, "follow")) {
        stack_add_jdk(printer, "follow now");
        stack_add_caller(printer, event);
    }
}

// From the line that made the task, outwards.
static void add_maker(Printer *printer, const Event *event, const TaskNote *task)
{
    Sheet *sheet = printer->sheet;
    const Lambda *lambda = sheet_lambda(sheet, task->part, task->body);
    if (!lambda)
        return;
    if (!lambda->outer) {
        add_caller_at(
            printer, event,
            (Spot){.position = sheet_position_of(sheet, task->part), .line = lambda->call});
        return;
    }
    const Lambda *outer = sheet_lambda(sheet, task->part, lambda->outer);
    const TaskNote *parent = history_task(sheet->history, task->parent);
    TaskNote as_written = {.part = task->part, .body = outer->body, .pool = MAX(outer->pool, 0)};
    add_in_lambda(printer, task->part, outer, lambda->call);
    add_runner(printer, event, parent ? parent : &as_written);
}

// From reject() outwards.
static void add_offer(Printer *printer, const Event *event, const TaskNote *task)
{
    Handed handed = sheet_handed(printer->sheet, task);
    const char *kind = stack_kind_called(printer->sheet, task->pool);
    if (handed == HANDED_TO_THEN_RUN_ASYNC) {
        guint before = printer->lines->len;
        stack_add_jdk(printer, "offer %s execute", kind);
        if (add_firing(printer, event, task, "hand-on"))
            return;
        g_array_set_size(printer->lines, before);
    }
    stack_add_jdk(printer, "offer %s %s", kind, HANDED[handed]);
    add_maker(printer, event, task);
}

// The same method calls addWorker() and reject(), from different lines.
void stack_add_offer_of(Printer *printer, const Event *event, const TaskNote *task)
{
    guint first = printer->lines->len;
    add_offer(printer, event, task);
    if (printer->lines->len > first)
        g_array_remove_index(printer->lines, first);
}

// NULL where the listing calls the JDK itself.
static const char *method_of(const Action *action)
{
    static const char *const helpers[ACTION_KIND_COUNT] = {
        [ACTION_SLEEP] = "work", [ACTION_CPU] = "compute",  [ACTION_IO] = "readSocket",
        [ACTION_USE] = "use",    [ACTION_JOIN] = "waitFor", [ACTION_FORK] = "forkAndJoin"};
    if (!action)
        return NULL;
    return action->method ? g_quark_to_string(action->method) : helpers[action->kind];
}

// The listing does not define the method, so its frame has no line.
void stack_add_task(Printer *printer, const Event *start, const TaskNote *task,
                    const Action *action, int line)
{
    const Lambda *lambda = sheet_lambda(printer->sheet, task->part, task->body);
    Handed handed = sheet_handed(printer->sheet, task);
    if (method_of(action))
        printer_add(printer, PRINTED_OWN_FRAME, NULL,
                    g_strdup_printf("Main.%s(Main.java)", method_of(action)));
    if (lambda)
        add_in_lambda(printer, task->part, lambda, MAX(line, lambda->call));
    if (start->run.on_caller && handed != HANDED_TO_THEN_RUN) {
        stack_add_jdk(printer, "caller-runs %s", HANDED[handed]);
        add_offer(printer, start, task);
    } else {
        add_runner(printer, start, task);
    }
}

static void add_throw(Printer *printer, const Event *event, const TaskNote *task)
{
    const Lambda *lambda = sheet_lambda(printer->sheet, task->part, task->body);
    stack_add_task(printer, event, task, sheet_throw(printer->sheet, task),
                   lambda ? lambda->throws : -1);
}

void stack_add_blocked_offer(Printer *printer, const Event *event, const TaskNote *task)
{
    if (printer->sheet->outline->has_block_policy)
        add_in_main(printer, 0, false,
                    (Spot){.position = SETUP_PART,
                           .line = passage_of(printer->sheet, SETUP_PART)->block_puts});
    stack_add_jdk(printer, "policy own");
    if (task)
        add_offer(printer, event, task);
}

static void add_hook(Printer *printer, int pool)
{
    g_autofree char *class = pool_class(printer->sheet, pool);
    g_autofree char *method = g_strconcat(class, ".afterExecute", NULL);
    add_own(printer, method,
            (Spot){.position = POOLS_PART,
                   .line = passage_of(printer->sheet, POOLS_PART)->hook_throws[pool]});
    stack_add_jdk(printer, "hook");
}

static void add_policy(Printer *printer, const Failure *failure)
{
    if ((int)failure->policy == POLICY_BLOCK && printer->sheet->outline->has_block_policy)
        add_in_main(printer, 0, false,
                    (Spot){.position = SETUP_PART,
                           .line = passage_of(printer->sheet, SETUP_PART)->block_throws});
    else if ((int)failure->policy == POLICY_RETRY)
        printer_add(
            printer, PRINTED_OWN_FRAME, NULL,
            g_strdup_printf("%s.rejectedExecution(Main.java)", policy_class(failure->policy)));
    if (as_thread_pool(&printer->sheet->view->pools[failure->task.pool]))
        stack_add_jdk(printer, "policy %s", failure->policy == POLICY_ABORT ? "abort" : "own");
}

void stack_add_failure(Printer *printer, const Failure *failure)
{
    enum { ROUNDS_SHOWN = 3 };
    const Event *event = session_event(printer->sheet->session, failure->step);
    const TaskNote *task = &failure->task;
    if (failure->is_from_hook) {
        add_hook(printer, task->pool);
    } else if (failure->thrown == THROWN_BY_TASK || failure->thrown == THROWN_CHECKED) {
        add_throw(printer, event, task);
    } else if (failure->thrown == THROWN_CANCELLATION && task->stage) {
        stack_add_jdk(printer, "cancel stage");
        stack_add_caller(printer, event);
    } else if (failure->thrown == THROWN_CANCELLATION) {
        stack_add_jdk(printer, "get %s cancelled untimed",
                      as_fork_join(&printer->sheet->view->pools[task->pool]) ? "forkjoin"
                                                                             : "future");
        add_maker(printer, &(Event){0}, task); // which is not the thread that cancelled it
    } else if (failure->thrown == THROWN_STACK_OVERFLOW) {
        // The JVM cuts the trace off long before the caller.
        for (int i = 0; i < ROUNDS_SHOWN; i++)
            stack_add_jdk(printer, "policy discard-oldest");
        printer_add(printer, PRINTED_JDK_FRAME, NULL, g_strdup("…"));
    } else {
        add_policy(printer, failure);
        add_offer(printer, event, task);
    }
}

static bool is_frame(const PrintedLine *line)
{
    return line->kind == PRINTED_JDK_FRAME || line->kind == PRINTED_OWN_FRAME;
}

// From the last cause up, so that each is compared with a trace that is still whole.
void stack_cut_shared_frames(Printer *printer)
{
    for (int cause = (int)printer->lines->len - 1; cause > 0; cause--) {
        const PrintedLine *lines = &g_array_index(printer->lines, PrintedLine, 0);
        if (lines[cause].kind != PRINTED_CAUSE)
            continue;
        int end = cause + 1, shared = 0;
        while (end < (int)printer->lines->len && is_frame(&lines[end]))
            end++;
        while (is_frame(&lines[end - 1 - shared]) && is_frame(&lines[cause - 1 - shared]) &&
               g_str_equal(lines[end - 1 - shared].text, lines[cause - 1 - shared].text))
            shared++;
        if (shared == 0)
            continue;
        PrintedLine more = {.kind = PRINTED_JDK_FRAME,
                            .text = g_strdup_printf("... %d more", shared)};
        g_array_remove_range(printer->lines, (guint)(end - shared), (guint)shared);
        g_array_insert_val(printer->lines, (guint)(end - shared), more);
    }
}
