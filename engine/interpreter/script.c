// The threads that run statements. What each statement does is in statements.c.
#include "engine/interpreter/script.h"

static const char *reason_against(const Statement *statement, const Job *job)
{
    if (!job)
        return statement->task ? N_("there is no task %s at this point; tasks are numbered from 1 "
                                    "as they are made")
                               : N_("no task is called \"%s\" at this point; put the name in "
                                    "quotes before a body");
    if (statement_has(statement, VERB_NEEDS_FUTURE) && !job->gives_future)
        return N_("task %s has no future; give it to submit, not execute");
    if (statement_has(statement, VERB_NEEDS_STAGE) && !job->stage)
        return N_("task %s is no CompletableFuture; start it with async");
    if (statement_has(statement, VERB_NEEDS_THREAD_POOL) && !pool_of(job)->thread_pool)
        return N_("task %s is not in a ThreadPoolExecutor, which alone has remove");
    return NULL;
}

bool script_may_name(const Statement *statement, const Job *job, Problem *problem)
{
    const char *reason = reason_against(statement, job);
    ShortText id = number_text(statement->task);
    return !reason || PROBLEM(problem, statement->place, reason,
                              statement->task ? id.text : g_quark_to_string(statement->task_name));
}

__attribute__((noinline)) static bool check_named_task(const Invocation *call)
{
    Problem problem = {0};
    if (!script_may_name(call->statement, call->job, &problem))
        interpreter_fail_with(&problem);
    return !problem.message;
}

void script_launch(const Script *script, Site site)
{
    rt_step(site);
    bool started = script_start(script);
    REPORT(yes_if(started), FACT_NONE, .other = script->thread);
    if (!started)
        jvm_halt(ENDING_OUT_OF_THREADS);
}

// The step that opens a statement, and finds the task that it names. False if that will not do.
static bool begin_call(Invocation *call)
{
    const Statement *statement = call->statement;
    STEP(SCRIPT_CALL);
    bool names_task = statement_names_task(statement);
    call->job = names_task ? job_find(statement) : NULL;
    if (call->job && statement_has(statement, VERB_NO_POOL))
        rt_self()->pool = call->job->task.pool;
    REPORT(yes_if(call->job || !names_task), FACT_NONE, .task = call->job ? call->job->task.id : 0);
    if (statement->task_name)
        REMEMBER(call->job ? call->job->task.id : 0);
    return !names_task || check_named_task(call);
}

// Most statements open with a script.call step. These have a first step of their own.
static Site first_site(const Statement *statement, ThreadId runner)
{
    if (statement_starts_thread(statement, runner))
        return SITE_SCRIPT_THREAD;
    if (verb_of(statement)->purpose == PURPOSE_OFFER && statement->count > 0 &&
        !statement_names_task(statement) && statement->kind != STATEMENT_INVOKE_ALL)
        return SITE_SCRIPT_TASK;
    return statement->kind == STATEMENT_WAIT ? SITE_SCRIPT_WAIT : SITE_SCRIPT_CALL;
}

static void run_statement(const Statement *statement)
{
    Thread *self = rt_self();
    self->statement = statement->number;
    self->pool = statement->pool;
    Site first = first_site(statement, self->id);
    Invocation call = {.statement = statement};
    if (first == SITE_SCRIPT_THREAD) {
        script_launch(scenario_script(current_interpreter()->scenario, statement->thread), first);
    } else if (first != SITE_SCRIPT_CALL || begin_call(&call)) {
        call.pool = current_pool();
        statement_run(&call);
    }
    job_release(call.job);
    horizon_put_off(rt_now());
}

static void end_script(const Script *script)
{
    Interpreter *interpreter = current_interpreter();
    STEP(SCRIPT_END);
    interpreter->scripts_running--;
    bool was_last_hook = script->is_exit_hook && --interpreter->hooks_running == 0;
    REPORT(RESULT_YES, FACT_NONE);
    if (was_last_hook)
        jvm_halt(ENDING_JVM_EXIT);
}

static void run_script(void *argument)
{
    ENTER(SCRIPT);
    const Script *script = argument;
    const Statement *final_exit = script_final_exit(script);
    guint count = script->statements->len - (final_exit != NULL);

    if (script->thread == thread_id(THREAD_SCRIPT, 0))
        autotune_start();
    for (guint i = 0; i < count; i++) {
        REMEMBER_ONLY(i);
        run_statement(script->statements->pdata[i]);
        rt_give_way();
    }
    REMEMBER_ONLY(0);
    end_script(script);
    if (final_exit)
        run_statement(final_exit);
    thread_ends();
}

Site script_first_site(const Scenario *scenario, const Script *script)
{
    if (script->thread == thread_id(THREAD_SCRIPT, 0) && scenario->autotune.most)
        return SITE_SCRIPT_THREAD;
    const Statement *first = script->statements->len ? script->statements->pdata[0] : NULL;
    if (!first || first == script_final_exit(script))
        return SITE_SCRIPT_END;
    return first_site(first, script->thread);
}

bool script_start(const Script *script)
{
    Interpreter *interpreter = current_interpreter();
    Site first = script_first_site(interpreter->scenario, script);
    interpreter->scripts_running++;
    Thread *thread = thread_new(script->thread, first, run_script, script);
    if (!script->is_exit_hook)
        thread->locals = locals_inherit();
    return thread_start(thread);
}

static void run_action(void *statement)
{
    ENTER(SCRIPT);
    run_statement(statement);
    thread_ends();
}

Thread *script_thread_for_action(const Statement *statement)
{
    ThreadId id = thread_id(THREAD_LEARNER, current_interpreter()->actions + 1);
    Thread *thread = thread_new(id, first_site(statement, id), run_action, statement);
    thread->statement = statement->number;
    thread->pool = statement->pool;
    return thread;
}
