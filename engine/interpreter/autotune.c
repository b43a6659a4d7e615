// A thread that resizes the pool: it doubles core while the queue builds up, and gives back half
// of the idle workers while there is no queue.
#include "engine/interpreter/interpreter.h"

typedef struct {
    int core;
    int queued;
    bool goes_on;
} Decision;

static int wanted_core(const AutotuneSpec *spec, int core, const PoolStats *stats,
                       int queued_before)
{
    int64_t wanted = core;
    if (stats->queued > 0 && stats->queued >= queued_before)
        wanted = MAX(2 * (int64_t)core, 1);
    else if (stats->queued == 0 && stats->active_count <= core / 2)
        wanted = core - (core - stats->active_count + 1) / 2;
    return (int)CLAMP(wanted, spec->least, spec->most);
}

static Decision look(Interpreter *interpreter, int queued_before)
{
    STEP(AUTOTUNE_LOOK);
    PoolStats stats = pool_peek(current_pool()->thread_pool);
    int core = current_pool()->thread_pool->core_size;
    int wanted = wanted_core(&interpreter->scenario->autotune, core, &stats, queued_before);
    bool matters = wanted != core || stats.queued < queued_before || rt_foreground_is_busy();
    bool goes_on = stats.state == STATE_RUNNING && matters;
    if (!goes_on)
        interpreter->autotuner = NULL;
    REPORT(yes_if(goes_on && wanted != core), NOTE_LOAD,
           .load = {.limit = core, .wanted = wanted, .queued = stats.queued});
    return (Decision){.core = wanted, .queued = stats.queued, .goes_on = goes_on};
}

// Core may never exceed max, so max rises first and falls last.
static void resize(int core)
{
    Pool *pool = current_pool()->thread_pool;
    int max = MAX(core, current_pool()->spec->max);
    REMEMBER(core);
    REMEMBER(max > pool->max_size);
    if (max > pool->max_size)
        pool_set_max_size(pool, max);
    pool_set_core_size(pool, core);
    if (max < pool->max_size)
        pool_set_max_size(pool, max);
}

static void run_autotuner(void *argument)
{
    ENTER(AUTOTUNE);
    Interpreter *interpreter = argument;
    Decision decision = {0};
    for (uint64_t round = 0; round < TASK_LIMIT; round++) {
        REMEMBER_ONLY(decision.queued);
        pause_for(SITE_AUTOTUNE_WAIT, WAIT_SLEEP,
                  draw_duration(&interpreter->scenario->autotune.every, DRAW_SERVICE,
                                SERVICE_AUTOTUNE, round));
        decision = look(interpreter, decision.queued);
        REMEMBER(decision.queued);
        if (!decision.goes_on)
            return;
        if (decision.core != current_pool()->thread_pool->core_size)
            resize(decision.core);
    }
    interpreter_fail(
        interpreter_place(NULL),
        (Complaint){.message = N_("autotune has made 20,000,000 rounds; give it a longer period")});
}

void autotune_start(void)
{
    Interpreter *interpreter = current_interpreter();
    if (!interpreter->scenario->autotune.most)
        return;
    ThreadId id = service_thread(SERVICE_AUTOTUNE, 0);
    STEP(SCRIPT_THREAD);
    Thread *thread = thread_new(id, SITE_AUTOTUNE_WAIT, run_autotuner, interpreter);
    thread->background = thread->daemon = true;
    bool started = thread_start(thread);
    interpreter->autotuner = started ? thread : NULL;
    REPORT(yes_if(started), FACT_NONE, .other = id);
    if (!started)
        jvm_halt(ENDING_OUT_OF_THREADS);
}
