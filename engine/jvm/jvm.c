#include "engine/jvm/jvm.h"

// Far enough below the largest Nanos that no deadline can overflow.
#define CLOCK_LIMIT (20 * DURATION_LIMIT)

Nanos jvm_draw(const Duration *duration, Draw purpose, uint32_t which, uint64_t turn)
{
    return duration_draw(duration, jvm_current()->scenario->seed, draw_key(purpose, which, turn));
}

Place jvm_place(const Statement *statement)
{
    return statement ? statement->place : (Place){jvm_current()->scenario->pool_line, 1};
}

void jvm_halt(Ending ending)
{
    STEP(SITE_JVM_HALT);
    jvm_current()->ending = ending;
    rt_halt();
    ANNOUNCE(RESULT_YES, .a = ending);
}

void jvm_fail(Place place, Complaint complaint)
{
    STEP(SITE_JVM_HALT);
    jvm_current()->ending = ENDING_PROBLEM;
    problem_record(jvm_current()->problem, place, complaint);
    rt_halt();
    ANNOUNCE(RESULT_YES, .a = ENDING_PROBLEM);
}

void jvm_check_clock(void)
{
    if (rt_now() > CLOCK_LIMIT)
        jvm_fail(jvm_place(NULL),
                 (Complaint){.message = N_("the simulated clock has passed its limit of 200 years; "
                                           "use shorter durations")});
}

Result jvm_wait(Site site, WaitKind kind, Nanos duration)
{
    jvm_check_clock();
    for (;;) {
        STEP(site);
        Result result = rt_await(false, NULL, kind, duration);
        if (result == RESULT_TIMED_OUT)
            result = RESULT_YES;
        if (kind == WAIT_COMPUTE)
            ANNOUNCE(result, .value = duration);
        else
            REPORT(result, .value = duration);
        if (result != RESULT_WAITS)
            return result;
    }
}

Thread *jvm_thread_new(ThreadId id, Site first, ThreadBody *body, const void *argument)
{
    Thread *thread = rt_thread_new(body, (void *)argument);
    thread->id = id;
    thread->site = first;
    return thread;
}

bool jvm_thread_start(Thread *thread)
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
    ENTER(METHOD_JVM);
    Jvm *jvm = jvm_current();
    STEP(SITE_JVM_EXIT);
    bool begins = !jvm->exiting;
    bool has_hooks = jvm->hooks_running > 0;
    jvm->exiting = true;
    ANNOUNCE(yes_if(begins), .a = on_signal);
    if (begins && has_hooks)
        start_hooks(jvm->scenario);
    else if (begins)
        jvm_halt(ENDING_JVM_EXIT);
}

bool jvm_thread_keeps_it_alive(void)
{
    return jvm_current()->scenario->watches_jvm && !rt_self()->daemon;
}

void jvm_thread_ends(void)
{
    if (!jvm_thread_keeps_it_alive())
        return;
    ENTER(METHOD_JVM);
    STEP(SITE_JVM_LEAVE);
    int left = rt_become_daemon();
    REPORT(yes_if(left == 0), .a = left);
    if (left == 0)
        jvm_exit(false);
}

static void stop_autotuner(Jvm *jvm)
{
    if (!jvm->scenario->autotune.most)
        return;
    STEP(SITE_AUTOTUNE_STOP);
    if (jvm->autotuner)
        rt_interrupt(jvm->autotuner, INTERRUPT_CANCEL);
    REPORT(yes_if(jvm->autotuner), .other = rt_id(jvm->autotuner));
}

void jvm_shutdown(void)
{
    jvm_current()->executor->shutdown(jvm_current());
    retry_drain();
    stop_autotuner(jvm_current());
}

int jvm_shutdown_now(void)
{
    int count = jvm_current()->executor->shutdown_now(jvm_current());
    REMEMBER(count);
    count += retry_drain();
    stop_autotuner(jvm_current());
    return count;
}
