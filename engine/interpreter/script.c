// The threads that run statements. What each statement does is in engine/statements.
#include "engine/interpreter/script.h"

Nanos statement_duration(const Scenario *scenario, const Statement *statement)
{
    return duration_draw(&statement->duration, scenario->seed,
                         draw_key(DRAW_STATEMENT, (uint32_t)statement->place.line, 0));
}

void script_log_number(int number)
{
    REMEMBER(number);
    STEP(SITE_SCRIPT_RESULT);
    ANNOUNCE(RESULT_YES, .a = number);
}

void script_log_thrown(Thrown thrown)
{
    REMEMBER(thrown);
    STEP(SITE_SCRIPT_RESULT);
    ANNOUNCE(RESULT_THREW, .a = thrown);
}

const char *script_objection(const Statement *statement, const Job *job)
{
    if (!job)
        return N_("there is no task %s at this point; tasks are numbered from 1 as they are made");
    if (statement_has(statement, VERB_NEEDS_FUTURE) && !job->task.future)
        return N_("task %s has no future; give it to submit, not execute");
    return NULL;
}

void script_launch(const Script *script, Site site)
{
    STEP(site);
    bool started = script_start(script);
    REPORT(yes_if(started), .other = script->thread);
    if (!started)
        jvm_halt(ENDING_OUT_OF_THREADS);
}

// The step that opens a statement, and finds the task that it names. False if that will not do.
static bool begin_call(Invocation *call)
{
    const Statement *statement = call->statement;
    STEP(SITE_SCRIPT_CALL);
    call->job = statement->task ? job_find(statement->task) : NULL;
    REPORT(yes_if(call->job || !statement->task), .task = statement->task);

    const char *objection = statement->task ? script_objection(statement, call->job) : NULL;
    if (objection) {
        ShortText id = number_text(statement->task);
        interpreter_fail(statement->place, (Complaint){.message = objection, .args = {id.text}});
    }
    return !objection;
}

static Site first_site(const Statement *statement)
{
    Site site = verb_of(statement)->first_site;
    bool makes_no_task = site == SITE_SCRIPT_TASK && statement->count == 0;
    return site == SITE_NONE || makes_no_task ? SITE_SCRIPT_CALL : site;
}

static void run_statement(const Statement *statement)
{
    const Verb *verb = verb_of(statement);
    Invocation call = {.interpreter = current_interpreter(), .statement = statement};
    rt_self()->statement = statement->number;
    if ((first_site(statement) != SITE_SCRIPT_CALL || begin_call(&call)) && verb->run)
        verb->run(&call);
    job_release(call.job);
}

static void end_script(const Script *script)
{
    Interpreter *interpreter = current_interpreter();
    STEP(SITE_SCRIPT_END);
    interpreter->scripts_running--;
    bool was_last_hook = script->is_exit_hook && --interpreter->hooks_running == 0;
    REPORT(RESULT_YES);
    if (was_last_hook)
        jvm_halt(ENDING_JVM_EXIT);
}

static void run_script(void *argument)
{
    ENTER(METHOD_SCRIPT);
    const Script *script = argument;
    const Statement *final_exit = script_final_exit(script);
    guint count = script->statements->len - (final_exit != NULL);

    if (script->thread == thread_id(THREAD_SCRIPT, 0))
        autotune_start();
    for (guint i = 0; i < count; i++) {
        REMEMBER_ONLY(i + 1);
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
    return first_site(first);
}

bool script_start(const Script *script)
{
    Interpreter *interpreter = current_interpreter();
    Site first = script_first_site(interpreter->scenario, script);
    interpreter->scripts_running++;
    return thread_start(thread_new(script->thread, first, run_script, script));
}

static void run_action(void *statement)
{
    ENTER(METHOD_SCRIPT);
    run_statement(statement);
    thread_ends();
}

Thread *script_thread_for_action(const Statement *statement)
{
    ThreadId id = thread_id(THREAD_LEARNER, current_interpreter()->actions + 1);
    Thread *thread = thread_new(id, first_site(statement), run_action, statement);
    thread->statement = statement->number;
    return thread;
}
