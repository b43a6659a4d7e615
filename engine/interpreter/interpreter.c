#include "engine/interpreter/interpreter.h"

// Far enough below the largest Nanos that no deadline can overflow.
#define CLOCK_LIMIT (20 * DURATION_LIMIT)

Nanos draw_duration(const Duration *duration, DrawPurpose purpose, uint32_t which, uint64_t turn)
{
    return duration_draw(duration, current_interpreter()->scenario->seed,
                         draw_key(purpose, which, turn));
}

Place interpreter_place(const Statement *statement)
{
    return statement ? statement->place : scenario_pool_place(current_interpreter()->scenario);
}

void jvm_halt(Ending ending)
{
    STEP(JVM_HALT);
    current_interpreter()->ending = ending;
    rt_halt();
    ANNOUNCE(RESULT_YES, FACT_HALTED, .exit.ending = ending);
}

void interpreter_fail_with(const Problem *problem)
{
    STEP(JVM_HALT);
    current_interpreter()->ending = ENDING_PROBLEM;
    *current_interpreter()->problem = *problem;
    rt_halt();
    ANNOUNCE(RESULT_YES, FACT_HALTED, .exit.ending = ENDING_PROBLEM);
}

// Out of line, so that the problem takes no room on every caller's stack.
__attribute__((noinline)) void interpreter_fail(Place place, Complaint complaint)
{
    Problem problem = {0};
    problem_record(&problem, place, complaint);
    interpreter_fail_with(&problem);
}

void interpreter_check_clock(void)
{
    if (rt_now() > CLOCK_LIMIT)
        interpreter_fail(
            interpreter_place(NULL),
            (Complaint){.message = N_("the simulated clock has passed its limit of 200 years; "
                                      "use shorter durations")});
}

Result timed_step(Site site, WaitKind kind, Nanos duration)
{
    interpreter_check_clock();
    for (;;) {
        rt_step(site);
        Result result = rt_await(false, NULL, kind, duration);
        if (result == RESULT_TIMED_OUT)
            result = RESULT_YES;
        if (kind == WAIT_COMPUTE)
            ANNOUNCE(result, FACT_WAIT,
                     .wait = {.kind = kind, .outcome = result, .duration = duration});
        else
            REPORT(result, FACT_WAIT,
                   .wait = {.kind = kind, .outcome = result, .duration = duration});
        if (result != RESULT_WAITS)
            return result;
    }
}

Thread *thread_new(ThreadId id, Site first, ThreadBody *body, const void *argument)
{
    Thread *thread = rt_thread_new(body, (void *)argument);
    thread->id = id;
    thread->site = first;
    return thread;
}

bool thread_start(Thread *thread)
{
    bool started = rt_thread_start(thread);
    if (!started)
        rt_thread_free(thread);
    return started;
}

static void start_hooks(const Scenario *scenario)
{
    for (guint i = 0; i < scenario->scripts->len; i++) {
        const Script *script = scenario->scripts->pdata[i];
        if (script->is_exit_hook)
            script_launch(script, SITE_JVM_HOOK);
    }
}

void jvm_exit(bool on_signal)
{
    ENTER(JVM);
    Interpreter *interpreter = current_interpreter();
    STEP(JVM_EXIT);
    bool begins = !interpreter->exiting;
    bool has_hooks = interpreter->hooks_running > 0;
    interpreter->exiting = true;
    ANNOUNCE(yes_if(begins), FACT_EXITING, .exit.on_signal = on_signal);
    if (begins && has_hooks)
        start_hooks(interpreter->scenario);
    else if (begins)
        jvm_halt(ENDING_JVM_EXIT);
}

bool thread_keeps_jvm_alive(void)
{
    return current_interpreter()->watches_jvm && !rt_self()->daemon;
}

void thread_ends(void)
{
    locals_free(g_steal_pointer(&rt_self()->locals));
    if (!thread_keeps_jvm_alive())
        return;
    ENTER(JVM);
    STEP(JVM_LEAVE);
    int left = rt_become_daemon();
    REPORT(yes_if(left == 0), NOTE_THREADS, .threads.alive = left);
    if (left == 0)
        jvm_exit(false);
}

static void stop_autotuner(const PoolInstance *pool)
{
    const Interpreter *interpreter = current_interpreter();
    if (!interpreter->scenario->autotune.most || pool != interpreter->pools)
        return;
    STEP(AUTOTUNE_STOP);
    if (interpreter->autotuner)
        interrupt_thread(interpreter->autotuner, INTERRUPT_CANCEL);
    else
        REPORT(RESULT_NO, FACT_NONE);
}

void shut_pool_down(PoolInstance *pool)
{
    if (pool->spec->is_common)
        return;
    pool->executor->shutdown(pool);
    retry_drain(pool);
    stop_autotuner(pool);
}

int shut_pool_down_now(PoolInstance *pool)
{
    if (pool->spec->is_common)
        return 0;
    int count = pool->executor->shutdown_now(pool);
    REMEMBER(count);
    count += retry_drain(pool);
    stop_autotuner(pool);
    return count;
}
